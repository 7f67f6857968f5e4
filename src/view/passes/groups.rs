//! `--by`: sums files up in groups, and counts each file once however many paths lead to it.

use rustc_hash::FxHashMap;

use crate::bytes::number;
use crate::config::GroupKey;
use crate::entry::{Details, Entry, Identity, Sums, Timestamp};
use crate::locale::Locale;
use crate::locale::calendar::{Date, SECONDS_PER_DAY};
use crate::render::kinds::{self};
use crate::text::case;

#[derive(Default)]
pub struct Groups {
    sums: FxHashMap<Vec<u8>, Sums>,
    /// The files that may be reached again, each with the name that sorts first among its groups.
    shared: FxHashMap<Identity, (Vec<u8>, Sums)>,
}

impl Groups {
    /// Adds a file to the group `name`. `identity` is given for a file that may be reached again.
    pub fn add(&mut self, name: &[u8], identity: Option<Identity>, sums: &Sums) {
        if let Some(identity) = identity {
            let first = || (name.to_vec(), *sums);
            let known = self.shared.entry(identity).or_insert_with(first);
            if *name < *known.0 {
                known.0 = name.to_vec();
            }
        } else if let Some(group) = self.sums.get_mut(name) {
            group.add(sums);
        } else {
            self.sums.insert(name.to_vec(), *sums);
        }
    }

    pub fn merge(&mut self, other: &Self) {
        for (name, sums) in &other.sums {
            self.add(name, None, sums);
        }
        for (&identity, (name, sums)) in &other.shared {
            self.add(name, Some(identity), sums);
        }
    }

    /// The approximate memory use, in bytes.
    pub fn size(&self) -> usize {
        size_of::<Self>() + (self.sums.len() + self.shared.len()) * 2 * size_of::<Sums>()
    }

    pub fn finish(mut self) -> FxHashMap<Vec<u8>, Sums> {
        for (name, sums) in std::mem::take(&mut self.shared).values() {
            self.add(name, None, sums);
        }
        self.sums
    }
}

/// Appends the name of a file's group. An owner is still a numeric id here.
pub fn push_name(
    name: &mut Vec<u8>,
    key: GroupKey,
    entry: &Entry<'_>,
    details: &Details<'_>,
    locale: &Locale,
) {
    match key {
        GroupKey::Extension => match kinds::extension(entry.name) {
            Some(extension) => case::push_folded(name, extension, locale),
            None => name.extend(b"none"),
        },
        GroupKey::User | GroupKey::UserId => number::push(name, details.common.user),
        GroupKey::Group | GroupKey::GroupId => number::push(name, details.common.group),
        GroupKey::Year if details.time == Timestamp::UNKNOWN => name.extend(b"unknown"),
        GroupKey::Year => {
            let offset = locale.zone().at(details.time.seconds);
            let ahead = i64::from(offset.seconds_east - offset.leap_seconds);
            let local = details.time.seconds.saturating_add(ahead);
            let date = Date::from_days(local.div_euclid(SECONDS_PER_DAY));
            number::push(name, date.year);
        }
        GroupKey::Kind => name.extend(kinds::word_for(entry.name, entry.mode).bytes()),
        GroupKey::Mode => number::push_bits(name, entry.mode.0.into(), 3, 4),
        GroupKey::Type => name.extend(entry.mode.type_name().bytes()),
    }
}

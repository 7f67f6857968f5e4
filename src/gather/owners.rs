//! The names of users and groups.
//!
//! New ids are looked up together, in three places, each only for what the last left unknown:
//! 1. `/etc/passwd` or `/etc/group`, in one pass. libc would read the file again for every id.
//! 2. libc, for a few ids. With glibc that is NSS itself; with musl it is nscd.
//! 3. One run of `getent`, which reaches every NSS module on a static binary's behalf.

use std::os::unix::ffi::OsStrExt;

use super::needs::Needs;
use crate::entry::{Details, Listing, OwnerNames, Owners};
use crate::sys::{file, spawn};
use crate::text::number::{self, Digits};

const MOST_LIBC_LOOKUPS: usize = 8;
/// Keeps a command line within the 128 KiB that every system allows.
const MOST_IDS_PER_COMMAND: usize = 6000;
const LARGEST_FILE: usize = 1 << 30;

struct Database {
    name: &'static [u8],
    id_of: fn(&Details<'_>) -> u32,
    ask_libc: fn(u32) -> Option<Vec<u8>>,
}

const USERS: Database = Database {
    name: b"passwd",
    id_of: |details| details.common.user,
    ask_libc: |id| Some(uzers::get_user_by_uid(id)?.name().as_bytes().to_vec()),
};
const GROUPS: Database = Database {
    name: b"group",
    id_of: |details| details.common.group,
    ask_libc: |id| Some(uzers::get_group_by_gid(id)?.name().as_bytes().to_vec()),
};

/// Adds the owners in `listings` that have not been met before.
pub fn learn(owners: &mut Owners, listings: &[Listing<'_>], needs: &Needs) {
    if needs.user_names {
        USERS.learn(&mut owners.users, listings);
    }
    if needs.group_names {
        GROUPS.learn(&mut owners.groups, listings);
    }
}

impl Database {
    fn learn(&self, names: &mut OwnerNames, listings: &[Listing<'_>]) {
        let (mut unknown, mut previous) = (Vec::new(), None);
        for details in listings
            .iter()
            .flat_map(|listing| &listing.entries)
            .filter_map(|entry| entry.details())
        {
            let id = (self.id_of)(details);
            if previous.replace(id) == Some(id) {
                continue;
            }
            names.entry(id).or_insert_with(|| {
                unknown.push(id);
                None
            });
        }
        if unknown.is_empty() {
            return;
        }
        read_records(
            names,
            &file::read(&[b"/etc/", self.name].concat(), LARGEST_FILE).unwrap_or_default(),
        );
        unknown.retain(|id| names[id].is_none());
        if unknown.is_empty() || !self.has_other_sources() {
            return;
        }
        if unknown.len() <= MOST_LIBC_LOOKUPS {
            unknown.retain(|&id| {
                names.insert(id, (self.ask_libc)(id));
                names[&id].is_none()
            });
        }
        for ids in unknown.chunks(MOST_IDS_PER_COMMAND) {
            read_records(names, &self.ask_getent(ids).unwrap_or_default());
        }
    }

    /// Whether nsswitch.conf names a source besides the file.
    fn has_other_sources(&self) -> bool {
        let configuration = file::read(b"/etc/nsswitch.conf", LARGEST_FILE).unwrap_or_default();
        configuration.split(|&byte| byte == b'\n').any(|line| {
            let line = line.split(|&byte| byte == b'#').next().unwrap_or_default();
            let mut words = line
                .split(|&byte| byte == b':' || byte.is_ascii_whitespace())
                .filter(|word| !word.is_empty());
            let is_action = |word: &[u8]| word.iter().any(|byte| b"[=]".contains(byte));
            words.next() == Some(self.name)
                && words.any(|word| word != b"files" && !is_action(word))
        })
    }

    /// Its status is of no interest: it fails if one id is missing, and still prints the others.
    fn ask_getent(&self, ids: &[u32]) -> Option<Vec<u8>> {
        let program = spawn::system_tool(b"getent")?;
        let ids: Vec<Digits> = ids.iter().map(|&id| Digits::of(id.into())).collect();
        let arguments: Vec<&[u8]> = [&program[..], self.name]
            .into_iter()
            .chain(ids.iter().map(|id| &id[..]))
            .collect();
        Some(spawn::start(&arguments, &[], b"")?.finish().stdout)
    }
}

/// Names the wanted ids from lines of `name:password:id:…`. The first line for an id counts.
fn read_records(names: &mut OwnerNames, records: &[u8]) {
    for line in records
        .split(|&byte| byte == b'\n')
        .map(<[u8]>::trim_ascii_start)
    {
        let mut fields = line.split(|&byte| byte == b':');
        if let Some(name) = fields
            .next()
            .filter(|name| !matches!(name, [] | [b'#' | b'+' | b'-', ..]))
            && let Some((id, [])) = fields.nth(1).and_then(|id| number::read_digits(id, 10))
            && let Some(unnamed @ None) = u32::try_from(id).ok().and_then(|id| names.get_mut(&id))
        {
            *unnamed = Some(name.to_vec());
        }
    }
}

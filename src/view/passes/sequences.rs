//! `--sequences`: puts one entry in the place of the files that differ only in a number.

use std::cmp::Reverse;

use bumpalo_herd::Member as Arena;
use rustc_hash::FxHashSet;

use super::sum::Sum;
use crate::entry::sequence::Member;
use crate::entry::{
    Commit, Common, Details, Entry, Extras, FileType, Listing, Lookups, Mode, Sequence, Sums,
    Timestamp,
};
use crate::facts::Facts;
use crate::text::sequences::{self, Found};

type Agree = fn(&Entry<'_>, &Entry<'_>) -> bool;

/// The facts that do not add up, and how to tell that two files agree in each.
#[rustfmt::skip]
const COMPARED: [(Facts, Agree); 10] = [
    (Facts::MODE, |one, other| (one.mode, one.mark()) == (other.mode, other.mark())),
    (Facts::INODE, |one, other| details_of(one).inode == details_of(other).inode),
    (Facts::LINKS, |one, other| details_of(one).links == details_of(other).links),
    (Facts::USER, |one, other| details_of(one).common.user == details_of(other).common.user),
    (Facts::GROUP, |one, other| details_of(one).common.group == details_of(other).common.group),
    (Facts::GIT, |one, other| one.git == other.git),
    (Facts::LABEL, |one, other| label_of(one) == label_of(other)),
    (Facts::ATTRIBUTES, |one, other| one.attributes() == other.attributes()),
    (Facts::FLAGS, |one, other| lookups_of(one).flags == lookups_of(other).flags),
    (Facts::MOUNT, |one, other| lookups_of(one).mount == lookups_of(other).mount),
];

/// A sequence takes the place of its earliest member, so the directories keep their order. `shown`
/// are the facts that the rows show.
pub fn fold<'l>(arena: &Arena<'l>, listing: &mut Listing<'l>, shown: Facts) {
    let are_operands = listing.path.is_empty();
    let mut operands = FxHashSet::default();
    // An error stays with its own row. Only an operand can be there twice.
    let mut folds = |entry: &Entry<'l>| {
        entry.is_shown()
            && !entry.mode.is_directory()
            && entry.is_present()
            && entry.extras().is_none_or(|extras| extras.error.is_none())
            && (!are_operands || operands.insert(entry.name))
    };
    let names = listing
        .entries
        .iter()
        .map(|entry| if folds(entry) { entry.name } else { b"" });
    let mut is_folded = vec![false; listing.entries.len()];
    for found in sequences::find(&names.collect::<Vec<_>>()) {
        let places = found.members.iter().map(|&(_, place)| place);
        let members: Vec<_> = places.clone().map(|place| listing.entries[place]).collect();
        places.clone().for_each(|place| is_folded[place] = true);
        let earliest = places.min().unwrap_or(0);
        is_folded[earliest] = false;
        listing.entries[earliest] = entry_for(arena, &found, &members, shown);
    }
    let mut is_folded = is_folded.into_iter();
    listing.entries.retain(|_| is_folded.next() == Some(false));
}

fn entry_for<'l>(
    arena: &Arena<'l>,
    found: &Found,
    members: &[Entry<'l>],
    shown: Facts,
) -> Entry<'l> {
    let first = members[0];
    let ranges = found.ranges();
    let brackets = sequences::brackets(&ranges, found.width);
    let [before, after] = found.around;
    let name = [
        &first.name[..before],
        &brackets,
        &first.name[first.name.len() - after..],
    ]
    .concat();
    let described = members.iter().filter_map(Entry::details).map(Member::of);
    let sequence = Sequence {
        ranges: arena.alloc_slice_copy(&ranges),
        count: members.len(),
        members: arena.alloc_slice_copy(&described.collect::<Vec<_>>()),
        width: found.width,
        brackets_length: brackets.len(),
        suffix_length: after,
        mixed: mixed_among(members, shown),
        empty: empty_among(found, members),
    };
    let is_alike = members.iter().all(|member| member.mode == first.mode);
    let is_one_type = members
        .iter()
        .all(|member| member.mode.kind() == first.mode.kind());
    let is_broken = members
        .iter()
        .any(|member| member.target_mode == Mode::UNKNOWN);
    Entry {
        name: arena.alloc_slice_copy(&name),
        record: Some(arena.alloc(details_for(arena, members, sequence))),
        mode: match (is_alike, is_one_type) {
            (true, _) => first.mode,
            (_, true) => Mode::of_type(first.mode.kind()),
            _ => Mode::of_type(FileType::RegularFile),
        },
        target_mode: if is_broken {
            Mode::UNKNOWN
        } else {
            first.target_mode
        },
        ..first
    }
}

fn mixed_among(members: &[Entry<'_>], shown: Facts) -> Facts {
    let differs = |agree: &Agree| !members.iter().all(|member| agree(member, &members[0]));
    let mixed = COMPARED
        .iter()
        .filter(|(facts, agree)| shown.intersects(*facts) && differs(agree));
    let mut mixed: Facts = mixed.map(|&(facts, _)| facts).collect();
    // A device has numbers in place of a size.
    mixed.set(
        Facts::SIZE,
        members.iter().any(|member| member.mode.is_device()),
    );
    mixed
}

fn empty_among(found: &Found, members: &[Entry<'_>]) -> Option<(usize, u128)> {
    let is_empty = |member: &Entry<'_>| details_of(member).size == 0;
    let count = members.iter().filter(|member| is_empty(member)).count();
    let first = members
        .iter()
        .position(is_empty)
        .filter(|_| count < members.len())?;
    Some((count, found.members[first].0))
}

/// Sizes and lines add up, and of the times and commits the latest counts.
fn details_for<'l>(
    arena: &Arena<'l>,
    members: &[Entry<'l>],
    sequence: Sequence<'l>,
) -> Details<'l> {
    let first = &members[0];
    let mut details = *details_of(first);
    let mut extras = first.extras().copied().unwrap_or_default();
    let mut lookups = Lookups {
        lines: None,
        renamed_from: None,
        ..lookups_of(first)
    };
    let mut times = extras.times.copied();
    // A total counts only some files, or none.
    let (mut sizes, mut sum) = (Sum::default(), Sum::default());
    for member in members.iter().filter(|member| member.record.is_some()) {
        let own = details_of(member);
        let identity = (own.links > 1).then(|| own.identity());
        sizes.add(identity, &Sums::of_file(own));
        details.time = latest(details.time, own.time);
        sum.add(identity, &member.sums().unwrap_or_default());
        if let (Some(times), Some(own)) =
            (&mut times, member.extras().and_then(|extras| extras.times))
        {
            *times = std::array::from_fn(|which| latest(times[which], own[which]));
        }
        if let Some([added, removed]) = lookups_of(member).lines {
            let lines = lookups.lines.get_or_insert_default();
            *lines = [lines[0] + added, lines[1] + removed];
        }
        lookups.unanswered |= lookups_of(member).unanswered;
        let recency = |commit: &Commit| Reverse(commit.place);
        if member.commit().map(recency) > lookups.commit.map(recency) {
            lookups.commit = member.commit();
        }
    }
    details.size = u64::try_from(sizes.total().bytes).unwrap_or(u64::MAX);
    details.blocks = u64::try_from(sizes.total().blocks).unwrap_or(u64::MAX);
    if sequence.mixed.intersects(Facts::ATTRIBUTES) {
        lookups.attributes = &[];
    }
    lookups.sequence = Some(arena.alloc(sequence));
    extras = Extras {
        real_path: None,
        times: times.map(|times| &*arena.alloc(times)),
        lookups: Some(arena.alloc(lookups)),
        sums: Some(arena.alloc(sum.total())),
        ..extras
    };
    let common = Common {
        link_target: None,
        extras: Some(arena.alloc(extras)),
        ..*details.common
    };
    Details {
        common: arena.alloc(common),
        ..details
    }
}

fn latest(one: Timestamp, other: Timestamp) -> Timestamp {
    match (one, other) {
        (Timestamp::UNKNOWN, known) | (known, Timestamp::UNKNOWN) => known,
        _ => one.max(other),
    }
}

fn details_of<'l>(entry: &Entry<'l>) -> &'l Details<'l> {
    entry.record.unwrap_or(&Details::BLANK)
}

fn lookups_of<'l>(entry: &Entry<'l>) -> Lookups<'l> {
    entry.lookups().copied().unwrap_or_default()
}

fn label_of<'l>(entry: &Entry<'l>) -> Option<&'l [u8]> {
    entry.extras()?.security_label
}

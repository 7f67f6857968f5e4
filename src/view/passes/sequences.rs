//! `--sequences`: replaces the files that differ only in a number with one row.

use bumpalo_herd::Member;
use rustc_hash::FxHashSet;

use super::sum::Sum;
use crate::entry::{Details, Entry, FileType, Listing, Lookups, Mode, Sums, Timestamp};
use crate::facts::{Facts, Lookup, TimeField};
use crate::row::{Row, Sequence, Subject};
use crate::text::sequences::{self, Found, Numbering};

type Agree = fn(&Entry<'_>, &Entry<'_>) -> bool;

/// The facts of a stat that do not add up, and how to tell that two files agree in each.
#[rustfmt::skip]
const COMPARED: [(Facts, Agree); 7] = [
    (Facts::MODE, |one, other| (one.mode, one.mark()) == (other.mode, other.mark())),
    (Facts::INODE, |one, other| details_of(one).inode == details_of(other).inode),
    (Facts::LINKS, |one, other| details_of(one).links == details_of(other).links),
    (Facts::USER, |one, other| details_of(one).common.user == details_of(other).common.user),
    (Facts::GROUP, |one, other| details_of(one).common.group == details_of(other).common.group),
    (Facts::GIT, |one, other| one.git == other.git),
    (Facts::LABEL, |one, other| one.security_label() == other.security_label()),
];

fn agreement_in(lookup: Lookup) -> Agree {
    match lookup {
        Lookup::Attributes => |one, other| one.attributes() == other.attributes(),
        Lookup::Flags => |one, other| lookups_of(one).flags == lookups_of(other).flags,
        Lookup::Mount => |one, other| lookups_of(one).mount == lookups_of(other).mount,
        // Only directories have entries, and those never fold.
        Lookup::Entries => |_, _| true,
    }
}

/// Folds numbered files into sequences. A sequence takes the place of its earliest member, so the
/// directories keep their order. `shown` are the facts that the rows show.
pub fn fold<'l>(
    arena: &Member<'l>,
    listing: &Listing<'l>,
    rows: &mut Vec<Row<'l>>,
    shown: Facts,
    are_operands: bool,
) {
    let mut operands = FxHashSet::default();
    // A file with an error keeps its own row. Only an operand can occur twice.
    let mut folds = |row: &Row<'l>| {
        row.is_shown()
            && !row.is_entered()
            && row.entry().is_some_and(|entry| {
                entry.is_present()
                    && !entry.mode.is_directory()
                    && entry.extras().is_none_or(|extras| extras.error.is_none())
            })
            && (!are_operands || operands.insert(row.label.name))
    };
    let names = rows
        .iter()
        .map(|row| if folds(row) { row.label.name } else { b"" });
    let mut is_folded = vec![false; rows.len()];
    // A file without a row is not missing, but one that only git knows is.
    let existing = listing
        .entries
        .iter()
        .filter(|entry| !entry.is_deleted() && (!are_operands || entry.is_present()));
    let all = existing
        .map(|entry| entry.name)
        .chain(listing.hidden_names.iter().copied());
    for found in sequences::find(&names.collect::<Vec<_>>(), all) {
        let indices = found.members.iter().map(|&(_, index)| index);
        let members: Vec<_> = indices
            .clone()
            .filter_map(|index| rows[index].entry().copied())
            .collect();
        indices.clone().for_each(|index| is_folded[index] = true);
        let earliest = indices.min().unwrap_or(0);
        is_folded[earliest] = false;
        rows[earliest] = row_for(arena, &found, arena.alloc_slice_copy(&members), shown);
    }
    let mut is_folded = is_folded.into_iter();
    rows.retain(|_| is_folded.next() == Some(false));
}

/// The row of a sequence. Sizes and changed lines add up, and the latest time and commit stand for
/// all.
fn row_for<'l>(
    arena: &Member<'l>,
    found: &Found,
    members: &'l [Entry<'l>],
    shown: Facts,
) -> Row<'l> {
    let first = &members[0];
    let numbering = Numbering::of(&found.present);
    let (gaps, missing) = numbering.gaps(&found.present);
    let numbers = Vec::from_iter(found.members.iter().map(|&(number, _)| number));
    let brackets = found.spelling.brackets(&numbers, &numbering);
    let [before, after] = found.around;
    let name = [
        &first.name[..before],
        &brackets,
        &first.name[first.name.len() - after..],
    ]
    .concat();
    // The row's size covers all members, but a total may count only some of them.
    let (mut sizes, mut counted) = (Sum::default(), Sum::default());
    for (member, details) in members
        .iter()
        .filter_map(|member| Some((member, member.details()?)))
    {
        sizes.add_file(details, false, &Sums::of_file(details));
        counted.add_file(details, false, &member.sums().unwrap_or_default());
    }
    let mixed = mixed_among(members, shown);
    let is_broken = members
        .iter()
        .any(|member| member.target_mode == Mode::UNKNOWN);
    let sequence = Sequence {
        members,
        span: found.span(),
        numbering,
        spelling: found.spelling,
        gaps: arena.alloc_slice_copy(&gaps),
        missing,
        brackets_length: brackets.len(),
        suffix_length: after,
        mixed,
        empty: empty_among(found, members),
        mode: common_mode(members),
        target_mode: if is_broken {
            Mode::UNKNOWN
        } else {
            first.target_mode
        },
        sums: first.details().map(|_| sizes.total()),
        main_time: latest(members, |member| Some(member.details()?.time)),
        times: TimeField::ALL.map(|which| latest(members, |member| member.time(which))),
        lookups: joined_lookups(members, mixed),
    };
    Row {
        totals: Some(arena.alloc(counted.total())),
        verdict: first.verdict,
        ..Row::new(
            Subject::Sequence(arena.alloc(sequence)),
            arena.alloc_slice_copy(&name),
        )
    }
}

fn common_mode(members: &[Entry<'_>]) -> Mode {
    let first = members[0].mode;
    if members.iter().all(|member| member.mode == first) {
        first
    } else if members
        .iter()
        .all(|member| member.mode.kind() == first.kind())
    {
        Mode::of_type(first.kind())
    } else {
        Mode::of_type(FileType::RegularFile)
    }
}

fn mixed_among(members: &[Entry<'_>], shown: Facts) -> Facts {
    let of_lookups = shown
        .fetches()
        .filter_map(|(fact, fetch)| Some((fact, agreement_in(fetch.lookup?))));
    let differs = |&(fact, agree): &(Facts, Agree)| {
        shown.intersects(fact) && !members.iter().all(|member| agree(member, &members[0]))
    };
    let mut mixed: Facts = COMPARED
        .into_iter()
        .chain(of_lookups)
        .filter(differs)
        .map(|(fact, _)| fact)
        .collect();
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

fn joined_lookups<'l>(members: &[Entry<'l>], mixed: Facts) -> Lookups<'l> {
    let all = || members.iter().filter_map(Entry::lookups);
    let first = lookups_of(&members[0]);
    Lookups {
        attributes: if mixed.intersects(Facts::ATTRIBUTES) {
            &[]
        } else {
            first.attributes
        },
        lines: all()
            .filter_map(|lookups| lookups.lines)
            .reduce(|sum, lines| [sum[0] + lines[0], sum[1] + lines[1]]),
        commit: all()
            .filter_map(|lookups| lookups.commit)
            .min_by_key(|commit| commit.place),
        unanswered: all().map(|lookups| lookups.unanswered).collect(),
        renamed_from: None,
        ..first
    }
}

fn latest(members: &[Entry<'_>], time_of: impl Fn(&Entry<'_>) -> Option<Timestamp>) -> Timestamp {
    let known = members
        .iter()
        .filter_map(time_of)
        .filter(|&time| time != Timestamp::UNKNOWN);
    known.max().unwrap_or(Timestamp::UNKNOWN)
}

fn details_of<'l>(entry: &Entry<'l>) -> &'l Details<'l> {
    entry.stat.unwrap_or(&Details::BLANK)
}

fn lookups_of<'l>(entry: &Entry<'l>) -> Lookups<'l> {
    entry.lookups().copied().unwrap_or_default()
}

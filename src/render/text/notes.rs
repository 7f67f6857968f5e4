//! The notes after a row, which say in a few words what its cells cannot.

use super::Text;
use super::tree::branch_width;
use crate::config::Shape;
use crate::entry::Owners;
use crate::render::printer::Unseen;
use crate::row::{Row, Sequence};
use crate::text::theme::Role;
use crate::text::{shorten, width};

/// The usual width of the count after a directory that `--fit` leaves closed.
const CLOSED_NOTE: usize = 5;
/// Hard links get a note if they are at least the row's size divided by this.
const LEAST_SHARED: u128 = 100;

impl Text<'_> {
    /// Prepares the note for a row. Must be called before the row is printed.
    #[inline]
    pub(super) fn note_on(&mut self, row: &Row<'_>) {
        if self.config.git.shows_renames
            && let Some(old) = row.lookups().and_then(|lookups| lookups.renamed_from)
        {
            self.note = self.locale.sign("← ", "<- ").into();
            width::push_harmless(&mut self.note, old, self.locale);
        }
        if let Some(sequence) = row.sequence() {
            self.note_sequence(row, sequence);
        }
        if self.marks_hard_links() {
            let shared = self.shared_note(row);
            self.note
                .extend((!self.note.is_empty() && !shared.is_empty()).then_some(b' '));
            self.note.extend(shared);
        }
    }

    /// Whether hard links are pointed out. The groups of `--by` have no file in common.
    pub(super) fn marks_hard_links(&self) -> bool {
        let view = &self.config.view;
        view.is_usage
            && self.config.layout.is_screen
            && self.config.layout.line_end == b'\n'
            && !matches!(view.shape, Shape::Groups(_))
    }

    /// The note on what deleting the row would not free. A tree's only root has it in the total's line.
    fn shared_note(&mut self, row: &Row<'_>) -> Vec<u8> {
        let (measure, table) = (self.config.columns.measure, &mut self.columns.table);
        let (shared, amount) = (row.shared(measure), row.amount(measure));
        if shared == 0 || shared * LEAST_SHARED < amount || table.hides_usage {
            return Vec::new();
        }
        if shared >= amount {
            return b"(shared)".to_vec();
        }
        table.format_usage(measure, shared, false);
        [b"(", &table.scratch[..], b" shared)"].concat()
    }

    /// The width to allow for a row's note on hard links, or for the count of a closed directory.
    pub(super) fn room_for_note(&mut self, row: &Row<'_>) -> usize {
        if self.marks_hard_links() {
            let note = self.shared_note(row);
            return usize::from(!note.is_empty()) + width::without_escapes(&note, self.locale);
        }
        let may_be_closed = self.config.view.cut.fit.is_some() && row.is_entered();
        if may_be_closed { CLOSED_NOTE } else { 0 }
    }

    /// Prepares a sequence's note. A table gets the number of files unless its columns were chosen
    /// or there is no room, and a terminal gets the gaps and empty files in any case.
    fn note_sequence(&mut self, row: &Row<'_>, sequence: &Sequence<'_>) {
        let (layout, counts_members) = (&self.config.layout, self.config.columns.counts_members);
        if !counts_members && !layout.is_screen {
            return;
        }
        let flaws = self.flaws(sequence);
        let count =
            counts_members.then(|| format!("{} files", sequence.members.len()).into_bytes());
        self.note = in_parentheses(&[Vec::from_iter(count), flaws.clone()].concat());
        let before = branch_width(self.config) * self.levels.len() + self.names.widths(row).0;
        if layout.truncates_sequences && before + self.width_of_note() > self.room_for_name() {
            self.note = in_parentheses(&flaws);
        }
        if sequence.is_incomplete() {
            self.note_role = Role::SequenceGap;
        }
    }

    fn flaws(&self, sequence: &Sequence<'_>) -> Vec<Vec<u8>> {
        let missing =
            (sequence.missing > 0).then(|| format!("{} missing", sequence.missing).into_bytes());
        let empty = sequence.empty.map(|(count, first)| {
            let mut part = format!("{count} empty: ").into_bytes();
            sequence.spelling.push(&mut part, first);
            if count > 1 {
                part.extend(shorten::ellipsis(self.locale).bytes());
            }
            part
        });
        missing.into_iter().chain(empty).collect()
    }

    /// The width of a sequence's shortest note, with the space before it.
    pub(super) fn width_of_flaws(&self, sequence: &Sequence<'_>) -> usize {
        let note = in_parentheses(&self.flaws(sequence));
        usize::from(!note.is_empty()) + width::without_escapes(&note, self.locale)
    }

    /// The width of the note, with the space before it.
    pub(super) fn width_of_note(&self) -> usize {
        usize::from(!self.note.is_empty()) + width::without_escapes(&self.note, self.locale)
    }

    /// Prepares the note for a directory that has no rows below it, so that it does not look empty.
    pub(super) fn note_unseen(&mut self, unseen: Unseen) {
        self.note = match unseen {
            Unseen::Loop => b"(loop)".into(),
            Unseen::Unreadable => b"(unreadable)".into(),
            Unseen::Closed(count) => format!("{} {count}", shorten::ellipsis(self.locale)).into(),
        };
    }

    /// Ends a row with its note, and prints the lines that belong below it.
    #[inline]
    pub(super) fn end_row(&mut self, row: &Row<'_>, owners: &Owners) {
        if !self.note.is_empty() {
            let role = std::mem::replace(&mut self.note_role, Role::Muted);
            self.out.push(b" ");
            self.out.paint(self.columns.theme(), role, &self.note);
            self.note.clear();
        }
        self.end_line();
        if self.config.columns.switches.extended {
            self.attribute_lines(row, owners);
        }
    }
}

fn in_parentheses(parts: &[Vec<u8>]) -> Vec<u8> {
    match parts {
        [] => Vec::new(),
        _ => [b"(", &parts.join(&b", "[..])[..], b")"].concat(),
    }
}

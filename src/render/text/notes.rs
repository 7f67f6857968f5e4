//! The notes after a row, which say in a few words what its cells cannot.

use super::Text;
use crate::bytes::number;
use crate::entry::Owners;
use crate::render::printer::Unseen;
use crate::row::{Row, Sequence};
use crate::text::theme::Role;
use crate::text::{shorten, width};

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
            self.note_sequence(sequence);
        }
    }

    /// Prepares a sequence's note. A table gets the number of files unless its columns were chosen,
    /// and a terminal gets the gaps and empty files in any case.
    fn note_sequence(&mut self, sequence: &Sequence<'_>) {
        let mut parts = Vec::new();
        let count = |number: u128, what: &str| [&number::decimal(number), what.as_bytes()].concat();
        if self.config.columns.counts_members {
            parts.push(count(sequence.members.len() as u128, " files"));
        } else if !self.config.layout.is_screen {
            return;
        }
        parts.extend((sequence.missing > 0).then(|| count(sequence.missing, " missing")));
        if let Some((empty, first)) = sequence.empty {
            let mut part = count(empty as u128, " empty: ");
            sequence.spelling.push(&mut part, first);
            if empty > 1 {
                part.extend(shorten::ellipsis(self.locale).bytes());
            }
            parts.push(part);
        }
        if !parts.is_empty() {
            self.note = [b"(", &parts.join(&b", "[..])[..], b")"].concat();
            if sequence.is_incomplete() {
                self.note_role = Role::SequenceGap;
            }
        }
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

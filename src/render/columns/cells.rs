//! Writes single cells, each with its padding and the space after it.

use super::{BLOCK_SIZE, Columns, UNKNOWN, label_of, name_of};
use crate::config::Format;
use crate::entry::{Entry, GitStatus, OwnerNames, Timestamp};
use crate::render::output::Output;
use crate::text::number::{self, digit_count};
use crate::text::size::Scale;
use crate::text::theme::Role;
use crate::text::width;

impl Columns<'_> {
    pub fn push_blocks(&self, out: &mut Vec<u8>, blocks: u64) {
        self.style
            .block_scale
            .push(out, blocks, BLOCK_SIZE, &self.punctuation);
    }

    /// Writes text in a role's colour, if columns are coloured.
    #[inline]
    pub fn paint(&self, out: &mut Output<'_>, role: Role, write: impl FnOnce(&mut Vec<u8>)) {
        self.switch_color(out, role, 0);
        write(&mut out.buffer);
        self.switch_color(out, role, 1);
    }

    /// `side` is 0 to start the colour and 1 to end it.
    #[inline]
    pub fn switch_color(&self, out: &mut Output<'_>, role: Role, side: usize) {
        if let Some(theme) = &self.style.theme {
            out.push_invisible(theme.sequences(role)[side]);
        }
    }

    /// A cell of text with `before` spaces in front and `after` behind, and then the gap.
    pub fn text_cell(
        &self,
        out: &mut Output<'_>,
        role: Role,
        [before, after]: [usize; 2],
        text: &[u8],
    ) {
        out.pad(before);
        self.paint(out, role, |buffer| buffer.extend_from_slice(text));
        out.pad(after + 1);
    }

    pub fn number_cell(&self, out: &mut Output<'_>, role: Role, width: usize, number: Option<u64>) {
        let Some(number) = number else {
            return self.text_cell(out, role, [width.saturating_sub(1), 0], UNKNOWN);
        };
        self.paint(out, role, |buffer| {
            number::push_padded(buffer, number, width, b' ')
        });
        out.buffer.push(b' ');
    }

    fn scaled_cell(
        &mut self,
        out: &mut Output<'_>,
        width: usize,
        scale: Scale,
        count: Option<u64>,
        block: u64,
    ) {
        match count {
            Some(count) if (scale, block) != (Scale::of(1), 1) => {
                let padding = self
                    .format_number(scale, count, block)
                    .map_or(0, |own| width.saturating_sub(own));
                self.text_cell(out, Role::Size, [padding, 0], &self.scratch);
            }
            _ => self.number_cell(out, Role::Size, width, count),
        }
    }

    pub fn size_cell(&mut self, out: &mut Output<'_>, entry: &Entry<'_>) {
        let Some(extras) = entry
            .extras()
            .filter(|_| entry.mode.is_device() && !entry.failed)
        else {
            return self.scaled_cell(
                out,
                self.widths.size,
                self.style.size_scale,
                entry.details().map(|details| details.size),
                1,
            );
        };
        let minor_width = self.widths.device[1];
        self.paint(out, Role::Size, |buffer| {
            number::push_padded(
                buffer,
                extras.device[0].into(),
                self.widths.size.saturating_sub(2 + minor_width),
                b' ',
            );
            buffer.extend_from_slice(b", ");
            number::push_padded(buffer, extras.device[1].into(), minor_width, b' ');
        });
        out.buffer.push(b' ');
    }

    /// A name is aligned to the left, and a number to the right.
    pub fn owner_cell(
        &self,
        out: &mut Output<'_>,
        role: Role,
        width: usize,
        names: &OwnerNames,
        id: Option<u32>,
    ) {
        match id.map_or(Some(UNKNOWN), |id| name_of(names, id)) {
            Some(name) => self.left_cell(out, role, width, name),
            None => self.number_cell(out, role, width, id.map(u64::from)),
        }
    }

    fn left_cell(&self, out: &mut Output<'_>, role: Role, width: usize, text: &[u8]) {
        self.text_cell(
            out,
            role,
            [
                0,
                width::of(text, self.locale).map_or(0, |own| width.saturating_sub(own)),
            ],
            text,
        );
    }

    pub fn context_cell(&self, out: &mut Output<'_>, entry: &Entry<'_>) {
        self.left_cell(out, Role::Group, self.widths.context, label_of(entry));
    }

    pub fn time_cell(&mut self, out: &mut Output<'_>, entry: &Entry<'_>) {
        self.switch_color(out, Role::Date, 0);
        let start = out.buffer.len();
        self.timestamps.push(
            &mut out.buffer,
            entry
                .details()
                .map_or(Timestamp::UNKNOWN, |details| details.time),
        );
        let padding = match self.widths.time {
            0 => 0,
            width => {
                width.saturating_sub(width::of(&out.buffer[start..], self.locale).unwrap_or(0))
            }
        };
        self.switch_color(out, Role::Date, 1);
        out.pad(padding + 1);
    }

    pub fn inode_and_blocks(&mut self, out: &mut Output<'_>, entry: &Entry<'_>) {
        if self.style.switches.inode {
            let inode = entry
                .details()
                .map(|details| details.inode)
                .filter(|&inode| inode != 0);
            self.number_cell(out, Role::Number, self.widths.inode, inode);
        }
        if self.style.switches.blocks {
            let blocks = entry.details().map(|details| details.blocks);
            self.scaled_cell(
                out,
                self.widths.blocks,
                self.style.block_scale,
                blocks,
                BLOCK_SIZE,
            );
        }
    }

    pub fn git_cell(&self, out: &mut Output<'_>, entry: &Entry<'_>) {
        if self.widths.git == 0 {
            return;
        }
        let roles = match entry.git {
            GitStatus::NONE | GitStatus::CLEAN => return out.pad(self.widths.git + 1),
            GitStatus::UNTRACKED => [Role::GitUntracked; 2],
            GitStatus::IGNORED => [Role::GitIgnored; 2],
            GitStatus([b'U', _] | [_, b'U'] | [b'A', b'A'] | [b'D', b'D']) => {
                [Role::GitUnstaged; 2]
            }
            _ => [Role::GitStaged, Role::GitUnstaged],
        };
        for (role, letter) in roles.into_iter().zip(entry.git.0) {
            self.paint(out, role, |buffer| buffer.push(letter));
        }
        out.pad(self.widths.git - 1);
    }

    /// What comes before a name in every format but the long one.
    pub fn push_short(&mut self, out: &mut Output<'_>, entry: &Entry<'_>) {
        self.inode_and_blocks(out, entry);
        if self.style.switches.context {
            let label = label_of(entry);
            self.text_cell(
                out,
                Role::Group,
                [self.widths.context.saturating_sub(label.len()), 0],
                label,
            );
        }
        self.git_cell(out, entry);
    }

    /// The room that [`Columns::push_short`] is reckoned to take.
    pub fn short_width(&mut self, entry: &Entry<'_>) -> usize {
        let (switches, mut widths) = (
            self.style.switches,
            [self.widths.inode, self.widths.blocks, self.widths.context],
        );
        if self.format == Format::Commas {
            let (inode, blocks) = entry
                .details()
                .map_or((0, 0), |details| (details.inode, details.blocks));
            self.format_number(self.style.block_scale, blocks, BLOCK_SIZE);
            widths = [
                digit_count(inode),
                entry.details().map_or(1, |_| self.scratch.len()),
                label_of(entry).len(),
            ];
        }
        let shown = [switches.inode, switches.blocks, switches.context];
        let git = if self.widths.git > 0 {
            self.widths.git + 1
        } else {
            0
        };
        git + widths
            .into_iter()
            .zip(shown)
            .map(|(width, shown)| if shown { width + 1 } else { 0 })
            .sum::<usize>()
    }
}

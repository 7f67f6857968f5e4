//! The cells beside a name, and how wide each column must be. `long` arranges them into a row.

use super::output::Output;
use super::timestamps::Timestamps;
use crate::config::{self, Config, Format};
use crate::entry::{Details, Entry, GitStatus, Mark, Mode, OwnerNames, Owners, Timestamp};
use crate::locale::{Locale, Punctuation};
use crate::text::number::{self, digit_count};
use crate::text::size::Scale;
use crate::text::theme::Role;
use crate::text::width;

/// Stands for what could not be found out.
pub const UNKNOWN: &[u8] = b"?";
const BLOCK_SIZE: u64 = 512;

/// The titles of `--header`.
pub mod title {
    pub const INODE: &str = "Inode";
    pub const BLOCKS: &str = "Blocks";
    pub const OCTAL: &str = "Mode";
    pub const PERMISSIONS: &str = "Permissions";
    pub const LINKS: &str = "Links";
    pub const USER: &str = "User";
    pub const GROUP: &str = "Group";
    pub const AUTHOR: &str = "Author";
    pub const CONTEXT: &str = "Context";
    pub const SIZE: &str = "Size";
    /// In the order of `TimeField`.
    pub const TIMES: [&str; 4] = ["Accessed", "Changed", "Modified", "Created"];
    pub const GIT: &str = "Git";
    pub const NAME: &str = "Name";
}

/// 0 means that a column is not padded.
#[derive(Default)]
pub struct Widths {
    pub inode: usize,
    pub blocks: usize,
    pub has_marks: bool,
    pub links: usize,
    pub user: usize,
    pub group: usize,
    pub author: usize,
    pub context: usize,
    pub size: usize,
    /// Of the major and the minor number.
    pub device: [usize; 2],
    pub time: usize,
    /// 0 outside a repository, where the column is left out.
    pub git: usize,
}

/// The cells from the mode to the owners are mostly those of the row before, so they are kept.
#[derive(Default)]
pub struct SharedCells {
    /// Mode, mark, links, user and group.
    pub key: Option<(Mode, Mark, [u32; 3])>,
    pub text: Vec<u8>,
    pub invisible: u64,
}

pub struct Columns<'a> {
    pub style: &'a config::Columns,
    pub widths: Widths,
    pub shared: SharedCells,
    pub timestamps: Timestamps<'a>,
    format: Format,
    locale: &'a Locale,
    punctuation: Punctuation,
    scratch: Vec<u8>,
}

fn grow(width: &mut usize, needed: usize) {
    *width = needed.max(*width);
}

pub fn pad(out: &mut Output<'_>, count: usize) {
    for _ in 0..count {
        out.buffer.push(b' ');
    }
}

fn label_of<'a>(entry: &Entry<'a>) -> &'a [u8] {
    entry.extras().and_then(|extras| extras.security_label).unwrap_or(UNKNOWN)
}

impl<'a> Columns<'a> {
    pub fn new(config: &'a Config, locale: &'a Locale) -> Self {
        let (style, format) = (&config.columns, config.layout.format);
        let shows_numbers = format == Format::Long || style.switches.blocks;
        let is_punctuated =
            shows_numbers && (style.size_scale.uses_punctuation() || style.block_scale.uses_punctuation());
        let punctuation = if is_punctuated { locale.punctuation() } else { Punctuation::C };
        let timestamps = Timestamps::new(style.time_style, locale);
        let mut columns = Self {
            style,
            widths: Widths::default(),
            shared: SharedCells::default(),
            timestamps,
            format,
            locale,
            punctuation,
            scratch: Vec::new(),
        };
        columns.reset();
        columns
    }

    fn has_header(&self) -> bool {
        self.style.switches.header && self.format == Format::Long
    }

    pub fn reset(&mut self) {
        self.widths = Widths::default();
        if self.has_header() {
            self.widths = Widths {
                inode: title::INODE.len(),
                blocks: title::BLOCKS.len(),
                has_marks: true,
                links: title::LINKS.len(),
                user: title::USER.len(),
                group: title::GROUP.len(),
                author: title::AUTHOR.len(),
                context: title::CONTEXT.len(),
                size: title::SIZE.len(),
                time: title::TIMES[self.style.time as usize].len(),
                ..Widths::default()
            };
        }
    }

    pub fn widen_for_git(&mut self, entries: &[Entry<'_>]) {
        if self.style.switches.git && entries.iter().any(|entry| entry.git != GitStatus::NONE) {
            self.widths.git = if self.has_header() { title::GIT.len() } else { 2 };
        }
    }

    /// Entries that could not be examined do not count.
    pub fn widen(&mut self, entries: &[Entry<'_>], owners: &Owners) {
        self.shared.key = None;
        self.widen_for_git(entries);
        let switches = self.style.switches;
        // Items between commas are not aligned.
        if self.format == Format::Commas
            || !(self.format == Format::Long || switches.inode || switches.blocks || switches.context)
        {
            return;
        }
        let mut previous_owner = None;
        for (entry, details) in entries.iter().filter_map(|entry| Some((entry, entry.details()?))) {
            if switches.inode {
                grow(&mut self.widths.inode, digit_count(details.inode));
            }
            if switches.blocks {
                let needed = self.format_number(self.style.block_scale, details.blocks, BLOCK_SIZE);
                grow(&mut self.widths.blocks, needed.unwrap_or(0));
            }
            if switches.context {
                grow(&mut self.widths.context, label_of(entry).len());
            }
            if self.format == Format::Long {
                self.widen_long(entry, details);
                if previous_owner.replace((details.user, details.group)) != previous_owner {
                    self.widen_owners(details, owners);
                }
            }
        }
    }

    fn widen_long(&mut self, entry: &Entry<'_>, details: &Details<'_>) {
        self.widths.has_marks |= entry.mark != Mark::None;
        grow(&mut self.widths.links, digit_count(details.links.into()));
        let size = match details.extras.filter(|_| entry.mode.is_device()) {
            Some(extras) => {
                let widths = &mut self.widths.device;
                *widths = [0, 1].map(|part| widths[part].max(digit_count(extras.device[part].into())));
                widths[0] + 2 + widths[1]
            }
            None if self.style.size_scale == Scale::of(1) => digit_count(details.size),
            None => self.format_number(self.style.size_scale, details.size, 1).unwrap_or(0),
        };
        grow(&mut self.widths.size, size);
        if self.has_header() || self.timestamps.is_relative() {
            self.scratch.clear();
            self.timestamps.push(&mut self.scratch, details.time);
            grow(&mut self.widths.time, width::of(&self.scratch, self.locale).unwrap_or(0));
        }
    }

    fn widen_owners(&mut self, details: &Details<'_>, owners: &Owners) {
        let width_of = |names, id: u32| match name_of(names, id) {
            Some(name) => width::of(name, self.locale).unwrap_or(0),
            None => digit_count(id.into()),
        };
        let (user, group) = (width_of(&owners.users, details.user), width_of(&owners.groups, details.group));
        grow(&mut self.widths.user, user);
        grow(&mut self.widths.author, user);
        grow(&mut self.widths.group, group);
    }

    /// Leaves a scaled number in the scratch buffer, and returns its width if it has one.
    fn format_number(&mut self, scale: Scale, count: u64, block: u64) -> Option<usize> {
        self.scratch.clear();
        scale.push(&mut self.scratch, count, block, &self.punctuation);
        width::of(&self.scratch, self.locale)
    }

    pub fn push_blocks(&self, out: &mut Vec<u8>, blocks: u64) {
        self.style.block_scale.push(out, blocks, BLOCK_SIZE, &self.punctuation);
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
    pub fn text_cell(&self, out: &mut Output<'_>, role: Role, [before, after]: [usize; 2], text: &[u8]) {
        pad(out, before);
        self.paint(out, role, |buffer| buffer.extend_from_slice(text));
        pad(out, after + 1);
    }

    pub fn number_cell(&self, out: &mut Output<'_>, role: Role, width: usize, number: Option<u64>) {
        let Some(number) = number else {
            return self.text_cell(out, role, [width.saturating_sub(1), 0], UNKNOWN);
        };
        self.paint(out, role, |buffer| number::push_padded(buffer, number, width, b' '));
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
                let padding =
                    self.format_number(scale, count, block).map_or(0, |own| width.saturating_sub(own));
                self.text_cell(out, Role::Size, [padding, 0], &self.scratch);
            }
            _ => self.number_cell(out, Role::Size, width, count),
        }
    }

    pub fn size_cell(&mut self, out: &mut Output<'_>, entry: &Entry<'_>) {
        let Some(extras) = entry.extras().filter(|_| entry.mode.is_device() && !entry.failed) else {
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
            [0, width::of(text, self.locale).map_or(0, |own| width.saturating_sub(own))],
            text,
        );
    }

    pub fn context_cell(&self, out: &mut Output<'_>, entry: &Entry<'_>) {
        self.left_cell(out, Role::Group, self.widths.context, label_of(entry));
    }

    pub fn time_cell(&mut self, out: &mut Output<'_>, entry: &Entry<'_>) {
        self.switch_color(out, Role::Date, 0);
        let start = out.buffer.len();
        self.timestamps
            .push(&mut out.buffer, entry.details().map_or(Timestamp::UNKNOWN, |details| details.time));
        let padding = match self.widths.time {
            0 => 0,
            width => width.saturating_sub(width::of(&out.buffer[start..], self.locale).unwrap_or(0)),
        };
        self.switch_color(out, Role::Date, 1);
        pad(out, padding + 1);
    }

    pub fn inode_and_blocks(&mut self, out: &mut Output<'_>, entry: &Entry<'_>) {
        if self.style.switches.inode {
            let inode = entry.details().map(|details| details.inode).filter(|&inode| inode != 0);
            self.number_cell(out, Role::Number, self.widths.inode, inode);
        }
        if self.style.switches.blocks {
            let blocks = entry.details().map(|details| details.blocks);
            self.scaled_cell(out, self.widths.blocks, self.style.block_scale, blocks, BLOCK_SIZE);
        }
    }

    pub fn git_cell(&self, out: &mut Output<'_>, entry: &Entry<'_>) {
        if self.widths.git == 0 {
            return;
        }
        let roles = match entry.git {
            GitStatus::NONE | GitStatus::CLEAN => return pad(out, self.widths.git + 1),
            GitStatus::UNTRACKED => [Role::GitUntracked; 2],
            GitStatus::IGNORED => [Role::GitIgnored; 2],
            GitStatus([b'U', _] | [_, b'U'] | [b'A', b'A'] | [b'D', b'D']) => [Role::GitUnstaged; 2],
            _ => [Role::GitStaged, Role::GitUnstaged],
        };
        for (role, letter) in roles.into_iter().zip(entry.git.0) {
            self.paint(out, role, |buffer| buffer.push(letter));
        }
        pad(out, self.widths.git - 1);
    }

    /// What comes before a name in every format but the long one.
    pub fn push_short(&mut self, out: &mut Output<'_>, entry: &Entry<'_>) {
        self.inode_and_blocks(out, entry);
        if self.style.switches.context {
            let label = label_of(entry);
            self.text_cell(out, Role::Group, [self.widths.context.saturating_sub(label.len()), 0], label);
        }
        self.git_cell(out, entry);
    }

    /// The room that [`Columns::push_short`] is reckoned to take.
    pub fn short_width(&mut self, entry: &Entry<'_>) -> usize {
        let (switches, mut widths) =
            (self.style.switches, [self.widths.inode, self.widths.blocks, self.widths.context]);
        if self.format == Format::Commas {
            let (inode, blocks) = entry.details().map_or((0, 0), |details| (details.inode, details.blocks));
            self.format_number(self.style.block_scale, blocks, BLOCK_SIZE);
            widths = [
                digit_count(inode),
                entry.details().map_or(1, |_| self.scratch.len()),
                label_of(entry).len(),
            ];
        }
        let shown = [switches.inode, switches.blocks, switches.context];
        let git = if self.widths.git > 0 { self.widths.git + 1 } else { 0 };
        git + widths
            .into_iter()
            .zip(shown)
            .map(|(width, shown)| if shown { width + 1 } else { 0 })
            .sum::<usize>()
    }
}

fn name_of(names: &OwnerNames, id: u32) -> Option<&[u8]> {
    names.get(&id)?.as_deref()
}

//! The columns beside a name, and how wide each must be. `cells` writes them, and `long` orders them.

mod cells;

use super::timestamps::Timestamps;
use crate::config::{self, Config, Format};
use crate::entry::{Details, Entry, GitStatus, Mark, Mode, OwnerNames, Owners};
use crate::locale::{Locale, Punctuation};
use crate::text::number::digit_count;
use crate::text::size::Scale;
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

fn label_of<'a>(entry: &Entry<'a>) -> &'a [u8] {
    entry
        .extras()
        .and_then(|extras| extras.security_label)
        .unwrap_or(UNKNOWN)
}

impl<'a> Columns<'a> {
    pub fn new(config: &'a Config, locale: &'a Locale) -> Self {
        let (style, format) = (&config.columns, config.layout.format);
        let shows_numbers = format == Format::Long || style.switches.blocks;
        let is_punctuated = shows_numbers
            && (style.size_scale.uses_punctuation() || style.block_scale.uses_punctuation());
        let punctuation = if is_punctuated {
            locale.punctuation()
        } else {
            Punctuation::C
        };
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
            self.widths.git = if self.has_header() {
                title::GIT.len()
            } else {
                2
            };
        }
    }

    /// Entries that could not be examined do not count.
    pub fn widen(&mut self, entries: &[Entry<'_>], owners: &Owners) {
        self.shared.key = None;
        self.widen_for_git(entries);
        let switches = self.style.switches;
        // Items between commas are not aligned.
        if self.format == Format::Commas
            || !(self.format == Format::Long
                || switches.inode
                || switches.blocks
                || switches.context)
        {
            return;
        }
        let mut previous_owner = None;
        for (entry, details) in
            super::warm::in_groups(entries).filter_map(|entry| Some((entry, entry.details()?)))
        {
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
                if previous_owner.replace((details.common.user, details.common.group))
                    != previous_owner
                {
                    self.widen_owners(details, owners);
                }
            }
        }
    }

    fn widen_long(&mut self, entry: &Entry<'_>, details: &Details<'_>) {
        self.widths.has_marks |= entry.mark != Mark::None;
        grow(&mut self.widths.links, digit_count(details.links.into()));
        let size = match details.common.extras.filter(|_| entry.mode.is_device()) {
            Some(extras) => {
                let widths = &mut self.widths.device;
                *widths =
                    [0, 1].map(|part| widths[part].max(digit_count(extras.device[part].into())));
                widths[0] + 2 + widths[1]
            }
            None if self.style.size_scale == Scale::of(1) => digit_count(details.size),
            None => self
                .format_number(self.style.size_scale, details.size, 1)
                .unwrap_or(0),
        };
        grow(&mut self.widths.size, size);
        if self.has_header() || self.timestamps.is_relative() {
            self.scratch.clear();
            self.timestamps.push(&mut self.scratch, details.time);
            grow(
                &mut self.widths.time,
                width::of(&self.scratch, self.locale).unwrap_or(0),
            );
        }
    }

    fn widen_owners(&mut self, details: &Details<'_>, owners: &Owners) {
        let width_of = |names, id: u32| match name_of(names, id) {
            Some(name) => width::of(name, self.locale).unwrap_or(0),
            None => digit_count(id.into()),
        };
        let (user, group) = (
            width_of(&owners.users, details.common.user),
            width_of(&owners.groups, details.common.group),
        );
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
}

fn name_of(names: &OwnerNames, id: u32) -> Option<&[u8]> {
    names.get(&id)?.as_deref()
}

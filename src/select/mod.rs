//! The first step of every view: which entries are shown, entered and counted.
//!
//! Each [`Filter`] says what it allows of an entry, and the entry gets what all of them allow. A
//! filter that needs only the name and the type runs before the stat.
//!
//! To add a filter, define it in a file of this directory, and give it an option that adds it to
//! the settings' `filters`.

mod absolute;
pub mod age;
pub mod coverage;
pub mod depth;
pub mod dot_files;
pub mod exclude;
pub mod git;
pub mod ignore;
pub mod kind;
pub mod matching;
mod moment;
pub mod name;
pub mod one_file_system;
pub mod only;
pub mod owner;
pub mod permissions;
pub mod repeats;
mod settle;
pub mod size;
#[cfg(test)]
mod tests;
pub mod totals;

use std::borrow::Cow;

use bumpalo_herd::Member;

use crate::bytes::path;
use crate::entry::{Entry, FileType, Listing, Mode, Unknown, Verdict, means_broken_link};
use crate::facts::{Facts, TimeField};
use crate::locale::Locale;
use crate::text::pattern::{Candidate, Patterns};
use coverage::Coverage;
use totals::DirectoryTotals;

pub trait Filter: Sync {
    fn needs(&self) -> Facts;
    fn judge(&self, entry: &Entry<'_>, parent: &Parent<'_>) -> Result<Verdict, Unknown>;
    /// Judges an operand. Most filters allow whatever the user has named.
    fn judge_operand(&self, _: &Entry<'_>, _: &Parent<'_>) -> Result<Verdict, Unknown> {
        Ok(Verdict::ALL)
    }
    fn is_test(&self) -> bool {
        false
    }
}

/// A condition of a search, like a test of find(1). A directory that fails it is still searched.
pub trait Test: Sync {
    fn needs(&self) -> Facts;
    /// Whether the entry passes, or why that is unknown. An unknown is reported, and sets the exit
    /// status.
    fn passes(&self, entry: &Entry<'_>, parent: &Parent<'_>) -> Result<bool, Unknown>;
    /// Whether the test says what an entry must not be. See [`repeats`].
    fn is_negated(&self) -> bool {
        false
    }
    /// Tells the test what the other options have chosen. The error is a message.
    fn configure(&mut self, _: &TestOptions) -> Result<(), &'static str> {
        Ok(())
    }
}

pub struct TestOptions {
    pub time: TimeField,
    /// Set if directories are tested by the size of their contents.
    pub sizes: Option<&'static DirectoryTotals>,
    /// Set if directories are tested by the latest time below them.
    pub times: Option<&'static DirectoryTotals>,
}

impl<T: Test> Filter for T {
    fn needs(&self) -> Facts {
        Test::needs(self)
    }

    fn judge(&self, entry: &Entry<'_>, parent: &Parent<'_>) -> Result<Verdict, Unknown> {
        self.passes(entry, parent).map(Verdict::matched_if)
    }

    fn judge_operand(&self, entry: &Entry<'_>, parent: &Parent<'_>) -> Result<Verdict, Unknown> {
        self.judge(entry, parent)
    }

    fn is_test(&self) -> bool {
        true
    }
}

/// What a value was meant to be, and how to write a good one.
#[derive(Debug)]
pub struct BadValue(pub &'static str, pub Cow<'static, str>);

impl BadValue {
    const fn new(what: &'static str, advice: &'static str) -> Self {
        Self(what, Cow::Borrowed(advice))
    }
}

#[derive(Default)]
pub struct Selection {
    pub filters: Vec<Box<dyn Filter>>,
    pub follow: Follow,
    /// How many levels below an operand are listed: 0 for `-d`, and by default 1.
    pub depth: usize,
    /// With `-0`, the depth of the view. Below it, the walk goes on to the matches of each directory
    /// that has a row only for their sake.
    pub depth_of_view: Option<usize>,
    /// A directory is selected only if its total has all that it holds. `--usage -0` must not hand on
    /// more than the row's size says.
    pub selects_only_whole: bool,
    /// Subdirectories may be listed, so loops are detected and each directory gets a heading.
    pub recursive: bool,
    /// Some filter is a [`Test`].
    pub is_search: bool,
    /// Set if an empty answer is to be explained.
    pub coverage: Option<&'static Coverage>,
    /// A matching directory is not searched, and counts with all that it holds.
    pub stops_at_match: bool,
    /// A matching directory counts with all that it holds.
    pub totals_include_match_contents: bool,
    /// A directory that does not match has a row for the matches that are counted below it.
    pub shows_ancestors: bool,
    /// Set if a test needs the total of each directory.
    pub totals: Option<&'static DirectoryTotals>,
    /// Whether the totals of directories are computed.
    pub computes_totals: bool,
    /// Totals leave out what the filters leave out, other than dot files.
    pub totals_follow_filters: bool,
    /// As in a tree, a directory that is entered has a row whatever the filters say.
    pub shows_entered: bool,
    /// `shows_entered` applies to operands too.
    pub shows_roots: bool,
    /// A listing keeps the names of the entries that it drops.
    pub keeps_hidden_names: bool,
    /// GNU ls tries to open a directory that it could not stat, and so complains twice.
    pub opens_after_failed_stat: bool,
}

/// The directory that an entry is in.
#[derive(Clone, Copy)]
pub struct Parent<'p> {
    pub path: &'p [u8],
    /// The length of the operand at the start of `path`.
    pub operand_length: usize,
    /// The depth of the directory's entries. Operands are at depth 0.
    pub depth: usize,
    pub verdict: Verdict,
    pub device: Option<u64>,
    /// Git ignores the directory.
    pub is_ignored: bool,
    /// The paths of `--from-paths` can lead through a link.
    pub enters_links: bool,
    /// `-L`: a link has the type of its target.
    pub follows_links: bool,
    pub locale: &'p Locale,
}

/// Which symbolic links stand for their targets.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Follow {
    #[default]
    Never,
    OperandsToDirectories,
    Operands,
    Always,
}

impl Parent<'_> {
    /// The entry's type. Under `-L`, a link whose stat failed could lead to any type of file.
    fn kind_of(&self, entry: &Entry<'_>) -> Result<FileType, Unknown> {
        let kind = entry.try_kind()?;
        if self.follows_links && kind == FileType::Symlink {
            match entry.try_details() {
                Err(unknown) if !means_broken_link(unknown.error) => return Err(unknown),
                _ => {}
            }
        }
        Ok(kind)
    }

    fn has_match(&self, entry: &Entry<'_>, all: &[Patterns]) -> bool {
        // An operand's name is a path.
        let (parent, name) = match self.depth {
            0 => path::split(entry.name.strip_suffix(b"/").unwrap_or(entry.name)),
            _ => (self.path, entry.name),
        };
        let (operand, below_operand) = parent.split_at(self.operand_length.min(parent.len()));
        let subject = Candidate {
            name,
            is_directory: entry.mode.is_directory(),
            operand,
            below_operand,
            absolute: absolute::paths_of,
        };
        all.iter()
            .any(|patterns| patterns.matches(subject, self.locale))
    }
}

/// The facts that reading a directory gives without a stat.
const FREE_FACTS: Facts = Facts::TYPE;

impl Selection {
    pub fn needs(&self) -> Facts {
        self.filters.iter().map(|filter| filter.needs()).collect()
    }

    /// What the filters allow of an entry before its stat, or `None` if they rule it out.
    #[inline]
    pub fn judge_before_stat(
        &self,
        name: &[u8],
        mode: Mode,
        parent: &Parent<'_>,
    ) -> Option<Verdict> {
        let is_type_known = mode != Mode::UNKNOWN
            && !(self.follow == Follow::Always && mode.kind() == FileType::Symlink);
        let (known, mode) = if is_type_known {
            (FREE_FACTS, mode)
        } else {
            (Facts::empty(), Mode::of_type(FileType::Directory))
        };
        let entry = Entry::new(name, mode);
        let mut allowed = Verdict::ALL;
        for filter in self
            .filters
            .iter()
            .filter(|filter| known.contains(filter.needs()))
        {
            // A filter that cannot tell yet is asked again after the stat.
            allowed &= filter.judge(&entry, parent).unwrap_or(Verdict::ALL);
        }
        self.settle(&entry, allowed, parent)
            .matters()
            .then_some(allowed)
    }

    /// Whether a file that need not exist would count towards a total, as far as its `path` from a
    /// directory tells.
    pub fn counts_by_name(&self, path: &[u8], directory: &Parent<'_>) -> bool {
        let mut above = directory.path.to_vec();
        let mut is_inside_match = directory.verdict.contains(Verdict::COUNTS_ALL_BELOW);
        let mut names = path.split(|&byte| byte == b'/').peekable();
        while let Some(name) = names.next() {
            let kind = if names.peek().is_some() {
                FileType::Directory
            } else {
                FileType::RegularFile
            };
            let entry = Entry::new(name, Mode::of_type(kind));
            let parent = Parent {
                path: &above,
                ..*directory
            };
            let filters = self
                .filters
                .iter()
                .filter(|filter| FREE_FACTS.contains(filter.needs()));
            let allowed = filters.fold(Verdict::ALL, |allowed, filter| {
                allowed & filter.judge(&entry, &parent).unwrap_or(Verdict::ALL)
            });
            let is_match = allowed.contains(Verdict::MATCHED);
            if kind == FileType::RegularFile {
                return allowed.contains(Verdict::COUNTED) && (is_match || is_inside_match);
            } else if !allowed.contains(Verdict::CONTENTS_COUNTED) {
                return false;
            }
            is_inside_match |= is_match && self.totals_include_match_contents;
            path::push(&mut above, name);
        }
        false
    }

    /// Completes the verdicts that [`Selection::judge_before_stat`] began, and drops what does not matter.
    pub fn judge_after_stat<'l>(
        &self,
        listing: &mut Listing<'l>,
        arena: &Member<'l>,
        parent: &Parent<'_>,
    ) {
        let all = self.filters.iter().map(Box::as_ref);
        let filters: Vec<_> = all.filter(|filter| !filter.needs().is_empty()).collect();
        let mut entries = std::mem::take(&mut listing.entries);
        let mut kept = 0;
        for index in 0..entries.len() {
            let entry = &entries[index];
            let mut allowed = entry.verdict;
            if !filters.is_empty() {
                let judge = |filter: &dyn Filter| filter.judge(entry, parent);
                let unknown;
                (allowed, unknown) = self.ask_all(&filters, &judge, entry, parent);
                if let Some(unknown) = unknown {
                    listing.add_problem(arena, kept, entry.name, unknown);
                }
            }
            let verdict = self.settle(entry, allowed, parent);
            if verdict.matters() {
                entries[kept] = Entry { verdict, ..*entry };
                kept += 1;
            } else if self.keeps_hidden_names && !entry.is_deleted() {
                listing.hidden_names.push(entry.name);
            }
        }
        entries.truncate(kept);
        self.note_coverage(&entries, parent);
        listing.entries = entries;
    }

    fn note_coverage(&self, entries: &[Entry<'_>], parent: &Parent<'_>) {
        let Some(coverage) = self.coverage else {
            return;
        };
        // Ancestors have their rows by their totals, which look at every level.
        let is_limited = parent.verdict.contains(Verdict::ENTERED) && !self.shows_ancestors;
        for &Entry { verdict, .. } in entries {
            let is_found = verdict.intersects(Verdict::SHOWN | Verdict::COUNTED);
            coverage
                .has_match
                .raise_if(is_found && verdict.contains(Verdict::MATCHED));
            let is_closed =
                verdict & (Verdict::CONTENTS_SHOWN | Verdict::ENTERED) == Verdict::CONTENTS_SHOWN;
            coverage.has_skipped_level.raise_if(is_limited && is_closed);
        }
    }

    /// Gives the operands their verdicts. A directory is entered whatever the filters say of it.
    pub fn judge_operands<'l>(
        &self,
        listing: &mut Listing<'l>,
        arena: &Member<'l>,
        locale: &Locale,
    ) {
        let parent = self.top(locale);
        let filters: Vec<_> = self.filters.iter().map(Box::as_ref).collect();
        let mut entries = std::mem::take(&mut listing.entries);
        for (position, entry) in entries.iter_mut().enumerate() {
            if entry.has_failed() {
                entry.verdict = Verdict::empty();
            }
            let forbids_descent =
                !entry.has_failed() && !entry.verdict.contains(Verdict::CONTENTS_SHOWN);
            let judge = |filter: &dyn Filter| filter.judge_operand(entry, &parent);
            let (mut allowed, unknown) = self.ask_all(&filters, &judge, entry, &parent);
            if entry.mode.is_directory()
                && self.depth_of_view.unwrap_or(self.depth) > 0
                && !forbids_descent
            {
                allowed -= Verdict::SHOWN;
                // A directory operand is where a search starts, and is not a match.
                allowed.set(Verdict::MATCHED, !self.is_search);
            } else if let Some(unknown) = unknown {
                listing.add_problem(arena, position, entry.name, unknown);
            }
            entry.verdict = self.settle(entry, allowed, &parent);
        }
        self.note_coverage(&entries, &parent);
        listing.entries = entries;
    }

    /// What all `filters` allow of an entry. If one cannot tell, the entry gets no row, and the
    /// reason is returned unless another filter has ruled the entry out or it has been reported.
    #[inline]
    fn ask_all(
        &self,
        filters: &[&dyn Filter],
        judge: &dyn Fn(&dyn Filter) -> Result<Verdict, Unknown>,
        entry: &Entry<'_>,
        parent: &Parent<'_>,
    ) -> (Verdict, Option<Unknown>) {
        let mut allowed = entry.verdict;
        let mut undecided = Verdict::empty();
        let mut reason = None;
        for &filter in filters {
            match judge(filter) {
                Ok(verdict) => allowed &= verdict,
                Err(unknown) => {
                    undecided |= if filter.is_test() {
                        Verdict::MATCHED
                    } else {
                        Verdict::SHOWN
                    };
                    reason = Some(unknown)
                        .filter(|&unknown| !entry.has_reported(unknown))
                        .or(reason);
                }
            }
        }
        let reason = reason.filter(|_| {
            allowed.contains(Verdict::MATCHED)
                && (self.settle(entry, allowed, parent))
                    .intersects(Verdict::SHOWN | Verdict::COUNTED)
        });
        (allowed - undecided, reason)
    }

    /// The imaginary parent of the operands.
    pub fn top<'p>(&self, locale: &'p Locale) -> Parent<'p> {
        let mut verdict = Verdict::CONTENTS_SHOWN | Verdict::ENTERED;
        verdict.set(Verdict::CONTENTS_COUNTED, self.computes_totals);
        Parent {
            path: b"",
            operand_length: 0,
            depth: 0,
            verdict,
            device: None,
            is_ignored: false,
            enters_links: false,
            follows_links: self.follow == Follow::Always,
            locale,
        }
    }
}

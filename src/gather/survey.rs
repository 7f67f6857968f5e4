//! Turns the names in directories into entries, and the entries into probes for the engine.
//!
//! Probes are made on demand, and a large directory is read on as they run out, so `getdents64`
//! overlaps with the stats. Only the main thread touches the arena.

use bumpalo::Bump;

use super::directory::Directory;
use super::needs::Needs;
use super::probe::{Context, FEW_PROBES, Probe, Rare};
use crate::config::{DotFiles, Selection, TimeField};
use crate::entry::{
    Common, Details, Entry, Extras, Failure, FileType, Listing, Mode, Problem, Timestamp,
};
use crate::locale::Locale;
use crate::sys::engine::Workload;
use crate::text::path;

/// Which names become entries, and what is fetched for them.
pub struct Rules<'a> {
    pub needs: Needs,
    pub selection: &'a Selection,
    pub locale: &'a Locale,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Whole,
    /// Only what one read gives, so that memory stays constant.
    Block,
}

pub struct Survey<'a, 'l> {
    arena: &'l Bump,
    rules: &'a Rules<'a>,
    /// One for each listing, or none for the operands.
    directories: &'a mut [Directory],
    extent: Extent,
    common: &'l Common<'l>,
    pub listings: Vec<Listing<'l>>,
    pub device_without_acls: Option<u64>,
    /// How much of each listing's path the working directory stands for.
    pub implied_prefix: usize,
    /// The listing and the entry to look at next.
    cursor: (usize, usize),
    /// Finished probes are used again, so that an entry costs no allocation.
    #[allow(clippy::vec_box, reason = "the boxes are what is reused")]
    spare_probes: Vec<Box<Probe>>,
}

impl Rules<'_> {
    fn admits(&self, name: &[u8]) -> bool {
        let hidden = match self.selection.dot_files {
            DotFiles::Hidden => name.starts_with(b"."),
            DotFiles::AlmostAll => path::is_dot_or_dot_dot(name),
            DotFiles::All => false,
        };
        !hidden
            && !self
                .selection
                .ignored
                .iter()
                .any(|pattern| pattern.matches(name, self.locale))
    }
}

impl<'a, 'l> Survey<'a, 'l> {
    pub fn of_operands(arena: &'l Bump, rules: &'a Rules<'a>, names: &[&'static [u8]]) -> Self {
        let mut survey = Self::of_directories(arena, rules, &mut [], Extent::Whole);
        let entries = names
            .iter()
            .map(|name| Entry::new(name, Mode::UNKNOWN))
            .collect();
        survey.listings.push(Listing {
            entries,
            ..Listing::default()
        });
        survey
    }

    pub fn of_directories(
        arena: &'l Bump,
        rules: &'a Rules<'a>,
        directories: &'a mut [Directory],
        extent: Extent,
    ) -> Self {
        let listings = Vec::with_capacity(directories.len());
        let (device_without_acls, implied_prefix, cursor, spare_probes) = Default::default();
        let mut survey = Self {
            arena,
            rules,
            directories,
            extent,
            common: Details::BLANK.common,
            listings,
            device_without_acls,
            implied_prefix,
            cursor,
            spare_probes,
        };
        for index in 0..survey.directories.len() {
            let directory = &mut survey.directories[index];
            if directory.record_count == 0 {
                directory.read_block();
            }
            let real_path = directory
                .real_path
                .as_ref()
                .map(|result| result.as_ref().map(|path| &*arena.alloc_slice_copy(path)));
            survey.listings.push(Listing {
                path: arena.alloc_slice_copy(directory.place.path.as_bytes()),
                real_path: real_path.and_then(Result::ok),
                work_tree: directory.work_tree,
                identity: directory.identity,
                ..Listing::default()
            });
            if let Some(Err(&error)) = real_path.filter(|_| rules.needs.real_paths) {
                survey.blame_directory(index, Failure::ResolveDirectory, error);
            }
            survey.take_names(index);
        }
        survey
    }

    /// Roughly how many probes there will be.
    pub fn expected_probes(&self) -> usize {
        let entries = self.listings.iter().flat_map(|listing| &listing.entries);
        let so_far = entries
            .filter(|entry| {
                self.directories.is_empty() || self.rules.needs.examines(entry.mode.kind())
            })
            .count();
        if self.directories.iter().any(Directory::has_more) {
            so_far * FEW_PROBES
        } else {
            so_far
        }
    }

    fn take_names(&mut self, index: usize) {
        let (directory, entries) = (
            &mut self.directories[index],
            &mut self.listings[index].entries,
        );
        entries.reserve(directory.record_count);
        directory.drain(|name, mode| {
            if self.rules.admits(name) {
                entries.push(Entry::new(self.arena.alloc_slice_copy(name), mode));
            }
        });
        if let Some((failure, error)) = directory.failure.take() {
            self.blame_directory(index, failure, error);
        }
    }

    fn blame_directory(&mut self, index: usize, failure: Failure, error: rustix::io::Errno) {
        let (listing, serious) = (
            &mut self.listings[index],
            self.directories[index].place.is_operand,
        );
        listing.add_problem(Problem {
            position: listing.entries.len(),
            failure,
            path: listing.path,
            error,
            serious,
        });
    }

    fn probe(&mut self, home: (usize, usize)) -> Box<Probe> {
        let (listing, directory) = (&self.listings[home.0], self.directories.get(home.0));
        let (entry, needs) = (&listing.entries[home.1], self.rules.needs);
        let mut spare = self.spare_probes.pop();
        let mut path = spare
            .as_mut()
            .map(|spare| std::mem::take(&mut spare.path))
            .unwrap_or_default();
        let mut directory_path = &listing.path[self.implied_prefix..];
        while let (1.., [b'/', rest @ ..]) = (self.implied_prefix, directory_path) {
            directory_path = rest;
        }
        path.clear();
        path.reserve(directory_path.len() + entry.name.len() + 2);
        path::push_entry(&mut path, directory_path, entry.name);
        path.push(0);
        let is_few = listing.entries.len() <= FEW_PROBES;
        let context = Context {
            is_operand: directory.is_none(),
            list_attributes: is_few && directory.is_none_or(|directory| directory.place.is_operand),
            expect_labels: directory
                .and_then(|directory| directory.volume)
                .is_none_or(|volume| volume.has_labels),
            device_without_acls: self.device_without_acls,
        };
        // Any other entry's real path is the directory's, and its name.
        let resolve = needs.real_paths
            && (listing.real_path.is_none()
                || matches!(entry.mode.kind(), FileType::Symlink | FileType::Unknown)
                || path::is_dot_or_dot_dot(entry.name));
        let probe = Probe::new(home, path, entry.mode, resolve, needs, context);
        match spare {
            Some(mut spare) => {
                *spare = probe;
                spare
            }
            None => Box::new(probe),
        }
    }

    /// Files the problems of a probe, and moves the rest of its rare results into the arena.
    fn keep(&mut self, probe: &Probe, rare: &Rare) -> &'l Extras<'l> {
        let (arena, (listing, position)) = (self.arena, probe.home);
        for &(failure, error) in &rare.failures {
            let (home, mut path) = (&self.listings[listing], Vec::new());
            path::push_entry(&mut path, home.path, home.entries[position].name);
            let (path, serious) = (&*arena.alloc_slice_copy(&path), self.directories.is_empty());
            self.listings[listing].add_problem(Problem {
                position,
                failure,
                path,
                error,
                serious,
            });
        }
        self.device_without_acls = rare.device_without_acls.or(self.device_without_acls);
        let copy =
            |bytes: &Option<Vec<u8>>| bytes.as_ref().map(|bytes| &*arena.alloc_slice_copy(bytes));
        arena.alloc(Extras {
            link_target: copy(&rare.link_target),
            device: rare.device,
            has_capabilities: rare.has_capabilities,
            error: rare.failures.last().map(|&(_, error)| error),
            security_label: copy(&rare.security_label),
            real_path: copy(&rare.real_path),
            times: rare.times.map(|times| &*arena.alloc(times)),
        })
    }
}

impl Workload<Box<Probe>> for Survey<'_, '_> {
    fn next(&mut self) -> Option<Box<Probe>> {
        loop {
            let home @ (listing, index) = self.cursor;
            if let Some(entry) = self.listings.get(listing)?.entries.get(index) {
                self.cursor.1 += 1;
                if self.directories.is_empty() || self.rules.needs.examines(entry.mode.kind()) {
                    return Some(self.probe(home));
                }
            } else if self.extent == Extent::Whole
                && self
                    .directories
                    .get(listing)
                    .is_some_and(Directory::has_more)
            {
                self.directories[listing].read_block();
                self.take_names(listing);
            } else {
                self.cursor = (listing + 1, 0);
            }
        }
    }

    fn finish(&mut self, probe: Box<Probe>) {
        let extras = probe.rare.as_ref().map(|rare| self.keep(&probe, rare));
        // A file that cannot be examined sorts as from 1970, or as one whose birth is unknown.
        let time = if self.rules.needs.time == TimeField::Birth {
            Timestamp::UNKNOWN
        } else {
            Timestamp::default()
        };
        let details = probe.details.unwrap_or(Details {
            time,
            ..Details::BLANK
        });
        let is_same = extras.is_none()
            && self.common.extras.is_none()
            && self.common.user == probe.user
            && self.common.group == probe.group;
        if !is_same {
            self.common = self.arena.alloc(Common {
                user: probe.user,
                group: probe.group,
                extras,
            });
        }
        let common = self.common;
        let entry = &mut self.listings[probe.home.0].entries[probe.home.1];
        entry.record = Some(self.arena.alloc(Details { common, ..details }));
        (entry.mode, entry.target_mode, entry.failed) =
            (probe.mode, probe.target_mode, probe.details.is_none());
        if self.rules.needs.marks {
            entry.mark = probe.mark;
        }
        self.spare_probes.push(probe);
    }
}

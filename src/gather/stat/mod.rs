//! Fetches one file's metadata: the stat, and then whatever its result shows to be needed.
//!
//! Synchronous calls can fetch all of it. Where the ring has already fetched a part, the same code
//! fetches the rest.

pub mod acl;
mod attributes;
mod context;
mod late_marks;
mod lookups;

use bumpalo_herd::Member;
use rustix::fs::Statx;
use rustix::io::Errno;

use crate::bytes::path;
use crate::entry::{
    Common, Details, Entry, Extras, Failure, FileType, Lookups, Mode, State, Timestamp,
    means_broken_link,
};
use crate::facts::{Facts, Lookup, TimeField};
use crate::gather::mount::{Kind, Volume, device_of};
use crate::gather::real_path;
use crate::select::Follow;
use crate::sys::file;
use crate::sys::location::Location;
use crate::sys::ring::StatResult;
use acl::{AclSupport, Attributes};
pub use context::StatContext;
use context::{CAPABILITIES, File};

/// Fetches files' metadata, with one thread's buffers and arena.
pub struct Statter<'a, 'l> {
    context: StatContext<'a>,
    pub arena: Member<'l>,
    /// The previous file's `Common`, which the next file will probably share.
    common: &'l Common<'l>,
    /// The current file's name and a NUL.
    name: Vec<u8>,
    /// `link_target` and `failures` belong to the current file, until its details are built.
    link_target: Option<&'l [u8]>,
    failures: Vec<(Failure, Errno)>,
    pub has_met_failure: bool,
}

impl<'a, 'l> Statter<'a, 'l> {
    pub fn new(context: StatContext<'a>, arena: Member<'l>) -> Self {
        Self {
            context,
            arena,
            common: Details::BLANK.common,
            name: Vec::new(),
            link_target: None,
            failures: Vec::new(),
            has_met_failure: false,
        }
    }

    /// Fetches an entry's metadata. `ring_result` is the ring's result for [`StatContext::fill_query`],
    /// if any.
    pub fn stat(&mut self, entry: &mut Entry<'l>, ring_result: Option<StatResult<'_>>) {
        let mut name = std::mem::take(&mut self.name);
        name.clear();
        name.extend_from_slice(entry.name);
        name.push(0);
        let mut file = self.context.file(&name);
        if ring_result.is_none() && self.read_only_link_text(entry, &file) {
            self.name = name;
            return;
        }
        let mut extras = None;
        self.resolve(entry, &mut extras);

        let mut own_status;
        let status = match &ring_result {
            Some(ring_result) => Ok(ring_result.status),
            None => {
                own_status = file.location.stat(file.follow, self.context.needs.mask);
                self.follow_to_directory(&mut file, &mut own_status);
                self.keep_broken_link(&mut file, &mut own_status);
                own_status.as_ref().map_err(|&error| error)
            }
        };
        let details = match status {
            Ok(status) => {
                let kind = Mode(status.stx_mode).kind();
                // If the type differs from `d_type`, the ring queried the wrong attributes.
                let has_asked =
                    kind == entry.mode.kind() && StatContext::ring_asks_attributes(kind);
                let lengths = ring_result
                    .as_ref()
                    .filter(|_| has_asked)
                    .map(|ring_result| ring_result.lengths);
                entry.mode = Mode(status.stx_mode);
                self.read_attributes(entry, &file, device_of(status), lengths, &mut extras);
                if kind == FileType::Symlink
                    && self.context.needs.has(Facts::TARGET | Facts::TARGET_TYPE)
                {
                    let target_mode = ring_result
                        .as_ref()
                        .and_then(|ring_result| ring_result.target_mode);
                    self.read_link(entry, &file.location, target_mode, &mut extras);
                }
                if self.context.needs.has_lookups {
                    self.look_up(&file, status, &mut extras);
                }
                self.details_of(status, &mut extras)
            }
            Err(error) => {
                entry.state = State::StatFailed;
                self.failures.push((Failure::Access, error));
                // A file whose stat failed sorts as from 1970, or as having an unknown birth time.
                let time = match self.context.request.time {
                    TimeField::Birth => Timestamp::UNKNOWN,
                    _ => Timestamp::default(),
                };
                Details {
                    time,
                    common: self.common_of(*Details::BLANK.common, &mut extras),
                    ..Details::BLANK
                }
            }
        };
        entry.stat = Some(self.arena.alloc(details));
        self.name = name;
    }

    /// Reads a link's text without a stat, if nothing else is wanted. Returns false if the entry needs
    /// the stat after all, as it does to report an error.
    #[inline]
    fn read_only_link_text(&mut self, entry: &mut Entry<'l>, file: &File<'_>) -> bool {
        let is_enough =
            self.context.needs.has_only_link_text && entry.mode.kind() == FileType::Symlink;
        let Some(Ok(text)) = is_enough.then(|| file.location.link_target()) else {
            return false;
        };
        self.link_target = Some(self.arena.alloc_slice_copy(&text));
        let common = self.common_of(*Details::BLANK.common, &mut None);
        entry.stat = Some(self.arena.alloc(Details {
            common,
            ..Details::BLANK
        }));
        true
    }

    fn resolve(&mut self, entry: &Entry<'l>, extras: &mut Option<Extras<'l>>) {
        let StatContext {
            needs,
            prefix,
            has_real_path,
            ..
        } = self.context;
        let leads_elsewhere = || {
            matches!(entry.mode.kind(), FileType::Symlink | FileType::Unknown)
                || path::is_dot_or_dot_dot(entry.name)
        };
        if needs.has(Facts::REAL_PATH) && (!has_real_path || leads_elsewhere()) {
            match real_path::resolve(&[prefix, entry.name].concat()) {
                Ok(path) => {
                    extras.get_or_insert_default().real_path =
                        Some(self.arena.alloc_slice_copy(&path))
                }
                Err(error) => self.failures.push((Failure::Resolve, error)),
            }
        }
    }

    /// Follows an operand that is a link to a directory, if the options ask for that.
    fn follow_to_directory(&self, file: &mut File<'_>, status: &mut Result<Statx, Errno>) {
        let StatContext {
            request,
            needs,
            directory,
            ..
        } = self.context;
        let may_follow = directory.is_none() && request.follow == Follow::OperandsToDirectories;
        let is_link = |status: &Statx| Mode(status.stx_mode).kind() == FileType::Symlink;
        if !may_follow || !status.as_ref().is_ok_and(is_link) {
            return;
        }
        match file.location.stat(true, needs.mask) {
            Ok(target) if Mode(target.stx_mode).is_directory() => {
                file.follow = true;
                *status = Ok(target);
            }
            Ok(_) | Err(Errno::NOENT | Errno::LOOP) => {}
            Err(error) => *status = Err(error),
        }
    }

    /// Replaces the failure to follow a broken link with the link's own status, where that is wanted.
    fn keep_broken_link(&self, file: &mut File<'_>, status: &mut Result<Statx, Errno>) {
        let needs = self.context.needs;
        let is_broken = status
            .as_ref()
            .is_err_and(|&error| means_broken_link(error));
        if is_broken && file.follow && self.context.request.keeps_broken_links {
            file.follow = false;
            *status = file.location.stat(false, needs.mask);
        }
    }

    fn read_attributes(
        &mut self,
        entry: &mut Entry<'l>,
        file: &File<'_>,
        device: u64,
        lengths: Option<[Option<usize>; 4]>,
        extras: &mut Option<Extras<'l>>,
    ) {
        let needs = self.context.needs;
        let kind = entry.mode.kind();
        if needs.has(Facts::HAS_CAPABILITIES) && kind == FileType::RegularFile {
            let has_capabilities = match lengths {
                Some([.., capabilities]) => capabilities.is_some(),
                None => file.get(CAPABILITIES, &mut []).is_ok(),
            };
            if has_capabilities {
                extras.get_or_insert_default().has_capabilities = true;
            }
        }
        if !needs.has(Facts::MARK) && !needs.has(Facts::LABEL) {
            return;
        }

        let volume = self.context.volume_of(device);
        // An overlay passes a query on to a layer, which may be one that makes up ACLs.
        let is_overlay = volume.is_some_and(|volume| volume.kind() == Kind::Overlay);
        let lengths = lengths.filter(|lengths| !is_overlay || lengths[..2] == [None; 2]);
        let lengths = lengths.map(|[of_marks @ .., _]| of_marks);
        let support = volume.map_or(AclSupport::Unknown, Volume::support);
        let read = |labels_count| {
            let wanted = self.context.wanted_marks(labels_count);
            acl::read(file, kind, wanted, support, lengths)
        };
        let labels = self.context.labels;
        let mark_info = match support {
            _ if needs.has(Facts::LABEL) => read(true),
            // Reading each file's label would be a round trip.
            AclSupport::Remote => read(labels.count()),
            // A link has no ACL, so one query for the directory's label saves one for each link.
            // That saves 12% of `-lR /etc`.
            AclSupport::Local if kind == FileType::Symlink => read(labels.count()),
            _ => labels.apply(read),
        };
        if let Some(volume) = volume {
            volume.learn_from(&mark_info);
        }
        if let Some(label) = mark_info.label.filter(|_| needs.has(Facts::LABEL)) {
            extras.get_or_insert_default().security_label =
                Some(self.arena.alloc_slice_copy(&label));
        }
        if let Some(error) = mark_info.error {
            self.failures.push((Failure::ReadAttributes, error));
        }
        if needs.has(Facts::MARK) {
            entry.state = State::Present(mark_info.mark);
        }
    }

    /// Reads a link's text and its target's mode. `target_mode` is that mode, if the ring has
    /// fetched it.
    fn read_link(
        &mut self,
        entry: &mut Entry<'l>,
        link: &Location<'_>,
        target_mode: Option<u16>,
        extras: &mut Option<Extras<'l>>,
    ) {
        match link.link_target() {
            Ok(text) => self.link_target = Some(self.arena.alloc_slice_copy(&text)),
            Err(error) => return self.failures.push((Failure::ReadLink, error)),
        }
        if self.context.needs.has(Facts::TARGET_TYPE) {
            let follow = || {
                link.stat(true, file::MODE_ONLY)
                    .map(|status| status.stx_mode)
            };
            match target_mode.map_or_else(follow, Ok) {
                Ok(mode) => entry.target_mode = Mode(mode),
                Err(error) if means_broken_link(error) => {}
                Err(error) => extras.get_or_insert_default().target_error = Some(error),
            }
        }
    }

    #[inline(never)]
    fn look_up(&mut self, file: &File<'_>, status: &Statx, extras: &mut Option<Extras<'l>>) {
        let mut found = Lookups::default();
        let mut has_found = false;
        for lookup in self
            .context
            .needs
            .facts
            .fetches()
            .filter_map(|(_, fetch)| fetch.lookup)
        {
            match self.fetch(lookup, file, status, &mut found) {
                Ok(is_found) => has_found |= is_found,
                Err((failure, error)) => {
                    // Looking for the mark may have met the same error.
                    self.failures
                        .retain(|&other| other != (Failure::ReadAttributes, error));
                    self.failures.push((failure, error));
                }
            }
        }
        if has_found {
            extras.get_or_insert_default().lookups = Some(self.arena.alloc(found));
        }
    }

    /// Runs one lookup. Returns whether it added anything to `found`.
    fn fetch(
        &self,
        lookup: Lookup,
        file: &File<'_>,
        status: &Statx,
        found: &mut Lookups<'l>,
    ) -> Result<bool, (Failure, Errno)> {
        Ok(match lookup {
            Lookup::Attributes => {
                found.attributes = attributes::read(file, &self.arena)
                    .map_err(|error| (Failure::ListAttributes, error))?;
                !found.attributes.is_empty()
            }
            Lookup::Flags => {
                found.flags = lookups::flags(status);
                found.flags.is_some()
            }
            Lookup::Mount => {
                found.mount =
                    lookups::mount(status, self.context.is_elsewhere(status), &self.arena)
                        .map_err(|error| (Failure::FindMount, error))?;
                found.mount.is_some()
            }
            Lookup::Entries => {
                let is_directory = Mode(status.stx_mode).is_directory();
                found.entries =
                    is_directory.then(|| lookups::count_entries(&file.location, file.follow));
                is_directory
            }
        })
    }

    fn details_of(&mut self, status: &Statx, extras: &mut Option<Extras<'l>>) -> Details<'l> {
        let StatContext { request, needs, .. } = self.context;
        let times = Timestamp::all_of(status);
        if needs.has(Facts::TIMES - Facts::of_time(request.time)) {
            extras.get_or_insert_default().times = Some(self.arena.alloc(times));
        }
        if Mode(status.stx_mode).is_device() {
            extras.get_or_insert_default().device_numbers =
                [status.stx_rdev_major, status.stx_rdev_minor];
        }
        let common = Common {
            user: status.stx_uid,
            group: status.stx_gid,
            device: device_of(status),
            ..*Details::BLANK.common
        };
        Details {
            inode: status.stx_ino,
            size: status.stx_size,
            blocks: status.stx_blocks,
            time: times[request.time as usize],
            links: status.stx_nlink,
            common: self.common_of(common, extras),
        }
    }

    /// Adds the file's failures to its extras, and stores `common` in the arena unless the previous
    /// file's copy can be shared.
    fn common_of(&mut self, common: Common<'l>, extras: &mut Option<Extras<'l>>) -> &'l Common<'l> {
        if let Some(&(_, error)) = self.failures.last() {
            let extras = extras.get_or_insert_default();
            extras.error = Some(error);
            extras.failures = self.arena.alloc_slice_copy(&self.failures);
            self.failures.clear();
            self.has_met_failure = true;
        }
        let link_target = self.link_target.take();
        if extras.is_some() || link_target.is_some() {
            let extras = extras.as_ref().map(|extras| &*self.arena.alloc(*extras));
            return self.arena.alloc(Common {
                link_target,
                extras,
                ..common
            });
        }
        let key = |common: &Common<'_>| (common.user, common.group, common.device);
        if key(self.common) != key(&common) {
            self.common = self.arena.alloc(common);
        }
        self.common
    }
}

//! Where git is worth asking.
//!
//! Git looks for a repository in the current directory and then in each one above it. lsr passes
//! the directories in which git would certainly find none, and stops where git would. The first one
//! that may hold a repository is the *start directory*: git is asked there, and has the last word.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;
use rustix::fs::{Access, AtFlags, CWD, Statx, StatxFlags, access};
use rustix::io::Errno;

use super::command::Failure;
use super::settings::is_false;
use crate::bytes::path;
use crate::entry::means_broken_link;
use crate::gather::mount::device_of;
use crate::gather::real_path;
use crate::sys::{errno, file, process};

#[derive(Default)]
pub struct Discovery(OnceLock<Variables>);

/// What the environment says about the search.
struct Variables {
    /// Set if `GIT_DIR` names the repository, so that git does not search.
    working_directory: Option<Vec<u8>>,
    /// `GIT_CEILING_DIRECTORIES`: the search does not go up into these.
    ceilings: Vec<Vec<u8>>,
    crosses_devices: bool,
}

/// What a directory means for the search.
pub enum Step {
    /// The directory may hold a repository, so git is run there.
    Ask,
    /// Git says the same there as in its parent.
    Pass,
    /// The directory is in no work tree.
    Stop,
}

impl Discovery {
    fn variables(&self) -> &Variables {
        self.0.get_or_init(Variables::read)
    }

    /// Whether the environment names the repository.
    pub fn is_dictated(&self) -> bool {
        self.variables().working_directory.is_some()
    }

    /// The start directory for a directory, given by its real path. Also tells the directory's `device`.
    pub fn search<'a>(
        &'a self,
        mut directory: &'a [u8],
        device: &mut Option<u64>,
    ) -> Option<&'a [u8]> {
        let variables = self.variables();
        if let Some(here) = &variables.working_directory {
            // Unless it is told of another, git takes the current directory for the work tree.
            return Some(match path::below(here, directory) {
                Some(_) => here,
                None => directory,
            });
        }
        *device = variables.device(directory);
        loop {
            match inspect(directory, true) {
                Step::Ask => return Some(directory),
                Step::Stop => return None,
                Step::Pass => {}
            }
            let (parent, name) = path::split(directory);
            if name.is_empty() || variables.separates(parent, variables.device(parent), *device) {
                return None;
            }
            directory = parent;
        }
    }

    /// Classifies a subdirectory without searching upwards again. `device` is the parent's before
    /// the call, and the subdirectory's after.
    pub fn step_down(
        &self,
        directory: &[u8],
        is_in_repository: bool,
        device: &mut Option<u64>,
    ) -> Step {
        if self.is_dictated() {
            return Step::Pass;
        }
        let step = inspect(directory, is_in_repository);
        if !is_in_repository && !matches!(step, Step::Ask) {
            return step;
        }
        let variables = self.variables();
        let outer = std::mem::replace(device, variables.device(directory));
        match step {
            Step::Pass if variables.separates(path::split(directory).0, outer, *device) => {
                Step::Stop
            }
            step => step,
        }
    }
}

impl Variables {
    fn read() -> Self {
        let mut ceilings = Vec::new();
        let mut resolves_links = true;
        let list = process::variable(c"GIT_CEILING_DIRECTORIES").unwrap_or_default();
        for ceiling in list.split(|&byte| byte == b':') {
            match ceiling {
                // An empty entry promises that the later ones are real paths.
                [] => resolves_links = false,
                [b'/', ..] if resolves_links => {
                    ceilings.push(real_path::resolve(ceiling).unwrap_or_default());
                }
                [b'/', ..] => ceilings.push(path::split(&path::join(ceiling, b"")).0.to_vec()),
                _ => {}
            }
        }
        Self {
            working_directory: process::variable(c"GIT_DIR")
                .map(|_| real_path::resolve(b".").unwrap_or_else(|_| b"/".to_vec())),
            ceilings,
            crosses_devices: process::variable(c"GIT_DISCOVERY_ACROSS_FILESYSTEM")
                .is_some_and(|value| !is_false(value)),
        }
    }

    /// `None` if the device is unknown, or if the search may cross devices.
    fn device(&self, directory: &[u8]) -> Option<u64> {
        if self.crosses_devices {
            return None;
        }
        Some(device_of(&look_at(directory, b"").ok()?))
    }

    /// Whether the search ends below `parent`.
    fn separates(&self, parent: &[u8], outer: Option<u64>, inner: Option<u64>) -> bool {
        self.ceilings.iter().any(|ceiling| ceiling == parent)
            || (outer.is_some() && inner.is_some() && outer != inner)
    }
}

/// False only if none of the `paths` leads into a work tree. No process starts.
pub fn may_be_in_work_tree(paths: &[&[u8]]) -> bool {
    let discovery = Discovery::default();
    let mut searched = FxHashSet::default();
    paths.iter().any(|path| {
        let Ok(real_path) = real_path::resolve(path) else {
            return false;
        };
        let parent = path::split(&real_path).0;
        may_have_dot_git(&real_path)
            || (searched.insert(parent.to_vec()) && discovery.search(parent, &mut None).is_some())
    })
}

/// A bare repository has no statuses, so it matters only where it may hide another repository.
fn inspect(directory: &[u8], seeks_bare: bool) -> Step {
    let has = |name: &[u8]| look_at(directory, name).is_ok();
    if may_have_dot_git(directory) {
        Step::Ask
    } else if directory.ends_with(b"/.git") && has(b"HEAD") {
        Step::Stop
    } else if seeks_bare && has(b"HEAD") && has(b"objects") && has(b"refs") {
        Step::Ask
    } else {
        Step::Pass
    }
}

/// Whether `.git` is a directory with a `HEAD`, or a file, which may name a repository.
pub fn has_dot_git(directory: &[u8]) -> Result<bool, Errno> {
    let status = match look_at(directory, b".git/HEAD") {
        Err(Errno::NOTDIR) => look_at(directory, b".git"),
        status => status,
    };
    match status {
        Ok(_) => Ok(true),
        // Git cannot work at the end of a path that is too long.
        Err(error) if means_broken_link(error) || error == Errno::NAMETOOLONG => Ok(false),
        Err(error) => Err(error),
    }
}

/// Like [`has_dot_git`], but an error counts as yes, so that the query is run and reports it.
pub fn may_have_dot_git(directory: &[u8]) -> bool {
    has_dot_git(directory) != Ok(false)
}

/// Git takes a `.git` for no repository, without a warning, if it may not use one of these parts.
pub fn check_access(directory: &[u8]) -> Result<(), Failure> {
    const PARTS: [(&[u8], Access); 3] = [
        (b".git/HEAD", Access::READ_OK),
        (b".git/objects", Access::EXEC_OK),
        (b".git/refs", Access::EXEC_OK),
    ];
    for (part, needed) in PARTS {
        let mut path = path::join(directory, part);
        path.push(0);
        if access(file::c_path(&path), needed) == Err(Errno::ACCESS) {
            let reason = [part, b": ", &errno::wording(Errno::ACCESS)].concat();
            return Err(Failure::Refused(reason));
        }
    }
    Ok(())
}

/// The type, owner and device of a name in a directory. A link is not followed.
pub fn look_at(directory: &[u8], name: &[u8]) -> Result<Statx, Errno> {
    let mut path = path::join(directory, name);
    path.push(0);
    let flags = AtFlags::SYMLINK_NOFOLLOW | AtFlags::NO_AUTOMOUNT;
    let mask = StatxFlags::TYPE | StatxFlags::UID;
    file::stat(CWD, file::c_path(&path), flags, mask)
}

//! Decides when the ring follows links, which saves 7% of `-al --color /usr/bin`.
//!
//! proot translates the paths of synchronous calls only, so under it a link can lead the ring to
//! another file. proot also runs a program through a loader. So the ring first stats lsr's
//! executable, and its link targets are used only if a synchronous call finds the same inode.

use rustix::fs::StatxFlags;

use crate::sys::file;
use crate::sys::ring::{StatQuery, StatResult};

/// Following this many links takes as long as checking that the ring can do so.
const FEW_LINKS: usize = 8;
/// The tag of the query about lsr's executable.
pub const CHECK: usize = usize::MAX;

#[derive(Default)]
pub struct RingTargets {
    links: usize,
    check: Check,
}

/// Whether the ring sees the files that synchronous calls see.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Check {
    #[default]
    NotAsked,
    Asked,
    Passed,
    Failed,
}

impl RingTargets {
    /// Counts a link whose target is needed, and says whether the ring is to follow it.
    pub fn takes_link(&mut self) -> bool {
        self.links += 1;
        matches!(self.check, Check::Asked | Check::Passed)
    }

    /// Fills in the query about lsr's executable, if the check is due.
    pub fn fill_check(&mut self, query: &mut StatQuery) -> bool {
        if self.check != Check::NotAsked || self.links < FEW_LINKS {
            return false;
        }
        self.check = Check::Asked;
        *query = StatQuery {
            tag: CHECK,
            path: file::PROGRAM.to_bytes_with_nul().to_vec(),
            follow: true,
            mask: StatxFlags::INO,
            ..StatQuery::new()
        };
        true
    }

    pub fn finish_check(&mut self, result: Option<StatResult<'_>>) {
        self.check = match result {
            Some(result) if result.status.stx_ino == file::program_inode() => Check::Passed,
            _ => Check::Failed,
        };
    }

    /// Drops the target's mode unless the check has passed, so that a synchronous call fetches it.
    /// A link's result can arrive before the check's.
    pub fn drop_unverified_target<'a>(&self, result: StatResult<'a>) -> StatResult<'a> {
        StatResult {
            target_mode: result.target_mode.filter(|_| self.check == Check::Passed),
            ..result
        }
    }
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use rustix::fs::{AtFlags, CWD};

    use super::*;

    /// The target's mode that is kept, after the ring has resolved lsr's executable to `found`.
    fn mode_after_check(found: Option<&CStr>) -> Option<u16> {
        let mut targets = RingTargets::default();
        let mut query = StatQuery::new();
        for _ in 0..FEW_LINKS {
            assert!(!targets.fill_check(&mut query) && !targets.takes_link());
        }
        assert!(targets.fill_check(&mut query) && query.tag == CHECK);
        assert!(!targets.fill_check(&mut query) && targets.takes_link());

        let path = found.unwrap_or(file::PROGRAM);
        let status = file::stat(CWD, path, AtFlags::empty(), query.mask).unwrap();
        let result = || StatResult {
            status: &status,
            lengths: Default::default(),
            target_mode: Some(0o755),
        };
        assert!(
            targets
                .drop_unverified_target(result())
                .target_mode
                .is_none(),
            "trusted unchecked"
        );
        targets.finish_check(found.map(|_| result()));
        let mode = targets.drop_unverified_target(result()).target_mode;
        assert_eq!(targets.takes_link(), mode.is_some(), "asked in vain");
        mode
    }

    #[test]
    fn targets_count_only_if_the_ring_sees_the_same_program() {
        assert_eq!(mode_after_check(Some(file::PROGRAM)), Some(0o755));
        assert_eq!(mode_after_check(Some(c"/")), None);
        assert_eq!(mode_after_check(None), None);
    }
}

//! Accessors for the facts about an entry that may be unknown. Each returns a `Result`, so that a
//! filter must handle the error.

use rustix::io::Errno;

use super::{Details, Entry, Failure, FileType, Mode, Timestamp};
use crate::facts::TimeField;

/// Why a fact could not be found out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Unknown {
    pub failure: Failure,
    pub error: Errno,
}

/// Whether `error`, from following a link, shows that the link is broken. After any other error the
/// target may exist.
pub fn means_broken_link(error: Errno) -> bool {
    matches!(error, Errno::NOENT | Errno::NOTDIR | Errno::LOOP)
}

impl<'a> Entry<'a> {
    /// Fails if gathering met this kind of failure.
    fn check(&self, wanted: Failure) -> Result<(), Unknown> {
        let mut failures = self.extras().into_iter().flat_map(|extras| extras.failures);
        match failures.find(|(failure, _)| *failure == wanted) {
            Some(&(failure, error)) => Err(Unknown { failure, error }),
            None => Ok(()),
        }
    }

    /// Whether gathering has already recorded a problem for `unknown`.
    pub fn has_reported(&self, unknown: Unknown) -> bool {
        self.check(unknown.failure).is_err()
    }

    /// The entry's details, or `None` for a deleted file, which has no metadata.
    pub fn try_details(&self) -> Result<Option<&'a Details<'a>>, Unknown> {
        self.check(Failure::Access).map(|()| self.details())
    }

    pub fn try_kind(&self) -> Result<FileType, Unknown> {
        match self.mode.kind() {
            FileType::Unknown => self.try_details().map(|_| FileType::Unknown),
            kind => Ok(kind),
        }
    }

    /// The type of a link's target. `None` for a broken link, and for any other type of file.
    pub fn try_target_kind(&self) -> Result<Option<FileType>, Unknown> {
        if self.try_kind()? != FileType::Symlink {
            return Ok(None);
        }
        self.check(Failure::Access)?;
        self.check(Failure::ReadLink)?;
        match self.extras().and_then(|extras| extras.target_error) {
            Some(error) => Err(Unknown {
                failure: Failure::FollowLink,
                error,
            }),
            None => Ok((self.target_mode != Mode::UNKNOWN).then(|| self.target_mode.kind())),
        }
    }

    /// How many entries a directory has. `None` for any other type of file.
    pub fn try_entry_count(&self) -> Result<Option<u64>, Unknown> {
        self.check(Failure::Access)?;
        let count = self.lookups().and_then(|lookups| lookups.entries);
        count.transpose().map_err(|error| Unknown {
            failure: Failure::CountEntries,
            error,
        })
    }

    /// One of the entry's times, or `None` for a deleted file.
    pub fn try_time(&self, which: TimeField) -> Result<Option<Timestamp>, Unknown> {
        self.check(Failure::Access)?;
        match self.time(which) {
            Some(Timestamp::UNKNOWN) => Err(Unknown {
                failure: Failure::BirthTime,
                error: Errno::NOTSUP,
            }),
            time => Ok(time),
        }
    }
}

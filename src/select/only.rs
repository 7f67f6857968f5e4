//! `--only-dirs`, `--only-files`, `--no-symlinks` and `--show-symlinks`. They only hide rows: what
//! they hide is still entered and counted.

use super::{Filter, Parent};
use crate::entry::{Entry, FileType, Unknown, Verdict};
use crate::facts::Facts;

pub struct Only {
    /// `true` shows only directories, `false` only other entries, and `None` both.
    pub directories: Option<bool>,
    /// Whether symbolic links are shown, if that does not follow from what they lead to.
    pub links: Option<bool>,
}

impl Filter for Only {
    fn needs(&self) -> Facts {
        match self.directories {
            Some(_) => Facts::TYPE | Facts::TARGET_TYPE,
            None => Facts::TYPE,
        }
    }

    fn judge(&self, entry: &Entry<'_>, _: &Parent<'_>) -> Result<Verdict, Unknown> {
        let is_shown = match (self.links, self.directories, entry.try_kind()?) {
            (Some(is_shown), _, FileType::Symlink) => is_shown,
            (_, Some(directories), kind) => {
                directories == (entry.try_target_kind()?.unwrap_or(kind) == FileType::Directory)
            }
            (_, None, _) => true,
        };
        Ok(Verdict::all_unless(
            !is_shown,
            Verdict::ALL - Verdict::SHOWN,
        ))
    }

    fn judge_operand(&self, entry: &Entry<'_>, parent: &Parent<'_>) -> Result<Verdict, Unknown> {
        self.judge(entry, parent)
    }
}

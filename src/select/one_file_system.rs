//! `--one-file-system`: a mount point has its row, and like du adds nothing to a total.

use super::{Filter, Parent};
use crate::entry::{Entry, Unknown, Verdict};
use crate::facts::Facts;

pub struct OneFileSystem;

impl Filter for OneFileSystem {
    fn needs(&self) -> Facts {
        Facts::DEVICE
    }

    fn judge(&self, entry: &Entry<'_>, parent: &Parent<'_>) -> Result<Verdict, Unknown> {
        let devices = entry
            .details()
            .map(|details| details.common.device)
            .zip(parent.device);
        let is_elsewhere = devices.is_some_and(|(own, around)| own != around);
        let inside = Verdict::CONTENTS_SHOWN | Verdict::CONTENTS_COUNTED | Verdict::COUNTED;
        Ok(Verdict::all_unless(is_elsewhere, Verdict::ALL - inside))
    }
}

//! `--git-repos`: gives each entry that is the top of a work tree its branch and its state.

use bumpalo_herd::Member;

use super::Git;
use crate::bytes::path;
use crate::entry::{FileType, Listing};

impl Git {
    pub(super) fn add_repositories<'l>(&self, listing: &mut Listing<'l>, arena: &Member<'l>) {
        // Every git is started before any is waited for, so that they run at once.
        let mut pending = Vec::new();
        let mut path = Vec::new();
        for (index, entry) in listing.entries.iter().enumerate() {
            if matches!(entry.mode.kind(), FileType::Symlink | FileType::Directory) {
                path.clear();
                path::push_entry(&mut path, &listing.path.bytes(), entry.name);
                pending.extend(self.start_summary(&path).map(|summary| (index, summary)));
            }
        }
        for (index, pending) in &pending {
            let Some(summary) = self.summary(pending) else {
                continue;
            };
            let repository = summary.copy_into(arena);
            listing.entries[*index]
                .amend_lookups(arena, &|lookups| lookups.repository = Some(repository));
        }
    }
}

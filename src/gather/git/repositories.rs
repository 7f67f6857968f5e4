//! `--git-repos`: gives each entry that is the top of a work tree its branch and its state.

use super::Git;
use crate::bytes::path;
use crate::entry::FileType;
use crate::gather::directory::{Directory, amend_lookups};

pub fn add(git: &Git, directory: &mut Directory) {
    directory.edit(|arena, listing| {
        // Every git is started before any is waited for, so that they run at once.
        let mut pending = Vec::new();
        let mut path = Vec::new();
        for (index, entry) in listing.entries.iter().enumerate() {
            if matches!(entry.mode.kind(), FileType::Symlink | FileType::Directory) {
                path.clear();
                path::push_entry(&mut path, listing.path, entry.name);
                pending.extend(git.start_summary(&path).map(|summary| (index, summary)));
            }
        }
        for (index, pending) in &pending {
            let Some(summary) = git.summary(pending) else {
                continue;
            };
            let repository = summary.copy_into(arena);
            amend_lookups(&mut listing.entries[*index], arena, &|lookups| {
                lookups.repository = Some(repository)
            });
        }
    });
}

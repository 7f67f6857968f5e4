//! Which entries of a sorted directory get a row, and the cut that `--limit` makes.

use std::borrow::Cow;

use super::descent::is_entered;
use crate::config::{Config, Only, Selection};
use crate::entry::{Entry, Listing};
use crate::gather::Directory;

/// `--only-files` hides directories late, because they are still entered. A tree shows those.
fn has_row(config: &Config, entry: &Entry<'_>, depth: usize) -> bool {
    config.selection.only != Some(Only::Files)
        || !entry.mode.is_directory()
        || (config.overview.is_tree && is_entered(&config.selection, entry, depth))
}

/// The entries that get a row. `--only-files` applies this late because directories are still
/// entered.
pub fn shown<'e, 'l>(selection: &Selection, listing: &'e Listing<'l>) -> Cow<'e, [Entry<'l>]> {
    let files = listing
        .entries
        .iter()
        .filter(|entry| !entry.mode.is_directory());
    match selection.only {
        Some(Only::Files) => files.copied().collect(),
        _ => Cow::Borrowed(&listing.entries),
    }
}

/// Leaves only the entries that get a row, and no more of them than the limit.
pub fn apply(config: &Config, directory: &mut Directory) {
    let depth = directory.depth;
    directory.edit(|_, contents| {
        let listing = &mut contents.listing;
        listing
            .entries
            .retain(|entry| has_row(config, entry, depth));
        cut(listing, config.overview.limit.unwrap_or(usize::MAX));
    });
}

/// Keeps the first entries, and notes what is left out.
pub fn cut(listing: &mut Listing<'_>, kept: usize) {
    let rest = listing.entries.get(kept..).unwrap_or_default();
    listing.omitted += rest.len();
    let usages = rest.iter().filter_map(Entry::usage);
    listing.omitted_usage = usages.fold(listing.omitted_usage, u64::saturating_add);
    listing.entries.truncate(kept);
}

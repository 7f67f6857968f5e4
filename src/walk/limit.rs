//! Which entries of a sorted directory get a row, and the cut that `--limit` makes.

use std::borrow::Cow;

use super::descent::is_entered;
use crate::config::{Config, Only, Selection, Shape};
use crate::entry::{Entry, Listing};
use crate::gather::Directory;

/// `--only-files` hides directories this late because they are still entered.
fn hides_directories(selection: &Selection) -> bool {
    selection.only == Some(Only::Files)
}

/// A tree shows the directories that it enters in any case.
fn has_row(config: &Config, entry: &Entry<'_>, depth: usize) -> bool {
    !(hides_directories(&config.view.selection) && entry.mode.is_directory())
        || (config.view.shape == Shape::Tree && is_entered(&config.view.selection, entry, depth))
}

/// The entries that get a row where the listing is no tree.
pub fn shown<'e, 'l>(selection: &Selection, listing: &'e Listing<'l>) -> Cow<'e, [Entry<'l>]> {
    if !hides_directories(selection) {
        return Cow::Borrowed(&listing.entries);
    }
    let entries = listing.entries.iter().copied();
    entries.filter(|entry| !entry.mode.is_directory()).collect()
}

/// Leaves only the entries that get a row, and no more of them than the limit.
pub fn apply(config: &Config, directory: &mut Directory) {
    let depth = directory.depth;
    directory.edit(|_, contents| {
        let listing = &mut contents.listing;
        listing
            .entries
            .retain(|entry| has_row(config, entry, depth));
        cut(listing, config.view.cut.limit.unwrap_or(usize::MAX));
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

//! Which entries of a sorted directory get a row, and the cut that `--limit` makes.

use std::borrow::Cow;

use crate::config::Config;
use crate::entry::{Entry, Listing};
use crate::gather::Directory;

/// The entries that get a row.
pub fn shown<'e, 'l>(listing: &'e Listing<'l>) -> Cow<'e, [Entry<'l>]> {
    if listing.entries.iter().all(Entry::is_shown) {
        return Cow::Borrowed(&listing.entries);
    }
    listing
        .entries
        .iter()
        .copied()
        .filter(Entry::is_shown)
        .collect()
}

/// Leaves only the entries that get a row, and no more of them than the limit.
pub fn apply(config: &Config, directory: &mut Directory) {
    directory.edit(|_, contents| {
        let listing = &mut contents.listing;
        listing.entries.retain(Entry::is_shown);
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

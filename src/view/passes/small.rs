//! On a terminal, `--usage` sums up in one row what is too small to see in a bar.

use crate::entry::{Entry, Listing, Measure, Sums};

/// Less than this part of the whole is small.
const PARTS: u128 = 200;
/// At the top, it must also be this much smaller than the largest. Many equals are not a rest.
const TIMES_SMALLER: u128 = 10;

/// The listing must be sorted, largest first. `whole` is the total that the bars are drawn for.
pub fn cut(listing: &mut Listing<'_>, measure: Measure, whole: Sums, is_top: bool) {
    let weight = |entry: &Entry<'_>| measure.of_entry(entry);
    let whole = measure.of(&whole);
    let largest = listing.entries.first().map_or(0, weight);
    let is_small = |entry: &&Entry<'_>| {
        let size = weight(entry);
        size * PARTS < whole && (!is_top || size * TIMES_SMALLER < largest) && !entry.is_partial()
    };
    let count = listing.entries.iter().rev().take_while(is_small).count();
    let kept = listing.entries.len() - count;
    // A row that stands for one entry saves nothing.
    if count + listing.omitted > 1 || (kept == 0 && count > 0) {
        listing.cut(kept);
        listing.is_closed |= kept == 0;
    }
}

//! On a terminal, `--usage` sums up in one row what is too small to see in a bar.

use crate::entry::{Measure, Sums};
use crate::row::Row;
use crate::view::tree::Node;

/// Less than this part of the whole is small.
const PARTS: u128 = 200;
/// At the top, it must also be this much smaller than the largest. Many equals are not a rest.
const TIMES_SMALLER: u128 = 10;

/// The rows must be sorted, largest first. `whole` is the total that the bars are drawn for.
pub fn cut(node: &mut Node, measure: Measure, whole: Sums, is_top: bool) {
    let rows = node.built_rows();
    let largest = rows.first().map_or(0, |row| row.amount(measure));
    let is_small = |row: &&Row<'_>| {
        let size = row.amount(measure);
        size * PARTS < measure.of(&whole)
            && (!is_top || size * TIMES_SMALLER < largest)
            && !row.is_partial()
    };
    let count = rows.iter().rev().take_while(is_small).count();
    let kept = rows.len() - count;
    // A row that stands for one entry saves nothing.
    if count + node.omitted.count > 1 || (kept == 0 && count > 0) {
        node.cut(kept);
        node.omitted.is_all |= kept == 0;
    }
}

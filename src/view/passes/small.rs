//! On a terminal, `--usage` sums up in one row the entries that are too small to see in a bar.

use crate::config::View;
use crate::entry::{Measure, Sums};
use crate::row::Row;
use crate::view::tree::Node;

/// An entry is small if it is less than the total divided by this.
const PARTS: u128 = 200;
/// At the top level, a small entry must also be this many times smaller than the largest, so that
/// many entries of equal size are not all summed up.
const TIMES_SMALLER: u128 = 10;

/// The least size that is not small beside `whole`.
pub fn least(measure: Measure, whole: &Sums) -> u128 {
    measure.of(whole).div_ceil(PARTS)
}

/// Cuts the small rows from the end of a node, whose rows must be sorted largest first. `whole` is
/// the total that the bars are drawn for.
pub fn cut(node: &mut Node, view: &View, whole: Sums, is_top: bool) {
    let measure = view.order.measure;
    let rows = node.built_rows();
    let largest = rows.first().map_or(0, |row| row.amount(measure));
    let is_small = |row: &&Row<'_>| {
        let size = row.amount(measure);
        size < least(measure, &whole)
            && (!is_top || size * TIMES_SMALLER < largest)
            && !row.is_partial()
    };
    let count = rows.iter().rev().take_while(is_small).count();
    let kept = rows.len() - count;
    // A row that sums up a single entry saves no line, but `--fit` can leave that row out too.
    if count + node.omitted.count > 1 || (count > 0 && (kept == 0 || view.cut.fit.is_some())) {
        node.cut(kept);
        node.omitted.is_all |= kept == 0;
    }
}

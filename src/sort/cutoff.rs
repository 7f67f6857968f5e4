//! Drops the rows that sort after a given row, judging by leading keys such as a time or a size.
//!
//! Names are not compared, since their keys are what makes sorting expensive.

use super::steps::{self, Step};
use crate::config::{Order, SortKey};
use crate::locale::Locale;
use crate::row::Row;

/// The first keys of an entry, joined so that they compare as bytes.
#[derive(Clone)]
pub struct Cutoff(Vec<u8>);

impl Cutoff {
    /// The cutoff at `row`, or `None` if the order starts with a name.
    pub fn at(row: &Row<'_>, order: Order, locale: &Locale) -> Option<Self> {
        let (steps, mut maker) = steps::plan(order, locale);
        let mut key = Vec::new();
        maker.push_all(&mut key, first_steps(&steps), false, row);
        (order.key != SortKey::None && !key.is_empty()).then_some(Self(key))
    }

    /// Leaves out the rows that come after the cutoff whatever their names, and returns their number.
    pub fn cut(&self, rows: &mut Vec<Row<'_>>, order: Order, locale: &Locale) -> usize {
        let (steps, mut maker) = steps::plan(order, locale);
        let steps = first_steps(&steps);
        let count = rows.len();
        let mut key = Vec::new();
        rows.retain(|row| {
            key.clear();
            maker.push_all(&mut key, steps, false, row);
            key <= self.0
        });
        count - rows.len()
    }
}

/// The first steps whose keys can be joined.
fn first_steps(steps: &[Step]) -> &[Step] {
    let can_join = |step: &&Step| step.delimits_itself() && step.stands_alone();
    &steps[..steps.iter().take_while(can_join).count()]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::entry::{Entry, GitStatus, Mode};

    #[test]
    fn only_what_comes_later_by_more_than_its_name_is_cut() {
        let locale = Locale::fixed(true);
        let entries = [(b"a", b"UU"), (b"b", b"??"), (b"c", b"  "), (b"d", b"??")];
        let entries = entries.map(|(name, status)| Entry {
            git: GitStatus(*status),
            ..Entry::new(name, Mode::UNKNOWN)
        });
        for (reversed, expected) in [(false, b"bcd"), (true, b"abd")] {
            let order = Order {
                key: SortKey::Git,
                reversed,
                ..Order::default()
            };
            let mut rows: Vec<_> = entries.iter().map(Row::of).collect();
            let cutoff = Cutoff::at(&rows[1], order, &locale).unwrap();
            let omitted = cutoff.cut(&mut rows, order, &locale);
            let names: Vec<_> = rows.iter().map(|row| row.label.name[0]).collect();
            assert_eq!((&names[..], omitted), (&expected[..], 1));
        }
        assert!(Cutoff::at(&Row::of(&entries[1]), Order::default(), &locale).is_none());
    }
}

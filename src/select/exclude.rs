//! `--exclude`: a matching entry gets no stat, and is never opened or counted.

use std::slice;

use super::{Filter, Parent};
use crate::entry::{Entry, Unknown, Verdict};
use crate::facts::Facts;
use crate::text::pattern::Patterns;

pub struct Exclude(pub Patterns);

impl Filter for Exclude {
    fn needs(&self) -> Facts {
        if self.0.needs_type() {
            Facts::TYPE
        } else {
            Facts::empty()
        }
    }

    fn judge(&self, entry: &Entry<'_>, parent: &Parent<'_>) -> Result<Verdict, Unknown> {
        Ok(Verdict::all_unless(
            parent.has_match(entry, slice::from_ref(&self.0)),
            Verdict::empty(),
        ))
    }
}

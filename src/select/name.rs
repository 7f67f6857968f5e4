//! `--name` and `--find`.

use std::slice;

use super::{Parent, Test};
use crate::entry::{Entry, Unknown};
use crate::facts::Facts;
use crate::text::pattern::Patterns;

pub struct Name(pub &'static Patterns);

impl Test for Name {
    fn needs(&self) -> Facts {
        if self.0.needs_type() {
            Facts::TYPE
        } else {
            Facts::empty()
        }
    }

    fn passes(&self, entry: &Entry<'_>, parent: &Parent<'_>) -> Result<bool, Unknown> {
        if self.0.needs_type() {
            entry.try_kind()?;
        }
        Ok(parent.has_match(entry, slice::from_ref(self.0)))
    }
}

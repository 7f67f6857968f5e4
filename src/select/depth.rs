//! The lower end of `--depth=2..3`.

use super::{Parent, Test};
use crate::entry::{Entry, Unknown};
use crate::facts::Facts;

/// The first level whose entries pass. The operands are at level 0.
pub struct LeastDepth(pub usize);

impl Test for LeastDepth {
    fn needs(&self) -> Facts {
        Facts::empty()
    }

    fn passes(&self, _: &Entry<'_>, parent: &Parent<'_>) -> Result<bool, Unknown> {
        Ok(parent.depth >= self.0)
    }
}

//! The repeats of one option are alternatives, and every negated one must hold.

use super::{Parent, Test, TestOptions};
use crate::entry::{Entry, Unknown};
use crate::facts::Facts;

/// All the values that one option was given.
pub struct Repeats {
    pub option: &'static str,
    pub tests: Vec<Box<dyn Test>>,
}

/// A test with `!` before its value. What is unknown stays unknown.
pub struct Not<T>(pub T);

impl<T: Test> Test for Not<T> {
    fn needs(&self) -> Facts {
        self.0.needs()
    }

    fn passes(&self, entry: &Entry<'_>, parent: &Parent<'_>) -> Result<bool, Unknown> {
        self.0.passes(entry, parent).map(|passes| !passes)
    }

    fn is_negated(&self) -> bool {
        true
    }
}

impl Test for Repeats {
    fn needs(&self) -> Facts {
        self.tests.iter().map(|test| test.needs()).collect()
    }

    /// An unknown answer matters only if the known ones leave the result open.
    fn passes(&self, entry: &Entry<'_>, parent: &Parent<'_>) -> Result<bool, Unknown> {
        let mut all_negated = Ok(true);
        let mut any_other = None;
        for test in &self.tests {
            match (test.is_negated(), test.passes(entry, parent)) {
                (true, Ok(false)) => return Ok(false),
                (true, answer) => all_negated = all_negated.and(answer),
                (false, Ok(false)) => any_other = any_other.or(Some(Ok(false))),
                (false, answer) if any_other != Some(Ok(true)) => any_other = Some(answer),
                (false, _) => {}
            }
        }
        match any_other {
            Some(Ok(false)) => Ok(false),
            other => all_negated.and(other.unwrap_or(Ok(true))),
        }
    }

    fn configure(&mut self, options: &TestOptions) -> Result<(), &'static str> {
        self.tests
            .iter_mut()
            .try_for_each(|test| test.configure(options))
    }
}

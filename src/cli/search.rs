//! The options that make a listing a search.

use super::mistake::Mistake;
use super::settings::Settings;
use super::values::BadValue;
use crate::facts::{Facts, TimeField};
use crate::select::kind::Kinds;
use crate::select::name::Name;
use crate::select::repeats::{Not, Repeats};
use crate::select::{Test, TestOptions};
use crate::text::braces;
use crate::text::pattern::Patterns;

impl Settings {
    /// Whether any filter is a test, which makes the listing a search.
    pub fn has_test(&self) -> bool {
        !self.tests.is_empty()
            || !self.kinds.is_empty()
            || self.git_changed
            || self.finds_ignored
            || self.least_depth() > 0
    }

    pub fn least_depth(&self) -> usize {
        self.depth.map_or(0, |depths| depths.least)
    }

    /// Whether any of these `options` has added a test.
    pub fn tests_by(&self, options: &[&str]) -> bool {
        self.tests.iter().any(|test| options.contains(&test.option))
    }

    pub fn tests_any(&self, facts: Facts) -> bool {
        self.tests.iter().any(|test| test.needs().intersects(facts))
    }

    /// Whether a directory that the search finds counts with all that it holds. It does where it is
    /// found as a whole, and not by a test of its own stat.
    pub fn finds_whole_directories(&self) -> bool {
        let is_only_ignored = self.finds_ignored && self.tests.is_empty() && self.kinds.is_empty();
        !self.names.is_empty() || self.kinds.contains(Kinds::DIRECTORY) || is_only_ignored
    }

    /// Whether a directory can have a row only for the sake of what lies below it, at any depth.
    pub fn has_rows_for_contents(&self) -> bool {
        let is_whole = self.flat && (self.prunes || self.finds_whole_directories());
        let thins_out = !self.matched.is_empty() && (self.usage || self.prunes);
        self.git_changed
            || self.from_paths
            || thins_out
            || (self.usage && self.has_test() && !is_whole)
    }

    /// Whether a directory can pass the tests of types and sizes.
    pub fn may_find_directories(&self) -> bool {
        let is_unrestricted = self.kinds.is_empty() && !self.tests_by(&["larger", "smaller"]);
        let is_unwanted = self.only_files || self.unwanted_kinds.contains(Kinds::DIRECTORY);
        (is_unrestricted || self.kinds.contains(Kinds::DIRECTORY)) && !is_unwanted
    }

    /// Whether `--time=touched` is the last word on the time.
    pub fn goes_by_touched(&self) -> bool {
        self.has_touched_time && self.time.is_none()
    }

    /// Tells the tests what the other options have chosen.
    pub fn configure_tests(&mut self) -> Result<(), Mistake> {
        let by_size =
            self.kinds.contains(Kinds::DIRECTORY) && self.tests_by(&["larger", "smaller"]);
        let by_time = self.goes_by_touched() && self.tests_by(&["newer", "older"]);
        if by_time
            && self
                .sort
                .time
                .is_some_and(|time| time != TimeField::Modification)
        {
            return Err(Mistake::plain(&[
                b"--time=touched and an order by another time are incompatible",
            ]));
        }
        self.totals = (by_size || by_time).then(|| &*Box::leak(Box::default()));
        let options = TestOptions {
            time: self.time.unwrap_or(TimeField::Modification),
            sizes: self.totals.filter(|_| by_size),
            times: self.totals.filter(|_| by_time),
        };
        let configured = self
            .tests
            .iter_mut()
            .try_for_each(|test| test.configure(&options));
        configured.map_err(|message| Mistake::plain(&[message.as_bytes()]))
    }

    /// Adds a search test for one value of `option`.
    pub fn test(
        &mut self,
        option: &'static str,
        test: impl Test + 'static,
    ) -> Result<(), BadValue> {
        match self
            .tests
            .iter_mut()
            .find(|repeats| repeats.option == option)
        {
            Some(repeats) => repeats.tests.push(Box::new(test)),
            None => self.tests.push(Repeats {
                option,
                tests: vec![Box::new(test)],
            }),
        }
        Ok(())
    }

    pub fn add_name(&mut self, value: &'static [u8]) -> Result<(), BadValue> {
        let globs = value.strip_prefix(b"!").unwrap_or(value);
        if value == b"!" {
            let advice =
                r"put a pattern after it, as in '!*.txt', or write '\!' for the sign itself";
            return Err(BadValue::Advised("pattern", advice.into()));
        }
        let patterns = Box::leak(Box::new(Patterns::smart(globs, &mut self.expanded_bytes)?));
        self.has_bare_comma |= braces::has_bare_comma(globs);
        if globs != value {
            return self.test("name", Not(Name(patterns)));
        }
        self.names.push(patterns);
        self.test("name", Name(patterns))
    }

    /// Adds a text for `--find`. An empty one is refused, since it is mostly an unset variable.
    pub fn add_find(&mut self, text: &'static [u8]) -> Result<(), BadValue> {
        let advice = match text {
            [] => "give a part of a name, as in --find=report",
            _ if text.contains(&b'/') => {
                "no name has a slash; match a path as in --name='src/*walk*'"
            }
            _ => {
                let patterns = Box::leak(Box::new(Patterns::containing(text)));
                self.names.push(patterns);
                return self.test("find", Name(patterns));
            }
        };
        Err(BadValue::Advised("text to find", advice.into()))
    }

    /// Whether `--find` makes the view flat, because no option names another.
    pub fn finds_flat(&self) -> bool {
        let is_tree = self.tree || self.fits || self.from_paths;
        let is_listing = self.recursive || self.directories_as_files;
        self.tests_by(&["find"]) && !(is_tree || is_listing || self.usage || self.by.is_some())
    }

    /// Adds a list of types. A `!` negates the words from it up to the next `!`.
    pub fn add_types(&mut self, list: &[u8]) -> Result<(), BadValue> {
        let mut groups = list.trim_ascii().split(|&byte| byte == b'!');
        let words = |group: &[u8]| {
            let group = group.trim_ascii();
            Kinds::parse(
                group
                    .strip_suffix(b",")
                    .filter(|_| list.contains(&b'!'))
                    .unwrap_or(group),
            )
        };
        let wanted = match groups.next() {
            Some([]) if list.contains(&b'!') => Kinds::empty(),
            first => words(first.unwrap_or_default())?,
        };
        let unwanted: Vec<_> = groups.map(words).collect::<Result<_, _>>()?;
        self.kinds |= wanted;
        self.unwanted_kinds.extend(unwanted.iter().copied());
        unwanted
            .into_iter()
            .try_for_each(|kinds| self.test("type", Not(kinds)))
    }
}

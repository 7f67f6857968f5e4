//! The shape of a row in the table of options.

use super::settings::Settings;
use super::values::BadValue;
use super::words::When;

pub struct Opt {
    pub short: Option<u8>,
    /// The long name, or empty if there is only the short form.
    pub long: &'static str,
    pub topic: Topic,
    pub action: Action,
    /// One line for `--help` and the completions.
    pub summary: &'static str,
    /// Values for the completions, where the action has no list of them.
    pub examples: &'static [&'static str],
    /// More text for the manual, with a newline between paragraphs. The release binary does not carry it.
    #[cfg(test)]
    pub details: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Selection,
    Layout,
    Columns,
    Order,
    Names,
    About,
    /// The first topic of lsr's own options. Those options are matched only in full, so GNU's
    /// abbreviations keep their meaning.
    Trees,
    Finding,
    Space,
    Git,
    Details,
    Programs,
    /// The first topic that the help leaves out.
    Spellings,
    Fields,
    Looks,
    Shells,
}

impl Topic {
    /// The topics of the help.
    pub const TITLES: [(Self, &str); 12] = [
        (Self::Trees, "What is in here?"),
        (Self::Finding, "Where is it?"),
        (Self::Space, "What takes the space?"),
        (Self::Git, "What has changed?"),
        (Self::Details, "What should it show?"),
        (Self::Programs, "How does it meet other programs?"),
        (Self::Selection, "GNU ls: which files"),
        (Self::Layout, "GNU ls: layout"),
        (Self::Columns, "GNU ls: columns"),
        (Self::Order, "GNU ls: order"),
        (Self::Names, "GNU ls: names"),
        (Self::About, "About lsr"),
    ];

    pub fn is_own(self) -> bool {
        self >= Self::Trees
    }
}

pub type TakeValue = fn(&mut Settings, &'static [u8]) -> Result<(), BadValue>;

pub enum Action {
    Flag(fn(&mut Settings)),
    /// One of lsr's own switches. Its `--no-` form passes `false`.
    Switch(fn(&mut Settings, bool)),
    /// One of some words, each with its synonyms after spaces. The function gets the word's index.
    Word(&'static [&'static str], fn(&mut Settings, usize)),
    /// GNU's words, then lsr's own, which match only in full and are not in GNU's message.
    MoreWords(
        &'static [&'static str],
        &'static [&'static str],
        fn(&mut Settings, usize),
    ),
    /// `[=WHEN]`. A missing value, and the short form, mean `always`.
    When(fn(&mut Settings, When)),
    /// Any text, with its placeholder.
    Value(&'static str, TakeValue),
    /// A switch with an optional value. If a value is given, the second function runs too.
    OptionalValue(&'static str, fn(&mut Settings, bool), TakeValue),
}

impl Opt {
    /// `names` is `"a"`, `"a all"` or `"all"`.
    pub const fn new(
        names: &'static str,
        topic: Topic,
        action: Action,
        summary: &'static str,
    ) -> Self {
        let (short, long) = match *names.as_bytes() {
            [short] => (Some(short), ""),
            [short, b' ', ..] => (Some(short), names.split_at(2).1),
            _ => (None, names),
        };
        Self {
            short,
            long,
            topic,
            action,
            summary,
            examples: &[],
            #[cfg(test)]
            details: "",
        }
    }

    #[cfg_attr(not(test), allow(unused_mut, unused_variables))]
    pub const fn details(mut self, details: &'static str) -> Self {
        #[cfg(test)]
        {
            self.details = details;
        }
        self
    }

    pub const fn examples(mut self, examples: &'static [&'static str]) -> Self {
        self.examples = examples;
        self
    }

    /// Whether the value is a list with commas.
    pub fn takes_list(&self) -> bool {
        matches!(self.placeholder(), Some("LIST" | "WHAT" | "TYPES")) || self.long == "sort"
    }

    pub fn is_own(&self) -> bool {
        self.topic.is_own()
    }

    /// What stands for the value in the help, if there can be one.
    pub fn placeholder(&self) -> Option<&'static str> {
        match self.action {
            Action::Flag(_) | Action::Switch(_) => None,
            Action::Word(..) | Action::MoreWords(..) => Some("WORD"),
            Action::When(_) => Some("WHEN"),
            Action::Value(placeholder, _) | Action::OptionalValue(placeholder, ..) => {
                Some(placeholder)
            }
        }
    }

    pub fn requires_value(&self) -> bool {
        matches!(
            self.action,
            Action::Word(..) | Action::MoreWords(..) | Action::Value(..)
        )
    }

    /// The name of the option that undoes this one: `no-tree` for `tree`, and `acl` for `no-acl`.
    pub fn opposite(&self) -> Option<Vec<u8>> {
        if !self.is_own() || self.requires_value() || matches!(self.action, Action::Flag(_)) {
            return None;
        }
        Some(match self.long.as_bytes() {
            [b'n', b'o', b'-', positive @ ..] => positive.to_vec(),
            name => [b"no-", name].concat(),
        })
    }
}

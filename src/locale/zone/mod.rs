//! The time zone, found as glibc finds it.

mod history;
mod offset;
mod rule;

use crate::sys::file;
use crate::sys::process::{nonempty_variable, variable};
use history::History;
pub use offset::Offset;
use rule::Rule;

const LOCAL_ZONE: &[u8] = b"/etc/localtime";
const SYSTEM_DIRECTORY: &[u8] = b"/usr/share/zoneinfo";
/// `TZ` can name an endless file. The limit leaves room for over a million changes of the clocks.
const LARGEST_FILE: usize = 16 << 20;

pub enum Zone {
    File(History),
    Rule(Rule),
    /// A rule without dates changes its clocks when the system's `posixrules` zone does.
    Borrowed {
        rule: Rule,
        model: History,
    },
}

impl Zone {
    pub fn from_environment() -> Self {
        let name = match variable(c"TZ") {
            None => LOCAL_ZONE,
            Some(value) => value.strip_prefix(b":").unwrap_or(value),
        };
        if let Some(history) = read_zone(name) {
            return Self::File(history);
        }
        if name.is_empty() || name == LOCAL_ZONE {
            return Self::Rule(Rule::parse(b"UTC"));
        }
        let rule = Rule::parse(name);
        if rule.lacks_dates
            && let Some(model) = read_zone(b"posixrules")
        {
            return Self::Borrowed { rule, model };
        }
        Self::Rule(rule)
    }

    #[cfg(test)]
    pub fn of_rule(rule: &'static [u8]) -> Self {
        Self::Rule(Rule::parse(rule))
    }

    pub fn at(&self, time: i64) -> Offset<'_> {
        match self {
            Self::File(history) => history.at(time),
            Self::Rule(rule) => rule.at(time),
            Self::Borrowed { rule, model } => {
                let own_east = i64::from(rule.offset(false).seconds_east);
                let model_east = i64::from(model.at(0).seconds_east);
                let same_wall_time = time.saturating_add(own_east - model_east);
                rule.offset(model.is_summer_at(same_wall_time))
            }
        }
    }
}

fn read_zone(name: &[u8]) -> Option<History> {
    let path = match name {
        [] => return None,
        [b'/', ..] => name.to_vec(),
        _ => {
            let directory = nonempty_variable(c"TZDIR").unwrap_or(SYSTEM_DIRECTORY);
            [directory, b"/", name].concat()
        }
    };
    // The zone is needed until the process ends.
    History::parse(file::read(&path, LARGEST_FILE)?.leak())
}

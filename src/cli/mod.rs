//! Phase 1: from the arguments and the environment to a [`Config`].
//!
//! `table` lists the options, `parse` applies them to the raw `settings` in order, and `resolve`
//! settles defaults and interactions. `help` and the generators in `docs` read the same table.

#[cfg(test)]
mod docs;
mod help;
#[cfg(test)]
mod hostile_input;
mod option;
mod parse;
mod resolve;
mod settings;
mod table;
mod time_style;

use crate::config::Config;
use crate::diag::Diagnostics;
use crate::locale::Locale;
use crate::sys::stream::Destination;
use settings::Query;

pub enum Request {
    List(Box<Config>),
    /// The answer to `--help` or `--version`.
    Print(Vec<u8>),
}

/// The command line is wrong. Its message has been written, and the exit status raised.
pub struct Refused;

pub fn read(
    arguments: &[&'static [u8]],
    destination: Destination,
    locale: &Locale,
    diagnostics: &Diagnostics<'_>,
) -> Result<Request, Refused> {
    let settings = parse::parse(arguments, destination.is_terminal(), diagnostics)?;
    Ok(match settings.query {
        Some(Query::Help) => Request::Print(help::usage()),
        Some(Query::Version) => Request::Print(help::VERSION.into()),
        None => Request::List(Box::new(resolve::resolve(
            settings,
            destination,
            locale,
            diagnostics,
        )?)),
    })
}

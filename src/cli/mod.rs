//! Phase 1: from the arguments and the environment to a [`Config`].
//!
//! `table` lists the options, `parse` applies them to the raw `settings` in order, and `resolve`
//! settles defaults and interactions. `help`, `completions` and the manual read the same table.

mod aliases;
mod colors;
mod completions;
mod conflicts;
#[cfg(test)]
mod docs;
mod field_list;
mod help;
mod hints;
#[cfg(test)]
mod hostile_input;
mod mistake;
mod names;
mod option;
mod parse;
mod paths;
mod resolve;
mod revision;
mod screen;
mod search;
mod settings;
mod stdin;
mod stored;
mod table;
mod time_style;
mod typos;
mod values;
mod words;

use crate::config::Config;
use crate::diag::Diagnostics;
use crate::locale::Locale;
use crate::sys::stream::Destination;
use mistake::Mistake;
use parse::Reader;
use settings::{Query, Settings};

pub enum Request {
    List(Box<Config>),
    /// An answer such as that to `--help`, which needs no listing.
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
    let hint = hints::find(arguments);
    match understand(arguments, destination, locale, diagnostics) {
        Ok(request) => {
            if let Some(hint) = hint.filter(|hint| !hint.operand.is_empty()) {
                diagnostics.keep_hint(hint);
            }
            Ok(request)
        }
        Err(mistake) => {
            mistake.report(diagnostics);
            if let Some(hint) = hint {
                diagnostics.warn(&[&hint.text]);
            } else if let Some(advice) = mistake.advice.filter(|_| hints::are_welcome()) {
                diagnostics.warn(&[&advice]);
            }
            Err(Refused)
        }
    }
}

fn understand(
    arguments: &[&'static [u8]],
    destination: Destination,
    locale: &Locale,
    diagnostics: &Diagnostics<'_>,
) -> Result<Request, Mistake> {
    let is_terminal = destination.is_terminal();
    let mut settings = Settings::new(is_terminal);
    Reader::new(arguments, &mut settings, diagnostics).read()?;
    match settings.query {
        Some(Query::Help) => return Ok(Request::Print(help::usage(is_terminal))),
        Some(Query::Fields) => {
            return Ok(Request::Print(
                format!("The fields of --fields and --sort:\n{}\n", names::list()).into(),
            ));
        }
        Some(Query::Version) => return Ok(Request::Print(help::VERSION.into())),
        Some(Query::Completions(shell)) => return Ok(Request::Print(completions::script(shell))),
        None => {}
    }
    // A tree has no use for NUL, so `--zero` must not take away its quoting and colours.
    let zero_is_for_input = settings.from_paths && settings.zero && !settings.flat;
    let poses = settings.poses_as_terminal && !is_terminal;
    let is_terminal = is_terminal || poses;
    // `--zero` and `--pretty=always` both change what the other options mean.
    if zero_is_for_input || poses {
        settings = Settings {
            zero_is_for_input,
            ..Settings::new(is_terminal)
        };
        Reader::new(arguments, &mut settings, diagnostics).read()?;
    }
    conflicts::check_typed_fields(&settings)?;
    if !settings.ignores_stored
        && let Some(stored) = stored::read(is_terminal, locale, diagnostics)
    {
        let mut combined = stored::give_way(stored, &settings);
        combined.zero_is_for_input = zero_is_for_input;
        Reader::new(arguments, &mut combined, diagnostics).read()?;
        conflicts::overrule_stored(&mut combined, &settings);
        combined.git_log =
            combined.git_log && (settings.git_log || stored::suits_git_log(&combined));
        settings = combined;
    }
    let screen = if poses {
        screen::imagined(&mut settings.width)
    } else {
        destination
    };
    let reads_stdin = settings.reads_stdin;
    let from_paths = settings.from_paths;
    let is_nul_separated = settings.zero || zero_is_for_input;
    let mut config = Box::new(resolve::resolve(
        settings,
        destination,
        screen,
        locale,
        diagnostics,
    )?);
    if from_paths {
        let is_on_disk = !config.gather.has_only_names;
        config.gather.path_sets = paths::read(&config.operands, is_nul_separated, is_on_disk)?;
        config.operands = config
            .gather
            .path_sets
            .iter()
            .map(|(root, _)| *root)
            .collect();
    } else if reads_stdin {
        config.operands.extend(stdin::names(
            stdin::read_all(is_nul_separated)?,
            is_nul_separated,
        ));
    }
    if from_paths || reads_stdin {
        diagnostics.cut_long_paths();
    }
    // A search that found nothing must not turn into a listing of the working directory.
    config.has_empty_input = (from_paths || reads_stdin) && config.operands.is_empty();
    // With `.` as the only root, the paths are shown as they were given.
    if from_paths && config.operands == [b"."] {
        config.operands.clear();
    }
    Ok(Request::List(config))
}

//! lsr: an `ls` that gathers its metadata in batches through io_uring.
//!
//! ```text
//! cli        phase 1: arguments and environment -> Config
//! view       drives the other two phases: selects, totals, orders and cuts rows
//! render     phase 3: rows -> bytes
//! sort       phase 3: the order of rows
//! config     what was asked for, with nothing left to decide
//! git        adds git's answers to the entries of a directory
//! gather     phase 2: Place -> Directory, a Listing in its arena
//! select     which entries are shown, entered and counted
//! owners     the names of users and groups
//! row        what a view hands to a format
//! diag       messages and the exit status
//! progress   the line on stderr during a long silence
//! xattr      decodes the attributes that hold ACLs and capabilities
//! entry      what is known of a file, and of a directory's files
//! facts      what can be asked about a file
//! text       pure functions: quoting, widths, sizes, times, patterns, colours
//! locale     glibc's compiled locale files, catalogues and time zones
//! sys        the ring, threads, signals, memory: the only `unsafe`
//! bytes      numbers and paths as bytes
//! ```
//!
//! A module imports only those below it here, and tests/cli/imports.rs holds it to that.
//! docs/architecture.md follows a listing through the modules.

#![cfg_attr(not(test), no_main)]
#![deny(unsafe_code)]

mod bytes;
mod cli;
mod config;
mod diag;
mod entry;
mod facts;
mod gather;
mod git;
mod locale;
mod owners;
mod progress;
#[cfg(test)]
#[path = "../tests/support/property.rs"]
mod property;
mod render;
mod row;
mod select;
mod sort;
#[allow(unsafe_code)]
mod sys;
mod text;
mod view;
mod xattr;

use cli::{Refused, Request};
use diag::Diagnostics;
use locale::Locale;
use render::Output;
use sys::stream::Destination;

#[allow(unsafe_code)]
mod start {
    crate::sys::process::entry_point!(super::run);
}

/// Returns the exit status.
fn run(arguments: &[&'static [u8]]) -> u8 {
    let destination = Destination::of_stdout();
    let locale = Locale::default();
    let diagnostics = Diagnostics::new(&locale);
    match cli::read(arguments, destination, &locale, &diagnostics) {
        Ok(Request::List(config)) => view::list(&config, &locale, &diagnostics),
        Ok(Request::Print(text)) => {
            let mut output = Output::new(destination, &diagnostics);
            output.push(&text);
            output.close();
        }
        Err(Refused) => {}
    }
    diagnostics.status()
}

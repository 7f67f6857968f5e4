//! lsr: an `ls` that gathers its metadata in batches through io_uring.
//!
//! ```text
//! main ── cli        1. arguments and environment -> Config
//!   └──── walk       the operands, and the scheduler of trees, which drive:
//!           ├─ gather   2. Place -> Directory: a Listing in its arena
//!           ├─ sort     3. the order of a Listing
//!           └─ render      Listing -> bytes
//!
//! config, facts         the request, and what it needs to know of a file
//! select                which entries are shown, entered and counted
//! entry, diag           the data and the messages, which the phases share
//! owners                the names of users and groups
//! progress              the line on stderr during a long silence
//! xattr                 what the attributes that hold ACLs and capabilities mean
//! text                  pure functions: quoting, widths, sizes, times, patterns, colours
//! locale                glibc's compiled locale files, catalogues and time zones
//! sys                   the ring, threads, signals, memory: the only `unsafe`
//! ```
//!
//! Imports point down this map and never up. docs/architecture.md follows a listing through it.

#![cfg_attr(not(test), no_main)]
// The Makefile sets this for the static build, and says why.
#![cfg_attr(built_for_size, feature(optimize_attribute))]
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

//! The lines of `LSR_DEBUG=1`.

use super::policy::{Facts, Method, Plan, Work};
use crate::gather::mount::Kind;
use crate::sys::stream;
use crate::text::number;

/// Prints a choice on standard error.
pub fn explain(subject: &[u8], facts: &Facts, plan: &Plan) {
    let volume: &[u8] = match facts.volume {
        Kind::Local => b"local",
        Kind::Proc => b"proc",
        Kind::Overlay => b"overlay",
        Kind::Network => b"network",
        Kind::Other => b"unknown",
    };
    let (count, counted): (usize, &[u8]) = match facts.work {
        Work::Entries { to_examine, .. } => (to_examine, b" entries to examine, "),
        Work::Directories { waiting, .. } => (waiting, b" directories waiting, "),
        Work::Rendering { entries, .. } => (entries, b" entries to render, "),
    };
    let method = match plan.method {
        Method::Inline => b"inline".to_vec(),
        Method::Ring => b"ring".to_vec(),
        Method::Threads(count) => [&number::decimal(count)[..], b" threads"].concat(),
    };
    let readers = match plan.readers {
        1 => Vec::new(),
        count => [b", ", &number::decimal(count)[..], b" readers"].concat(),
    };
    let line: [&[u8]; 12] = [
        b"lsr: debug: ",
        subject,
        b": ",
        &number::decimal(count),
        counted,
        volume,
        b" volume: ",
        &method,
        &readers,
        b" (",
        plan.reason.as_bytes(),
        b")\n",
    ];
    let _ = stream::write_stderr(&line.concat());
}

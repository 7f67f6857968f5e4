//! Phase 3: from listings to bytes. Nothing here looks at the listed files.
//!
//! ```text
//! formats/   the interface of every format, with JSON and CSV
//! text/      the layouts of the format for people
//! fields/    what a row can show; `columns` measures and aligns it
//! name       a name with its quotes, colour, icon and link
//! output     the buffer in front of standard output, and a `page` of it from another thread
//! ```

mod absolute;
mod color;
mod columns;
pub mod fields;
pub mod formats;
mod hyperlink;
mod icons;
pub mod kinds;
mod name;
mod output;
pub mod page;
mod scale;
mod speller;
mod text;
mod timestamps;
mod warm;

use crate::config::Config;
use crate::entry::Entry;
use crate::locale::Locale;
use name::NameWriter;
pub use output::Output;
pub use text::Text;

/// The width of each name as it would be printed among `entries`.
pub fn name_widths(config: &Config, locale: &Locale, entries: &[Entry<'_>]) -> Vec<usize> {
    let mut names = NameWriter::new(config, locale);
    names.prepare(entries);
    entries.iter().map(|entry| names.width(entry)).collect()
}

//! Phase 3: from listings to bytes. Nothing here looks at the listed files.
//!
//! ```text
//! printer    what every format is given
//! formats/   the list of the formats, with JSON, CSV and bare paths
//! text/      the layouts of the format for people
//! fields/    what a row can show; `columns` measures and aligns it
//! name       a name with its quotes, colour, icon and link
//! output     the buffer in front of standard output, and a `page` of it from another thread
//! ```

mod color;
mod columns;
pub mod fields;
pub mod formats;
mod hyperlink;
mod icons;
mod json_object;
pub mod kinds;
mod labels;
mod name;
mod name_formatter;
mod output;
pub mod page;
pub mod printer;
mod scale;
pub mod sort_keys;
#[cfg(test)]
mod tests;
mod text;
mod timestamps;

pub use output::Output;

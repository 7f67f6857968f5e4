//! The formats of output. Text is the default, and the others write records.
//!
//! To add one, define it in a file of this folder, give it a row in [`RECORD_FORMATS`], and give it
//! an option of the same name.

mod csv;
mod json;
mod paths;

use super::printer::{Environment, Printer, RecordFormat};
use super::text::Text;
use crate::config::RecordFormatId;

static RECORD_FORMATS: &[RecordFormat] = &[json::FORMAT, csv::FORMAT, paths::FORMAT];

pub fn get(id: RecordFormatId) -> &'static RecordFormat {
    &RECORD_FORMATS[id.0]
}

pub fn asked_for_by(option: &str) -> Option<RecordFormatId> {
    let index = RECORD_FORMATS
        .iter()
        .position(|format| format.option == option);
    index.map(RecordFormatId)
}

/// A printer of the format that was asked for.
pub fn printer<'a>(environment: Environment<'a>) -> Box<dyn Printer<'a> + 'a> {
    match environment.config.layout.records {
        Some(id) => (get(id).new)(environment),
        None => Box::new(Text::new(environment)),
    }
}

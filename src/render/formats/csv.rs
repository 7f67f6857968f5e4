//! `--csv`: the cells of the fields, as in RFC 4180.

use crate::config::Config;
use crate::render::fields::cell::{Cell, Table};
use crate::render::fields::{self, id};
use crate::render::output::Output;
use crate::render::printer::{Batch, Printer, RecordFormat};
use crate::row::Row;
use crate::text::width;

pub const FORMAT: RecordFormat = RecordFormat {
    option: "--csv",
    uses_chosen_columns: true,
    needs: |of_fields| of_fields,
    new: |environment| {
        Box::new(Csv {
            config: environment.config,
            out: environment.output(),
            table: Table::new(environment.config, environment.locale),
            cell: environment.output(),
        })
    },
};

struct Csv<'a> {
    config: &'a Config,
    out: Output<'a>,
    table: Table<'a>,
    /// A buffer for one cell, before it is quoted.
    cell: Output<'a>,
}

impl<'a> Printer<'a> for Csv<'a> {
    fn output(&mut self) -> &mut Output<'a> {
        &mut self.out
    }

    fn start(&mut self) {
        let chosen = self.config.columns.fields.iter();
        let names: Vec<_> = chosen.map(|field| fields::get(field.id).name).collect();
        self.out.push((names.join(",") + "\r\n").as_bytes());
    }

    fn rows(&mut self, batch: &Batch<'_>) {
        self.table.enter(batch);
        for row in batch.rows.iter() {
            for (index, field) in self.config.columns.fields.iter().enumerate() {
                self.cell.buffer.clear();
                let mut cell = Cell::new(&mut self.cell, &self.table, &row, batch.owners);
                if field.id == id::NAME {
                    self.write_name(&row);
                } else {
                    fields::get(field.id).write_cell(&mut self.table, &mut cell);
                }
                let text = &mut self.cell.buffer;
                // A path that looks like a formula must still open its file.
                if matches!(field.id, id::NAME | id::PATH) && looks_like_formula(text) {
                    text.splice(..0, *b"./");
                }
                disarm_formulas(text);
                if index > 0 {
                    self.out.push(b",");
                }
                self.push_cell();
            }
            self.out.push(b"\r");
            self.out.end_line(b'\n');
        }
    }
}

impl Csv<'_> {
    /// Writes the name, or a path wherever the name alone would not say which file is meant.
    fn write_name(&mut self, row: &Row<'_>) {
        let (config, name) = (self.config, &mut self.cell.buffer);
        let has_several_directories = config.view.selection.recursive || config.operands.len() > 1;
        if has_several_directories || config.names.absolute.is_some() {
            self.table.labels.push_path(name, row);
            if config.operands.is_empty() && name.starts_with(b"./") {
                name.drain(.."./".len());
            }
        } else {
            name.extend_from_slice(row.label.text(&mut self.table.scratch));
        }
    }

    fn push_cell(&mut self) {
        let mut text = &self.cell.buffer[..];
        if self.config.names.hide_controls {
            self.table.scratch.clear();
            width::push_harmless(&mut self.table.scratch, text, self.table.locale);
            text = &self.table.scratch;
        }
        // A lone empty cell is quoted, because a blank line would not be a record.
        let is_blank_line = text.is_empty() && self.config.columns.fields.len() == 1;
        // Where the comma is the decimal point, a spreadsheet splits at semicolons or tabs.
        if !is_blank_line && !text.iter().any(|byte| b",\"\r\n;\t".contains(byte)) {
            return self.out.push(text);
        }
        self.out.push(b"\"");
        for &byte in text {
            self.out.buffer.extend((byte == b'"').then_some(byte));
            self.out.buffer.push(byte);
        }
        self.out.push(b"\"");
    }
}

/// Puts an apostrophe before each formula. A spreadsheet that splits at semicolons or tabs overlooks
/// the quotes around a cell, so for it a cell can also start after one of those or a line break.
fn disarm_formulas(text: &mut Vec<u8>) {
    let mut safe = Vec::new();
    let mut copied = 0;
    let mut start = 0;
    for piece in text.split_inclusive(|byte| b";\t\r\n".contains(byte)) {
        if looks_like_formula(piece) {
            safe.extend_from_slice(&text[copied..start]);
            safe.push(b'\'');
            copied = start;
        }
        start += piece.len();
    }
    if !safe.is_empty() {
        text.splice(..copied, safe);
    }
}

/// Whether a spreadsheet could take `text` for a formula. Some skip blanks and quotes first, and
/// some accept the full-width signs too.
fn looks_like_formula(text: &[u8]) -> bool {
    const SIGNS: [&str; 8] = ["=", "+", "-", "@", "＝", "＋", "－", "＠"];
    let is_skipped = |byte: &&u8| **byte == b'"' || byte.is_ascii_whitespace();
    let start = &text[text.iter().take_while(is_skipped).count()..];
    SIGNS.iter().any(|sign| start.starts_with(sign.as_bytes()))
}

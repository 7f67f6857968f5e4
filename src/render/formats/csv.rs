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
        let names = self
            .config
            .columns
            .fields
            .iter()
            .map(|field| fields::get(field.id).name);
        self.out
            .push(names.collect::<Vec<_>>().join(",").as_bytes());
        self.out.push(b"\r\n");
    }

    fn rows(&mut self, batch: &Batch<'_>) {
        self.table.enter(batch);
        for row in batch.rows.iter() {
            for (index, field) in self.config.columns.fields.iter().enumerate() {
                self.cell.buffer.clear();
                let mut cell = Cell {
                    out: &mut self.cell,
                    theme: None,
                    row: &row,
                    owners: batch.owners,
                    width: 0,
                    is_plain: true,
                };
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
        let Config {
            operands,
            view,
            names,
            ..
        } = self.config;
        let name = &mut self.cell.buffer;
        if view.selection.recursive || operands.len() > 1 || names.absolute.is_some() {
            self.table.labels.push_path(name, row);
            if operands.is_empty() && name.starts_with(b"./") {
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
            self.out.push(if byte == b'"' {
                b"\"\""
            } else {
                std::slice::from_ref(&byte)
            });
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
    let skipped = text
        .iter()
        .take_while(|&&byte| byte == b'"' || byte.is_ascii_whitespace());
    let start = &text[skipped.count()..];
    SIGNS.iter().any(|sign| start.starts_with(sign.as_bytes()))
}

//! `-0`: the path of each selected file, ended by NUL.

use crate::bytes::path;
use crate::entry::Verdict;
use crate::facts::Facts;
use crate::render::labels::Labels;
use crate::render::output::Output;
use crate::render::printer::{Batch, Environment, Printer, RecordFormat};
use crate::row::{Row, Subject};
use crate::text::width;

pub const FORMAT: RecordFormat = RecordFormat {
    option: "--print0",
    uses_chosen_columns: false,
    needs: |_| Facts::empty(),
    new: |environment| {
        Box::new(Paths {
            environment,
            out: environment.output(),
            labels: Labels::new(&environment.config.names, true),
            path: Vec::new(),
        })
    },
};

struct Paths<'a> {
    environment: Environment<'a>,
    out: Output<'a>,
    labels: Labels<'a>,
    path: Vec<u8>,
}

impl<'a> Printer<'a> for Paths<'a> {
    fn output(&mut self) -> &mut Output<'a> {
        &mut self.out
    }

    fn rows(&mut self, batch: &Batch<'_>) {
        self.labels.enter(batch.listing, false);
        for row in batch.rows.iter() {
            match row.subject {
                Subject::File(_) => self.print(&row),
                Subject::Sequence(sequence) => {
                    for mut member in sequence.members.iter().map(Row::of) {
                        member.label.prefix = row.label.prefix;
                        self.print(&member);
                    }
                }
                Subject::Deleted(_) | Subject::Group | Subject::Omitted { .. } => {}
            }
        }
    }
}

impl Paths<'_> {
    fn print(&mut self, row: &Row<'_>) {
        if !row.verdict.contains(Verdict::SELECTED) {
            return;
        }
        let Environment { config, locale, .. } = self.environment;
        self.path.clear();
        self.labels.push_path(&mut self.path, row);
        let without_dot = self
            .path
            .strip_prefix(b"./")
            .filter(|_| config.operands.is_empty());
        let path = path::guard_dash(without_dot.unwrap_or(&self.path));
        // A program gets the exact bytes, whatever the options say about quoting.
        if config.names.hide_controls && config.destination.is_terminal() {
            width::push_harmless(&mut self.out.buffer, &path, locale);
        } else {
            self.out.push(&path);
        }
        self.out.end_line(0);
    }
}

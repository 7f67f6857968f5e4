//! `--dired`: tells Emacs where in the output the names are.

use std::ops::Range;

use crate::bytes::number;
use crate::render::output::Output;
use crate::text::quote::Style;

/// Collects the offsets as text. Without `--dired`, the methods do nothing.
#[derive(Default)]
pub struct Dired {
    enabled: bool,
    names: Vec<u8>,
    headings: Vec<u8>,
}

impl Dired {
    pub fn new(enabled: bool) -> Self {
        Self {
            enabled,
            ..Self::default()
        }
    }

    pub fn indent(&self, out: &mut Output<'_>) {
        if self.enabled {
            out.push(b"  ");
        }
    }

    pub fn add_name(&mut self, span: Range<u64>) {
        if self.enabled {
            push_span(&mut self.names, span);
        }
    }

    pub fn add_heading(&mut self, span: Range<u64>) {
        if self.enabled {
            push_span(&mut self.headings, span);
        }
    }

    pub fn finish(&self, out: &mut Output<'_>, quoting: Style) {
        if !self.enabled {
            return;
        }
        for (label, offsets) in [("//DIRED//", &self.names), ("//SUBDIRED//", &self.headings)] {
            if !offsets.is_empty() {
                out.push(&[label.as_bytes(), offsets, b"\n"].concat());
            }
        }
        out.push(b"//DIRED-OPTIONS// --quoting-style=");
        out.push(Style::NAMES[quoting as usize].as_bytes());
        out.push(b"\n");
    }
}

fn push_span(offsets: &mut Vec<u8>, span: Range<u64>) {
    for offset in [span.start, span.end] {
        offsets.push(b' ');
        number::push(offsets, offset);
    }
}

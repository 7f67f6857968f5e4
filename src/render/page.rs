//! Directories, or lines of one, that are rendered on another thread than the one that prints.
//!
//! Columns are measured afresh in each directory, so little crosses from one to the next: the blank
//! line before a heading, the reset before the first colour, and the offsets of `--dired`. The
//! first two are settled when a page is printed. With the last, no pages are made.

use std::ops::Range;

use super::Printer;
use crate::config::{Config, Format};
use crate::diag::Diagnostics;
use crate::entry::{Entry, Listing, Owners};
use crate::locale::Locale;

/// A directory's heading and listing, or some of its lines, as if nothing came before.
pub struct Page {
    pub bytes: Vec<u8>,
    /// How many of the bytes are colour sequences.
    invisible: u64,
    opening_reset: Option<Range<usize>>,
}

/// Renders directories into memory.
pub struct PageWriter<'a>(Printer<'a>);

impl<'a> PageWriter<'a> {
    pub fn new(config: &'a Config, locale: &'a Locale, diagnostics: &'a Diagnostics<'a>) -> Self {
        let mut printer = Printer::new(config, locale, diagnostics);
        printer.out.hold_back();
        Self(printer)
    }

    /// One that lays lines out as `model` does those of the listing that it has just measured.
    pub(super) fn like(model: &mut Printer<'a>) -> Self {
        let mut writer = Self::new(model.config, model.locale, model.diagnostics);
        writer.0.names.copy_measures(&model.names);
        writer.0.columns.copy_measures(&mut model.columns);
        writer.0.name_width = model.name_width;
        writer
    }

    /// `None` if only the printing thread can render this listing. Errors, for one, must come
    /// between its lines.
    pub fn render(
        &mut self,
        listing: &Listing<'_>,
        shown: &[Entry<'_>],
        owners: &Owners,
    ) -> Option<Page> {
        if self.0.config.layout.dired || !listing.problems.is_empty() {
            return None;
        }
        Some(self.render_with(&mut |printer| {
            printer.begin_directory(listing, true);
            printer.directory(listing, shown, owners);
        }))
    }

    pub(super) fn render_with(&mut self, write: &mut dyn FnMut(&mut Printer<'a>)) -> Page {
        let printer = &mut self.0;
        printer.has_headed = false;
        printer.names.replace_has_colored(false);
        printer.out.buffer.clear();
        printer.out.invisible = 0;
        write(printer);
        Page {
            bytes: printer.out.buffer.clone(),
            invisible: printer.out.invisible,
            opening_reset: printer.out.opening_reset.take(),
        }
    }
}

impl Printer<'_> {
    pub fn page(&mut self, page: &Page) {
        let is_headed = self.config.layout.format != Format::Json;
        if is_headed && std::mem::replace(&mut self.has_headed, true) {
            self.out.push(b"\n");
        }
        self.paste(page);
    }

    pub(super) fn paste(&mut self, page: &Page) {
        let surplus = match page.opening_reset.clone() {
            Some(reset) if self.names.replace_has_colored(true) => reset,
            _ => 0..0,
        };
        self.out.push(&page.bytes[..surplus.start]);
        self.out.push(&page.bytes[surplus.end..]);
        self.out.invisible += page.invisible - surplus.len() as u64;
        self.out.flush_if_full();
    }
}

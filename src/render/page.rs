//! Directories, or lines of one, that are rendered on another thread than the one that prints.
//!
//! Columns are measured afresh in each directory, so little crosses from one to the next: the blank
//! line before a heading, the reset before the first colour, and the offsets of `--dired`. The
//! first two are settled when a page is printed. With `--dired`, no pages are made.

use std::ops::Range;

use super::output::Output;

/// Output that was rendered into memory, as if nothing came before it.
pub struct Page {
    bytes: Vec<u8>,
    /// How many of the bytes are colour sequences.
    invisible: u64,
    opening_reset: Option<Range<usize>>,
}

impl Page {
    /// Makes `out` keep what it is given, for [`Page::take`].
    pub(super) fn start(out: &mut Output<'_>) {
        out.hold_back();
        out.buffer.clear();
        out.invisible = 0;
    }

    pub(super) fn take(out: &mut Output<'_>) -> Self {
        Self {
            bytes: out.buffer.clone(),
            invisible: out.invisible,
            opening_reset: out.opening_reset.take(),
        }
    }

    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    pub(super) fn has_color(&self) -> bool {
        self.opening_reset.is_some()
    }

    pub(super) fn write_to(&self, out: &mut Output<'_>, keeps_reset: bool) {
        let surplus = self.opening_reset.clone().filter(|_| !keeps_reset);
        let surplus = surplus.unwrap_or_default();
        out.push(&self.bytes[..surplus.start]);
        out.push(&self.bytes[surplus.end..]);
        out.invisible += self.invisible - surplus.len() as u64;
        out.flush_if_full();
    }
}

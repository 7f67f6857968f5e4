//! Shares the lines of a large listing among threads.
//!
//! Once a listing is measured, each line can be rendered by itself. The printing thread takes lines
//! from the front and prints them. Helpers take them from the back, and render them into pages that
//! are printed when the two ends have met. So a helper that is slow to start delays nothing.

use std::ops::Range;
use std::sync::Mutex;

use super::Text;
use crate::render::page::Page;
use crate::render::printer::render_page;
use crate::row::{Row, Rows};
use crate::sys::pool;
use crate::sys::thread::lock;

/// A page has enough lines to be cheap, and few enough that all threads end together.
const LINES_PER_PAGE: usize = 256;
/// No more than this many lines wait in memory, however slowly the output is read.
const LINES_PER_ROUND: usize = 64 * LINES_PER_PAGE;

/// Writes some lines of the listing that the printer has measured.
pub type WriteLines<'f> = dyn Fn(&mut Text<'_>, Range<usize>) + Sync + 'f;

struct Round<'a> {
    /// The lines that no thread has taken.
    left: Range<usize>,
    /// The helpers' pages, with the last lines first. A page is `None` while it is being rendered.
    pages: Vec<Option<Page>>,
    free_writers: Vec<Text<'a>>,
}

impl Round<'_> {
    fn take_front(&mut self) -> Option<Range<usize>> {
        let start = self.left.start;
        self.left.start = self.left.end.min(start + LINES_PER_PAGE);
        (self.left.start > start).then_some(start..self.left.start)
    }

    fn take_back(&mut self) -> Option<Range<usize>> {
        let end = self.left.end;
        self.left.end = self.left.start.max(end.saturating_sub(LINES_PER_PAGE));
        (self.left.end < end).then_some(self.left.end..end)
    }
}

impl<'a> Text<'a> {
    /// A printer for another thread, with this printer's layout for the listing that was just
    /// measured.
    pub(super) fn fork(&mut self) -> Text<'a> {
        let mut fork = Text::new(self.environment);
        fork.names.copy_measures(&self.names);
        fork.columns.copy_measures(&mut self.columns);
        fork.needs = self.needs.clone();
        fork
    }

    pub(super) fn line_each(&mut self, rows: Rows<'_>, write: impl Fn(&mut Text, &Row) + Sync) {
        self.lines(rows.len(), &|printer, lines| {
            for group in rows.slice(lines).in_cached_groups() {
                group.iter().for_each(|row| write(printer, &row));
            }
        });
    }

    /// Prints `count` lines.
    pub(super) fn lines(&mut self, count: usize, write: &WriteLines<'_>) {
        if self.helpers == 0 || count <= LINES_PER_PAGE {
            return write(self, 0..count);
        }
        let round = Mutex::new(Round {
            left: 0..0,
            pages: Vec::new(),
            free_writers: (0..self.helpers).map(|_| self.fork()).collect(),
        });
        for start in (0..count).step_by(LINES_PER_ROUND) {
            lock(&round).left = start..count.min(start + LINES_PER_ROUND);
            let take_front = || lock(&round).take_front();
            pool::lead(&|_| help(&round, write), |team| {
                team.grow_to(self.helpers);
                while let Some(lines) = take_front() {
                    write(self, lines);
                }
            });
            let pages = &mut lock(&round).pages;
            while let Some(Some(page)) = pages.pop() {
                self.paste(&page);
            }
        }
    }
}

fn help(shared: &Mutex<Round<'_>>, write: &WriteLines<'_>) {
    let mut round = lock(shared);
    let Some(mut writer) = round.free_writers.pop() else {
        return;
    };
    while let Some(lines) = round.take_back() {
        let place = round.pages.len();
        round.pages.push(None);
        drop(round);
        let page = render_page(&mut writer, |writer| write(writer, lines));
        round = lock(shared);
        round.pages[place] = Some(page);
    }
    round.free_writers.push(writer);
}

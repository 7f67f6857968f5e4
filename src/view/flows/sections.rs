//! Each directory as a listing of its own, as in `ls -R`. Workers render most of them as pages.

use crate::gather::Caller;
use crate::render::page::Page;
use crate::render::printer::{self, Part, Printer};
use crate::view::Walk;
use crate::view::tree::{Node, Pending};
use crate::view::walker::{ThreadState, Visit};
use Section::{Prepared, Rendered};

/// A larger directory is rendered as it is printed, so that its text is never all in memory.
const MOST_ROWS_IN_PAGE: usize = 8192;

enum Section {
    Rendered(Page),
    /// A directory that only the main thread can render.
    Prepared(Box<Node>),
}

pub fn print<'a>(walk: &'a Walk<'a>, roots: Vec<Pending>, headed: bool, to: &mut dyn Printer<'_>) {
    let step = |mut node: Node, thread: &mut ThreadState<'a>| {
        walk.prepare(&mut node);
        let below = node.take_below();
        match render_page(walk, &node, thread) {
            Some(page) => Visit::new(size_of::<Node>() + page.size(), below, Rendered(page)),
            None => Visit::new(node.size(), below, Prepared(Box::new(node))),
        }
    };
    walk.visit_all(roots, walk.reach(), &step, &mut |results| {
        while let Some(section) = results.next(&mut || to.output().flush()) {
            match section {
                Rendered(page) => to.page(&page),
                Prepared(node) => {
                    walk.name_owners(&node, results);
                    print_section(walk, &node, headed, to);
                    if !headed {
                        // This is the only directory, and exiting is faster than freeing it.
                        std::mem::forget(node);
                    }
                }
            }
        }
    });
}

/// Whether a directory's listing is skipped. A search with `-R` would otherwise bury its matches
/// under the headings of all the other directories.
fn is_passed_over(walk: &Walk<'_>, node: &Node) -> bool {
    let selection = &walk.config.view.selection;
    let is_blank = || node.rows().is_empty() && node.problems().next().is_none();
    selection.is_search && selection.recursive && is_blank()
}

fn print_section(walk: &Walk<'_>, node: &Node, headed: bool, printer: &mut dyn Printer<'_>) {
    if is_passed_over(walk, node) {
        return;
    }
    let is_readable = node.listing().refusal().is_none();
    if headed && is_readable {
        printer.heading(node.listing());
    }
    walk.errors.report(node.problems(), printer.output());
    if is_readable {
        walk.print_last(printer, node, node.rows(), Part::Directory);
    }
    printer.unreadable(node.listing());
}

/// Renders a listing into a page, or returns `None` if only the main thread can render it. Errors,
/// for one, must come between its lines.
fn render_page<'a>(walk: &Walk<'a>, node: &Node, thread: &mut ThreadState<'a>) -> Option<Page> {
    let suits_page = thread.caller == Caller::Worker
        && node.rows().len() <= MOST_ROWS_IN_PAGE
        && node.knows_owners
        && node.problems().next().is_none()
        && !is_passed_over(walk, node)
        && !walk.config.layout.dired;
    suits_page.then(|| {
        let printer = thread.printer.get_or_insert_with(|| walk.printer());
        printer::render_page(&mut **printer, |printer| {
            printer.heading(node.listing());
            walk.print_last(printer, node, node.rows(), Part::Directory);
        })
    })
}

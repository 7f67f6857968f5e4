//! Each directory as a listing of its own, as in `ls -R`. Workers render most of them as pages.

use crate::entry::Listing;
use crate::gather::Caller;
use crate::render::formats::{Part, Printer};
use crate::render::page::Page;
use crate::view::Walk;
use crate::view::tree::{Node, Pending};
use crate::view::walker::{Found, Tools, Visit};

/// A larger directory is rendered as it is printed, so that its text is never all in memory.
const MOST_ROWS_IN_PAGE: usize = 8192;

pub fn print<'a>(
    walk: &'a Walk<'a>,
    roots: Vec<Pending>,
    headed: bool,
    printer: &mut dyn Printer<'_>,
) {
    let step = |mut node: Node, tools: &mut Tools<'a>| {
        walk.prepare(&mut node);
        let below = node.take_below();
        match render_page(walk, &node, tools) {
            Some(page) => Visit {
                size: size_of::<Found>() + page.size(),
                result: Found::Page(page),
                below,
            },
            None => Visit::of_node(node, below),
        }
    };
    walk.visit_all(roots, walk.reach(), &step, &mut |results| {
        while let Some(found) = results.next(&mut || printer.output().flush()) {
            if let Found::Page(page) = &found {
                printer.page(page);
            } else if let Found::Node(node) = found {
                walk.name_owners(&node.directory, results);
                print_section(walk, &node, headed, printer);
                if !headed {
                    // It is the only one, and the process ends sooner than it is freed.
                    std::mem::forget(node);
                }
            }
        }
    });
}

/// A search with `-R` would bury its finds under the headings of all the other directories.
fn is_passed_over(walk: &Walk<'_>, listing: &Listing<'_>) -> bool {
    let selection = &walk.config.view.selection;
    selection.is_search
        && selection.recursive
        && listing.entries.is_empty()
        && listing.problems.is_empty()
}

fn print_section(walk: &Walk<'_>, node: &Node, headed: bool, printer: &mut dyn Printer<'_>) {
    let listing = node.listing();
    if is_passed_over(walk, listing) {
        return;
    }
    let is_readable = listing.refusal().is_none();
    if headed && is_readable {
        printer.heading(listing);
    }
    walk.errors.report(&listing.problems, printer.output());
    if is_readable {
        walk.print_in_parallel(printer, listing, node.directory.volume, Part::Directory);
    }
    printer.unreadable(listing);
}

/// `None` if only the main thread can render this listing. Errors, for one, must come between its
/// lines.
fn render_page<'a>(walk: &Walk<'a>, node: &Node, tools: &mut Tools<'a>) -> Option<Page> {
    let listing = node.listing();
    let suits_page = tools.caller == Caller::Worker
        && listing.entries.len() <= MOST_ROWS_IN_PAGE
        && node.directory.knows_owners
        && listing.problems.is_empty()
        && !is_passed_over(walk, listing)
        && !walk.config.layout.dired;
    suits_page.then(|| {
        let printer = tools
            .printer
            .get_or_insert_with(|| walk.setting().printer());
        Page::render(&mut **printer, |printer| {
            printer.heading(listing);
            walk.print(printer, listing, &listing.entries, Part::Directory);
        })
    })
}

//! `-U`: each directory block by block, in constant memory.

use std::slice;

use crate::entry::{Entry, Listing};
use crate::gather::{Caller, Extent, Place};
use crate::progress::Wait;
use crate::render::formats::{Part, Printer};
use crate::view::Walk;
use crate::view::tree::Pending;

pub fn print<'a>(
    walk: &'a Walk<'a>,
    roots: Vec<Pending>,
    headed: bool,
    printer: &mut dyn Printer<'_>,
) {
    for root in roots {
        if let Pending::Unread(place, _) = root {
            print_directory(walk, place, headed, printer);
        }
    }
}

fn print_directory<'a>(
    walk: &'a Walk<'a>,
    place: Place,
    headed: bool,
    printer: &mut dyn Printer<'_>,
) {
    printer.output().flush();
    let _wait = Wait::for_path(&place.path, walk.locale);
    let mut open = walk.gatherer.open(place, Caller::Alone);
    let scope = walk.git.enter(&open, Default::default());
    let mut needs_heading = headed;
    let mut room = walk.config.view.cut.limit.unwrap_or(usize::MAX);
    // A person is told how many rows are left out.
    let counts_rest = walk.config.layout.is_screen;
    let mut omitted = 0;
    while open.has_more() && (room > 0 || counts_rest) {
        let mut block = walk
            .read_next(&mut open, scope.clone(), Extent::Block)
            .directory;
        block.edit(|_, listing| {
            listing.entries.retain(Entry::is_shown);
            omitted += listing.entries.len().saturating_sub(room);
            listing.entries.truncate(room);
        });
        walk.finish_rows(&mut block, &scope);
        let listing = block.listing();
        room -= listing.entries.len();
        if std::mem::take(&mut needs_heading) && listing.refusal().is_none() {
            printer.heading(listing);
        }
        print_block(walk, listing, printer);
        printer.output().flush();
    }
    if omitted > 0 {
        walk.print(
            printer,
            &Listing {
                omitted,
                ..Listing::default()
            },
            &[],
            Part::Block,
        );
    }
}

/// Each problem comes between the lines, as in GNU ls.
fn print_block(walk: &Walk<'_>, listing: &Listing<'_>, printer: &mut dyn Printer<'_>) {
    let rows = &listing.entries;
    walk.gatherer.owners.settle(rows);
    let mut printed = 0;
    for problem in &listing.problems {
        let due = problem.position.clamp(printed, rows.len());
        walk.print(printer, listing, &rows[printed..due], Part::Block);
        printer.output().report(slice::from_ref(problem));
        printed = due;
    }
    walk.print(printer, listing, &rows[printed..], Part::Block);
    printer.unreadable(listing);
}

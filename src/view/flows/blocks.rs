//! `-U`: each directory block by block, in constant memory.

use crate::gather::{Caller, Extent, Place};
use crate::git::Scope;
use crate::progress::Wait;
use crate::render::printer::{Part, Printer};
use crate::row::Rows;
use crate::view::Walk;
use crate::view::tree::Node;

pub fn print<'a>(walk: &'a Walk<'a>, place: Place, headed: bool, printer: &mut dyn Printer<'_>) {
    printer.output().flush();
    let _wait = Wait::for_path(&place.path.bytes(), walk.locale);
    let mut open = walk.gatherer.open(place, Caller::Alone);
    let scope = walk.git.enter(&open, Scope::default());
    let mut needs_heading = headed;
    let mut room = walk.config.view.cut.limit.unwrap_or(usize::MAX);
    // A terminal shows how many rows are left out, so the rest must be counted.
    let counts_rest = walk.config.layout.is_screen;
    let mut end = Node::empty(1);
    while open.has_more() && (room > 0 || counts_rest) {
        let mut block = walk.read_next(&mut open, scope.clone(), Extent::Block);
        walk.arrange(&mut block);
        block.cut(room);
        end.omitted.count += block.omitted.count;
        walk.finish_rows(&mut block);
        room -= block.rows().len();
        if std::mem::take(&mut needs_heading) && block.listing().refusal().is_none() {
            printer.heading(block.listing());
        }
        print_block(walk, &block, printer);
        printer.output().flush();
    }
    if end.omitted.count > 0 {
        walk.print_last(printer, &end, Rows::NONE, Part::Block);
    }
}

/// Prints a block's rows, with each error between the lines where it arose, as in GNU ls.
fn print_block(walk: &Walk<'_>, block: &Node, printer: &mut dyn Printer<'_>) {
    let rows = block.rows();
    if !block.knows_owners {
        walk.gatherer.owners.settle(rows);
    }
    let mut printed = 0;
    for problem in block.problems() {
        let due = problem.position.clamp(printed, rows.len());
        walk.print(printer, block, rows.slice(printed..due), Part::Block);
        walk.errors.report([problem], printer.output());
        printed = due;
    }
    walk.print(printer, block, rows.slice(printed..rows.len()), Part::Block);
    printer.unreadable(block.listing());
}

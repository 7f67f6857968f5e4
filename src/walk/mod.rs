//! The pipeline of every view: select, total, order, cut, lay out, print.
//!
//! ```text
//! tree        the nodes that are held in memory, and the places that are still to be read
//! walker      visits them through the `scheduler`, which keeps their order
//! passes/     the steps that need what is below a row: totals, pruning, the best rows, fitting
//! arrange     the steps for one directory: order and cut
//! flows/      hand the rows to the printer, as early as the view allows
//! strays      the errors of directories that get no listing
//! tally       the counts of `--summary`
//! ```

mod arrange;
mod flows;
mod passes;
mod scheduler;
mod strays;
mod tally;
mod tree;
mod walker;

use std::sync::OnceLock;

use crate::config::{Config, Shape};
use crate::diag::Diagnostics;
use crate::entry::Sums;
use crate::gather::Gatherer;
use crate::locale::Locale;
use crate::progress;
use crate::render::formats::{Printer, Setting};
use passes::graph::Graph;
use strays::Strays;
use tally::Counter;
use tree::Node;

/// What all threads share.
struct Walk<'a> {
    config: &'a Config,
    locale: &'a Locale,
    diagnostics: &'a Diagnostics<'a>,
    gatherer: Gatherer<'a>,
    /// Gives the totals where links are followed.
    graph: OnceLock<Graph>,
    /// The usage of all the operands, once it is known.
    whole: OnceLock<Sums>,
    strays: Strays,
    counter: Counter,
}

pub fn list(config: &Config, locale: &Locale, diagnostics: &Diagnostics<'_>) {
    let gatherer = match Gatherer::new(config, locale) {
        Ok(gatherer) => gatherer,
        Err(error) => {
            return diagnostics.fail(b"LSR_ENGINE is uring, but io_uring is not available", error);
        }
    };
    let walk = Walk {
        config,
        locale,
        diagnostics,
        gatherer,
        graph: OnceLock::new(),
        whole: OnceLock::new(),
        strays: Strays::default(),
        counter: Counter::default(),
    };
    if config.shows_progress {
        progress::start();
    }
    walk.print_all(&mut *walk.setting().printer());
    progress::stop();
    walk.gatherer.git.report(diagnostics);
    // The kernel frees the ring faster at exit.
    std::mem::forget(walk);
}

impl<'a> Walk<'a> {
    fn setting(&self) -> Setting<'a> {
        Setting {
            config: self.config,
            locale: self.locale,
            diagnostics: self.diagnostics,
        }
    }

    fn print_all(&'a self, printer: &mut dyn Printer<'_>) {
        printer.start();
        if self.config.has_empty_input {
            return printer.output().close();
        }
        flows::run(self, self.operands(), printer);
        self.strays.report_rest(printer.output());
        if self.config.view.has_summary {
            printer.summary(self.counter.finish(self.graph.get()));
        }
        printer.finish();
        printer.output().close();
    }

    /// The top of the tree, whose entries are the operands.
    fn operands(&self) -> Node {
        let view = &self.config.view;
        let names: &[&[u8]] = match &self.config.operands[..] {
            [] if view.shape == Shape::Sections && view.selection.depth > 0 => {
                return Node::new(self.gatherer.working_directory());
            }
            [] => &[b"."],
            names => names,
        };
        let _wait = (names.len() == 1).then(|| progress::Wait::for_path(names[0], self.locale));
        Node::new(self.gatherer.operands(names))
    }
}

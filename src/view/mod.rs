//! The pipeline of every view: select, total, order, cut, lay out, print.
//!
//! ```text
//! read             gathers a directory, has git annotate it, and selects
//! tree             the nodes that are held in memory, and the directories that are still unread
//! walker           visits them through the `scheduler`, which keeps their order
//! passes/          the steps that need what is below a row: totals, pruning, `--limit`, `--fit`
//! arrange          the steps for one directory: order and cut
//! flows/           hand the rows to the printer, as early as the view allows
//! deferred_errors  the errors of directories that get no listing
//! tally            the counts of `--summary`
//! ```

mod arrange;
mod deferred_errors;
mod flows;
mod passes;
mod read;
mod scheduler;
mod tally;
mod tree;
mod walker;

use std::sync::OnceLock;

use crate::config::{Config, Format};
use crate::diag::{Diagnostics, SERIOUS_TROUBLE};
use crate::entry::Sums;
use crate::gather::Gatherer;
use crate::git::Git;
use crate::locale::Locale;
use crate::progress;
use crate::render::formats;
use crate::render::printer::{Environment, Printer};
use deferred_errors::DeferredErrors;
use passes::graph::Graph;
use tally::Counter;

/// The state of a view that all threads share.
struct Walk<'a> {
    config: &'a Config,
    locale: &'a Locale,
    diagnostics: &'a Diagnostics<'a>,
    gatherer: Gatherer<'a>,
    git: Git,
    /// The graph of directories, which gives the totals where links are followed.
    graph: OnceLock<Graph>,
    /// The total of all the operands, once it is known.
    whole: OnceLock<Sums>,
    errors: DeferredErrors,
    counter: Counter,
}

pub fn list(config: &Config, locale: &Locale, diagnostics: &Diagnostics<'_>) {
    let preload = Box::new(|| preload_locale(config, locale));
    let gatherer = match Gatherer::new(&config.gather, &config.view.selection, locale, preload) {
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
        git: Git::new(config.git),
        graph: OnceLock::new(),
        whole: OnceLock::new(),
        errors: DeferredErrors::default(),
        counter: Counter::default(),
    };
    if config.shows_progress {
        progress::start();
    }
    walk.print_all(&mut *walk.printer());
    progress::stop();
    walk.git.report(diagnostics);
    give_hints(config, diagnostics);
    // Dropping would close the io_uring of a small listing, which the kernel does faster at exit.
    std::mem::forget(walk);
}

fn give_hints(config: &Config, diagnostics: &Diagnostics<'_>) {
    let hints = &config.hints;
    if let Some(hint) = hints.always {
        return diagnostics.warn(&[hint.as_bytes()]);
    }
    let Some(coverage) = config.view.selection.coverage else {
        return;
    };
    let levels = hints
        .levels
        .as_deref()
        .filter(|_| coverage.has_skipped_level.is_raised());
    let dot_files = coverage
        .has_skipped_dot_file
        .is_raised()
        .then_some("skipped dot files (add -A)");
    let limits: Vec<_> = [levels, dot_files, hints.names.as_deref()]
        .into_iter()
        .flatten()
        .collect();
    // After an error, the message has already said what was not searched.
    if !coverage.has_match.is_raised()
        && !limits.is_empty()
        && diagnostics.status() < SERIOUS_TROUBLE
    {
        diagnostics.warn(&[b"no match; ", limits.join(", ").as_bytes()]);
    }
}

impl<'a> Walk<'a> {
    fn printer(&self) -> Box<dyn Printer<'a> + 'a> {
        formats::printer(self.environment())
    }

    fn environment(&self) -> Environment<'a> {
        Environment {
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
        flows::run(self, self.read_operands(), printer);
        self.errors.report_rest(printer.output());
        if self.config.view.has_summary {
            printer.summary(self.counter.finish(self.graph.get()));
        }
        printer.finish();
        printer.output().close();
    }
}

/// Loads the locale's tables that sorting and rendering will need.
fn preload_locale(config: &Config, locale: &Locale) {
    if config.view.order.key.collates() {
        locale.collation();
    }
    if config.layout.format == Format::Long {
        locale.zone();
        locale.time_names();
    }
}

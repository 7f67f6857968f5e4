//! What a visit to a directory does, on whichever thread the scheduler picks: read, examine, sort
//! and, where it can, render.

use std::sync::Mutex;

use super::scheduler::{self, Results, Visit, Visitor};
use super::{Walk, limit};
use crate::config::Shape;
use crate::entry::{Listing, Verdict};
use crate::gather::Caller;
use crate::gather::engine::planner::Subject;
use crate::gather::engine::policy::walkers::Work;
use crate::gather::mount::Kind;
use crate::gather::{Directory, Place};
use crate::render::formats::{Printer, Setting};
use crate::render::page::Page;
use crate::select::Follow;
use crate::sys::process::{self, PLENTY_OF_DESCRIPTORS};
use crate::sys::thread::lock;

/// How many bytes of results may wait for the main thread. More made no tree faster.
const BUDGET: usize = 1 << 20;
/// A larger directory is rendered as it is printed, so that its text is never all in memory.
const MOST_ROWS_IN_PAGE: usize = 8192;
/// Each quick directory cancels one slow one, so the count is held where it can soon fall again.
const MOST_SLOW_ANSWERS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Each directory is printed under its own heading, so workers can render it.
    Sections,
    /// The main thread renders the sorted directories.
    Listings,
    /// Directories are read for their sizes, listed or not, and stay unsorted.
    Measuring,
    /// The listed directories are read to find the empty ones, and stay unsorted.
    Pruning,
    /// The entries get their paths as names, and the main thread sorts them all together.
    Flat,
    /// Directories are sorted and cut to the limit, and nothing below them is read.
    Fitting,
}

pub enum Found {
    Page(Page),
    Directory(Directory),
}

pub struct Walker<'a> {
    walk: &'a Walk<'a>,
    purpose: Purpose,
    /// There is one directory, and nothing below it is read.
    is_alone: bool,
    conditions: Mutex<Conditions>,
}

/// What the latest visits have shown.
struct Conditions {
    /// `None` before the first.
    subject: Option<Subject>,
    descriptors: Option<usize>,
}

pub struct Tools<'a> {
    caller: Caller,
    pages: Option<Box<dyn Printer<'a> + 'a>>,
}

impl<'a> Walker<'a> {
    /// Walks the trees at `roots`, as `consume` asks for their directories.
    pub fn run(
        walk: &'a Walk<'a>,
        purpose: Purpose,
        roots: Vec<Place>,
        consume: &mut dyn FnMut(&mut Results<'_, Self>),
    ) {
        let goes_down = walk.config.view.selection.depth > 1 || purpose == Purpose::Measuring;
        let walker = Self {
            walk,
            purpose,
            is_alone: roots.len() == 1 && !goes_down,
            conditions: Mutex::new(Conditions {
                subject: None,
                descriptors: None,
            }),
        };
        // Paths make entries twice as large as they are reckoned to be.
        let budget = if purpose == Purpose::Flat {
            BUDGET / 2
        } else {
            BUDGET
        };
        scheduler::run(&walker, roots, budget, consume);
    }

    fn note_conditions(&self, directory: &Directory) {
        let mut conditions = lock(&self.conditions);
        let subject = conditions
            .subject
            .get_or_insert(Subject::on(directory.volume));
        subject.volume = directory.volume;
        subject.slow_answers = match directory.slow_answers {
            0 => subject.slow_answers.saturating_sub(1),
            more => MOST_SLOW_ANSWERS.min(subject.slow_answers + more),
        };
    }

    fn places_below(&self, directory: &Directory) -> Vec<Place> {
        let selection = &self.walk.config.view.selection;
        let may_be_link = selection.follow == Follow::Always;
        let wanted = match self.purpose {
            Purpose::Measuring => Verdict::MEASURED,
            _ => Verdict::ENTERED,
        };
        let entries = directory
            .listing()
            .entries
            .iter()
            .chain(&directory.contents().unlisted);
        let below = entries.filter(|entry| entry.verdict.contains(wanted));
        below
            .map(|entry| directory.place_of(entry, may_be_link))
            .collect()
    }

    /// Sorts a directory and applies the limit. Returns the places that are listed after it.
    fn arrange(&self, directory: &mut Directory) -> Vec<Place> {
        let config = self.walk.config;
        self.walk.sort(directory);
        if config.view.shape == Shape::Tree {
            limit::apply(config, directory);
        }
        let below = self.places_below(directory);
        if config.view.shape != Shape::Tree && config.view.cut.limit.is_some() {
            limit::apply(config, directory);
        }
        if config.view.has_summary {
            let rows = limit::shown(directory.listing());
            let rows = if config.layout.tree {
                &directory.listing().entries[..]
            } else {
                &rows
            };
            self.walk.count(rows, directory.depth);
        }
        below
    }

    /// Renders a directory, unless that must be left to the main thread.
    fn page(
        &self,
        tools: &mut Tools<'a>,
        listing: &Listing<'_>,
        knows_owners: bool,
    ) -> Option<Page> {
        let Walk {
            config,
            locale,
            diagnostics,
            ..
        } = self.walk;
        let suits_page = self.purpose == Purpose::Sections
            && tools.caller == Caller::Worker
            && listing.entries.len() <= MOST_ROWS_IN_PAGE;
        if !suits_page || !knows_owners || config.layout.dired || !listing.problems.is_empty() {
            return None;
        }
        let setting = Setting {
            config,
            locale,
            diagnostics,
        };
        let printer = tools.pages.get_or_insert_with(|| setting.printer());
        Some(Page::render(&mut **printer, |printer| {
            self.walk.section(printer, listing, true, 1)
        }))
    }
}

impl<'a> Visitor for Walker<'a> {
    type Place = Place;
    type Result = Found;
    type Tools = Tools<'a>;

    fn tools(&self, is_worker: bool) -> Tools<'a> {
        let caller = if is_worker {
            Caller::Worker
        } else if self.is_alone {
            Caller::Alone
        } else {
            Caller::InTurn
        };
        Tools {
            caller,
            pages: None,
        }
    }

    fn visit(&self, tools: &mut Tools<'a>, place: Place) -> Visit<Place, Found> {
        let Walk {
            config,
            gatherer,
            kept,
            fitted,
            ..
        } = self.walk;
        let held = match self.purpose {
            Purpose::Measuring => None,
            Purpose::Sections | Purpose::Listings if config.view.cut.fit.is_some() => {
                Some(fitted.take_or_close(&place))
            }
            _ => kept.take(&place),
        };
        let mut directory = held.unwrap_or_else(|| gatherer.directory(place, tools.caller));
        self.note_conditions(&directory);

        let mut page = None;
        let below = match self.purpose {
            Purpose::Measuring | Purpose::Pruning => self.places_below(&directory),
            Purpose::Fitting => {
                self.walk.sort(&mut directory);
                limit::apply(self.walk.config, &mut directory);
                Vec::new()
            }
            Purpose::Flat => {
                let below = self.places_below(&directory);
                self.walk.flatten(&mut directory);
                below
            }
            Purpose::Sections | Purpose::Listings => {
                // Before sorting, entries are in the order of the arena, which is quickest to go
                // through.
                directory.knows_owners = gatherer.owners.look_up(&directory.listing().entries);
                let below = self.arrange(&mut directory);
                page = self.page(tools, directory.listing(), directory.knows_owners);
                below
            }
        };
        Visit {
            below,
            size: page
                .as_ref()
                .map_or(directory.size(), |page| size_of::<Found>() + page.size()),
            result: page.map_or(Found::Directory(directory), Found::Page),
        }
    }

    fn workers(&self, unfinished: usize, workers: usize) -> usize {
        let gatherer = &self.walk.gatherer;
        let conditions = &mut *lock(&self.conditions);
        let count_descriptors = process::free_descriptors::<PLENTY_OF_DESCRIPTORS>;
        let work = Work {
            has_begun: conditions.subject.is_some(),
            unfinished,
            workers,
            descriptors: match conditions.subject {
                Some(_) => *conditions.descriptors.get_or_insert_with(count_descriptors),
                None => 0,
            },
            // Which path to a directory is the first decides how its errors are worded.
            is_sequential: self.purpose == Purpose::Measuring
                && gatherer.needs.follow == Follow::Always,
        };
        let unknown = &mut Subject::on(Kind::Other);
        (gatherer.planner).walkers(conditions.subject.as_mut().unwrap_or(unknown), &work)
    }

    fn is_quick(&self, place: &Place) -> bool {
        let is_near = |subject: Subject| subject.volume == Kind::Local && subject.slow_answers == 0;
        // As with GNU ls, a terminal has every line before a mount below can hang.
        !self.walk.config.destination.is_terminal()
            && place.depth > 1
            && lock(&self.conditions).subject.is_some_and(is_near)
    }
}

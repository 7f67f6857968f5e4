//! The unfinished directories of a depth-first walk, and the results that have not been taken yet.
//!
//! The unfinished directories form a stack, with the earliest on top. When one finishes, its
//! subdirectories replace it in the stack. Its result is *ready* if it was on top. If not, the
//! result is *early*, and is stored with the unfinished directory that comes before it.

use std::collections::VecDeque;

pub struct Visit<P, R> {
    pub result: R,
    /// What the result counts against the budget.
    pub size: usize,
    pub below: Vec<P>,
}

impl<P, R> Visit<P, R> {
    pub fn new(size: usize, below: Vec<P>, result: R) -> Self {
        Self {
            result,
            size,
            below,
        }
    }
}

/// The limits on the total size of the ready results and of the early ones.
#[derive(Clone, Copy)]
pub struct Budget {
    pub ready: usize,
    pub early: usize,
}

/// Identifies a directory while it is being visited.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ticket(u64);

pub struct WalkStack<P, R> {
    unfinished: Vec<Item<P, R>>,
    tickets_issued: u64,
    pub ready: ResultQueue<R>,
    pub early_size: usize,
}

struct Item<P, R> {
    stage: Stage<P>,
    /// The results that come after this directory and all below it, and before the next unfinished
    /// one.
    followers: ResultQueue<R>,
}

enum Stage<P> {
    Waiting(P),
    InProgress(Ticket),
}

/// Results in order, and their total size.
pub struct ResultQueue<R> {
    pub results: VecDeque<R>,
    pub size: usize,
}

impl<R> ResultQueue<R> {
    fn new() -> Self {
        Self {
            results: VecDeque::new(),
            size: 0,
        }
    }
}

impl<P, R> Item<P, R> {
    fn waiting(directory: P) -> Self {
        Self {
            stage: Stage::Waiting(directory),
            followers: ResultQueue::new(),
        }
    }
}

impl<P, R> WalkStack<P, R> {
    pub fn new(roots: Vec<P>) -> Self {
        Self {
            unfinished: roots.into_iter().rev().map(Item::waiting).collect(),
            tickets_issued: 0,
            ready: ResultQueue::new(),
            early_size: 0,
        }
    }

    pub fn unfinished(&self) -> usize {
        self.unfinished.len()
    }

    /// The index of the earliest unread directory, if the budget lets it be visited now.
    pub fn next_to_visit(&self, budget: Budget) -> Option<usize> {
        if self.ready.size >= budget.ready {
            return None;
        }
        for (index, item) in self.unfinished.iter().enumerate().rev() {
            match item.stage {
                Stage::Waiting(_) => return Some(index),
                Stage::InProgress(_)
                    if item.followers.size > 0 && self.early_size >= budget.early =>
                {
                    break;
                }
                Stage::InProgress(_) => {}
            }
        }
        None
    }

    pub fn next_directory(&self, budget: Budget) -> Option<&P> {
        match &self.unfinished[self.next_to_visit(budget)?].stage {
            Stage::Waiting(directory) => Some(directory),
            Stage::InProgress(_) => None,
        }
    }

    pub fn start(&mut self, budget: Budget) -> Option<(Ticket, P)> {
        let index = self.next_to_visit(budget)?;
        let ticket = Ticket(self.tickets_issued);
        let stage = std::mem::replace(&mut self.unfinished[index].stage, Stage::InProgress(ticket));
        let Stage::Waiting(directory) = stage else {
            return None;
        };
        self.tickets_issued += 1;
        Some((ticket, directory))
    }

    pub fn finish(&mut self, ticket: Ticket, visit: Visit<P, R>) {
        let has_ticket =
            |item: &Item<P, R>| matches!(item.stage, Stage::InProgress(own) if own == ticket);
        let Some(index) = self.unfinished.iter().rposition(has_ticket) else {
            return;
        };
        let mut earlier = self.unfinished.split_off(index + 1);
        let mut followers = self
            .unfinished
            .pop()
            .map_or_else(ResultQueue::new, |item| item.followers);
        self.unfinished
            .extend(visit.below.into_iter().rev().map(Item::waiting));
        if let Some(last_below) = self.unfinished.get_mut(index) {
            std::mem::swap(&mut last_below.followers, &mut followers);
        }

        let queue = match earlier.first_mut() {
            Some(previous) => {
                self.early_size += visit.size;
                &mut previous.followers
            }
            None => {
                self.early_size -= followers.size;
                &mut self.ready
            }
        };
        queue.size += visit.size + followers.size;
        queue.results.push_back(visit.result);
        queue.results.append(&mut followers.results);
        self.unfinished.append(&mut earlier);
    }
}

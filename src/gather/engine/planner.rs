//! Collects the facts about the machine that the policy needs, calls the policy, and prints its
//! decisions under `LSR_DEBUG=1`.

use super::policy::{self, Conditions, Decision, FEW_ENTRIES, Method, renderers, scan, walkers};
use crate::bytes::number::decimal;
use crate::gather::mount::Kind;
use crate::locale::Locale;
use crate::sys::engine::EngineChoice;
use crate::sys::process::{self, PLENTY_OF_DESCRIPTORS};
use crate::sys::{processors, stream};
use crate::text::width;

/// Listing this many entries takes a tenth of the usual period of a cgroup's CPU quota, so the
/// quota can be ignored.
const BRIEF_ENTRIES: usize = 2500;
/// Reading or rendering this many names takes about as long, without a stat for each.
const BRIEF_NAMES: usize = 8 * BRIEF_ENTRIES;

pub struct Planner<'a> {
    engine: EngineChoice,
    locale: &'a Locale,
    explains: bool,
}

/// What is known of the storage under one scan or walk, and the latest decision about it.
#[derive(Clone, Copy)]
pub struct StorageState {
    pub volume: Kind,
    pub slow_calls: usize,
    /// The latest decision, so that `LSR_DEBUG` prints only changes.
    latest: Option<Decision>,
}

/// The size of a job. Counting idle processors takes system calls, so a smaller job gets a rougher
/// count.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Size {
    TooSmallToShare,
    Brief,
    Long,
}

impl StorageState {
    pub fn on(volume: Kind) -> Self {
        Self {
            volume,
            slow_calls: 0,
            latest: None,
        }
    }
}

impl<'a> Planner<'a> {
    pub fn new(engine: EngineChoice, locale: &'a Locale) -> Self {
        let debug = process::nonempty_variable(c"LSR_DEBUG");
        Self {
            engine,
            locale,
            explains: debug.is_some_and(|value| value != b"0"),
        }
    }

    pub fn scan(
        &self,
        path: &[u8],
        storage: &mut StorageState,
        load: &scan::ScanLoad,
    ) -> scan::Plan {
        let size = match (load.names, load.to_stat) {
            (..=BRIEF_ENTRIES, ..=FEW_ENTRIES) => Size::TooSmallToShare,
            (..=BRIEF_NAMES, ..=BRIEF_ENTRIES) => Size::Brief,
            _ => Size::Long,
        };
        let conditions = self.conditions(storage, size);
        let plan = scan::plan(&conditions, load);
        if self.is_new_decision(storage, plan.decision) {
            let amount = (load.to_stat, "entries to stat");
            self.explain(path, amount, &conditions, plan.decision, plan.readers);
        }
        plan
    }

    /// How many workers a tree is to have. With none, the main thread visits the directories.
    pub fn walkers(&self, storage: &mut StorageState, load: &walkers::WalkLoad) -> usize {
        let is_small = load.workers == 0 && load.unfinished < walkers::FEW_DIRECTORIES;
        let size = if is_small {
            Size::TooSmallToShare
        } else {
            Size::Long
        };
        let conditions = self.conditions(storage, size);
        let decision = walkers::decide(&conditions, load);
        if self.is_new_decision(storage, decision) {
            let amount = (load.unfinished, "directories to visit");
            self.explain(b"tree", amount, &conditions, decision, 1);
        }
        match decision.method {
            Method::Threads(workers) => workers,
            Method::Inline | Method::Ring => 0,
        }
    }

    /// How many threads render a listing, including the thread that prints it.
    pub fn renderers(&self, volume: Kind, entries: usize, is_sequential: bool) -> usize {
        let size = match entries {
            ..renderers::LEAST_ENTRIES => Size::TooSmallToShare,
            renderers::LEAST_ENTRIES..=BRIEF_NAMES => Size::Brief,
            _ => Size::Long,
        };
        let descriptors = match size {
            Size::TooSmallToShare => 0,
            Size::Brief | Size::Long => process::free_descriptors::<PLENTY_OF_DESCRIPTORS>(),
        };
        let load = renderers::RenderLoad {
            entries,
            descriptors,
            is_sequential,
        };
        let conditions = self.conditions(&StorageState::on(volume), size);
        let decision = renderers::decide(&conditions, &load);
        if self.explains {
            self.explain(
                b"output",
                (entries, "entries to render"),
                &conditions,
                decision,
                1,
            );
        }
        match decision.method {
            Method::Threads(threads) => threads,
            Method::Inline | Method::Ring => 1,
        }
    }

    fn conditions(&self, storage: &StorageState, size: Size) -> Conditions {
        let is_slow = policy::significant_slow_calls(storage.volume, storage.slow_calls) > 0;
        Conditions {
            engine: self.engine,
            processors: match size {
                Size::TooSmallToShare if !self.explains && !is_slow => 1,
                Size::TooSmallToShare | Size::Brief => processors::idle(),
                Size::Long => processors::idle_within_quota(),
            },
            volume: storage.volume,
            slow_calls: storage.slow_calls,
        }
    }

    fn is_new_decision(&self, storage: &mut StorageState, decision: Decision) -> bool {
        self.explains && storage.latest.replace(decision) != Some(decision)
    }

    #[cold]
    fn explain(
        &self,
        name: &[u8],
        (count, counted): (usize, &str),
        conditions: &Conditions,
        decision: Decision,
        readers: usize,
    ) {
        let amount =
            |count: usize, unit: &str| [&decimal(count), &b" "[..], unit.as_bytes()].concat();
        let volume: &[u8] = match conditions.volume {
            Kind::Local => b"local",
            Kind::Proc => b"proc",
            Kind::Overlay => b"overlay",
            Kind::Network => b"network",
            Kind::Other => b"unknown",
        };
        let mut method = match decision.method {
            Method::Inline => b"inline".to_vec(),
            Method::Ring => b"ring".to_vec(),
            Method::Threads(count) => amount(count, "threads"),
        };
        if readers > 1 {
            method = [method, amount(readers, "readers")].join(&b", "[..]);
        }
        let facts = [
            amount(count, counted),
            amount(conditions.processors, "processors"),
            amount(conditions.slow_calls, "slow calls"),
            [volume, b" volume: ", &method].concat(),
        ];
        let mut line = b"lsr: debug: ".to_vec();
        width::push_printable(&mut line, name, self.locale);
        let facts = facts.join(&b", "[..]);
        line.extend([b": ", &facts[..], b" (", decision.reason.as_bytes(), b")\n"].concat());
        let _ = stream::write_stderr(&line);
    }
}

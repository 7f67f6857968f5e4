//! Chooses how work is done. The choice changes the speed, and never the output.
//!
//! There are three decisions, each made by one function that nothing overrides: how to [`scan`] one
//! directory, how many [`walkers`] a tree gets, and how many [`renderers`] a listing gets. The
//! first two are made again whenever more is known. `LSR_DEBUG=1` prints each new decision.

pub mod renderers;
pub mod scan;
pub mod walkers;

use std::time::Duration;

use crate::gather::mount::Kind;
use crate::sys::engine::EngineChoice;

/// Starting the ring or a thread costs about as much as a stat of this many local entries.
pub const FEW_ENTRIES: usize = 48;
/// A stat from the cache takes a few microseconds, and the quickest from a server about this long.
pub const SLOW_CALL: Duration = Duration::from_micros(100);

const PROC_SHOWS_THREADS: &str = "/proc would show lsr's own threads";
const ONE_PROCESSOR: &str = "no other processor is idle";
const SCARCE_DESCRIPTORS: &str = "descriptors are scarce";
const TOO_LITTLE: &str = "there is too little to share";

/// The inputs that all three decisions share.
#[derive(Clone, Copy)]
pub struct Conditions {
    pub engine: EngineChoice,
    /// The number of idle processors, including the one that lsr runs on.
    pub processors: usize,
    pub volume: Kind,
    /// How many calls have been slow lately.
    pub slow_calls: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// The calling thread makes synchronous calls.
    Inline,
    Ring,
    /// The given number of threads make synchronous calls.
    Threads(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    pub method: Method,
    pub reason: &'static str,
}

impl Decision {
    fn inline(reason: &'static str) -> Self {
        Self {
            method: Method::Inline,
            reason,
        }
    }

    fn threads(count: usize, reason: &'static str) -> Self {
        Self {
            method: Method::Threads(count),
            reason,
        }
    }
}

/// The number of slow calls, less those that chance can explain.
pub fn significant_slow_calls(volume: Kind, count: usize) -> usize {
    /// A thread can be preempted just after lsr's own pages were read from a disk. A cold directory
    /// causes more slow calls than this.
    const EXPLAINED_BY_PREEMPTION: usize = 2;
    count.saturating_sub(if volume == Kind::Local {
        EXPLAINED_BY_PREEMPTION
    } else {
        0
    })
}

impl Conditions {
    fn is_local(&self) -> bool {
        self.volume == Kind::Local
    }

    fn useful_processors(&self) -> usize {
        /// With more processors, threads mostly contend for the kernel's locks.
        const MOST: usize = 8;
        self.processors.min(MOST)
    }

    fn is_slow(&self) -> bool {
        significant_slow_calls(self.volume, self.slow_calls) > 0
    }

    /// How many calls are worth making at once. Waiting needs no processor, so slow calls add to
    /// this however busy the machine is.
    fn requests(&self) -> usize {
        /// Requests to a server or a disk overlap up to about this number. Further threads cost
        /// more than they save.
        const MOST: usize = 128;
        /// The threads that each slow call adds. One outlier then costs little, and slow storage
        /// gets all its threads after three round trips.
        const PER_SLOW_CALL: usize = 12;
        let slow_calls = significant_slow_calls(self.volume, self.slow_calls);
        MOST.min(self.useful_processors() + PER_SLOW_CALL * slow_calls)
    }
}

#[cfg(test)]
impl Conditions {
    const IDLE: Self = Self {
        engine: EngineChoice::Auto,
        processors: 2,
        volume: Kind::Local,
        slow_calls: 0,
    };
    const BUSY: Self = Self::with(1);
    const DEMANDED: Self = Self {
        engine: EngineChoice::Ring,
        ..Self::IDLE
    };

    const fn with(processors: usize) -> Self {
        Self {
            processors,
            ..Self::IDLE
        }
    }

    const fn on(volume: Kind, slow_calls: usize) -> Self {
        Self {
            volume,
            slow_calls,
            ..Self::IDLE
        }
    }
}

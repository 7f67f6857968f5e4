//! How many threads render the lines of a listing that has been gathered.

use super::{
    Conditions, Decision, ONE_PROCESSOR, PROC_SHOWS_THREADS, SCARCE_DESCRIPTORS, TOO_LITTLE,
};
use crate::gather::mount::Kind;

/// Rendering this many entries takes a few times as long as starting a thread.
const ENTRIES_PER_RENDERER: usize = 1500;
/// Fewer entries are always rendered by one thread.
pub const LEAST_ENTRIES: usize = 2 * ENTRIES_PER_RENDERER;

#[derive(Clone, Copy)]
pub struct RenderLoad {
    pub entries: usize,
    /// How many more descriptors can be opened.
    pub descriptors: usize,
    /// Whether each line depends on the lines before it, as the offsets of `--dired` do.
    pub is_sequential: bool,
}

/// With one thread throughout, `-al` takes 5% longer over 100,000 entries.
pub fn decide(conditions: &Conditions, load: &RenderLoad) -> Decision {
    let threads = (conditions.useful_processors()).min(load.entries / ENTRIES_PER_RENDERER);
    if load.entries < LEAST_ENTRIES {
        Decision::inline(TOO_LITTLE)
    } else if conditions.volume == Kind::Proc {
        Decision::inline(PROC_SHOWS_THREADS)
    } else if load.is_sequential {
        Decision::inline("each line depends on those before")
    } else if threads == 1 {
        Decision::inline(ONE_PROCESSOR)
    } else if load.descriptors < threads {
        // Each thread may open a locale file, and would silently fall back to the C locale if it
        // could not.
        Decision::inline(SCARCE_DESCRIPTORS)
    } else {
        Decision::threads(threads, "lines do not depend on each other")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gather::engine::policy::Conditions as C;
    use crate::gather::engine::policy::Method::{self, Inline, Threads};

    const LARGE: RenderLoad = RenderLoad {
        entries: 1_000_000,
        descriptors: 128,
        is_sequential: false,
    };

    #[rustfmt::skip]
    const TABLE: &[(C, RenderLoad, Method)] = &[
        (C::IDLE, LARGE, Threads(2)),
        (C::BUSY, LARGE, Inline),
        (C::with(64), LARGE, Threads(8)),
        (C::with(8), RenderLoad { entries: 2999, ..LARGE }, Inline),
        (C::with(8), RenderLoad { entries: 5000, ..LARGE }, Threads(3)),
        (C::IDLE, RenderLoad { descriptors: 1, ..LARGE }, Inline),
        (C::IDLE, RenderLoad { is_sequential: true, ..LARGE }, Inline),
        (C::on(Kind::Proc, 0), LARGE, Inline),
    ];

    #[test]
    fn the_renderers_suit_the_listing() {
        for (row, (conditions, load, method)) in TABLE.iter().enumerate() {
            assert_eq!(decide(conditions, load).method, *method, "row {row}");
        }
    }
}

//! What the step that selects has decided about an entry.

bitflags::bitflags! {
    /// What a view does with an entry.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Verdict: u8 {
        /// It has a row, unless a later step cuts that.
        const SHOWN = 1 << 0;
        /// It is a directory whose entries could be shown, at any depth.
        const SEARCHED = 1 << 1;
        /// It is searched, and within the depth. So it gets a listing.
        const ENTERED = 1 << 2;
        /// It adds its own size to the totals.
        const COUNTED = 1 << 3;
        /// It is a directory whose entries could be counted.
        const MEASURED = 1 << 4;
        /// It passes the tests of a search. A directory that does not is only a way to what does.
        const MATCHED = 1 << 5;
        /// It is a directory that counts with all below it, found or not.
        const WHOLE = 1 << 6;
    }
}

impl Verdict {
    /// What a filter allows of an entry that it has nothing against.
    pub const ALL: Self = Self::ONLY_COUNTED.union(Self::SHOWN).union(Self::SEARCHED);
    pub const ONLY_COUNTED: Self = Self::COUNTED.union(Self::MEASURED).union(Self::MATCHED);

    pub fn all_unless(is_ruled_out: bool, rest: Self) -> Self {
        if is_ruled_out { rest } else { Self::ALL }
    }

    /// What a test of a search allows.
    pub fn matched_if(passes: bool) -> Self {
        Self::all_unless(!passes, Self::ALL - Self::MATCHED)
    }

    /// Whether any step has a use for the entry.
    pub fn matters(self) -> bool {
        self.intersects(Self::SHOWN | Self::SEARCHED | Self::COUNTED | Self::MEASURED)
    }
}

//! The filters' decision about an entry.

bitflags::bitflags! {
    /// What a view does with an entry.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Verdict: u8 {
        /// The entry gets a row, unless a later step cuts it.
        const SHOWN = 1 << 0;
        /// The entry is a directory whose entries could be shown, at any depth.
        const CONTENTS_SHOWN = 1 << 1;
        /// The directory is searched and within the depth limit, so it gets a listing.
        const ENTERED = 1 << 2;
        /// The entry adds its own size to the totals.
        const COUNTED = 1 << 3;
        /// The entry is a directory whose entries could be counted.
        const CONTENTS_COUNTED = 1 << 4;
        /// The entry passes the tests of a search. A directory that fails them is shown only as an
        /// ancestor of a match.
        const MATCHED = 1 << 5;
        /// The entry is a directory that counts with everything below it, matching or not.
        const COUNTS_ALL_BELOW = 1 << 6;
        /// The entry's row is there for its own sake, and not for what lies below it.
        const SELECTED = 1 << 7;
    }
}

impl Verdict {
    /// The verdict of a filter that accepts the entry.
    pub const ALL: Self = Self::ONLY_COUNTED
        .union(Self::SELECTED)
        .union(Self::SHOWN)
        .union(Self::CONTENTS_SHOWN);
    pub const ONLY_COUNTED: Self = Self::COUNTED
        .union(Self::CONTENTS_COUNTED)
        .union(Self::MATCHED);

    pub fn all_unless(is_ruled_out: bool, rest: Self) -> Self {
        if is_ruled_out { rest } else { Self::ALL }
    }

    /// The verdict of a search's test. A failed test removes only `MATCHED`.
    pub fn matched_if(passes: bool) -> Self {
        Self::all_unless(!passes, Self::ALL - Self::MATCHED)
    }

    /// Whether any step has a use for the entry.
    pub fn matters(self) -> bool {
        self.intersects(Self::SHOWN | Self::CONTENTS_SHOWN | Self::COUNTED | Self::CONTENTS_COUNTED)
    }
}

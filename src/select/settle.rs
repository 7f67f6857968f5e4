//! Turns what the filters allow of an entry into its verdict, by the entry's type and its parent.

use super::{Parent, Selection};
use crate::bytes::path;
use crate::entry::{Entry, FileType, Verdict};

impl Selection {
    /// Narrows `allowed` to what applies to this entry under this parent.
    #[inline(always)]
    pub(super) fn settle(
        &self,
        entry: &Entry<'_>,
        allowed: Verdict,
        parent: &Parent<'_>,
    ) -> Verdict {
        let mut verdict = allowed;
        if !parent.verdict.contains(Verdict::CONTENTS_SHOWN) {
            verdict -= Verdict::SHOWN | Verdict::CONTENTS_SHOWN;
        }
        let is_dot = parent.depth > 0 && path::is_dot_or_dot_dot(entry.name);
        if is_dot || !parent.verdict.contains(Verdict::CONTENTS_COUNTED) {
            verdict -= Verdict::COUNTED | Verdict::CONTENTS_COUNTED;
        }
        let is_match = verdict.contains(Verdict::MATCHED);
        let is_inside_match = parent.verdict.contains(Verdict::COUNTS_ALL_BELOW);
        let may_have_row = verdict.contains(Verdict::SHOWN);
        if !is_match || !may_have_row || is_dot {
            verdict -= Verdict::SELECTED;
        }
        if !is_match {
            verdict -= Verdict::SHOWN;
            verdict.set(
                Verdict::COUNTED,
                is_inside_match && verdict.contains(Verdict::COUNTED),
            );
        }
        let can_open = !entry.has_failed() || self.opens_after_failed_stat;
        let has_entries = entry.mode.is_directory()
            || (parent.enters_links
                && entry.mode.kind() == FileType::Symlink
                && allowed.contains(Verdict::CONTENTS_SHOWN));
        if is_dot || !has_entries || !can_open {
            return verdict - Verdict::CONTENTS_SHOWN - Verdict::CONTENTS_COUNTED;
        }
        self.settle_directory(verdict, allowed, parent)
    }

    /// Decides whether a directory is entered, and how much of it counts. `verdict` is what it would
    /// get as a file.
    fn settle_directory(
        &self,
        mut verdict: Verdict,
        allowed: Verdict,
        parent: &Parent<'_>,
    ) -> Verdict {
        let is_match = allowed.contains(Verdict::MATCHED);
        let is_inside_match = parent.verdict.contains(Verdict::COUNTS_ALL_BELOW);
        let may_have_row =
            allowed.contains(Verdict::SHOWN) && parent.verdict.contains(Verdict::CONTENTS_SHOWN);
        let is_whole = self.totals_include_match_contents
            || (self.stops_at_match && allowed.contains(Verdict::SELECTED));
        verdict.set(
            Verdict::COUNTS_ALL_BELOW,
            is_inside_match || (is_match && is_whole),
        );
        let is_partly_counted = (self.is_search && !verdict.contains(Verdict::COUNTS_ALL_BELOW))
            || (parent.enters_links && verdict.contains(Verdict::CONTENTS_SHOWN));
        if self.selects_only_whole && is_partly_counted {
            verdict -= Verdict::SELECTED;
        }
        if self.stops_at_match && verdict.contains(Verdict::SELECTED) {
            verdict -= Verdict::CONTENTS_SHOWN;
        }
        // A directory without a row of its own can only be an ancestor of a match.
        verdict.set(
            Verdict::MATCHED,
            is_match && (may_have_row || !self.is_search),
        );
        if self.shows_ancestors && may_have_row {
            verdict |= Verdict::SHOWN;
        }
        let is_within_depth = match self.depth_of_view {
            Some(last) if parent.depth >= last => {
                let has_row = parent.depth > last || verdict.contains(Verdict::SHOWN);
                has_row && !verdict.contains(Verdict::SELECTED)
            }
            _ => parent.depth < self.depth,
        };
        if verdict.contains(Verdict::CONTENTS_SHOWN)
            && is_within_depth
            && parent.verdict.contains(Verdict::ENTERED)
        {
            verdict |= Verdict::ENTERED;
            if self.shows_entered && (parent.depth > 0 || self.shows_roots) {
                verdict |= Verdict::SHOWN;
            }
        }
        verdict
    }
}

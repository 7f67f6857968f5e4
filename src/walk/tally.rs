//! Counts the rows for `--summary`.

use super::Walk;
use crate::config::Shape;
use crate::entry::Entry;
use crate::sys::thread::lock;
use crate::text::path;

impl Walk<'_> {
    /// Counts the rows of a directory at `depth`. The operands are at depth 0.
    pub(super) fn count(&self, rows: &[Entry<'_>], depth: usize) {
        let config = self.config;
        if !config.view.has_summary {
            return;
        }
        let mut tally = lock(&self.tally);
        // As in tree, the top counts only if something is below it.
        let shows_top =
            depth == 1 && config.view.selection.recursive && config.view.shape != Shape::Flat;
        tally.directories += u64::from(shows_top && !rows.is_empty());
        for entry in rows {
            let is_listed = match depth {
                0 => entry.mode.is_directory() && config.view.selection.depth > 0,
                _ if path::is_dot_or_dot_dot(entry.name) => continue,
                _ => config.view.shape == Shape::Flat || entry.is_entered(),
            };
            if is_listed && depth == 0 {
                continue;
            }
            if entry.leads_to_directory() {
                tally.directories += 1;
            } else {
                tally.files += 1;
            }
            // A directory's total stands in for the files that get no row.
            let has_size =
                !entry.mode.is_directory() || (config.columns.switches.total_size && !is_listed);
            if let Some(details) = entry.details().filter(|_| has_size) {
                tally.bytes = tally.bytes.saturating_add(details.size);
            }
        }
    }
}

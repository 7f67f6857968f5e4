//! Stats the operands, as if they were the entries of one directory.

use std::sync::Mutex;

use bumpalo_herd::Herd;

use super::Caller;
use super::directory::{Arena, Directory};
use super::engine::queue::Queue;
use super::engine::scan::{Scan, State};
use super::mount::Kind;
use super::read::open;
use super::stat::StatContext;
use super::stat::acl::LabelPolicy;
use super::{Gatherer, engine};
use crate::entry::{Entry, FileType, Listing, Mode, Verdict};

impl Gatherer<'_> {
    /// The operands as the entries of a directory, including those whose stat failed.
    pub fn operands(&self, names: &[&'static [u8]]) -> Directory {
        let arena = Arena::new(Herd::new(), |herd| {
            let entries = names.iter().map(|name| Entry::new(name, Mode::UNKNOWN));
            let queue = Queue::new(entries.collect::<Vec<_>>().into(), names.len(), None);
            let scan = Scan {
                gatherer: self,
                path: b"operands",
                caller: Caller::InTurn,
                parent: self.selection.top(self.locale),
                context: StatContext {
                    request: self.request,
                    needs: &self.request.listed,
                    directory: None,
                    prefix: b"",
                    has_real_path: false,
                    labels: &LabelPolicy::new(None),
                },
                herd,
                state: Mutex::new(State::new(queue)),
            };

            let as_root =
                |name: &&'static [u8]| Entry::new(name, Mode::of_type(FileType::Directory));
            let mut listing = Listing {
                entries: match self.request.has_only_names {
                    true => names.iter().map(as_root).collect(),
                    false => engine::run(scan).entries,
                },
                ..Listing::default()
            };
            open::add_problems_of_entries(&mut listing, &herd.get(), true);
            for root in &mut listing.entries {
                if self
                    .request
                    .paths_below(root.name)
                    .is_some_and(|paths| !paths.has(b""))
                {
                    root.verdict -= Verdict::COUNTED | Verdict::SELECTED;
                }
                if self.request.is_given_alone(root.name) {
                    root.verdict -= Verdict::CONTENTS_SHOWN;
                }
            }
            listing
        });
        Directory {
            volume: Kind::Other,
            ..Directory::holding(arena, 0)
        }
    }
}

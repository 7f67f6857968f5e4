//! A [`Place`] is a directory that is still to be read, and a [`Directory`] is what was found
//! there.
//!
//! Both own all that they refer to, so either can be sent to another thread.

use std::borrow::Cow;
use std::sync::{Arc, Mutex};

use bumpalo_herd::{Herd, Member};
use rustc_hash::FxHashSet;

use super::mount::Kind;
use crate::bytes::SharedPath;
use crate::entry::{Entry, FileType, Identity, Listing, Verdict};
use crate::locale::Locale;
use crate::select::Parent;
use crate::sys::thread::lock;
use crate::text::path_set::PathSet;

/// Up to this depth, a loop is sought by going through all of a directory's ancestors.
const SHALLOW: usize = 64;

/// The directories that have been visited below one directory at depth `SHALLOW`, and its
/// ancestors.
type Met = Arc<Mutex<FxHashSet<Identity>>>;

pub struct Place {
    pub path: SharedPath,
    /// An operand is at depth 1, and so are its entries.
    pub depth: usize,
    /// The length of the operand at the start of `path`, without trailing slashes.
    pub(super) operand_length: usize,
    /// The verdict on the directory's entry in its parent.
    pub verdict: Verdict,
    /// Whether to skip the directory if another path has led to it. Set for totals that follow
    /// links.
    pub is_read_once: bool,
    pub(super) parent: Option<Arc<Ancestor>>,
    /// The canonical path, if it is needed and follows from the parent's.
    pub(super) real_path: Option<SharedPath>,
    /// With `--from-paths`, the paths that are listed in place of the directory's own entries.
    pub(super) given: Option<PathSet>,
    /// Whether the directory is deleted, so that only git knows its entries.
    pub is_deleted: bool,
}

/// What subdirectories need to know of a directory above them.
pub(super) struct Ancestor {
    /// The directory's name in its parent, or the whole path of an operand.
    pub name: Vec<u8>,
    pub depth: usize,
    pub identity: Identity,
    pub parent: Option<Arc<Ancestor>>,
    pub met: Option<Met>,
}

self_cell::self_cell! {
    pub(super) struct Arena {
        // Each thread that helps with the directory has a bump arena of its own in the herd.
        owner: Herd,
        #[covariant]
        dependent: Listing,
    }
}

pub struct Directory {
    pub(super) arena: Arena,
    /// 0 for the operands.
    pub depth: usize,
    pub verdict: Verdict,
    /// This directory as an ancestor of its subdirectories. `None` if it could not be opened.
    pub(super) itself: Option<Arc<Ancestor>>,
    /// `None` if even the directory's stat failed.
    pub identity: Option<Identity>,
    /// How many entries take room in the arena, including those that were removed from the listing.
    pub entries_in_arena: usize,
    /// The 512-byte blocks of the directory itself, if totals are wanted.
    pub own_blocks: u64,
    pub(super) operand_length: usize,
    /// See [`Place::given`].
    pub(super) given: Option<PathSet>,
    /// Whether links are followed, so that an entry with a directory's type may be a link.
    pub(super) follows_links: bool,
    pub is_deleted: bool,
    pub volume: Kind,
    /// How many calls to the file system were slow.
    pub slow_calls: usize,
}

impl Place {
    fn operand(path: &[u8], verdict: Verdict) -> Self {
        Self {
            path: path.into(),
            depth: 1,
            operand_length: path
                .iter()
                .rposition(|&byte| byte != b'/')
                .map_or(0, |last| last + 1),
            verdict,
            is_read_once: false,
            parent: None,
            real_path: None,
            given: None,
            is_deleted: false,
        }
    }

    /// Whether the directory gets a listing. If not, it is read only for a total, or to see if it
    /// is empty.
    pub fn is_listed(&self) -> bool {
        self.verdict.contains(Verdict::ENTERED)
    }

    /// See [`Ancestor::name`].
    pub(super) fn name(&self) -> Cow<'_, [u8]> {
        match self.parent {
            Some(_) => self.path.last_name().into(),
            None => self.path.bytes(),
        }
    }

    /// Whether the directory with this `identity` is one of its own ancestors.
    pub(super) fn is_loop(&self, identity: Identity) -> bool {
        let Some(parent) = &self.parent else {
            return false;
        };
        let is_new = parent
            .met
            .as_ref()
            .is_some_and(|met| lock(met).insert(identity));
        !is_new
            && parent
                .lineage()
                .any(|ancestor| ancestor.identity == identity)
    }

    /// Makes the opened directory an ancestor for its subdirectories. The parent moves from `self`
    /// into the result.
    pub(super) fn make_ancestor(&mut self, identity: Identity) -> Ancestor {
        let mut itself = Ancestor {
            name: self.name().to_vec(),
            depth: self.depth,
            identity,
            met: self.parent.as_ref().and_then(|parent| parent.met.clone()),
            parent: self.parent.take(),
        };
        if self.depth == SHALLOW {
            let above = itself.lineage().map(|ancestor| ancestor.identity).collect();
            itself.met = Some(Arc::new(Mutex::new(above)));
        }
        itself
    }
}

impl Ancestor {
    /// This directory, and then its ancestors.
    pub fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |ancestor| ancestor.parent.as_deref())
    }
}

impl Drop for Ancestor {
    /// Dropping a deep chain by recursion would overflow a small stack.
    fn drop(&mut self) {
        while let Some(mut parent) = self.parent.take().and_then(Arc::into_inner) {
            self.parent = parent.parent.take();
        }
    }
}

impl Directory {
    /// A directory that is not read from the disk, and starts without entries.
    pub fn empty(depth: usize) -> Self {
        Self::holding(Arena::new(Herd::new(), |_| Listing::default()), depth)
    }

    /// Wraps an arena whose entries were not read from a directory.
    pub(super) fn holding(arena: Arena, depth: usize) -> Self {
        Self {
            arena,
            depth,
            verdict: Verdict::ALL | Verdict::ENTERED,
            itself: None,
            identity: None,
            entries_in_arena: 0,
            own_blocks: 0,

            operand_length: 0,
            given: None,
            follows_links: false,
            is_deleted: false,
            volume: Kind::Local,
            slow_calls: 0,
        }
    }

    /// The same directory with its problems, and an arena that holds nothing else.
    pub fn without_entries(&self) -> Self {
        let old = self.listing();
        let arena = Arena::new(Herd::new(), |herd| {
            let arena = herd.get();
            Listing {
                path: old.path.clone(),
                real_path: old.real_path.clone(),
                entries: Vec::new(),
                hidden_names: Vec::new(),
                problems: old
                    .problems
                    .iter()
                    .map(|problem| problem.copy_into(&arena))
                    .collect(),
                is_ignored: old.is_ignored,
            }
        });
        Self {
            arena,
            itself: self.itself.clone(),
            entries_in_arena: 0,
            ..*self
        }
    }

    /// An allocator for whatever must live as long as the entries.
    pub fn arena(&self) -> Member<'_> {
        self.arena.borrow_owner().get()
    }

    pub fn listing(&self) -> &Listing<'_> {
        self.arena.borrow_dependent()
    }

    /// See [`Place::is_listed`].
    pub fn is_listed(&self) -> bool {
        self.verdict.contains(Verdict::ENTERED)
    }

    /// What the filters need to know of this directory, which is at `path`.
    pub fn as_parent<'p>(&self, path: &'p [u8], locale: &'p Locale) -> Parent<'p> {
        Parent {
            path,
            operand_length: self.operand_length,
            depth: self.depth,
            verdict: self.verdict,
            device: self.identity.map(|(device, _)| device),
            is_ignored: false,
            enters_links: self.given.is_some(),
            follows_links: self.follows_links,
            locale,
        }
    }

    /// Lends the listing to `change`, with the arena for whatever it adds.
    pub fn edit<R>(
        &mut self,
        change: impl for<'a> FnOnce(&Member<'a>, &mut Listing<'a>) -> R,
    ) -> R {
        self.arena
            .with_dependent_mut(|herd, listing| change(&herd.get(), listing))
    }

    /// The place of a subdirectory, or of an operand.
    pub fn place_of(&self, entry: &Entry<'_>, mut verdict: Verdict) -> Place {
        if self.depth == 0 {
            return Place {
                is_deleted: entry.is_deleted(),
                ..Place::operand(entry.name, verdict)
            };
        }
        let name = entry.name;
        let is_deleted = entry.is_deleted();
        let listing = self.listing();
        let is_link = entry.mode.kind() == FileType::Symlink;
        // A link that is counted adds its own blocks, and not those of its target.
        verdict.set(
            Verdict::COUNTED,
            verdict.contains(Verdict::COUNTED) && !is_link,
        );
        // Unless the name may be a link, its real path follows from this one.
        let real_path = listing
            .real_path
            .as_ref()
            .filter(|_| is_deleted || !(self.follows_links || is_link));
        Place {
            path: listing.path.join(name),
            depth: self.depth + 1,
            operand_length: self.operand_length,
            verdict,
            is_read_once: false,
            parent: self.itself.clone(),
            given: self
                .given
                .map(|given| given.below(name))
                .filter(|below| !below.is_empty()),
            is_deleted,
            real_path: real_path.map(|real_path| real_path.join(name)),
        }
    }

    /// The approximate memory use, in bytes.
    pub fn size(&self) -> usize {
        const BYTES_PER_ENTRY: usize = 112;
        size_of::<Self>()
            + self.listing().path.own_size()
            + (1 + self.entries_in_arena) * BYTES_PER_ENTRY
    }
}

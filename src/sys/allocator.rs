//! The global allocator: free lists by size over a few large mappings.
//!
//! musl's malloc maps and unmaps so often that it would double the system calls of a small listing.
//! Each thread caches some freed blocks, and trades them with the heap a whole list at a time. The
//! main thread frees what the workers allocate, so single blocks would keep them all at the lock.
//!
//! Owning the allocator also turns a failed allocation into GNU's message instead of an abort.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;
use std::ptr::{self, null_mut};
use std::sync::Mutex;

use rustix::mm::{
    Advice, MapFlags, MremapFlags, ProtFlags, madvise, mmap_anonymous, mremap, munmap,
};

use super::thread::lock;
use super::{process, stream};

/// Larger blocks get a mapping of their own, which grows without a copy.
const LARGEST_BLOCK: usize = 512 << 10;
/// Has room for a [`FreeBlock`].
const SMALLEST_BLOCK: usize = 16;
const LARGEST_ALIGNMENT: usize = 64;
/// The alignment that `mmap` and `mremap` guarantee on every architecture.
const SMALLEST_PAGE: usize = 4 << 10;
const HUGE_PAGE: usize = 2 << 20;
const REGION: usize = 2 * HUGE_PAGE;
/// A heap that outgrows this many regions continues in huge pages, whose waste is then a small
/// share. The switch saves 5% of `-l --tree --total-size /usr`.
const MOST_SMALL_REGIONS: usize = 4;
/// A thread caches this many blocks of each size up to `LARGEST_CACHED`.
const MOST_CACHED: u8 = 16;
const LARGEST_CACHED: usize = 32 << 10;
const CACHED_SIZES: usize = LARGEST_CACHED.ilog2() as usize + 1;

thread_local! {
    /// For each power of two, a list of free blocks, and its length.
static THREAD_CACHE: [Cell<(*mut FreeBlock, u8)>; CACHED_SIZES] =
        const { [const { Cell::new((null_mut(), 0)) }; CACHED_SIZES] };
}

// A sanitizer must see each allocation, and does not see these mappings.
#[cfg_attr(not(any(test, sanitized)), global_allocator)]
static ALLOCATOR: Allocator = Allocator::new();

struct Allocator(Mutex<Heap>);

/// The start of a block that is not in use.
struct FreeBlock {
    next: *mut FreeBlock,
    /// Only set in the first block of a list that the heap holds.
    next_list: *mut FreeBlock,
}

struct Heap {
    /// For each power of two, a stack of lists. A list is a full cache, or one block of a size that
    /// is not cached.
    free: [*mut FreeBlock; LARGEST_BLOCK.ilog2() as usize + 1],
    unused: *mut u8,
    unused_length: usize,
    regions: usize,
    uses_huge_pages: bool,
}

// SAFETY: the pointers lead to memory that only the heap refers to, whichever thread holds it.
unsafe impl Send for Heap {}

impl Allocator {
    const fn new() -> Self {
        Self(Mutex::new(Heap {
            free: [null_mut(); _],
            unused: null_mut(),
            unused_length: 0,
            regions: 0,
            uses_huge_pages: false,
        }))
    }
}

impl Heap {
    fn start_region(&mut self) {
        self.unused = map(REGION);
        self.unused_length = REGION;
        self.regions += 1;
        self.uses_huge_pages |= self.regions > MOST_SMALL_REGIONS;
        if self.uses_huge_pages {
            self.advise_huge_pages();
        }
    }

    /// Skips to the next address where a huge page can start, if the region has one.
    fn advise_huge_pages(&mut self) {
        let gap = self.unused.addr().wrapping_neg() % HUGE_PAGE;
        if self.unused_length >= gap + HUGE_PAGE {
            self.unused = self.unused.wrapping_add(gap);
            self.unused_length -= gap;
            // SAFETY: the range is the end of the heap's own mapping, and the advice changes no
            // contents.
            let _ = unsafe {
                madvise(
                    self.unused.cast(),
                    self.unused_length,
                    Advice::LinuxHugepage,
                )
            };
        }
    }
}

/// Asks for huge pages from now on. A huge page holds 512 normal pages, and faulting it in costs as
/// much as about a hundred of them.
pub fn use_huge_pages() {
    let heap = &mut *lock(&ALLOCATOR.0);
    if !std::mem::replace(&mut heap.uses_huge_pages, true) {
        heap.advise_huge_pages();
    }
}

/// Populates the pages for the next `bytes` in one call, which is quicker than a fault for each.
pub fn prefault(bytes: usize) {
    let heap = &mut *lock(&ALLOCATOR.0);
    // Where pages are larger, the call mostly fails, and there are few faults to save.
    let start = heap
        .unused
        .map_addr(|address| address & !(SMALLEST_PAGE - 1));
    let length = bytes.min(heap.unused_length);
    // SAFETY: the range lies in the heap's own mapping, and the advice changes no contents.
    let _ = unsafe { madvise(start.cast(), length, Advice::LinuxPopulateWrite) };
}

/// The size of the block that serves `layout`, or `None` if it needs a mapping.
#[inline(always)]
fn block_size(layout: Layout) -> Option<usize> {
    let fits = layout.size() <= LARGEST_BLOCK && layout.align() <= LARGEST_ALIGNMENT;
    // Only the highest bit counts below, so joining the three by `|` picks the greatest.
    let last_byte = layout.size().saturating_sub(1) | (layout.align() - 1) | (SMALLEST_BLOCK - 1);
    fits.then_some(2 << last_byte.ilog2())
}

/// Takes a free block of this size from the thread's cache.
fn take_cached(size: usize) -> Option<*mut u8> {
    THREAD_CACHE.with(|cache| {
        let list = cache.get(size.ilog2() as usize)?;
        let (block, length) = list.get();
        let length = length.checked_sub(1)?;
        // SAFETY: the blocks of a cache are free, and `put_in_cache` has linked them.
        list.set((unsafe { (*block).next }, length));
        Some(block.cast())
    })
}

/// Returns the list that the heap must take: the cache if that was full, or the block if its size
/// is not cached.
///
/// # Safety
/// The block must be free, and of this size.
unsafe fn put_in_cache(block: *mut FreeBlock, size: usize) -> Option<*mut FreeBlock> {
    THREAD_CACHE.with(|cache| {
        let Some(list) = cache.get(size.ilog2() as usize) else {
            return Some(block);
        };
        let (first, length) = list.get();
        // SAFETY: the block is free, and is large and aligned enough.
        unsafe { (*block).next = first };
        list.set((block, length % MOST_CACHED + 1));
        (length == MOST_CACHED).then_some(first)
    })
}

/// Makes the rest of one of the heap's lists this thread's cache, which must be empty.
///
/// # Safety
/// `first` must begin a list of this size that has just been taken from the heap.
unsafe fn fill_cache(first: *mut FreeBlock, size: usize) {
    THREAD_CACHE.with(|cache| {
        if let Some(list) = cache.get(size.ilog2() as usize) {
            // SAFETY: a list of a cached size was a full cache, whose blocks are linked.
            list.set((unsafe { (*first).next }, MOST_CACHED - 1));
        }
    });
}

fn map(length: usize) -> *mut u8 {
    // SAFETY: a new private mapping at an address of the kernel's choice aliases nothing.
    unsafe {
        mmap_anonymous(
            null_mut(),
            length,
            ProtFlags::READ | ProtFlags::WRITE,
            MapFlags::PRIVATE,
        )
    }
    .unwrap_or_else(|_| exhausted())
    .cast()
}

fn exhausted() -> ! {
    // Several threads can run out at once. The first never releases the lock, so the others print
    // nothing.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = lock(&TURN);
    for part in [process::short_name(), b": memory exhausted\n"] {
        let _ = stream::write_stderr(part);
    }
    process::exit(2)
}

// SAFETY: a block is handed out once until it is freed, is as large as its layout, and is aligned
// to its own size up to 64 bytes. Mappings are page-aligned, and `alloc` fails for a layout that
// needs more. `realloc` keeps the alignment of a live block, so its own `alloc` never returns null.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Some(size) = block_size(layout) else {
            if layout.align() > SMALLEST_PAGE {
                return null_mut();
            }
            return map(layout.size());
        };
        if let Some(block) = take_cached(size) {
            return block;
        }
        let heap = &mut *lock(&self.0);
        let list = &mut heap.free[size.ilog2() as usize];
        if !list.is_null() {
            let block = *list;
            // SAFETY: `dealloc` has linked the lists, and the thread's cache was found empty above.
            unsafe {
                *list = (*block).next_list;
                fill_cache(block, size);
            }
            return block.cast();
        }
        if heap.unused_length < size + LARGEST_ALIGNMENT {
            heap.start_region();
        }
        let padding = heap.unused.addr().wrapping_neg() % size.min(LARGEST_ALIGNMENT);
        let block = heap.unused.wrapping_add(padding);
        heap.unused = block.wrapping_add(size);
        heap.unused_length -= padding + size;
        block
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        let Some(size) = block_size(layout) else {
            // SAFETY: a block with this layout is a whole mapping, and the caller is done with it.
            let _ = unsafe { munmap(block.cast(), layout.size()) };
            return;
        };
        // SAFETY: the caller is done with the block.
        if let Some(first) = unsafe { put_in_cache(block.cast(), size) } {
            let lists = &mut lock(&self.0).free[size.ilog2() as usize];
            // SAFETY: the block is free, and is large and aligned enough.
            unsafe { (*first).next_list = std::mem::replace(lists, first) };
        }
    }

    unsafe fn realloc(&self, block: *mut u8, old: Layout, size: usize) -> *mut u8 {
        let Ok(new) = Layout::from_size_align(size, old.align()) else {
            exhausted()
        };
        match (block_size(old), block_size(new)) {
            // SAFETY: the block is a whole mapping, and the caller gives up its old address.
            (None, None) => unsafe { mremap(block.cast(), old.size(), size, MremapFlags::MAYMOVE) }
                .unwrap_or_else(|_| exhausted())
                .cast(),
            (from, to) if from == to => block,
            // SAFETY: the blocks are distinct, and both hold the bytes that are copied.
            _ => unsafe {
                let moved = self.alloc(new);
                ptr::copy_nonoverlapping(block, moved, old.size().min(size));
                self.dealloc(block, old);
                moved
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_block_is_the_least_power_of_two_that_serves() {
        let size_for = |size, align| block_size(Layout::from_size_align(size, align).unwrap());
        assert_eq!(
            [1, 16, 17, 32, 33].map(|size| size_for(size, 1).unwrap()),
            [16, 16, 32, 32, 64]
        );
        assert_eq!(size_for(1, 64), Some(64));
        assert_eq!(size_for(LARGEST_BLOCK, 8), Some(LARGEST_BLOCK));
        assert_eq!(size_for(LARGEST_BLOCK + 1, 8), None);
    }

    #[test]
    fn an_alignment_is_honoured_up_to_a_page_and_refused_beyond() {
        let allocator = Allocator::new();
        for align in (0..24).map(|power| 1 << power) {
            let layout = Layout::from_size_align(100, align).unwrap();
            // SAFETY: the size is not zero, and the block is never used.
            let block = unsafe { allocator.alloc(layout) };
            assert_eq!(block.is_null(), align > 4096, "{align}");
            assert_eq!(block.addr() % align, 0);
        }
    }

    #[test]
    fn blocks_that_one_thread_frees_serve_another_once_each() {
        let allocator = Allocator::new();
        let layout = Layout::new::<[u8; 48]>();
        // SAFETY: the size is not zero.
        let allocate = |_| unsafe { allocator.alloc(layout) };
        let take = |count| BTreeSet::from_iter((0..count).map(allocate).map(<*mut u8>::addr));
        let blocks: Vec<_> = (0..100).map(allocate).collect();
        for &block in &blocks {
            // SAFETY: each block is freed once.
            unsafe { allocator.dealloc(block, layout) };
        }
        let elsewhere = std::thread::scope(|scope| scope.spawn(|| take(96)).join().unwrap());
        assert_eq!(
            &elsewhere | &take(4),
            blocks.iter().map(|block| block.addr()).collect()
        );
    }

    #[test]
    fn blocks_are_aligned_disjoint_and_keep_their_bytes() {
        let allocator = Allocator::new();
        let mut random = fastrand::Rng::with_seed(1);
        let mut live: Vec<(*mut u8, Layout, u8)> = Vec::new();
        for step in 0..3000 {
            let size = 1 + (random.usize(..1 << 20) >> random.u32(..20));
            let layout = Layout::from_size_align(size, 1 << random.u32(..8)).unwrap();
            // SAFETY: each block is used within its layout, and only while it is in `live`.
            unsafe {
                let (block, layout) = if live.len() < 50 {
                    (allocator.alloc(layout), layout)
                } else {
                    let (block, old, fill) = live.swap_remove(random.usize(..live.len()));
                    let moved = allocator.realloc(block, old, size);
                    let kept = std::slice::from_raw_parts(moved, old.size().min(size));
                    assert!(kept.iter().all(|&byte| byte == fill));
                    (moved, Layout::from_size_align(size, old.align()).unwrap())
                };
                assert_eq!(block.addr() % layout.align(), 0);
                block.write_bytes(step as u8, size);
                if random.u8(..4) == 0 {
                    allocator.dealloc(block, layout);
                } else {
                    live.push((block, layout, step as u8));
                }
            }
        }
    }
}

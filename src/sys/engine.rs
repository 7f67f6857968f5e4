//! The process's single io_uring: whether it may be used, and whether it works.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};

use rustix::io::Errno;

use super::ring::Ring;
use super::thread::lock;

/// The value of `LSR_ENGINE`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EngineChoice {
    Auto,
    Ring,
    Threads,
}

pub struct Engine {
    /// Created on first use, or at the start if `LSR_ENGINE` forces the ring.
    ring: Mutex<Option<Ring>>,
    may_use_ring: AtomicBool,
    /// Whether the ring supports `getxattr`. Set by the first probe.
    reads_attributes: OnceLock<bool>,
}

impl Engine {
    /// Fails only if `choice` forces the ring and it is unavailable.
    pub fn new(choice: EngineChoice) -> Result<Self, Errno> {
        let mut ring = None;
        if choice == EngineChoice::Ring {
            ring.insert(Ring::new(None)?).check()?;
        }
        Ok(Self {
            ring: Mutex::new(ring),
            may_use_ring: AtomicBool::new(choice != EngineChoice::Threads),
            reads_attributes: OnceLock::new(),
        })
    }

    pub fn may_use_ring(&self, needs_attributes: bool) -> bool {
        self.may_use_ring.load(Ordering::Relaxed)
            && !(needs_attributes && self.reads_attributes.get() == Some(&false))
    }

    /// Runs `job` with the ring. If no ring can be created, or the job fails, the ring is disabled
    /// for good. The ring belongs to the thread that first calls this. A job that needs attributes
    /// is skipped if the ring cannot read them.
    pub fn with_ring(
        &self,
        expected_queries: Option<usize>,
        needs_attributes: bool,
        job: &mut dyn FnMut(&mut Ring) -> Result<(), Errno>,
    ) {
        let mut ring = lock(&self.ring);
        if ring.is_none() {
            *ring = Ring::new(expected_queries).ok();
        }
        let Some(ring) = ring.as_mut() else {
            return self.give_up_ring();
        };
        let is_able = !needs_attributes
            || *self
                .reads_attributes
                .get_or_init(|| ring.reads_attributes());
        if is_able && job(ring).is_err() {
            self.give_up_ring();
        }
    }

    /// Closes the ring for good.
    pub fn close_ring(&self) {
        self.give_up_ring();
        if let Some(ring) = lock(&self.ring).take() {
            ring.close();
        }
    }

    pub fn give_up_ring(&self) {
        self.may_use_ring.store(false, Ordering::Relaxed);
    }
}

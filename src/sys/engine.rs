//! The one ring: whether it may be used, and whether it works.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};

use rustix::io::Errno;

use super::ring::Ring;
use super::thread::lock;

/// The value of `LSR_ENGINE`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    Auto,
    Ring,
    Threads,
}

pub struct Engine {
    /// Made when it is first needed, unless it was demanded.
    ring: Mutex<Option<Ring>>,
    may_use_ring: AtomicBool,
    /// Set once the ring has been asked.
    reads_attributes: OnceLock<bool>,
}

impl Engine {
    /// Fails only if the ring is demanded and cannot be had.
    pub fn new(choice: Choice) -> Result<Self, Errno> {
        let mut ring = None;
        if choice == Choice::Ring {
            ring.insert(Ring::new()?).check()?;
        }
        Ok(Self {
            ring: Mutex::new(ring),
            may_use_ring: AtomicBool::new(choice != Choice::Threads),
            reads_attributes: OnceLock::new(),
        })
    }

    pub fn may_use_ring(&self, needs_attributes: bool) -> bool {
        self.may_use_ring.load(Ordering::Relaxed)
            && !(needs_attributes && self.reads_attributes.get() == Some(&false))
    }

    /// Lends the ring to `job`. If there is none to be had, or the job fails, the ring is given up.
    /// A ring belongs to the thread that first asks for it.
    /// A job that needs more than the ring can do is not run.
    pub fn with_ring(
        &self,
        needs_attributes: bool,
        job: &mut dyn FnMut(&mut Ring) -> Result<(), Errno>,
    ) {
        let mut ring = lock(&self.ring);
        if ring.is_none() {
            *ring = Ring::new().ok();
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

    pub fn give_up_ring(&self) {
        self.may_use_ring.store(false, Ordering::Relaxed);
    }
}

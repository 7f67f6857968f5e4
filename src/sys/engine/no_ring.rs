//! Stands in for the ring on 32-bit targets, where the io-uring crate does not compile.

use rustix::io::Errno;

use super::{Bound, Task, Workload};

pub enum Ring {}

impl Ring {
    pub fn new() -> Result<Self, Errno> {
        Err(Errno::NOSYS)
    }

    pub fn tried_out(self) -> Result<Self, Errno> {
        match self {}
    }

    pub fn run<T: Task>(
        &mut self,
        _: &mut dyn Workload<T>,
        _: Bound,
        _: &mut dyn FnMut(T, &mut dyn Workload<T>),
    ) -> Result<(), Errno> {
        match *self {}
    }
}

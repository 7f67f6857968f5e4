//! Stands in for the ring on 32-bit targets, where the io-uring crate does not compile.

use rustix::fd::BorrowedFd;
use rustix::io::Errno;

use super::Workload;

pub enum Ring {}

impl Ring {
    pub fn new(_: Option<usize>) -> Result<Self, Errno> {
        Err(Errno::NOSYS)
    }

    pub fn reads_attributes(&self) -> bool {
        match *self {}
    }

    pub fn check(&self) -> Result<(), Errno> {
        match *self {}
    }

    pub fn close(self) {
        match self {}
    }

    pub fn run(&mut self, _: BorrowedFd<'_>, _: &mut dyn Workload) -> Result<(), Errno> {
        match *self {}
    }
}

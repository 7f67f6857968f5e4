//! The environment that every test uses: a scratch directory, and ways to run `ls` in it.

mod command;
mod decisions;
pub mod fixtures;
mod needs;
mod output;
mod recording;
mod running;
mod sandbox;
#[path = "../../support/slow_disk.rs"]
mod slow_disk;
mod slowfs;
mod support;
mod words;
mod xattrfs;

pub use command::Ls;
pub use needs::{Need, engines, find_program, gnu_ls, is_on, is_root, lsr, setting};
pub use output::{Output, escape};
pub use recording::{Recording, Source};
pub use running::wait_until;
pub use sandbox::Sandbox;
pub use slow_disk::SlowDisk;
pub use slowfs::SlowFs;
pub use support::slowdisk;
pub use words::split;
pub use xattrfs::{Answer, Answers, XattrFs};

/// Ends the test early unless the machine meets each [`Need`].
macro_rules! require {
    ($($need:expr),+ $(,)?) => {{
        use $crate::env::Need::*;
        if ![$($need),+].iter().all($crate::env::Need::is_met_or_reported) {
            return;
        }
    }};
}
pub(crate) use require;

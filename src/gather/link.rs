//! What a symbolic link says, and where it leads.

use bumpalo_herd::Member;
use rustix::io::Errno;

use crate::entry::Mode;
use crate::sys::file::MODE_ONLY;
use crate::sys::location::Location;

#[derive(Clone, Copy)]
pub struct Link<'l> {
    pub text: Result<&'l [u8], Errno>,
    /// `None` until the link has been followed.
    pub target_mode: Option<Mode>,
}

impl<'l> Link<'l> {
    pub fn read(location: &Location<'_>, arena: &Member<'l>) -> Self {
        let text = location.link_target();
        Self {
            text: text.map(|text| &*arena.alloc_slice_copy(&text)),
            target_mode: None,
        }
    }

    /// Follows the link, unless that has been done. Returns [`Mode::UNKNOWN`] if it leads nowhere.
    pub fn follow(&mut self, location: &Location<'_>) -> Mode {
        *self.target_mode.get_or_insert_with(|| {
            let target = self.text.and_then(|_| location.stat(true, MODE_ONLY));
            target.map_or(Mode::UNKNOWN, |target| Mode(target.stx_mode))
        })
    }
}

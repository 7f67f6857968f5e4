//! `--pretty=always`: the terminal that a pipe stands for.

use std::ffi::CStr;

use crate::bytes::number;
use crate::sys::process::variable;
use crate::sys::stream::Destination;

/// `width` is that of `-w`. A size that nothing gives is 0, as for a terminal that does not know it.
pub fn imagined(width: &mut Option<usize>) -> Destination {
    let size = |name: &CStr| {
        let (size, b"") = number::read_digits(variable(name)?, 10)? else {
            return None;
        };
        u16::try_from(size).ok().filter(|&size| size > 0)
    };
    let of_preview = size(c"FZF_PREVIEW_COLUMNS");
    *width = of_preview.map(usize::from).or(*width);
    Destination::Terminal {
        columns: of_preview.or_else(|| size(c"COLUMNS")).unwrap_or(0),
        rows: size(c"FZF_PREVIEW_LINES")
            .or_else(|| size(c"LINES"))
            .unwrap_or(0),
    }
}

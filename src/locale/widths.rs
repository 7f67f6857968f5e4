//! The widths of Unicode characters, for systems that have no glibc data.

/// Each run is its first code point times four, plus its width or `UNPRINTABLE`.
const RUNS: &[u32] = &include!("width_runs.rs");
const UNPRINTABLE: u32 = 3;

pub fn of(code: u32) -> Option<usize> {
    let started = RUNS.partition_point(|run| run / 4 <= code);
    let width = RUNS[..started].last()? % 4;
    (width != UNPRINTABLE).then_some(width as usize)
}

#[cfg(test)]
mod tests {
    #[test]
    fn narrow_wide_combining_and_control_characters() {
        let widths = ['é', '語', '한', '😀', '\u{301}', '\u{200d}', '\u{85}']
            .map(|code| super::of(code as u32));
        assert_eq!(
            widths,
            [Some(1), Some(2), Some(2), Some(2), Some(0), Some(0), None]
        );
        assert_eq!(super::of(0x11_0000), None);
    }
}

//! A quick path for a short `memcpy` in the static build.
//!
//! musl's x86-64 version starts a string instruction whatever the length, which for the few bytes
//! of a name or a column costs more than formatting them. The Makefile sends every call here first,
//! with the linker's `--wrap`. A plain loop would be compiled into another call, so the one here
//! works inwards from both ends.

/// For longer copies, the string instruction is faster.
const LONGEST_SHORT_COPY: usize = 512;

#[cfg(small_copies)]
unsafe extern "C" {
    fn __real_memcpy(to: *mut u8, from: *const u8, length: usize) -> *mut u8;
}

/// Keeps the wrapper alive: calls to it appear only after link-time optimisation has dropped unused
/// functions.
#[cfg(small_copies)]
#[used]
static KEEP: unsafe extern "C" fn(*mut u8, *const u8, usize) -> *mut u8 = __wrap_memcpy;

#[cfg(small_copies)]
#[unsafe(no_mangle)]
unsafe extern "C" fn __wrap_memcpy(to: *mut u8, from: *const u8, length: usize) -> *mut u8 {
    // SAFETY: `memcpy`'s caller vouches for both ranges.
    unsafe {
        if length > LONGEST_SHORT_COPY {
            return __real_memcpy(to, from, length);
        }
        copy_short(to, from, length);
    }
    to
}

/// # Safety
/// Both ranges must be valid for `length` bytes, and must not overlap.
#[inline(always)]
unsafe fn copy_short(to: *mut u8, from: *const u8, length: usize) {
    // `MaybeUninit`, because a copy may include padding.
    type Bytes<const N: usize> = std::mem::MaybeUninit<[u8; N]>;
    // SAFETY: the caller vouches for both ranges, and each arm's length fits its pieces.
    unsafe {
        match length {
            65.. => {
                for inset in (0..length.div_ceil(2)).step_by(16) {
                    copy_ends::<Bytes<16>>(to, from, length, inset);
                }
            }
            33.. => {
                copy_ends::<Bytes<16>>(to, from, length, 0);
                copy_ends::<Bytes<16>>(to, from, length, 16);
            }
            16.. => copy_ends::<Bytes<16>>(to, from, length, 0),
            8.. => copy_ends::<Bytes<8>>(to, from, length, 0),
            4.. => copy_ends::<Bytes<4>>(to, from, length, 0),
            2.. => copy_ends::<Bytes<2>>(to, from, length, 0),
            1 => copy_ends::<Bytes<1>>(to, from, length, 0),
            0 => {}
        }
    }
}

/// Copies one `T` from each end of the `length` bytes, and with `inset` that far from the ends.
///
/// # Safety
/// Both ranges must be valid, and `length` at least `inset` plus the size of `T`.
#[inline(always)]
unsafe fn copy_ends<T>(to: *mut u8, from: *const u8, length: usize, inset: usize) {
    let last = length - inset - size_of::<T>();
    // SAFETY: both accesses lie within `length`, as the caller promises.
    unsafe {
        to.add(inset)
            .cast::<T>()
            .write_unaligned(from.add(inset).cast::<T>().read_unaligned());
        to.add(last)
            .cast::<T>()
            .write_unaligned(from.add(last).cast::<T>().read_unaligned());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_short_length_is_copied_whole_and_no_further() {
        const MARGIN: usize = 32;
        let source: Vec<u8> = (1..=255).cycle().take(LONGEST_SHORT_COPY).collect();
        for length in 0..=LONGEST_SHORT_COPY {
            let mut copy = vec![0; MARGIN + length + MARGIN];
            // SAFETY: two separate vectors, each with `length` bytes from its pointer.
            unsafe { copy_short(copy.as_mut_ptr().add(MARGIN), source.as_ptr(), length) };
            let expected = [&[0; MARGIN], &source[..length], &[0; MARGIN]].concat();
            assert_eq!(copy, expected, "{length} bytes");
        }
    }
}

//! A quick path for a short `memcpy` in the static build.
//!
//! musl's x86-64 version starts a string instruction whatever the length, which for the few bytes of
//! a name or a column costs more than formatting them. The Makefile sends every call here first,
//! with the linker's `--wrap`. Loops are avoided, because the compiler would turn them into calls.

unsafe extern "C" {
    fn __real_memcpy(to: *mut u8, from: *const u8, length: usize) -> *mut u8;
}

/// Calls appear only after link-time optimisation has dropped what seems unused.
#[used]
static KEEP: unsafe extern "C" fn(*mut u8, *const u8, usize) -> *mut u8 = __wrap_memcpy;

/// Copies one `T` from each end of the `length` bytes, and with `inset` that far from the ends.
///
/// # Safety
/// Both ranges must be valid, and `length` at least `inset` plus the size of `T`.
#[inline(always)]
unsafe fn copy_ends<T>(to: *mut u8, from: *const u8, length: usize, inset: usize) {
    let last = length - inset - size_of::<T>();
    // SAFETY: both places lie within `length`, as the caller promises.
    unsafe {
        to.add(inset)
            .cast::<T>()
            .write_unaligned(from.add(inset).cast::<T>().read_unaligned());
        to.add(last)
            .cast::<T>()
            .write_unaligned(from.add(last).cast::<T>().read_unaligned());
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn __wrap_memcpy(to: *mut u8, from: *const u8, length: usize) -> *mut u8 {
    // `MaybeUninit`, because a copy may include padding.
    type Bytes<const N: usize> = std::mem::MaybeUninit<[u8; N]>;
    // SAFETY: `memcpy`'s caller vouches for both ranges, and each arm's length fits its pieces.
    unsafe {
        match length {
            257.. => return __real_memcpy(to, from, length),
            129.. => copy_ends::<Bytes<128>>(to, from, length, 0),
            65.. => copy_ends::<Bytes<64>>(to, from, length, 0),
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
    to
}

//! What the unit tests use to give arbitrary bytes to a parser. The input is seeded, so runs
//! repeat.

/// The ends of `time_t`, of `struct tm` and of four-digit years, and some ordinary times.
#[rustfmt::skip]
pub const TIMES: [i64; 12] = [
    i64::MIN, -67_768_040_609_740_800, -62_167_219_201, -62_135_596_801, -1, 0,
    951_782_400, 1_720_000_000, 1 << 31, 253_402_300_800, 67_768_036_191_676_799, i64::MAX,
];

/// Tries a property on rows of `words` (split at spaces) and random bytes, in varying proportions.
pub fn check(rounds: u64, words: &str, property: fn(&'static [u8])) {
    let words: Vec<_> = words.split(' ').collect();
    for seed in 0..rounds {
        let mut random = fastrand::Rng::with_seed(seed);
        let eighths_of_noise = random.choice([0, 0, 1, 8]).unwrap();
        let most_parts = random.choice([3, 8, 30]).unwrap();
        let mut input = Vec::new();
        for _ in 0..random.usize(..=most_parts) {
            if random.u8(..8) < eighths_of_noise {
                input.push(random.u8(..));
            } else {
                input.extend(random.choice(&words).unwrap().bytes());
            }
        }
        let input = &*input.leak();
        let held = std::panic::catch_unwind(|| property(input)).is_ok();
        assert!(held, "failed on b\"{}\"", input.escape_ascii());
    }
}

/// Makes two inputs of one: what comes before the first NUL, and what comes after it.
pub fn halves(input: &[u8]) -> (&[u8], &[u8]) {
    let mut parts = input.splitn(2, |&byte| byte == 0);
    (parts.next().unwrap(), parts.next().unwrap_or_default())
}

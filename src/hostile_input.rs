//! Seeded property tests: arbitrary bytes go to every parser, and the result is put to use.
//!
//! Each property is a function of bytes alone, so a coverage-guided fuzzer can call it too.

use std::cmp::Ordering;

use crate::cli::{self, Request};
use crate::diag::Diagnostics;
use crate::locale::{Locale, Offset, Punctuation, Rule};
use crate::sys::stream::Destination;
use crate::text::glob::Glob;
use crate::text::ls_colors::{Key, LsColors};
use crate::text::quote::{Quoter, Style};
use crate::text::size::{Flaw, Scale};
use crate::text::strftime::{Conventions, LONGEST_RESULT, Moment};
use crate::text::theme::{Role, Theme};
use crate::text::{version, width};

/// The ends of `time_t`, of `struct tm` and of four-digit years, and some ordinary times.
#[rustfmt::skip]
const TIMES: [i64; 12] = [
    i64::MIN, -67_768_040_609_740_800, -62_167_219_201, -62_135_596_801, -1, 0,
    951_782_400, 1_720_000_000, 1 << 31, 253_402_300_800, 67_768_036_191_676_799, i64::MAX,
];

/// Tries a property on rows of `words` (split at spaces) and random bytes, in varying proportions.
fn check(rounds: u64, words: &str, property: fn(&'static [u8])) {
    let words: Vec<_> = words.split(' ').collect();
    for seed in 0..rounds {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut input, noise) = (Vec::new(), [0, 0, 1, 8][random.usize(..4)]);
        let most = [3, 8, 30][random.usize(..3)];
        for _ in 0..random.usize(..=most) {
            if random.u8(..8) < noise {
                input.push(random.u8(..));
            } else {
                input.extend(words[random.usize(..words.len())].bytes());
            }
        }
        let input = &*input.leak();
        let held = std::panic::catch_unwind(|| property(input)).is_ok();
        assert!(held, "failed on b\"{}\"", input.escape_ascii());
    }
}

/// Two inputs in one: what comes before the first NUL, and what after.
fn halves(input: &[u8]) -> (&[u8], &[u8]) {
    let mut parts = input.splitn(2, |&byte| byte == 0);
    (parts.next().unwrap(), parts.next().unwrap_or_default())
}

pub fn arguments(input: &'static [u8]) {
    let arguments: Vec<_> = input.split(|&byte| byte == 0).collect();
    for destination in [Destination::Other, Destination::Terminal { columns: 80 }] {
        let locale = Locale::fixed(destination.is_terminal());
        let diagnostics = Diagnostics::new(&locale);
        let request = cli::read(&arguments, destination, &locale, &diagnostics);
        assert_eq!(request.is_err(), diagnostics.status() != 0);
        let Ok(Request::List(config)) = request else {
            continue;
        };
        let mut rest = arguments.iter();
        assert!(
            config
                .operands
                .iter()
                .all(|operand| rest.any(|argument| argument == operand))
        );
        if !arguments.iter().any(|argument| argument.starts_with(b"-")) {
            assert_eq!(config.operands, arguments);
        }
        use_scale(config.columns.size_scale);
    }
}

#[test]
fn arguments_are_refused_with_a_status_or_keep_their_operands_in_order() {
    // Messages bypass the harness's capture, so a child runs this with its standard error discarded.
    const IN_CHILD: &str = "LSR_TEST_CHILD";
    if std::env::var_os(IN_CHILD).is_none() {
        let child = std::process::Command::new(std::env::current_exe().unwrap())
            .args(["--exact", std::thread::current().name().unwrap()])
            .env(IN_CHILD, "1")
            .output()
            .unwrap();
        let report = String::from_utf8_lossy(&child.stdout);
        return assert!(
            child.status.success() && report.contains("1 passed"),
            "{report}"
        );
    }
    let words = "\0 \0 \0- \0- \0-- - = l a R w T I é 0 1 0x K 99999999999999999999 + %c \n posix- iso al n \
        \0-l \0-w \0-T \0-I \0--color \0--sort= \0--time \0--time-style= \0--block-size= \0--width= \0--hide= \
        \0--format= \0--tree \0--depth= \0--json \0--dired \0--zero \0--pretty \0--quoting-style= \0--h";
    check(10_000, words, arguments);
}

pub fn ls_colors(input: &'static [u8]) {
    let (value, name) = halves(input);
    let Ok(colors) = LsColors::parse(value) else {
        return;
    };
    let found = colors.for_suffix_of(name);
    assert!(found.is_none_or(|sequence| sequence.len() < value.len()));
    assert!(colors.get(Key::Directory).is_some());
    // Without escapes or capitals, the last rule that fits simply wins.
    if !input
        .iter()
        .any(|&byte| matches!(byte, b'\\' | b'^' | b'A'..=b'Z'))
    {
        let entries: Vec<_> = value.split(|&byte| byte == b':').collect();
        let expected = entries.iter().rev().find_map(|entry| {
            let equals = entry.iter().position(|&byte| byte == b'=')?;
            name.ends_with(entry[..equals].strip_prefix(b"*")?)
                .then(|| &entry[equals + 1..])
        });
        assert_eq!(found, expected);
    }
}

#[test]
fn the_last_fitting_suffix_of_ls_colors_wins() {
    let words = r":*.a=1 :*a=2 :*.b.a=3 :*=4 :*.A=5 :*b=6 :di= :ln=target : * = a .a .b \ \e \x \777 ^ ^? ^[ 01;3";
    check(20_000, &format!("{words} \0.a \0.b.a \0b"), ls_colors);
}

pub fn lsr_colors(input: &'static [u8]) {
    let theme = Theme::parse(input, &mut |entry| {
        assert!(!entry.is_empty() && !entry.contains(&b':'))
    });
    for sequence in [Role::FileType, Role::Size, Role::Date]
        .map(|role| theme.sequences(role))
        .concat()
    {
        let codes = sequence
            .strip_prefix(b"\x1b[")
            .and_then(|rest| rest.strip_suffix(b"m"));
        let is_code = |byte: &u8| byte.is_ascii_digit() || *byte == b';';
        assert!(sequence.is_empty() || codes.is_some_and(|codes| codes.iter().all(is_code)));
    }
}

#[test]
fn lsr_colors_yields_nothing_but_styles() {
    check(
        5_000,
        r":ty= :sz= :da= : = ; ; 0 1 4 31 38;5; 48;2; 58; 255 256 \e \x ^ m é",
        lsr_colors,
    );
}

/// Backtracks over every star. Knows neither classes nor escapes.
fn matches_naively(pattern: &[char], name: &[char]) -> bool {
    let Some((&first, mut rest)) = pattern.split_first() else {
        return name.is_empty();
    };
    if first == '*' {
        return (0..=name.len()).any(|skipped| matches_naively(rest, &name[skipped..]));
    }
    let Some((&next, name)) = name.split_first() else {
        return false;
    };
    let mut accepted = first == '?' || first == next;
    let start = usize::from(matches!(rest, ['!' | '^', ..]));
    if let Some(end) = (start + 1..rest.len()).find(|&end| first == '[' && rest[end] == ']') {
        let (mut members, mut found) = (&rest[start..end], false);
        while let [low, '-', high, more @ ..] | [low @ high, more @ ..] = members {
            found |= (low..=high).contains(&&next);
            members = more;
        }
        (accepted, rest) = (found == (start == 0), &rest[end + 1..]);
    }
    accepted && matches_naively(rest, name)
}

pub fn glob(input: &'static [u8]) {
    let (pattern, name) = halves(input);
    Glob::new(pattern, false).matches(name, &Locale::fixed(false));
    let matched = Glob::new(pattern, true).matches(name, &Locale::fixed(true));
    let (Ok(pattern), Ok(name)) = (str::from_utf8(pattern), str::from_utf8(name)) else {
        return;
    };
    if !pattern.contains(['\\', ':']) && pattern.matches('*').count() <= 4 && name.len() <= 30 {
        let hidden = name.starts_with('.') && !pattern.starts_with('.');
        let [pattern, name] = [pattern, name].map(|text| text.chars().collect::<Vec<_>>());
        assert_eq!(matched, !hidden && matches_naively(&pattern, &name));
    }
}

#[test]
fn globs_agree_with_a_naive_matcher() {
    check(
        30_000,
        "* * ? a a b é . [ ] [! [a-é] - ^ \\ [:alpha:] [: \0 \0a \0é",
        glob,
    );
}

#[test]
fn unclosed_sets_take_linear_time() {
    let start = std::time::Instant::now();
    for (unit, end) in [
        ("[", ":"),
        ("[:", ""),
        ("[", "[:alpha:]"),
        ("[[:alpha:]", ""),
    ] {
        let pattern = (unit.repeat(50_000) + end).leak();
        assert!(!Glob::new(pattern.as_bytes(), true).matches(b"a", &Locale::fixed(false)));
    }
    assert!(start.elapsed().as_secs() < 10);
}

pub fn time_format(format: &'static [u8]) {
    let locale = Locale::fixed(true);
    let conventions = Conventions::new(&locale);
    for (time, seconds_east) in TIMES
        .into_iter()
        .zip([0, 0, -1, i32::MAX, i32::MIN].into_iter().cycle())
    {
        let Some(moment) = Moment::new(time, time as u32, Offset::new(seconds_east, b"UTC")) else {
            continue;
        };
        let (mut alone, mut appended) = (Vec::new(), b"x 0".to_vec());
        let fits = conventions.push(&mut alone, format, &moment);
        assert!(alone.len() <= if fits { LONGEST_RESULT } else { 0 });
        assert!(!fits || format.contains(&b'%') || alone == format);
        conventions.push(&mut appended, format, &moment);
        assert_eq!(appended, [b"x 0", &alone[..]].concat());
    }
}

#[test]
fn timestamps_are_bounded_and_leave_earlier_output_alone() {
    let words = "% % % % % % % % %_ %- %0 %+ %^ %# %E %O %: %::: %1 %12 %999 99999999999999999999 : E O é \
        a A b B c C d D e F g G h H I j k l m M n N p P q r R s S t T u U V w W x X y Y z z Z";
    check(8_000, words, time_format);
}

fn use_scale(scale: Scale) {
    let punctuation = Punctuation {
        decimal_point: b",",
        thousands_separator: b".",
        grouping: b"\x03\x02",
    };
    for count in [
        0,
        1,
        999,
        1023,
        1024,
        10_239,
        (1 << 60) - 1,
        i64::MAX as u64,
        u64::MAX,
    ] {
        for block in [1, 512] {
            let mut out = Vec::new();
            scale.push(&mut out, count, block, &punctuation);
            assert!(out.len() <= 32 && out[0].is_ascii_digit());
            // Rounding is upwards, so only nothing is shown as nothing.
            assert_eq!(out[0] == b'0', count == 0);
        }
    }
}

pub fn block_size(input: &'static [u8]) {
    let parsed = Scale::parse(input);
    if let (Some(b'1'..=b'9'), Ok(Ok(unit))) =
        (input.first(), str::from_utf8(input).map(str::parse))
    {
        assert_eq!(parsed, Ok(Scale::of(unit)));
    }
    if let Ok(scale) | Err(Flaw::Suffix(scale) | Flaw::TooLarge(scale)) = parsed {
        use_scale(scale);
    }
}

#[test]
fn any_block_size_scales_any_number() {
    check(
        20_000,
        "' + - \t 0 0x 1 7 1024 18446744073709551615 k K M E Z Y e p B iB D si h",
        block_size,
    );
}

pub fn zone_rule(input: &'static [u8]) {
    let rule = Rule::parse(input);
    for time in TIMES {
        let offset = rule.at(time);
        assert!(offset.seconds_east.abs() < 26 * 3600);
        assert!(offset.abbreviation.iter().all(u8::is_ascii_graphic));
        if let Some(moment) = Moment::new(time, 0, offset) {
            assert_eq!(
                moment.date().to_days(),
                (time + i64::from(offset.seconds_east)).div_euclid(86_400)
            );
        }
    }
}

#[test]
fn any_zone_rule_keeps_within_a_day_or_so_of_utc() {
    let words = "CET-1CEST CET-1CEST AAA <+03> < - + 0 24 99999999999 : , ,M3.5.0 ,M12.1.6 ,M ,J365 ,J ,365 / /- .";
    check(20_000, words, zone_rule);
}

/// Reads the inside of a C string.
fn unescape(mut text: &[u8]) -> Vec<u8> {
    let mut out = Vec::new();
    loop {
        let byte;
        (byte, text) = match text {
            [] => return out,
            [b'\\', high @ b'0'..=b'3', middle, low, rest @ ..] => {
                (high << 6 | (middle & 7) << 3 | low & 7, rest)
            }
            [b'\\', letter, rest @ ..] => (
                b"abtnvfr"
                    .iter()
                    .position(|known| known == letter)
                    .map_or(*letter, |at| at as u8 + 7),
                rest,
            ),
            [byte, rest @ ..] => (*byte, rest),
        };
        out.push(byte);
    }
}

/// Reads one word as a shell does, and panics at anything that a shell would expand or split at.
fn read_as_shell(mut word: &[u8]) -> Vec<u8> {
    let mut out = Vec::new();
    while let Some(&first) = word.split_off_first() {
        let escapes = first == b'$' && word.split_off_first() == Some(&b'\'');
        if escapes || matches!(first, b'\'' | b'"') {
            let mark = if escapes { b'\'' } else { first };
            let (inside, rest) = word.split_at(word.iter().position(|&byte| byte == mark).unwrap());
            assert!(mark == b'\'' || !inside.iter().any(|byte| b"$`\\!".contains(byte)));
            out.extend(if escapes {
                unescape(inside)
            } else {
                inside.to_vec()
            });
            word = &rest[1..];
        } else if first == b'\\' {
            out.push(*word.split_off_first().unwrap());
        } else {
            assert!(!b" \t\n$`&|;<>()*?[!".contains(&first));
            out.push(first);
        }
    }
    out
}

pub fn quoting(name: &'static [u8]) {
    for locale in [Locale::fixed(false), Locale::fixed(true)] {
        for style in Style::ALL {
            let quoter = Quoter::new(style, b"", &locale);
            let quoted = quoter.quoted(name);
            assert_eq!(quoter.changes(name), quoted != name);
            assert!(style.passes_controls() || width::of(&quoted, &locale).is_some());
            match style {
                Style::Literal | Style::CMaybe | Style::Locale | Style::CLocale => {}
                Style::C => assert_eq!(unescape(&quoted[1..quoted.len() - 1]), name),
                Style::Escape => assert_eq!(unescape(&quoted), name),
                _ => assert_eq!(read_as_shell(&quoted), name),
            }
        }
    }
}

#[test]
fn quoted_names_are_printable_and_read_back() {
    check(
        2_000,
        "a 7 ' ' \" \\ $ ` ! # ~ { * \n \t \x1b \x7f é ’ 日 \u{9b} \u{301}",
        quoting,
    );
}

pub fn version_order(input: &'static [u8]) {
    let compare = |one: &[u8], other: &[u8]| {
        let mut keys = [Vec::new(), Vec::new()];
        version::push_key(&mut keys[0], one);
        version::push_key(&mut keys[1], other);
        assert!(keys[0].len() <= 10 * (one.len() + 1));
        keys[0].cmp(&keys[1])
    };
    let (one, other) = halves(input);
    assert_eq!(compare(one, other).is_eq(), one == other);
    let numbered = |number: &[u8]| [one, b"-", number, b"-", other].concat();
    assert_eq!(compare(&numbered(b"9"), &numbered(b"10")), Ordering::Less);
}

#[test]
fn version_keys_tell_names_apart_and_order_numbers_by_value() {
    check(
        10_000,
        "\0 \0 . . ~ - a Z 0 00 1 9 .tar é 99999999999999999999",
        version_order,
    );
}

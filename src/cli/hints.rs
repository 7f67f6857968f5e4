//! One more line for a person whose command failed because it was meant for eza, lsd or tree, or
//! whose search found nothing.

use rustix::stdio::stderr;
use rustix::termios::isatty;

use super::settings::Settings;
use crate::config::Hints;
use crate::diag::Hint;
use crate::sys::process;

/// A short option of eza, lsd or tree, and lsr's spelling of it.
struct Foreign {
    letter: u8,
    /// lsr's spelling, with a final `=` if the option takes a value.
    ours: &'static str,
    /// Whether a text could be the option's value. For an option without one, whether the text that
    /// follows shows that GNU's meaning was not intended.
    fits: fn(&[u8]) -> bool,
}

#[rustfmt::skip]
static FOREIGN: &[Foreign] = &[
    Foreign { letter: b'T', ours: "--tree", fits: |next| !is_number(next) },
    Foreign { letter: b'L', ours: "--depth=", fits: is_number },
    Foreign { letter: b's', ours: "--sort=", fits: |word| is_among(word, SORT_WORDS) },
    Foreign { letter: b't', ours: "--time=", fits: |word| is_among(word, TIME_WORDS) },
    Foreign { letter: b'P', ours: "--match=", fits: |glob| !glob.is_empty() },
    Foreign { letter: b'@', ours: "--extended", fits: |_| true },
    Foreign { letter: b'M', ours: "--mounts", fits: |_| true },
    Foreign { letter: b'J', ours: "--json", fits: |_| true },
    Foreign { letter: b'V', ours: "--version", fits: |_| true },
    Foreign { letter: b'?', ours: "--help", fits: |_| true },
];

const SORT_WORDS: &str = "name Name size extension ext Extension modified mod date time new newest old \
    oldest age accessed changed created inode type none";
const TIME_WORDS: &str = "modified accessed changed created";
/// The options whose value eza, lsd or tree take from the next argument, and GNU ls does not.
const OPTIONAL_VALUES: &str =
    "--pretty --color --colour --icons --hyperlink --classify --absolute --color-scale";
const VALUES: &str = "always auto never on off follow all age size";

fn is_number(text: &[u8]) -> bool {
    !text.is_empty() && text.iter().all(u8::is_ascii_digit)
}

fn is_among(word: &[u8], words: &str) -> bool {
    words
        .as_bytes()
        .split(|&byte| byte == b' ')
        .any(|known| known == word)
}

/// Advice on a command line. The hint's operand is the argument that GNU's rules take for a file
/// although it was meant as a value, or empty.
pub fn find(arguments: &[&'static [u8]]) -> Option<Hint> {
    let mut hint = Hint {
        operand: b"",
        text: Vec::new(),
    };
    for (index, &argument) in arguments.iter().enumerate() {
        let next = arguments.get(index + 1).copied().unwrap_or_default();
        match argument {
            b"--" => break,
            [b'-', b'-', ..] => advise_on_long(&mut hint, argument, next),
            [b'-', letters @ ..] => advise_on_short(&mut hint, letters, next),
            _ => {}
        }
    }
    (!hint.text.is_empty() && are_welcome()).then_some(hint)
}

/// Whether hints are shown. Under another name, or for a program, messages match GNU ls.
pub fn are_welcome() -> bool {
    process::short_name() == b"lsr" && isatty(stderr())
}

/// The advice that a listing may end with.
pub fn after_listing(settings: &Settings) -> Hints {
    let always = if settings.tree && settings.directories_as_files {
        Some("-d lists only the operands; did you mean --tree --only-dirs?")
    } else {
        let advice =
            r"a comma in a pattern is part of the name; write 'a|b' for either, or \, for a comma";
        settings.has_bare_comma.then_some(advice)
    };
    if !(settings.has_test() || always.is_some()) || !are_welcome() {
        return Hints::default();
    }
    let levels = match settings.depth {
        _ if settings.directories_as_files => "tested only the operands (leave out -d)".into(),
        Some(depths) => format!("stopped at level {} (raise the depth)", depths.most),
        None => "searched one level only (add --flat)".into(),
    };
    // A name that is not plain text must not reach the terminal raw.
    let is_plain = |name: &&str| {
        name.bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte))
    };
    let whole_name = settings
        .names
        .iter()
        .find_map(|patterns| patterns.as_whole_name());
    let has_signs = settings
        .names
        .iter()
        .any(|patterns| patterns.is_literal_with_signs());
    let literal = has_signs.then(|| "took the text literally (--name takes wildcards)".into());
    let whole_names = whole_name.map(|name| {
        let text = str::from_utf8(name).ok().filter(is_plain).unwrap_or("TEXT");
        format!("matched whole names only (try --find={text})")
    });
    Hints {
        always,
        levels: settings.has_test().then_some(levels),
        names: literal.or(whole_names),
    }
}

fn advise(hint: &mut Hint, option: &[u8], value: &[u8]) {
    if hint.text.is_empty() {
        hint.text.extend_from_slice(b"did you mean");
    }
    hint.text.pop_if(|last| *last == b'?');
    // Only a pattern can be any text at all, and that must not reach the terminal raw.
    let is_plain = value.iter().all(u8::is_ascii_alphanumeric);
    let value = if is_plain { value } else { b"GLOB" };
    hint.text.extend([b" ", option, value, b"?"].concat());
}

fn advise_on_long(hint: &mut Hint, option: &[u8], next: &'static [u8]) {
    let size = match option {
        b"--size" => next,
        _ => option.strip_prefix(b"--size=").unwrap_or_default(),
    };
    let is_stray_word = is_among(next, VALUES) && is_among(option, OPTIONAL_VALUES);
    let is_stray_number = is_number(next) && is_among(option, "--fit --tree --newest --largest");
    if option == b"--git-changed" && !matches!(next, [] | [b'-', ..]) {
        advise(hint, b"--git-changed=REV", b"");
        hint.operand = next;
        return;
    }
    match size {
        b"bytes" => advise(hint, b"--bytes", b""),
        b"short" | b"default" => advise(hint, b"-h", b""),
        _ if is_stray_word || is_stray_number => {
            advise(hint, &[option, b"="].concat(), next);
        }
        _ => return,
    }
    hint.operand = next;
}

fn advise_on_short(hint: &mut Hint, mut letters: &[u8], next: &'static [u8]) {
    // After `-I` or `-w`, the rest of the argument is a value, as in GNU ls.
    while let Some(&letter) = letters
        .split_off_first()
        .filter(|letter| !b"Iw".contains(letter))
    {
        let value = if letters.is_empty() { next } else { letters };
        let fits = |foreign: &&Foreign| foreign.letter == letter && (foreign.fits)(value);
        let Some(foreign) = FOREIGN.iter().find(fits) else {
            continue;
        };
        if !foreign.ours.ends_with('=') {
            advise(hint, foreign.ours.as_bytes(), b"");
            continue;
        }
        if letters.is_empty() {
            hint.operand = next;
        }
        return advise(hint, foreign.ours.as_bytes(), value);
    }
}

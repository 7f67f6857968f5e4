//! lsr's own colours, and LSR_COLORS, which changes them.

use nu_ansi_term::{Color, Style};

use super::eza_colors::{self, EzaMeaning};
use super::glob::Glob;
use super::ls_colors;
pub use super::role::Role;
use crate::bytes::path;
use crate::locale::Locale;

pub struct RoleInfo {
    /// The role's key in LSR_COLORS.
    pub key: [u8; 2],
    /// The parameters of the role's default SGR sequence.
    pub codes: &'static str,
    /// The role's description for the manual, which the release binary does not carry.
    #[cfg(test)]
    pub meaning: &'static str,
}

#[cfg_attr(not(test), allow(unused_variables))]
const fn role(key: &[u8; 2], codes: &'static str, meaning: &'static str) -> RoleInfo {
    RoleInfo {
        key: *key,
        codes,
        #[cfg(test)]
        meaning,
    }
}

/// The defaults use only the terminal's own hues, and its faint text in place of a grey. White,
/// black and the bright hues are left out, because each vanishes on some common background.
///
/// Red is for what is broken, gone or dangerous, and for nothing else. Among names, blue is a
/// directory, cyan a link, green a program, magenta media and yellow an archive. Among the cells,
/// yellow is large or changed, and cyan is new.
#[rustfmt::skip]
pub static ROLES: [RoleInfo; Role::BrokenLink as usize + 1] = [
    role(b"ty", "1", "the letter for the file's type"),
    role(b"rd", "", "read permission"),
    role(b"wr", "33", "write permission"),
    role(b"ex", "32", "execute permission"),
    role(b"sp", "1;31", "set-ID and sticky bits"),
    role(b"no", "2", "a permission that is not granted"),
    role(b"nu", "", "inode numbers, counts and octal permissions"),
    role(b"us", "35", "the owner"),
    role(b"gr", "35", "the group"),
    role(b"sz", "33", "sizes"),
    role(b"bl", "", "block counts, which otherwise have the colour of sizes"),
    role(b"da", "36", "dates"),
    role(b"hd", "4", "the titles of --header"),
    role(b"tr", "2", "the branches of --tree"),
    role(b"gs", "1;32", "git: staged changes"),
    role(b"gu", "1;33", "git: unstaged changes and a dirty repository"),
    role(b"gd", "1;31", "git: deletions and conflicts"),
    role(b"gn", "36", "git: untracked files"),
    role(b"gi", "2", "git: ignored files"),
    role(b"gb", "", "git: the branch of a clean repository"),
    role(b"sj", "2", "git: the subject of a commit"),
    role(b"nt", "3", "mounts, and the names of extended attributes"),
    role(b"mu", "2", "what --pretty mutes"),
    role(b"s1", "2", "--color-scale: sizes below 1K"),
    role(b"s2", "", "sizes below 1M"),
    role(b"s3", "33", "sizes below 100M"),
    role(b"s4", "1;33", "sizes below 1G"),
    role(b"s5", "1;4;33", "larger sizes"),
    role(b"a1", "1;36", "--color-scale: times in the last hour"),
    role(b"a2", "36", "times in the last day"),
    role(b"a3", "", "times in the last week"),
    role(b"a4", "2", "times in the last six months"),
    role(b"a5", "2", "older times"),
    role(b"ar", "33", "--pretty: archives and packages"),
    role(b"im", "35", "images"),
    role(b"au", "3;35", "audio"),
    role(b"vi", "1;35", "video"),
    role(b"do", "3", "documents"),
    role(b"sc", "1", "source code"),
    role(b"bu", "1;4", "build files"),
    role(b"tm", "2", "temporary and compiled files"),
    role(b"fw", "31", "--sequences: gaps and empty files"),
    role(b"br", "1;31", "broken links"),
];

const START: &[u8] = b"\x1b[";
const RESET: &[u8] = b"\x1b[0m";

pub struct Theme {
    /// The sequence that starts each role's style. It is empty for plain text.
    starts: Vec<Vec<u8>>,
    /// Bit `n` is set if LSR_COLORS names role `n`.
    chosen: u64,
    /// Entries to add to LS_COLORS, each after a colon.
    pub for_names: Vec<u8>,
    /// The patterns for names, each with the sequence that starts its style. The last match wins.
    patterns: Vec<(NamePattern, Vec<u8>)>,
}

enum NamePattern {
    /// The end of a name. It is quicker to test than a glob, and some themes have hundreds.
    Suffix(&'static [u8]),
    Glob(Glob),
}

const _: () = assert!(ROLES.len() <= u64::BITS as usize);

impl Theme {
    /// Reads `value` on top of the default colours. Invalid entries are passed to `reject`.
    pub fn parse(value: &'static [u8], reject: &mut dyn FnMut(&[u8])) -> Self {
        let defaults = ROLES.iter().map(|role| sequence(role.codes.as_bytes()));
        let mut theme = Self {
            starts: defaults.map(Option::unwrap_or_default).collect(),
            chosen: 0,
            for_names: Vec::new(),
            patterns: Vec::new(),
        };
        let entries = value
            .split(|&byte| byte == b':')
            .filter(|entry| !entry.is_empty());
        // Some keys mean one thing to lsr and another to eza. The value is read as eza's if any of
        // its keys exists only in eza. A plain word does not count, since `date` is more likely a
        // mistake than a file's name.
        let is_only_ezas = |entry: &[u8]| {
            let key = key_of(entry);
            own_role(key).is_none()
                && (entry == b"reset" || entry.len() > key.len())
                && eza_colors::meaning(key).is_some()
                && (key.len() == 2 || entry == b"reset" || !key.iter().all(u8::is_ascii_lowercase))
        };
        let is_for_eza = entries.clone().any(is_only_ezas);
        for entry in entries {
            if theme.choose(entry, is_for_eza).is_none() {
                reject(entry);
            }
        }
        theme
    }

    fn choose(&mut self, entry: &'static [u8], is_for_eza: bool) -> Option<()> {
        if entry == b"reset" {
            self.clear_default_kinds();
            return Some(());
        }
        let key = key_of(entry);
        let meaning = eza_colors::meaning(key).filter(|_| is_for_eza);
        if matches!(meaning, Some(EzaMeaning::Unused)) {
            return Some(());
        }
        let mut codes = Vec::new();
        ls_colors::decode(&mut entry.get(key.len() + 1..)?, b':', &mut codes)?;
        let start = sequence(&codes)?;
        let roles = match meaning {
            Some(EzaMeaning::Roles(roles)) => roles.iter().map(|&role| role as usize).collect(),
            Some(EzaMeaning::Pattern) => {
                let glob = Glob::matching_leading_dots(key);
                self.patterns.push((NamePattern::Glob(glob), start));
                return Some(());
            }
            Some(_) => {
                self.for_names.extend([b":", entry].concat());
                // A suffix outranks the patterns before it.
                if let Some(suffix) = key.strip_prefix(b"*").filter(|_| !self.patterns.is_empty()) {
                    self.patterns.push((NamePattern::Suffix(suffix), start));
                }
                return Some(());
            }
            None => vec![own_role(key)?],
        };
        for role in roles {
            self.starts[role].clone_from(&start);
            self.chosen |= 1 << role;
        }
        Some(())
    }

    /// Takes the colours from the kinds of file that the user gave none.
    fn clear_default_kinds(&mut self) {
        for role in Role::Archive as usize..=Role::Temporary as usize {
            if self.chosen >> role & 1 == 0 {
                self.starts[role].clear();
            }
        }
    }

    /// Makes the columns plain, except for the steps of `--color-scale`.
    pub fn make_columns_plain(&mut self) {
        self.starts[..Role::Size1 as usize]
            .iter_mut()
            .for_each(Vec::clear);
    }

    /// Whether the user gave the role its colour.
    pub fn is_chosen(&self, role: Role) -> bool {
        self.chosen >> role as u32 & 1 == 1
    }

    /// The sequences that start and end the role's style.
    pub fn sequences(&self, role: Role) -> [&[u8]; 2] {
        let start = &self.starts[role as usize];
        [start, if start.is_empty() { b"" } else { RESET }]
    }

    /// The role's style in the form that LS_COLORS has, unless it is plain.
    pub fn codes(&self, role: Role) -> Option<&[u8]> {
        codes_of(&self.starts[role as usize])
    }

    /// The style of a file's name in that form, if a pattern matches the name. It may be plain.
    pub fn codes_for_name(&self, path: &[u8], locale: &Locale) -> Option<Option<&[u8]>> {
        let mut patterns = self.patterns.iter().rev();
        let (_, start) = patterns.find(|(pattern, _)| match pattern {
            NamePattern::Suffix(suffix) => path.ends_with(suffix),
            NamePattern::Glob(glob) => glob.matches(path::split(path).1, locale),
        })?;
        Some(codes_of(start))
    }
}

fn codes_of(start: &[u8]) -> Option<&[u8]> {
    start.strip_prefix(START)?.strip_suffix(b"m")
}

fn key_of(entry: &[u8]) -> &[u8] {
    entry.split(|&byte| byte == b'=').next().unwrap_or_default()
}

fn own_role(key: &[u8]) -> Option<usize> {
    ROLES.iter().position(|role| role.key == key)
}

/// `None` unless `codes` are numbers below 256 with semicolons between them.
fn sequence(codes: &[u8]) -> Option<Vec<u8>> {
    let codes = str::from_utf8(codes).ok()?;
    if !codes.is_empty() && codes.split(';').any(|code| code.parse::<u8>().is_err()) {
        return None;
    }
    Some(style_of(codes).prefix().to_string().into_bytes())
}

fn style_of(codes: &str) -> Style {
    // lscolors would write the bright hues by their numbers, which the Linux console lacks.
    const BRIGHT: [Color; 8] = [
        Color::DarkGray,
        Color::LightRed,
        Color::LightGreen,
        Color::LightYellow,
        Color::LightBlue,
        Color::LightPurple,
        Color::LightCyan,
        Color::LightGray,
    ];
    let restore = |given: Option<lscolors::Color>, color: Option<Color>| match (given?, color?) {
        (lscolors::Color::Fixed(_), color) => Some(color),
        (_, Color::Fixed(number @ 8..16)) => Some(BRIGHT[usize::from(number - 8)]),
        (_, color) => Some(color),
    };
    let given = lscolors::Style::from_ansi_sequence(codes).unwrap_or_default();
    let style = given.to_nu_ansi_term_style();
    Style {
        foreground: restore(given.foreground, style.foreground),
        background: restore(given.background, style.background),
        ..style
    }
}

/// The foreground colour alone of a style of LS_COLORS, if the style has one.
pub fn foreground_of(codes: &[u8]) -> Option<Vec<u8>> {
    let foreground = Style::new().fg(style_of(str::from_utf8(codes).ok()?).foreground?);
    let start = foreground.prefix().to_string();
    Some(
        start
            .as_bytes()
            .strip_prefix(START)?
            .strip_suffix(b"m")?
            .to_vec(),
    )
}

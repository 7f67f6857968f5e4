//! The colours of `--color-columns`, and LSR_COLORS, which changes them.

use nu_ansi_term::Color::{Blue, Cyan, Fixed, Green, Magenta};
use nu_ansi_term::Style;

use super::ls_colors;

/// What can be coloured, in the order of [`ROLES`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    FileType,
    Read,
    Write,
    Execute,
    SpecialBit,
    NoPermission,
    Number,
    User,
    Group,
    Size,
    Date,
    Header,
    Branch,
    GitStaged,
    GitUnstaged,
    GitUntracked,
    GitIgnored,
}

/// Each role's key in LSR_COLORS, and its meaning for the manual.
pub const ROLES: [(&str, &str); 17] = [
    ("ty", "the letter for the file's type"),
    ("rd", "read permission"),
    ("wr", "write permission"),
    ("ex", "execute permission"),
    ("sp", "set-ID and sticky bits"),
    ("no", "a permission that is not granted"),
    ("nu", "inode numbers, link counts and octal permissions"),
    ("us", "the owner"),
    ("gr", "the group"),
    ("sz", "sizes and block counts"),
    ("da", "dates"),
    ("hd", "the titles of --header"),
    ("tr", "the branches of --tree"),
    ("gs", "git: staged changes"),
    ("gu", "git: unstaged changes and conflicts"),
    ("gn", "git: untracked files"),
    ("gi", "git: ignored files"),
];

/// The terminal's own yellow, red, white and black fade on one background or the other, so those
/// hues come from the middle of the 256-colour palette.
fn default_styles() -> [Style; ROLES.len()] {
    let (amber, grey, steel) = (Fixed(136).normal(), Fixed(244).normal(), Fixed(32).normal());
    let (red, green, magenta) = (Fixed(167).normal(), Green.normal(), Magenta.normal());
    let header = Style::new().underline();
    #[rustfmt::skip]
    let styles = [
        Blue.bold(), amber, red, green, magenta, grey,
        grey, amber, Cyan.normal(), green, steel, header, grey,
        green, red, magenta, grey,
    ];
    styles
}

/// The sequences that start and end each role's style.
pub struct Theme([[String; 2]; ROLES.len()]);

impl Theme {
    /// Reads `value` on top of the default colours. Entries that make no sense go to `reject`.
    pub fn parse(value: &[u8], reject: &mut dyn FnMut(&[u8])) -> Self {
        let mut styles = default_styles();
        for entry in value
            .split(|&byte| byte == b':')
            .filter(|entry| !entry.is_empty())
        {
            match parse_entry(entry) {
                Some((role, style)) => styles[role] = style,
                None => reject(entry),
            }
        }
        Self(styles.map(|style| [style.prefix().to_string(), style.suffix().to_string()]))
    }

    pub fn sequences(&self, role: Role) -> [&[u8]; 2] {
        let [start, end] = &self.0[role as usize];
        [start.as_bytes(), end.as_bytes()]
    }
}

fn parse_entry(entry: &[u8]) -> Option<(usize, Style)> {
    let (key, rest) = entry.split_at_checked(2)?;
    let role = ROLES
        .iter()
        .position(|(known, _)| known.as_bytes() == key)?;
    let mut codes = Vec::new();
    ls_colors::decode(&mut rest.strip_prefix(b"=")?, b':', &mut codes)?;
    match str::from_utf8(&codes).ok()? {
        "" | "0" | "00" => Some((role, Style::new())),
        codes => Some((
            role,
            lscolors::Style::from_ansi_sequence(codes)?.to_nu_ansi_term_style(),
        )),
    }
}

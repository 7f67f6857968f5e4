//! LSR_ICONS: the icons that the user gives to names and types.

use crate::locale::Charset;

/// A longer icon is taken for a mistake.
const WIDEST_ICON: usize = 4;
const TYPE_KEYS: [&[u8]; 7] = [b"fi", b"di", b"ln", b"pi", b"so", b"bd", b"cd"];

pub struct IconRule {
    key: &'static [u8],
    pub icon: &'static [u8],
    pub width: usize,
}

#[derive(Default)]
pub struct IconRules(Vec<IconRule>);

impl IconRules {
    /// Invalid entries are passed to `reject`.
    pub fn parse(value: &'static [u8], reject: &mut dyn FnMut(&[u8])) -> Self {
        let mut rules = Vec::new();
        for entry in value.split(|&byte| byte == b':') {
            match IconRule::parse(entry) {
                Some(rule) => rules.push(rule),
                None if entry.is_empty() => {}
                None => reject(entry),
            }
        }
        Self(rules)
    }

    pub fn widest(&self) -> usize {
        self.0.iter().map(|rule| rule.width).max().unwrap_or(0)
    }

    /// The last rule for the name, or else the last for the type.
    pub fn find(&self, name: &[u8], type_key: &[u8; 2]) -> Option<&IconRule> {
        let is_directory = type_key == b"di";
        let by_name = self.0.iter().rfind(|rule| rule.matches(name, is_directory));
        by_name.or_else(|| self.0.iter().rfind(|rule| rule.key == type_key))
    }
}

impl IconRule {
    fn parse(entry: &'static [u8]) -> Option<Self> {
        let equals = entry
            .iter()
            .position(|&byte| byte == b'=')
            .filter(|&index| index > 0)?;
        let icon = &entry[equals + 1..];
        // The built-in icons are UTF-8 in every locale, and so are the user's.
        let charset = Charset::BuiltInUtf8;
        let mut width = 0;
        for (character, _) in charset.characters(icon) {
            width += charset.width(character.code?)?;
        }
        (width <= WIDEST_ICON).then_some(Self {
            key: &entry[..equals],
            icon,
            width,
        })
    }

    fn matches(&self, name: &[u8], is_directory: bool) -> bool {
        let directory = self.key.strip_suffix(b"/");
        if directory.is_some() != is_directory || TYPE_KEYS.contains(&self.key) {
            return false;
        }
        match directory.unwrap_or(self.key) {
            [b'*', suffix @ ..] => {
                name[name.len().saturating_sub(suffix.len())..].eq_ignore_ascii_case(suffix)
            }
            whole => name.eq_ignore_ascii_case(whole),
        }
    }
}

//! The keys of EZA_COLORS, so that LSR_COLORS can be set to it.

use super::role::Role::{self, *};

/// The keys of eza that lsr uses, apart from those that mean the same in both.
#[rustfmt::skip]
const KEYS: &[(&str, &[Role])] = &[
    ("ur", &[Read]), ("uw", &[Write]), ("ux", &[Execute]), ("su", &[SpecialBit]),
    ("oc in lc", &[Number]), ("uu", &[User]), ("gu", &[Group]),
    ("sn", &[Size, Size1, Size2, Size3, Size4, Size5]), ("nb", &[Size1]), ("nk", &[Size2]),
    ("nm", &[Size3, Size4]), ("ng", &[Size5]),
    ("ga", &[GitStaged, GitUntracked]), ("gm", &[GitUnstaged]), ("Gm", &[GitBranch]),
    ("xx", &[Branch, NoPermission, Muted]), ("mu", &[Audio]), ("co", &[Archive]), ("or", &[BrokenLink]),
];

/// The keys that are the same as in LS_COLORS.
const TYPE_KEYS: &str = "di ex fi pi so bd cd ln";
const UNUSED_KEYS: &str = "ue gr gw gx tr tw tx sf xa nt sb ub uk um ug ut df ds uR un gR gn lm gv gt gc Go Gc Gd \
    lp cc bO sp mp lo cr cm ic Sn Su Sr St Sl ff";

pub enum EzaMeaning {
    Roles(&'static [Role]),
    /// An entry for LS_COLORS.
    Names,
    /// A whole name, or a shell pattern for names.
    Pattern,
    Unused,
}

fn is_among(key: &[u8], keys: &str) -> bool {
    keys.split(' ').any(|known| known.as_bytes() == key)
}

/// `None` for a key that eza does not have, or that means the same in lsr.
pub fn meaning(key: &[u8]) -> Option<EzaMeaning> {
    if let Some((_, roles)) = KEYS.iter().find(|(keys, _)| is_among(key, keys)) {
        return Some(EzaMeaning::Roles(roles));
    }
    match key {
        [b'*', suffix @ ..] if !suffix.iter().any(|byte| b"*?[".contains(byte)) => {
            Some(EzaMeaning::Names)
        }
        _ if is_among(key, TYPE_KEYS) => Some(EzaMeaning::Names),
        _ if is_among(key, UNUSED_KEYS) => Some(EzaMeaning::Unused),
        [] | [b'A'..=b'Z' | b'a'..=b'z', b'A'..=b'Z' | b'a'..=b'z'] => None,
        _ => Some(EzaMeaning::Pattern),
    }
}

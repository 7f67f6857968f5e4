//! NFSv4 access control lists.

/// The flag of an entry whose name is that of a group.
const NAMES_A_GROUP: usize = 0x40;
const CLASSES: [&[u8]; 3] = [b"OWNER@", b"GROUP@", b"EVERYONE@"];

/// On NFSv4 every file has an ACL. It is trivial if it says no more than the mode does: at most one
/// allowing and one denying entry each for the owner, the group and everyone.
///
/// `None` means that the ACL is cut short.
pub fn is_trivial(mut acl: &[u8]) -> Option<bool> {
    let mut seen = [[false; 2]; CLASSES.len()];
    let count = take_word(&mut acl)?;
    if count > 2 * CLASSES.len() {
        return Some(false);
    }
    for _ in 0..count {
        // 0 allows and 1 denies. The others audit.
        let effect = take_word(&mut acl)?;
        let flags = take_word(&mut acl)?;
        let _rights = take_word(&mut acl)?;
        let length = take_word(&mut acl)?;
        if effect > 1 || flags & !NAMES_A_GROUP != 0 {
            return Some(false);
        }
        let padded_name = acl.split_off(..length.checked_next_multiple_of(4)?)?;
        let class = CLASSES
            .iter()
            .position(|&class| class == &padded_name[..length]);
        match class {
            Some(class) if !seen[class][effect] => seen[class][effect] = true,
            _ => return Some(false),
        }
    }
    Some(true)
}

fn take_word(bytes: &mut &[u8]) -> Option<usize> {
    let word = bytes.split_off(..4)?.first_chunk()?;
    Some(u32::from_be_bytes(*word) as usize)
}

/// An ACL from the effect and the name of each entry.
#[cfg(test)]
pub fn encode(entries: &[(u32, &str)]) -> Vec<u8> {
    let mut bytes = (entries.len() as u32).to_be_bytes().to_vec();
    for &(effect, name) in entries {
        let words = [effect, 0, 0x1f, name.len() as u32];
        bytes.extend(words.map(u32::to_be_bytes).concat());
        bytes.extend(name.as_bytes());
        bytes.resize(bytes.len().next_multiple_of(4), 0);
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_acl_is_trivial_only_if_the_mode_says_it_all() {
        let usual = encode(&[
            (1, "OWNER@"),
            (0, "OWNER@"),
            (0, "GROUP@"),
            (0, "EVERYONE@"),
        ]);
        assert_eq!(is_trivial(&usual), Some(true));
        assert_eq!(
            is_trivial(&encode(&[(0, "OWNER@"), (0, "1000")])),
            Some(false)
        );
        assert_eq!(
            is_trivial(&encode(&[(0, "OWNER@"), (0, "OWNER@")])),
            Some(false)
        );
        assert_eq!(is_trivial(&encode(&[(2, "OWNER@")])), Some(false));
        assert_eq!(is_trivial(&usual[..10]), None);
    }
}

//! NFSv4 access control lists.

/// The flag of an entry whose name is that of a group.
const NAMES_A_GROUP: usize = 0x40;
const CLASSES: [&[u8]; 3] = [b"OWNER@", b"GROUP@", b"EVERYONE@"];

const EFFECTS: &[u8] = b"ADUL";
#[rustfmt::skip]
const FLAGS: [(usize, u8); 8] = [
    (0x1, b'f'), (0x2, b'd'), (0x4, b'n'), (0x8, b'i'), (0x10, b'S'), (0x20, b'F'), (NAMES_A_GROUP, b'g'), (0x80, b'I'),
];
#[rustfmt::skip]
const RIGHTS: [(usize, u8); 14] = [
    (0x1, b'r'), (0x2, b'w'), (0x4, b'a'), (0x40, b'D'), (0x1_0000, b'd'), (0x20, b'x'), (0x80, b't'),
    (0x100, b'T'), (0x8, b'n'), (0x10, b'N'), (0x2_0000, b'c'), (0x4_0000, b'C'), (0x8_0000, b'o'), (0x10_0000, b'y'),
];

/// One line for each entry, in the notation of nfs4_acl(5), such as `A:g:staff@example.org:rx`.
pub fn lines(mut acl: &[u8]) -> Option<Vec<Vec<u8>>> {
    let mut lines = Vec::new();
    for _ in 0..take_word(&mut acl)? {
        let mut line = vec![*EFFECTS.get(take_word(&mut acl)?)?, b':'];
        push_letters(&mut line, take_word(&mut acl)?, &FLAGS)?;
        let rights = take_word(&mut acl)?;
        let length = take_word(&mut acl)?;
        line.push(b':');
        super::push_name(
            &mut line,
            &acl.split_off(..length.checked_next_multiple_of(4)?)?[..length],
        );
        line.push(b':');
        push_letters(&mut line, rights, &RIGHTS)?;
        lines.push(line);
    }
    (acl.is_empty() && !lines.is_empty()).then_some(lines)
}

/// Fails if a bit has no letter.
fn push_letters(line: &mut Vec<u8>, mut bits: usize, letters: &[(usize, u8)]) -> Option<()> {
    for &(bit, letter) in letters {
        line.extend((bits & bit != 0).then_some(letter));
        bits &= !bit;
    }
    (bits == 0).then_some(())
}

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
        // 0 allows and 1 denies. The other types audit or raise an alarm.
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

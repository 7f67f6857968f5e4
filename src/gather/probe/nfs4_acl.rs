//! NFSv4 access control lists.

/// On NFSv4 every file has an ACL. It is trivial if it says no more than the mode does: at most one
/// allowing and one denying entry each for the owner, the group and everyone.
pub fn is_trivial(mut acl: &[u8]) -> bool {
    fn word(bytes: &mut &[u8]) -> Option<usize> {
        Some(u32::from_be_bytes(*bytes.split_off(..4)?.first_chunk()?) as usize)
    }
    const NAMES_A_GROUP: usize = 0x40;
    let mut check = || {
        let mut seen = 0;
        for _ in 0..word(&mut acl)? {
            let (kind, flags, _mask, length) = (
                word(&mut acl)?,
                word(&mut acl)?,
                word(&mut acl)?,
                word(&mut acl)?,
            );
            let who = &acl.split_off(..length.checked_next_multiple_of(4)?)?[..length];
            let class = ["OWNER@", "GROUP@", "EVERYONE@"]
                .iter()
                .position(|class| class.as_bytes() == who)?;
            let bit =
                (kind <= 1 && flags & !NAMES_A_GROUP == 0).then(|| 1 << (2 * class + kind))?;
            seen = (seen & bit == 0).then_some(seen | bit)?;
        }
        Some(())
    };
    check().is_some()
}

#[cfg(test)]
mod tests {
    fn acl(entries: &[(u32, &str)]) -> Vec<u8> {
        let mut bytes = (entries.len() as u32).to_be_bytes().to_vec();
        for &(kind, who) in entries {
            bytes.extend(
                [kind, 0, 0x1f, who.len() as u32]
                    .map(u32::to_be_bytes)
                    .concat(),
            );
            bytes.extend(who.as_bytes());
            bytes.resize(bytes.len().next_multiple_of(4), 0);
        }
        bytes
    }

    #[test]
    fn an_nfs4_acl_is_trivial_only_if_the_mode_says_it_all() {
        assert!(super::is_trivial(&acl(&[
            (1, "OWNER@"),
            (0, "OWNER@"),
            (0, "GROUP@"),
            (0, "EVERYONE@")
        ])));
        assert!(!super::is_trivial(&acl(&[(0, "OWNER@"), (0, "1000")])));
        assert!(!super::is_trivial(&acl(&[(0, "OWNER@"), (0, "OWNER@")])));
        assert!(!super::is_trivial(&acl(&[(0, "OWNER@")])[..10]));
    }
}

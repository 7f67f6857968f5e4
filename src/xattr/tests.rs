use super::*;

const POSIX: &[u8] = b"\x02\0\0\0\
    \x01\0\x06\0\xff\xff\xff\xff\x02\0\x07\0\x01\0\0\0\x04\0\x04\0\xff\xff\xff\xff\
    \x10\0\x05\0\xff\xff\xff\xff\x20\0\x02\0\xff\xff\xff\xff";
const NET_RAW: &[u8] = b"\x01\0\0\x02\0\x20\0\0\0\0\0\0\0\0\0\0\0\0\0\0";

fn lines(name: &[u8], value: &[u8]) -> Option<Vec<Vec<u8>>> {
    let mut owners = Owners::default();
    owners.users.insert(1, Some(b"a b:\\".to_vec()));
    let attribute = Attribute {
        name,
        value: Some(value),
    };
    Some(DecodedAttribute::of(&attribute)?.lines(&owners, true))
}

#[test]
fn each_kind_is_written_in_its_own_notation() {
    let text =
        |name, value: &[u8]| String::from_utf8(lines(name, value).unwrap().join(&b'|')).unwrap();
    assert_eq!(
        text(ACCESS_ACL, POSIX),
        r"user::rw-|user:a\040b\072\\:rwx  #effective:r-x|group::r--|mask::r-x|other::-w-"
    );
    assert_eq!(text(CAPABILITIES, NET_RAW), "cap_net_raw=ep");
    assert_eq!(
        text(NFS4_ACL, &nfs4_acl::encode(&[(1, "OWNER@"), (0, "a:b")])),
        r"D::OWNER@:rwanN|A::a\072b:rwanN"
    );
}

#[test]
fn a_value_that_is_cut_short_or_too_long_means_nothing() {
    let nfs4 = nfs4_acl::encode(&[(0, "OWNER@"), (0, "1000")]);
    for (name, value) in [
        (ACCESS_ACL, POSIX),
        (CAPABILITIES, NET_RAW),
        (NFS4_ACL, &nfs4),
    ] {
        assert!((0..value.len()).all(|length| lines(name, &value[..length]).is_none()));
        assert!(lines(name, &[value, b"\0"].concat()).is_none());
    }
    let without_mask = [&POSIX[..28], &POSIX[36..]].concat();
    assert!(lines(ACCESS_ACL, &without_mask).is_none());
}

/// Each input is a mutation of a valid value, since random bytes alone would never get past a
/// header.
#[test]
fn arbitrary_bytes_give_nothing_or_whole_lines() {
    let nfs4 = nfs4_acl::encode(&[(0, "OWNER@"), (1, "someone@example.org")]);
    for (name, good) in [
        (ACCESS_ACL, POSIX),
        (CAPABILITIES, NET_RAW),
        (NFS4_ACL, &nfs4),
    ] {
        let mut decoded = 0;
        for seed in 0..5000 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut value = good.to_vec();
            for _ in 0..random.choice([1, 1, 3, 40]).unwrap() {
                let index = random.usize(..value.len());
                match random.u8(..12) {
                    0 => value.insert(index, random.u8(..)),
                    1 if index > 0 => value.truncate(index),
                    _ => value[index] = random.u8(..),
                }
            }
            for line in lines(name, &value).unwrap_or_default() {
                decoded += 1;
                let colons = line.iter().filter(|&&byte| byte == b':').count();
                let is_whole = match name {
                    CAPABILITIES => line.contains(&b'='),
                    NFS4_ACL => colons == 3,
                    _ => colons == 2 + usize::from(line.contains(&b'#')),
                };
                assert!(
                    is_whole && line.iter().all(|&byte| byte >= b' '),
                    "seed {seed}"
                );
            }
        }
        assert!(decoded > 100);
    }
}

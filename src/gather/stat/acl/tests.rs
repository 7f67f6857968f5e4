//! The marks of mock files. The expected marks are those of GNU ls on file systems that behave the
//! same.

use std::cell::Cell;

use super::*;

struct File {
    /// The result of `listxattr`.
    listed: Result<Vec<&'static CStr>, Errno>,
    values: Vec<(&'static CStr, Vec<u8>)>,
    /// The error of `getxattr` for any other name.
    otherwise: Errno,
    listings: Cell<usize>,
}

fn give(bytes: &[u8], buffer: &mut [u8]) -> Result<usize, Errno> {
    if !buffer.is_empty() {
        let target = buffer.get_mut(..bytes.len()).ok_or(Errno::RANGE)?;
        target.copy_from_slice(bytes);
    }
    Ok(bytes.len())
}

impl Attributes for File {
    fn list(&self, names: &mut [u8]) -> Result<usize, Errno> {
        self.listings.set(self.listings.get() + 1);
        let listed = self.listed.clone()?;
        let listed: Vec<_> = listed.iter().map(|name| name.to_bytes_with_nul()).collect();
        give(&listed.concat(), names)
    }

    fn get(&self, name: &CStr, value: &mut [u8]) -> Result<usize, Errno> {
        let found = self.values.iter().find(|(known, _)| *known == name);
        give(&found.ok_or(self.otherwise)?.1, value)
    }
}

/// A file whose list agrees with its attributes.
fn consistent(values: &[(&'static CStr, &[u8])]) -> File {
    File {
        listed: Ok(values.iter().map(|&(name, _)| name).collect()),
        values: values
            .iter()
            .map(|&(name, value)| (name, value.to_vec()))
            .collect(),
        otherwise: Errno::NODATA,
        listings: Cell::new(0),
    }
}

const ALL: MarkRequest = MarkRequest {
    acls: true,
    label: true,
    label_text: false,
};
const BY_LIST: AclSupport = AclSupport::Unknown;
const BY_NAME: AclSupport = AclSupport::Remote;

fn outcome(file: &File, support: AclSupport) -> (char, Option<Errno>) {
    let mark_info = read(file, FileType::RegularFile, ALL, support, None);
    (char::from(mark_info.mark as u8), mark_info.error)
}

#[test]
fn the_list_the_names_and_the_lengths_agree_on_a_consistent_file_system() {
    let choices: [(&CStr, &[u8]); 5] = [
        (ACCESS_ACL, b"acl"),
        (DEFAULT_ACL, b"acl"),
        (LABEL, b"user_u:object_r:tmp_t:s0\0"),
        (LABEL, NO_LABEL),
        (c"user.note", b"no mark"),
    ];
    for subset in 0..1 << choices.len() {
        let chosen = (0..choices.len()).filter(|index| subset >> index & 1 == 1);
        let file = consistent(&chosen.map(|index| choices[index]).collect::<Vec<_>>());
        for kind in [FileType::RegularFile, FileType::Directory] {
            let expected = match subset {
                _ if subset & 1 != 0 || (subset & 2 != 0 && kind.is_dir()) => Mark::Acl,
                _ if subset & 4 != 0 => Mark::SecurityLabel,
                _ => Mark::None,
            };
            let listings = file.listings.get();
            let by_name = read(&file, kind, ALL, BY_NAME, None);
            assert_eq!(file.listings.get(), listings, "the list was not spared");
            assert!(by_name.mark == expected && by_name == read(&file, kind, ALL, BY_LIST, None));

            let lengths = mark_attributes(kind, ALL).map(|name| file.get(name?, &mut []).ok());
            assert!(read(&file, kind, ALL, AclSupport::Local, Some(lengths)).mark == expected);
            let with_text = MarkRequest {
                label_text: true,
                ..ALL
            };
            assert!(read(&file, kind, with_text, AclSupport::Local, Some(lengths)) == by_name);
        }
    }
}

#[test]
fn a_list_is_read_at_once_only_where_files_have_labels() {
    let mark_and_listings = |values: &[(&'static CStr, &[u8])], support| {
        let file = consistent(values);
        (outcome(&file, support).0, file.listings.get())
    };
    let label = [(LABEL, &b"user_u:object_r:tmp_t:s0\0"[..])];
    assert_eq!(mark_and_listings(&[], AclSupport::Local), (' ', 1));
    assert_eq!(mark_and_listings(&label, AclSupport::Local), ('.', 2));
    assert_eq!(mark_and_listings(&label, AclSupport::Labelled), ('.', 1));
    assert_eq!(mark_and_listings(&[], AclSupport::Labelled), (' ', 1));
}

#[test]
fn the_shortcuts_cost_less_and_hide_no_acl() {
    let without_label = MarkRequest {
        label: false,
        ..ALL
    };
    let mark_and_listings = |values: &[(&'static CStr, &[u8])], support, lengths| {
        let file = consistent(values);
        let mark_info = read(&file, FileType::Directory, without_label, support, lengths);
        (char::from(mark_info.mark as u8), file.listings.get())
    };
    let acl = [(DEFAULT_ACL, &b"acl"[..])];
    assert_eq!(
        mark_and_listings(&[], AclSupport::Local, Some([None; 3])),
        (' ', 0)
    );
    assert_eq!(mark_and_listings(&[], AclSupport::Local, None), (' ', 1));
    assert_eq!(mark_and_listings(&acl, AclSupport::Local, None), ('+', 2));
    assert_eq!(
        mark_and_listings(&[], AclSupport::OnlyPosixAcls, None),
        (' ', 0)
    );
    assert_eq!(
        mark_and_listings(&acl, AclSupport::OnlyPosixAcls, None),
        ('+', 1)
    );
    assert_eq!(
        mark_and_listings(&acl, AclSupport::OnlyPosixAcls, Some([None, Some(3), None])),
        ('+', 0)
    );
    let link = consistent(&[]);
    read(
        &link,
        FileType::Symlink,
        without_label,
        AclSupport::Local,
        None,
    );
    assert_eq!(link.listings.get(), 0, "a link has no ACL to look for");
    // The ring's results are ignored where queries by name may disagree with the list.
    assert_eq!(
        mark_and_listings(&acl, AclSupport::Unknown, Some([None; 3])),
        ('+', 1)
    );
}

#[test]
fn what_is_not_listed_does_not_count() {
    let mut file = consistent(&[(ACCESS_ACL, b"acl"), (LABEL, b"u:r:t:s0\0")]);
    file.listed = Ok(vec![c"user.note"]);
    assert_eq!(outcome(&file, BY_LIST), (' ', None));
    for error in [Errno::IO, Errno::ACCESS] {
        let mut file = consistent(&[]);
        file.otherwise = error;
        assert_eq!(outcome(&file, BY_LIST), (' ', None));
        assert_eq!(outcome(&file, BY_NAME), (' ', None));
    }
}

#[test]
fn without_a_list_the_names_decide() {
    for error in [Errno::NOTSUP, Errno::ACCESS, Errno::TOOBIG] {
        for (values, mark) in [(&[(ACCESS_ACL, &b"acl"[..])][..], '+'), (&[], ' ')] {
            let mut file = consistent(values);
            file.listed = Err(error);
            assert_eq!(outcome(&file, BY_LIST), (mark, None));
        }
    }
}

#[test]
fn a_file_that_has_gone_is_unknown_and_other_failures_are_reported() {
    for (error, expected) in [
        (Errno::NOENT, ('?', None)),
        (Errno::IO, (' ', Some(Errno::IO))),
    ] {
        let mut file = consistent(&[]);
        file.listed = Err(error);
        file.otherwise = error;
        assert_eq!(outcome(&file, BY_LIST), expected);
        assert_eq!(outcome(&file, BY_NAME), expected);
    }
}

#[test]
fn a_long_list_is_read_whole() {
    let mut file = consistent(&[]);
    let mut names = vec![c"user.one-of-very-many"; 100];
    names.push(ACCESS_ACL);
    file.listed = Ok(names);
    assert_eq!(outcome(&file, BY_LIST), ('+', None));
}

#[test]
fn an_nfs4_acl_counts_if_it_says_more_than_the_mode() {
    let trivial = nfs4_acl::encode(&[(0, "OWNER@")]);
    let shared = nfs4_acl::encode(&[(0, "1000")]);
    for support in [BY_LIST, BY_NAME] {
        let mark = |acl: &[u8]| {
            outcome(
                &consistent(&[(NFS4_ACL, acl), (ACCESS_ACL, b"acl")]),
                support,
            )
        };
        assert_eq!(mark(&trivial), (' ', None));
        assert_eq!(mark(&shared), ('+', None));
        assert_eq!(mark(&[0xff; 1000]), ('+', None));
        assert_eq!(mark(&trivial[..9]), (' ', Some(Errno::INVAL)));

        let mut denied = consistent(&[]);
        denied.listed = Ok(vec![NFS4_ACL]);
        denied.otherwise = Errno::ACCESS;
        assert_eq!(outcome(&denied, support), ('?', None));
    }
}

#[test]
fn a_file_system_knows_only_posix_acls_if_it_refuses_all_else() {
    let knows_only_them = |listed, values: &[(&'static CStr, &[u8])], otherwise| {
        let file = File {
            listed: Err(listed),
            otherwise,
            ..consistent(values)
        };
        read(&file, FileType::RegularFile, ALL, BY_LIST, None).knows_only_posix_acls
    };
    assert!(knows_only_them(Errno::NOTSUP, &[], Errno::NOTSUP));
    assert!(knows_only_them(
        Errno::NOTSUP,
        &[(ACCESS_ACL, b"acl")],
        Errno::NOTSUP
    ));
    assert!(!knows_only_them(Errno::NOTSUP, &[], Errno::NODATA));
    assert!(!knows_only_them(Errno::ACCESS, &[], Errno::NOTSUP));
    assert!(!knows_only_them(
        Errno::NOTSUP,
        &[(LABEL, NO_LABEL)],
        Errno::NOTSUP
    ));
}

#[test]
fn only_a_fully_queried_file_shows_what_its_file_system_supports() {
    let file = File {
        listed: Err(Errno::NOTSUP),
        otherwise: Errno::NOTSUP,
        ..consistent(&[])
    };
    let shows = |kind, label| {
        read(&file, kind, MarkRequest { label, ..ALL }, BY_LIST, None).knows_only_posix_acls
    };
    assert!(shows(FileType::RegularFile, true));
    assert!(!shows(FileType::RegularFile, false));
    assert!(!shows(FileType::Symlink, true));
}

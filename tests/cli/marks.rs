//! The `+`, `.` and `?` of long listings, whatever a file system answers about attributes.
//!
//! The expected marks are those of GNU ls 9.11. Its reference build knows no labels, so for those they
//! are the marks of Debian's ls.

use rustix::fs::{XattrFlags, lsetxattr};
use rustix::io::Errno;

use crate::env::fixtures::{ACCESS_ACL, DEFAULT_ACL, LABEL, POSIX_ACL};
use crate::env::{Answer, Answers, Ls, Output, Sandbox, XattrFs, engines, fixtures, lsr, require};

const NFS4_ACL: &str = "system.nfs4_acl";
const CONTEXT: &str = "user_u:object_r:tmp_t:s0";

/// How a file system answers, and what `ls -l` makes of that.
struct Case {
    answers: Answers,
    /// Those of a directory, a file and a link.
    marks: &'static str,
    /// Reported for each entry.
    error: Option<&'static str>,
}

impl Answers {
    fn marked(self, marks: &'static str) -> Case {
        Case {
            answers: self,
            marks,
            error: None,
        }
    }

    fn reported(self, error: &'static str) -> Case {
        Case {
            error: Some(error),
            ..self.marked("   ")
        }
    }

    /// Adds an attribute, to the list too if there is one.
    fn with(mut self, name: &'static str, answer: Answer) -> Self {
        if let Ok(list) = &mut self.list {
            list.extend(name.bytes().chain([0]));
        }
        self.named.push((name, answer));
        self
    }

    fn with_acl(self) -> Self {
        self.with(ACCESS_ACL, Ok(POSIX_ACL.into()))
    }

    fn with_label(self, label: &str) -> Self {
        self.with(LABEL, Ok(label.into()))
    }

    fn listing(self, list: Answer) -> Self {
        Self { list, ..self }
    }

    fn failing(self, error: Errno) -> Self {
        Self {
            others: Err(error),
            ..self
        }
    }
}

fn listed() -> Answers {
    Answers::default()
}

fn list_fails(error: Errno) -> Answers {
    listed().listing(Err(error))
}

/// An NFSv4 ACL from the effect, the flags and the name of each entry.
fn nfs4_acl(entries: &[(u32, u32, &str)]) -> Vec<u8> {
    let mut acl = (entries.len() as u32).to_be_bytes().to_vec();
    for &(effect, flags, name) in entries {
        let words = [effect, flags, 0x1f, name.len() as u32];
        acl.extend(words.map(u32::to_be_bytes).concat());
        acl.extend(name.bytes());
        acl.resize(acl.len().next_multiple_of(4), 0);
    }
    acl
}

fn cases_of_lists() -> Vec<Case> {
    let long_list = || {
        let names = fixtures::numbered("user.a", 3000).join("\0") + "\0";
        listed().listing(Ok(names.into()))
    };
    let mut cases = vec![
        listed().marked("   "),
        listed().with_acl().marked("+++"),
        listed().with_acl().listing(Ok(Vec::new())).marked("   "),
        listed().with("user.note", Ok(vec![1])).marked("   "),
        long_list().marked("   "),
        long_list().with_acl().marked("+++"),
        list_fails(Errno::NOENT).with_acl().marked("???"),
    ];
    for error in [
        Errno::NOTSUP,
        Errno::NOSYS,
        Errno::INVAL,
        Errno::BUSY,
        Errno::ACCESS,
        Errno::TOOBIG,
    ] {
        cases.push(list_fails(error).marked("   "));
        cases.push(list_fails(error).with_acl().marked("++ "));
    }
    for (error, message) in [
        (Errno::IO, "Input/output error"),
        (Errno::PERM, "Operation not permitted"),
        (Errno::RANGE, "Numerical result out of range"),
    ] {
        cases.push(list_fails(error).with_acl().reported(message));
    }
    for answers in [listed(), list_fails(Errno::NOTSUP)] {
        let answers = answers.with(DEFAULT_ACL, Ok(POSIX_ACL.into()));
        cases.push(answers.marked("+  "));
    }
    cases
}

fn cases_of_failing_queries() -> Vec<Case> {
    let nfs4_fails = |error| listed().with(NFS4_ACL, Err(error));
    let without_list = |error| list_fails(Errno::NOTSUP).failing(error);
    let mut cases = vec![
        nfs4_fails(Errno::IO).reported("Input/output error"),
        nfs4_fails(Errno::TOOBIG).reported("Argument list too long"),
        nfs4_fails(Errno::ACCESS).marked("???"),
        nfs4_fails(Errno::NOENT).marked("???"),
        nfs4_fails(Errno::NOTSUP).marked("   "),
        nfs4_fails(Errno::NODATA).with_acl().marked("   "),
        without_list(Errno::RANGE).marked("+++"),
        without_list(Errno::TOOBIG).reported("Argument list too long"),
    ];
    for error in [Errno::IO, Errno::ACCESS] {
        cases.push(listed().failing(error).marked("   "));
        cases.push(without_list(error).marked("   "));
        cases.push(listed().with(ACCESS_ACL, Err(error)).marked("+++"));
    }
    cases
}

fn cases_of_nfs4_acls() -> Vec<Case> {
    const DENY: u32 = 1;
    const AUDIT: u32 = 2;
    const INHERITED: u32 = 1;
    const OF_GROUP: u32 = 0x40;
    let classes = [
        (0, 0, "OWNER@"),
        (0, OF_GROUP, "GROUP@"),
        (0, 0, "EVERYONE@"),
        (DENY, 0, "OWNER@"),
        (DENY, OF_GROUP, "GROUP@"),
        (DENY, 0, "EVERYONE@"),
    ];
    let trivial = nfs4_acl(&classes[..3]);
    let has = |acl: &[u8]| listed().with(NFS4_ACL, Ok(acl.into()));
    let unlisted = |acl: &[u8]| has(acl).listing(Err(Errno::ACCESS));
    let shared = nfs4_acl(&[(0, 0, "1000")]);
    vec![
        has(&trivial).marked("   "),
        has(&trivial).with_acl().marked("   "),
        has(&nfs4_acl(&[])).marked("   "),
        has(&nfs4_acl(&classes[..5])).marked("   "),
        has(&nfs4_acl(&classes)).marked("+++"),
        has(&shared).marked("+++"),
        has(&nfs4_acl(&[(0, 0, "1000"); 100])).marked("+++"),
        has(&nfs4_acl(&[(0, 0, "OWNER@"); 2])).marked("+++"),
        has(&nfs4_acl(&[(AUDIT, 0, "OWNER@")])).marked("+++"),
        has(&nfs4_acl(&[(0, INHERITED, "OWNER@")])).marked("+++"),
        unlisted(&trivial).marked("   "),
        unlisted(&shared).marked("+++"),
    ]
}

fn cases_of_malformed_acls() -> Vec<Case> {
    let acl = nfs4_acl(&[(0, 0, "OWNER@"), (0, 0, "GROUP@")]);
    let mut cases = Vec::new();
    for length in [0, 10, 22, 30] {
        for answers in [listed(), list_fails(Errno::ACCESS)] {
            let answers = answers.with(NFS4_ACL, Ok(acl[..length].into()));
            cases.push(answers.reported("Invalid argument"));
        }
    }
    cases
}

fn cases_of_labels() -> Vec<Case> {
    let label_fails = |error| listed().with(LABEL, Err(error));
    vec![
        listed().with_label(CONTEXT).marked("..."),
        listed().with_label("u:r:t:s0\0").marked("..."),
        listed().with_label(&CONTEXT.repeat(20)).marked("..."),
        listed().with_label(CONTEXT).with_acl().marked("+++"),
        listed().with_label("unlabeled\0").marked("   "),
        listed().with_label("unlabeled").marked("   "),
        listed().with_label("").marked("   "),
        list_fails(Errno::NOTSUP).with_label(CONTEXT).marked("..."),
        list_fails(Errno::ACCESS).with_label(CONTEXT).marked("..."),
        label_fails(Errno::IO).reported("Input/output error"),
        label_fails(Errno::ACCESS).reported("Permission denied"),
        label_fails(Errno::NOTSUP).marked("   "),
    ]
}

impl Case {
    /// The rows for `names`, each shown after `prefix`, and their errors.
    fn output(&self, directory: &str, prefix: &str, names: &[String]) -> Output {
        let mut output = Output::default();
        for name in names {
            let (mode, place, target) = match &name[..] {
                "dir" => ("drwxr-xr-x", 0, ""),
                "link" => ("lrwxrwxrwx", 2, " -> f00000"),
                _ => ("-rw-r-----", 1, ""),
            };
            let mark = match self.marks {
                "   " => "",
                marks => &marks[place..=place],
            };
            let row = format!("{mode}{mark} 1 0  {prefix}{name}{target}\n");
            output.stdout.extend(row.bytes());
            if let Some(error) = self.error {
                let line = format!("ls: {directory}/{name}: {error}\n");
                output.stderr.extend(line.bytes());
            }
        }
        output
    }
}

/// Gives `check` each way to list each case, and what that must print.
fn for_each_listing(cases: Vec<Case>, check: fn(&Ls, &Output)) {
    let sandbox = Sandbox::new();
    for (number, case) in cases.iter().enumerate() {
        let mount = XattrFs::mount(&sandbox, &case.answers);
        println!("case {number}");
        for (directory, files) in [("small", 2), ("large", 100)] {
            let mut names = vec!["dir".to_owned(), "link".to_owned()];
            names.splice(1..1, fixtures::numbered("f", files));

            let mut inside = case.output(directory, "", &names);
            inside.stdout.splice(..0, *b"total 0\n");
            check(&mount.ls("-go --time-style=+").args([directory]), &inside);

            let prefix = format!("{directory}/");
            let paths = names.iter().map(|name| format!("{prefix}{name}"));
            let operands = mount.ls("-god --time-style=+").args(paths);
            check(&operands, &case.output(directory, &prefix, &names));
        }
    }
}

#[test]
fn odd_lists() {
    require!(Fuse);
    for_each_listing(cases_of_lists(), Ls::assert_gives);
}

#[test]
fn failing_queries() {
    require!(Fuse);
    for_each_listing(cases_of_failing_queries(), Ls::assert_gives);
}

#[test]
fn nfs4_acls() {
    require!(Fuse);
    for_each_listing(cases_of_nfs4_acls(), Ls::assert_gives);
    for_each_listing(cases_of_malformed_acls(), Ls::assert_gives);
}

#[test]
fn labels() {
    require!(Fuse);
    for_each_listing(cases_of_labels(), Ls::assert_gives);
}

#[test]
fn the_expected_marks_are_gnu_s() {
    require!(Fuse, GnuLs);
    for cases in [cases_of_lists, cases_of_failing_queries, cases_of_nfs4_acls] {
        for_each_listing(cases(), |ls, want| ls.assert_same(&ls.run_gnu(), want));
    }
    // After one malformed ACL, GNU ls stops asking and gives every later file another reason.
    for_each_listing(cases_of_malformed_acls(), |ls, want| {
        let errors = want.errors();
        let (first, later) = errors.split_once('\n').unwrap();
        let later = later.replace("Invalid argument", "Operation not supported");
        let want = Output::new(&*want.stdout, format!("{first}\n{later}"), 0);
        ls.assert_same(&ls.run_gnu(), &want);
    });
}

#[test]
fn odd_labels_in_their_own_column() {
    require!(Fuse);
    let sandbox = Sandbox::new();
    let long = CONTEXT.repeat(20);
    for (answers, shown) in [
        (listed().with_label(&long), &long[..]),
        (list_fails(Errno::NOTSUP).with_label(CONTEXT), CONTEXT),
        (listed().with_label("unlabeled\0"), "?"),
        (listed().with_label(""), "?"),
    ] {
        let mount = XattrFs::mount(&sandbox, &answers);
        for (args, rows) in [("-Z small", 4), ("-Z large", 102), ("-Z small/link", 1)] {
            let listing = mount.ls(args).text();
            let labels = listing.lines().map(|row| row.split(' ').next().unwrap());
            assert_eq!(labels.collect::<Vec<_>>(), vec![shown; rows], "ls {args}");
        }
    }
}

/// Only here does the ring ask, by other paths in a middling directory than in a large one.
#[test]
fn a_local_disk_gives_the_same_marks_at_every_size() {
    let sandbox = Sandbox::new();
    require!(That("files without marks", !sandbox.marks_new_files()));
    for padding in [0, 100, 1000] {
        let top = format!("with-{padding}");
        sandbox.files(&top, fixtures::numbered("z", padding));
        sandbox.files(&top, ["both", "labelled", "shared", "unlabelled"]);
        sandbox.dir(format!("{top}/inherits"));
        sandbox.link(format!("{top}/link"), "shared");
        for (name, attribute, value) in [
            (".", LABEL, CONTEXT.as_bytes()),
            ("both", LABEL, CONTEXT.as_bytes()),
            ("both", ACCESS_ACL, POSIX_ACL),
            ("inherits", DEFAULT_ACL, POSIX_ACL),
            ("labelled", LABEL, CONTEXT.as_bytes()),
            ("shared", ACCESS_ACL, POSIX_ACL),
            ("unlabelled", LABEL, b"unlabeled\0"),
        ] {
            let is_set = sandbox.set_attribute(format!("{top}/{name}"), attribute, value);
            require!(That("the right to set ACLs and labels", is_set));
        }
        for (args, want) in [("-l", "++. + "), ("-lL", "++.++ "), ("-lR", "++. + ")] {
            for ls in [sandbox.ls(args).args([&top]), sandbox.ls(args).inside(&top)] {
                let listing = ls.text();
                let rows = listing
                    .lines()
                    .filter(|row| row.starts_with(['-', 'd', 'l']));
                let marks: String = rows.map(|row| &row[10..11]).collect();
                assert_eq!(marks, want.to_owned() + &" ".repeat(padding), "{ls}");
            }
        }
    }
}

/// On sshfs these questions would take longer than all the rest of a cached listing.
#[test]
fn what_a_file_system_does_not_support_is_not_asked_of_every_file() {
    require!(Fuse, Launcher, Strace);
    let sandbox = Sandbox::new();
    let answers = list_fails(Errno::NOTSUP).failing(Errno::NOTSUP);
    let mount = XattrFs::mount(&sandbox, &answers);
    // The filter makes lsr use calls that strace can name.
    let trace = mount.ls("-l large").under("filter acct eperm").trace();
    let asked = |text| trace.matches(text).count();
    assert!(asked(ACCESS_ACL) > 100);
    for question in ["listxattr(", LABEL, NFS4_ACL] {
        assert!((1..20).contains(&asked(question)), "{question}");
    }
}

/// Its driver lists no ACL, and makes one up for whoever asks by name.
#[test]
fn ntfs_has_no_marks_at_any_size_or_under_an_overlay() {
    require!(Root, MountNamespace, File("/dev/loop-control"));
    require!(Program("mkntfs"), Program("ntfs-3g"), Program("losetup"));
    let sandbox = Sandbox::new();
    let inside = r#"
        ntfs-3g -o acl "$1" ntfs; trap 'umount -l ntfs' EXIT
        mkdir ntfs/few ntfs/many; touch ntfs/few/f $(seq -f ntfs/many/f%g 200)
        mount -t overlay -o lowerdir=empty:ntfs overlay merged; trap 'umount -l merged ntfs' EXIT
        for LSR_ENGINE in $ENGINES; do
            for directory in ntfs/few ntfs/many merged/many; do "$2" -l $directory; done
        done"#;
    sandbox.write("inside", inside);
    let listings = sandbox.sh(&format!(
        "mkdir ntfs empty merged; truncate -s 16M image
        device=$(losetup -f --show image); trap 'losetup -d $device' EXIT
        mkntfs -Qq $device 2>/dev/null
        LSR_ENGINE= ENGINES='{}' unshare -m sh -e inside $device '{}'",
        engines().join(" "),
        lsr().display()
    ));
    let rows = listings.lines().filter(|row| row.starts_with('-'));
    assert_eq!(rows.count(), 401 * engines().len());
    assert!(!listings.contains('+'), "{listings}");
}

#[test]
fn a_label_counts_for_operands_and_in_a_labelled_directory_at_every_size() {
    let sandbox = Sandbox::new();
    require!(That("files without marks", !sandbox.marks_new_files()));
    for padding in [0, 47, 48, 1000] {
        let top = format!("with-{padding}");
        let file = format!("{top}/a");
        sandbox.files(&top, fixtures::numbered("z", padding));
        sandbox.file(&file, 0);
        let is_set = sandbox.set_attribute(&file, LABEL, CONTEXT.as_bytes());
        require!(That("the right to set labels", is_set));
        let is_marked = |args: &str, operand: &str| {
            let listing = sandbox.ls(args).args([operand]).text();
            let row = listing.lines().find(|row| row.starts_with('-')).unwrap();
            &row[10..11] == "."
        };
        let views = ["-l", "-lR", "-l --tree", "-l --flat", "-l --flat --limit=1"];
        assert_eq!(views.map(|view| is_marked(view, &file)), [true; 5]);
        assert_eq!(views.map(|view| is_marked(view, &top)), [false; 5]);
        assert!(is_marked("-lZ", &top));
        assert!(sandbox.set_attribute(&top, LABEL, CONTEXT.as_bytes()));
        assert_eq!(views.map(|view| is_marked(view, &top)), [true; 5]);
    }
}

/// A link has no ACL, so only a label could mark it.
#[test]
fn links_are_asked_for_labels_only_in_a_labelled_directory() {
    require!(Strace);
    let sandbox = Sandbox::new();
    require!(That("files without marks", !sandbox.marks_new_files()));
    sandbox.dir("links");
    for name in fixtures::numbered("links/l", 100) {
        sandbox.link(name, "nowhere");
    }
    let ls = sandbox.ls("-l links");
    let debug = ls.clone().env("LSR_DEBUG", "1").run();
    require!(That(
        "a local disk",
        debug.errors().contains("local volume")
    ));
    for ls in ls.per_engine() {
        let calls = ls.attribute_calls();
        assert!(calls.len() < 5, "{ls}: {calls:#?}");
    }

    let flags = XattrFlags::empty();
    for name in fixtures::numbered("links/l", 100) {
        let is_set = lsetxattr(sandbox.path(name), LABEL, CONTEXT.as_bytes(), flags).is_ok();
        require!(That("the right to set labels", is_set));
    }
    let marked = || ls.text().matches("lrwxrwxrwx.").count();
    assert_eq!(marked(), 0);
    assert!(sandbox.set_attribute("links", LABEL, CONTEXT.as_bytes()));
    assert_eq!(marked(), 100);
}

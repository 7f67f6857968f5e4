//! Marks on a mock file system that gives odd answers about attributes.

use rustix::io::Errno;

use super::CONTEXT;
use crate::env::fixtures::{ACCESS_ACL, DEFAULT_ACL, LABEL, POSIX_ACL};
use crate::env::{Answer, Answers, Ls, Output, Sandbox, XattrFs, fixtures, require};

const NFS4_ACL: &str = "system.nfs4_acl";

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

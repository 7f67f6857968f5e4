//! File systems that fail, change, hide types or never answer.

use std::fs;
use std::os::unix::fs::symlink;
use std::thread;

use rustix::fs::{Dir, FileType};

use crate::env::{Output, Recording, Sandbox, SlowFs, Source, fixtures, require};

const FAULTS: [(&str, &str); 3] = [
    ("eio", "Input/output error"),
    ("stale", "Stale file handle"),
    ("gone", "No such file or directory"),
];

#[test]
fn failing_entry_costs_only_itself() {
    require!(Fuse);
    let sandbox = Sandbox::new();
    for (fault, _) in FAULTS {
        for name in ["a", fault, "z"] {
            sandbox.file(format!("with-{fault}/{name}"), 0);
        }
    }
    require!(That("files without marks", !sandbox.marks_new_files()));
    let slow = SlowFs::mount(&sandbox, 0);
    for (fault, reason) in FAULTS {
        let error = format!("ls: cannot access 'with-{fault}/{fault}': {reason}\n");
        let rows = format!(
            "-rw-r--r-- 1 0 Mar  4  2020 a\n-????????? ? ?            ? {fault}\n-rw-r--r-- 1 0 Mar  4  2020 z\n"
        );
        let ls = |args| slow.ls(args).args([format!("with-{fault}")]);
        ls("").assert_gives(&Output::new(format!("a\n{fault}\nz\n"), "", 0));
        ls("-t").assert_gives(&Output::new(format!("a\nz\n{fault}\n"), &*error, 1));
        ls("-go").assert_gives(&Output::new(format!("total 0\n{rows}"), &*error, 1));
        slow.ls(&format!("with-{fault}/{fault}"))
            .assert_gives(&Output::new("", error, 2));
    }
}

fn faulty() -> Sandbox {
    let sandbox = Sandbox::new();
    for (fault, _) in FAULTS {
        sandbox.files(
            &format!("with-{fault}"),
            [fixtures::numbered("f", 80), fixtures::numbered(fault, 5)].concat(),
        );
        sandbox.dir(format!("with-{fault}/{fault}-dir"));
        sandbox.link(format!("with-{fault}/to-{fault}"), format!("{fault}00000"));
    }
    sandbox
}

#[test]
fn errors_fall_between_the_same_lines_as_gnu_s() {
    require!(Fuse, GnuLs, Launcher);
    let sandbox = faulty();
    let slow = SlowFs::mount(&sandbox, 0);
    for args in ["-lR", "-tR", "-lLR", "-FR", "-Ui with-eio"] {
        let ls = slow.ls(args).under("merge-stderr");
        assert_eq!(ls.run().status, 1, "{ls}");
        ls.assert_like_gnu();
    }
}

#[test]
fn errors_with_unknown_types() {
    require!(Fuse, GnuLs);
    let sandbox = faulty();
    let slow = SlowFs::without_types(&sandbox);
    for args in ["", "-l", "-F", "-R", "--color"] {
        let ls = slow.ls(args).args(["with-eio"]);
        assert_eq!(ls.run().status, i32::from(!args.is_empty()), "{ls}");
        ls.assert_like_gnu();
    }
}

/// With one failing entry in each directory, the order of the errors does not depend on the machine.
#[test]
fn errors_as_recorded() {
    require!(Fuse, Launcher);
    let sandbox = Sandbox::new();
    require!(That("files without marks", !sandbox.marks_new_files()));
    for (fault, _) in FAULTS {
        for name in ["a", fault, "z"] {
            sandbox.file(format!("file-{fault}/{name}"), 0);
        }
        sandbox.dir(format!("dir-{fault}/{fault}"));
        sandbox.link(
            format!("link-{fault}/link"),
            format!("../file-{fault}/{fault}"),
        );
    }
    let mut recording = Recording::open("failing_entries", Source::Gnu);
    let mut check = |slow: SlowFs, types| {
        for args in [
            "-R",
            "-FR",
            "-LR",
            "--color -R",
            "-go file-eio file-gone file-stale",
            "-goL link-eio link-gone link-stale",
            "-t file-eio file-gone",
        ] {
            let ls = slow.ls(args).under("merge-stderr");
            recording.check(&format!("ls {args}, {types}"), &ls);
        }
    };
    check(SlowFs::mount(&sandbox, 0), "with types");
    check(SlowFs::without_types(&sandbox), "without types");
    recording.finish();
}

#[test]
fn unknown_types_change_nothing() {
    require!(Fuse);
    let sandbox = Sandbox::new();
    fixtures::kinds(&sandbox);
    fixtures::tree(&sandbox);
    let slow = SlowFs::without_types(&sandbox);
    let kinds = fs::File::open(slow.point.join("kinds")).unwrap();
    let mut entries = Dir::new(kinds).unwrap();
    assert!(entries.all(|entry| entry.unwrap().file_type() == FileType::Unknown));
    for args in [
        "-F kinds",
        "-p kinds",
        "--color kinds",
        "--group-directories-first kinds",
        "-R",
    ] {
        slow.ls(args).assert_gives(&sandbox.ls(args).run());
    }
}

#[test]
fn error_halfway_through_a_directory() {
    require!(Fuse);
    let sandbox = Sandbox::new();
    sandbox.file("torn/first", 0);
    sandbox.file("whole/file", 0);
    let want = Output::new(
        "torn:\nfirst\n\nwhole:\nfile\n",
        "ls: reading directory 'torn': Input/output error\n",
        2,
    );
    SlowFs::mount(&sandbox, 0)
        .ls("torn whole")
        .assert_gives(&want);
}

/// A stat of `hang` takes 20 seconds.
#[test]
fn dead_entry_is_not_touched_without_need() {
    require!(Fuse);
    let sandbox = Sandbox::new();
    sandbox.files("", fixtures::numbered("f", 300));
    sandbox.file("hang", 0);
    let slow = SlowFs::mount(&sandbox, 0);
    for args in [
        "-1",
        "-R",
        "-p",
        "--file-type",
        "--group-directories-first",
        "-l -I hang",
    ] {
        slow.ls(args)
            .within(10)
            .assert_gives(&sandbox.ls(args).run());
    }
}

/// The stat of `hang` ends when `wake` appears, or after 20 seconds.
#[test]
fn dead_entry_holds_back_no_earlier_directory() {
    require!(Fuse);
    for earlier in [1, 100] {
        let sandbox = Sandbox::new();
        for directory in [
            fixtures::numbered("a", earlier),
            fixtures::numbered("z", 20),
        ]
        .concat()
        {
            sandbox.files(&format!("top/{directory}"), ["leaf"]);
        }
        sandbox.files("top/middle", ["hang"]);
        let want = sandbox.ls("-lR top").text();
        let (before, _) = want.split_once("\ntop/middle:\n").unwrap();
        let slow = SlowFs::mount(&sandbox, 0);
        for ls in slow.ls("-lR top").within(18).per_engine() {
            let mut running = ls.start();
            running.read_up_to(before.len());
            sandbox.wait_for("hanging");
            sandbox.file("wake", 0);
            ls.assert_same(&running.finish(), &Output::new(&*want, "", 0));
            sandbox.sh("rm hanging wake");
            // The kernel must forget the entry, or the next run would not ask about it.
            thread::sleep(SlowFs::CACHE_TIME * 2);
        }
    }
}

#[test]
fn entries_vanish_and_change_type() {
    let sandbox = Sandbox::new();
    let stable = fixtures::numbered("stable", 500);
    sandbox.files("", &stable);
    let volatile: Vec<_> = fixtures::numbered("volatile", 50)
        .iter()
        .map(|name| sandbox.path(name))
        .collect();
    let steps: [fn(&std::path::Path) -> std::io::Result<()>; 6] = [
        |path| fs::write(path, ""),
        |path| fs::remove_file(path),
        |path| symlink("none", path),
        |path| fs::remove_file(path),
        |path| fs::create_dir(path),
        |path| fs::remove_dir(path),
    ];
    let list = || {
        let mut has_met_a_change = false;
        for (round, args) in ["-l", "-lR", "-lt", "-F"].iter().cycle().enumerate() {
            if round >= 16 && has_met_a_change {
                break;
            }
            assert!(round < 2000, "no entry ever vanished during a listing");
            for ls in sandbox.ls(args).per_engine() {
                let got = ls.run();
                assert!(matches!(got.status, 0 | 1), "{ls}: {got:?}");
                has_met_a_change |= got.status == 1;
                let listing = String::from_utf8(got.stdout).unwrap();
                let mut shown: Vec<_> = listing
                    .split_whitespace()
                    .filter(|word| word.starts_with("stable"))
                    .collect();
                shown.sort_unstable();
                assert!(
                    shown == stable,
                    "{ls} showed {} of {} stable entries",
                    shown.len(),
                    stable.len()
                );
            }
        }
    };
    thread::scope(|scope| {
        let lister = scope.spawn(list);
        for step in steps.iter().cycle().take_while(|_| !lister.is_finished()) {
            volatile.iter().for_each(|path| step(path).unwrap());
        }
    });
}

#[test]
fn directories_without_permission() {
    require!(Launcher);
    let sandbox = Sandbox::new();
    for (directory, mode) in [("peek", 0o444), ("shut", 0o000)] {
        sandbox.files(directory, ["x"]);
        sandbox.chmod(directory, mode);
    }
    let check = |args, stdout, stderr, status| {
        sandbox
            .ls(args)
            .under("nobody")
            .assert_gives(&Output::new(stdout, stderr, status));
    };
    check("peek", "x\n", "", 0);
    let denied = "ls: cannot access 'peek/x': Permission denied\n";
    check(
        "-l peek",
        "total 0\n-????????? ? ? ? ?            ? x\n",
        denied,
        1,
    );
    check(
        "shut",
        "",
        "ls: cannot open directory 'shut': Permission denied\n",
        2,
    );
    check(
        "-R",
        ".:\npeek\nshut\n\n./peek:\nx\n",
        "ls: cannot open directory './shut': Permission denied\n",
        1,
    );
}

#[test]
fn deleted_working_directory() {
    require!(Launcher);
    let sandbox = Sandbox::new();
    for (args, stdout) in [("", ""), ("-la", "total 0\n"), ("-R", ".:\n")] {
        sandbox
            .ls(args)
            .under("deleted-cwd")
            .assert_gives(&Output::new(stdout, "", 0));
    }
    fixtures::mixed(&sandbox, "mixed");
    let elsewhere = sandbox.ls("-l").args([sandbox.path("mixed")]);
    elsewhere
        .clone()
        .under("deleted-cwd")
        .assert_gives(&elsewhere.run());
}

/// FUSE has no birth times, so every entry ties, whether or not it could be examined.
#[test]
fn unknown_birth_times_sort_by_name() {
    require!(Fuse);
    let sandbox = Sandbox::new();
    sandbox.files("", ["a", "eio", "z"]);
    let error = "ls: cannot access 'eio': Input/output error\n";
    SlowFs::mount(&sandbox, 0)
        .ls("--time=birth")
        .assert_gives(&Output::new("a\neio\nz\n", error, 1));
}

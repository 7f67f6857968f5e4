//! Written cases whose output depends on the machine, compared with a live GNU ls.

use serde_json::Value;

use crate::env::{Sandbox, fixtures, require};

/// Inputs on which other replacements for ls have failed their users.
#[test]
fn reported_cases() {
    require!(
        GnuLs,
        Root,
        MountNamespace,
        Program("bash"),
        Program("setfacl"),
        Locale("sv_SE.UTF-8")
    );
    let cases: Vec<Value> = serde_json::from_str(include_str!("../cases/reported.json")).unwrap();
    let mut failures = Vec::new();
    for case in &cases {
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        let sandbox = Sandbox::new();
        sandbox.write("../setup", text(&case["setup"]));
        sandbox.sh("bash -e ../setup");
        let mut ls = sandbox
            .ls("")
            .locale("C.UTF-8")
            .under(&crate::locales::gnu_catalogues());
        ls = ls.args(case["args"].as_array().unwrap().iter().map(text));
        for (variable, value) in case["env"].as_object().unwrap() {
            ls = ls.env(variable, text(value));
        }
        if case["tty"] == true {
            ls = ls.on_terminal(80);
        }
        if case["uid"] == 65534 {
            ls = ls.under("nobody");
        }
        let difference = ls.per_engine().find_map(|ls| ls.difference_from_gnu());
        failures.extend(
            difference.map(|difference| format!("{}: {}\n{difference}", case["id"], case["what"])),
        );
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn what_shells_editors_and_build_tools_pass() {
    require!(GnuLs);
    let sandbox = Sandbox::new();
    fixtures::kinds(&sandbox);
    for line in include_str!("../cases/callers.tsv").lines().skip(1) {
        let (caller, args) = line.split_once('\t').unwrap();
        let mut ls = sandbox.ls(args).inside("kinds").locale("C.UTF-8");
        if let Some((_, style)) = caller.split_once("(TIME_STYLE=") {
            ls = ls.env("TIME_STYLE", style.trim_end_matches(')'));
        }
        ls.assert_like_gnu();
        ls.on_terminal(80).assert_like_gnu();
    }
}

#[test]
fn real_trees() {
    require!(GnuLs);
    let sandbox = Sandbox::new();
    for args in ["-AlR /usr/share", "-AlsiR /etc", "-CFR /usr/lib"] {
        sandbox.ls(args).locale("C.UTF-8").assert_like_gnu();
    }
}

#[test]
fn columns_that_depend_on_the_machine() {
    require!(GnuLs);
    let sandbox = Sandbox::new();
    fixtures::kinds(&sandbox);
    fixtures::names(&sandbox);
    sandbox.write("kinds/filled", [b'x'; 70_000]);
    sandbox.sh("sync kinds/filled");
    for args in [
        "-la --author",
        "-nG",
        "--inode --size -C",
        "-ism",
        "-sk",
        "-sh",
        "-s --block-size=kB",
        "-lR --dired",
        "-ltc --full-time",
        "-f",
        "-Ui",
        "--hyperlink -R",
        "--hyperlink -l --color --quoting-style=shell-escape",
    ] {
        sandbox.ls(args).args(["kinds", "names"]).assert_like_gnu();
    }
    for variable in [
        "POSIXLY_CORRECT",
        "BLOCKSIZE",
        "BLOCK_SIZE",
        "LS_BLOCK_SIZE",
    ] {
        for args in ["-ls kinds", "-lsk kinds"] {
            sandbox.ls(args).env(variable, "2048").assert_like_gnu();
        }
    }
    sandbox.ls("kinds names").named("vdir").assert_like_gnu();
}

/// Times, processes and shared memory change by themselves, and are left out.
#[test]
fn virtual_file_systems() {
    require!(GnuLs, File("/proc/sys/kernel"), File("/sys/class/mem"));
    let sandbox = Sandbox::new();
    for args in [
        "-F -I [0-9]* /proc",
        "-lR --time-style=+ /proc/sys/kernel",
        "-lR --time-style=+ /sys/class",
    ] {
        sandbox.ls(args).assert_like_gnu();
    }
    sandbox
        .ls("-l --time-style=+ -I shm /dev")
        .assert_like_gnu();
}

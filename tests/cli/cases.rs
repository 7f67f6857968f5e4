//! The written cases of `tests/cases`. All are compared with a live GNU ls, and those whose output
//! does not depend on the machine with its recorded answers too.

use serde_json::Value;

use crate::env::{Ls, Recording, Sandbox, Source, fixtures, require};

/// Inputs on which other replacements for ls have failed their users.
fn reported() -> Vec<Value> {
    serde_json::from_str(include_str!("../cases/reported.json")).unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn set_up(sandbox: &Sandbox, case: &Value) -> Ls {
    sandbox.write("../setup", text(&case["setup"]));
    sandbox.sh("bash -e ../setup");
    let mut ls = sandbox.ls("").locale("C.UTF-8");
    ls = ls.args(case["args"].as_array().unwrap().iter().map(text));
    for (variable, value) in case["env"].as_object().unwrap() {
        ls = ls.env(variable, text(value));
    }
    if case["tty"] == true {
        ls = ls.on_terminal(80);
    }
    ls
}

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
    let mut failures = Vec::new();
    for case in reported() {
        let sandbox = Sandbox::new();
        let mut ls = set_up(&sandbox, &case).under(&crate::locales::gnu_catalogues());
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
fn reported_cases_as_recorded() {
    require!(Program("bash"));
    let mut recording = Recording::open("reported", Source::Gnu);
    for case in reported().iter().filter(|case| case["portable"] == true) {
        let sandbox = Sandbox::new();
        recording.check(text(&case["id"]), &set_up(&sandbox, case));
    }
    recording.finish();
}

/// What shells, editors and build tools pass: each line of the table, and its run.
fn callers(sandbox: &Sandbox) -> Vec<(&'static str, Ls)> {
    fixtures::kinds(sandbox);
    let run = |line: &'static str| {
        let (caller, args) = line.split_once('\t').unwrap();
        let mut ls = sandbox.ls(args).inside("kinds").locale("C.UTF-8");
        if let Some((_, style)) = caller.split_once("(TIME_STYLE=") {
            ls = ls.env("TIME_STYLE", style.trim_end_matches(')'));
        }
        (line, ls)
    };
    let lines = include_str!("../cases/callers.tsv").lines().skip(1);
    lines.map(run).collect()
}

#[test]
fn what_callers_pass() {
    require!(GnuLs);
    let sandbox = Sandbox::new();
    for (_, ls) in callers(&sandbox) {
        ls.assert_like_gnu();
        ls.on_terminal(80).assert_like_gnu();
    }
}

#[test]
fn what_callers_pass_as_recorded() {
    let sandbox = Sandbox::new();
    let mut recording = Recording::open("callers", Source::Gnu);
    for (line, ls) in callers(&sandbox) {
        let depends_on_machine = |word: &str| match word.strip_prefix('-') {
            Some(long) if long.starts_with('-') => long == "-dired",
            Some(letters) => letters.contains(['l', 'i', 't']),
            None => word == "/",
        };
        if !line.split([' ', '\t']).any(depends_on_machine) {
            let title = line.replace('\t', ": ");
            recording.check(&title, &ls);
            recording.check(&format!("{title}, on a terminal"), &ls.on_terminal(80));
        }
    }
    recording.finish();
}

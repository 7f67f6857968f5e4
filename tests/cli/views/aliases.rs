//! What users of eza, lsd and tree expect of the command line.

use crate::env::{Ls, Output, Sandbox, fixtures, require};

#[test]
fn their_spellings_do_what_ours_do() {
    let sandbox = Sandbox::new();
    fixtures::kinds(&sandbox);
    for (theirs, ours) in [
        ("--long", "-l"),
        ("-C --oneline", "-1"),
        ("--columns", "-C"),
        ("--grid", "-C"),
        ("--across", "-x"),
        ("-l --across", "-l"),
        ("--hyperlinks", "--hyperlink"),
        ("--colour", "--color"),
        ("--color --colour=automatic", ""),
        ("--icon always", "--icons"),
        ("--recurse", "-R"),
        ("--treat-dirs-as-files", "-d"),
        ("--directory-only", "-d"),
        ("--directory-only --tree", "--only-dirs --tree"),
        ("--ignore-glob='s*|*n'", "-I 's*' -I '*n'"),
        ("--group-directories-last", "--group-dirs=last"),
        ("--sizesort", "-S"),
        ("--no-sort", "-U"),
        ("-Q --no-quotes", "-N"),
        ("-l --no-user", "-g"),
        ("--no-user", ""),
        (
            "-l --no-time --no-filesize --no-permissions",
            "--fields=-modified,-size,-permissions",
        ),
        ("-l --changed", "-lc"),
        ("-l --changed --modified", "--fields=+changed"),
        ("-l --time=changed", "-lc"),
        ("-l --permission=octal", "--fields=-permissions,+octal"),
        (
            "--blocks=date,permission,name",
            "--fields=modified,permissions,name",
        ),
        ("-l --blocksize --binary", "-lsh"),
        ("-lh --bytes", "-l --block-size=1"),
        ("-l --date=+%F", "-l --time-style=+%F"),
        ("-l --time-style=default", "-l"),
        ("--pretty --icons --color --classic", ""),
    ] {
        let ls = |args| sandbox.ls(args).inside("kinds").text();
        assert_eq!(ls(theirs), ls(ours), "{theirs}");
    }
    assert!(!sandbox.ls("-l --no-symlink kinds").text().contains("->"));
    assert!(!sandbox.ls("--help").text().contains("--colour"));
}

#[test]
fn each_of_our_switches_can_be_undone() {
    let sandbox = Sandbox::new();
    fixtures::kinds(&sandbox);
    let script = sandbox.ls("--completions=zsh").text();
    let undone = script.split("[undo --").skip(1);
    let switches: Vec<_> = undone.filter_map(|rest| rest.split(']').next()).collect();
    assert!(switches.len() >= 35, "{switches:?}");
    let plain = sandbox.ls("-l --color kinds");
    for name in switches {
        let opposite = name
            .strip_prefix("no-")
            .map_or(format!("no-{name}"), str::to_owned);
        let undone = plain
            .clone()
            .args([format!("--{name}"), format!("--{opposite}")]);
        assert_eq!(undone.text(), plain.text(), "{name}");
    }
}

fn with_stored(sandbox: &Sandbox, stored: &str, args: &str) -> Ls {
    sandbox
        .ls(args)
        .named("lsr")
        .env("LSR_OPTIONS", stored)
        .env("NO_COLOR", "1")
}

#[test]
fn stored_options_apply_only_to_lsr_on_a_terminal() {
    let sandbox = Sandbox::new();
    sandbox.file("file", 3);
    let ls = |args| {
        with_stored(
            &sandbox,
            "--fields=size,modified,name --header '--time-style=+%Y %m'",
            args,
        )
    };
    let screen = |args| ls(args).on_terminal(80).text();
    assert_eq!(screen(""), "Size Modified Name\n   3 2020 03  file\n");
    assert_eq!(screen("--no-header"), "3 2020 03 file\n");
    assert_eq!(screen("-1"), "file\n");
    assert_eq!(screen("--ignore-config"), "file\n");
    assert!(screen("--json").starts_with("{\"path\":\"./file\""));
    assert_eq!(ls("--json --header").on_terminal(80).output().status, 2);
    assert_eq!(ls("").text(), "file\n");
    assert_eq!(ls("").named("ls").on_terminal(80).text(), "file\n");
}

#[test]
fn a_bad_stored_option_is_named_and_the_rest_apply() {
    let sandbox = Sandbox::new();
    sandbox.file("file", 0);
    for (bad, reason) in [
        ("--nonsense", "unrecognized option '--nonsense'"),
        ("--sort=x", "invalid argument 'x' for '--sort'"),
        ("--time-style=x", "invalid argument 'x' for 'time style'"),
        (
            "--depth=x",
            "invalid depth 'x': give a number of levels or a rising range, as in 2, 2..3 or 3..",
        ),
        ("--help", "an option that lists nothing"),
        ("stray", "'stray' is not an option"),
    ] {
        let warning = format!("lsr: ignoring part of LSR_OPTIONS: {reason}\n");
        let ls = with_stored(&sandbox, &format!("{bad} -Q"), "--fields=name").on_terminal(80);
        ls.assert_gives(&Output::new("\"file\"\n", warning, 0));
    }
}

#[test]
fn a_failure_that_is_typical_of_them_gets_a_hint() {
    require!(Launcher);
    let sandbox = Sandbox::new();
    sandbox.dir("src");
    for (args, hint) in [
        ("-T", "--tree"),
        ("-lT src", "--tree"),
        ("-T -L 2", "--tree --depth=2"),
        ("--tree -L 2", "--depth=2"),
        ("-ssize", "--sort=size"),
        ("-ls modified", "--sort=modified"),
        ("-l@", "--extended"),
        ("-P '*.rs'", "--match=GLOB"),
        ("--icons always", "--icons=always"),
        ("--fit 30", "--fit=30"),
        ("--git-changed main", "--git-changed=REV"),
    ] {
        let line = format!("lsr: did you mean {hint}?\n");
        let ls = sandbox.ls(args).named("lsr").on_terminal(80);
        assert!(
            !ls.run().errors().contains("mean"),
            "{args} with errors in a pipe"
        );
        let ls = ls.under("merge-stderr");
        let output = ls.run();
        assert!(
            output.status == 2 && output.transcript().contains(&line),
            "{args}: {output:?}"
        );
        assert!(
            !ls.named("ls").run().transcript().contains("mean"),
            "{args} as ls"
        );
    }
    sandbox.file("2", 0);
    for args in ["-L 2", "-L 2 absent", "-T 4 --nonsense"] {
        let ls = sandbox
            .ls(args)
            .named("lsr")
            .on_terminal(80)
            .under("merge-stderr");
        assert!(!ls.run().transcript().contains("mean"), "{args}");
    }
}

#[test]
fn operands_can_come_from_the_standard_input() {
    let sandbox = Sandbox::new();
    sandbox.files("", ["a", "b c", "-l", "new\nline"]);
    sandbox.link("../lsr", crate::env::lsr());
    let fed =
        |input: &str, args: &str| sandbox.sh(&format!("printf '{input}' | ../lsr --stdin {args}"));
    assert_eq!(fed(r"b c\n\n-l", "a"), "-l\na\nb c\n");
    assert_eq!(fed(r"new\nline\0a\0", "--zero"), "a\0new\nline\0");
    assert_eq!(fed(r"new\nline\0", "--zero --json").lines().count(), 1);
    assert_eq!(fed("", ""), "");
}

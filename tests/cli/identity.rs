//! Where lsr speaks for itself: its own name, `--help`, `--version` and its own options' spelling.

use crate::env::{Output, Sandbox, require};

#[test]
fn under_its_own_name_colour_is_automatic() {
    let sandbox = Sandbox::new();
    sandbox.dir("dir");
    let plain = "dir\n";
    let coloured = "\x1b[0m\x1b[01;34mdir\x1b[0m\n";
    let lsr = |args| sandbox.ls(args).named("/usr/local/bin/lsr");
    assert_eq!(lsr("").on_terminal(80).text(), coloured);
    assert_eq!(lsr("").text(), plain);
    assert_eq!(lsr("--color=never").on_terminal(80).text(), plain);
    assert_eq!(lsr("").on_terminal(80).env("NO_COLOR", "1").text(), plain);
    assert_eq!(
        lsr("--color=auto")
            .on_terminal(80)
            .env("NO_COLOR", "1")
            .text(),
        coloured
    );
    assert_eq!(sandbox.ls("").on_terminal(80).text(), plain);
}

#[test]
fn diagnostics_carry_the_name() {
    let want = Output::new(
        "",
        "lsr: cannot access 'absent': No such file or directory\n",
        2,
    );
    Sandbox::new().ls("absent").named("lsr").assert_gives(&want);
}

/// zsh offers GNU's completions only if it finds `gnu`, and TRAMP drops options if it finds `busybox`.
#[test]
fn help_has_what_callers_look_for() {
    let help = Sandbox::new().ls("--help").text();
    assert!(
        help.contains("gnu") && !help.to_lowercase().contains("busybox"),
        "{help}"
    );
    for option in [
        "--almost-all",
        "--dired",
        "--group-directories-first",
        "--zero",
        "--tree",
    ] {
        assert!(help.contains(option), "--help leaves out {option}");
    }
}

/// prezto looks for `GNU` in the first line.
#[test]
fn version_has_what_callers_look_for() {
    let version = Sandbox::new().ls("--version").text();
    let first = version.lines().next().unwrap();
    assert!(
        first.contains("GNU") && first.contains(env!("CARGO_PKG_VERSION")),
        "{version}"
    );
}

#[test]
fn help_and_version_end_the_command_line() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.ls("absent --he --nope").text(),
        sandbox.ls("--help").text()
    );
    assert_eq!(
        sandbox.ls("--v --help").text(),
        sandbox.ls("--version").text()
    );
}

#[test]
fn own_options_are_matched_only_in_full() {
    let sandbox = Sandbox::new();
    let prefixes = "--tre --dept --leve --icon-t --color-c --gi --git-i --total --jso --head --octal --only-d \
                    --only-f --prett --lon --onel --colu --no-a";
    for prefix in prefixes.split(' ') {
        let message =
            format!("ls: unrecognized option '{prefix}'\nTry 'ls --help' for more information.\n");
        sandbox
            .ls(prefix)
            .assert_gives(&Output::new("", message, 2));
    }
}

#[test]
fn on_a_terminal_the_help_starts_with_examples_and_has_only_our_options() {
    let sandbox = Sandbox::new();
    let ls = sandbox.ls("--help").named("lsr");
    let brief = ls.clone().on_terminal(80).text();
    assert!(
        brief.lines().nth(3).unwrap().starts_with("  lsr -l"),
        "{brief}"
    );
    assert!(
        brief.contains("--tree")
            && !brief.contains("--dired")
            && brief.contains("\nWhere is it?\n  --find"),
        "{brief}"
    );
    let options = brief.lines().filter(|line| line.starts_with("  -")).count();
    assert!(
        (30..=36).contains(&options) && !brief.contains("default_acl"),
        "{brief}"
    );
    let whole = ls.text();
    assert!(whole.find("--json").unwrap() < whole.find("--all").unwrap());
    assert!(whole.lines().all(|line| line.len() <= 80), "{whole}");
    assert!(ls.named("ls").on_terminal(80).text().contains("--dired"));
}

#[test]
fn senseless_combinations_are_refused() {
    let sandbox = Sandbox::new();
    for args in [
        "--json --dired",
        "--dired --json",
        "--tree --dired",
        "--only-dirs --only-files",
    ] {
        let output = sandbox.ls(args).output();
        assert!(
            output.status == 2 && output.stdout.is_empty(),
            "{args}: {output:?}"
        );
        assert!(
            output.errors().contains(" are incompatible"),
            "{args}: {output:?}"
        );
    }
}

#[test]
fn a_person_is_offered_the_nearest_option_or_value() {
    require!(Launcher);
    let sandbox = Sandbox::new();
    let said = |typed, name| {
        let output = sandbox
            .ls(typed)
            .named(name)
            .on_terminal(80)
            .under("merge-stderr")
            .run();
        let screen = String::from_utf8(output.stdout).unwrap();
        screen
            .split_once("did you mean ")
            .map(|(_, rest)| rest.trim_end().to_owned())
    };
    for (typed, meant) in [
        ("--prety", "--pretty?"),
        ("--gitignore", "--git-ignore?"),
        ("--dirsfirst", "--group-dirs=first?"),
        ("--sort=natual", "--sort=natural?"),
        ("--fields=+sise,-usr", "--fields=+size,-user?"),
        ("--type=fiel", "--type=file?"),
        ("--color=allways", "--color=always?"),
    ] {
        assert_eq!(said(typed, "lsr").as_deref(), Some(meant));
        assert_eq!(said(typed, "ls"), None);
    }
    assert_eq!(said("--xyzzy", "lsr"), None);
    assert!(
        !sandbox
            .ls("--prety")
            .named("lsr")
            .run()
            .errors()
            .contains("mean")
    );
}

//! The config file.

use crate::env::{Ls, Output, Sandbox, require};

const FIRST_FORMAT: &str = include_str!("../../stored/config-0.3");
const LISTED: &str = "b\na\n";

fn with_config(text: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.files("", ["a", "b", "c.o", "two words"]);
    sandbox.write("../.config/lsr/config", text);
    sandbox
}

fn lsr(sandbox: &Sandbox, args: &str) -> Ls {
    sandbox
        .ls(args)
        .named("lsr")
        .env("HOME", sandbox.path(".."))
        .env("NO_COLOR", "1")
}

fn shown(sandbox: &Sandbox, args: &str) -> Output {
    lsr(sandbox, args).on_terminal(80).run()
}

#[test]
fn each_line_of_the_first_format_has_its_effect() {
    let without = |line: &str| {
        assert!(FIRST_FORMAT.contains(line), "{line}");
        shown(&with_config(FIRST_FORMAT.replace(line, "")), "").text()
    };
    assert_eq!(without("--reverse"), "a\nb\n");
    assert_eq!(without("--ignore=two words"), "'two words'\nb\na\n");
    assert_eq!(without("-I *.o"), "c.o\nb\na\n");
    assert_eq!(without("--format single-column"), "b  a\n");
}

#[test]
fn each_line_of_the_first_manual_s_example_has_its_effect() {
    require!(Program("git"));
    let example = include_str!("../../stored/config-0.3-manual");
    let row = |text: &str| {
        let sandbox = with_config(text);
        sandbox.file("a", 2048);
        sandbox.sh("git init -q");
        let ls = lsr(&sandbox, "-l a").env("PATH", std::env::var_os("PATH").unwrap());
        ls.on_terminal(120).text()
    };
    let effects = [
        ("--pretty", " 2.0K "),
        ("--git", " ?? "),
        ("--time-style=+%e %b %H:%M", " 4 Mar 05:06 "),
    ];
    for (line, effect) in effects {
        assert!(row(example).contains(effect), "{}", row(example));
        assert!(!row(&example.replace(line, "")).contains(effect), "{line}");
    }
}

#[test]
fn however_it_is_saved_it_gives_the_same() {
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(unit).collect::<Vec<u8>>()
    };
    let windows = format!("\u{feff}{}", FIRST_FORMAT.replace('\n', " \t\r\n"));
    for saved in [
        FIRST_FORMAT.into(),
        FIRST_FORMAT.trim_end().into(),
        FIRST_FORMAT.replace('\n', "\r").into(),
        FIRST_FORMAT.replace('\n', "\u{a0}\n").into(),
        utf16(&windows, u16::to_le_bytes),
        utf16(&windows, u16::to_be_bytes),
        utf16(FIRST_FORMAT, u16::to_le_bytes),
        windows.into_bytes(),
    ] {
        assert_eq!(
            shown(&with_config(&saved), "").text(),
            LISTED,
            "{}",
            saved.escape_ascii()
        );
    }
}

#[test]
fn it_applies_to_a_person_and_gives_way() {
    let sandbox = with_config("-l\n--tree\n-I*o*\n");
    let all = "a\nb\nc.o\ntwo words\n";
    assert_eq!(lsr(&sandbox, "").text(), all);
    assert_eq!(shown(&sandbox, "-1N --ignore-config").text(), all);
    assert_eq!(lsr(&sandbox, "-1N").named("ls").on_terminal(80).text(), all);
    let with_variable = |args| {
        lsr(&sandbox, args)
            .env("LSR_OPTIONS", "-1 --flat")
            .on_terminal(80)
            .text()
    };
    assert_eq!(
        [with_variable(""), with_variable("-m --no-flat")],
        ["a\nb\n", "a, b\n"]
    );
    assert_eq!(
        lsr(&sandbox, "-1 --pretty=always").text(),
        ".\n|-- a\n`-- b\n"
    );

    sandbox.write("../other/lsr/config", "-m");
    let in_directory = |directory: &std::path::Path| {
        lsr(&sandbox, "a b")
            .env("XDG_CONFIG_HOME", directory)
            .on_terminal(80)
            .text()
    };
    assert_eq!(in_directory(&sandbox.path("../other")), "a, b\n");
    assert!(in_directory("../other".as_ref()).starts_with("-rw"));
}

#[test]
fn a_bad_line_is_named_and_the_listing_goes_on() {
    for (line, cause) in [
        ("--bogus\x1b[31m", "unrecognized option '--bogus?[31m'"),
        ("--limit", "requires an argument"),
        ("pretty", "'pretty' is not an option"),
        ("--time-style=x", "time style"),
        ("--hide='*.x'", "quotes"),
        ("--literal # why", "a comment"),
        ("--sort = size", "no space"),
        ("--help", "lists nothing"),
    ] {
        let output = shown(&with_config(format!("-1\n{line}\n{FIRST_FORMAT}")), "");
        let message = output.errors();
        assert!(
            message.contains("/lsr/config:2: ")
                && message.contains(cause)
                && message.lines().count() == 1,
            "{message}"
        );
        assert_eq!(
            (output.status, &output.stdout[..]),
            (0, LISTED.as_bytes()),
            "{line}"
        );
    }
}

#[test]
fn a_file_that_cannot_be_one_is_refused() {
    let sandbox = with_config("");
    let refusal = |script: &str| {
        sandbox.sh(&format!("cd ../.config/lsr; rm -r config; {script}"));
        let output = shown(&sandbox, "a");
        assert_eq!((output.status, &output.stdout[..]), (0, &b"a\n"[..]));
        output.errors()
    };
    assert_eq!(refusal("yes '# A line' | head -c 1048576 >config"), "");
    assert!(refusal("truncate -s 1T config").contains("larger than 1 MiB"));
    assert!(refusal("mkfifo config").contains("not a plain file"));
    assert!(refusal("printf 'ab\\0' >config").contains("save it as UTF-8"));
}

#[test]
fn a_closed_home_is_no_warning_but_a_closed_file_is() {
    crate::env::require!(Launcher);
    let sandbox = with_config("-r");
    let errors = || {
        lsr(&sandbox, "")
            .under("nobody")
            .on_terminal(80)
            .run()
            .errors()
    };
    sandbox.chmod("../.config/lsr/config", 0);
    assert!(errors().ends_with("config: Permission denied\n"));
    sandbox.chmod("../.config", 0);
    assert_eq!(errors(), "");
}

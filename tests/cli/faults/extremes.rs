//! Input far beyond what people use.

use super::chain;
use crate::env::{Output, Sandbox, fixtures, require};

fn lines(names: &[String]) -> String {
    names.join("\n") + "\n"
}

/// GNU ls gives up at `PATH_MAX`.
#[test]
fn paths_beyond_path_max() {
    let sandbox = Sandbox::new();
    chain(&sandbox, 2100);
    let section = |depth| {
        format!(
            "top{}:\n{}\n",
            "/d".repeat(depth),
            if depth < 2100 { "d" } else { "bottom" }
        )
    };
    let sections: Vec<_> = (0..=2100).map(section).collect();
    let want = Output::new(sections.join("\n"), "", 0);
    sandbox.ls("-R top").assert_gives(&want);
}

#[test]
fn longest_names_grow_when_quoted() {
    let sandbox = Sandbox::new();
    let names = fixtures::numbered(&"\x01\n".repeat(125), 300);
    sandbox.files("", &names);
    let want = lines(&fixtures::numbered(&"\\001\\n".repeat(125), 300));
    for args in ["-b", "-bC", "-bx"] {
        assert!(sandbox.ls(args).text() == want, "ls {args}");
    }
}

#[test]
fn longest_link_targets() {
    let sandbox = Sandbox::new();
    sandbox.files("", fixtures::numbered("f", 300));
    let targets =
        [255, 256, 1023, 1024, 4094, 4095].map(|length| "x/".repeat(2048)[..length].to_owned());
    let made = (0..).zip(&targets).all(|(index, target)| {
        std::os::unix::fs::symlink(target, sandbox.path(format!("link{index}"))).is_ok()
    });
    require!(That("a file system with link targets of 4,095 bytes", made));
    for args in ["-l", "-lF"] {
        let listing = sandbox.ls(args).text();
        let shown: Vec<_> = listing
            .lines()
            .filter_map(|row| Some(row.split_once(" -> ")?.1))
            .collect();
        assert_eq!(shown, targets);
    }
}

#[test]
fn twenty_thousand_operands() {
    let sandbox = Sandbox::new();
    let names = fixtures::numbered("f", 20_010);
    let (present, absent) = names.split_at(20_000);
    sandbox.files("", present);
    let listing = sandbox.ls("-l").run().text();
    let rows = listing.split_once('\n').unwrap().1;
    sandbox
        .ls("-l")
        .args(present.iter().rev())
        .assert_gives(&Output::new(rows, "", 0));

    let errors = absent
        .iter()
        .map(|name| format!("ls: cannot access '{name}': No such file or directory\n"));
    sandbox.ls("-U").args(&names).assert_gives(&Output::new(
        lines(present),
        errors.collect::<String>(),
        2,
    ));
}

#[test]
fn patterns_that_backtrack() {
    let sandbox = Sandbox::new();
    let names = fixtures::long_names(&sandbox, 100);
    let ignoring = |pattern: String| sandbox.ls("long -I").args([pattern]).within(20).text();
    for pattern in [
        "*a".repeat(60) + "*b",
        "*[a]".repeat(40) + "b",
        "[".repeat(2000),
    ] {
        assert!(ignoring(pattern) == lines(&names));
    }
    let kept: Vec<_> = names
        .into_iter()
        .filter(|name| !name.ends_with("7.tar"))
        .collect();
    assert!(ignoring("*?".repeat(100) + "7.tar") == lines(&kept));
}

#[test]
fn enormous_widths() {
    require!(Launcher);
    let sandbox = Sandbox::new();
    let names = fixtures::numbered("f", 300);
    sandbox.files("", &names);
    for width in [
        1 << 16,
        1 << 31,
        1 << 32,
        (1 << 63) - 1,
        (1 << 64) - 1,
        10_u128.pow(30),
    ] {
        for (layout, gap) in [("-C", "  "), ("-x", "  "), ("-m", ", ")] {
            let ls = sandbox
                .ls(layout)
                .args(["-T0"])
                .under(&format!("limit as {}", 1 << 30));
            let want = Output::new(names.join(gap) + "\n", "", 0);
            ls.clone().args([format!("-w{width}")]).assert_gives(&want);
            ls.env("COLUMNS", width.to_string()).assert_gives(&want);
        }
    }
}

#[test]
fn enormous_ls_colors() {
    let sandbox = Sandbox::new();
    let names = fixtures::numbered("f", 5000);
    sandbox.files("many", &names);
    let colours: String = (0..19_500)
        .step_by(3)
        .map(|n| format!("*{n:05}=38;5;{}:", n % 256))
        .collect();
    let paint = |(n, name): (usize, &String)| match n % 3 {
        0 => format!("\x1b[38;5;{}m{name}\x1b[0m\n", n % 256),
        _ => format!("{name}\n"),
    };
    let want = "\x1b[0m".to_owned() + &names.iter().enumerate().map(paint).collect::<String>();
    sandbox
        .ls("--color many")
        .env("LS_COLORS", colours)
        .assert_gives(&Output::new(want, "", 0));

    let long = "1;".repeat(50_000) + "34";
    let want = Output::new(format!("\x1b[0m\x1b[{long}mmany\x1b[0m\n"), "", 0);
    sandbox
        .ls("--color")
        .env("LS_COLORS", format!("di={long}"))
        .assert_gives(&want);
}

/// Whether it is refused or printed in another form, it must not cost gigabytes.
#[test]
fn enormous_time_field() {
    require!(Native, Launcher);
    let sandbox = Sandbox::new();
    sandbox.file("file", 0);
    for format in ["%2000000000Y", "%99999999999999999999N", "%2147483647b"] {
        let ls = sandbox
            .ls(&format!("-l --time-style=+{format}"))
            .under(&format!("limit as {}", 256 << 20));
        let got = ls.within(10).output();
        let refused = got.status == 2 && !got.stderr.is_empty() && !got.errors().contains("memory");
        assert!(
            refused || got.text().ends_with(" file\n"),
            "{format}: {got:?}"
        );
    }
}

/// The paths of 20,000 levels add up to 400 MB.
#[test]
fn memory_follows_the_depth_and_not_its_square() {
    require!(Native, Launcher);
    let sandbox = Sandbox::new();
    chain(&sandbox, 20_000);
    let views = [
        "--usage --fit=5",
        "--tree --name=absent",
        "--tree --name=absent --hyperlink",
    ];
    let runs = views.map(|view| {
        let ls = sandbox.ls(view).args(["top"]).env("LSR_PROCESSORS", "1");
        (view, ls.under(&format!("limit as {}", 200 << 20)).run())
    });
    // The standard library would remove it by recursion.
    sandbox.sh("rm -r top");
    for (view, got) in runs {
        assert_eq!((got.status, got.errors().as_str()), (0, ""), "{view}");
    }
}

//! `--pretty` and `--color-scale`.

use std::time::SystemTime;

use super::without_escapes;
use crate::env::{Ls, Sandbox};

/// The parameters of the colour in which `text` is first shown. They are empty if it is plain.
fn style_of<'a>(screen: &'a str, text: &str) -> &'a str {
    let before = &screen[..screen
        .find(text)
        .unwrap_or_else(|| panic!("no {text} in {screen:?}"))];
    let latest = before
        .rsplit_once("\x1b[")
        .and_then(|(_, sequence)| sequence.split_once('m'));
    latest
        .map(|(codes, _)| codes)
        .filter(|&codes| codes != "0")
        .unwrap_or("")
}

fn on_terminal(sandbox: &Sandbox, args: &str, columns: u16) -> Ls {
    sandbox.ls(args).args(["--pretty"]).on_terminal(columns)
}

#[test]
fn kinds_of_file_have_colours_that_the_variables_override() {
    let sandbox = Sandbox::new();
    let kinds = [
        ("pack.TAR.GZ", "33"),
        ("photo.png", "35"),
        ("song.flac", "3;35"),
        ("film.mkv", "1;35"),
        ("guide.pdf", "3"),
        ("main.rs", "1"),
        ("Makefile", "1;4"),
        ("notes.txt~", "2"),
        ("other.qqq", ""),
    ];
    sandbox.files("", kinds.map(|(name, _)| name));
    sandbox.link("broken", "nowhere");
    let ls = sandbox.ls("--pretty --color --group-dirs=none");
    let screen = ls.text();
    assert_eq!(
        kinds.map(|(name, _)| (name, style_of(&screen, name))),
        kinds
    );
    assert_eq!(style_of(&screen, "broken"), "1;31");

    let ls = ls.env("LS_COLORS", "*.png=44:*.mkv=45:or=46");
    let names = ["photo", "film", "main", "broken"];
    let screen = ls.text();
    assert_eq!(
        names.map(|name| style_of(&screen, name)),
        ["44", "45", "1", "46"]
    );
    let screen = ls.env("LSR_COLORS", "im=4:sc=0:br=9").text();
    assert_eq!(
        names.map(|name| style_of(&screen, name)),
        ["4", "45", "", "9"]
    );
}

#[test]
fn what_most_rows_share_is_muted() {
    let sandbox = Sandbox::new();
    sandbox.files("", ["a", "b", "secret"]);
    sandbox.chmod("secret", 0o600);
    let ls = on_terminal(&sandbox, "--fields=permissions,name", 80);
    let screen = ls.text();
    let rows: Vec<_> = screen.lines().collect();
    assert_eq!(style_of(rows[0], "-rw-r--r--"), "2");
    assert_eq!(style_of(rows[2], "w"), "33");
    assert_eq!(style_of(&ls.env("LSR_COLORS", "wr=35").text(), "w"), "35");
}

#[test]
fn a_time_that_most_rows_share_is_muted() {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs() as i64;
    let styles = |ages: &[i64], colors| {
        let sandbox = Sandbox::new();
        for (name, age) in ages.iter().enumerate() {
            sandbox.file(name.to_string(), 0);
            sandbox.set_time(name.to_string(), now - age, 0);
        }
        let ls = on_terminal(&sandbox, "--fields=modified --time-style=+when", 80);
        let screen = ls.env("LSR_COLORS", colors).text();
        Vec::from_iter(screen.lines().map(|row| style_of(row, "when"))).join(" ")
    };
    // A clone that took a minute, in which one file has just been edited.
    assert_eq!(styles(&[0, 900, 930, 960], ""), "1;36 2 2 2");
    assert_eq!(styles(&[0, 600, 1200, 1200], ""), "1;36 1;36 1;36 1;36");
    assert_eq!(styles(&[0], ""), "1;36");
    assert_eq!(styles(&[0, 0], "a1=35"), "35 35");
}

fn titles(ls: &Ls) -> String {
    let screen = without_escapes(&ls.text());
    let header = screen.lines().find(|line| line.contains("Name")).unwrap();
    header.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn link_counts_show_once_they_tell_something() {
    let sandbox = Sandbox::new();
    sandbox.file("dir/file", 0);
    let has_links = |args| titles(&on_terminal(&sandbox, args, 200)).contains("Links");
    assert!(!has_links("-l --header") && has_links("--fields=+links --header"));
    sandbox.sh("ln dir/file again");
    assert!(has_links("-l --header"));
}

#[test]
fn columns_go_before_the_usual_line_wraps() {
    let sandbox = Sandbox::new();
    sandbox.file("dir/deep/a rather long name", 123_456);
    sandbox.link("dir/deep/ln", "../../dir/deep/a rather long name");
    sandbox.file("dir/deep/one more long name", 1);
    for view in ["-l dir/deep", "-l --tree dir/deep", "-l --header dir/deep"] {
        for columns in 34..80 {
            let ls = on_terminal(&sandbox, view, columns).locale("C.UTF-8");
            let screen = without_escapes(&ls.text());
            let widest = screen.lines().map(|line| line.chars().count()).max();
            assert!(
                widest <= Some(columns.into()),
                "{view} in {columns}:\n{screen}"
            );
        }
    }
    sandbox.sh("rm dir/deep/ln dir/deep/one*");
    let shown = |args, columns| {
        titles(&on_terminal(&sandbox, args, columns).args(["--header", "dir/deep"]))
    };
    assert_eq!(shown("-go", 50), "Permissions Size Modified Name");
    assert_eq!(shown("-go", 49), "Size Modified Name");
    assert_eq!(shown("-l", 30), "Size Name");
    assert_eq!(shown("--fields=+permissions", 33), "Permissions Name");
    // Nothing would keep this name from wrapping.
    assert_eq!(shown("-go", 19), "Size Modified Name");
}

#[test]
fn an_explicit_choice_survives_a_later_pretty() {
    let sandbox = Sandbox::new();
    sandbox.file("a.c", 5000);
    sandbox.dir("z");
    let ls = |args: &str| sandbox.ls(args).args(["-l"]).locale("C.UTF-8");
    for choice in [
        "--icons=never",
        "--si",
        "--group-dirs=last",
        "--no-color-columns",
        "--no-color-scale",
    ] {
        let screen = |args: &str| ls(args).on_terminal(80).text();
        let before = screen(&format!("{choice} --pretty"));
        assert_eq!(before, screen(&format!("--pretty {choice}")), "{choice}");
        assert_ne!(before, screen("--pretty"), "{choice}");
    }
    assert_eq!(
        ls("--pretty --no-pretty").on_terminal(80).text(),
        ls("").on_terminal(80).text()
    );
    assert_eq!(ls("--si --pretty").text(), ls("--pretty --si").text());
}

#[test]
fn a_dumb_terminal_gets_only_what_is_forced() {
    let sandbox = Sandbox::new();
    sandbox.dir("dir");
    let screen = |args| {
        let ls = on_terminal(&sandbox, args, 80)
            .named("lsr")
            .locale("C.UTF-8");
        ls.env("TERM", "dumb").env("LS_COLORS", "di=35").text()
    };
    assert!(screen("-l").is_ascii() && !screen("-l").contains('\x1b'));
    // GNU ls follows LS_COLORS here, so names keep their colours.
    assert_eq!(
        screen("--fields=octal,name --color=auto"),
        "0755 \x1b[0m\x1b[35mdir\x1b[0m\n"
    );
    assert_eq!(style_of(&screen("--fields=size --color"), "-"), "2");
    assert!(!screen("--icons").is_ascii());
}

#[test]
fn the_colour_scale_has_five_steps() {
    let sandbox = Sandbox::new();
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs() as i64;
    let sizes = [1023, 1024, 1 << 20, 100 << 20, 1 << 30];
    for (step, hours) in [0, 2, 25, 200, 5000].into_iter().enumerate() {
        sandbox.file(step.to_string(), sizes[step]);
        sandbox.set_time(step.to_string(), now - 3600 * hours, 0);
    }
    let steps = |args| {
        let ls = sandbox.ls(args).args(["--color", "--time-style=+%Y"]);
        let colors = "s1=1:s2=2:s3=3:s4=4:s5=5:a1=1:a2=2:a3=3:a4=4:a5=5";
        let screen = ls.env("LSR_COLORS", colors).text();
        let step = |row: &str| {
            row.split_once('[')
                .map_or('-', |(_, rest)| rest.as_bytes()[0].into())
        };
        screen.lines().map(step).collect::<String>()
    };
    assert_eq!(steps("--fields=size --color-scale"), "12345");
    assert_eq!(steps("--fields=modified --color-scale=age"), "12345");
    assert_eq!(steps("--fields=modified,octal --color-scale=size"), "-----");
    assert_eq!(
        steps("--fields=size --color-scale --color-scale-mode=gradient 1 2 3"),
        "145"
    );
}

#[test]
fn colours_that_were_written_for_eza_work() {
    let sandbox = Sandbox::new();
    sandbox.file("dir/a.mp3", 0);
    sandbox.file("dir/b.x", 0);
    let screen = |colors| {
        sandbox
            .ls("-l --tree --pretty --color --time-style=+%Y dir")
            .env("LSR_COLORS", colors)
            .text()
    };
    let eza = screen("reset:di=4:da=38;5;201:ur=91:tr=41:gr=42:mu=92:*.x=93:Makefile=1:bO=4:xx=90");
    let styles = ["2020", "r\x1b", "a.mp3", "b.x", "dir", "`--"].map(|text| style_of(&eza, text));
    assert_eq!(styles, ["38;5;201", "91", "92", "93", "4", "90"]);
    assert_eq!(style_of(&screen("tr=41"), "`--"), "41");
}

#[test]
fn eza_s_names_and_patterns_colour_files_and_the_last_wins() {
    let sandbox = Sandbox::new();
    let names = [
        "Vagrantfile",
        "README.md",
        "README.txt",
        "a.png",
        ".x1",
        "main.rs",
    ];
    sandbox.files("dir", names);
    sandbox.dir("dir/README.d");
    let styles = |colors| {
        let screen = sandbox
            .ls("--flat -A --pretty --color")
            .env("LSR_COLORS", colors)
            .text();
        assert_eq!(style_of(&screen, "dir/README.d"), "01;34");
        names.map(|name| style_of(&screen, &format!("dir/{name}")).to_owned())
    };
    assert_eq!(styles("Vagrantfile=31")[0], "31");
    assert_eq!(
        styles("*.txt=4:README*=32:*.md=33:*x[0-9]=36:main.rs=0")[1..],
        ["33", "32", "35", "36", ""]
    );
    assert_eq!(styles("reset:sc=4")[3..], ["", "", "4"]);
    let mistake = sandbox
        .ls("--pretty --color")
        .env("LSR_COLORS", "date=34")
        .run();
    assert!(
        mistake.errors().contains("ignoring invalid entry"),
        "{mistake:?}"
    );
}

#[test]
fn blocks_have_the_colour_of_sizes_unless_they_have_their_own() {
    let sandbox = Sandbox::new();
    sandbox.file("empty", 0);
    for (colors, want) in [("sz=4", "4"), ("bl=5:sz=4", "5"), ("uu=1:bl=5", "5")] {
        let ls = sandbox
            .ls("-s --color --color-columns empty")
            .env("LSR_COLORS", colors);
        assert!(ls.text().starts_with(&format!("\x1b[{want}m0")), "{colors}");
    }
}

//! `--from-paths`.

use super::finding::home;
use crate::env::{Output, Sandbox, lsr, require};

fn run(sandbox: &Sandbox, input: impl AsRef<[u8]>, args: &str) -> Output {
    sandbox.write("../input", input);
    let script = format!("exec \"$0\" --from-paths {args} <../input");
    sandbox
        .ls("-c")
        .args([script.as_ref(), lsr().as_os_str()])
        .run_program("/bin/sh".as_ref())
}

const TREE: &str =
    ".\n|-- .cache\n|   `-- old.log\n|-- videos\n`-- web\n    |-- main.js\n    `-- nothing\n";

#[test]
fn however_the_paths_are_written_they_make_one_tree() {
    let sandbox = home();
    let here = sandbox.path("");
    for input in [
        "web/nothing\nweb/main.js\n.cache/old.log\nvideos".into(),
        "\u{feff}./web//nothing\r\n\r\nweb/./main.js\r\nweb/main.js\r\n./.cache/old.log\r\nvideos/\r\nweb\r\n.\r\n".into(),
        format!("{0}web/nothing\nweb/main.js\n{0}.cache/old.log\n\"vid\\145os\"\n", here.display()),
    ] {
        assert_eq!(run(&sandbox, &input, "").text(), TREE, "{input:?}");
    }
    assert_eq!(
        run(
            &sandbox,
            "web/nothing\0web/main.js\0.cache/old.log\0",
            "--zero videos"
        )
        .text(),
        TREE
    );
    assert_eq!(run(&sandbox, "", "").text(), "");
    assert!(
        run(&sandbox, b"\xff\xfew\0", "")
            .errors()
            .contains("UTF-16")
    );
}

#[test]
fn paths_can_lead_elsewhere() {
    let sandbox = home();
    assert_eq!(
        run(&sandbox, "shortcut/film.mp4\n../input", "").text(),
        ".\n`-- shortcut -> videos\n    `-- film.mp4\n..\n`-- input\n"
    );
    assert_eq!(
        run(&sandbox, "/etc/passwd\n/etc/group", "").text(),
        "/etc\n|-- group\n`-- passwd\n"
    );
}

#[test]
fn a_missing_path_is_reported_and_the_rest_are_shown() {
    let output = run(
        &home(),
        "gone/a\nweb/lost\nweb/main.js\nbin/tool/x",
        "--flat --only-files",
    );
    assert_eq!(
        (output.status, &output.stdout[..]),
        (2, &b"web/main.js\n"[..])
    );
    let blamed: Vec<_> = output
        .errors()
        .lines()
        .map(|line| line.split('\'').nth(1).unwrap().to_owned())
        .collect();
    assert_eq!(blamed, ["gone/a", "./bin/tool/x", "./web/lost"]);
}

#[test]
fn usage_counts_the_paths_and_not_the_way() {
    require!(Program("du"));
    let sandbox = home();
    let listed = run(
        &sandbox,
        "photos/logo.png\nweb/node_modules",
        "--usage --block-size=1",
    )
    .text();
    let du = sandbox.sh("du -scB1 photos/logo.png web/node_modules | tail -n 1 | cut -f1");
    assert_eq!(
        listed.lines().last().unwrap().trim(),
        format!("{} total", du.trim())
    );
    assert_eq!(listed.lines().count(), 6, "{listed}");
}

#[test]
fn the_working_directory_alone_counts_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("folder/file", [1; 100_000]);
    let total = format!(
        "{} total\n",
        sandbox.sh("sync -f .; du -sB1 | cut -f1").trim()
    );
    for input in [".", "./", sandbox.path("").to_str().unwrap()] {
        for view in ["", "--flat"] {
            let listed = run(&sandbox, input, &format!("--usage --block-size=1 {view}")).text();
            assert!(
                listed.lines().count() == 2 && listed.ends_with(&total),
                "{input}: {listed}"
            );
        }
    }
}

#[test]
fn a_link_on_the_way_is_a_link() {
    let sandbox = Sandbox::new();
    sandbox.files("usr/bin", ["tool", "other"]);
    sandbox.link("bin", "usr/bin");
    assert_eq!(
        run(&sandbox, "bin/tool", "--fields=permissions,name").text(),
        "drwxr-xr-x .\nlrwxrwxrwx `-- bin -> usr/bin\n-rw-r--r--     `-- tool\n"
    );
    assert_eq!(run(&sandbox, "bin/tool", "--flat --type=dir").text(), "");
    assert_eq!(
        run(&sandbox, "bin", "--usage=files --fields=items,name").text(),
        "1 .\n1 `-- bin -> usr/bin\n1 total\n"
    );
}

#[test]
fn a_directory_on_the_way_need_not_be_readable() {
    require!(Launcher);
    let sandbox = Sandbox::new();
    sandbox.file("home/public/page", 0);
    sandbox.chmod("home", 0o111);
    let ls = sandbox.ls("--from-paths -l --flat --type=file home/public/page");
    assert!(ls.under("nobody").text().ends_with(" home/public/page\n"));
}

#[test]
fn a_name_with_a_space_may_have_git_s_quotes() {
    let sandbox = Sandbox::new();
    sandbox.files("", ["a b", "\"c\""]);
    assert_eq!(
        run(&sandbox, "\"a b\"\n\"c\"", "--flat").text(),
        "\"c\"\na b\n"
    );
}

#[test]
fn bare_names_are_drawn_whatever_is_on_the_disk() {
    let sandbox = Sandbox::new();
    sandbox.file("pkg", 1);
    let names = "./pkg/\npkg/src/a.c\npkg/void/\npkg/.rc\n/.\n/usr/bin/x\n";
    let draw = |args: &str| run(&sandbox, names, &format!("--from-paths=names {args}"));
    let tree = "./\n`-- pkg/\n    |-- .rc\n    |-- src/\n    |   `-- a.c\n    `-- void/\n//\n`-- usr/\n    `-- bin/\n        `-- x\n";
    assert_eq!(draw("-F").text(), tree);
    assert_eq!(draw("--type=dir -0").text(), "./pkg\0./pkg/void\0");
    assert_eq!(draw("--flat --find=.c").text(), "./pkg/src/a.c\n");
    assert!(
        draw("--json --type=file")
            .text()
            .contains(r#"{"path":"/usr/bin/x","name":"x","type":"file"}"#)
    );
    for (args, cause) in [
        ("-l", "the field permissions"),
        ("--fields=size,name", "the field size"),
        ("--usage", "the field usage"),
        ("--git", "the field git"),
        ("--larger=1", "this search"),
        ("--type=!link", "this search"),
        ("-t", "this order"),
        ("--hyperlink", "--hyperlink"),
    ] {
        let output = draw(args);
        assert!(
            output.status == 2 && output.errors().contains(&format!("{cause} needs the disk")),
            "{output:?}"
        );
    }
}

//! The fields that sum up what is below a directory, beside `find`.

use super::json::entries;
use super::woods;

#[test]
fn files_are_counted_at_any_depth() {
    let sandbox = woods();
    sandbox.sh("touch d0/.hidden; ln -s none d0/link; mkdir d0/void");
    for (ours, theirs) in [
        ("", ""),
        ("-I *.c", ""),
        ("--match=*.c", "-name '*.c'"),
        ("--tree --only-dirs", ""),
    ] {
        for row in entries(
            &sandbox
                .ls(ours)
                .args(["--json", "--fields=+files"])
                .run()
                .text(),
        ) {
            let path = row["path"].as_str().unwrap();
            let found = sandbox.sh(&format!("find {path} ! -type d {theirs}"));
            assert_eq!(row["files"], found.lines().count(), "{ours} {path}");
        }
    }
    assert_eq!(
        sandbox.ls("--fields=files,name -d d1 d0/link").text(),
        " - d0/link -> none\n30 d1\n"
    );
}

#[test]
fn touched_is_the_latest_time_below() {
    let sandbox = woods();
    sandbox.sh("mkdir void; find . -exec touch -d 2020-01-01 {} +
        touch -d 2023-05-06 d2/e.1/file10; touch -d 2022-01-01 d1/e.0; touch -d 2024-01-01 d3; touch -d 2021-01-01 void");
    let rows = "2023 d2\n2022 d1\n2021 void\n2020 d0\n2020 d3\n";
    for more in ["", "-L"] {
        let ls = sandbox.ls(&format!(
            "--fields=touched,name --time-style=+%Y --sort=touched {more}"
        ));
        assert_eq!(ls.text(), rows, "{more}");
    }
    assert_eq!(sandbox.ls("--sort=touched --limit=1").text(), "d2\n");
    let rows = entries(&sandbox.ls("--json -d --fields=+touched d2").run().text());
    assert_eq!(rows[0]["touched"], "2023-05-06T00:00:00.000000000Z");
}

//! The fields that sum up what is below a directory, beside `find`.

use super::json::entries;
use super::woods;

#[test]
fn files_are_counted_at_any_depth() {
    let sandbox = woods();
    sandbox.sh("touch d0/.hidden; ln -s none d0/link; mkdir d0/void");
    for (ours, theirs) in [
        ("", ""),
        ("-I *.c", "! -name '*.c'"),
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

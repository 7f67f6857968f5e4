//! A directory that is swapped for a link, after it was seen and before it is entered.

use std::fs;

use crate::env::{Output, Sandbox, SlowFs, require};

/// Lists `top`, which holds two directories in `top/a`. The first holds the listing up, and the second
/// holds the file `own`. Meanwhile the second, or the directory so many `levels` above it, is swapped
/// for a link to a twin that holds `secret` instead.
fn list_with_swap(view: &str, descriptors: usize, levels: usize) -> Output {
    let sandbox = Sandbox::new();
    sandbox.dir("top/a/x");
    sandbox.dir("top/a/y");
    let mut entries = fs::read_dir(sandbox.path("top/a")).unwrap();
    let [first, second] = [(); 2].map(|()| entries.next().unwrap().unwrap().path());
    let swapped = second.ancestors().nth(levels).unwrap();
    let twin = sandbox
        .path("twin")
        .join(second.strip_prefix(swapped).unwrap());
    sandbox.file(second.join("own"), 0);
    sandbox.file(twin.join("secret"), 0);

    let remote = Sandbox::new();
    remote.file("hang", 0);
    let slow = SlowFs::mount(&remote, 0);
    let (source, target) = (slow.point.display(), first.display());
    let conditions = format!("bind '{source}' '{target}' one-processor limit nofile {descriptors}");
    let running = sandbox
        .ls(view)
        .args(["-U", "top"])
        .env("LSR_PROCESSORS", "1")
        .under(&conditions)
        .start();
    remote.wait_for("hanging");
    fs::rename(swapped, sandbox.path("moved")).unwrap();
    sandbox.link(swapped, sandbox.path("twin"));
    remote.file("wake", 0);
    running.finish()
}

#[test]
fn every_view_opens_what_it_saw_or_reports_it() {
    require!(Native, Fuse, MountNamespace);
    for view in ["-l --flat", "-l --tree", "--usage --tree", "--json -R"] {
        // With 8 descriptors no parent is held open, and with 4 there is only one to use.
        for descriptors in [1024, 8, 4] {
            for levels in 0..3 {
                let got = list_with_swap(view, descriptors, levels);
                let listing = String::from_utf8_lossy(&got.stdout);
                let is_reachable = descriptors == 1024 && levels > 0;
                let is_reported = got.errors().contains("cannot open directory 'top/a/");
                assert_eq!(
                    (
                        listing.contains("secret"),
                        listing.contains("own"),
                        is_reported,
                        got.status
                    ),
                    (false, is_reachable, !is_reachable, i32::from(!is_reachable)),
                    "{view}, {descriptors} descriptors, {levels} levels up: {got:?}"
                );
            }
        }
    }
}

#[test]
fn dereferencing_follows_it() {
    require!(Native, Fuse, MountNamespace);
    let listing = list_with_swap("-lL --flat", 1024, 0).text();
    assert!(listing.contains("/secret"), "{listing}");
}

//! Summaries and missing names, from real repositories.

use std::os::unix::ffi::OsStrExt;
use std::process::Command;
use std::sync::MutexGuard;

use super::*;
use crate::sys::pool::TEST_TURN;
use crate::sys::thread::lock;

struct Fixture {
    directory: tempfile::TempDir,
    git: Git,
    _turn: MutexGuard<'static, ()>,
}

impl Fixture {
    /// `repository NAME FILE...` makes one with the files committed. `None` if there is no git.
    fn new(script: &str) -> Option<Self> {
        if Command::new("git").arg("--version").output().is_err() {
            assert!(std::env::var_os("LSR_TEST_ALL").is_none(), "git is needed");
            eprintln!("skipped: needs git");
            return None;
        }
        let directory = tempfile::tempdir().unwrap();
        let prelude = "git config --global user.name Test
            git config --global user.email test@example.invalid
            repository() (
                git init -qb trunk $1; cd $1; shift
                for file; do mkdir -p $(dirname $file); echo $file > $file; done
                git add .; git commit -qm first
            )\n";
        let output = Command::new("sh")
            .args(["-ec", &[prelude, script].concat()])
            .current_dir(&directory)
            .env_clear()
            .env("PATH", std::env::var_os("PATH").unwrap())
            .env("HOME", directory.path())
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
        let request = Request {
            early: Facts::GIT,
            levels: 1,
            ..Request::default()
        };
        let git = Git::new(request);
        let _turn = lock(&TEST_TURN);
        Some(Self {
            directory,
            git,
            _turn,
        })
    }

    fn path(&self, name: &str) -> Vec<u8> {
        let top = self.directory.path().canonicalize().unwrap();
        top.join(name).as_os_str().as_bytes().to_vec()
    }
}

#[test]
fn summaries_tell_the_branch_and_whether_anything_changed() {
    let Some(fixture) = Fixture::new(
        "repository clean a below/b; echo '*.o' >> clean/.git/info/exclude; touch clean/a.o
        repository edited a; echo more >> edited/a
        repository detached a; git -C detached checkout -q --detach
        git -C detached rev-parse --short=7 HEAD > commit
        git init -qb new unborn; touch unborn/untracked
        git -C clean worktree add -qb side ../linked
        repository hostile a; echo '* filter=x' > hostile/.git/info/attributes
        git -C hostile config filter.x.clean \"touch $PWD/sprung\"; touch -t 200101010000 hostile/a
        repository damaged a; echo rubbish > damaged/.git/index
        mkdir plain clean/below/.git; touch clean/below/.git/HEAD",
    ) else {
        return;
    };
    let commit = std::fs::read_to_string(fixture.directory.path().join("commit")).unwrap();
    let cases = [
        ("clean", Some(("trunk", false))),
        ("edited", Some(("trunk", true))),
        ("detached", Some((commit.trim(), false))),
        ("unborn", Some(("new", true))),
        ("linked", Some(("side", false))),
        ("hostile", Some(("trunk", false))),
        ("damaged", Some(("", true))),
        ("plain", None),
        ("clean/below", None),
    ];
    let git = &fixture.git;
    let pending = cases.map(|(name, _)| git.start_summary(&fixture.path(name)));
    for ((name, want), pending) in cases.iter().zip(&pending) {
        let summary = pending.as_ref().and_then(|pending| git.summary(pending));
        let got = summary.map(|it| {
            (
                str::from_utf8(it.branch).unwrap(),
                it.status != GitStatus::CLEAN,
            )
        });
        assert_eq!(got, *want, "{name}");
    }
    assert!(!fixture.directory.path().join("sprung").exists());
}

#[test]
fn missing_names_are_found_level_by_level() {
    let Some(fixture) = Fixture::new(
        "mkdir outside; repository repo deleted staged moved untracked gone/a gone/deep/b part/c part/d
        cd repo; rm -r deleted gone part/c; git rm -q staged; git rm -q --cached untracked
        git mv moved part/moved",
    ) else {
        return;
    };
    let git = &fixture.git;
    let scope = git.enter_path(&fixture.path("repo"), None);
    let missing = |directory| {
        let describe = |missing: Missing| {
            let slash: &[u8] = if missing.was_directory { b"/" } else { b"" };
            String::from_utf8([&missing.name, slash, b":", &missing.status.0].concat()).unwrap()
        };
        let missing = git.missing(&scope, &fixture.path(directory), false);
        let mut names: Vec<_> = missing.into_iter().map(describe).collect();
        names.sort();
        names
    };
    assert_eq!(missing("repo"), ["deleted: D", "gone/: D", "staged:D "]);
    assert_eq!(missing("repo/gone"), ["a: D", "deep/: D"]);
    assert_eq!(missing("repo/gone/deep"), ["b: D"]);
    assert_eq!(missing("repo/part"), ["c: D"]);

    assert!(git.is_in_work_tree(&scope, &fixture.path("repo")));
    let outside = fixture.path("outside");
    assert!(!git.is_in_work_tree(&git.enter_path(&outside, None), &outside));
}

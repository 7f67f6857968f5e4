//! The filters in every view, beside `find` and `du`.

use crate::env::{Sandbox, require};

pub fn home() -> Sandbox {
    let sandbox = Sandbox::new();
    for (path, kibibytes) in [
        ("photos/2024/japan/IMG_1.JPG", 300),
        ("photos/2024/japan/img_2.jpg", 200),
        ("photos/logo.png", 4),
        ("web/node_modules/left/index.js", 40),
        ("web/node_modules/left/node_modules/pad/index.js", 8),
        ("web/main.js", 1),
        ("web/nothing", 0),
        ("videos/film.mp4", 3072),
        ("bin/tool", 2),
        (".cache/old.log", 1),
    ] {
        sandbox.write(path, vec![1; kibibytes << 10]);
    }
    sandbox.sh(
        "mkdir void web/cache; ln -s gone dangling; ln -s videos shortcut; mkfifo web/pipe
        chmod u+xs bin/tool; chmod o+w web/main.js
        find . -exec touch -hd '400 days ago' {} +
        touch -d '3 hours ago' web/main.js; touch -d '3 days ago' photos/logo.png; sync -f .",
    );
    sandbox
}

#[track_caller]
pub fn assert_like_find(cases: &[(&str, &str)]) {
    let sandbox = home();
    for (ours, theirs) in cases {
        let found = sandbox.sh(&format!(
            "find . -mindepth 1 \\( {theirs} \\) -printf '%P\\n' | sort"
        ));
        assert!(!found.is_empty(), "{theirs}");
        assert_eq!(
            sandbox.ls(ours).args(["--flat", "-A"]).text(),
            found,
            "{ours}"
        );
    }
}

#[track_caller]
pub fn assert_total_like_du(sandbox: &Sandbox, ours: &str, theirs: &str) {
    let listed = sandbox.ls(ours).args(["--usage", "--block-size=1"]).text();
    let du = sandbox.sh(&format!("du -scB1 {theirs} | tail -n 1 | cut -f1"));
    assert_eq!(
        listed.lines().last().unwrap().trim(),
        format!("{} total", du.trim()),
        "{ours}"
    );
}

#[test]
fn what_is_excluded_is_left_out_with_all_below_it() {
    assert_like_find(&[
        (
            "--exclude=node_modules|*.JPG",
            "! -path '*node_modules*' ! -name '*.JPG'",
        ),
        ("--ignore-glob=/web/ --exclude=tool/", "! -path './web*'"),
    ]);
    assert_total_like_du(
        &home(),
        "--exclude=web/node_modules web",
        "--exclude=web/node_modules web",
    );
}

#[test]
fn what_is_excluded_is_never_opened() {
    require!(Strace);
    for view in ["--flat", "--usage", "-l --total-size", "--prune"] {
        let trace = home()
            .ls(view)
            .args(["--exclude=web"])
            .engine("threads")
            .trace();
        assert!(
            trace.contains("\"photos\"") && !trace.contains("\"web\""),
            "{view}"
        );
    }
}

#[test]
fn names() {
    assert_like_find(&[
        ("--name=node_modules", "-name node_modules"),
        ("--name=*.jpg", "-iname '*.jpg'"),
        (
            "--name=*.JPG --name=*.{png,log}",
            "-name '*.JPG' -o -name '*.png' -o -name '*.log'",
        ),
        ("--name=japan/*", "-path '*/japan/*'"),
        ("--name=*cache/", "-name '*cache' -type d"),
    ]);
}

#[test]
fn each_view_makes_the_natural_thing_of_a_search() {
    let sandbox = home();
    let ls = |args| sandbox.ls(args).args(["--name=*.png|left|void"]).text();
    assert_eq!(ls(""), "void\n");
    assert_eq!(ls("-d bin photos/logo.png"), "photos/logo.png\n");
    assert_eq!(
        ls("-R"),
        ".:\nvoid\n\n./photos:\nlogo.png\n\n./web/node_modules:\nleft\n"
    );
    let tree = ".\n|-- photos\n|   `-- logo.png\n|-- void\n`-- web\n    `-- node_modules\n        `-- left\n";
    assert_eq!(ls("--tree"), tree);
    assert_eq!(ls("--fit=7"), tree);
    assert_eq!(
        ls("--tree=2"),
        ".\n|-- photos\n|   `-- logo.png\n`-- void\n"
    );
    assert_eq!(
        ls("--usage --fields=usage,name --fields=-usage")
            .lines()
            .take(3)
            .collect::<Vec<_>>(),
        ["web", "photos", "void"]
    );
}

#[test]
fn the_way_to_a_find_is_faint_on_a_terminal() {
    let drawn = home()
        .ls("--tree --name=japan")
        .named("lsr")
        .on_terminal(80)
        .text();
    assert!(
        drawn.contains("\x1b[2mphotos") && drawn.contains("\x1b[01;34mjapan"),
        "{drawn:?}"
    );
}

#[test]
fn a_directory_that_is_found_by_name_counts_whole_and_once() {
    let sandbox = home();
    for view in ["", "--flat", "--tree", "--fit", "-L --exclude=dangling"] {
        assert_total_like_du(
            &sandbox,
            &format!("--name=node_modules|*.png {view}"),
            "web/node_modules photos/logo.png",
        );
    }
}

#[test]
fn a_search_by_name_examines_nothing() {
    require!(Strace);
    let trace = home().ls("--flat --name=*.js").engine("threads").trace();
    let examines = |call: &&str| {
        call.contains("statx(") && !call.contains("AT_EMPTY_PATH") && !call.contains("AT_FDCWD")
    };
    assert_eq!(trace.lines().find(examines), None);
}

#[test]
fn types() {
    assert_like_find(&[
        ("--type=broken", "-xtype l"),
        ("--type=x", "-type f -perm /111"),
        ("--type=link,dir --type=p", "-type l -o -type d -o -type p"),
        ("--type=empty", "-empty"),
        ("--type=empty --only-dirs", "-empty -type d"),
        ("--type=file,empty", "-empty -type f"),
        ("--type=d --name=*e*", "-type d -name '*e*'"),
    ]);
}

/// Each is refused before the operand is looked at.
#[track_caller]
pub fn assert_refused(cases: &[(&str, &str)]) {
    for (option, cause) in cases {
        let output = Sandbox::new().ls(option).args(["absent"]).run();
        let (message, value) = (output.errors(), option.split_once('=').unwrap().1);
        assert!(
            output.status == 2 && message.lines().count() == 1,
            "{option}: {output:?}"
        );
        assert!(
            message.contains(&format!("'{value}'")) && message.contains(cause),
            "{option}: {message}"
        );
    }
}

#[test]
fn a_bad_type_or_pattern_is_refused() {
    assert_refused(&[
        ("--type=folder", "--type=file"),
        ("--type=", "--type=file"),
        (&format!("--name={}", "{a,b}".repeat(11)), "1,024"),
    ]);
}

#[test]
fn sizes() {
    assert_like_find(&[
        ("--larger=200K", "! -type d -size +204800c"),
        ("--type=f --smaller=2k", "-type f -size -2048c"),
        (
            "--larger=4095 --smaller=0.3MB",
            "! -type d -size +4095c -size -300000c",
        ),
    ]);
    assert_total_like_du(&home(), "--larger=250K", "videos/film.mp4 photos/*/*/*.JPG");
    assert_refused(&[("--larger=big", "1.5M"), ("--smaller=-1", "1.5M")]);
}

#[test]
fn ages() {
    assert_like_find(&[
        ("--newer=1d", "-mmin -1440"),
        ("--older=2d --newer=1w", "-mtime +1 -mtime -7"),
        ("--newer=./photos/logo.png", "-newer photos/logo.png"),
        ("--newer=2001-02-03 --older=1y", "-mtime +366"),
        ("--time=ctime --newer=1h --sort=name", "-cmin -60"),
    ]);
    assert_refused(&[
        ("--newer=03/04/2021", "ambiguous"),
        ("--older=3", "3d"),
        ("--newer=./absent", "no such file"),
    ]);
}

#[test]
fn a_date_is_in_the_user_s_zone() {
    let sandbox = Sandbox::new();
    sandbox.file("f", 0);
    let ls = |zone| sandbox.ls("--newer=2020-03-04").env("TZ", zone).text();
    assert_eq!([ls("UTC0"), ls("PST8")], ["f\n", ""]);
}

#[test]
fn owners() {
    require!(Root);
    let sandbox = home();
    sandbox.sh("chown 54321:77 photos/logo.png; chown 1:54321 bin; chown 1:77 void");
    let second = sandbox.sh("id -nu 1");
    for (ours, theirs) in [
        ("!root", "! -user root"),
        (second.trim(), "-uid 1"),
        (":77", "-gid 77"),
        ("!:0", "! -gid 0"),
        ("1:!77", "-uid 1 ! -gid 77"),
        ("?", "-nouser"),
        ("!?:?", "! -nouser -nogroup"),
    ] {
        let found = sandbox.sh(&format!("find * {theirs} | sort"));
        assert_eq!(
            sandbox.ls(&format!("--flat --owner={ours}")).text(),
            found,
            "{ours}"
        );
    }
}

#[test]
fn an_unknown_owner_is_refused() {
    assert_refused(&[
        ("--owner=no-such-user", "no such user"),
        ("--owner=:--help", "no such user"),
        ("--owner=:", "root"),
    ]);
}

#[test]
fn permissions() {
    assert_like_find(&[
        ("--perm=o+w", "! -type l -perm -o+w"),
        ("--perm=4000", "-perm -4000"),
        ("--perm=u+x,go+r", "! -type l -perm -144"),
        ("--perm=u=rw,go=r", "-perm 644"),
        ("--perm=a=r,u+w", "-perm 644"),
        ("--perm=a+x,u=rw,go=r", "-perm 644"),
        ("--perm=g=rx", "-perm -050 ! -perm /2020"),
        ("--perm=+x", "! -type l -perm /111"),
        ("--perm=+s", "-perm /6000"),
        ("--perm=a+x", "! -type l -perm -111"),
        ("--perm=/6002", "! -type l -perm /6002"),
        ("--perm=/u+s,o+w", "! -type l -perm /u+s,o+w"),
        ("--perm=-644", "! -type l -perm -644"),
        ("--perm=-u=w,o=w", "! -type l -perm -u=w,o=w"),
        ("--perm==644", "-perm 644"),
        ("--perm==u=rw,go=r", "-perm 644"),
        ("--perm=o-x", "! -type l ! -perm /001"),
        ("--perm=-x", "! -type l ! -perm /111"),
        ("--perm=u+rw-x,go-w", "-perm -600 ! -perm /122"),
    ]);
    assert_refused(&[
        ("--perm=o", "o+w"),
        ("--perm=/9", "/6000"),
        ("--perm=-", "o-r"),
        ("--perm==17777", "=644"),
        ("--perm=8", "4000"),
        ("--perm=u+t", "u+s"),
    ]);
}

#[test]
fn the_newest_and_the_largest_files() {
    let sandbox = home();
    sandbox.file("sparse", 1 << 40);
    let long = |args| sandbox.ls(args).args(["-lhdU"]).text();
    assert_eq!(
        sandbox.ls("--newest=2").text(),
        long("web/main.js photos/logo.png")
    );
    assert_eq!(sandbox.ls("--largest=1").text(), long("videos/film.mp4"));
    assert_eq!(
        sandbox.ls("--largest=1 --depth=1 web").text(),
        long("web/main.js")
    );
    sandbox.files("many", crate::env::fixtures::numbered("f", 40));
    assert_eq!(sandbox.ls("--newest").text().lines().count(), 20);
    assert_eq!(
        sandbox
            .ls("--largest")
            .on_terminal(80)
            .text()
            .lines()
            .count(),
        21
    );
    assert!(
        sandbox
            .ls("--newest --tree")
            .run()
            .errors()
            .contains("--tree and --newest")
    );
}

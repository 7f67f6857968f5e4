//! Random options, variables and operands, given to lsr and to a live GNU ls.

use std::ffi::OsString;
use std::io;
use std::os::unix::fs::chown;
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use fastrand::Rng;
use rustix::fs::{CWD, FileType, Mode, makedev, mknodat};

use crate::env::fixtures::{ACCESS_ACL, DEFAULT_ACL, POSIX_ACL};
use crate::env::{Ls, Need, Sandbox, engines, fixtures, is_on, require, setting, split};
use crate::locales::gnu_catalogues;

const EVERYDAY: &str = "-a -A -l -l -l -1 -C -h -r -t -S -d -F -R -i -n -U --color=always --color=auto \
    --color=never --group-directories-first";

// Builds of GNU ls disagree on `--time=birth`, on `%c`, and on patterns that fit an invalid name.
// Those have tests of their own.
const RARER: &str = "-b -B -c -D -f -g -G -H -k -L -m -N -o -p -q -Q -s -s -u -v -x -X -Z --si --author \
    --full-time --file-type --zero --show-control-chars --color --classify=auto --hyperlink \
    --hyperlink=auto --dereference-command-line-symlink-to-dir -T0 -T4 -w0 -w1 -w20 -w47 -w200 -I*.c \
    -I[aef]* -I.* -I?? -I[[:upper:]]* --hide=*e* --block-size=1 --block-size=K --block-size=kB \
    --block-size=M --block-size=3KiB \"--block-size='1\" --block-size=si --g --col=alw --hu --rev \
    --sort=none --sort=name --sort=width --time=atime --time=ctime --time=mtime --time-style=long-iso \
    --time-style=iso --time-style=locale --time-style=posix-long-iso --time-style=+%s.%N \
    --time-style=+%x|%X --time-style=+%-d_%^b_%10Y_%:z_%Z_%j_%V_%3N $'--time-style=+old %Y\\nnew %R' \
    --indicator-style=none --quoting-style=shell --quoting-style=shell-always \
    --quoting-style=shell-escape --quoting-style=shell-escape-always --quoting-style=c-maybe \
    --quoting-style=locale --quoting-style=clocale";

const MISTAKES: &str =
    "--nope -y --t --sort=bad --time-style=bad --color=sometimes -wx -T-1 --block-size=0";

const VARIABLES: [(&str, &str); 10] = [
    ("COLUMNS", "30 132 0 x"),
    ("TABSIZE", "0 3"),
    ("POSIXLY_CORRECT", "1"),
    ("QUOTING_STYLE", "c literal bad"),
    ("TIME_STYLE", "long-iso +%F posix-iso"),
    ("BLOCK_SIZE", "1M human-readable"),
    ("LS_BLOCK_SIZE", "512 kB"),
    ("BLOCKSIZE", "2048"),
    ("TERM", "dumb linux"),
    ("COLORTERM", "truecolor"),
];

const COLOURS: &str = "'' di=34 ln=target:or=31:mi=05;37:mh=44:fi=2:no=35:*.c=33:*.C=36:*.PNG=38;5;200 \
    rs=0:di=01;34:ln=01;36:mh=00:pi=40;33:or=40;31;01:mi=00:su=37;41:ex=01;32:*.tar=01;31:*~=00;90 \
    lc=\\e[:rc=m:ec=^[[0m:di=00:ex=:*.\\x63=1";

const LOCALES: &str = "en_US.UTF-8 en_GB.UTF-8 de_DE.UTF-8 fr_FR.UTF-8 sv_SE.UTF-8 cs_CZ.UTF-8 ru_RU.UTF-8 \
    ja_JP.UTF-8 zh_CN.UTF-8 id_ID.UTF-8 en_US.ISO-8859-15 xx_XX.UTF-8";

const ZONES: &str =
    "America/New_York Asia/Kolkata Australia/Lord_Howe :Europe/London '' JST-9 Nowhere/Atall";

const OPERANDS: [&str; 10] = [
    "",
    "names",
    "times",
    "many",
    "tree/empty",
    "tree/a:b times",
    "kinds/to-dir/",
    "/dev/null",
    "sizes",
    "-- names/-dash",
];

/// Operands that can end in a diagnostic, which GNU ls translates and lsr does not.
const FAILING_OPERANDS: [&str; 6] = [
    "kinds",
    "tree",
    "kinds/to-dir",
    "kinds/lost kinds/plain tree/a",
    "absent tree/empty",
    "locked",
];

fn pick(rng: &mut Rng, words: &str) -> OsString {
    rng.choice(split(words)).unwrap()
}

fn zoo(rng: &mut Rng) -> Sandbox {
    let sandbox = Sandbox::new();
    fixtures::names(&sandbox);
    fixtures::kinds(&sandbox);
    fixtures::tree(&sandbox);
    let now = SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap()
        .as_secs() as i64;
    let fixed = [
        -1_000_000_000,
        -1,
        0,
        1_699_164_000,
        1_699_167_600,
        1 << 31,
        1 << 33,
    ];
    let near = (-1..13).map(|months| now - 3600 - months * 2_600_000);
    for (index, moment) in (0..).zip(fixed.into_iter().chain(near)) {
        sandbox.file(format!("times/t{index}"), 0);
        sandbox.set_time(format!("times/t{index}"), moment, index);
    }
    for size in [1, 999, 1025, 9000, 70_000] {
        sandbox.write(format!("sizes/s{size}"), vec![b'x'; size]);
    }
    for index in 0..400 {
        let mut name = rng.choice(fixtures::awkward_names()).unwrap();
        name.push(index.to_string());
        let is_valid = name.to_str().is_some();
        name.push(pick(
            rng,
            if is_valid {
                "'' .c .png .tar"
            } else {
                "'' .png .tar"
            },
        ));
        let path = Path::new("many").join(name);
        match index % 17 {
            0 => sandbox.dir(&path),
            1 => sandbox.link(&path, pick(rng, "../kinds/run ../tree/empty")),
            _ => sandbox.file(&path, rng.u64(..1 << 30) >> rng.u32(..30)),
        }
        sandbox.set_time(&path, now - 60 - rng.i64(0..40) * 1_000_000, 0);
    }
    for (directory, mode) in [("locked/shut", 0o000), ("locked/peek", 0o444)] {
        sandbox.files(directory, ["x"]);
        sandbox.chmod(directory, mode);
    }
    // The comparison holds without these, which not every user or file system can have.
    let has_rare_files = add_acls(&sandbox) & add_devices_and_owner(&sandbox).is_ok();
    assert!(
        has_rare_files || !is_on("LSR_TEST_ALL"),
        "LSR_TEST_ALL is set, but ACLs, devices or owners cannot be made"
    );
    // Block counts can change when delayed writes reach the disk.
    sandbox.sh("sync sizes/*");
    sandbox
}

fn add_acls(sandbox: &Sandbox) -> bool {
    sandbox.set_attribute("kinds/plain", ACCESS_ACL, POSIX_ACL)
        && sandbox.set_attribute("sizes/s1", ACCESS_ACL, POSIX_ACL)
        && sandbox.set_attribute("kinds/d-open", DEFAULT_ACL, POSIX_ACL)
}

fn add_devices_and_owner(sandbox: &Sandbox) -> io::Result<()> {
    for (name, kind, device) in [
        (
            "kinds/char",
            FileType::CharacterDevice,
            makedev(240, 70_000),
        ),
        ("kinds/block", FileType::BlockDevice, makedev(60, 3)),
    ] {
        mknodat(CWD, sandbox.path(name), kind, Mode::from(0o644), device)?;
    }
    chown(sandbox.path("kinds/none"), Some(4_000_000_000), Some(1))
}

/// Compares runs drawn by `draw`, each under one of the engines, on a pipe or a terminal.
fn compare(draw: impl Fn(&mut Rng, Ls) -> Ls) {
    let seed = setting("LSR_SEED").unwrap_or(1);
    let mut rng = Rng::with_seed(seed);
    let sandbox = zoo(&mut rng);
    let runs = (0..setting("LSR_RUNS").unwrap_or(600)).map(|_| {
        let mut ls = sandbox
            .ls("")
            .engine(engines()[rng.usize(..6) % engines().len()]);
        if rng.u8(..10) < 7 {
            ls = ls.env("LS_COLORS", pick(&mut rng, COLOURS));
        }
        if rng.u8(..10) < 4 {
            ls = ls.on_terminal(rng.u16(20..140));
        }
        draw(&mut rng, ls)
    });
    let differences: Vec<_> = runs
        .filter_map(|ls| ls.difference_from_gnu())
        .take(8)
        .collect();
    assert!(
        differences.is_empty(),
        "with LSR_SEED={seed}:\n{}",
        differences.join("\n")
    );
}

fn options(rng: &mut Rng, words: &str) -> Vec<OsString> {
    (0..rng.usize(..=6)).map(|_| pick(rng, words)).collect()
}

fn in_english(rng: &mut Rng, ls: Ls) -> Ls {
    let operands = rng
        .choice([&OPERANDS[..], &FAILING_OPERANDS].concat())
        .unwrap();
    let ls = ls
        .env("LC_ALL", pick(rng, "C C.UTF-8"))
        .args(split(operands));
    if rng.u8(..3) == 0 && Need::Launcher.is_met() {
        ls.under("nobody")
    } else {
        ls
    }
}

#[test]
fn everyday_options() {
    require!(GnuLs);
    compare(|rng, ls| {
        let ls = ls.args(options(rng, EVERYDAY));
        in_english(rng, ls)
    });
}

#[test]
fn all_options() {
    require!(GnuLs);
    compare(|rng, mut ls| {
        for (variable, values) in VARIABLES {
            if rng.u8(..14) == 0 {
                ls = ls.env(variable, pick(rng, values));
            }
        }
        ls = ls.args(options(rng, &format!("{EVERYDAY} {RARER}")));
        if rng.u8(..25) == 0 {
            ls = ls.args([pick(rng, MISTAKES)]);
        }
        in_english(rng, ls)
    });
}

#[test]
fn locales_and_zones() {
    require!(
        GnuLs,
        MountNamespace,
        Locale("sv_SE.UTF-8"),
        File("/usr/share/zoneinfo/Asia/Kolkata")
    );
    // `--dired` with `--zero` is an error, and so a translated message.
    let words = format!("{EVERYDAY} {RARER}").replace("--zero", "");
    compare(|rng, ls| {
        let mut ls = ls
            .unset("LC_ALL")
            .env("LANG", pick(rng, LOCALES))
            .env("TZ", pick(rng, ZONES));
        if rng.u8(..4) == 0 {
            let category = pick(
                rng,
                "LC_COLLATE LC_CTYPE LC_TIME LC_NUMERIC LC_MESSAGES LC_ALL",
            );
            ls = ls.env(category, pick(rng, "C en_US.UTF-8 de_DE.UTF-8 fr_FR.UTF-8"));
        }
        let operands = split(rng.choice(&OPERANDS[1..]).unwrap());
        ls.under(&gnu_catalogues())
            .args(rng.bool().then_some("-l"))
            .args(options(rng, &words))
            .args(operands)
    });
}

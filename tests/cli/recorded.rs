//! Replays the transcripts of GNU ls 9.11 in `tests/recorded`. Their format is in `tests/README.md`.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use crate::env::{Ls, Recording, Sandbox, Source, fixtures, require, split};

pub fn fixture() -> Sandbox {
    let sandbox = Sandbox::new();
    fixtures::names(&sandbox);
    fixtures::kinds(&sandbox);
    fixtures::tree(&sandbox);
    for size in [
        0,
        1,
        999,
        1000,
        1023,
        1024,
        1025,
        10_239,
        10_241,
        999_999,
        1_047_553,
        1 << 20,
        1_234_567_890,
    ] {
        sandbox.file(format!("sizes/s{size}"), size);
    }
    for (name, seconds, nanoseconds) in [
        ("before-epoch", -1_000_000_000, 1),
        ("epoch", 0, 0),
        ("new-year", 1_609_459_200, 120_000_000),
        ("noon", 1_594_814_400, 999_999_999),
        ("noon-earlier", 1_594_814_400, 5),
        ("repeated-hour-1", 1_699_162_200, 123_456_789),
        ("repeated-hour-2", 1_699_165_800, 0),
        ("tie", 0, 0),
    ] {
        sandbox.file(format!("times/{name}"), 0);
        sandbox.set_time(format!("times/{name}"), seconds, nanoseconds);
    }
    let versions = "f1 f2 f10 f02 f002 v1.9 v1.10 v1.0 v1.0~rc1 v1.0a v1.0.tar.gz v1.0-1.tar.gz .0 .A .a1 ~ a A _ \
                    1 01 99999999999999999999999 100000000000000000000000 x.b x.a.c y.a y. z.A";
    sandbox.files("versions", versions.split(' '));
    sandbox.files(
        "grid",
        (b'a'..=b'w').map(|c| {
            char::from(c)
                .to_string()
                .repeat(usize::from(c) * 7 % 13 + 1)
        }),
    );
    sandbox.link("links/two words", "it's");
    sandbox.link("links/plain", OsStr::from_bytes(b"new\nline\xff"));
    sandbox
}

/// Expands `directory/*` to the entries that are neither hidden nor directories, in byte order.
/// As operands they bring no `total`, which depends on the file system.
fn expand(sandbox: &Sandbox, word: OsString) -> Vec<OsString> {
    let Some(directory) = word.to_str().and_then(|word| word.strip_suffix("/*")) else {
        return vec![word];
    };
    let mut paths: Vec<_> = (fs::read_dir(sandbox.path(directory))
        .unwrap()
        .map(Result::unwrap))
    .filter(|entry| {
        !entry.file_type().unwrap().is_dir() && !entry.file_name().as_bytes().starts_with(b".")
    })
    .map(|entry| {
        Path::new(directory)
            .join(entry.file_name())
            .into_os_string()
    })
    .collect();
    paths.sort();
    paths
}

/// The run that the title of a case describes.
pub fn parse(sandbox: &Sandbox, line: &str, source: Source) -> Ls {
    let hide_marks = sandbox.marks_new_files();
    assert!(
        !(hide_marks && source.is_being_recorded()),
        "record where new files get no label or ACL"
    );
    let mut ls = sandbox.ls("");
    let mut words = split(line).into_iter();
    for word in words.by_ref() {
        let Some(equals) = word.as_bytes().iter().position(|&byte| byte == b'=') else {
            ls = ls.named(word);
            break;
        };
        let value = OsStr::from_bytes(&word.as_bytes()[equals + 1..]);
        ls = match &word.to_string_lossy()[..equals] {
            "tty" => ls.on_terminal(value.to_str().unwrap().parse().unwrap()),
            "unset" => ls.unset(value),
            variable => ls.env(variable, value),
        };
    }
    ls.args(hide_marks.then_some("--no-acl"))
        .args(words.flat_map(|word| expand(sandbox, word)))
}

fn replay(topic: &str, sandbox: &Sandbox) {
    let mut recording = Recording::open(topic, Source::Gnu);
    for line in recording.titles() {
        recording.check(&line, &parse(sandbox, &line, Source::Gnu));
    }
    recording.finish();
}

macro_rules! topics {
    ($($topic:ident),+) => {$(
        #[test]
        fn $topic() {
            replay(stringify!($topic), &fixture());
        }
    )+};
}

topics!(
    colours,
    combinations,
    command_line,
    formats,
    order,
    program_names,
    quoting,
    selection,
    sizes,
    times
);

#[test]
fn zones() {
    require!(File("/usr/share/zoneinfo/Pacific/Apia"));
    replay("zones", &fixture());
}

#[test]
fn locales() {
    for title in Recording::open("locales", Source::Gnu).titles() {
        let (_, rest) = title.split_once("LC_ALL=").unwrap();
        require!(Locale(rest.split(' ').next().unwrap()));
    }
    let sandbox = fixture();
    let names = "apple Apple Zebra zon ägg år Åsa öl æble aarhus cote côte coté côté chata hrad cukor csak \
                 čaj łza lody ırmak iz İz ß.c ss.h a-b a_b ab .ac 9 10 ёж ель Жук あ ア 日本 한글";
    sandbox.files("alphabet", names.split(' '));
    replay("locales", &sandbox);
}

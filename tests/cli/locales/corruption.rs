//! Damaged locale files, catalogues and zone files may change the output, but every name is listed.

use std::fs::{self, File};
use std::os::unix::fs::FileExt;

use fastrand::Rng;

use super::lookup::archive;
use super::order::mixed_scripts;
use super::{BYTES, three_orders};
use crate::env::{Ls, Sandbox, require, setting};

const SWEDISH_FILES: &str = "/usr/lib/locale/sv_SE.utf8";

fn listing(sandbox: &Sandbox) -> Ls {
    mixed_scripts(sandbox, 150);
    sandbox.file("mixed/last", 1_234_567);
    sandbox
        .ls("-lA --quoting-style=locale \"--block-size='1\" mixed")
        .within(20)
}

/// Damages `path` in one way after another, and runs `ls` on each.
fn assert_survives_damage(sandbox: &Sandbox, path: &str, ls: &Ls) {
    let original = fs::read(sandbox.path(path)).unwrap();
    let file = File::options()
        .write(true)
        .open(sandbox.path(path))
        .unwrap();
    let intact = ls.run();
    let seed = setting("LSR_SEED").unwrap_or(1);
    let mut rng = Rng::with_seed(seed);
    let mut noticed = false;
    for round in 0..60 {
        // Small positions are the likeliest, because headers and offsets are at the start.
        let position =
            |rng: &mut Rng| rng.usize(..original.len()) >> rng.u32(..original.len().ilog2());
        match round % 4 {
            0 => file.set_len(position(&mut rng) as u64).unwrap(),
            kind => {
                for _ in 0..[1, 8, 200][kind - 1] {
                    let word = [
                        0,
                        1,
                        u32::MAX,
                        1 << 31,
                        u32::MAX >> 1,
                        rng.u32(..),
                        rng.u32(..4096),
                    ][rng.usize(..7)];
                    file.write_all_at(&word.to_ne_bytes(), position(&mut rng) as u64 & !3)
                        .unwrap();
                }
            }
        }
        let got = ls.run();
        let context = format!("{path}, LSR_SEED={seed}, round {round}: {got:?}");
        assert!(got.status == 0 && got.stderr.is_empty(), "{context}");
        for name in ["apple", "Zebra", "last"] {
            assert!(
                String::from_utf8_lossy(&got.stdout).contains(name),
                "{name} is missing; {context}"
            );
        }
        noticed |= got != intact;
        file.write_all_at(&original, 0).unwrap();
        file.set_len(original.len() as u64).unwrap();
    }
    assert!(noticed, "{path} seems not to be read at all");
}

#[test]
fn category_files() {
    require!(File(SWEDISH_FILES));
    let sandbox = Sandbox::new();
    sandbox.sh(&format!(
        "mkdir locales; cp -RL {SWEDISH_FILES} locales/qq_QQ.utf8; chmod -R u+w locales"
    ));
    let ls = listing(&sandbox)
        .locale("qq_QQ.UTF-8")
        .env("LOCPATH", sandbox.path("locales"));
    for category in ["LC_COLLATE", "LC_CTYPE", "LC_TIME", "LC_NUMERIC"] {
        assert_survives_damage(&sandbox, &format!("locales/qq_QQ.utf8/{category}"), &ls);
    }

    sandbox.write("locales/qq_QQ.utf8/LC_COLLATE", "not a locale");
    assert_eq!(
        three_orders(&sandbox)
            .locale("qq_QQ.UTF-8")
            .env("LOCPATH", sandbox.path("locales"))
            .text(),
        BYTES
    );
}

#[test]
fn locale_archive() {
    require!(MountNamespace, Program("localedef"), File(SWEDISH_FILES));
    let sandbox = Sandbox::new();
    let ls = listing(&sandbox)
        .locale("sv_SE.UTF-8")
        .under(archive(&sandbox));
    assert_survives_damage(&sandbox, "usr/lib/locale/locale-archive", &ls);
}

#[test]
fn message_catalogue() {
    let catalogue = "/usr/share/locale/sv/LC_MESSAGES/coreutils.mo";
    require!(MountNamespace, Locale("sv_SE.UTF-8"), File(catalogue));
    let sandbox = Sandbox::new();
    sandbox.write("coreutils.mo", fs::read(catalogue).unwrap());
    let ls = listing(&sandbox)
        .locale("sv_SE.UTF-8")
        .under(&format!("bind coreutils.mo {catalogue}"));
    assert_survives_damage(&sandbox, "coreutils.mo", &ls);
}

#[test]
fn zone_file() {
    let zone = "/usr/share/zoneinfo/America/New_York";
    require!(File(zone));
    let sandbox = Sandbox::new();
    sandbox.write("zone", fs::read(zone).unwrap());
    let ls = listing(&sandbox)
        .args(["--time-style=+%c %z %Z"])
        .env("TZ", sandbox.path("zone"));
    assert_survives_damage(&sandbox, "zone", &ls);
}

#[test]
fn zone_file_without_an_end() {
    let sandbox = Sandbox::new();
    sandbox.file("file", 0);
    let ls = sandbox.ls("-l").within(10);
    ls.clone().env("TZ", "/dev/zero").assert_gives(&ls.run());
}

//! The user's locale, time zone and directory service.

mod corruption;
mod encodings;
mod lookup;
mod order;
mod owners;
mod patterns;
mod words;
mod zones;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::env::{Ls, Sandbox, gnu_ls, is_on};

/// Between them: contractions, backward accents, other scripts and digits, and single-byte encodings.
const SAMPLE: &str = "C.UTF-8 en_US.UTF-8 de_DE.UTF-8 fr_FR.UTF-8 fr_CA.UTF-8 sv_SE.UTF-8 da_DK.UTF-8 \
    cs_CZ.UTF-8 hu_HU.UTF-8 pl_PL.UTF-8 tr_TR.UTF-8 el_GR.UTF-8 ru_RU.UTF-8 ja_JP.UTF-8 zh_CN.UTF-8 \
    ko_KR.UTF-8 th_TH.UTF-8 ar_SA.UTF-8 fa_IR hi_IN vi_VN en_US.ISO-8859-15 de_DE@euro ru_RU.KOI8-R";

/// Runs `compare` in the sample, or in every installed locale, and reports all that differ.
fn in_each_locale(sandbox: &Sandbox, compare: impl Fn(&str) -> Option<String>) {
    let names = if is_on("LSR_ALL_LOCALES") {
        sandbox.sh("locale -a")
    } else {
        SAMPLE.to_owned()
    };
    let differences: Vec<_> = names.split_whitespace().filter_map(compare).collect();
    assert!(
        differences.is_empty(),
        "{} locales differ:\n{}",
        differences.len(),
        differences.join("\n")
    );
}

/// The condition under which lsr and GNU ls read the same translations, wherever that is installed.
///
/// GNU ls 9.11 takes some from the system's gnulib.mo, which few systems have yet. So each catalogue of
/// coreutils is offered under both names.
pub fn gnu_catalogues() -> String {
    static SHARED: OnceLock<PathBuf> = OnceLock::new();
    let shared = SHARED.get_or_init(|| {
        let own = gnu_ls()
            .canonicalize()
            .unwrap()
            .ancestors()
            .nth(2)
            .unwrap()
            .join("share/locale");
        let source = if own.is_dir() {
            &own
        } else {
            Path::new("/usr/share/locale")
        };
        let shared = Path::new(env!("CARGO_TARGET_TMPDIR")).join("catalogues");
        for language in fs::read_dir(source)
            .unwrap()
            .map(|entry| entry.unwrap().file_name())
        {
            for file in [
                "LC_MESSAGES/coreutils.mo",
                "LC_MESSAGES/gnulib.mo",
                "LC_MESSAGES/libc.mo",
                "LC_TIME/coreutils.mo",
            ] {
                let source = if file.ends_with("libc.mo") {
                    Path::new("/usr/share/locale")
                } else {
                    source
                };
                let from = source
                    .join(&language)
                    .join(file.replace("gnulib", "coreutils"));
                let to = shared.join(&language).join(file);
                if from.exists() {
                    fs::create_dir_all(to.parent().unwrap()).unwrap();
                    fs::copy(from, to).unwrap();
                }
            }
        }
        shared
    });
    format!("bind '{}' /usr/share/locale", shared.display())
}

/// Names that Swedish, English and bytes put in three different orders.
const NAMES: [&str; 4] = ["apple", "Zebra", "ägg", "zon"];
const SWEDISH: &str = "apple\nZebra\nzon\nägg\n";
const ENGLISH: &str = "ägg\napple\nZebra\nzon\n";
const BYTES: &str = "Zebra\napple\nzon\nägg\n";

fn three_orders(sandbox: &Sandbox) -> Ls {
    sandbox.files("names", NAMES);
    sandbox.ls("names").unset("LC_ALL")
}

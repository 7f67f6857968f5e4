//! Time zones as glibc reads them. Plain rules are also in `tests/recorded/times.txt`.

use crate::env::{Ls, Sandbox, require};

const TOKYO: &str = "/usr/share/zoneinfo/Asia/Tokyo";

fn shown(ls: Ls) -> String {
    let row = ls
        .args(["-go", "--time-style=+|%F %R %z %Z|", "file"])
        .text();
    row.split('|').nth(1).unwrap().to_owned()
}

#[test]
fn spellings_of_tz() {
    require!(File(TOKYO));
    let sandbox = Sandbox::new();
    sandbox.file("file", 0);
    sandbox.link("zones/Own/Zone", TOKYO);
    let tokyo = "2020-03-04 14:06 +0900 JST";
    for (zone, want) in [
        ("Asia/Tokyo", tokyo),
        (":Asia/Tokyo", tokyo),
        (TOKYO, tokyo),
        (&format!(":{TOKYO}"), tokyo),
        ("JST-9", tokyo),
        ("", "2020-03-04 05:06 +0000 UTC"),
        ("Own/Zone", "2020-03-04 05:06 +0000 Own"),
    ] {
        assert_eq!(shown(sandbox.ls("").env("TZ", zone)), want, "TZ={zone}");
    }
    assert_eq!(
        shown(
            sandbox
                .ls("")
                .env("TZ", "Own/Zone")
                .env("TZDIR", sandbox.path("zones"))
        ),
        tokyo
    );
}

#[test]
fn etc_localtime() {
    require!(MountNamespace, File(TOKYO));
    let sandbox = Sandbox::new();
    sandbox.file("file", 0);
    sandbox.dir("etc");
    let ls = sandbox.ls("").unset("TZ").under("bind etc /etc");
    assert_eq!(shown(ls.clone()), "2020-03-04 05:06 +0000 UTC");
    sandbox.link("etc/localtime", TOKYO);
    assert_eq!(shown(ls), "2020-03-04 14:06 +0900 JST");
}

#[test]
fn each_moment_has_its_own_offset() {
    require!(GnuLs, File(TOKYO));
    let sandbox = Sandbox::new();
    // From 1902 to 2300, and either side of a change to winter time.
    let moments = (-2_140_000_000..10_400_000_000)
        .step_by(47_000_000)
        .chain([1_699_163_999, 1_699_164_000]);
    for moment in moments {
        sandbox.file(moment.to_string(), 0);
        sandbox.set_time(moment.to_string(), moment, 0);
    }
    let zones = "America/New_York Europe/Dublin Europe/Amsterdam Africa/Casablanca Australia/Lord_Howe \
                 Pacific/Apia Asia/Kathmandu America/Nuuk Etc/GMT+12 UTC EST5EDT CET-1CEST,M3.5.0,M10.5.0/3 \
                 <-03>3<-02>,M3.5.0/-2,M10.5.0/-1 Nowhere/Atall America x 12 ABC ABC+ : /dev/null";
    let ls = sandbox.ls("-got '--time-style=+%F %T %::z %Z'");
    let differences: Vec<_> = zones
        .split(' ')
        .filter_map(|zone| ls.clone().env("TZ", zone).difference_from_gnu())
        .collect();
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn a_rule_without_dates_follows_posixrules() {
    const NEW_YORK: &str = "/usr/share/zoneinfo/America/New_York";
    require!(File(NEW_YORK));
    let sandbox = Sandbox::new();
    sandbox.file("file", 0);
    // By today's rule this is summer, but in 2001 the clocks changed in April.
    sandbox.set_time("file", 985_089_600, 0);
    let ls = sandbox
        .ls("")
        .env("TZ", "AAA3BBB")
        .env("TZDIR", sandbox.path("zones"));
    assert_eq!(shown(ls.clone()), "2001-03-20 10:00 -0200 BBB");
    sandbox.link("zones/posixrules", NEW_YORK);
    assert_eq!(shown(ls), "2001-03-20 09:00 -0300 AAA");
}

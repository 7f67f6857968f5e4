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

/// What `ls` shows for a file of that time, in the zone that `TZ` names.
fn shown_at(sandbox: &Sandbox, zone: &str, time: i64) -> String {
    sandbox.file("file", 0);
    sandbox.set_time("file", time, 0);
    let ls = sandbox.ls("-go '--time-style=+|%F %T %z %Z|' file");
    let row = ls.env("TZ", sandbox.path(zone)).text();
    row.split('|').nth(1).unwrap().to_owned()
}

/// A zone file that changes from `OLD`, at UTC, to `name`, an hour east, at second 1000.
fn zone_file(version: u8, name: &str, rule: &str) -> Vec<u8> {
    let names = format!("OLD\0{name}\0");
    let mut file = Vec::new();
    for change in [&1000_i32.to_be_bytes()[..], &1000_i64.to_be_bytes()] {
        file.extend(b"TZif");
        file.push(version);
        file.extend([0; 15]);
        for count in [0, 0, 0, 1, 2, names.len() as u32] {
            file.extend(count.to_be_bytes());
        }
        file.extend(change);
        file.push(1);
        file.extend([0, 0, 0, 0, 0, 0]);
        file.extend(3600_i32.to_be_bytes());
        file.extend([0, 4]);
        file.extend(names.bytes());
    }
    file.extend(format!("\n{rule}\n").bytes());
    file
}

#[test]
fn unusual_zone_files_are_read_as_glibc_reads_them() {
    let sandbox = Sandbox::new();
    for (version, name, rule, want) in [
        (0, "NEW", "XXX-5", "01:00:00 +0100 NEW"),
        (b'2', "NEW", "NEW-1", "01:00:00 +0100 NEW"),
        (b'4', "NEW", "NEW-1", "01:00:00 +0100 NEW"),
        (b'9', "NEW", "NEW-1", "01:00:00 +0100 NEW"),
        (b'2', "N", "", "01:00:00 +0100 N"),
        (b'2', "Local_time", "", "01:00:00 +0100 Local_time"),
        (b'2', "NEW", "OTHER-2", "02:00:00 +0200 OTHER"),
        (b'2', "NEW", "NEW-1SUM,0/-1,J365/25", "02:00:00 +0200 SUM"),
    ] {
        sandbox.write("zone", zone_file(version, name, rule));
        let context = format!("version {version}, {name}, {rule}");
        let before = shown_at(&sandbox, "zone", 999);
        assert_eq!(before, "1970-01-01 00:16:39 +0000 OLD", "{context}");
        let after = shown_at(&sandbox, "zone", 86_400);
        assert_eq!(after, format!("1970-01-02 {want}"), "{context}");
    }
}

#[test]
fn zones_that_zic_writes() {
    require!(GnuLs, Program("zic"));
    let sandbox = Sandbox::new();
    sandbox.write(
        "source",
        "Rule R 1980 max - Mar lastSun 2:00 1:00 S\n\
         Rule R 1980 max - Oct Sun>=25 25:00 0 -\n\
         Rule Always 1990 only - Jan 1 0:00 1:00 D\n\
         Zone Seasons 0:53:28 - LMT 1950\n 1:00 R CE%sT\n\
         Zone Short 2:00 - A 1975\n 3:00 - B\n\
         Zone Long 2:00 - LONGERNAME 1975\n -3:30 - Odd_name\n\
         Zone Summer 1:00 - STD 1995\n 1:00 Always XST/XDT\n\
         Zone Far 30:00 - FAR\n",
    );
    sandbox.write(
        "leaps",
        "Leap 1972 Jun 30 23:59:60 + S\nLeap 1998 Dec 31 23:59:60 + S\nExpires 2030 Jan 1 00:00:00\n",
    );
    let around_leaps = [78_796_799, 78_796_800, 78_796_801, 915_148_801];
    for moment in (-2_000_000_000..5_000_000_000)
        .step_by(61_000_000)
        .chain(around_leaps)
    {
        sandbox.file(format!("files/{moment}"), 0);
        sandbox.set_time(format!("files/{moment}"), moment, 0);
    }
    let ls = sandbox.ls("-go '--time-style=+%F %T %::z %Z' files");
    for options in ["-b fat", "-b slim", "-L leaps", "-r @0/@2000000000"] {
        sandbox.sh(&format!(
            "PATH=$PATH:/usr/sbin:/sbin; zic {options} -d zones source 2>&1"
        ));
        for zone in ["Seasons", "Short", "Long", "Summer", "Far"] {
            let ls = ls.clone().env("TZ", sandbox.path("zones").join(zone));
            assert_eq!(ls.difference_from_gnu(), None, "zic {options}");
        }
    }
}

#[test]
fn the_limit_on_a_zone_file_is_the_manual_s() {
    require!(File(TOKYO));
    let (_, rest) = include_str!("../../../man/lsr.1")
        .split_once("A zone file over ")
        .unwrap();
    let limit = rest.split_once(" MiB").unwrap().0.parse::<usize>().unwrap() << 20;
    let sandbox = Sandbox::new();
    sandbox.file("file", 0);
    for (size, offset) in [(limit, "+0900"), (limit + 1, "+0000")] {
        let mut zone = std::fs::read(TOKYO).unwrap();
        zone.resize(size, 0);
        sandbox.write("zone", zone);
        assert!(
            shown(sandbox.ls("").env("TZ", sandbox.path("zone"))).contains(offset),
            "{size}"
        );
    }
}

//! `--json`, read by a JSON parser and checked against `stat`.

use std::collections::BTreeSet;
use std::os::unix::ffi::OsStringExt;

use serde_json::{Value, json};

use crate::env::{Sandbox, fixtures, require};

pub fn entries(lines: &str) -> Vec<Value> {
    lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap_or_else(|error| panic!("{line}: {error}")))
        .collect()
}

fn decode_base64(text: &str) -> Vec<u8> {
    const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    assert_eq!(text.len() % 4, 0, "{text} is not padded");
    let digits: Vec<_> = text
        .trim_end_matches('=')
        .chars()
        .map(|c| DIGITS.find(c).unwrap() as u32)
        .collect();
    let decode = |group: &[u32]| {
        let bits = group
            .iter()
            .zip([18, 12, 6, 0])
            .map(|(digit, shift)| digit << shift)
            .sum::<u32>();
        bits.to_be_bytes()[1..group.len()].to_vec()
    };
    digits.chunks(4).flat_map(decode).collect()
}

/// The exact bytes of a field. The extra key may be there only when they are not UTF-8.
fn bytes(entry: &Value, key: &str) -> Vec<u8> {
    let text = entry[key].as_str().unwrap();
    let Some(encoded) = entry.get(format!("{key}_base64")) else {
        return text.into();
    };
    let bytes = decode_base64(encoded.as_str().unwrap());
    assert!(
        str::from_utf8(&bytes).is_err(),
        "needless {key}_base64 in {entry}"
    );
    bytes
}

#[test]
fn every_key_agrees_with_stat() {
    require!(Program("stat"));
    let sandbox = Sandbox::new();
    fixtures::kinds(&sandbox);
    sandbox.write("kinds/filled", [b'x'; 70_000]);
    sandbox.set_time("kinds/filled", -1_000_000_000, 120);
    sandbox.sh("sync kinds/filled");
    // The first listing moves the links' access times.
    sandbox.ls("--json kinds").run();
    let listed = entries(&sandbox.ls("--json kinds").run().text());
    assert_eq!(
        listed.len(),
        sandbox.path("kinds").read_dir().unwrap().count()
    );

    for entry in listed {
        let name = entry["name"].as_str().unwrap();
        let stat = sandbox.sh(&format!(
            "stat -c '%F|%s|%b|%04a|%h|%i|%u|%g|%U|%G|%x|%y|%z|%w|%X|%Y|%Z|%W' kinds/{name}"
        ));
        let field: Vec<_> = stat.trim_end().split('|').collect();
        let number = |index: usize| field[index].parse::<u64>().unwrap();
        let seconds = |index: usize| field[index].parse::<i64>().unwrap();
        let owner = |index: usize| (field[index] != "UNKNOWN").then_some(field[index]);
        let time = |index: usize| {
            field[index]
                .strip_suffix(" +0000")
                .map(|time| time.replace(' ', "T") + "Z")
        };
        let kind = match field[0] {
            "regular file" => "file",
            "symbolic link" => "symlink",
            same => same,
        };
        let mut want = json!({
            "path": format!("kinds/{name}"), "name": name, "type": kind, "size": number(1), "blocks": number(2),
            "mode": field[3], "links": number(4), "inode": number(5), "uid": number(6), "gid": number(7),
            "user": owner(8), "group": owner(9),
            "atime": time(10), "mtime": time(11), "ctime": time(12), "btime": time(13),
            "atime_epoch": seconds(14), "mtime_epoch": seconds(15),
            "ctime_epoch": number(16), "btime_epoch": time(13).map(|_| number(17)),
        });
        if let Ok(target) = sandbox.path("kinds").join(name).read_link() {
            want["target"] = json!(target);
            // Reading a link can move its access time again.
            want["atime"] = entry["atime"].clone();
            want["atime_epoch"] = entry["atime_epoch"].clone();
        }
        assert_eq!(entry, want);
    }
}

#[test]
fn times_are_in_utc_whatever_the_zone() {
    let sandbox = Sandbox::new();
    sandbox.file("file", 0);
    let listed = entries(&sandbox.ls("--json file").env("TZ", "JST-9").text());
    assert_eq!(listed[0]["mtime"], "2020-03-04T05:06:07.000000000Z");
}

#[test]
fn devices_and_unknown_owners() {
    require!(Root);
    let sandbox = Sandbox::new();
    sandbox.sh("mknod block b 60 3; mknod char c 240 1; chown 4000000000:4000000001 char");
    let listed = entries(&sandbox.ls("--json").text());
    assert_eq!(
        [&listed[0]["type"], &listed[1]["type"]],
        ["block-device", "char-device"]
    );
    assert_eq!(
        [&listed[1]["uid"], &listed[1]["gid"]],
        [4_000_000_000_u64, 4_000_000_001]
    );
    assert_eq!(
        [listed[1].get("user"), listed[1].get("group")],
        [Some(&Value::Null); 2]
    );
}

#[test]
fn every_name_can_be_recovered() {
    let sandbox = Sandbox::new();
    let names = fixtures::awkward_names();
    for name in &names {
        sandbox.link(std::path::Path::new("links").join(name), name);
    }
    let want: BTreeSet<_> = names.into_iter().map(OsStringExt::into_vec).collect();
    for locale in ["C", "C.UTF-8"] {
        let listed = entries(
            &sandbox
                .ls("--json -A --color links")
                .locale(locale)
                .on_terminal(80)
                .run()
                .text(),
        );
        assert_eq!(
            listed
                .iter()
                .map(|entry| bytes(entry, "name"))
                .collect::<BTreeSet<_>>(),
            want
        );
        for entry in &listed {
            assert_eq!(bytes(entry, "target"), bytes(entry, "name"));
            assert_eq!(
                bytes(entry, "path"),
                [b"links/".to_vec(), bytes(entry, "name")].concat()
            );
        }
    }
}

#[test]
fn recursion_lists_what_find_finds() {
    require!(Program("find"));
    let sandbox = Sandbox::new();
    fixtures::tree(&sandbox);
    let found = sandbox.sh("find tree -mindepth 1 | sort");
    for ls in sandbox.ls("--json -RA tree").per_engine() {
        let listed = entries(&ls.run().text());
        let mut paths: Vec<_> = listed
            .iter()
            .map(|entry| entry["path"].as_str().unwrap())
            .collect();
        paths.sort_unstable();
        assert_eq!(paths, found.lines().collect::<Vec<_>>());
    }
}

#[test]
fn an_entry_that_cannot_be_read_has_an_error() {
    let sandbox = Sandbox::new();
    sandbox.link("lost", "nowhere");
    sandbox.file("sound", 0);
    let output = sandbox.ls("--json -L").output();
    assert_eq!(output.status, 1);
    let listed = entries(str::from_utf8(&output.stdout).unwrap());
    assert_eq!([&listed[0]["name"], &listed[1]["name"]], ["lost", "sound"]);
    assert!(
        listed[0]["error"]
            .as_str()
            .unwrap()
            .contains("No such file or directory")
    );
    assert_eq!(listed[1].get("error"), None);
}

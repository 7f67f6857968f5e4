//! A large directory on ext4 is read in parts, by several threads.

use std::fs;

use crate::env::{Sandbox, fixtures, require};

const EXT4_MAGIC: u32 = 0xef53;

fn own_order(sandbox: &Sandbox) -> Vec<String> {
    let entries = fs::read_dir(sandbox.path("")).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.collect()
}

fn assert_each_name_once_in_order(sandbox: &Sandbox) {
    let want = own_order(sandbox);
    for args in ["-Ux -w0", "-Uim", "-Ugo", "-UR"] {
        for ls in sandbox.ls(args).per_engine() {
            let listing = ls.run().text();
            let words = listing.split([' ', ',', '\n']);
            let names: Vec<_> = words.filter(|word| word.starts_with("entry")).collect();
            assert!(names == want, "{ls}: {} of {}", names.len(), want.len());
        }
    }
}

#[test]
fn the_parts_join_to_the_directory_s_own_order() {
    let sandbox = Sandbox::new();
    let names = fixtures::numbered("entry", 20_000);
    sandbox.files("", &names);
    assert_each_name_once_in_order(&sandbox);
    let is_ext4 = rustix::fs::statfs(sandbox.path("")).unwrap().f_type as u32 == EXT4_MAGIC;
    require!(Strace, That("ext4", is_ext4));
    let trace = sandbox.ls("-Ux -w0").trace();
    assert!(trace.contains("SEEK_END"), "it was read in one part");

    // With only its first names left, the directory seems large, and its later parts are empty.
    let order = own_order(&sandbox);
    for name in &order[1000..order.len() - 1] {
        fs::remove_file(sandbox.path(name)).unwrap();
    }
    for last in [order.last(), None] {
        assert!(sandbox.ls("-Ux -w0").trace().contains("SEEK_END"));
        assert_each_name_once_in_order(&sandbox);
        if let Some(last) = last {
            fs::remove_file(sandbox.path(last)).unwrap();
        }
    }
}

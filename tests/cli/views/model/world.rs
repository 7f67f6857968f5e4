//! A small random tree, on the disk and in memory.

use std::fs;
use std::os::unix::fs::MetadataExt;

use fastrand::Rng;

use crate::env::Sandbox;

const FILES: [&str; 12] = [
    "a.c", "b.C", "c.txt", "Make", ".dot", "s1.c", "s2.c", "s3.c", "s5.c", "s6.c", "x", "z.txt",
];
const DIRECTORIES: [&str; 5] = ["d", "e.c", ".h", "m", "xx"];
/// 2001-09-09, 2002-12-16 and 2004-03-23.
const TIMES: [i64; 3] = [1_000_000_000, 1_040_000_000, 1_080_000_000];

pub struct Node {
    pub name: String,
    pub status: fs::Metadata,
    pub children: Vec<Node>,
}

impl Node {
    /// Makes the directory `top`.
    pub fn grow(sandbox: &Sandbox, random: &mut Rng) -> Self {
        fill(sandbox, "top", 3, random, &mut Vec::new());
        Self::read(sandbox, "top")
    }

    fn read(sandbox: &Sandbox, path: &str) -> Self {
        let entries = fs::read_dir(sandbox.path(path)).into_iter().flatten();
        let child =
            |name: std::ffi::OsString| Self::read(sandbox, &format!("{path}/{}", name.display()));
        Self {
            name: path.rsplit('/').next().unwrap().into(),
            status: fs::symlink_metadata(sandbox.path(path)).unwrap(),
            children: entries
                .map(|entry| child(entry.unwrap().file_name()))
                .collect(),
        }
    }

    pub fn is_directory(&self) -> bool {
        self.status.is_dir()
    }

    pub fn year(&self) -> &'static str {
        ["2001", "2002", "2004"][TIMES
            .iter()
            .position(|&time| time == self.status.mtime())
            .unwrap()]
    }
}

fn fill(
    sandbox: &Sandbox,
    directory: &str,
    levels: usize,
    random: &mut Rng,
    files: &mut Vec<String>,
) {
    sandbox.dir(directory);
    let count = random.choice([0, 2, 5, 9]).unwrap();
    for name in random.choose_multiple(FILES, count) {
        let path = format!("{directory}/{name}");
        match random.choice(&*files).filter(|_| random.u8(..6) == 0) {
            Some(other) => fs::hard_link(sandbox.path(other), sandbox.path(&path)).unwrap(),
            None => sandbox.write(
                &path,
                vec![1; random.choice([0, 1, 700, 5000, 20_000]).unwrap()],
            ),
        }
        sandbox.set_time(&path, random.choice(TIMES).unwrap(), 0);
        files.push(path);
    }
    let count = random.usize(levels / 2..=levels);
    for name in random.choose_multiple(DIRECTORIES, count) {
        fill(
            sandbox,
            &format!("{directory}/{name}"),
            levels - 1,
            random,
            files,
        );
    }
    sandbox.set_time(directory, random.choice(TIMES).unwrap(), 0);
}

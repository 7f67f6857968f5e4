//! A small random tree, on the disk and in memory.

use std::fs;
use std::os::unix::fs::MetadataExt;

use fastrand::Rng;

use super::options::Options;
use crate::env::{Ls, Sandbox};

const FILES: [&str; 12] = [
    "a.c", "b.C", "c.txt", "Make", ".dot", "s1.c", "s2.c", "s3.c", "s5.c", "s6.c", "x", "z.txt",
];
const DIRECTORIES: [&str; 5] = ["d", "e.c", ".h", "m", "xx"];
const LINKS: [&str; 3] = ["k.c", "l", "xl.txt"];
/// 2001-09-09, 2002-12-16 and 2004-03-23.
const TIMES: [i64; 3] = [1_000_000_000, 1_040_000_000, 1_080_000_000];

pub struct Node {
    pub name: String,
    pub status: fs::Metadata,
    /// The entry is a directory, or a symbolic link to one.
    pub leads_to_directory: bool,
    pub children: Vec<Node>,
}

/// The directory `top` in a sandbox.
pub struct World {
    pub sandbox: Sandbox,
    plain: Node,
    followed: Node,
}

impl World {
    pub fn grow(random: &mut Rng) -> Self {
        let sandbox = Sandbox::new();
        fill(&sandbox, "top", 3, random, &mut Made::default());
        Self {
            plain: Node::read(&sandbox, "top", false),
            followed: Node::read(&sandbox, "top", true),
            sandbox,
        }
    }

    /// The tree as these options see it.
    pub fn top(&self, options: &Options) -> &Node {
        if options.has("-L") {
            &self.followed
        } else {
            &self.plain
        }
    }

    /// A run on `top`, with sizes in bytes and times in seconds.
    pub fn ls(&self, options: &Options, fields: &[&str]) -> Ls {
        self.sandbox
            .ls("top --block-size=1 --time-style=+%s")
            .args(&options.0)
            .args([format!("--fields={}", fields.join(","))])
    }
}

impl Node {
    fn read(sandbox: &Sandbox, path: &str, follows: bool) -> Self {
        let full = sandbox.path(path);
        let status = if follows {
            full.metadata()
        } else {
            full.symlink_metadata()
        }
        .unwrap();
        let entries = status
            .is_dir()
            .then(|| full.read_dir().unwrap())
            .into_iter()
            .flatten();
        let child = |name: std::ffi::OsString| {
            Self::read(sandbox, &format!("{path}/{}", name.display()), follows)
        };
        Self {
            name: path.rsplit('/').next().unwrap().into(),
            status,
            leads_to_directory: full.is_dir(),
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

/// The paths that links may point to.
#[derive(Default)]
struct Made {
    files: Vec<String>,
    /// A directory is added once it is complete, so that no link forms a loop.
    directories: Vec<String>,
}

fn fill(sandbox: &Sandbox, directory: &str, levels: usize, random: &mut Rng, made: &mut Made) {
    sandbox.dir(directory);
    let count = random.choice([0, 2, 5, 9]).unwrap();
    for name in random.choose_multiple(FILES, count) {
        let path = format!("{directory}/{name}");
        match random.choice(&made.files).filter(|_| random.u8(..6) == 0) {
            Some(other) => fs::hard_link(sandbox.path(other), sandbox.path(&path)).unwrap(),
            None => sandbox.write(
                &path,
                vec![1; random.choice([0, 1, 700, 5000, 20_000]).unwrap()],
            ),
        }
        sandbox.set_time(&path, random.choice(TIMES).unwrap(), 0);
        made.files.push(path);
    }
    let count = random.usize(levels / 2..=levels);
    for name in random.choose_multiple(DIRECTORIES, count) {
        fill(
            sandbox,
            &format!("{directory}/{name}"),
            levels - 1,
            random,
            made,
        );
    }
    for name in LINKS {
        let targets = if random.bool() {
            &made.files
        } else {
            &made.directories
        };
        if let Some(target) = random.choice(targets).filter(|_| random.u8(..5) == 0) {
            let path = format!("{directory}/{name}");
            let up = "../".repeat(path.matches('/').count());
            sandbox.link(&path, up + target);
            sandbox.set_time(&path, random.choice(TIMES).unwrap(), 0);
        }
    }
    sandbox.set_time(directory, random.choice(TIMES).unwrap(), 0);
    made.directories.push(directory.into());
}

//! Random sets of lsr's own options on random trees, against a slow and obvious model of the steps.

mod steps;
mod world;

use fastrand::Rng;

use crate::env::{Sandbox, setting};
use world::Node;

/// At most one of each row is taken, and of the first always one.
const CHOICES: &[&[&str]] = &[
    &[
        "-1",
        "-1",
        "--tree",
        "--tree",
        "--flat",
        "--flat",
        "--by=extension",
        "--by=year",
    ],
    &["-A"],
    &["--name=*.c", "--name=x*|Make"],
    &["--exclude=m", "--exclude=*.txt"],
    &["--match=*.c"],
    &["--type=file", "--type=dir", "--type=empty,file"],
    &["--larger=700", "--smaller=5K"],
    &["--newer=2002-01-01", "--older=2003-01-01"],
    &["--only-dirs", "--only-files"],
    &["--depth=1", "--depth=2"],
    &["--prune"],
    &["--usage", "--usage=files"],
    &["--usage"],
    &["--sequences"],
    &["--sort=name", "--sort=time", "--sort=time,extension"],
    &["-r"],
    &["--group-dirs=first", "--group-dirs=last"],
    &["--limit=1", "--limit=3"],
    &["--pretty"],
];

pub struct Options(Vec<&'static str>);

impl Options {
    fn random(random: &mut Rng) -> Self {
        let mut chosen = Vec::new();
        for (index, row) in CHOICES.iter().enumerate() {
            chosen.extend(
                random
                    .choice(row.iter())
                    .filter(|_| index == 0 || random.u8(..5) == 0),
            );
        }
        let mut options = Self(chosen);
        let senseless: &[&str] = match options.0[0] {
            "-1" => &["--depth"],
            "--tree" | "--flat" => &[],
            _ => &["--depth", "--sequences", "--sort=time", "--prune"],
        };
        options
            .0
            .retain(|option| !senseless.iter().any(|start| option.starts_with(start)));
        options
    }

    fn has(&self, option: &str) -> bool {
        self.0.contains(&option)
    }

    /// The value of the last option with this name.
    fn value(&self, name: &str) -> Option<&'static str> {
        self.0
            .iter()
            .rev()
            .find_map(|option| option.strip_prefix(name)?.strip_prefix('='))
    }

    fn number(&self, name: &str) -> Option<usize> {
        self.value(name).map(|value| value.parse().unwrap())
    }

    fn is_usage(&self) -> bool {
        self.0
            .iter()
            .any(|option| option.starts_with("--usage") || option.starts_with("--by"))
    }

    fn counts_inodes(&self) -> bool {
        self.0.iter().rfind(|option| option.starts_with("--usage")) == Some(&"--usage=files")
    }
}

#[test]
fn every_view_is_the_same_steps() {
    let first = setting("LSR_SEED").unwrap_or(1);
    for seed in first..first + setting("LSR_RUNS").unwrap_or(600).div_ceil(20) {
        let mut random = Rng::with_seed(seed);
        let sandbox = Sandbox::new();
        let top = Node::grow(&sandbox, &mut random);
        for _ in 0..60 {
            let options = Options::random(&mut random);
            let fields = match (options.is_usage(), options.counts_inodes()) {
                (false, _) => "--fields=name",
                (true, false) => "--fields=usage,name",
                (true, true) => "--fields=items,name",
            };
            let ls = sandbox
                .ls("top --block-size=1")
                .args(&options.0)
                .args([fields]);
            let words = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n";
            let got: String = ls.run().text().lines().map(words).collect();
            let want: String = steps::lines(&top, &options)
                .iter()
                .map(|line| words(line))
                .collect();
            assert!(got == want, "seed {seed}: {ls}\n{got}instead of\n{want}");
        }
    }
}

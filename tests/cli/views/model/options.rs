//! A random set of options that make sense together.

use fastrand::Rng;

/// The views with more cases are listed twice.
const VIEWS: [&str; 10] = [
    "-1",
    "-1",
    "--tree",
    "--tree",
    "--flat",
    "--flat",
    "-R",
    "-R",
    "--by=extension",
    "--by=year",
];

/// At most one of each row is taken.
const CHOICES: &[&[&str]] = &[
    &["-A"],
    &["-L"],
    &["-Im", "-I*.txt"],
    &["--total-size"],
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

pub struct Options(pub Vec<&'static str>);

impl Options {
    pub fn random(random: &mut Rng) -> Self {
        Self::random_for(random.choice(VIEWS).unwrap(), random)
    }

    pub fn random_for(view: &'static str, random: &mut Rng) -> Self {
        let mut chosen = vec![view];
        for row in CHOICES {
            chosen.extend(random.choice(row.iter()).filter(|_| random.u8(..5) == 0));
        }
        let mut options = Self(chosen);
        let senseless: &[&str] = match view {
            "-1" => &["--depth"],
            "--tree" | "--flat" | "-R" => &[],
            _ => &["--depth", "--sequences", "--sort=time", "--prune"],
        };
        options
            .0
            .retain(|option| !senseless.iter().any(|start| option.starts_with(start)));
        options
    }

    pub fn has(&self, option: &str) -> bool {
        self.0.contains(&option)
    }

    /// The value of the last option with this name.
    pub fn value(&self, name: &str) -> Option<&'static str> {
        self.0
            .iter()
            .rev()
            .find_map(|option| option.strip_prefix(name)?.strip_prefix('='))
    }

    pub fn number(&self, name: &str) -> Option<usize> {
        self.value(name).map(|value| value.parse().unwrap())
    }

    pub fn is_usage(&self) -> bool {
        self.0
            .iter()
            .any(|option| option.starts_with("--usage") || option.starts_with("--by"))
    }

    pub fn is_search(&self) -> bool {
        [
            "--name",
            "--type",
            "--larger",
            "--smaller",
            "--newer",
            "--older",
        ]
        .iter()
        .any(|name| self.value(name).is_some())
    }

    /// Some of the `candidates` that the view can show, in a random order.
    pub fn random_fields<'f>(&self, candidates: &[&'f str], random: &mut Rng) -> Vec<&'f str> {
        let mut fields = candidates.to_vec();
        fields.retain(|field| self.allows(field));
        random.shuffle(&mut fields);
        fields.truncate(random.usize(..=fields.len().min(5)));
        fields
    }

    /// Whether the view can show the field. A group has only a few.
    pub fn allows(&self, field: &str) -> bool {
        self.value("--by").is_none()
            || ["name", "usage", "share", "bar", "files", "size", "touched"].contains(&field)
    }

    pub fn counts_inodes(&self) -> bool {
        self.0.iter().rfind(|option| option.starts_with("--usage")) == Some(&"--usage=files")
    }
}

//! Reads the lines that `LSR_DEBUG=1` prints.

use super::{Ls, Output};

/// One choice of a method.
#[derive(Debug)]
pub struct Decision {
    /// A directory, `operands`, `tree` or `output`.
    pub subject: String,
    /// Such as `inline`, `ring` or `4 threads, 2 readers`.
    pub method: String,
}

impl Decision {
    fn parse(line: &str) -> Option<Self> {
        let (subject, rest) = line.strip_prefix("lsr: debug: ")?.split_once(": ")?;
        let (_, rest) = rest.split_once(" volume: ")?;
        let (method, _reason) = rest.strip_suffix(')')?.split_once(" (")?;
        Some(Self {
            subject: subject.into(),
            method: method.into(),
        })
    }

    pub fn threads(&self) -> usize {
        let count = self.method.split_once(" threads");
        count.map_or(1, |(count, _)| count.parse().unwrap())
    }
}

impl Ls {
    /// Standard output of a successful run, and the choices that lsr made in it.
    #[track_caller]
    pub fn decisions(&self) -> (String, Vec<Decision>) {
        let output = self.clone().env("LSR_DEBUG", "1").run();
        let parse = |line| Decision::parse(line).unwrap_or_else(|| panic!("{self}: {line}"));
        let errors = output.errors();
        let decisions = errors.lines().map(parse).collect();
        let silent = Output::new(output.stdout, "", output.status);
        (silent.text(), decisions)
    }

    /// The most threads that were chosen for `subject`.
    #[track_caller]
    pub fn most_threads(&self, subject: &str) -> usize {
        let (_, decisions) = self.decisions();
        let about_subject = decisions.iter().filter(|each| each.subject == subject);
        let most = about_subject.map(Decision::threads).max();
        most.unwrap_or_else(|| panic!("{self} chose nothing for {subject}: {decisions:?}"))
    }
}

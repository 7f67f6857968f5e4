//! The answers of another program, kept in `tests/recorded`. Their format is in `tests/README.md`.

use std::fs;

use super::needs::path_in;
use super::{Ls, Output, is_on};

/// The program whose answers are kept.
#[derive(Clone, Copy)]
pub enum Source {
    Gnu,
    /// lsr 0.1.0.
    Release,
}

pub struct Recording {
    path: String,
    source: Source,
    /// The title and the transcript of each case in the file.
    cases: Vec<(String, String)>,
    checked: Vec<(String, String)>,
    failures: Vec<String>,
    /// Removes from an output whatever depends on the machine.
    pub mask: fn(&str, Output) -> Output,
}

impl Source {
    pub fn is_being_recorded(self) -> bool {
        match self {
            Self::Gnu => is_on("LSR_RECORD"),
            Self::Release => path_in("LSR_RECORD_RELEASE").is_some(),
        }
    }

    /// Its answer, if it is being recorded.
    fn answer(self, ls: &Ls) -> Option<Output> {
        match self {
            Self::Gnu => self.is_being_recorded().then(|| ls.run_gnu()),
            Self::Release => Some(ls.run_program(&path_in("LSR_RECORD_RELEASE")?)),
        }
    }
}

impl Recording {
    pub fn open(topic: &str, source: Source) -> Self {
        let path = format!("{}/tests/recorded/{topic}.txt", env!("CARGO_MANIFEST_DIR"));
        let text = format!("\n{}", fs::read_to_string(&path).unwrap());
        let case = |case: &str| {
            let (title, transcript) = case.split_once('\n').unwrap_or((case, ""));
            (title.to_owned(), transcript.to_owned())
        };
        Self {
            cases: text.split("\n$ ").skip(1).map(case).collect(),
            path,
            source,
            checked: Vec::new(),
            failures: Vec::new(),
            mask: |_, output| output,
        }
    }

    pub fn titles(&self) -> Vec<String> {
        self.cases.iter().map(|(title, _)| title.clone()).collect()
    }

    /// Compares the run, under each engine, with the case of that title.
    pub fn check(&mut self, title: &str, ls: &Ls) {
        let transcript = |output| (self.mask)(title, output).transcript();
        let recorded = self.cases.iter().find(|(known, _)| known == title);
        let want = (self.source.answer(ls).map(transcript))
            .or_else(|| Some(recorded?.1.clone()))
            .unwrap_or_else(|| panic!("{} lacks the case {title}", self.path));
        let failure = ls.per_engine().find_map(|ls| {
            let got = transcript(ls.run());
            (got.trim_end_matches('\n') != want.trim_end_matches('\n'))
                .then(|| format!("$ {title}\n  {ls}\n{}", Output::difference(&got, &want)))
        });
        self.failures.extend(failure);
        self.checked.push((title.to_owned(), want));
    }

    /// Saves what was recorded anew, and reports every case that differed.
    #[track_caller]
    pub fn finish(self) {
        assert!(!self.checked.is_empty(), "{} has no cases", self.path);
        if self.source.is_being_recorded() {
            let case = |(title, transcript): &(_, _)| format!("$ {title}\n{transcript}");
            let cases: Vec<_> = self.checked.iter().map(case).collect();
            fs::write(&self.path, cases.join("\n")).unwrap();
        }
        assert!(
            self.failures.is_empty(),
            "{} of {} cases differ:\n{}",
            self.failures.len(),
            self.checked.len(),
            self.failures.join("\n")
        );
    }
}

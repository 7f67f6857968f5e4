//! The filters together, on entries that exist only in memory.

use super::dot_files::{DotFiles, HideDotFiles};
use super::matching::Match;
use super::only::Only;
use super::*;

/// The verdicts on a file, a dot file and a directory, as the first letters of their flags.
fn verdicts(selection: &Selection) -> [String; 3] {
    let locale = Locale::fixed(true);
    let parent = Parent {
        depth: 1,
        ..selection.top(&locale)
    };
    let samples = [
        ("a.c", FileType::RegularFile),
        (".b", FileType::RegularFile),
        ("d", FileType::Directory),
    ];
    samples.map(|(name, kind)| {
        let mode = Mode::of_type(kind);
        let early = selection.judge_before_stat(name.as_bytes(), mode, &parent);
        let entries = Vec::from_iter(early.map(|verdict| Entry {
            verdict,
            ..Entry::new(name.as_bytes(), mode)
        }));
        let herd = bumpalo_herd::Herd::new();
        let mut listing = Listing {
            entries,
            ..Listing::default()
        };
        selection.judge_after_stat(&mut listing, &herd.get(), &parent);
        let flags = [
            (Verdict::SHOWN, 's'),
            (Verdict::ENTERED, 'e'),
            (Verdict::COUNTED, 'c'),
            (Verdict::CONTENTS_COUNTED, 'm'),
        ];
        let held = |(flag, letter)| {
            listing
                .entries
                .first()
                .is_some_and(|entry| entry.verdict.contains(flag))
                .then_some(letter)
        };
        flags.into_iter().filter_map(held).collect()
    })
}

fn hide(dot_files: DotFiles) -> HideDotFiles {
    HideDotFiles {
        dot_files,
        patterns: Vec::new(),
        coverage: None,
    }
}

fn with(filter: impl Filter + 'static) -> Selection {
    Selection {
        filters: vec![Box::new(hide(DotFiles::Hidden)), Box::new(filter)],
        depth: 2,
        computes_totals: true,
        ..Selection::default()
    }
}

#[test]
fn an_entry_gets_what_every_filter_allows() {
    let matching = |pattern: &'static str| Match {
        patterns: vec![Patterns::exact(pattern.as_bytes(), &mut 0).unwrap()].leak(),
        left_out: Verdict::empty(),
    };
    let files = || Only {
        directories: Some(false),
        links: None,
    };
    assert_eq!(verdicts(&with(hide(DotFiles::All))), ["sc", "c", "secm"]);
    assert_eq!(verdicts(&with(matching("*.c"))), ["sc", "", "sem"]);
    assert_eq!(verdicts(&with(files())), ["sc", "c", "ecm"]);
    assert_eq!(
        verdicts(&Selection {
            shows_entered: true,
            ..with(files())
        }),
        ["sc", "c", "secm"]
    );
    assert_eq!(
        verdicts(&Selection {
            computes_totals: false,
            depth: 1,
            ..with(files())
        }),
        ["s", "", ""]
    );
}

//! Options that make no sense together.

use super::mistake::Mistake;
use super::settings::Settings;
use crate::config::{FieldId, Format, SortKey};
use crate::diag::Diagnostics;
use crate::locale::Domain;
use crate::render::{fields, formats};

struct Switch {
    name: &'static str,
    is_on: fn(&Settings) -> bool,
    turn_off: fn(&mut Settings),
}

impl Switch {
    fn name(&self, settings: &Settings) -> &'static [u8] {
        let format = settings.records.filter(|_| self.name.is_empty());
        format
            .map_or(self.name, |id| formats::get(id).option)
            .as_bytes()
    }
}

const DIRED: Switch = Switch {
    name: "--dired",
    is_on: |settings| settings.dired,
    turn_off: |settings| settings.dired = false,
};
/// GNU ls ignores `--dired` in other formats and with hyperlinks, and then allows `--zero`.
const ACTIVE_DIRED: Switch = Switch {
    is_on: |settings| {
        let is_long = settings.format.or(settings.stored_format) == Some(Format::Long);
        settings.dired && is_long && settings.records.is_none() && !settings.hyperlinks
    },
    ..DIRED
};
const ZERO: Switch = Switch {
    name: "--zero",
    is_on: |settings| settings.zero,
    turn_off: |settings| settings.zero = false,
};
/// Records have their own line ends, so with `--stdin` the option can only be meant for the input.
const ZERO_FOR_OUTPUT: Switch = Switch {
    is_on: |settings| settings.zero && !settings.reads_stdin && !settings.from_paths,
    ..ZERO
};
/// Any format for programs. A message names the option of the format that is on.
const RECORDS: Switch = Switch {
    name: "",
    is_on: |settings| settings.records.is_some(),
    turn_off: |settings| settings.records = None,
};
/// A format of cells, such as CSV, has its own header and no room for a line of another kind.
const CELLS: Switch = Switch {
    is_on: |settings| {
        settings
            .records
            .is_some_and(|id| formats::get(id).uses_chosen_columns)
    },
    ..RECORDS
};
const KEYS: Switch = Switch {
    is_on: |settings| {
        settings
            .records
            .is_some_and(|id| !formats::get(id).uses_chosen_columns)
    },
    ..RECORDS
};
const SUMMARY: Switch = Switch {
    name: "--summary",
    is_on: |settings| settings.summary,
    turn_off: |settings| settings.summary = false,
};
const HEADER: Switch = Switch {
    name: "--header",
    is_on: |settings| settings.switches.header,
    turn_off: |settings| settings.switches.header = false,
};
const TREE: Switch = Switch {
    name: "--tree",
    is_on: Settings::draws_tree,
    turn_off: |settings| settings.switch_tree(false),
};
/// `--flat` takes a depth too, so turning the tree off must keep the depth.
const TREE_WITHOUT_DEPTH: Switch = Switch {
    turn_off: |settings| settings.tree = false,
    ..TREE
};
const FIT: Switch = Switch {
    name: "--fit",
    is_on: |settings| settings.fits,
    turn_off: |settings| settings.fits = false,
};
const FLAT: Switch = Switch {
    name: "--flat",
    is_on: |settings| settings.flat,
    turn_off: |settings| settings.flat = false,
};
const NEWEST: Switch = Switch {
    name: "--newest",
    is_on: |settings| settings.is_ranked_by(SortKey::Time),
    turn_off: |settings| settings.ranking = None,
};
const LARGEST: Switch = Switch {
    name: "--largest",
    is_on: |settings| settings.is_ranked_by(SortKey::Blocks),
    ..NEWEST
};
const BY: Switch = Switch {
    name: "--by",
    is_on: |settings| settings.by.is_some(),
    turn_off: |settings| settings.by = None,
};
const SEQUENCES: Switch = Switch {
    name: "--sequences",
    is_on: |settings| settings.sequences,
    turn_off: |settings| settings.sequences = false,
};
const DEPTH: Switch = Switch {
    name: "--depth",
    is_on: |settings| settings.depth.is_some(),
    turn_off: |settings| settings.depth = None,
};
const ONLY_DIRECTORIES: Switch = Switch {
    name: "--only-dirs",
    is_on: |settings| settings.switches.only_directories,
    turn_off: |settings| settings.switches.only_directories = false,
};
const ONLY_FILES: Switch = Switch {
    name: "--only-files",
    is_on: |settings| settings.only_files,
    turn_off: |settings| settings.only_files = false,
};

/// Each switch, and the switches that it excludes. The first pair that is on is reported.
static CONFLICTS: &[(&Switch, &[&Switch])] = &[
    (&ACTIVE_DIRED, &[&ZERO]),
    (&ONLY_DIRECTORIES, &[&ONLY_FILES]),
    (&RECORDS, &[&DIRED, &ZERO_FOR_OUTPUT]),
    (&KEYS, &[&HEADER]),
    (&CELLS, &[&SUMMARY]),
    (
        &BY,
        &[
            &NEWEST, &LARGEST, &FIT, &TREE, &FLAT, &DEPTH, &SUMMARY, &DIRED, &SEQUENCES,
        ],
    ),
    (&SEQUENCES, &[&DIRED]),
    (&FIT, &[&NEWEST, &LARGEST, &FLAT, &DIRED, &ZERO]),
    (&TREE_WITHOUT_DEPTH, &[&NEWEST, &LARGEST, &FLAT]),
    (&TREE, &[&DIRED, &ZERO]),
];

fn pairs() -> impl Iterator<Item = [&'static Switch; 2]> {
    CONFLICTS
        .iter()
        .flat_map(|&(first, others)| others.iter().map(move |&second| [first, second]))
}

pub fn check(settings: &Settings, diagnostics: &Diagnostics<'_>) -> Result<(), Mistake> {
    match pairs().find(|pair| pair.iter().all(|switch| (switch.is_on)(settings))) {
        Some([first, second]) => {
            let english = [
                first.name(settings),
                b" and ",
                second.name(settings),
                b" are incompatible",
            ];
            Err(Mistake::plain(&[
                &diagnostics.translate(Domain::Coreutils, &english.concat())
            ]))
        }
        None => Ok(()),
    }
}

/// Refuses `-0` beside a view whose rows are not the files that a pipe should get.
pub fn check_paths(settings: &Settings) -> Result<(), Mistake> {
    let causes = [
        (&BY, "a group is not a file"),
        (&FIT, "the size of the screen would choose the files"),
        (&RECORDS, "each is a format of its own"),
    ];
    match causes.iter().find(|(switch, _)| (switch.is_on)(settings)) {
        Some((switch, cause)) => Err(Mistake::plain(&[
            b"--print0 and ",
            switch.name(settings),
            b" are incompatible: ",
            cause.as_bytes(),
        ])),
        None => Ok(()),
    }
}

/// Refuses `-0` for the first rows of a flat list, if one of them could stand for files further down.
pub fn check_first_paths(settings: &Settings) -> Result<(), Mistake> {
    let is_cut = settings.prints_paths && settings.flat && settings.cut.limit.is_some();
    match is_cut && settings.has_rows_for_contents() && settings.may_find_directories() {
        true => Err(Mistake::plain(&[
            b"--print0 and --limit are incompatible in this list: ",
            b"a row may be a directory that only leads to files; add --type=file",
        ])),
        false => Ok(()),
    }
}

/// Refuses a typed field that means nothing for a group. A stored field is only left out.
pub fn check_typed_fields(typed: &Settings) -> Result<(), Mistake> {
    let is_senseless = |&id: &FieldId| {
        typed.by.is_some() && typed.fields.is_set(id) && !fields::get(id).suits_groups()
    };
    match fields::all().find(is_senseless) {
        Some(id) => Err(Mistake::plain(&[
            b"--by and the field ",
            fields::get(id).name.as_bytes(),
            b" are incompatible",
        ])),
        None => Ok(()),
    }
}

/// Turns off each stored option that is in conflict, unless the command line has `given` it too.
pub fn overrule_stored(settings: &mut Settings, given: &Settings) {
    for pair in pairs() {
        if pair.iter().all(|switch| (switch.is_on)(settings)) {
            let stored = pair.iter().filter(|switch| !(switch.is_on)(given));
            stored.for_each(|switch| (switch.turn_off)(settings));
        }
    }
}

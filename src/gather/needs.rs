//! The one place that decides what must be fetched.
//!
//! It asks for no more than GNU ls does. That is a matter of correctness as well as speed: a
//! needless stat could hang on a dead mount, or report an error that GNU would not.

use rustix::fs::StatxFlags;

use crate::config::{Absolute, Config, Format, Grouping, Indicators, Pruning, Shape};
use crate::entry::FileType;
use crate::facts::{Facts, TimeField};
use crate::select::Follow;
use crate::text::ls_colors::Key;

const FOR_TOTALS: Facts = Facts::SIZE
    .union(Facts::BLOCKS)
    .union(Facts::LINKS)
    .union(Facts::INODE);

/// The facts that make every entry be examined, and what `statx` is asked for each.
const FLAGS: [(Facts, StatxFlags); 12] = [
    (
        Facts::MODE
            .union(Facts::LABEL)
            .union(Facts::ATTRIBUTES)
            .union(Facts::FLAGS),
        StatxFlags::MODE,
    ),
    (Facts::INODE, StatxFlags::INO),
    (Facts::BLOCKS, StatxFlags::BLOCKS),
    (Facts::SIZE, StatxFlags::SIZE),
    (Facts::LINKS, StatxFlags::NLINK),
    (Facts::MOUNT, StatxFlags::MNT_ID),
    (Facts::USER, StatxFlags::UID),
    (Facts::GROUP, StatxFlags::GID),
    (Facts::ACCESS_TIME, StatxFlags::ATIME),
    (Facts::CHANGE_TIME, StatxFlags::CTIME),
    (Facts::MODIFICATION_TIME, StatxFlags::MTIME),
    (Facts::BIRTH_TIME, StatxFlags::BTIME),
];

/// Late marks are fetched one by one, which on a network suits only a few.
const MOST_LATE_MARKS: usize = 256;

#[derive(Clone, Copy)]
pub struct Needs {
    /// Entries are examined if the directory gives them one of these types.
    examined: Types,
    pub mask: StatxFlags,
    pub follow: Follow,
    /// As for `find -L`, a link that leads nowhere stands for itself. For GNU ls it is an error.
    pub keeps_broken_links: bool,
    pub time: TimeField,
    pub all_times: bool,
    pub link_texts: bool,
    pub link_targets: bool,
    /// The `+` and `.` after the permissions.
    pub marks: bool,
    /// They are fetched afterwards instead, for the few entries of a tree that get a row.
    pub late_marks: bool,
    pub labels: bool,
    pub capabilities: bool,
    pub real_paths: bool,
    pub user_names: bool,
    pub group_names: bool,
    /// Directories' devices and inodes, to detect loops.
    pub identities: bool,
    pub git: bool,
    pub repositories: bool,
    pub total_size: bool,
    /// Says which of the attributes, the mount and the number of entries are wanted.
    pub lookups: Facts,
}

#[derive(Clone, Copy)]
struct Types {
    files: bool,
    directories: bool,
    links: bool,
    unknown: bool,
    others: bool,
}

fn is_touched_wanted(config: &Config) -> bool {
    (config.columns.facts | config.view.order.needs(Facts::empty())).intersects(Facts::TOUCHED)
}

impl Needs {
    /// What is needed of the directories that get a listing.
    pub fn of_listed(config: &Config) -> Self {
        let Config {
            view,
            layout,
            columns,
            names,
            ..
        } = config;
        let colors = names.colors.as_ref();
        let colored = |keys: &[Key]| {
            colors.is_some_and(|colors| keys.iter().any(|&key| colors.is_colored(key)))
        };
        let links_as_targets = colors.is_some_and(|colors| colors.colors_links_as_targets());
        let shows_targets = columns.facts.intersects(Facts::TARGET);
        let real_paths = names.hyperlinks || matches!(names.absolute, Some(Absolute::Resolved));

        let mut facts =
            columns.facts | view.selection.needs() | view.order.needs(Facts::of_time(columns.time));
        let mut add = |is_wanted: bool, more| {
            if is_wanted {
                facts |= more;
            }
        };
        add(view.selection.counts, FOR_TOTALS);
        add(
            (view.has_summary || view.folds_sequences)
                && columns.facts.intersects(Facts::SIZE | Facts::BLOCKS),
            Facts::LINKS | Facts::INODE,
        );
        add(is_touched_wanted(config), Facts::of_time(columns.time));
        // That is what shows whether a path exists.
        add(!config.path_sets.is_empty(), Facts::TYPE);
        add(real_paths, Facts::MODE);
        add(view.folds_sequences, Facts::TYPE);
        // A person is shown the empty files of a sequence.
        add(view.folds_sequences && layout.is_screen, Facts::SIZE);
        add(
            view.order.grouping != Grouping::None
                || view.regrouping != Grouping::None
                || view.has_summary
                || colored(&[Key::Orphan])
                || (links_as_targets && colored(&[Key::Executable]))
                || (shows_targets && layout.format == Format::Long && colored(&[Key::Missing]))
                || (shows_targets && names.indicators >= Indicators::FileType),
            Facts::TARGET_TYPE,
        );
        add(
            view.selection.recursive
                || view.pruning != Pruning::None
                || colors.is_some()
                || names.icons
                || names.indicators != Indicators::None,
            Facts::TYPE,
        );

        let mut needs = Self::of_facts(facts, config);
        if colored(&[Key::MultipleLinks]) {
            needs.mask |= StatxFlags::NLINK;
        }
        let examined = &mut needs.examined;
        examined.files |= names.indicators == Indicators::Classify
            || colored(&[Key::Executable, Key::SetUid, Key::SetGid, Key::Capability]);
        examined.directories |=
            colored(&[Key::OtherWritable, Key::Sticky, Key::StickyOtherWritable]);
        examined.links |= links_as_targets;
        let keeps_few = view.shape == Shape::Flat
            && view.selection.depth > 0
            && view.cut.limit.is_some_and(|limit| limit <= MOST_LATE_MARKS);
        let late_marks = needs.marks && keeps_few && !needs.labels && !view.folds_sequences;
        Self {
            marks: needs.marks && !late_marks,
            late_marks,
            capabilities: colored(&[Key::Capability]),
            real_paths,
            ..needs
        }
    }

    /// What is needed of a directory that is read only for a total, or to see if it is empty.
    pub fn of_unlisted(config: &Config) -> Self {
        let view = &config.view;
        let mut of_each = view.selection.needs();
        // Outside a search, it decides only on rows.
        if !view.selection.is_search {
            of_each -= Facts::TARGET_TYPE;
        }
        if !view.selection.counts_selection && view.pruning == Pruning::None {
            of_each -= Facts::GIT;
        }
        let time = Facts::of_time(config.columns.time);
        if is_touched_wanted(config) {
            of_each |= time;
        }
        if let Shape::Groups(key) = view.shape {
            of_each |= key.needs(time) | view.order.needs(time);
        }
        let of_totals = if view.selection.counts {
            FOR_TOTALS
        } else {
            Facts::empty()
        };
        let mut needs = Self::of_facts(of_each | of_totals | Facts::TYPE, config);
        // A directory tells its own blocks when it is opened.
        needs.examined.directories = Self::of_facts(of_each, config).examined.directories;
        needs
    }

    fn of_facts(facts: Facts, config: &Config) -> Self {
        let selection = &config.view.selection;
        let has = |some| facts.intersects(some);
        let asked = FLAGS.iter().filter(|(some, _)| has(*some));
        let mask: StatxFlags = asked.map(|&(_, flag)| flag).collect();
        let all = !mask.is_empty();
        // An ACL can name users and groups.
        let shown = config.columns.facts;
        let names = |owner| {
            shown.contains(Facts::OWNER_NAMES) && shown.intersects(owner | Facts::ATTRIBUTES)
        };
        let link_texts = has(Facts::TARGET | Facts::TARGET_TYPE);
        let types_matter =
            has(Facts::TYPE | Facts::TARGET_TYPE | Facts::ENTRIES | Facts::REPOSITORY);
        Self {
            examined: Types {
                files: all,
                directories: all || has(Facts::DEVICE | Facts::ENTRIES | Facts::REPOSITORY),
                links: all
                    || link_texts
                    || has(Facts::REPOSITORY)
                    || (types_matter && selection.follow == Follow::Always),
                unknown: all || types_matter,
                others: all,
            },
            // These two come with every status, but are no reason to ask for one.
            mask: mask | StatxFlags::TYPE | StatxFlags::MODE,
            follow: selection.follow,
            keeps_broken_links: selection.is_search || config.view.shape == Shape::Flat,
            time: config.columns.time,
            all_times: has(Facts::TIMES - Facts::of_time(config.columns.time)),
            link_texts,
            link_targets: has(Facts::TARGET_TYPE),
            marks: has(Facts::MARK),
            late_marks: false,
            labels: has(Facts::LABEL),
            capabilities: false,
            real_paths: false,
            user_names: names(Facts::USER),
            group_names: names(Facts::GROUP),
            identities: selection.recursive
                || selection.counts
                || config.view.pruning != Pruning::None,
            git: has(Facts::GIT | Facts::DIFF | Facts::COMMIT),
            repositories: has(Facts::REPOSITORY),
            total_size: selection.counts,
            lookups: facts,
        }
    }

    /// Whether every entry is asked about some of its attributes.
    pub fn asks_attributes(&self) -> bool {
        self.marks || self.labels || self.capabilities
    }

    /// Whether an entry of this type, as the directory gives it, is examined.
    pub fn examines(&self, kind: FileType) -> bool {
        match kind {
            FileType::RegularFile => self.examined.files,
            FileType::Directory => self.examined.directories,
            FileType::Symlink => self.examined.links,
            FileType::Unknown => self.examined.unknown,
            _ => self.examined.others,
        }
    }
}

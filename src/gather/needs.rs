//! The one place that decides what must be fetched.
//!
//! It asks for no more than GNU ls does. That is a matter of correctness as well as speed: a
//! needless stat could hang on a dead mount, or report an error that GNU would not.

use rustix::fs::StatxFlags;

use crate::config::{Absolute, Config, Follow, Format, Grouping, Indicators, Shape, SortKey};
use crate::entry::FileType;
use crate::facts::{Facts, TimeField};
use crate::text::ls_colors::Key;

const FOR_TOTALS: StatxFlags = StatxFlags::TYPE
    .union(StatxFlags::SIZE)
    .union(StatxFlags::BLOCKS)
    .union(StatxFlags::NLINK)
    .union(StatxFlags::INO);

/// Late marks are fetched one by one, which on a network suits only a few.
const MOST_LATE_MARKS: usize = 256;

#[derive(Clone, Copy)]
pub struct Needs {
    /// Entries are examined if the directory gives them one of these types.
    examined: Types,
    pub mask: StatxFlags,
    pub follow: Follow,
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
    /// Totals leave out what the listing leaves out by name or by git.
    pub counts_selection: bool,
    git_selects: bool,
    /// Whether each file is on its directory's device.
    pub devices: bool,
    stays_on_device: bool,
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

fn flag_of(time: TimeField) -> StatxFlags {
    match time {
        TimeField::Access => StatxFlags::ATIME,
        TimeField::Change => StatxFlags::CTIME,
        TimeField::Modification => StatxFlags::MTIME,
        TimeField::Birth => StatxFlags::BTIME,
    }
}

impl Needs {
    /// What is needed of a directory that is read only to add up its size.
    pub fn for_sizes(&self) -> Self {
        Self {
            examined: Types {
                files: true,
                directories: self.stays_on_device,
                links: true,
                unknown: true,
                others: false,
            },
            mask: FOR_TOTALS,
            all_times: false,
            link_texts: false,
            link_targets: false,
            marks: false,
            labels: false,
            capabilities: false,
            real_paths: false,
            git: self.counts_selection && self.git_selects,
            repositories: false,
            lookups: Facts::empty(),
            ..*self
        }
    }

    pub fn of(config: &Config) -> Self {
        let Config {
            layout,
            columns,
            names,
            ..
        } = config;
        let selection = &config.view.selection;
        let order = &config.view.order;
        let switches = columns.switches;
        let shows = |facts| columns.facts.intersects(facts);
        let shows_targets = shows(Facts::TARGET);
        let colors = names.colors.as_ref();
        let colored = |keys: &[Key]| {
            colors.is_some_and(|colors| keys.iter().any(|&key| colors.is_colored(key)))
        };
        let links_as_targets = colors.is_some_and(|colors| colors.colors_links_as_targets());

        let targets_matter = order.grouping != Grouping::None
            || config.view.has_summary
            || selection.only.is_some()
            || colored(&[Key::Orphan])
            || (links_as_targets && colored(&[Key::Executable]))
            || (shows_targets && layout.format == Format::Long && colored(&[Key::Missing]));
        let link_texts = shows_targets || targets_matter;
        let total_size = shows(Facts::USAGE)
            || (switches.total_size && (shows(Facts::SIZE) || order.key == SortKey::Size));
        // A group can be compared with its user only if that is known too.
        let needs_users = shows(Facts::USER) || (shows(Facts::GROUP) && switches.smart_group);

        let real_paths = names.hyperlinks || matches!(names.absolute, Some(Absolute::Resolved));
        let stays_on_device = selection.one_file_system && (selection.recursive || total_size);

        let mut mask = StatxFlags::empty();
        let mut fetch = |is_wanted: bool, flags| {
            if is_wanted {
                mask |= flags;
            }
        };
        fetch(total_size, FOR_TOTALS);
        fetch(
            shows(Facts::MODE) || shows(Facts::LABEL) || shows(Facts::ATTRIBUTES) || real_paths,
            StatxFlags::MODE,
        );
        fetch(
            shows(Facts::INODE) || order.key == SortKey::Inode,
            StatxFlags::INO,
        );
        fetch(shows(Facts::BLOCKS), StatxFlags::BLOCKS);
        fetch(
            shows(Facts::SIZE) || order.key == SortKey::Size,
            StatxFlags::SIZE,
        );
        fetch(shows(Facts::LINKS), StatxFlags::NLINK);
        fetch(shows(Facts::MOUNT), StatxFlags::MNT_ID);
        fetch(needs_users, StatxFlags::UID);
        fetch(shows(Facts::GROUP), StatxFlags::GID);
        fetch(order.key == SortKey::Time, flag_of(columns.time));
        let mut all_times = false;
        for time in TimeField::ALL
            .into_iter()
            .filter(|&time| shows(Facts::of_time(time)))
        {
            fetch(true, flag_of(time));
            all_times |= time != columns.time;
        }
        let all = !mask.is_empty();
        // These come with every status, but are no reason to ask for one.
        mask |= StatxFlags::TYPE | StatxFlags::MODE;
        if colored(&[Key::MultipleLinks]) {
            mask |= StatxFlags::NLINK;
        }

        let types_matter = selection.recursive
            || order.key == SortKey::Type
            || selection.prunes
            || selection.git_changed
            || selection.links.is_some()
            || !selection.matched.is_empty()
            || shows(Facts::ENTRIES | Facts::REPOSITORY)
            || colors.is_some()
            || names.icons
            || names.indicators != Indicators::None
            || targets_matter;
        let git_selects = selection.git_ignore || selection.git_changed;
        let marks = shows(Facts::MARK);
        let keeps_few = config.view.shape == Shape::Flat
            && selection.depth > 0
            && config
                .view
                .cut
                .limit
                .is_some_and(|limit| limit <= MOST_LATE_MARKS);
        let late_marks = marks && keeps_few && !shows(Facts::LABEL);
        let follows = selection.follow == Follow::Always;
        let examined = Types {
            files: all
                || names.indicators == Indicators::Classify
                || colored(&[Key::Executable, Key::SetUid, Key::SetGid, Key::Capability]),
            directories: all
                || stays_on_device
                || shows(Facts::ENTRIES | Facts::REPOSITORY)
                || colored(&[Key::OtherWritable, Key::Sticky, Key::StickyOtherWritable]),
            links: all
                || shows(Facts::REPOSITORY)
                || link_texts
                || (types_matter && (follows || links_as_targets)),
            unknown: all || types_matter,
            others: all,
        };

        Self {
            examined,
            mask,
            follow: selection.follow,
            time: columns.time,
            all_times,
            link_texts,
            link_targets: targets_matter
                || (link_texts && names.indicators >= Indicators::FileType),
            marks: marks && !late_marks,
            late_marks,
            labels: shows(Facts::LABEL),
            capabilities: colored(&[Key::Capability]),
            real_paths,
            user_names: needs_users && shows(Facts::OWNER_NAMES),
            group_names: shows(Facts::GROUP) && shows(Facts::OWNER_NAMES),
            identities: selection.recursive || total_size,
            counts_selection: config.view.is_usage,
            git_selects,
            git: shows(Facts::GIT) || git_selects || order.key == SortKey::Git,
            total_size,
            repositories: shows(Facts::REPOSITORY),
            devices: total_size || stays_on_device,
            stays_on_device,
            lookups: columns.facts,
        }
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

//! The one place that decides what must be fetched.
//!
//! It asks for no more than GNU ls does. That is a matter of correctness as well as speed: a needless
//! stat could hang on a dead mount, or report an error that GNU would not.

use rustix::fs::StatxFlags;

use crate::config::{Config, Follow, Format, Indicators, SortKey, TimeField};
use crate::entry::FileType;
use crate::text::ls_colors::Key;

const FOR_TOTALS: StatxFlags = StatxFlags::TYPE
    .union(StatxFlags::SIZE)
    .union(StatxFlags::BLOCKS)
    .union(StatxFlags::NLINK)
    .union(StatxFlags::INO);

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
    pub labels: bool,
    pub capabilities: bool,
    pub real_paths: bool,
    pub user_names: bool,
    pub group_names: bool,
    /// Directories' devices and inodes, to detect loops.
    pub identities: bool,
    pub git: bool,
    pub total_size: bool,
}

#[derive(Clone, Copy)]
struct Types {
    files: bool,
    directories: bool,
    links: bool,
    unknown: bool,
    others: bool,
}

impl Needs {
    /// What is needed of a directory that is read only to add up its size.
    pub fn for_sizes(&self) -> Self {
        Self {
            examined: Types {
                files: true,
                directories: false,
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
            git: false,
            ..*self
        }
    }

    pub fn of(config: &Config) -> Self {
        let Config {
            selection,
            order,
            layout,
            columns,
            names,
            ..
        } = config;
        let switches = columns.switches;
        let (long, json) = (layout.format == Format::Long, layout.format == Format::Json);
        let colors = names.colors.as_ref();
        let colored = |keys: &[Key]| {
            colors.is_some_and(|colors| keys.iter().any(|&key| colors.is_colored(key)))
        };
        let links_as_targets = colors.is_some_and(|colors| colors.colors_links_as_targets());
        let git = switches.git || selection.git_ignore;

        let targets_matter = order.directories_first
            || selection.only.is_some()
            || colored(&[Key::Orphan])
            || (links_as_targets && colored(&[Key::Executable]))
            || (long && colored(&[Key::Missing]));
        let link_texts = long || json || layout.tree || targets_matter;
        let sorts_by_details = matches!(order.key, SortKey::Time | SortKey::Size);
        let all = long
            || json
            || sorts_by_details
            || switches.inode
            || switches.blocks
            || switches.context
            || names.hyperlinks;
        let types_matter = selection.recursive
            || colors.is_some()
            || names.icons
            || names.indicators != Indicators::None
            || targets_matter;
        let follows = selection.follow == Follow::Always;
        let examined = Types {
            files: all
                || names.indicators == Indicators::Classify
                || colored(&[Key::Executable, Key::SetUid, Key::SetGid, Key::Capability]),
            directories: all
                || colored(&[Key::OtherWritable, Key::Sticky, Key::StickyOtherWritable]),
            links: all || link_texts || (types_matter && (follows || links_as_targets)),
            unknown: all || types_matter,
            others: all,
        };

        let time = match columns.time {
            TimeField::Access => StatxFlags::ATIME,
            TimeField::Change => StatxFlags::CTIME,
            TimeField::Modification => StatxFlags::MTIME,
            TimeField::Birth => StatxFlags::BTIME,
        };
        let (shows_user, shows_group) = (!switches.no_owner || switches.author, !switches.no_group);
        let total_size = switches.total_size && (long || json || order.key == SortKey::Size);
        let fields = [
            (total_size, FOR_TOTALS),
            (true, StatxFlags::TYPE | StatxFlags::MODE),
            (json, StatxFlags::BASIC_STATS | StatxFlags::BTIME),
            (switches.inode, StatxFlags::INO),
            (long || switches.blocks, StatxFlags::BLOCKS),
            (long || order.key == SortKey::Size, StatxFlags::SIZE),
            (long || order.key == SortKey::Time, time),
            (long || colored(&[Key::MultipleLinks]), StatxFlags::NLINK),
            (long && shows_user, StatxFlags::UID),
            (long && shows_group, StatxFlags::GID),
        ];
        Self {
            examined,
            mask: fields
                .into_iter()
                .filter_map(|(wanted, field)| wanted.then_some(field))
                .collect(),
            follow: selection.follow,
            time: columns.time,
            all_times: json,
            link_texts,
            link_targets: targets_matter
                || (link_texts && names.indicators >= Indicators::FileType),
            marks: long && !switches.no_marks,
            labels: switches.context && !json,
            capabilities: colored(&[Key::Capability]),
            real_paths: names.hyperlinks,
            user_names: json || (long && shows_user && !switches.numeric_ids),
            group_names: json || (long && shows_group && !switches.numeric_ids),
            identities: selection.recursive || total_size,
            git,
            total_size,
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

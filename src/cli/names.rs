//! The names of what can be known about a file. `--fields`, `--sort`, `--by` and `--time` all read
//! this table, so a word means the same in each of them, and as a key of JSON.

use super::settings::Settings;
use super::words::synonyms;
use crate::config::{FieldId, GroupKey, SortKey};
use crate::facts::TimeField;
use crate::render::fields::{self, FIELDS, id};

pub struct Name {
    pub field: FieldId,
    /// Other words for the field, with spaces between them.
    pub synonyms: &'static str,
    pub meaning: &'static str,
    /// The order, if it is not simply that of the field's cells.
    sort: Option<SortKey>,
    time: Option<TimeField>,
    group: Option<GroupKey>,
}

#[rustfmt::skip]
pub const GROUPS: &[(&str, &[Name])] = &[
    ("Names", &[
        name("name", "", "the name, as in a listing").sorts(SortKey::Name),
        name("path", "", "a path that opens the file").sorts(SortKey::Name),
        name("extension", "ext", "what follows the last dot").sorts(SortKey::Extension).groups(GroupKey::Extension),
        name("type", "", "file, directory, symlink and so on").sorts(SortKey::Type).groups(GroupKey::Type),
        name("kind", "", "source, image, archive and so on").groups(GroupKey::Kind),
        name("target", "", "the text of a symbolic link"),
    ]),
    ("Sizes", &[
        name("size", "", "the length in bytes").sorts(SortKey::Size),
        name("blocks", "", "the space of the entry alone").sorts(SortKey::Blocks),
        name("usage", "", "the space with all that is below").sorts(SortKey::Usage),
        name("share", "", "that space as a percentage of the total").sorts(SortKey::Usage),
        name("bar", "", "that share as a bar").sorts(SortKey::Usage),
    ]),
    ("Counts", &[
        name("entries", "", "the names directly in a directory"),
        name("files", "", "all but directories, at any depth below"),
        name("items", "", "files and directories, as du --inodes counts"),
        name("count", "", "the files of a sequence"),
        name("missing", "", "the numbers that a sequence lacks"),
        name("links", "", "the hard links"),
    ]),
    ("Times", &[
        name("modified", "mtime modification", "when the contents last changed").is(TimeField::Modification),
        name("accessed", "atime access use", "when the file was last read").is(TimeField::Access),
        name("changed", "ctime status", "when the inode last changed").is(TimeField::Change),
        name("created", "btime birth creation", "when the file was made").is(TimeField::Birth),
        name("touched", "", "the latest time below a directory").sorts(SortKey::Touched),
    ]),
    ("Owners and rights", &[
        name("user", "owner", "the owner").groups(GroupKey::User),
        name("group", "", "the group").groups(GroupKey::Group),
        name("uid", "", "the owner's number").groups(GroupKey::UserId),
        name("gid", "", "the group's number").groups(GroupKey::GroupId),
        name("author", "", "the owner, as GNU ls calls it").groups(GroupKey::User),
        name("permissions", "", "the type and the mode, as in -rw-r--r--"),
        name("octal", "mode", "the mode, as in 0644").groups(GroupKey::Mode),
        name("flags", "", "immutable, append-only and others"),
        name("context", "", "the SELinux label"),
        name("capabilities", "", "as getcap prints them"),
        name("acl", "", "the access control list"),
        name("default_acl", "", "the list that new files inherit"),
    ]),
    ("Places", &[
        name("inode", "", "the inode's number").sorts(SortKey::Inode),
        name("mount", "mount_source", "what is mounted on the entry"),
    ]),
    ("Git", &[
        name("git", "", "the letters of git status --short").sorts(SortKey::Git),
        name("diff", "", "the lines added and removed").sorts(SortKey::Diff),
        name("repo", "git_branch", "a repository's branch, and if it is dirty"),
        name("commit", "git_commit", "the hash of the last commit"),
        name("who", "git_author", "the author of that commit"),
        name("committed", "git_time", "its age").sorts(SortKey::Committed),
        name("subject", "git_subject", "its first line"),
    ]),
];

// A field without a row here does not compile.
const _: () = {
    let (mut count, mut group) = (0, 0);
    while group < GROUPS.len() {
        count += GROUPS[group].1.len();
        group += 1;
    }
    assert!(count == FIELDS.len());
};

const fn name(field: &str, synonyms: &'static str, meaning: &'static str) -> Name {
    Name {
        field: id::find(field),
        synonyms,
        meaning,
        sort: None,
        time: None,
        group: None,
    }
}

impl Name {
    const fn sorts(self, key: SortKey) -> Self {
        Self {
            sort: Some(key),
            ..self
        }
    }

    const fn groups(self, key: GroupKey) -> Self {
        Self {
            group: Some(key),
            ..self
        }
    }

    const fn is(self, time: TimeField) -> Self {
        Self {
            time: Some(time),
            ..self.sorts(SortKey::Time)
        }
    }

    pub fn word(&self) -> &'static str {
        fields::get(self.field).name
    }

    /// The word to offer for `--sort`. eza has the long names of the times, for the other direction.
    pub fn sort_word(&self) -> &'static [u8] {
        let short = synonyms(self.synonyms)
            .next()
            .filter(|_| self.time.is_some());
        short.unwrap_or(self.word().as_bytes())
    }
}

pub fn all() -> impl Iterator<Item = &'static Name> {
    GROUPS.iter().flat_map(|group| group.1)
}

fn find(word: &[u8]) -> Option<&'static Name> {
    let is_synonym =
        |name: &Name| !word.is_empty() && synonyms(name.synonyms).any(|known| known == word);
    all().find(|name| name.word().as_bytes() == word || is_synonym(name))
}

pub fn field(word: &[u8]) -> Option<FieldId> {
    // `--sort=time` means this field, unless an option says otherwise.
    find(if word == b"time" { b"mtime" } else { word }).map(|name| name.field)
}

/// Applies a name as the value of `option`. Returns false if it means nothing there.
pub fn apply(option: &str, word: &[u8], settings: &mut Settings) -> bool {
    let Some(name) = find(word) else {
        return false;
    };
    match (option, name.time, name.group) {
        ("sort", time, _) => {
            let needs = fields::get(name.field).needs;
            settings.sort_by(name.sort.unwrap_or(SortKey::Field(name.field, needs)));
            settings.sort.time = time;
        }
        ("time", Some(time), _) => settings.time = Some(time),
        ("by", _, Some(key)) => settings.by = Some(key),
        _ => return false,
    }
    true
}

/// What a person is told after the words that `option` lists for a bad value.
pub fn further_words(option: &str) -> Option<&'static str> {
    match option {
        "sort" => Some(
            "natural works too, and so does any field, such as type, user, usage, mtime, touched, git or \
             committed; --fields=help lists them",
        ),
        "time" => Some("touched works too: for a directory, the latest time below it"),
        "by" => Some("uid, gid and mode work too"),
        _ => None,
    }
}

/// The fields in their groups, one on each line with its meaning.
pub fn list() -> String {
    let mut text = String::new();
    for (title, names) in GROUPS {
        text += &format!("\n{title}:");
        for name in *names {
            text += &format!("\n  {:14}{}", name.word(), name.meaning);
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_word_has_one_meaning_and_each_field_its_row() {
        for name in all() {
            let others = synonyms(name.synonyms).filter(|word| !word.is_empty());
            for word in others.chain([name.word().as_bytes()]) {
                assert!(
                    std::ptr::eq(find(word).unwrap().meaning, name.meaning),
                    "{}",
                    word.escape_ascii()
                );
            }
        }
        assert!(fields::all().all(|id| all().any(|name| name.field == id)));
    }
}

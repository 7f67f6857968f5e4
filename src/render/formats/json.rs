//! `--json`: one object on each line. The manual gives the schema.
//!
//! The usual keys are fixed. A field that is asked for adds its own.

use super::json_object::Object;
use super::{Part, Printer, RecordFormat, Rows, Setting};
use crate::bytes::{number, path};
use crate::config::Config;
use crate::diag;
use crate::entry::{
    Attribute, Common, Details, Entry, Failure, FileType, Listing, Mode, Owners, Tally, Timestamp,
};
use crate::facts::{Facts, TimeField};
use crate::render::absolute;
use crate::render::fields::cell::BLOCK_SIZE;
use crate::render::fields::{FIELDS, Field};
use crate::render::output::Output;
use crate::sys::errno;

pub const FORMAT: RecordFormat = RecordFormat {
    option: "--json",
    follows_fields: false,
    needs: |of_fields| (of_fields - Facts::MARK - Facts::LABEL) | USUAL_FACTS,
    new: |setting| Box::new(Json::new(setting)),
};

const USUAL_FACTS: Facts = Facts::STATUS.union(Facts::OWNER_NAMES).union(Facts::TARGET);

const TIMES: [(&str, TimeField); 4] = [
    ("atime", TimeField::Access),
    ("mtime", TimeField::Modification),
    ("ctime", TimeField::Change),
    ("btime", TimeField::Birth),
];

struct Json<'a> {
    config: &'a Config,
    out: Output<'a>,
    /// Those whose facts are known, and that have keys to add.
    fields: Vec<&'static Field>,
}

impl<'a> Json<'a> {
    fn new(setting: Setting<'a>) -> Self {
        let known = setting.config.columns.facts;
        let adds_keys = |field: &&Field| field.keys.is_some() && known.contains(field.needs);
        Self {
            config: setting.config,
            out: setting.output(),
            fields: FIELDS.iter().filter(adds_keys).collect(),
        }
    }

    fn group(&mut self, group: &Entry<'_>) {
        let sums = group.sums().unwrap_or_default();
        let mut object = Object::open(&mut self.out.buffer);
        object.file_name("name", group.name);
        object.number("usage", sums.blocks * u128::from(BLOCK_SIZE));
        object.number("files", sums.files);
        object.number("size", sums.bytes);
        if self.config.columns.facts.intersects(Facts::TOUCHED) {
            object.time("touched", sums.touched.unwrap_or_default());
            object.epoch("touched", sums.touched.unwrap_or_default());
        }
        object.close();
        self.out.end_line(b'\n');
    }
}

impl<'a> Printer<'a> for Json<'a> {
    fn output(&mut self) -> &mut Output<'a> {
        &mut self.out
    }

    fn rows(&mut self, rows: &Rows<'_>) {
        if let Part::Groups = rows.part {
            return rows.entries.iter().for_each(|group| self.group(group));
        }
        let mut path = Vec::new();
        for entry in rows.entries {
            path.clear();
            path.extend_from_slice(rows.listing.path);
            path::push(&mut path, entry.name);
            if let Some(how) = &self.config.names.absolute {
                path = absolute::path_of(how, rows.listing, entry);
            }
            let mut object = open(&mut self.out.buffer, &path, entry.name, entry.mode);
            if let Some(details) = entry.details() {
                add_details(&mut object, entry, details, rows.owners);
            }
            let fields = self
                .fields
                .iter()
                .filter(|field| !entry.is_mixed_in(field.needs));
            for add_keys in fields.filter_map(|field| field.keys) {
                add_keys(&mut object, entry, rows.owners);
            }
            if self.config.columns.switches.extended {
                add_attributes(&mut object, entry);
            }
            if let Some(error) = error_of(entry) {
                object.text("error", &error);
            }
            object.close();
            self.out.end_line(b'\n');
        }
    }

    /// Each operand or directory that could not be read gets a short object.
    fn unreadable(&mut self, listing: &Listing<'_>) {
        for problem in &listing.problems {
            let mode = match problem.failure {
                Failure::Access if problem.serious => Mode::UNKNOWN,
                Failure::NoRepository => Mode::UNKNOWN,
                Failure::OpenDirectory
                | Failure::IdentifyDirectory
                | Failure::Loop
                | Failure::ReadDirectory => Mode::of_type(FileType::Directory),
                _ => continue,
            };
            let name = if problem.serious && problem.failure != Failure::Loop {
                problem.path
            } else {
                path::split(problem.path).1
            };
            let mut object = open(&mut self.out.buffer, problem.path, name, mode);
            object.text("error", &diag::reason(problem));
            object.close();
            self.out.end_line(b'\n');
        }
    }

    fn summary(&mut self, tally: Tally) {
        let mut object = Object::open(&mut self.out.buffer);
        object.text("type", b"summary");
        object.number("directories", tally.directories);
        object.number("files", tally.files);
        object.number("size", tally.bytes);
        object.close();
        self.out.end_line(b'\n');
    }
}

fn open<'o>(out: &'o mut Vec<u8>, path: &[u8], name: &[u8], mode: Mode) -> Object<'o> {
    let mut object = Object::open(out);
    object.file_name("path", &path::guard_dash(path));
    object.file_name("name", name);
    let kind = match mode.kind() {
        FileType::RegularFile => "file",
        FileType::Directory => "directory",
        FileType::Symlink => "symlink",
        FileType::Fifo => "fifo",
        FileType::Socket => "socket",
        FileType::CharacterDevice => "char-device",
        FileType::BlockDevice => "block-device",
        FileType::Unknown => "unknown",
    };
    object.text("type", kind.as_bytes());
    object
}

fn add_details(object: &mut Object<'_>, entry: &Entry<'_>, details: &Details<'_>, owners: &Owners) {
    object.number("size", entry.size().unwrap_or(0));
    object.number("blocks", details.blocks);
    let Common { user, group, .. } = *details.common;
    let mut add = |key, fact, add: &dyn Fn(&mut Object<'_>, &str)| match entry.is_mixed_in(fact) {
        true => object.value(key).extend_from_slice(b"null"),
        false => add(object, key),
    };
    add("mode", Facts::MODE, &|object, key| {
        let mode = object.value(key);
        mode.push(b'"');
        number::push_bits(mode, entry.mode.0.into(), 3, 4);
        mode.push(b'"');
    });
    add("links", Facts::LINKS, &|object, key| {
        object.number(key, details.links)
    });
    add("inode", Facts::INODE, &|object, key| {
        object.number(key, details.inode)
    });
    add("uid", Facts::USER, &|object, key| object.number(key, user));
    add("gid", Facts::GROUP, &|object, key| {
        object.number(key, group)
    });
    add("user", Facts::USER, &|object, key| {
        object.owner(key, &owners.users, user)
    });
    add("group", Facts::GROUP, &|object, key| {
        object.owner(key, &owners.groups, group)
    });
    let times = entry.extras().and_then(|extras| extras.times);
    let times = times.unwrap_or(&[Timestamp::UNKNOWN; 4]);
    for (key, field) in TIMES {
        object.time(key, times[field as usize]);
    }
    if let Some(target) = details.common.link_target {
        object.file_name("target", target);
    }
    for (key, field) in TIMES {
        object.epoch(key, times[field as usize]);
    }
}

fn add_attributes(object: &mut Object<'_>, entry: &Entry<'_>) {
    let push = |out: &mut Vec<u8>, attribute: &Attribute<'_>| {
        let mut object = Object::open(out);
        object.file_name("name", attribute.name);
        match attribute.value {
            Some(value) => object.file_name("value", value),
            None => object.value("value").extend_from_slice(b"null"),
        }
        object.close();
    };
    if !entry.attributes().is_empty() {
        object.list("attributes", entry.attributes(), push);
    }
}

fn error_of(entry: &Entry<'_>) -> Option<Vec<u8>> {
    if let Some(error) = entry.extras().and_then(|extras| extras.error) {
        return Some(errno::wording(error));
    }
    if let Err(unknown) = entry.try_entry_count() {
        return Some(errno::wording(unknown.error));
    }
    let repository = entry.lookups().and_then(|lookups| lookups.repository);
    let doubt = entry.git.doubt().or_else(|| repository?.status.doubt());
    let lack = [
        (Facts::COMMIT, &b"git gave no last commit"[..]),
        (Facts::DIFF, b"git gave no count of lines"),
    ];
    let lack = lack
        .into_iter()
        .find(|&(facts, _)| entry.is_unanswered(facts));
    doubt.or(lack.map(|(_, text)| text)).map(Vec::from)
}

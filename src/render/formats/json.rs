//! `--json`: one object on each line. The manual gives the schema.
//!
//! The usual keys are fixed. A field that is asked for adds its own.

use crate::bytes::{number, path};
use crate::config::Config;
use crate::diag;
use crate::entry::{
    Attribute, Common, Details, Failure, FileType, Listing, Mode, Owners, Tally, Timestamp,
};
use crate::facts::{Facts, TimeField};
use crate::render::fields::cell::BLOCK_SIZE;
use crate::render::fields::{self, Field};
use crate::render::json_object::Object;
use crate::render::labels::Labels;
use crate::render::output::Output;
use crate::render::printer::{Batch, Environment, Printer, RecordFormat};
use crate::row::{Row, Sequence, Subject};
use crate::sys::errno;
use crate::text::sequences::Unit;

pub const FORMAT: RecordFormat = RecordFormat {
    option: "--json",
    uses_chosen_columns: false,
    needs: |of_fields| (of_fields - Facts::MARK - Facts::LABEL) | USUAL_FACTS,
    new: |environment| Box::new(Json::new(environment)),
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
    /// The fields that were chosen or whose facts are known, and that have keys to add.
    fields: Vec<&'static Field>,
    labels: Labels<'a>,
    path: Vec<u8>,
    name: Vec<u8>,
}

impl<'a> Json<'a> {
    fn new(environment: Environment<'a>) -> Self {
        let Config { columns, names, .. } = environment.config;
        let is_shown = |&id: &_| {
            let needs = fields::get(id).needs;
            columns.has(id) || (!Facts::TYPE.contains(needs) && columns.facts.contains(needs))
        };
        let shown = fields::all().filter(is_shown).map(fields::get);
        Self {
            config: environment.config,
            out: environment.output(),
            fields: shown.filter(|field| field.json_keys.is_some()).collect(),
            labels: Labels::new(names, true),
            path: Vec::new(),
            name: Vec::new(),
        }
    }

    fn file(&mut self, row: &Row<'_>, owners: &Owners) {
        self.path.clear();
        self.labels.push_path(&mut self.path, row);
        let name = row.label.text(&mut self.name);
        let mut object = open(&mut self.out.buffer, &self.path, name, row.mode());
        if let Some(details) = row.details() {
            add_details(&mut object, row, details, owners);
        }
        if let Some(sequence) = row.sequence() {
            add_sequence(&mut object, sequence);
        }
        let is_known = |field: &&&Field| !row.is_mixed_in(field.needs);
        for add_keys in self
            .fields
            .iter()
            .filter(is_known)
            .filter_map(|field| field.json_keys)
        {
            add_keys(&mut object, row, owners);
        }
        if self.config.columns.switches.extended && !row.attributes().is_empty() {
            object.list("attributes", row.attributes().iter(), push_attribute);
        }
        if let Some(error) = error_of(row) {
            object.text("error", &error);
        }
        object.close();
        self.out.end_line(b'\n');
    }

    fn group(&mut self, group: &Row<'_>) {
        let sums = group.sums().unwrap_or_default();
        let mut object = Object::open(&mut self.out.buffer);
        object.file_name("name", group.label.name);
        object.number("usage", sums.blocks * u128::from(BLOCK_SIZE));
        object.number("files", sums.files);
        object.number("size", sums.bytes);
        if self.config.columns.facts.intersects(Facts::TOUCHED) {
            object.time_and_epoch("touched", sums.touched.unwrap_or_default());
        }
        object.close();
        self.out.end_line(b'\n');
    }
}

impl<'a> Printer<'a> for Json<'a> {
    fn output(&mut self) -> &mut Output<'a> {
        &mut self.out
    }

    fn rows(&mut self, batch: &Batch<'_>) {
        self.labels.enter(batch.listing, false);
        for row in batch.rows.iter() {
            match row.subject {
                Subject::Omitted { .. } => {}
                Subject::Group => self.group(&row),
                _ => self.file(&row, batch.owners),
            }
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
            let name = match problem.serious && problem.failure != Failure::Loop {
                true => problem.path,
                false => path::split(problem.path).1,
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
    object.text("type", mode.type_name().as_bytes());
    object
}

fn add_details(object: &mut Object<'_>, row: &Row<'_>, details: &Details<'_>, owners: &Owners) {
    object.number("size", row.size().unwrap_or(0));
    object.number("blocks", row.blocks().unwrap_or(0));
    let Common { user, group, .. } = *details.common;
    let known = |fact, value: u64| (!row.is_mixed_in(fact)).then_some(value);
    let mode = [9, 6, 3, 0].map(|shift| b'0' + (row.mode().0 >> shift & 7) as u8);
    object.text_or_null("mode", (!row.is_mixed_in(Facts::MODE)).then_some(&mode));
    let (user, group) = (
        known(Facts::USER, user.into()),
        known(Facts::GROUP, group.into()),
    );
    object.number_or_null("links", known(Facts::LINKS, details.links.into()));
    object.number_or_null("inode", known(Facts::INODE, details.inode));
    object.number_or_null("uid", user);
    object.number_or_null("gid", group);
    for (key, names, id) in [
        ("user", &owners.users, user),
        ("group", &owners.groups, group),
    ] {
        object.text_or_null(key, id.and_then(|id| names.get(&(id as u32))?.as_deref()));
    }
    let times = TimeField::ALL.map(|which| row.time(which).unwrap_or(Timestamp::UNKNOWN));
    for (key, field) in TIMES {
        object.time(key, times[field as usize]);
    }
    if let Some(target) = row.link_target() {
        object.file_name("target", target);
    }
    for (key, field) in TIMES {
        object.epoch(key, times[field as usize]);
    }
}

fn add_sequence(object: &mut Object<'_>, sequence: &Sequence<'_>) {
    let mut object = Object::open(object.value("sequence"));
    object.number("first", sequence.span[0]);
    object.number("last", sequence.span[1]);
    object.number("count", sequence.members.len());
    match sequence.numbering.step {
        Some(1) => {}
        Some(step) => object.number("step", step),
        None => object.null("step"),
    }
    match sequence.numbering.unit {
        Unit::Number => {}
        Unit::Day => object.text("unit", b"day"),
        Unit::Month => object.text("unit", b"month"),
    }
    object.list("missing", sequence.gaps.iter().copied(), |out, gap| {
        out.extend([b"[", &gap.map(number::decimal).join(&b',')[..], b"]"].concat());
    });
    object.close();
}

fn push_attribute(out: &mut Vec<u8>, attribute: &Attribute<'_>) {
    let mut object = Object::open(out);
    object.file_name("name", attribute.name);
    match attribute.value {
        Some(value) => object.file_name("value", value),
        None => object.null("value"),
    }
    object.close();
}

fn error_of(row: &Row<'_>) -> Option<Vec<u8>> {
    let entry = row.entry()?;
    let error = (row.totals.and_then(|totals| totals.error))
        .or(entry.extras().and_then(|extras| extras.error))
        .or(entry.try_entry_count().err().map(|unknown| unknown.error));
    if let Some(error) = error {
        return Some(errno::wording(error));
    }
    let repository = entry.lookups().and_then(|lookups| lookups.repository);
    let doubt = entry.git.doubt().or_else(|| repository?.status.doubt());
    let lack = |facts, text: &'static [u8]| row.is_unanswered(facts).then_some(text);
    let commit = lack(Facts::COMMIT, b"git gave no last commit");
    let lines = lack(Facts::DIFF, b"git gave no count of lines");
    doubt.or(commit).or(lines).map(Vec::from)
}

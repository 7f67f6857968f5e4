//! What gives rights besides the mode: access control lists and capabilities.

use super::cell::{Cell, Table};
use super::field::{Field, NAME};
use crate::entry::{Entry, Owners};
use crate::facts::Facts;
use crate::render::formats::json_object::Object;
use crate::text::theme::Role;
use crate::text::width;
use crate::xattr::Meaning;

pub const ACL: Field = Field {
    name: "acl",
    title: "ACL",
    needs: Facts::ATTRIBUTES,
    measure: |table, entries, owners| measure(table, entries, owners, is_acl),
    write: |table, cell| write(table, cell, is_acl),
    keys: Some(|object, entry, owners| add_list(object, "acl", &lines(entry, owners, is_acl))),
    is_sparse: true,
    ..NAME
};

pub const DEFAULT_ACL: Field = Field {
    name: "default_acl",
    title: "Default ACL",
    measure: |table, entries, owners| measure(table, entries, owners, is_default_acl),
    write: |table, cell| write(table, cell, is_default_acl),
    keys: Some(|object, entry, owners| {
        add_list(object, "default_acl", &lines(entry, owners, is_default_acl))
    }),
    ..ACL
};

pub const CAPABILITIES: Field = Field {
    name: "capabilities",
    title: "Capabilities",
    measure: |table, entries, owners| measure(table, entries, owners, is_capabilities),
    write: |table, cell| write(table, cell, is_capabilities),
    keys: Some(|object, entry, owners| {
        if let Some(text) = lines(entry, owners, is_capabilities).first() {
            object.text("capabilities", text);
        }
    }),
    ..ACL
};

type Wanted = fn(&Meaning) -> bool;

fn is_acl(meaning: &Meaning) -> bool {
    matches!(meaning, Meaning::Acl(_) | Meaning::Nfs4Acl(_))
}

fn is_default_acl(meaning: &Meaning) -> bool {
    matches!(meaning, Meaning::DefaultAcl(_))
}

fn is_capabilities(meaning: &Meaning) -> bool {
    matches!(meaning, Meaning::Capabilities(_))
}

fn lines(entry: &Entry<'_>, owners: &Owners, wanted: Wanted) -> Vec<Vec<u8>> {
    let meaning = entry
        .attributes()
        .iter()
        .filter_map(Meaning::of)
        .find(wanted);
    meaning.map_or(Vec::new(), |meaning| meaning.lines(owners, false))
}

fn add_list(object: &mut Object<'_>, key: &str, lines: &[Vec<u8>]) {
    if !lines.is_empty() {
        object.texts(key, &mut lines.iter().map(Vec::as_slice));
    }
}

/// Leaves the lines in the scratch buffer as setfacl takes them, and returns their width.
fn format(table: &mut Table<'_>, entry: &Entry<'_>, owners: &Owners, wanted: Wanted) -> usize {
    table.scratch.clear();
    width::push_harmless(
        &mut table.scratch,
        &lines(entry, owners, wanted).join(&b','),
        table.locale,
    );
    width::without_escapes(&table.scratch, table.locale)
}

fn measure(table: &mut Table<'_>, entries: &[Entry<'_>], owners: &Owners, wanted: Wanted) -> usize {
    entries
        .iter()
        .map(|entry| format(table, entry, owners, wanted))
        .max()
        .unwrap_or(0)
}

fn write(table: &mut Table<'_>, cell: &mut Cell<'_, '_>, wanted: Wanted) {
    let width = format(table, cell.entry, cell.owners, wanted);
    cell.left(Role::Note, &table.scratch, Some(width));
}

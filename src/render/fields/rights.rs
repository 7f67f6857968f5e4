//! What gives rights besides the mode: access control lists and capabilities.

use super::cell::Table;
use super::field::Field;
use crate::entry::Owners;
use crate::facts::Facts;
use crate::render::json_object::Object;
use crate::row::Row;
use crate::text::theme::Role;
use crate::xattr::Meaning;

pub const ACL: Field = Field {
    keys: Some(|object, row, owners| add_list(object, "acl", &lines(row, owners, is_acl))),
    is_sparse: true,
    ..Field::text("acl", "ACL", Facts::ATTRIBUTES, |table, row, owners| {
        push(table, &lines(row, owners, is_acl))
    })
};

pub const DEFAULT_ACL: Field = Field {
    keys: Some(|object, row, owners| {
        add_list(object, "default_acl", &lines(row, owners, is_default_acl))
    }),
    is_sparse: true,
    ..Field::text(
        "default_acl",
        "Default ACL",
        Facts::ATTRIBUTES,
        |table, row, owners| push(table, &lines(row, owners, is_default_acl)),
    )
};

pub const CAPABILITIES: Field = Field {
    keys: Some(|object, row, owners| {
        if let Some(text) = lines(row, owners, is_capabilities).first() {
            object.text("capabilities", text);
        }
    }),
    is_sparse: true,
    ..Field::text(
        "capabilities",
        "Capabilities",
        Facts::ATTRIBUTES,
        |table, row, owners| push(table, &lines(row, owners, is_capabilities)),
    )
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

fn lines(row: &Row<'_>, owners: &Owners, wanted: Wanted) -> Vec<Vec<u8>> {
    let meaning = row
        .lookups()
        .into_iter()
        .flat_map(|lookups| lookups.attributes)
        .filter_map(Meaning::of)
        .find(wanted);
    meaning.map_or(Vec::new(), |meaning| meaning.lines(owners, false))
}

fn add_list(object: &mut Object<'_>, key: &str, lines: &[Vec<u8>]) {
    if !lines.is_empty() {
        object.texts(key, &mut lines.iter().map(Vec::as_slice));
    }
}

/// Joins the lines as setfacl takes them.
fn push(table: &mut Table<'_>, lines: &[Vec<u8>]) -> Option<Role> {
    table.push_foreign(&lines.join(&b','));
    Some(Role::Note)
}

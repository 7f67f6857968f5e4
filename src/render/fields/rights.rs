//! What gives rights besides the mode: access control lists and capabilities.

use super::cell::Table;
use super::field::Field;
use crate::entry::Owners;
use crate::facts::Facts;
use crate::render::json_object::Object;
use crate::row::Row;
use crate::text::theme::Role;
use crate::xattr::DecodedAttribute;

pub const ACL: Field = Field {
    json_keys: Some(|object, row, owners| add_list(object, "acl", &lines(row, owners, is_acl))),
    is_hidden_if_empty: true,
    ..Field::text("acl", "ACL", Facts::ATTRIBUTES, |table, row, owners| {
        push(table, &lines(row, owners, is_acl))
    })
};

pub const DEFAULT_ACL: Field = Field {
    json_keys: Some(|object, row, owners| {
        add_list(object, "default_acl", &lines(row, owners, is_default_acl))
    }),
    is_hidden_if_empty: true,
    ..Field::text(
        "default_acl",
        "Default ACL",
        Facts::ATTRIBUTES,
        |table, row, owners| push(table, &lines(row, owners, is_default_acl)),
    )
};

pub const CAPABILITIES: Field = Field {
    json_keys: Some(|object, row, owners| {
        if let Some(text) = lines(row, owners, is_capabilities).first() {
            object.text("capabilities", text);
        }
    }),
    is_hidden_if_empty: true,
    ..Field::text(
        "capabilities",
        "Capabilities",
        Facts::ATTRIBUTES,
        |table, row, owners| push(table, &lines(row, owners, is_capabilities)),
    )
};

type AttributeTest = fn(&DecodedAttribute) -> bool;

fn is_acl(decoded: &DecodedAttribute) -> bool {
    matches!(
        decoded,
        DecodedAttribute::Acl(_) | DecodedAttribute::Nfs4Acl(_)
    )
}

fn is_default_acl(decoded: &DecodedAttribute) -> bool {
    matches!(decoded, DecodedAttribute::DefaultAcl(_))
}

fn is_capabilities(decoded: &DecodedAttribute) -> bool {
    matches!(decoded, DecodedAttribute::Capabilities(_))
}

fn lines(row: &Row<'_>, owners: &Owners, wanted: AttributeTest) -> Vec<Vec<u8>> {
    let decoded = row
        .lookups()
        .into_iter()
        .flat_map(|lookups| lookups.attributes)
        .filter_map(DecodedAttribute::of)
        .find(wanted);
    decoded.map_or(Vec::new(), |decoded| decoded.lines(owners, false))
}

fn add_list(object: &mut Object<'_>, key: &str, lines: &[Vec<u8>]) {
    if !lines.is_empty() {
        object.texts(key, &mut lines.iter().map(Vec::as_slice));
    }
}

/// Joins the lines as setfacl takes them.
fn push(table: &mut Table<'_>, lines: &[Vec<u8>]) -> Option<Role> {
    table.push_untrusted(&lines.join(&b','));
    Some(Role::Note)
}

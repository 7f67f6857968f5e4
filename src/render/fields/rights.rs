//! What gives rights besides the mode: access control lists and capabilities.

use super::field::Field;
use crate::entry::Owners;
use crate::facts::Facts;
use crate::render::json_object::Object;
use crate::row::Row;
use crate::text::theme::Role;
use crate::xattr::DecodedAttribute;

pub const ACL: Field = Field {
    json_keys: Some(|object, row, owners| add_list(object, "acl", &lines(row, owners, ACCESS))),
    ..field::<ACCESS>("acl", "ACL")
};

pub const DEFAULT_ACL: Field = Field {
    json_keys: Some(|to, row, owners| add_list(to, "default_acl", &lines(row, owners, DEFAULT))),
    ..field::<DEFAULT>("default_acl", "Default ACL")
};

pub const CAPABILITIES: Field = Field {
    json_keys: Some(|object, row, owners| {
        if let Some(text) = lines(row, owners, CAPABLE).first() {
            object.text("capabilities", text);
        }
    }),
    ..field::<CAPABLE>("capabilities", "Capabilities")
};

/// The kinds of attribute. They are numbers, because a field's functions cannot capture a value.
const ACCESS: u8 = 0;
const DEFAULT: u8 = 1;
const CAPABLE: u8 = 2;

/// The field for one kind of attribute, whose lines are joined as setfacl takes them.
const fn field<const KIND: u8>(name: &'static str, title: &'static str) -> Field {
    Field {
        is_hidden_if_empty: true,
        ..Field::text(name, title, Facts::ATTRIBUTES, |table, row, owners| {
            table.push_untrusted(&lines(row, owners, KIND).join(&b','));
            Some(Role::Note)
        })
    }
}

fn lines(row: &Row<'_>, owners: &Owners, kind: u8) -> Vec<Vec<u8>> {
    let mut all = row.attributes().iter().filter_map(DecodedAttribute::of);
    let decoded = all.find(|decoded| match decoded {
        DecodedAttribute::Acl(_) | DecodedAttribute::Nfs4Acl(_) => kind == ACCESS,
        DecodedAttribute::DefaultAcl(_) => kind == DEFAULT,
        DecodedAttribute::Capabilities(_) => kind == CAPABLE,
    });
    decoded.map_or(Vec::new(), |decoded| decoded.lines(owners, false))
}

fn add_list(object: &mut Object<'_>, key: &str, lines: &[Vec<u8>]) {
    if !lines.is_empty() {
        object.texts(key, &mut lines.iter().map(Vec::as_slice));
    }
}

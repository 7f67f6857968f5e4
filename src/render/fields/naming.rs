//! The fields that show names, paths and link targets, each in a column of its own.

use super::cell::UNKNOWN;
use super::field::Field;
use crate::entry::FileType;
use crate::facts::Facts;
use crate::render::kinds;
use crate::text::theme::Role;

pub const TYPE: Field = Field::text("type", "Type", Facts::TYPE, |table, row, _| {
    table.scratch.extend(row.mode().type_name().bytes());
    Some(Role::Note)
});

pub const KIND: Field = Field {
    json_keys: Some(|object, row, _| {
        object.text(
            "kind",
            kinds::word_for(row.label.name, row.mode()).as_bytes(),
        )
    }),
    ..Field::text("kind", "Kind", Facts::TYPE, |table, row, _| {
        table
            .scratch
            .extend(kinds::word_for(row.label.name, row.mode()).bytes());
        Some(Role::Note)
    })
};

pub const EXTENSION: Field = Field {
    json_keys: Some(|object, row, _| {
        if let Some([_dot, extension @ ..]) = kinds::extension(row.label.name) {
            object.file_name("extension", extension);
        }
    }),
    ..Field::text("extension", "Extension", Facts::empty(), |table, row, _| {
        table.push_name(&kinds::extension(row.label.name)?[1..]);
        Some(Role::Note)
    })
};

pub const PATH: Field = Field::text("path", "Path", Facts::empty(), |table, row, _| {
    table.push_path(row);
    Some(Role::Note)
});

pub const TARGET: Field = Field {
    is_hidden_if_empty: true,
    ..Field::text("target", "Target", Facts::TARGET, |table, row, _| {
        match row.link_target() {
            Some(target) => table.push_name(target),
            None if row.mode().kind() == FileType::Symlink && row.sequence().is_none() => {
                return table.push_placeholder(Role::Note, UNKNOWN);
            }
            None => return None,
        }
        Some(Role::Note)
    })
};

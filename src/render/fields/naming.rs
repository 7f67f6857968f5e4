//! What names and links say, each in a column of its own.

use super::field::Field;
use crate::facts::Facts;
use crate::render::kinds;
use crate::text::theme::Role;

pub const TYPE: Field = Field::text("type", "Type", Facts::TYPE, |table, row, _| {
    table.scratch.extend(row.mode().type_name().bytes());
    Some(Role::Note)
});

pub const EXTENSION: Field = Field {
    keys: Some(|object, row, _| {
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

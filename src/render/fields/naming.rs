//! What names and links say, each in a column of its own.

use super::field::Field;
use crate::facts::Facts;
use crate::text::theme::Role;

pub const TYPE: Field = Field::text("type", "Type", Facts::TYPE, |table, row, _| {
    table.scratch.extend(row.mode().type_name().bytes());
    Some(Role::Note)
});

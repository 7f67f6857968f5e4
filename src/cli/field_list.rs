//! Which fields are shown: the defaults or the list of `--fields`, and what other options add and
//! remove.

use crate::config::{ChosenField, FieldId};
use crate::facts::TimeField;
use crate::render::fields::{self, id};

#[derive(Clone, Default)]
pub struct FieldList {
    /// The list of `--fields`. Unless it is empty, it replaces the default fields.
    chosen: Vec<FieldId>,
    added: FieldSet,
    removed: FieldSet,
    /// An option named the times to show, so the default time is left out.
    replaces_time: bool,
}

#[derive(Clone, Copy, Default)]
struct FieldSet(u64);

impl FieldSet {
    fn has(self, field: FieldId) -> bool {
        self.0 >> field.0 & 1 == 1
    }

    fn set(&mut self, field: FieldId, is_member: bool) {
        self.0 = self.0 & !(1 << field.0) | u64::from(is_member) << field.0;
    }
}

impl FieldList {
    pub fn set(&mut self, field: FieldId, is_shown: bool) {
        self.added.set(field, is_shown);
        self.removed.set(field, !is_shown);
    }

    /// Adds a field, unless an option has removed it.
    pub fn imply(&mut self, field: FieldId) {
        self.added.set(field, true);
    }

    /// Adds a field that a view has by default, unless the list was given whole.
    pub fn add_usual(&mut self, field: FieldId) {
        if !self.is_chosen() {
            self.imply(field);
        }
    }

    pub fn show_time(&mut self, time: TimeField) {
        self.replaces_time = true;
        self.set(id::of_time(time), true);
    }

    /// Whether the list was given whole, and is not an edit of the usual one.
    pub fn is_chosen(&self) -> bool {
        !self.chosen.is_empty()
    }

    /// Whether a field has been added that only a table can show.
    pub fn needs_table(&self) -> bool {
        fields::all().any(|field| self.added.has(field) && !fields::get(field).suits_short_formats)
    }

    pub fn is_set(&self, field: FieldId) -> bool {
        self.added.has(field) || self.chosen.contains(&field)
    }

    /// Applies a list such as `size,name` or `-user,+inode`. An unknown name is returned, and then
    /// nothing has changed.
    pub fn apply(
        &mut self,
        list: &'static [u8],
        find: fn(&[u8]) -> Option<FieldId>,
    ) -> Result<(), &'static [u8]> {
        let items = list.split(|&byte| byte == b',');
        let is_edit = |item: &[u8]| matches!(item, [b'+' | b'-', ..]);
        let mut new = if items.clone().all(is_edit) {
            self.clone()
        } else {
            Self::default()
        };
        for item in items {
            let name = &item[usize::from(is_edit(item))..];
            let field = find(name).ok_or(name)?;
            if is_edit(item) {
                new.set(field, item.starts_with(b"+"));
            } else if !new.chosen.contains(&field) {
                new.chosen.push(field);
            }
        }
        *self = new;
        Ok(())
    }

    /// The fields of `-l`, with `time` as the time column.
    pub fn of_long_listing(&self, time: FieldId) -> Vec<FieldId> {
        let mut usual = vec![id::PERMISSIONS, id::LINKS, id::USER, id::GROUP, id::SIZE];
        usual.extend((!self.replaces_time).then_some(time));
        usual
    }

    /// The fields of a row, in order. `usual` are the view's default fields, besides the name.
    /// Unless the rows form a table, the name comes last, with only short fields before it.
    pub fn resolve(&self, usual: &[FieldId], is_table: bool) -> Vec<ChosenField> {
        let is_usual = |field| !self.is_chosen() && (field == id::NAME || usual.contains(&field));
        let mut list = self.chosen.clone();
        for field in fields::all() {
            if (self.added.has(field) || is_usual(field)) && !list.contains(&field) {
                let place = list.iter().position(|&later| later > field);
                list.insert(place.unwrap_or(list.len()), field);
            }
        }
        list.retain(|&field| !self.removed.has(field));
        if !is_table {
            list.retain(|&field| fields::get(field).suits_short_formats);
            list.push(id::NAME);
        }
        let chosen = list.iter().map(|&id| ChosenField {
            id,
            is_explicit: self.is_chosen() || self.added.has(id),
        });
        chosen.collect()
    }
}

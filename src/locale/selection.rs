//! Chooses each category's locale from the environment.

use std::ffi::CStr;

use super::category::{Category, VARIABLES};
use super::codeset;
use super::data::Data;
use super::find::{self, Finder, LocaleSource};
use super::name::{self, Name};
use crate::sys::process::nonempty_variable;

#[derive(Default)]
pub struct Selection {
    /// The locale of each category, or `None` for the C locale.
    chosen: [Option<ChosenLocale>; VARIABLES.len()],
}

#[derive(Clone)]
struct ChosenLocale {
    name: &'static [u8],
    source: LocaleSource,
}

impl Selection {
    /// As with `setlocale(LC_ALL, "")`, one missing locale leaves every category in C.
    pub fn from_environment() -> Self {
        let finder = Finder::default();
        let mut selection = Self::default();
        for (number, variable) in VARIABLES.into_iter().enumerate() {
            let Some(name) = requested(variable) else {
                continue;
            };
            if variable == c"LC_ALL" || name::is_c(name) {
                continue;
            }
            let known = selection.source_of(name);
            let Some(source) = known.or_else(|| finder.find(name, variable)) else {
                return Self::default();
            };
            selection.chosen[number] = Some(ChosenLocale { name, source });
        }
        selection
    }

    /// Where a locale is, if another category has chosen it already.
    fn source_of(&self, name: &[u8]) -> Option<LocaleSource> {
        let mut choices = self.chosen.iter().flatten();
        let choice = choices.find(|choice| choice.name == name)?;
        Some(choice.source.clone())
    }

    pub fn name(&self, category: Category) -> Option<&'static [u8]> {
        let choice = self.chosen[category as usize].as_ref()?;
        Some(choice.name)
    }

    pub fn load(&self, category: Category) -> Option<Data> {
        let choice = self.chosen[category as usize].as_ref()?;
        choice.source.load(category)
    }

    /// Whether the system's own programs use UTF-8, although no file that lsr reads describes it.
    pub fn needs_built_in_utf8(&self) -> bool {
        if self.name(Category::Ctype).is_some() {
            return false;
        }
        match requested(Category::Ctype.variable()) {
            Some(name) if name::is_c(name) => false,
            // Nix keeps this one locale beside its glibc, at a path that only that glibc knows.
            Some(name) if is_c_utf8(name) && !find::has_system_locales() => true,
            // A system without glibc's locales is taken to run on musl. There every other name
            // means UTF-8, and so does no name at all.
            _ => !find::has_system_locales() && !find::has_store_locales(),
        }
    }
}

/// The name that the environment gives for a category's variable.
fn requested(variable: &CStr) -> Option<&'static [u8]> {
    [c"LC_ALL", variable, c"LANG"]
        .into_iter()
        .find_map(nonempty_variable)
}

fn is_c_utf8(name: &[u8]) -> bool {
    let name = Name::split(name);
    name.language == b"C" && codeset::is_utf8(name.codeset)
}

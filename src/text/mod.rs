//! Pure functions from values to bytes, and from bytes to values.

pub mod braces;
pub mod case;
mod eza_colors;
pub mod glob;
pub mod icon_rules;
pub mod ls_colors;
pub mod natural;
pub mod path_set;
pub mod pattern;
pub mod quote;
pub mod rivals;
mod role;
pub mod sequences;
pub mod shorten;
pub mod size;
pub mod strftime;
mod suffixes;
pub mod theme;
#[cfg(test)]
mod theme_tests;
pub mod version;
pub mod width;

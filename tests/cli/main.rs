//! Tests of the built program, one module for each topic. `tests/README.md` has the variables.

mod env;

mod cases;
mod completions;
mod differential;
mod engines;
mod examples;
mod faults;
mod gathering;
mod identity;
mod imports;
mod live;
mod locales;
mod marks;
mod metadata;
mod recorded;
mod released;
mod views;

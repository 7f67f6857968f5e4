//! Makes the manual and the shells' completions from the table of options.
//!
//! The results are committed, so that installing needs no generator. The test here keeps them fresh.

mod bash;
mod fish;
mod manual;
mod values;
mod zsh;

use std::path::Path;
use std::{env, fs};

#[test]
fn committed_copies_are_fresh() {
    let files = [
        ("man/lsr.1", manual::page()),
        ("completions/lsr.bash", bash::script()),
        ("completions/_lsr", zsh::script()),
        ("completions/lsr.fish", fish::script()),
    ];
    for (name, fresh) in files {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(name);
        if env::var_os("LSR_UPDATE_DOCS").is_some_and(|value| value == "1") {
            fs::write(&path, &fresh).unwrap();
        }
        let is_fresh = fs::read_to_string(&path).is_ok_and(|committed| committed == fresh);
        assert!(
            is_fresh,
            "{name} is stale. Refresh it with: LSR_UPDATE_DOCS=1 cargo test"
        );
    }
}

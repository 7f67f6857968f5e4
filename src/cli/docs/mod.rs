//! Makes the manual from the table of options.
//!
//! The manual and the completions are committed, so that installing needs no generator. The test
//! here keeps them fresh.

mod manual;

use std::path::Path;
use std::{env, fs};

use super::completions::script;
use super::settings::Shell;

#[test]
fn committed_copies_are_fresh() {
    let files = [
        ("man/lsr.1", manual::page().into_bytes()),
        ("completions/lsr.bash", script(Shell::Bash)),
        ("completions/_lsr", script(Shell::Zsh)),
        ("completions/lsr.fish", script(Shell::Fish)),
    ];
    for (name, fresh) in files {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(name);
        if env::var_os("LSR_UPDATE_DOCS").is_some_and(|value| value == "1") {
            fs::write(&path, &fresh).unwrap();
        }
        let is_fresh = fs::read(&path).is_ok_and(|committed| committed == fresh);
        assert!(
            is_fresh,
            "{name} is stale. Refresh it with: LSR_UPDATE_DOCS=1 cargo test"
        );
    }
}

//! The values that the shells offer for an option.

use crate::cli::help;
use crate::cli::option::{Action, Opt, WHEN_WORDS};

/// Words with spaces between them. Empty if there is nothing to offer.
pub fn offered(option: &Opt) -> String {
    let words: Vec<&str> = match option.action {
        Action::When(_) => WHEN_WORDS
            .iter()
            .filter_map(|group| group.split(' ').next())
            .collect(),
        Action::Value("SIZE", _) => vec!["K", "M", "G", "T", "kB", "MB", "GB", "TB"],
        _ => help::suggestions(option)
            .into_iter()
            .map(|word| str::from_utf8(word).unwrap())
            // `+FORMAT` stands for what the user will write.
            .filter(|word| !word.starts_with('+'))
            .collect(),
    };
    words.join(" ")
}

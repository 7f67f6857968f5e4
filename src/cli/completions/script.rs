//! The text buffer and helpers that the bash, fish and zsh generators share.

use crate::cli::help;
use crate::cli::option::{Action, Opt};

#[derive(Default)]
pub struct Script(pub Vec<u8>);

impl Script {
    pub fn push(&mut self, parts: &[&[u8]]) {
        for part in parts {
            self.0.extend_from_slice(part);
        }
    }

    /// Appends text that stands between single quotes, with a backslash before the `special` bytes.
    pub fn push_quoted(&mut self, text: &str, special: &[u8]) {
        for byte in text.bytes() {
            match byte {
                _ if special.contains(&byte) => self.push(&[b"\\", &[byte]]),
                b'\'' => self.push(&[br"'\''"]),
                _ => self.0.push(byte),
            }
        }
    }
}

/// The values to offer for an option, with spaces between them. Empty if there are none.
pub fn offered(option: &Opt) -> Vec<u8> {
    match option.action {
        Action::When(_) => b"always never auto".to_vec(),
        _ if !option.examples.is_empty() => option.examples.join(" ").into(),
        _ => {
            let mut words = help::all_values(option);
            // `+FORMAT` stands for what the user will write.
            words.retain(|word| !word.starts_with(b"+"));
            words.join(&b' ')
        }
    }
}

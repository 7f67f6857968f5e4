//! What nsswitch.conf says about where the names of owners come from.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sources {
    FileAlone,
    /// Other sources are asked only for ids that the file lacks.
    FileFirst,
    /// Another source can overrule the file.
    OtherFirst,
}

impl Sources {
    /// `database` is `passwd` or `group`. Its last line in `configuration` counts.
    pub fn of(database: &[u8], configuration: &[u8]) -> Self {
        let lines = configuration.split(|&byte| byte == b'\n');
        let mut lines = lines
            .filter(|line| line.trim_ascii_start().starts_with(database))
            .map(words);
        let Some(words) = lines.rfind(|words| words.first() == Some(&database)) else {
            return Self::FileAlone;
        };
        // An action such as `[SUCCESS=continue]` lets a later source answer for the same id.
        let may_go_on = |word: &&[u8]| word.to_ascii_lowercase().ends_with(b"continue");
        match &words[1..] {
            [] | [b"files"] => Self::FileAlone,
            [b"files" | b"compat", rest @ ..] if !rest.iter().any(may_go_on) => Self::FileFirst,
            _ => Self::OtherFirst,
        }
    }
}

fn words(line: &[u8]) -> Vec<&[u8]> {
    let line = line.split(|&byte| byte == b'#').next().unwrap_or_default();
    line.split(|byte| b":[]".contains(byte) || byte.is_ascii_whitespace())
        .filter(|word| !word.is_empty())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::Sources::{self, *};

    #[test]
    fn the_order_of_the_sources_decides() {
        for (configuration, want) in [
            ("", FileAlone),
            (
                "group: sss\n#passwd: sss\npasswd:files # sss\r\n",
                FileAlone,
            ),
            ("passwd: files systemd", FileFirst),
            ("passwd: compat", FileFirst),
            ("passwd: files [SUCCESS=merge] sss", FileFirst),
            ("passwd: files [SUCCESS=continue] sss", OtherFirst),
            ("passwd: sss files", OtherFirst),
            ("passwd: files\n  passwd:\tsystemd", OtherFirst),
        ] {
            let got = Sources::of(b"passwd", configuration.as_bytes());
            assert_eq!(got, want, "{configuration}");
        }
    }
}

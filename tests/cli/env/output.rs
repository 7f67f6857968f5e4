//! What a run produced, and readable reports of differences.

use std::fmt::{self, Write};

#[derive(Clone, PartialEq, Eq, Default)]
pub struct Output {
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// The exit status, or the negated number of the fatal signal.
    pub status: i32,
}

impl Output {
    pub fn new(stdout: impl Into<Vec<u8>>, stderr: impl Into<Vec<u8>>, status: i32) -> Self {
        Self {
            stdout: stdout.into(),
            stderr: stderr.into(),
            status,
        }
    }

    /// Standard output, from a run that must have succeeded in silence.
    #[track_caller]
    pub fn text(&self) -> String {
        assert!(
            self.status == 0 && self.stderr.is_empty(),
            "the run failed: {self:?}"
        );
        String::from_utf8(self.stdout.clone()).expect("the output is not UTF-8")
    }

    /// Without the figure before ` free` in the last line of `--usage`, which other tests change.
    pub fn without_free_space(mut self) -> Self {
        let find =
            |text: &[u8], word: &[u8]| text.windows(word.len()).rposition(|part| part == word);
        let without_figure = |line: &[u8]| {
            let end = find(line, b" total").and(find(line, b" free"))?;
            Some([&line[..find(&line[..end], b", ")?], &line[end..]].concat())
        };
        let lines = self.stdout.split_inclusive(|&byte| byte == b'\n');
        self.stdout = lines
            .flat_map(|line| without_figure(line).unwrap_or(line.to_vec()))
            .collect();
        self
    }

    pub fn errors(&self) -> String {
        String::from_utf8_lossy(&self.stderr).into_owned()
    }

    /// Every byte as text: `|` starts a line of stdout, `!` one of stderr and `?` a failing status.
    pub fn transcript(&self) -> String {
        let mut text = String::new();
        for (mark, stream) in [('|', &self.stdout), ('!', &self.stderr)] {
            for line in stream.split_inclusive(|&byte| byte == b'\n') {
                let line = line
                    .strip_suffix(b"\n")
                    .map_or_else(|| escape(line) + "\\c", escape);
                writeln!(text, "{mark}{line}").unwrap();
            }
        }
        if self.status != 0 {
            writeln!(text, "?{}", self.status).unwrap();
        }
        text
    }

    /// The transcripts from the first line on which they disagree.
    pub fn difference(got: &str, want: &str) -> String {
        let same = got
            .lines()
            .zip(want.lines())
            .take_while(|(got, want)| got == want)
            .count();
        let excerpt = |text: &str| -> String {
            text.lines()
                .skip(same)
                .take(4)
                .map(|line| format!("    {line:.400}\n"))
                .collect()
        };
        format!(
            "  from line {}, got\n{}  instead of\n{}",
            same + 1,
            excerpt(got),
            excerpt(want)
        )
    }
}

impl fmt::Debug for Output {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let stdout = escape(&self.stdout);
        let stderr = escape(&self.stderr);
        write!(
            out,
            "status {}, stdout \"{stdout:.600}\", stderr \"{stderr:.600}\"",
            self.status
        )
    }
}

/// Printable text from which the bytes can be recovered, and which editors leave alone.
pub fn escape(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\x1b' => text += "\\e",
                '\\' | '\0'..='\x1f' | '\x7f'..='\u{a0}' | '\u{200b}'..='\u{202e}' => {
                    text.extend(character.escape_default());
                }
                _ => text.push(character),
            }
        }
        text.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}")));
    }
    text.strip_suffix(' ')
        .map_or_else(|| text.clone(), |start| format!("{start}\\x20"))
}

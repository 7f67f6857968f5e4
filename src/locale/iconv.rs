//! The system's `iconv`. The tables for legacy encodings are in glibc's plug-ins, which a static
//! binary cannot load.

use crate::sys::search_path;
use crate::sys::spawn::{Invocation, Outcome};

/// Converts text, with a substitute for each character that the new encoding lacks.
pub fn transliterate(text: &[u8], from: &[u8], to: &[u8]) -> Option<Vec<u8>> {
    let to = [to, b"//TRANSLIT"].concat();
    let outcome = run(&[b"-f", from, b"-t", &to], text)?;
    (outcome.status == Some(0)).then_some(outcome.stdout)
}

/// The characters of `text`, without the bytes that are invalid in its encoding.
pub fn valid_part(text: &[u8], from: &[u8]) -> Option<String> {
    // The exit status is ignored, since it only says whether `iconv` left anything out.
    String::from_utf8(run(&[b"-c", b"-f", from, b"-t", b"UTF-8"], text)?.stdout).ok()
}

fn run(arguments: &[&[u8]], input: &[u8]) -> Option<Outcome> {
    let invocation = Invocation {
        program: &search_path::find_system_tool(b"iconv")?,
        arguments,
        variables: &[],
        input,
    };
    invocation.run().ok()
}

//! The value of `--git-changed`: a revision, or a range from one to `HEAD`.

use super::values::BadValue;

const NO_REVISION: &str = "name a branch, a tag or a commit, as in --git-changed=main";
const OTHER_END: &str =
    "lsr lists the files that are checked out, so a range must end at HEAD, as in main...HEAD";
const NO_START: &str = "lsr compares with one commit, so name it, as in main or main...HEAD";

/// The revision with whose merge base the files are compared. It cannot pass for an option.
pub fn parse(value: &'static [u8]) -> Result<&'static [u8], BadValue> {
    let refuse = |advice: &'static str| Err(BadValue::Advised("revision", advice.into()));
    // All that follows `:/` is text to search for.
    if value.starts_with(b":/") {
        return Ok(value);
    }
    let (start, end) = split_range(value);
    match start {
        _ if !matches!(end, b"" | b"HEAD" | b"@") => refuse(OTHER_END),
        [] | [b'-', ..] => refuse(NO_REVISION),
        [b'^', ..] | [.., b'^', b'!' | b'@' | b'-'] | [.., b'^', b'-', b'0'..=b'9'] => {
            refuse(NO_START)
        }
        _ => Ok(start),
    }
}

/// What stands before and after `..` or `...`. Dots between braces, as in `main^{/a..b}`, are text.
fn split_range(value: &[u8]) -> (&[u8], &[u8]) {
    let mut is_in_braces = false;
    for index in 0..value.len() {
        match &value[index..] {
            [b'^' | b'@', b'{', ..] => is_in_braces = true,
            [b'}', ..] => is_in_braces = false,
            [b'.', b'.', b'.', end @ ..] | [b'.', b'.', end @ ..] if !is_in_braces => {
                return (&value[..index], end);
            }
            _ => {}
        }
    }
    (value, b"")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::property::check;

    #[test]
    fn only_a_range_to_head_is_taken() {
        for (value, want) in [
            ("v1.2", Ok("v1.2")),
            ("v1.2..", Ok("v1.2")),
            ("main...HEAD", Ok("main")),
            ("@{u}..@", Ok("@{u}")),
            ("main^{/a..b}", Ok("main^{/a..b}")),
            (":/a..b", Ok(":/a..b")),
            ("main..work", Err(OTHER_END)),
            ("...main", Err(OTHER_END)),
            ("main....", Err(OTHER_END)),
            ("..", Err(NO_REVISION)),
            ("-x..", Err(NO_REVISION)),
            ("^main", Err(NO_START)),
            ("main^!", Err(NO_START)),
            ("main^-2", Err(NO_START)),
        ] {
            match (parse(value.as_bytes()), want) {
                (Ok(got), Ok(want)) => assert_eq!(got, want.as_bytes()),
                (Err(BadValue::Advised(_, got)), Err(want)) => assert_eq!(got, want),
                _ => panic!("{value}"),
            }
        }
    }

    #[test]
    fn no_revision_passes_for_an_option() {
        check(5_000, "- . .. ^ @ { } :/ HEAD a", |value| {
            assert!(!matches!(parse(value), Ok([] | [b'-', ..])));
        });
    }
}

//! Fills in the placeholders of a message, as in `cannot access %s`.
//!
//! A translation is untrusted input, so it never reaches `printf` or a similar formatter.

/// Supports `%s`, `%c`, `%%` and numbered placeholders such as `%2$s`. Returns `None` for any other
/// directive, an unused argument, or a placeholder without an argument.
pub fn fill(mut template: &[u8], arguments: &[&[u8]]) -> Option<Vec<u8>> {
    let mut text = Vec::new();
    let mut is_used = vec![false; arguments.len()];
    let mut unnumbered = 0..;
    loop {
        let index;
        (index, template) = match template {
            [] => return is_used.iter().all(|&is_used| is_used).then_some(text),
            [b'%', b's' | b'c', rest @ ..] => (unnumbered.next()?, rest),
            [b'%', digit @ b'1'..=b'9', b'$', b's' | b'c', rest @ ..] => {
                (usize::from(digit - b'1'), rest)
            }
            [b'%', b'%', rest @ ..] => {
                text.push(b'%');
                template = rest;
                continue;
            }
            [b'%', ..] => return None,
            [byte, rest @ ..] => {
                text.push(*byte);
                template = rest;
                continue;
            }
        };
        text.extend_from_slice(arguments.get(index)?);
        is_used[index] = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arguments_go_where_the_template_says() {
        let filled = |template: &str| fill(template.as_bytes(), &[b"%n", b"b"]);
        assert_eq!(filled("%s and '%c' 5%%").unwrap(), b"%n and 'b' 5%");
        assert_eq!(filled("%2$s, %1$s").unwrap(), b"b, %n");
        for damaged in [
            "%s", "%s%s%s", "%s%n%s", "%s%s%", "%1$s%3$s", "%0$s%s%s", "%9999s%s", "",
        ] {
            assert_eq!(filled(damaged), None, "{damaged}");
        }
    }

    #[test]
    fn any_template_gives_nothing_or_every_argument() {
        crate::property::check(20_000, "%s %c %1$s %2$s %3$s %% % $ %n a", |template| {
            let has = |text: &[u8], word: &[u8]| text.windows(word.len()).any(|part| part == word);
            assert!(
                fill(template, &[b"first", b"second"])
                    .is_none_or(|text| has(&text, b"first") && has(&text, b"second"))
            );
        });
    }
}

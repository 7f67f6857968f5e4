//! Makes text fit into fewer columns.

use super::width;
use crate::locale::Locale;

/// An extension is kept whole up to this width, with its dot and a closing quote.
const WIDEST_EXTENSION: usize = 8;

pub fn ellipsis(locale: &Locale) -> &'static str {
    locale.sign("…", "...")
}

fn ellipsis_width(locale: &Locale) -> usize {
    ellipsis(locale).chars().count()
}

/// Appends a name or a path with an ellipsis for its middle, in at most `room` columns.
pub fn push_without_middle(out: &mut Vec<u8>, text: &[u8], room: usize, locale: &Locale) {
    let charset = locale.charset();
    let width_of = |code: Option<u32>| code.and_then(|code| charset.width(code)).unwrap_or(0);
    let characters: Vec<_> = charset
        .characters(text)
        .map(|(character, bytes)| (bytes, width_of(character.code)))
        .collect();
    let room = room.saturating_sub(ellipsis_width(locale));
    let width_from_last = |sign: &[u8]| {
        let index = characters.iter().rposition(|(bytes, _)| *bytes == sign)?;
        Some(
            characters[index..]
                .iter()
                .map(|(_, width)| width)
                .sum::<usize>(),
        )
    };
    let extension = width_from_last(b".").filter(|&width| width <= WIDEST_EXTENSION);
    // The end of a path tells more than its start.
    let last_name = width_from_last(b"/").map(|width| width.clamp(room / 2, room * 3 / 4));
    let end_room = last_name
        .unwrap_or(room / 3)
        .max(extension.unwrap_or(0))
        .min(room);

    let count_within = |widths: &mut dyn Iterator<Item = usize>, mut left: usize| {
        let count = widths
            .take_while(|&width| left.checked_sub(width).map(|rest| left = rest).is_some())
            .count();
        (count, left)
    };
    let (end_count, spare) = count_within(
        &mut characters.iter().rev().map(|(_, width)| *width),
        end_room,
    );
    let (start, end) = characters.split_at(characters.len() - end_count);
    let (start_count, _) = count_within(
        &mut start.iter().map(|(_, width)| *width),
        room - end_room + spare,
    );
    out.extend(start[..start_count].iter().flat_map(|(bytes, _)| *bytes));
    out.extend_from_slice(ellipsis(locale).as_bytes());
    // An accent must not land on the ellipsis.
    out.extend(
        end.iter()
            .skip_while(|(_, width)| *width == 0)
            .flat_map(|(bytes, _)| *bytes),
    );
}

/// Ends the text from `start` with an ellipsis if it is wider than `room`. Its escape sequences all
/// stay, so that no colour or link is left open.
pub fn clip(out: &mut Vec<u8>, start: usize, room: usize, locale: &Locale) {
    if width::without_escapes(&out[start..], locale) <= room {
        return;
    }
    let text = out.split_off(start);
    let mut left = room.checked_sub(ellipsis_width(locale));
    for (bytes, width) in width::pieces(&text, locale) {
        match (width, left) {
            (None, _) => out.extend_from_slice(bytes),
            (Some(_), None) => {}
            (Some(width), Some(room)) => {
                left = room.checked_sub(width);
                out.extend_from_slice(if left.is_some() {
                    bytes
                } else {
                    ellipsis(locale).as_bytes()
                });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_middle_goes_and_the_extension_stays() {
        for (text, room, want) in [
            ("a_long_title_2026.pdf", 13, "a_long_t….pdf"),
            ("a_long_title_2026.pdf", 6, "a….pdf"),
            ("東京旅行の写真.zip", 10, "東京….zip"),
            ("/usr/share/certs/mozilla/root.crt", 17, "/usr/sh…/root.crt"),
            ("name", 0, "…"),
        ] {
            let mut out = Vec::new();
            push_without_middle(&mut out, text.as_bytes(), room, &Locale::fixed(true));
            assert_eq!(str::from_utf8(&out), Ok(want));
        }
    }

    #[test]
    fn a_clipped_line_keeps_its_escape_sequences() {
        let mut line = b"x\n\x1b[1mabcdef\x1b[0m g".to_vec();
        clip(&mut line, 2, 5, &Locale::fixed(false));
        assert_eq!(line, b"x\n\x1b[1mab...\x1b[0m");
    }
}

//! Makes text fit into fewer columns.

use super::width;
use crate::locale::Locale;

/// An extension is kept whole up to this width, with its dot and a closing quote.
const WIDEST_EXTENSION: usize = 8;

pub fn ellipsis(locale: &Locale) -> &'static str {
    locale.sign("…", "...")
}

/// The columns that an ellipsis takes.
pub fn ellipsis_width(locale: &Locale) -> usize {
    ellipsis(locale).chars().count()
}

/// Whether an ellipsis has taken the very start or the very end of a text.
pub fn lacks_an_end(text: &[u8], locale: &Locale) -> bool {
    let ellipsis = ellipsis(locale).as_bytes();
    text.starts_with(ellipsis) || text.ends_with(ellipsis)
}

/// What a terminal draws as one sign, with its width. An escape sequence is a cluster too.
pub type Cluster<'t> = (&'t [u8], usize);

pub fn clusters<'t>(text: &'t [u8], locale: &'t Locale) -> Vec<Cluster<'t>> {
    let clusters = width::clusters(text, locale);
    clusters
        .map(|(bytes, width)| (bytes, width.unwrap_or(0)))
        .collect()
}

/// How many clusters a name's extension has with its dot, if that is short enough to keep.
pub fn extension_length(clusters: &[Cluster<'_>]) -> usize {
    let extension = from_last(clusters, b".").filter(|end| width_of(end) <= WIDEST_EXTENSION);
    extension.map_or(0, <[_]>::len)
}

fn from_last<'c, 't>(clusters: &'c [Cluster<'t>], sign: &[u8]) -> Option<&'c [Cluster<'t>]> {
    Some(&clusters[clusters.iter().rposition(|(bytes, _)| *bytes == sign)?..])
}

fn width_of(clusters: &[Cluster<'_>]) -> usize {
    clusters.iter().map(|(_, width)| width).sum()
}

/// Appends a name or a path with an ellipsis for its middle, in at most `room` columns.
pub fn push_without_middle(out: &mut Vec<u8>, text: &[u8], room: usize, locale: &Locale) {
    let clusters = clusters(text, locale);
    let room = room.saturating_sub(ellipsis_width(locale));
    let extension = width_of(&clusters[clusters.len() - extension_length(&clusters)..]);
    // The end of a path tells more than its start.
    let last_name =
        from_last(&clusters, b"/").map(|end| width_of(end).clamp(room / 2, room * 3 / 4));
    let end_room = last_name.unwrap_or(room / 3).max(extension).min(room);

    let count_within = |widths: &mut dyn Iterator<Item = usize>, mut left: usize| {
        let count = widths
            .take_while(|&width| left.checked_sub(width).map(|rest| left = rest).is_some())
            .count();
        (count, left)
    };
    let (end_count, spare) = count_within(
        &mut clusters.iter().rev().map(|(_, width)| *width),
        end_room,
    );
    let (start, end) = clusters.split_at(clusters.len() - end_count);
    let (start_count, _) = count_within(
        &mut start.iter().map(|(_, width)| *width),
        room - end_room + spare,
    );
    out.extend(start[..start_count].iter().flat_map(|(bytes, _)| *bytes));
    out.extend_from_slice(ellipsis(locale).as_bytes());
    out.extend(end.iter().flat_map(|(bytes, _)| *bytes));
}

/// Ends the text from `start` with an ellipsis if it is wider than `room`. Its escape sequences all
/// stay, so that no colour or link is left open.
pub fn clip(out: &mut Vec<u8>, start: usize, room: usize, locale: &Locale) {
    if width::without_escapes(&out[start..], locale) <= room {
        return;
    }
    let text = out.split_off(start);
    let mut left = room.checked_sub(ellipsis_width(locale));
    for (bytes, width) in width::clusters(&text, locale) {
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
    fn no_cut_splits_what_is_drawn_as_one_sign() {
        let locale = Locale::fixed(true);
        for sign in [
            "👩\u{200d}👩\u{200d}👧",
            "👍🏽",
            "🇩🇪",
            "e\u{301}",
            "❤\u{fe0f}\u{200d}🔥",
        ] {
            let text = sign.repeat(30);
            for room in 1..25 {
                let (mut cut, mut clipped) = (Vec::new(), text.clone().into_bytes());
                push_without_middle(&mut cut, text.as_bytes(), room, &locale);
                clip(&mut clipped, 0, room, &locale);
                for out in [cut, clipped] {
                    assert_eq!(str::from_utf8(&out).unwrap().replace(sign, ""), "…");
                    assert!(width::without_escapes(&out, &locale) <= room);
                }
            }
        }
    }

    #[test]
    fn a_clipped_line_keeps_its_escape_sequences() {
        let mut line = b"x\n\x1b[1mabcdef\x1b[0m g".to_vec();
        clip(&mut line, 2, 5, &Locale::fixed(false));
        assert_eq!(line, b"x\n\x1b[1mab...\x1b[0m");
    }
}

//! LSR_OPTIONS: default options for a person at a terminal. Nothing in it can stop a listing.

use std::mem;

use super::field_list::FieldList;
use super::mistake::Mistake;
use super::parse::Reader;
use super::settings::{Settings, Sort};
use super::time_style;
use crate::config::SortKey;
use crate::diag::Diagnostics;
use crate::locale::Locale;
use crate::select::kind::Kinds;
use crate::sys::process;

/// The settings that the command line starts from, if the variable applies and is set.
pub fn read(is_terminal: bool, locale: &Locale, diagnostics: &Diagnostics<'_>) -> Option<Settings> {
    if !is_terminal || process::short_name() != b"lsr" {
        return None;
    }
    let value = process::nonempty_variable(c"LSR_OPTIONS")?;
    let warn =
        |mistake: Mistake| diagnostics.warn(&[b"ignoring part of LSR_OPTIONS: ", &mistake.message]);
    let (words, is_complete) = split(value);
    if !is_complete {
        warn(Mistake::plain(&[b"a quotation is not closed"]));
    }
    let mut settings = Settings::new(is_terminal);
    let mut reader = Reader::new(&words, &mut settings, diagnostics);
    loop {
        match reader.read() {
            Err(mistake) => warn(mistake),
            Ok(()) if reader.settings.query.take().is_some() => {
                warn(Mistake::plain(&[b"an option that lists nothing"]));
            }
            Ok(()) => break,
        }
    }
    for operand in mem::take(&mut settings.operands) {
        warn(Mistake::plain(&[
            &diagnostics.quote(operand),
            b" is not an option",
        ]));
    }
    if let Some(Err(mistake)) = settings
        .time_style
        .map(|style| time_style::parse(style, locale, diagnostics))
    {
        settings.time_style = None;
        warn(mistake);
    }
    settings.stored_format = settings.format.take();
    settings.default_grouping = settings.grouping.take();
    settings.edits_fields = false;
    settings.asks_for_sizes = false;
    settings.format_before_x = None;
    Some(settings)
}

/// A view that ranks all that there is takes only its looks from the stored options. An order, a
/// filter or a layout that suits a listing would give it a wrong answer.
pub fn give_way(stored: &mut Settings, typed: &Settings) {
    if !typed.usage && typed.ranking.is_none() {
        return;
    }
    stored.sort = Sort::default();
    stored.reversed = false;
    stored.default_grouping = None;
    stored.stored_format = None;
    stored.recursive = false;
    stored.flat = false;
    stored.switch_tree(false);
    // What is new among the files that one cares for is still a fair question.
    if typed
        .ranking
        .is_some_and(|ranking| ranking.key == SortKey::Time)
    {
        return;
    }
    stored.ignored.clear();
    stored.hidden.clear();
    stored.matched.clear();
    stored.names.clear();
    stored.kinds = Kinds::empty();
    stored.filters.clear();
    stored.links = None;
    stored.git_ignore = false;
    stored.git_changed = false;
    stored.only_files = false;
    stored.switches.only_directories = false;
    if stored.fields.is_chosen() {
        stored.fields = FieldList::default();
    }
}

/// Splits at blanks, except between single or double quotes. Also says whether every quotation is
/// closed; a word in which one is not is left out.
fn split(value: &[u8]) -> (Vec<&'static [u8]>, bool) {
    let mut words = Vec::new();
    let mut word: Option<Vec<u8>> = None;
    let mut quote = None;
    for &byte in value.iter().chain(b" ") {
        match (quote, byte) {
            (None, b' ' | b'\t' | b'\n') => words.extend(word.take().map(|word| &*word.leak())),
            (None, b'\'' | b'"') => {
                word.get_or_insert_default();
                quote = Some(byte);
            }
            (Some(open), _) if byte == open => quote = None,
            _ => word.get_or_insert_default().push(byte),
        }
    }
    (words, quote.is_none())
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn quotes_hold_words_together() {
        let (words, is_complete) = split(b" -l\t--time-style='+%F \"%R'x \"\" 'open");
        assert_eq!(words, [&b"-l"[..], b"--time-style=+%F \"%Rx", b""]);
        assert!(!is_complete);
    }
}

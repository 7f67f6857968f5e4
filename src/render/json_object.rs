//! Writes the keys and values of one JSON object.

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::bytes::number;
use crate::entry::Timestamp;
use crate::locale::calendar::{Date, SECONDS_PER_DAY};
use crate::text::width;

pub struct Object<'a>(&'a mut Vec<u8>);

/// Writes one item of a list.
type Push<T> = fn(&mut Vec<u8>, T);

impl<'a> Object<'a> {
    pub fn open(out: &'a mut Vec<u8>) -> Self {
        out.push(b'{');
        Self(out)
    }

    pub fn close(self) {
        self.0.push(b'}');
    }

    /// Writes `key`, and returns the output buffer for a value that needs no escaping.
    pub fn value(&mut self, key: &str) -> &mut Vec<u8> {
        self.key(key, "")
    }

    /// Writes a time in RFC 3339 and UTC, or `null` if it is unknown or outside the years that RFC
    /// 3339 allows.
    pub fn time(&mut self, key: &str, time: Timestamp) {
        push_time(self.key(key, ""), time);
    }

    /// Writes whole seconds since 1970 under a key that ends with `_epoch`, or `null` for an
    /// unknown time.
    pub fn epoch(&mut self, key: &str, time: Timestamp) {
        let out = self.key(key, "_epoch");
        if time == Timestamp::UNKNOWN {
            return out.extend_from_slice(b"null");
        }
        number::push(out, time.seconds);
    }

    pub fn time_and_epoch(&mut self, key: &str, time: Timestamp) {
        self.time(key, time);
        self.epoch(key, time);
    }

    pub fn null(&mut self, key: &str) {
        self.value(key).extend_from_slice(b"null");
    }

    pub fn list<T>(&mut self, key: &str, items: impl Iterator<Item = T>, push: Push<T>) {
        let out = self.key(key, "");
        out.push(b'[');
        for (index, item) in items.enumerate() {
            if index > 0 {
                out.push(b',');
            }
            push(out, item);
        }
        out.push(b']');
    }

    pub fn texts(&mut self, key: &str, texts: &mut dyn Iterator<Item = &[u8]>) {
        self.list(key, texts, push_text);
    }

    fn key(&mut self, key: &str, suffix: &str) -> &mut Vec<u8> {
        let comma = if self.0.ends_with(b"{") { "" } else { "," };
        for part in [comma, "\"", key, suffix, "\":"] {
            self.0.extend_from_slice(part.as_bytes());
        }
        self.0
    }

    pub fn number(&mut self, key: &str, value: impl itoa::Integer) {
        number::push(self.key(key, ""), value);
    }

    pub fn number_or_null(&mut self, key: &str, value: Option<u64>) {
        match value {
            Some(value) => self.number(key, value),
            None => self.null(key),
        }
    }

    pub fn text_or_null(&mut self, key: &str, text: Option<&[u8]>) {
        match text {
            Some(text) => self.text(key, text),
            None => self.null(key),
        }
    }

    pub fn text(&mut self, key: &str, text: &[u8]) {
        push_text(self.key(key, ""), text);
    }

    /// Writes a name. If it is not UTF-8, a second key gets its exact bytes.
    pub fn file_name(&mut self, key: &str, name: &[u8]) {
        self.text(key, name);
        if str::from_utf8(name).is_err() {
            push_text(
                self.key(key, "_base64"),
                BASE64_STANDARD.encode(name).as_bytes(),
            );
        }
    }
}

/// Invalid UTF-8 becomes U+FFFD. Control characters are escaped, so none reaches a terminal.
fn push_text(out: &mut Vec<u8>, text: &[u8]) {
    let is_plain = |byte: &&u8| matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\');
    let (plain, rest) = text.split_at(text.iter().take_while(is_plain).count());
    out.push(b'"');
    out.extend_from_slice(plain);
    for character in String::from_utf8_lossy(rest).chars() {
        let is_control = matches!(character, '\0'..='\u{9f}' | '\u{2028}' | '\u{2029}');
        match character {
            '"' | '\\' => out.extend_from_slice(&[b'\\', character as u8]),
            ' '..='~' => out.push(character as u8),
            _ if is_control || width::is_bidi_control(character) => {
                out.extend_from_slice(b"\\u");
                number::push_bits(out, character.into(), 4, 4);
            }
            _ => out.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
    out.push(b'"');
}

fn push_time(out: &mut Vec<u8>, time: Timestamp) {
    let date = Date::from_days(time.seconds.div_euclid(SECONDS_PER_DAY));
    let second = time.seconds.rem_euclid(SECONDS_PER_DAY);
    if time == Timestamp::UNKNOWN || !(0..=9999).contains(&date.year) {
        return out.extend_from_slice(b"null");
    }
    let mut push = |before: u8, number: i64, digits: usize| {
        out.push(before);
        number::push_padded(out, number as u64, digits, b'0');
    };
    push(b'"', date.year, 4);
    push(b'-', date.month.into(), 2);
    push(b'-', date.day.into(), 2);
    push(b'T', second / 3600, 2);
    push(b':', second / 60 % 60, 2);
    push(b':', second % 60, 2);
    push(b'.', time.nanoseconds.into(), 9);
    out.extend_from_slice(b"Z\"");
}

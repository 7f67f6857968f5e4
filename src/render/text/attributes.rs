//! `--extended`: a line below an entry's row for each of its extended attributes. ACLs and
//! capabilities are shown as getfacl and getcap print them.

use super::Text;
use crate::bytes::number;
use crate::entry::{Attribute, Owners};
use crate::facts::Facts;
use crate::row::Row;
use crate::text::quote::{Quoter, Style};
use crate::text::theme::Role;
use crate::text::width;
use crate::xattr::DecodedAttribute;

/// For a longer value that is not text, only the length is shown.
const MOST_HEX_BYTES: usize = 32;
const INDENT: usize = 2;

impl Text<'_> {
    pub(super) fn attribute_lines(&mut self, row: &Row<'_>, owners: &Owners) {
        let theme = self.columns.theme();
        if row.is_mixed_in(Facts::ATTRIBUTES) {
            self.start_attribute_line();
            self.out.paint(theme, Role::Note, b"mixed attributes");
            self.end_line();
        }
        for attribute in row.attributes() {
            let Some(decoded) = DecodedAttribute::of(attribute) else {
                self.start_attribute_line();
                let name = self.escaped(Style::Escape, attribute.name);
                self.out.paint(theme, Role::Note, &name);
                self.out.push(b" = ");
                self.push_value(attribute);
                self.end_line();
                continue;
            };
            let prefix: &[u8] = match decoded {
                DecodedAttribute::DefaultAcl(_) => b"default:",
                _ => b"",
            };
            for line in decoded.lines(owners, true) {
                self.start_attribute_line();
                self.out.push(prefix);
                width::push_harmless(&mut self.out.buffer, &line, self.locale);
                self.end_line();
            }
        }
    }

    fn start_attribute_line(&mut self) {
        self.dired.indent(&mut self.out);
        self.out.pad(self.columns.room_before_name());
        self.push_trunks();
        self.out.pad(self.names.indent() + INDENT);
    }

    /// Quotes `text`, with octal escapes for bidi controls, which quoting takes for printable.
    fn escaped(&self, style: Style, text: &[u8]) -> Vec<u8> {
        let quoted = Quoter::new(style, b"", self.locale).quoted(text);
        let mut escaped = Vec::new();
        for (character, bytes) in self.locale.charset().characters(&quoted) {
            let character = character.code.and_then(char::from_u32);
            if !character.is_some_and(width::is_bidi_control) {
                escaped.extend_from_slice(bytes);
                continue;
            }
            for &byte in bytes {
                escaped.push(b'\\');
                number::push_bits(&mut escaped, byte.into(), 3, 3);
            }
        }
        escaped
    }

    fn push_value(&mut self, attribute: &Attribute<'_>) {
        let Some(value) = attribute.value else {
            return self.out.push(b"?");
        };
        // Programs in C often store a string with its NUL.
        let text = value.strip_suffix(b"\0").unwrap_or(value);
        if !text.contains(&0) {
            let escaped = self.escaped(Style::C, text);
            return self.out.push(&escaped);
        }
        let out = &mut self.out.buffer;
        if value.len() <= MOST_HEX_BYTES {
            out.extend_from_slice(b"0x");
            for &byte in value {
                number::push_bits(out, byte.into(), 4, 2);
            }
        } else {
            number::push(out, value.len() as u64);
            out.extend_from_slice(b" bytes");
        }
    }
}

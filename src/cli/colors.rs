//! The colours of names: LS_COLORS, or the defaults that apply without it.

use crate::diag::Diagnostics;
use crate::locale::{Domain, Locale};
use crate::sys::process::{nonempty_variable, variable};
use crate::text::glob::Glob;
use crate::text::ls_colors::{LsColors, Unparsable};
use crate::text::theme::{Role, Theme};

/// The values of TERM for which GNU uses its built-in colours.
const COLOR_TERMINALS: &[u8] =
    b"xterm* *color* screen* tmux* linux rxvt* Eterm ansi con[0-9]*x[0-9]* cons25 console \
    cygwin *direct* dtterm gnome hurd jfbterm konsole kterm linux-c mlterm putty st terminator vt100 vt220";

/// GNU gives set-ID files and open directories backgrounds, on which they are hard to read in many
/// schemes. `--pretty` reverses and underlines the terminal's own hues instead.
const PRETTY_DEFAULTS: &[u8] = b"su=01;07;31:sg=01;07;33:ow=01;04;34:tw=01;34:st=01;34:";

pub fn is_dumb_terminal() -> bool {
    variable(c"TERM") == Some(b"dumb")
}

pub fn of_names(
    theme: Option<&Theme>,
    is_pretty: bool,
    locale: &Locale,
    diagnostics: &Diagnostics<'_>,
) -> Option<LsColors> {
    let pretty = theme.filter(|_| is_pretty);
    let value = match nonempty_variable(c"LS_COLORS") {
        Some(value) => value,
        None if pretty.is_some() || terminal_has_color(locale) => b"",
        None => return None,
    };
    let value = match theme.filter(|theme| !theme.for_names.is_empty()) {
        Some(theme) => &[value, &theme.for_names].concat(),
        None => value,
    };
    let parsed = match pretty {
        Some(theme) => LsColors::parse(&with_pretty_defaults(value, theme)),
        None => LsColors::parse(value),
    };
    if let Err(Unparsable(key)) = &parsed {
        if let Some(key) = key {
            diagnostics.warn(&[&diagnostics.format(
                Domain::Coreutils,
                "unrecognized prefix: %s",
                &[&diagnostics.quote(key)],
            )]);
        }
        let english = b"unparsable value for LS_COLORS environment variable";
        diagnostics.warn(&[&diagnostics.translate(Domain::Coreutils, english)]);
    }
    parsed.ok()
}

fn terminal_has_color(locale: &Locale) -> bool {
    let is_known = |terminal| {
        let mut patterns = COLOR_TERMINALS.split(|&byte| byte == b' ');
        patterns.any(|known| Glob::new(known, true).matches(terminal, locale))
    };
    nonempty_variable(c"COLORTERM").is_some() || nonempty_variable(c"TERM").is_some_and(is_known)
}

/// The later of two entries wins, so defaults go before LS_COLORS and the user's own choice after
/// it.
fn with_pretty_defaults(value: &[u8], theme: &Theme) -> Vec<u8> {
    let broken = theme.codes(Role::BrokenLink).unwrap_or(b"0");
    if theme.is_chosen(Role::BrokenLink) {
        [PRETTY_DEFAULTS, value, b":or=", broken].concat()
    } else {
        [PRETTY_DEFAULTS, b"or=", broken, b":", value].concat()
    }
}

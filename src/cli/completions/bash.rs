//! The completion for bash.

use super::script::{Script, offered};
use crate::cli::option::Opt;
use crate::cli::table;

const INDENT: &[u8] = b"        ";
/// Marks each point of the template where generated text goes.
const GAP: u8 = b'~';

pub fn script() -> Script {
    let gaps: [fn(&mut Script, &Opt); 3] =
        [push_candidates, push_values, push_if_value_is_required];
    let mut pieces = include_bytes!("bash.template").split(|&byte| byte == GAP);
    let mut script = Script::default();
    for (fill, piece) in gaps.iter().zip(&mut pieces) {
        script.push(&[piece]);
        table::all().for_each(|option| fill(&mut script, option));
    }
    script.push(&[pieces.next().unwrap_or_default()]);
    script
}

fn push_spellings(script: &mut Script, option: &Opt, separator: &[u8]) {
    script.push(&[INDENT]);
    if let Some(letter) = option.short {
        script.push(&[
            b"-",
            &[letter],
            if option.long.is_empty() {
                b""
            } else {
                separator
            },
        ]);
    }
    if !option.long.is_empty() {
        script.push(&[b"--", option.long.as_bytes()]);
    }
}

fn push_candidates(script: &mut Script, option: &Opt) {
    push_spellings(script, option, b" ");
    if option.requires_value() {
        script.push(&[b"="]);
    }
    if let Some(opposite) = option.opposite() {
        script.push(&[b" --", &opposite]);
    }
    script.push(&[b"\n"]);
}

fn push_values(script: &mut Script, option: &Opt) {
    let words = offered(option);
    if option.placeholder() == Some("OWNER") {
        push_spellings(script, option, b"|");
        script.push(&[b") values=$(compgen -u) ;;\n"]);
    } else if option.placeholder() == Some("REV") {
        push_spellings(script, option, b"|");
        script.push(&[b") _lsr_revisions \"$2\" \"$3\"; return ;;\n"]);
    } else if !words.is_empty() {
        push_spellings(script, option, b"|");
        script.push(&[b") values='", &words, b"' ;;\n"]);
    }
}

fn push_if_value_is_required(script: &mut Script, option: &Opt) {
    if option.requires_value() {
        push_spellings(script, option, b"|");
        script.push(&[b") return 0 ;;\n"]);
    }
}

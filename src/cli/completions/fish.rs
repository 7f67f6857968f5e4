//! The completion for fish.

use super::script::{Script, offered};
use crate::cli::option::Opt;
use crate::cli::table;

const COMMAND: &[u8] = b"complete -c lsr";

const FUNCTIONS: &[u8] = b"\
# Offers each argument as the last item of a list, after its sign if it has one.
function __lsr_list
    set -l before (commandline -ct | string replace -r -- '^--[^=]*=' '' | string replace -r '[a-z]*$' '')
    printf '%s\\n' \"$before\"$argv
end

function __lsr_revisions
    echo HEAD
    command -q git; and git for-each-ref --format='%(refname:lstrip=2)' refs/heads refs/tags refs/remotes 2>/dev/null
end

";

pub fn script() -> Script {
    let mut script = Script::default();
    script.push(&[
        b"# fish completion for lsr, from `lsr --completions=fish`.\n\n",
        FUNCTIONS,
    ]);
    for option in table::all() {
        if let Some(letter) = option.short {
            script.push(&[COMMAND, b" -s ", &[letter]]);
            // An optional value can only follow the long form's `=`.
            finish(&mut script, option, option.requires_value());
        }
        if !option.long.is_empty() {
            script.push(&[COMMAND, b" -l ", option.long.as_bytes()]);
            finish(&mut script, option, option.placeholder().is_some());
        }
        if let Some(opposite) = option.opposite() {
            script.push(&[
                COMMAND,
                b" -l ",
                &opposite,
                b" -d 'undo --",
                option.long.as_bytes(),
                b"'\n",
            ]);
        }
    }
    script
}

fn finish(script: &mut Script, option: &Opt, has_value: bool) {
    if has_value {
        script.push(&[if option.requires_value() {
            b" -x"
        } else {
            b" -f"
        }]);
        let words = offered(option);
        if option.placeholder() == Some("OWNER") {
            script.push(&[b" -a '(__fish_complete_users)'"]);
        } else if option.placeholder() == Some("REV") {
            script.push(&[b" -a '(__lsr_revisions)'"]);
        } else if option.takes_list() {
            script.push(&[b" -a '(__lsr_list ", &words, b")'"]);
        } else if !words.is_empty() {
            script.push(&[b" -a '", &words, b"'"]);
        }
    }
    script.push(&[b" -d '"]);
    script.push_quoted(option.summary, b"\\'");
    script.push(&[b"'\n"]);
}

//! The completion for zsh.

use super::script::{Script, offered};
use crate::cli::option::Opt;
use crate::cli::table;

const HEAD: &[u8] = b"\
#compdef lsr
# zsh completion for lsr, from `lsr --completions=zsh`.

# Completes the last item of a list, after its sign if it has one.
_lsr_list() {
  compset -P '*,'
  compset -P '[+-]'
  compadd -qS , \"$@\"
}

_lsr_revisions() {
  compadd \"$@\" - HEAD ${(f)\"$(git for-each-ref --format='%(refname:lstrip=2)' refs/heads refs/tags refs/remotes 2>/dev/null)\"}
}

_arguments -s -S \\
";
/// `*` lets an option repeat, since an alias may already contain it.
const START: &[u8] = b"  '*-";
const END: &[u8] = b"' \\\n";

pub fn script() -> Script {
    let mut script = Script::default();
    script.push(&[HEAD]);
    for option in table::all() {
        let is_required = option.requires_value();
        if let Some(letter) = option.short {
            script.push(&[START, &[letter]]);
            // An optional value can only follow the long form's `=`.
            finish(&mut script, option, if is_required { b"+" } else { b"" });
        }
        if !option.long.is_empty() {
            script.push(&[START, b"-", option.long.as_bytes()]);
            let joint: &[u8] = match option.placeholder() {
                None => b"",
                Some(_) if is_required => b"=",
                Some(_) => b"=-",
            };
            finish(&mut script, option, joint);
        }
        if let Some(opposite) = option.opposite() {
            script.push(&[
                START,
                b"-",
                &opposite,
                b"[undo --",
                option.long.as_bytes(),
                b"]",
                END,
            ]);
        }
    }
    script.push(&[b"  '*:file:_files'\n"]);
    script
}

/// `joint` says how a value is attached, and is empty if none can be.
fn finish(script: &mut Script, option: &Opt, joint: &[u8]) {
    script.push(&[joint, b"["]);
    script.push_quoted(option.summary, b"[]");
    script.push(&[b"]"]);
    if let Some(placeholder) = option.placeholder().filter(|_| !joint.is_empty()) {
        let colons: &[u8] = if option.requires_value() { b":" } else { b"::" };
        script.push(&[colons, placeholder.as_bytes(), b":"]);
        match offered(option) {
            _ if placeholder == "OWNER" => script.push(&[b"_users"]),
            _ if placeholder == "REV" => script.push(&[b"_lsr_revisions"]),
            words if words.is_empty() => script.push(&[b" "]),
            words if option.takes_list() => script.push(&[b"_lsr_list - ", &words]),
            words => script.push(&[b"(", &words, b")"]),
        }
    }
    script.push(&[END]);
}

//! The committed completions, in the real shells.

use crate::env::{Sandbox, require};

/// What is typed after `lsr`, and what Tab must make of its last word.
const CASES: [(&str, &str); 25] = [
    ("--fields=+in", "--fields=+inode"),
    ("--fields=+size,-perm", "--fields=+size,-permissions"),
    ("--type=file,br", "--type=file,broken"),
    ("--newer=yes", "--newer=yesterday"),
    ("--almost", "--almost-all"),
    ("-l --octal", "--octal-permissions"),
    ("--sort=ex", "--sort=extension"),
    ("--sort ex", "extension"),
    ("--format=lo", "--format=long"),
    ("--time-style=rel", "--time-style=relative"),
    ("--color=ne", "--color=never"),
    ("--no-hea", "--no-header"),
    ("--fields=perm", "--fields=permissions"),
    ("--fields=size,perm", "--fields=size,permissions"),
    ("--git-changed=fea", "--git-changed=feature/one"),
    ("--git-changed=v1", "--git-changed=v1.0"),
    ("--git-changed=orig", "--git-changed=origin/main"),
    // The name of a branch is never run.
    ("--git-changed=odd", "--git-changed=odd$(false)`false`"),
    ("exa", "example.txt"),
    ("-la two", "two words"),
    ("--sort=size exa", "example.txt"),
    // An optional value cannot be the next word, so that is a file.
    ("--color ne", "news.txt"),
    ("-F ne", "news.txt"),
    ("-- --alm", "--almanac"),
    // A number is not a file.
    ("-w exa", "exa"),
];

/// `script` must complete each line of `../typed`, and print the last word of each result.
fn check(shell: &str, script: &str) {
    let sandbox = Sandbox::new();
    sandbox.files("", ["example.txt", "news.txt", "two words", "--almanac"]);
    sandbox.sh(
        "git init -q; git -c user.name=T -c user.email=t@example.invalid commit -q --allow-empty -m start
        git branch feature/one; git branch 'odd$(false)`false`'; git tag v1.0
        git update-ref refs/remotes/origin/main HEAD",
    );
    sandbox.link(
        "../completions",
        concat!(env!("CARGO_MANIFEST_DIR"), "/completions"),
    );
    sandbox.write(
        "../typed",
        CASES.map(|(typed, _)| format!("lsr {typed}\n")).concat(),
    );
    sandbox.write("../script", script);
    let output = sandbox.sh(&format!("timeout 60 {shell} ../script"));
    let completed: Vec<_> = CASES
        .iter()
        .map(|(typed, _)| *typed)
        .zip(output.lines())
        .collect();
    assert_eq!(completed, CASES);
}

#[test]
fn the_program_prints_the_committed_files() {
    for (shell, committed) in [
        ("bash", include_str!("../../completions/lsr.bash")),
        ("zsh", include_str!("../../completions/_lsr")),
        ("fish", include_str!("../../completions/lsr.fish")),
    ] {
        assert_eq!(
            Sandbox::new().ls("--completions").args([shell]).text(),
            committed
        );
    }
}

#[test]
fn bash() {
    require!(Program("bash"), Program("git"));
    // With -i, bash edits lines even from a pipe. setsid keeps it off the terminal that runs the tests.
    check(
        "bash --norc",
        r#"
        {
            echo 'source ../completions/lsr.bash; lsr() { printf "%s\n" "${@: -1}"; }'
            sed 's/$/\t/' ../typed
        } | INPUTRC=/dev/null setsid -w bash --norc -i
        "#,
    );
}

#[test]
fn zsh() {
    require!(Program("zsh"), Program("git"));
    check(
        "zsh -f",
        r#"
        zmodload zsh/zpty
        zpty shell TERM=dumb zsh -f -i
        zpty -w shell 'fpath=(~/completions $fpath); autoload compinit; compinit -u -D; bindkey -e'
        zpty -w shell 'lsr() { print -r -- $@[-1] >>~/completed }; PS1=ready$((1 + 1))'
        zpty -r shell screen '*ready2*'
        for line in ${(f)"$(<../typed)"}; do
            zpty -w shell $line$'\t'
            zpty -r shell screen '*ready2*'
        done
        zpty -w shell exit
        zpty -r shell >/dev/null
        cat ~/completed
        "#,
    );
}

#[test]
fn fish() {
    require!(Program("fish"), Program("git"));
    check(
        "fish --no-config",
        r#"
        source ../completions/lsr.fish
        for line in (cat ../typed)
            set -l candidates (complete --do-complete $line | cut -f1)
            set -q candidates[1]; or set candidates (string split ' ' -- $line)[-1]
            printf '%s\n' "$candidates"
        end
        "#,
    );
}

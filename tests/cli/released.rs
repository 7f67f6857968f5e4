//! What lsr 0.1.0's own options printed to a pipe. Scripts may rely on it, so it must not change.
//! The default colours of columns and the choice of icons are a matter of taste, and are left out.

use std::fmt::Write;

use serde_json::{Map, Value};

use crate::env::{Output, Recording, Sandbox, Source, require};
use crate::recorded::{fixture, parse};

/// Later releases may add others.
const JSON_KEYS: &str = "path name type size blocks mode links inode uid gid user group \
    atime mtime ctime btime target git error path_base64 name_base64 target_base64";

/// Keeps the released keys of each object, and blanks the values that depend on the machine.
fn mask_json(title: &str, output: Output) -> Output {
    if !title.contains("--json") {
        return output;
    }
    let mut masked = String::new();
    for line in str::from_utf8(&output.stdout).unwrap().lines() {
        let object: Map<String, Value> = serde_json::from_str(line).unwrap();
        let is_directory = object["type"] == "directory";
        for key in JSON_KEYS.split(' ') {
            let Some(value) = object.get(key) else {
                continue;
            };
            let varies = match key {
                "blocks" | "inode" | "uid" | "gid" | "user" | "group" => true,
                "atime" | "ctime" | "btime" => true,
                "links" | "mtime" => is_directory,
                "size" => is_directory && !title.contains("--total-size"),
                _ => false,
            };
            match value {
                Value::Number(_) if varies => write!(masked, "{key}=NUMBER "),
                Value::String(_) | Value::Null if varies => write!(masked, "{key}=TEXT "),
                _ => write!(masked, "{key}={value} "),
            }
            .unwrap();
        }
        masked.pop();
        masked.push('\n');
    }
    Output::new(masked, output.stderr, output.status)
}

fn replay(topic: &str, sandbox: &Sandbox) {
    let mut recording = Recording::open(topic, Source::Release);
    recording.mask = mask_json;
    for line in recording.titles() {
        let ls = parse(sandbox, &line, Source::Release);
        let ls = ls.env("PATH", std::env::var_os("PATH").unwrap());
        recording.check(&line, &ls.env("GIT_CONFIG_NOSYSTEM", "1"));
    }
    recording.finish();
}

#[test]
fn options() {
    replay("released/options", &fixture());
}

#[test]
fn json() {
    replay("released/json", &fixture());
}

#[test]
fn git() {
    require!(Program("git"));
    let sandbox = Sandbox::new();
    sandbox.file("outside/file", 0);
    sandbox.sh("git init -q work && cd work
        mkdir calm busy build fresh
        for name in clean edited staged both calm/file busy/file; do echo $name >$name; done
        printf '%s\\n' build '*.o' >.gitignore
        git add . && git -c user.name=Test -c user.email=test@example.invalid commit -qm start
        for name in staged both added; do echo more >>$name; git add $name; done
        for name in edited both busy/file untracked fresh/file main.o build/file; do echo last >>$name; done
        touch -d @1583298367 * */*");
    replay("released/git", &sandbox);
}

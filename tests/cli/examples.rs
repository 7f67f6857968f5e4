//! Every example of the README, the docs, the help and the manual, in the home that
//! `docs/example-home.sh` makes. `LSR_UPDATE_DOCS=1` rewrites the outputs that the pages show.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use crate::env::{Ls, Output, Sandbox, find_program, is_on, lsr, require};
use crate::views::without_escapes;

const PROJECT: &str = "src/orbit";

fn home() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.sh(concat!(
        "HOME=$PWD ",
        env!("CARGO_MANIFEST_DIR"),
        "/docs/example-home.sh"
    ));
    sandbox.link("../bin/lsr", lsr());
    sandbox
}

fn pages() -> Vec<PathBuf> {
    let top = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(top.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|end| end == "md"));
    pages.chain([top.join("README.md")]).collect()
}

fn script(home: &Sandbox, script: &str) -> Ls {
    let path = format!(
        "{}:{}",
        home.path("../bin").display(),
        std::env::var("PATH").unwrap()
    );
    let ls = home
        .ls("-c")
        .args([script])
        .locale("C.UTF-8")
        .inside(PROJECT);
    ls.env("PATH", path)
        .env("HOME", home.path(""))
        .env("GIT_CONFIG_NOSYSTEM", "1")
}

/// What it prints, if it succeeds in silence.
#[track_caller]
fn run(script: Ls, shell: &str) -> String {
    let script = script.named(shell);
    let output: Output = script.run_program(&find_program(shell).unwrap());
    assert!(
        output.status == 0 && output.stderr.is_empty(),
        "{script}: {output:?}"
    );
    output.text()
}

/// The blocks of a page that are fenced as `language`.
fn blocks<'p>(page: &'p str, language: &str) -> Vec<&'p str> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .collect()
}

/// The code within a text's sentences and tables.
fn spans(text: &str) -> Vec<String> {
    let prose = text.split("```").step_by(2);
    let spans = prose.flat_map(|prose| prose.split('`').skip(1).step_by(2));
    spans.map(|span| span.replace("\\|", "|")).collect()
}

#[test]
fn the_outputs_that_are_shown_are_real() {
    require!(
        Program("git"),
        Program("bash"),
        Program("jq"),
        Locale("C.UTF-8")
    );
    let home = home();
    let blocks_of = |name| fs::metadata(home.path(name)).unwrap().blocks();
    require!(That(
        "blocks as on ext4",
        blocks_of("src") == 8 && blocks_of("work/run.sh") == 8 && !home.marks_new_files()
    ));
    let mut count = 0;
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        let mut updated = page.clone();
        for block in blocks(&page, "console") {
            let session = |command: &str| {
                let screen = run(
                    script(&home, &format!("set -o pipefail; {command}")).on_terminal(100),
                    "bash",
                );
                let screen = without_escapes(&screen);
                // What is free depends on the machine.
                let lines = screen.lines().map(|line| match line.strip_suffix(" free") {
                    Some(rest) => format!("{} ... free\n", rest.rsplit_once(' ').unwrap().0),
                    None => format!("{}\n", line.trim_end()),
                });
                format!("$ {command}\n{}", lines.collect::<String>())
            };
            let sessions: Vec<_> = block
                .lines()
                .filter_map(|line| line.strip_prefix("$ "))
                .map(session)
                .collect();
            count += sessions.len();
            updated = updated.replacen(
                &format!("```console\n{block}```"),
                &format!("```console\n{}```", sessions.join("\n")),
                1,
            );
        }
        if is_on("LSR_UPDATE_DOCS") {
            fs::write(&path, &updated).unwrap();
        } else {
            assert!(
                updated == page,
                "{}: {}",
                path.display(),
                Output::difference(&updated, &page)
            );
        }
    }
    assert!(count >= 15);
}

/// The blocks that build or install are fenced as `shell`, and are left to `.ci/run`.
#[test]
fn the_scripts_run() {
    require!(
        Program("git"),
        Program("bash"),
        Program("zsh"),
        Program("fish"),
        Program("jq"),
        Program("less")
    );
    let home = home();
    let mut count = 0;
    for page in pages().iter().map(|path| fs::read_to_string(path).unwrap()) {
        // An alias or a variable is tried out too.
        let end = "\nfor name in $(compgen -aA function -X '_*'); do eval $name src; done\nlsr -l --pretty=always";
        for block in blocks(&page, "sh") {
            run(
                script(
                    &home,
                    &format!("set -eo pipefail; shopt -s expand_aliases\n{block}{end}"),
                ),
                "bash",
            );
            count += 1;
        }
        for shell in ["zsh", "fish"] {
            for block in blocks(&page, shell) {
                run(script(&home, block), shell);
            }
        }
    }
    assert!(count >= 5);
}

#[test]
fn the_commands_in_sentences_tables_the_help_and_the_manual_run() {
    require!(Program("git"), Program("bash"));
    let home = home();
    let mut commands: BTreeSet<String> = pages()
        .iter()
        .flat_map(|path| spans(&fs::read_to_string(path).unwrap()))
        .collect();
    let help = home.ls("--help").text();
    commands.extend(
        help.lines()
            .filter_map(|line| Some(line.strip_prefix("  ")?.split("  ").next()?.to_owned())),
    );
    let (_, manual) = include_str!("../../man/lsr.1")
        .split_once(".SH EXAMPLES")
        .unwrap();
    let bold = manual.lines().filter_map(|line| line.strip_prefix(".B "));
    commands.extend(bold.map(|line| line.replace("\\-", "-").replace("\\(aq", "'")));
    commands.retain(|command| command.starts_with("lsr -") || command.contains("| lsr -"));
    // The table of searches has a test of its own.
    let searches: Vec<_> = searches().into_iter().flat_map(spans).collect();
    commands.retain(|command| !searches.contains(command));
    assert!(commands.len() >= 25);
    for command in commands {
        run(
            script(&home, &format!("set -o pipefail; {command}")).on_terminal(100),
            "bash",
        );
    }
}

#[test]
fn the_recipes_delete_archive_and_copy_the_matches_and_nothing_else() {
    require!(Program("git"), Program("bash"), Program("tar"));
    let home = home();
    home.files("work", ["-rf.c", "two\nlines.c", "-f.o", "app/a b.o"]);
    let sh = |command: &str| {
        run(
            script(&home, &format!("set -eo pipefail; {command}")),
            "bash",
        )
    };
    let files = |place: &str, test: &str| {
        sh(&format!(
            "cd ~/{place}; find . ! -type d {test} -print0 | sort -z"
        ))
    };
    let (sources, kept) = (
        files("work", "-name '*.c'"),
        files("work", "! -name '*.o' ! -path '*/node_modules/*'"),
    );
    let recipes = blocks(include_str!("../../docs/finding.md"), "sh");
    assert_eq!(recipes.len(), 3);
    recipes.into_iter().for_each(|recipe| _ = sh(recipe));
    sh("mkdir ~/unpacked; tar xf ~/sources.tar -C ~/unpacked");
    assert_eq!(sources.matches('\0').count(), 4);
    assert_eq!(files("unpacked", ""), sources);
    assert_eq!(files("copies", ""), sources);
    assert_eq!(files("work", ""), kept);
}

#[test]
fn every_file_that_the_docs_name_exists() {
    let top = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut count = 0;
    for page in pages().into_iter().chain([top.join("tests/README.md")]) {
        let text = fs::read_to_string(&page).unwrap();
        let beside = page.parent().unwrap();
        let links = text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next());
        for link in links.filter(|link| !link.contains("://")) {
            assert!(beside.join(link).exists(), "{}: {link}", page.display());
        }
        let homes = [
            top,
            beside,
            &top.join("src"),
            &top.join("src/view"),
            &top.join("tests/cli/views"),
            &top.join("tests/recorded"),
        ];
        let is_in_project = |path: &&String| {
            let first = path.split('/').next().unwrap();
            let is_plain = path
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || b"/._-".contains(&byte));
            let has_home = path.contains('/')
                && !["", ".", "..", "target"].contains(&first)
                && homes.iter().any(|home| home.join(first).is_dir());
            is_plain && (has_home || path.ends_with(".rs"))
        };
        for path in spans(&text).iter().filter(is_in_project) {
            assert!(
                homes.iter().any(|home| home.join(path).exists()),
                "{}: {path}",
                page.display()
            );
            count += 1;
        }
    }
    assert!(count > 50, "{count}");
}

fn searches() -> Vec<&'static str> {
    let lines = include_str!("../../docs/finding.md").lines();
    lines
        .filter(|line| line.starts_with('|') && line.contains("`find "))
        .collect()
}

#[test]
fn the_searches_find_what_find_and_fd_do() {
    require!(
        Program("git"),
        Program("bash"),
        Program("find"),
        Program("fdfind")
    );
    let home = home();
    let rows = searches();
    assert!(rows.len() >= 20);
    for row in rows {
        let finds = |command: &String| -> BTreeSet<String> {
            let text = run(
                script(
                    &home,
                    &format!("cd ~/work; fd() {{ fdfind \"$@\"; }}; {command}"),
                ),
                "bash",
            );
            text.lines()
                .map(|path| {
                    path.trim_start_matches("./")
                        .trim_end_matches('/')
                        .to_owned()
                })
                .collect()
        };
        let all: Vec<_> = spans(row).iter().map(finds).collect();
        assert!(
            all.len() > 1 && !all[0].is_empty() && all.iter().all(|found| *found == all[0]),
            "{row}\n{all:?}"
        );
    }
}

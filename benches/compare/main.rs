//! Compares lsr with the other listers on this machine, and prints Markdown tables.
//! `cargo bench --bench compare -- --help` lists the groups and the settings.

mod chart;
mod fixtures;
mod floor;
mod groups;
mod listers;
mod machine;
mod measure;
mod process;
#[path = "../../tests/support/slow_disk.rs"]
mod slow_disk;
mod slow_mount;
mod table;
mod timing;
mod workload;

use std::process::ExitCode;
use std::{env, fs};

use fixtures::Fixtures;
use groups::{Bench, GROUPS};
use listers::Listers;
use table::Table;

/// Errors here are only ever shown to a person.
type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const SETTINGS: &str = "\
Environment:
  LSR_BIN          the lsr to measure (default: the one that cargo has just built)
  LSR_GNU_LS       GNU ls (default: ls, from PATH)
  LSR_UUTILS_LS    the ls of uutils (default: uu-ls, from PATH)
  LSR_BENCH_DIR    where the fixtures are kept (default: target/tmp/bench)
  LSR_BENCH_CHART  a file to which to write an SVG chart of the headline results

hyperfine, strace, GNU time, eza, lsd, tree, busybox, fd, find, du, dust and git are looked for on PATH.";

fn main() -> ExitCode {
    let (flags, names): (Vec<_>, Vec<_>) =
        env::args().skip(1).partition(|word| word.starts_with('-'));
    // `cargo test --all-targets` runs this program too, without the flag.
    if !flags.iter().any(|flag| flag == "--bench") {
        return ExitCode::SUCCESS;
    }
    if flags.iter().any(|flag| flag == "--help" || flag == "-h") {
        println!("{}", usage());
        return ExitCode::SUCCESS;
    }
    match run(&names) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn usage() -> String {
    let groups: Vec<_> = GROUPS
        .iter()
        .map(|group| format!("  {:<17}{}", group.name, group.title))
        .collect();
    format!(
        "Usage: cargo bench [-- GROUP...]\n\nGroups (default: all):\n{}\n\n{SETTINGS}",
        groups.join("\n")
    )
}

fn run(names: &[String]) -> Result<()> {
    if let Some(unknown) = names
        .iter()
        .find(|name| GROUPS.iter().all(|group| group.name != *name))
    {
        return Err(format!("there is no group '{unknown}'\n\n{}", usage()).into());
    }
    let bench = Bench {
        listers: Listers::find()?,
        fixtures: Fixtures::open()?,
    };
    println!(
        "{}",
        machine::describe(&bench.listers, bench.fixtures.root())
    );

    let mut tables = Vec::new();
    for group in GROUPS
        .iter()
        .filter(|group| names.is_empty() || names.iter().any(|name| name == group.name))
    {
        println!("### {}\n", group.title);
        match (group.run)(&bench) {
            Ok(table) => {
                println!("{table}");
                tables.push(table);
            }
            Err(reason) => println!("Not run: {reason}.\n"),
        }
    }

    if tables.iter().any(Table::lsr_failed) {
        return Err("lsr failed in some of the runs above".into());
    }
    if let Some(path) = env::var_os("LSR_BENCH_CHART") {
        fs::write(&path, chart::draw(&tables)?)
            .map_err(|error| format!("{}: {error}", path.display()))?;
    }
    Ok(())
}

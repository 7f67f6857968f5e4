//! Random sets of lsr's own options on random trees, against a slow and obvious model of the steps.

mod columns;
mod fit;
mod formats;
mod options;
mod parse;
mod steps;
mod views;
mod world;

use std::fmt::Display;

use fastrand::Rng;

use crate::env::{Output, setting};
use options::Options;
use views::Model;
use world::World;

/// Calls `check` with `per_tree` sets of options on each random tree. An `Err` describes a difference.
fn for_random_cases(
    per_tree: usize,
    check: impl Fn(&World, Options, &mut Rng) -> Result<(), String>,
) {
    let first = setting("LSR_SEED").unwrap_or(1);
    for seed in first..first + setting("LSR_RUNS").unwrap_or(600).div_ceil(20) {
        let mut random = Rng::with_seed(seed);
        let world = World::grow(&mut random);
        for _ in 0..per_tree {
            if let Err(difference) = check(&world, Options::random(&mut random), &mut random) {
                panic!("seed {seed}: {difference}");
            }
        }
    }
}

/// Compares two lists of lines. `what` names the run in the report.
fn same(what: impl Display, got: &[String], want: &[String]) -> Result<(), String> {
    if got == want {
        return Ok(());
    }
    Err(format!(
        "{what}\n{}",
        Output::difference(&got.join("\n"), &want.join("\n"))
    ))
}

#[test]
fn every_view_is_the_same_steps() {
    for_random_cases(30, |world, options, random| {
        let fields = options.random_fields(&views::FIELDS, random);
        let model = Model::new(world.top(&options), &options, &fields);
        let columns = [&fields[..], &["name"]].concat();
        let ls = world.ls(&options, &columns);
        if random.u8(..3) == 0 {
            let join = |records: Vec<Vec<String>>| {
                Vec::from_iter(records.iter().map(|cells| cells.join(",")))
            };
            return same(
                format!("{ls} --csv"),
                &join(parse::csv(&ls, &columns)),
                &join(model.csv()),
            );
        }
        let got = parse::plain_lines(ls.run().text().lines());
        same(
            ls,
            &got,
            &parse::plain_lines(model.text().iter().map(String::as_str)),
        )
    });
}

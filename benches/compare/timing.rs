//! Times the listers of one workload against each other.

use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use crate::listers::{Lister, Listers};
use crate::measure::{self, Failure, Outcome};
use crate::slow_disk::SlowDisk;
use crate::table::{Row, Unit};
use crate::workload::{Invocation, Workload};
use crate::{Result, process};

/// The listers take turns, so that a change in the machine's speed falls on all of them alike.
const ROUNDS: usize = 5;
const SECONDS_PER_TURN: f64 = 0.15;
const MAX_RUNS_PER_TURN: usize = 100;
/// A command that has been measured for this long sits out the remaining rounds.
const SECONDS_PER_COMMAND: f64 = 2.0;

pub const DROP_CACHES: &str = "/proc/sys/vm/drop_caches";
/// Longer than the slow file system lets the kernel keep attributes.
const ATTRIBUTE_EXPIRY: Duration = Duration::from_millis(300);

/// The state of the kernel's caches when a run starts.
#[derive(Clone, Copy)]
pub enum Cache<'a> {
    Warm,
    /// Dropped before each run.
    Cold,
    /// Left to expire before each run, as on a network file system.
    Expired,
    /// The disk is mounted afresh before each run.
    OfDisk(&'a SlowDisk),
}

/// The median time of each lister.
pub fn race(listers: &Listers, workload: &Workload, cache: Cache<'_>) -> Result<Row> {
    race_with(listers, workload, cache, median)
}

pub fn race_with(
    listers: &Listers,
    workload: &Workload,
    cache: Cache<'_>,
    average: fn(Vec<f64>) -> f64,
) -> Result<Row> {
    process::require("hyperfine")?;
    let invocations = workload.invocations(listers);
    let mut samples: Vec<Outcome<Vec<f64>>> = match cache {
        Cache::Warm => warm_up_and_check(&invocations)
            .map(|checked| checked.map(|()| Vec::new()))
            .collect(),
        Cache::Cold | Cache::Expired | Cache::OfDisk(_) => vec![Ok(Vec::new()); invocations.len()],
    };
    for _ in 0..ROUNDS {
        for (invocation, outcome) in invocations.iter().zip(&mut samples) {
            let Ok(times) = outcome else { continue };
            if times.iter().sum::<f64>() >= SECONDS_PER_COMMAND {
                continue;
            }
            let runs = prepare_turn(invocation, cache, times)?;
            match measure::times(invocation, runs) {
                Ok(more) => times.extend(more),
                Err(failure) => *outcome = Err(failure),
            }
        }
    }
    let averages = samples.into_iter().map(|times| times.map(average));
    let cells = invocations
        .iter()
        .map(|invocation| invocation.lister)
        .zip(averages)
        .collect();
    Ok(Row {
        label: workload.label.clone(),
        headline: workload.headline,
        unit: Unit::Seconds,
        cells,
    })
}

/// Fills the caches, and holds lsr to GNU's output, because a wrong listing has no speed.
fn warm_up_and_check(invocations: &[Invocation]) -> impl Iterator<Item = Outcome<()>> {
    let listing = |lister| {
        let invocation = invocations
            .iter()
            .find(|invocation| invocation.lister == lister)?;
        let output = invocation.command().output().ok()?;
        output.status.success().then_some(output.stdout)
    };
    let expected = listing(Lister::Gnu);
    invocations.iter().map(move |invocation| {
        let actual = matches!(invocation.lister, Lister::Lsr | Lister::LsrThreads)
            .then(|| listing(invocation.lister));
        match (actual.flatten(), &expected) {
            (Some(actual), Some(expected)) if actual != *expected => Err(Failure::WrongOutput),
            _ => Ok(()),
        }
    })
}

/// Puts the caches in their state, and returns how many runs the turn can take.
fn prepare_turn(invocation: &Invocation, cache: Cache<'_>, times_so_far: &[f64]) -> Result<usize> {
    match (cache, times_so_far.last()) {
        (Cache::Warm, Some(seconds)) => {
            return Ok(((SECONDS_PER_TURN / seconds) as usize).clamp(1, MAX_RUNS_PER_TURN));
        }
        (Cache::Warm, None) => {}
        (Cache::Cold, _) => drop_caches_except_program(invocation)?,
        (Cache::OfDisk(disk), _) => disk.empty_caches()?,
        (Cache::Expired, _) => thread::sleep(ATTRIBUTE_EXPIRY),
    }
    Ok(1)
}

fn drop_caches_except_program(invocation: &Invocation) -> Result<()> {
    let elsewhere = tempfile::tempdir()?;
    fs::write(elsewhere.path().join("file"), "")?;
    rustix::fs::sync();
    fs::write(DROP_CACHES, "3")?;
    // Listing something else brings the program and its libraries back, leaving only the fixture cold.
    invocation
        .command()
        .current_dir(&elsewhere)
        .stdout(Stdio::null())
        .status()?;
    Ok(())
}

pub fn mean(times: Vec<f64>) -> f64 {
    times.iter().sum::<f64>() / times.len() as f64
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    (times[(times.len() - 1) / 2] + times[times.len() / 2]) / 2.0
}

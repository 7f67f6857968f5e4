//! Single measurements of one command, made with hyperfine, strace and GNU time.

use std::ffi::OsString;
use std::fs;
use std::process::Stdio;
use std::time::Instant;

use tempfile::NamedTempFile;

use crate::workload::Invocation;

/// Keeps one slow peer from holding up the whole run.
pub const TIME_LIMIT_SECONDS: u32 = 30;
/// How `timeout` reports that the limit was reached.
const TIMED_OUT_STATUS: i32 = 124;

/// Why a command has no figure.
#[derive(Clone, Copy, PartialEq)]
pub enum Failure {
    Failed,
    TimedOut,
    WrongOutput,
}

pub type Outcome<T> = Result<T, Failure>;

#[derive(Clone, Copy)]
pub struct Usage {
    pub seconds: f64,
    pub peak_bytes: f64,
    pub page_faults: f64,
}

/// The wall time of each of `runs` runs, in seconds.
pub fn times(invocation: &Invocation, runs: usize) -> Outcome<Vec<f64>> {
    let quoted: Vec<_> = invocation.words.iter().map(shell_quoted).collect();
    let tool = format!("hyperfine --shell=none --style=none --runs={runs} --export-json");
    let report = report_of(invocation, &tool, &[quoted.join(" ").into()])?;
    let report: serde_json::Value = serde_json::from_str(&report).map_err(|_| Failure::Failed)?;
    serde_json::from_value(report["results"][0]["times"].clone()).map_err(|_| Failure::Failed)
}

/// Counts the calls of every thread, and the `execve` too. `strace -c` would leave out those that
/// are newer than itself.
pub fn system_calls(invocation: &Invocation) -> Outcome<f64> {
    let tracer = "strace -f -qq --signal=none --raw=all -o";
    let trace = report_of(invocation, tracer, &invocation.words)?;
    // A call that another thread interrupts gets a second line.
    let calls = trace.lines().filter(|line| !line.contains(" resumed>"));
    Ok(calls.count() as f64)
}

pub fn usage(invocation: &Invocation) -> Outcome<Usage> {
    let start = Instant::now();
    let report = report_of(invocation, "time -f %M,%R,%F -o", &invocation.words)?;
    let seconds = start.elapsed().as_secs_f64();
    let numbers: Vec<f64> = report
        .trim()
        .split(',')
        .filter_map(|number| number.parse().ok())
        .collect();
    let [peak_kib, minor_faults, major_faults] = numbers[..] else {
        return Err(Failure::Failed);
    };
    Ok(Usage {
        seconds,
        peak_bytes: peak_kib * 1024.0,
        page_faults: minor_faults + major_faults,
    })
}

/// Runs `tool FILE subject...` and returns what the tool wrote to the file.
fn report_of(invocation: &Invocation, tool: &str, subject: &[OsString]) -> Outcome<String> {
    let report = NamedTempFile::new().map_err(|_| Failure::Failed)?;
    let mut command = invocation.surroundings("timeout");
    command
        .arg(TIME_LIMIT_SECONDS.to_string())
        .args(tool.split(' '))
        .arg(report.path())
        .args(subject);
    let output = command
        .stdout(Stdio::null())
        .output()
        .map_err(|_| Failure::Failed)?;
    match output.status.code() {
        Some(0) => fs::read_to_string(report.path()).map_err(|_| Failure::Failed),
        Some(TIMED_OUT_STATUS) => Err(Failure::TimedOut),
        _ => {
            let complaint = String::from_utf8_lossy(&output.stderr);
            let first_line = complaint.lines().next().unwrap_or_default();
            eprintln!(
                "failed in {}: {:?}: {first_line}",
                invocation.directory.display(),
                invocation.words
            );
            Err(Failure::Failed)
        }
    }
}

/// hyperfine takes the command as one string, which it splits as a shell would.
fn shell_quoted(word: &OsString) -> String {
    format!("'{}'", word.to_string_lossy().replace('\'', r"'\''"))
}

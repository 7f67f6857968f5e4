//! What a reader needs to know about the machine to judge the figures.

use std::path::Path;
use std::process::Command;
use std::{fs, thread};

use crate::listers::{Lister, Listers};
use crate::process;

pub fn describe(listers: &Listers, fixtures: &Path) -> String {
    let unknown = || "unknown".to_owned();
    let processor = field("/proc/cpuinfo", "model name").unwrap_or_else(unknown);
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let memory = memory_gib().map_or_else(unknown, |gib| format!("{gib:.0} GiB"));
    let system = rustix::system::uname();
    let kernel = system.release().to_string_lossy();
    let architecture = system.machine().to_string_lossy();
    let file_system = file_system(fixtures).unwrap_or_else(unknown);
    let programs = Lister::PROGRAMS.map(|lister| {
        format!(
            "{} {}",
            lister.name(),
            listers
                .version(lister)
                .as_deref()
                .unwrap_or("(not installed)")
        )
    });
    format!(
        "- Hardware: {processor}, {cores} cores, {memory} of memory\n\
         - Kernel: Linux {kernel} on {architecture}, with the fixtures on {file_system}\n\
         - Programs: {}\n",
        programs.join(", ")
    )
}

/// The type of the file system that holds `path`, such as `ext4`.
pub fn file_system(path: &Path) -> Option<String> {
    let report = process::output(Command::new("df").arg("--output=fstype").arg(path)).ok()?;
    report.lines().nth(1).map(str::to_owned)
}

pub fn has_locale(name: &str) -> bool {
    let charmap = process::output(Command::new("locale").arg("charmap").env("LC_ALL", name));
    charmap.is_ok_and(|charmap| charmap.trim() == "UTF-8")
}

fn memory_gib() -> Option<f64> {
    let kib: f64 = field("/proc/meminfo", "MemTotal")?
        .strip_suffix(" kB")?
        .parse()
        .ok()?;
    Some(kib / (1024.0 * 1024.0))
}

fn field(file: &str, key: &str) -> Option<String> {
    let text = fs::read_to_string(file).ok()?;
    let (_, value) = text
        .lines()
        .filter_map(|line| line.split_once(':'))
        .find(|(name, _)| name.trim() == key)?;
    Some(value.trim().to_owned())
}

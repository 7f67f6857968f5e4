//! What is measured. Each group gives one table, or the reason why it cannot run here.

mod conditions;
mod listings;
mod views;

use std::path::Path;
use std::process::Command;

use crate::fixtures::Fixtures;
use crate::listers::Lister::{self, *};
use crate::listers::Listers;
use crate::measure::{self, Outcome, Usage};
use crate::slow_disk::SlowDisk;
use crate::slow_mount::{self, SlowMount};
use crate::table::{Row, Table, Unit, with_commas};
use crate::timing::{self, Cache};
use crate::workload::{Invocation, Workload};
use crate::{Result, floor, machine, process};

pub struct Group {
    pub name: &'static str,
    pub title: &'static str,
    pub run: fn(&Bench) -> Result<Table>,
}

const fn group(name: &'static str, title: &'static str, run: fn(&Bench) -> Result<Table>) -> Group {
    Group { name, title, run }
}

pub const GROUPS: &[Group] = &[
    group("long", "Long listings", listings::long),
    group("busy", "A busy machine", conditions::busy),
    group("syscalls", "System calls", listings::syscalls),
    group("names", "Names and grids", listings::names),
    group("startup", "Start-up", listings::startup),
    group("tree", "Recursive listings", listings::tree),
    group("usr", "A real tree", listings::usr),
    group("floor", "The kernel's share", listings::kernel_share),
    group("totals", "Disk usage", views::totals),
    group("finding", "Searches", views::finding),
    group("pretty", "Tree, git and icons", views::pretty),
    group("history", "The last commits", views::history),
    group("slow", "A slow file system", conditions::slow),
    group("disks", "Modelled disks", conditions::disks),
    group("huge", "A million entries", conditions::huge),
    // Last, since it empties the caches that the others rely on.
    group("cold", "A cold cache", conditions::cold),
];

const LS_FAMILY: &[Lister] = &[Lsr, Gnu, Uutils, Busybox];
const MODERN: &[Lister] = &[Eza, Lsd];
const SIZES: [usize; 5] = [10, 100, 1_000, 10_000, 100_000];
const ENGLISH: &str = "en_US.UTF-8";
const FD_NOTE: &str = "fd runs as `fd -u`, and does not sort.";

pub struct Bench {
    pub listers: Listers,
    pub fixtures: Fixtures,
}

impl Bench {
    fn race(
        &self,
        cache: Cache<'_>,
        workloads: impl IntoIterator<Item = Workload>,
    ) -> Result<Table> {
        let rows = workloads
            .into_iter()
            .map(|workload| timing::race(&self.listers, &workload, cache));
        Ok(Table::new(rows.collect::<Result<_>>()?))
    }

    fn once_each<T>(
        &self,
        workload: &Workload,
        measure: fn(&Invocation) -> Outcome<T>,
    ) -> Vec<(Lister, Outcome<T>)> {
        workload
            .invocations(&self.listers)
            .iter()
            .map(|each| (each.lister, measure(each)))
            .collect()
    }

    fn system_calls(&self, workload: &Workload, label: String) -> Row {
        let cells = self
            .once_each(workload, measure::system_calls)
            .into_iter()
            .collect();
        Row {
            label,
            headline: None,
            unit: Unit::Count,
            cells,
        }
    }

    fn long_listing(&self, entries: usize) -> Result<Workload> {
        let label = format!("`-al`, {} entries", with_commas(entries));
        Ok(everyone(label, &self.fixtures.flat(entries)?, "-al"))
    }
}

/// A workload whose options mean the same to every lister.
fn everyone(label: impl Into<String>, directory: &Path, options: &'static str) -> Workload {
    Workload::new(label, directory)
        .run_by(LS_FAMILY, options)
        .run_by(MODERN, options)
}

/// The same without the other listers, where they would take minutes.
fn beside_gnu(label: impl Into<String>, directory: &Path, options: &'static str) -> Workload {
    Workload::new(label, directory).run_by(&[Lsr, Gnu], options)
}

fn colour_grid(label: &str, directory: &Path) -> Workload {
    Workload::new(label, directory)
        .run_by(LS_FAMILY, "-C --color=always")
        .run_by(&[Eza], "--grid --width=80 --color=always")
        .run_by(&[Lsd], "--color=always")
        .in_locale(ENGLISH)
}

fn usage_row(
    label: String,
    unit: Unit,
    usages: &[(Lister, Outcome<Usage>)],
    figure: fn(Usage) -> f64,
) -> Row {
    let cells = usages
        .iter()
        .map(|&(lister, usage)| (lister, usage.map(figure)))
        .collect();
    Row {
        label,
        headline: None,
        unit,
        cells,
    }
}

fn require_english() -> Result<()> {
    machine::has_locale(ENGLISH)
        .then_some(())
        .ok_or(format!("the locale {ENGLISH} is not installed").into())
}

/// A part that the user may not read would make every lister fail.
fn readable_usr() -> Result<&'static Path> {
    process::output(Command::new("du").args(["-s", "/usr"]))?;
    Ok(Path::new("/usr"))
}

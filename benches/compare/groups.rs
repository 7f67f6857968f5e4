//! What is measured. Each group gives one table, or the reason why it cannot run here.

use std::fs::File;
use std::path::Path;
use std::process::Command;

use crate::fixtures::Fixtures;
use crate::listers::Lister::{self, *};
use crate::listers::Listers;
use crate::measure::{self, Outcome, Usage};
use crate::slow_mount::SlowMount;
use crate::table::{Row, Table, Unit, with_commas};
use crate::timing::{self, Cache};
use crate::workload::{Invocation, Workload};
use crate::{Result, floor, machine, process};

pub struct Group {
    pub name: &'static str,
    pub title: &'static str,
    pub run: fn(&Bench) -> Result<Table>,
}

pub const GROUPS: &[Group] = &[
    Group {
        name: "long",
        title: "Long listings",
        run: long,
    },
    Group {
        name: "syscalls",
        title: "System calls",
        run: syscalls,
    },
    Group {
        name: "names",
        title: "Names and grids",
        run: names,
    },
    Group {
        name: "startup",
        title: "Start-up",
        run: startup,
    },
    Group {
        name: "tree",
        title: "Recursive listings",
        run: tree,
    },
    Group {
        name: "usr",
        title: "A real tree",
        run: usr,
    },
    Group {
        name: "floor",
        title: "The kernel's share",
        run: kernel_share,
    },
    Group {
        name: "totals",
        title: "Total sizes",
        run: totals,
    },
    Group {
        name: "pretty",
        title: "Tree, git and icons",
        run: pretty,
    },
    Group {
        name: "slow",
        title: "A slow file system",
        run: slow,
    },
    Group {
        name: "huge",
        title: "A million entries",
        run: huge,
    },
    // Last, since it empties the caches that the others rely on.
    Group {
        name: "cold",
        title: "A cold cache",
        run: cold,
    },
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
    fn race(&self, cache: Cache, workloads: impl IntoIterator<Item = Workload>) -> Result<Table> {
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

fn long(bench: &Bench) -> Result<Table> {
    let mut workloads = Vec::new();
    for entries in SIZES {
        let headline = (entries == 10_000).then_some("-al, 10,000 entries");
        workloads.push(
            bench
                .long_listing(entries)?
                .run_by(&[LsrNoAcl, LsrThreads], "-al")
                .headline(headline),
        );
    }
    bench.race(Cache::Warm, workloads)
}

fn syscalls(bench: &Bench) -> Result<Table> {
    process::require("strace")?;
    let mut rows = Vec::new();
    for entries in SIZES {
        let mut workload = bench.long_listing(entries)?;
        // Tracing makes every call many times slower, and the other listers make up to millions.
        if entries > 10_000 {
            workload = beside_gnu(workload.label, &bench.fixtures.flat(entries)?, "-al");
        }
        rows.push(bench.system_calls(&workload, workload.label.clone()));
    }
    Ok(Table::new(rows)
        .with_note("Counted by `strace -f`, which does not see requests made through the ring."))
}

fn names(bench: &Bench) -> Result<Table> {
    require_english()?;
    let small = bench.fixtures.flat(100)?;
    let large = bench.fixtures.flat(10_000)?;
    let workloads = [
        everyone("Names, 10,000, C", &large, ""),
        everyone("Names, 10,000, en_US", &large, "").in_locale(ENGLISH),
        colour_grid("`-C --color`, 100, en_US", &small),
        colour_grid("`-C --color`, 10,000, en_US", &large)
            .headline("-C --color, 10,000 entries, en_US"),
        everyone("`-al --color`, 10,000, en_US", &large, "-al --color=always").in_locale(ENGLISH),
    ];
    let note =
        "busybox, eza and lsd do not sort by the locale, and lsd makes no grid off a terminal.";
    Ok(bench.race(Cache::Warm, workloads)?.with_note(note))
}

fn startup(bench: &Bench) -> Result<Table> {
    require_english()?;
    process::require("strace")?;
    process::require("time")?;
    let directory = bench.fixtures.flat(10)?;
    let long = everyone("`-al --color`", &directory, "-al --color=always").in_locale(ENGLISH);
    let mut rows = Vec::new();
    for workload in [colour_grid("`-C --color`", &directory), long] {
        let label = |figure| format!("{}, {figure}", workload.label);
        rows.push(Row {
            label: label("time"),
            ..timing::race(&bench.listers, &workload, Cache::Warm)?
        });
        rows.push(bench.system_calls(&workload, label("system calls")));
        let usages = bench.once_each(&workload, measure::usage);
        rows.push(usage_row(
            label("page faults"),
            Unit::Count,
            &usages,
            |usage| usage.page_faults,
        ));
    }
    Ok(Table::new(rows)
        .with_note("Ten entries, in en_US.UTF-8, with the LS_COLORS that `dircolors` gives."))
}

fn tree(bench: &Bench) -> Result<Table> {
    let small = bench.fixtures.tree(5_000, 15)?;
    let middling = bench.fixtures.tree(60, 1_000)?;
    let workloads = [
        everyone("`-R`, 5,000 directories of 15", &small, "-R").run_by(&[Fd], ""),
        everyone("`-lR`, 5,000 directories of 15", &small, "-lR")
            .headline("-lR, 5,000 directories"),
        beside_gnu("`-R`, 60 directories of 1,000", &middling, "-R").run_by(&[Fd], ""),
        beside_gnu("`-lR`, 60 directories of 1,000", &middling, "-lR"),
    ];
    Ok(bench.race(Cache::Warm, workloads)?.with_note(FD_NOTE))
}

/// A part that the user may not read would make every lister fail.
fn readable_usr() -> Result<&'static Path> {
    process::output(Command::new("du").args(["-s", "/usr"]))?;
    Ok(Path::new("/usr"))
}

fn usr(bench: &Bench) -> Result<Table> {
    let usr = readable_usr()?;
    let workloads = [
        beside_gnu("`-R /usr`", usr, "-R").run_by(&[Fd], ""),
        everyone("`-lR /usr`", usr, "-lR").headline("-lR /usr"),
    ];
    Ok(bench.race(Cache::Warm, workloads)?.with_note(FD_NOTE))
}

fn kernel_share(bench: &Bench) -> Result<Table> {
    require_english()?;
    let listers = bench
        .listers
        .and(Floor, floor::build(bench.fixtures.root())?);
    let medium = bench.fixtures.flat(1_000)?;
    let large = bench.fixtures.flat(10_000)?;
    let small_directories = bench.fixtures.tree(5_000, 15)?;
    let in_colour = |label, directory| {
        beside_gnu(label, directory, "-al --color=always")
            .run_by(&[Floor], "colour")
            .in_locale(ENGLISH)
    };
    let workloads = [
        beside_gnu("`-al`, 1,000", &medium, "-al").run_by(&[Floor], "long"),
        beside_gnu("`-al`, 10,000", &large, "-al").run_by(&[Floor], "long"),
        beside_gnu("`-al --no-acl`, 10,000", &large, "-al")
            .run_by(&[Lsr], "-al --no-acl")
            .run_by(&[Floor], "status"),
        beside_gnu("`-C --color`, 10,000, en_US", &large, "-C --color=always")
            .run_by(&[Floor], "status")
            .in_locale(ENGLISH),
        in_colour("`-al --color`, 10,000, en_US", &large),
        in_colour("`-al --color /etc`, en_US", Path::new("/etc")),
        in_colour("`-al --color /usr/bin`, en_US", Path::new("/usr/bin")),
        beside_gnu("`-R /usr`, en_US", readable_usr()?, "-R")
            .run_by(&[Floor], "tree")
            .in_locale(ENGLISH),
        beside_gnu("`-lR`, 5,000 directories of 15", &small_directories, "-lR")
            .run_by(&[Floor], "long-tree"),
    ];
    let rows = workloads
        .iter()
        .map(|workload| timing::race(&listers, workload, Cache::Warm));
    let table = Table::new(rows.collect::<Result<_>>()?);
    Ok(table
        .with_note("The calls alone are made as lsr makes them, and nothing is sorted or printed."))
}

fn totals(bench: &Bench) -> Result<Table> {
    let usr = readable_usr()?;
    let workloads = [
        Workload::new("`-l --total-size /usr`", usr)
            .run_by(&[Lsr], "-l --total-size")
            .run_by(&[Du], "--bytes --max-depth=1")
            .run_by(&[Dust], "--apparent-size --depth=1"),
        Workload::new("`-l --tree --total-size /usr`", usr)
            .run_by(&[Lsr], "-l --tree --total-size")
            .run_by(&[Du], "--bytes --all"),
    ];
    let note = "du runs as `du -b -d1` and `du -ab`, and dust as `dust -s -d1`.";
    let table = bench.race(Cache::Warm, workloads)?;
    Ok(table.against(&[Du]).with_note(note))
}

fn pretty(bench: &Bench) -> Result<Table> {
    const ALL_THREE: &[Lister] = &[Lsr, Eza, Lsd];
    let workloads = [
        Workload::new(
            "`--tree`, 1,000 directories of 15",
            &bench.fixtures.tree(1_000, 15)?,
        )
        .run_by(ALL_THREE, "--tree")
        .headline("--tree, 15,000 entries"),
        Workload::new(
            "`-l --git`, 10,000 entries",
            &bench.fixtures.repository(10_000)?,
        )
        .run_by(ALL_THREE, "-l --git"),
        Workload::new(
            "`-l --pretty`, 10,000 entries",
            &bench.fixtures.flat(10_000)?,
        )
        .run_by(&[Lsr], "-l --pretty --icons=always --color=always")
        .run_by(
            &[Eza],
            "-l --group-directories-first --icons=always --color=always",
        )
        .run_by(
            &[Lsd],
            "-l --group-directories-first --icon=always --color=always",
        )
        .headline("-l with icons and colour, 10,000 entries"),
    ];
    let table = bench.race(
        Cache::Warm,
        workloads.map(|workload| workload.in_locale("C.UTF-8")),
    )?;
    Ok(table
        .against(MODERN)
        .with_note("`--pretty` has icons and colour forced on, as do its counterparts."))
}

fn slow(bench: &Bench) -> Result<Table> {
    process::require("time")?;
    let flat = bench.fixtures.flat(1_000)?;
    let nested = bench.fixtures.tree(100, 8)?;
    let mount = SlowMount::over(bench.fixtures.root())?;
    let workloads = [
        everyone("`-al`, 1,000 entries", &mount.view_of(&flat)?, "-al")
            .run_by(&[LsrThreads], "-al"),
        beside_gnu(
            "`-lR`, 100 directories of 8",
            &mount.view_of(&nested)?,
            "-lR",
        )
        .run_by(&[LsrThreads], "-lR"),
    ];
    // An unmeasured listing first: with libfuse 3.14 the kernel serialises a directory's first lookups.
    for directory in [&flat, &nested] {
        let first_visit = Workload::new("", &mount.view_of(directory)?).run_by(&[Lsr], "-lR");
        bench.once_each(&first_visit, measure::usage);
    }
    let note = "The file system is simulated: a local FUSE mount in which every request waits 2 ms. \
                It has been listed before, and its cached attributes have expired.";
    Ok(bench.race(Cache::Expired, workloads)?.with_note(note))
}

fn huge(bench: &Bench) -> Result<Table> {
    process::require("time")?;
    let directory = bench.fixtures.flat(1_000_000)?;
    // An unmeasured listing first, so that no lister pays for filling the caches.
    bench.once_each(
        &Workload::new("", &directory).run_by(&[Lsr], "-al"),
        measure::usage,
    );
    let workloads = [
        beside_gnu("`-al`", &directory, "-al"),
        beside_gnu("Names", &directory, ""),
        beside_gnu("`-f`", &directory, "-f"),
    ];
    let mut rows = Vec::new();
    for workload in workloads {
        let label = |figure| format!("{}, {figure}", workload.label);
        let usages = bench.once_each(&workload, measure::usage);
        rows.push(usage_row(label("time"), Unit::Seconds, &usages, |usage| {
            usage.seconds
        }));
        rows.push(usage_row(
            label("peak memory"),
            Unit::Bytes,
            &usages,
            |usage| usage.peak_bytes,
        ));
    }
    Ok(Table::new(rows).with_note("One run each."))
}

fn cold(bench: &Bench) -> Result<Table> {
    File::options()
        .write(true)
        .open(timing::DROP_CACHES)
        .map_err(|error| format!("dropping the kernel's caches needs root: {error}"))?;
    if machine::file_system(bench.fixtures.root()).as_deref() == Some("tmpfs") {
        return Err("the fixtures are on tmpfs, which is never cold; set LSR_BENCH_DIR".into());
    }
    let tree = bench.fixtures.tree(5_000, 15)?;
    let workloads = [
        bench.long_listing(10_000)?,
        beside_gnu("`-lR`, 5,000 directories of 15", &tree, "-lR"),
    ];
    bench.race(Cache::Cold, workloads)
}

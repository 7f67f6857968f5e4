//! The listings that GNU ls has too, on a warm disk and an idle machine.

use super::*;

pub fn long(bench: &Bench) -> Result<Table> {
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

pub fn syscalls(bench: &Bench) -> Result<Table> {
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

pub fn names(bench: &Bench) -> Result<Table> {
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

pub fn startup(bench: &Bench) -> Result<Table> {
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

pub fn tree(bench: &Bench) -> Result<Table> {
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

pub fn usr(bench: &Bench) -> Result<Table> {
    let usr = readable_usr()?;
    let workloads = [
        beside_gnu("`-R /usr`", usr, "-R").run_by(&[Fd], ""),
        everyone("`-lR /usr`", usr, "-lR").headline("-lR /usr"),
    ];
    Ok(bench.race(Cache::Warm, workloads)?.with_note(FD_NOTE))
}

pub fn kernel_share(bench: &Bench) -> Result<Table> {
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

//! The same under harder conditions: busy processors, a slow server, a slow disk, a huge directory, a cold cache.

use std::fs::File;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use super::*;

pub fn busy(bench: &Bench) -> Result<Table> {
    let mut rows = Vec::new();
    for spinners in [1, 4] {
        for entries in [100, 1_000, 10_000] {
            let workload = Workload::new(
                format!(
                    "`-al`, {} entries, beside {spinners} busy",
                    with_commas(entries)
                ),
                &bench.fixtures.flat(entries)?,
            );
            let workload = workload.run_by(&[Lsr, Gnu, Eza, Lsd], "-al");
            let is_done = AtomicBool::new(false);
            rows.push(thread::scope(|scope| {
                for _ in 0..spinners {
                    scope.spawn(|| {
                        while !is_done.load(Ordering::Relaxed) {
                            std::hint::spin_loop();
                        }
                    });
                }
                let row = timing::race_with(&bench.listers, &workload, Cache::Warm, timing::mean);
                is_done.store(true, Ordering::Relaxed);
                row
            })?);
        }
    }
    Ok(Table::new(rows).with_note("Other threads never stop computing. These are means, since the rare long wait is what hurts."))
}

pub fn slow(bench: &Bench) -> Result<Table> {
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

pub fn disks(bench: &Bench) -> Result<Table> {
    let server = slow_mount::build_server("slowdisk", bench.fixtures.root())?;
    let contents = [
        bench.fixtures.tree(1_000, 15)?,
        bench.fixtures.flat(10_000)?,
    ];
    let mut rows = Vec::new();
    for (model, file_system) in [
        ("cloud", "ext4"),
        ("cloud", "xfs"),
        ("cloud", "btrfs"),
        ("spinning", "ext4"),
        ("spinning", "xfs"),
    ] {
        let directory = tempfile::tempdir_in(bench.fixtures.root())?;
        let disk = SlowDisk::new(
            &server,
            directory.path(),
            file_system,
            model,
            &[&contents[0], &contents[1]],
        )?;
        let [tree, flat] = contents.each_ref().map(|fixture| {
            disk.mount_point()
                .join(fixture.file_name().unwrap_or_default())
        });
        let label = |work| format!("{work}, {model}, {file_system}");
        let workloads = [
            Workload::new(label("`--usage`"), &tree)
                .run_by(&[Lsr], "--usage")
                .run_by(&[Du], "--max-depth=1"),
            beside_gnu(label("`-lR`"), &tree, "-lR"),
            beside_gnu(label("`-l`"), &flat, "-l"),
        ];
        for workload in workloads {
            rows.push(timing::race(
                &bench.listers,
                &workload,
                Cache::OfDisk(&disk),
            )?);
        }
    }
    let note = "The disks are models, and start with empty caches. The cloud volume takes 1 ms a request, 64 at once. \
                The spinning disk has one head, which takes 3 to 11 ms to move. The tree has 1,000 directories of 15 \
                entries, and `-l` lists 10,000.";
    Ok(Table::new(rows).against(&[Gnu, Du]).with_note(note))
}

pub fn huge(bench: &Bench) -> Result<Table> {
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

pub fn cold(bench: &Bench) -> Result<Table> {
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

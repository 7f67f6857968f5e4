//! lsr's own views, each beside the programs whose job that is.

use super::*;

pub fn totals(bench: &Bench) -> Result<Table> {
    let usr = readable_usr()?;
    let workloads = [
        Workload::new("`--usage /usr`", usr)
            .run_by(&[Lsr], "--usage")
            .run_by(&[Du], "--max-depth=1")
            .run_by(&[Dust], "--depth=1")
            .headline("Disk usage of /usr"),
        Workload::new("`--usage=files /usr`", usr)
            .run_by(&[Lsr], "--usage=files")
            .run_by(&[Du], "--inodes --max-depth=1")
            .run_by(&[Dust], "--filecount --depth=1"),
        Workload::new("`--by=extension /usr`", usr)
            .run_by(&[Lsr], "--by=extension")
            .run_by(&[Dust], "--file-types"),
        Workload::new("`-l --tree --total-size /usr`", usr)
            .run_by(&[Lsr], "-l --tree --total-size")
            .run_by(&[Du], "--bytes --all"),
    ];
    Ok(bench.race(Cache::Warm, workloads)?.against(&[Du, Dust]))
}

pub fn finding(bench: &Bench) -> Result<Table> {
    let usr = readable_usr()?;
    let search = |label, ours, fd, find| {
        Workload::new(label, usr)
            .run_by(&[Lsr], ours)
            .run_by(&[Fd], fd)
            .run_by(&[Find], find)
    };
    let workloads = [
        search(
            "By name, in /usr",
            "--flat -A --name=*.h",
            "--extension=h",
            "-iname *.h",
        )
        .headline("Find by name in /usr"),
        search(
            "By size",
            "--flat -A --larger=1M",
            "--size=+1mi",
            "-size +1M",
        ),
        search("By age", "--flat -A --newer=1d", "--newer=1d", "-mtime -1"),
    ];
    Ok(bench
        .race(Cache::Warm, workloads)?
        .against(&[Fd, Find])
        .with_note("fd runs as `fd -u`. Neither it nor find sorts."))
}

pub fn history(bench: &Bench) -> Result<Table> {
    let top = bench.fixtures.history(30_000)?;
    let workload = |label, directory: &Path| {
        Workload::new(label, directory)
            .run_by(&[Lsr], "--git-log")
            .run_by(&[Git], "log --name-only --")
    };
    let workloads = [
        workload("The top, with a file from the first commit", &top),
        workload("One of 40 directories, likewise", &top.join("d0")),
        workload("A directory whose entries are all recent", &top.join("d1")),
    ];
    let note = "`lsr --git-log` beside `git log --name-only`, on a made history of 30,000 commits.";
    Ok(bench
        .race(Cache::Warm, workloads)?
        .against(&[Git])
        .with_note(note))
}

pub fn pretty(bench: &Bench) -> Result<Table> {
    const ALL_THREE: &[Lister] = &[Lsr, Eza, Lsd];
    let workloads = [
        Workload::new(
            "`--tree`, 1,000 directories of 15",
            &bench.fixtures.tree(1_000, 15)?,
        )
        .run_by(ALL_THREE, "--tree")
        .run_by(&[Tree], "--noreport")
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
        .against(&[Eza, Lsd, Tree])
        .with_note("`--pretty` has icons and colour forced on, as do its counterparts."))
}

use super::*;

/// The labels of the sequences, and the names that are left.
fn folded(words: &str) -> String {
    let names: Vec<&[u8]> = words.split(' ').map(str::as_bytes).collect();
    let mut rows: Vec<Vec<u8>> = names.iter().map(|name| name.to_vec()).collect();
    for found in find(&names, names.iter().copied()) {
        found
            .members
            .iter()
            .for_each(|&(_, index)| rows[index].clear());
        let (name, [before, after]) = (names[found.members[0].1], found.around);
        rows.push(
            [
                &name[..before],
                &brackets_of(&found),
                &name[name.len() - after..],
            ]
            .concat(),
        );
    }
    rows.retain(|row| !row.is_empty());
    rows.sort();
    String::from_utf8(rows.join(&b' ')).unwrap()
}

fn brackets_of(found: &Found) -> Vec<u8> {
    let numbers = Vec::from_iter(found.members.iter().map(|&(number, _)| number));
    found
        .spelling
        .brackets(&numbers, &Numbering::of(&found.present))
}

/// The brackets, the number of missing files and the gaps. A word that starts with `!` is a name
/// that exists but may not fold.
fn counted(words: &str) -> String {
    let all = words
        .split(' ')
        .map(|word| word.trim_start_matches('!').as_bytes());
    let names = words.split(' ').filter(|word| !word.starts_with('!'));
    let found = &find(&Vec::from_iter(names.map(str::as_bytes)), all)[0];
    let (gaps, missing) = Numbering::of(&found.present).gaps(&found.present);
    format!("{} {missing} {gaps:?}", brackets_of(found).escape_ascii())
}

#[test]
fn a_steady_step_has_only_its_own_gaps() {
    for (names, want) in [
        ("01 03 05 07", "[01-07x2] 0 []"),
        ("1 3 5 11 13", "[1-5x2,11-13x2] 2 [[7, 9]]"),
        ("500 1000 1500 2500", "[500-1500x500,2500] 1 [[2000, 2000]]"),
        ("1 2 4 6 8", "[1-2,4,6,8] 3 [[3, 3], [5, 5], [7, 7]]"),
    ] {
        assert_eq!(counted(names), want);
    }
}

#[test]
fn numbers_that_count_nothing_have_no_gaps() {
    for names in [
        "091502 134410 181133",
        "10 20 40",
        "1 3 5 8",
        "16 32 64 128",
        "20240131 20240229 20240331",
        "2024013022 2024013023 2024013100",
        "1 2 13 27 40 58 71 99 123 150 188 230",
    ] {
        assert!(counted(names).ends_with("] 0 []"), "{}", counted(names));
    }
}

#[test]
fn dates_count_by_days_or_by_months() {
    for (names, want) in [
        ("20231231 20240101 20240102", "[20231231-20240102] 0 []"),
        ("20230227 20230228 20230301", "[20230227-20230301] 0 []"),
        (
            "20240227 20240228 20240302",
            "[20240227-20240228,20240302] 2 [[20240229, 20240301]]",
        ),
        ("20240122 20240129 20240205", "[20240122-20240205x7d] 0 []"),
        (
            "202311 202312 202402",
            "[202311-202312,202402] 1 [[202401, 202401]]",
        ),
        ("202307 202310 202401", "[202307-202401x3mo] 0 []"),
        (
            "20231215 20240115 20240315",
            "[20231215-20240115x1mo,20240315] 1 [[20240215, 20240215]]",
        ),
        (
            "202401310300 202402010300 202402020300",
            "[202401310300-202402020300x1d] 0 []",
        ),
        (
            "2024-01-31 2024-02-01 2024-02-03",
            "[2024-01-31..2024-02-01,2024-02-03] 1 [[20240202, 20240202]]",
        ),
        // No calendar has these, so they are plain numbers.
        ("20240130 20240131 20240132", "[20240130-20240132] 0 []"),
        (
            "202411 202412 202414",
            "[202411-202412,202414] 1 [[202413, 202413]]",
        ),
    ] {
        assert_eq!(counted(names), want);
    }
    assert_eq!(
        folded("a1 a2 a3 a2024-01-01 a2024-01-02 a2024-01-03 a2024-01-045 a2024-13-01"),
        "a2024-01-045 a2024-13-01 a[1-3] a[2024-01-01..2024-01-03]"
    );
}

#[test]
fn a_name_that_exists_is_not_missing() {
    for (names, want) in [
        ("1 2 !3 4", "[1-2,4] 0 []"),
        ("1 !2 3 5 !6 7 !9", "[1,3,5,7] 1 [[4, 4]]"),
        ("1 2 !03 !a3 4", "[1-2,4] 1 [[3, 3]]"),
    ] {
        assert_eq!(counted(names), want);
    }
    // The longer sequence takes `3_1`.
    let names = "1_1 2_1 4_1 3_1 3_2 3_3 3_4 3_5"
        .split(' ')
        .map(str::as_bytes);
    assert_eq!(
        find(&Vec::from_iter(names.clone()), names)[1].present,
        [1, 2, 3, 4]
    );
}

#[test]
fn the_numbers_and_the_gaps_add_up_to_the_whole_run() {
    let starts = [
        0,
        190_001,
        209_901,
        19_000_101,
        20_240_220,
        20_991_220,
        10u128.pow(38) - 200,
    ];
    for seed in 0..2000 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (start, step) = (random.choice(starts).unwrap(), random.u128(1..5));
        let all = (0..random.u128(3..40)).map(|index| start + step * index);
        let numbers = Vec::from_iter(all.filter(|_| random.u8(..4) > 0));
        let numbering = Numbering::of(&numbers);
        let (gaps, missing) = numbering.gaps(&numbers);
        let is_in_gap = |number| {
            gaps.iter()
                .any(|[first, last]| (first..=last).contains(&number))
        };
        assert!(!numbers.iter().any(is_in_gap), "seed {seed}");
        if let (Unit::Number, Some(step), [first, .., last]) =
            (numbering.unit, numbering.step, &numbers[..])
        {
            assert_eq!(
                numbers.len() as u128 + missing,
                (last - first) / step + 1,
                "seed {seed}"
            );
        }
    }
}

#[test]
fn names_fold_by_the_number_that_folds_most() {
    for (names, rows) in [
        ("v1 v2", "v1 v2"),
        ("a8 a10 a9 b", "a[8-10] b"),
        ("0 1 2 4", "[0-2,4]"),
        ("c2_8_v3 c2_9_v3 c2_10_v3", "c2_[8-10]_v3"),
        ("1_1 1_2 1_3 2_1 3_1", "1_[1-3] 2_1 3_1"),
        ("1_1 1_2 1_3 2_1 3_1 4_1", "1_2 1_3 [1-4]_1"),
        (
            "d1/a d2/a d3/a d1/b1 d1/b2 d1/b3",
            "d1/a d1/b[1-3] d2/a d3/a",
        ),
        (
            "1 2 1000000000000000000000000000000",
            "[1-2,1000000000000000000000000000000]",
        ),
    ] {
        assert_eq!(folded(names), rows);
    }
}

#[test]
fn a_number_has_38_digits_at_most() {
    let names = |nines: &str| format!("{nines}7 {nines}8 {nines}9");
    let nines = "9".repeat(37);
    assert_eq!(folded(&names(&nines)), format!("[{nines}7-{nines}9]"));
    assert_eq!(folded(&names(&"9".repeat(38))), names(&"9".repeat(38)));
}

#[test]
fn each_padding_is_a_sequence_of_its_own() {
    for (names, rows) in [
        ("1 2 3 01 02 03 001 002", "001 002 [01-03] [1-3]"),
        ("0998 0999 1000 10000", "[0998-1000,10000]"),
        ("1 2 3 08 09 10", "[08-10] [1-3]"),
        ("01 02 03 8 9 10", "[01-03] [8-10]"),
        ("00 01 02 0", "0 [00-02]"),
    ] {
        assert_eq!(folded(names), rows);
    }
}

#[test]
fn the_labels_stand_for_exactly_the_names_in_whatever_order() {
    for seed in 0..500 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut number = || {
            format!(
                "{:0width$}",
                random.u8(7..13),
                width = random.choice([1, 1, 2, 3]).unwrap()
            )
        };
        let mut names: Vec<String> = (0..seed % 90 + 1)
            .map(|_| format!("a{}b{}", number(), number()))
            .collect();
        names.sort();
        names.dedup();
        let rows = folded(&names.join(" "));
        let mut unfolded = Vec::new();
        for row in rows.split(' ') {
            let [before, ranges, after] = row.split(['[', ']']).collect::<Vec<_>>()[..] else {
                unfolded.push(row.to_owned());
                continue;
            };
            let start = unfolded.len();
            for range in ranges.split(',') {
                let (range, step) = range.split_once('x').unwrap_or((range, "1"));
                let (first, last) = range.split_once('-').unwrap_or((range, range));
                let values = first.parse::<u8>().unwrap()..=last.parse().unwrap();
                let values = values.step_by(step.parse().unwrap());
                unfolded.extend(
                    values.map(|value| {
                        format!("{before}{value:0width$}{after}", width = first.len())
                    }),
                );
            }
            assert!(unfolded.len() - start >= FEWEST_MEMBERS);
        }
        unfolded.sort();
        assert_eq!(unfolded, names, "seed {seed}");
        random.shuffle(&mut names);
        assert_eq!(folded(&names.join(" ")), rows, "seed {seed}");
    }
}

/// More names make more groups, so other candidates share a hash.
#[test]
fn unrelated_names_change_no_sequence() {
    let names = "a1_1 a1_2 a1_3 a2_1 a3_1 a4_1 b08 b09 b10 b1 b2 b3 c1 c2 d1";
    let mut unrelated = Vec::new();
    for length in 1..200 {
        unrelated.push(format!("{}7", "z".repeat(length)));
        let unrelated = unrelated.join(" ");
        assert_eq!(
            folded(&format!("{names} {unrelated}")),
            format!("a1_2 a1_3 a[1-4]_1 b[08-10] b[1-3] c1 c2 d1 {unrelated}")
        );
    }
}

#[test]
fn brackets_lose_whole_ranges() {
    for (room, want) in [
        (99, "[1,30-31,500,7000]"),
        (17, "[1,30-31,~,7000]"),
        (16, "[1,30-31,~,7000]"),
        (15, "[1,~,7000]"),
        (0, "[1,~,7000]"),
    ] {
        assert_eq!(
            shorten(b"[1,30-31,500,7000]", room, ("~", 1)),
            want.as_bytes(),
            "{room}"
        );
    }
}

use super::*;

/// The labels of the sequences, and the names that are left.
fn folded(words: &str) -> String {
    let names: Vec<&[u8]> = words.split(' ').map(str::as_bytes).collect();
    let mut rows: Vec<Vec<u8>> = names.iter().map(|name| name.to_vec()).collect();
    for found in find(&names) {
        found
            .members
            .iter()
            .for_each(|&(_, index)| rows[index].clear());
        let (name, [before, after]) = (names[found.members[0].1], found.around);
        rows.push(
            [
                &name[..before],
                &brackets(&found.ranges(), found.width),
                &name[name.len() - after..],
            ]
            .concat(),
        );
    }
    rows.retain(|row| !row.is_empty());
    rows.sort();
    String::from_utf8(rows.join(&b' ')).unwrap()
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
                let (first, last) = range.split_once('-').unwrap_or((range, range));
                let values = first.parse::<u8>().unwrap()..=last.parse().unwrap();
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

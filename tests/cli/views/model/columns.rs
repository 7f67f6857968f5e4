//! A column changes nothing but itself.

use super::{for_random_cases, parse, same};
use crate::env::Sandbox;

/// The fields that the program names when it refuses an unknown one.
fn all_fields() -> Vec<String> {
    let message = Sandbox::new().ls("--fields=unheard-of").run().errors();
    let rows = message.lines().filter_map(|line| line.strip_prefix("  "));
    rows.map(|row| row.split(' ').next().unwrap().into())
        .collect()
}

#[test]
fn adding_a_column_changes_no_other() {
    let all = all_fields();
    // A run reads directories and links, which can change the access times that the next one sees.
    let stable: Vec<_> = all
        .iter()
        .map(String::as_str)
        .filter(|&field| field != "accessed")
        .collect();
    assert!(
        stable.contains(&"size") && stable.len() + 1 == all.len(),
        "{all:?}"
    );
    for_random_cases(6, |world, mut options, random| {
        let mut fields = options.random_fields(&stable, random);
        // Totals are the likeliest to affect each other, above all where entries are hidden.
        for field in ["size", "usage", "items", "share", "files", "touched"] {
            if options.allows(field) && !fields.contains(&field) && random.u8(..3) > 0 {
                fields.push(field);
            }
        }
        options.0.extend(
            ["--total-size", "-I*.txt"]
                .into_iter()
                .filter(|_| random.bool()),
        );
        if fields.len() < 2 {
            return Ok(());
        }
        let together = world.ls(&options, &fields);
        let records = parse::csv(&together, &fields);
        for (column, field) in fields.iter().enumerate() {
            let beside: Vec<_> = records
                .iter()
                .map(|record| record[column].clone())
                .collect();
            let alone = parse::csv(&world.ls(&options, &[field]), &[field]).concat();
            same(
                format!("{together} --csv, beside {field} alone"),
                &beside,
                &alone,
            )?;
        }
        Ok(())
    });
}

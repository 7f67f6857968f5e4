//! Reads lsr's text and CSV. No name in the random trees has a space or a quote.

use crate::env::Ls;

/// The lines with single spaces, without empty lines and without the targets of links.
pub fn plain_lines<'t>(lines: impl IntoIterator<Item = &'t str>) -> Vec<String> {
    let plain = |line: &str| {
        let words = line.split_whitespace().take_while(|&word| word != "->");
        words.collect::<Vec<_>>().join(" ")
    };
    lines
        .into_iter()
        .map(plain)
        .filter(|line| !line.is_empty())
        .collect()
}

/// The records of a run with --csv, with the cells of the `fields` alone: options can add others.
pub fn csv(ls: &Ls, fields: &[&str]) -> Vec<Vec<String>> {
    let text = ls.clone().args(["--csv"]).run().text();
    let mut records = text.lines().map(cells);
    let header = records
        .next()
        .unwrap_or_else(|| panic!("{ls} --csv has no header"));
    let column = |field: &&str| {
        let column = header.iter().position(|title| title == field);
        column.unwrap_or_else(|| panic!("{ls} --csv lacks the field {field}"))
    };
    let columns: Vec<_> = fields.iter().map(column).collect();
    records
        .map(|record| {
            columns
                .iter()
                .map(|&column| record[column].clone())
                .collect()
        })
        .collect()
}

fn cells(record: &str) -> Vec<String> {
    let mut is_quoted = false;
    let ends_cell = |character| {
        is_quoted ^= character == '"';
        character == ',' && !is_quoted
    };
    record
        .split(ends_cell)
        .map(|cell| cell.trim_matches('"').into())
        .collect()
}

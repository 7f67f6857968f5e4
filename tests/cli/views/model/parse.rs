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

/// A row of the text.
#[derive(PartialEq, Debug)]
pub struct TextRow {
    /// The path from the working directory, or the name in a listing that has no heading.
    pub path: String,
    pub cells: Vec<String>,
}

/// What the text of a run has.
#[derive(Default)]
pub struct Text {
    /// A tree's first row is its root.
    pub rows: Vec<TextRow>,
    /// Each "N more" of a tree: the path of its directory, and N.
    pub omitted: Vec<(String, usize)>,
    /// The lines with a total.
    pub totals: Vec<String>,
}

/// Reads text in which each row has `cell_count` cells of one word before its name.
pub fn text(output: &str, cell_count: usize) -> Text {
    let mut text = Text::default();
    let mut heading = String::new();
    let mut ancestors: Vec<&str> = Vec::new();
    // The root's name shows where the branches of a tree start.
    let margin = output
        .lines()
        .next()
        .and_then(|line| line.rfind("top"))
        .unwrap_or(0);
    for line in output.lines().filter(|line| !line.is_empty()) {
        let line = line.split(" -> ").next().unwrap();
        let words: Vec<_> = line.split_whitespace().collect();
        let name = *words.last().unwrap();
        if let Some(path) = line.strip_suffix(':') {
            heading = format!("{path}/");
            continue;
        }
        if name == "total" {
            text.totals.push(words.join(" "));
            continue;
        }
        let depth = line
            .find("-- ")
            .map_or(0, |dashes| (dashes - margin) / 4 + 1);
        ancestors.truncate(depth);
        if let Some(&["...", count, _]) = words.windows(3).find(|run| run[2] == "more") {
            text.omitted
                .push((ancestors.join("/"), count.parse().unwrap()));
            continue;
        }
        ancestors.push(name);
        text.rows.push(TextRow {
            path: heading.clone() + &ancestors.join("/"),
            cells: words[..cell_count]
                .iter()
                .map(|&word| word.into())
                .collect(),
        });
    }
    text
}

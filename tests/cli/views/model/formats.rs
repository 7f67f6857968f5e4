//! A format changes nothing but the spelling.

use serde_json::Value;

use super::options::Options;
use super::{for_random_cases, parse, same};
use crate::env::Ls;
use crate::views::json;

/// Each field with its key in JSON, which has no share.
const FIELDS: [(&str, Option<&str>); 9] = [
    ("size", Some("size")),
    ("usage", Some("usage")),
    ("items", Some("items")),
    ("share", None),
    ("files", Some("files")),
    ("entries", Some("entries")),
    ("modified", Some("mtime_epoch")),
    ("changed", Some("ctime_epoch")),
    ("touched", Some("touched_epoch")),
];

/// A path, and then a cell for each field, spelt as in CSV.
type Record = Vec<String>;

#[test]
fn all_formats_agree() {
    for_random_cases(8, |world, options, random| {
        let fields = options.random_fields(&FIELDS.map(|(field, _)| field), random);
        let ls = world.ls(&options, &[&fields[..], &["name"]].concat());
        let csv = parse::csv(&ls, &[&["name"], &fields[..]].concat());
        let text = text_records(&ls, &options, fields.len());
        same(
            format!("{ls}, text beside CSV"),
            &sorted(text),
            &sorted(csv.clone()),
        )?;

        let keys: Vec<_> = fields.iter().map(|field| key_of(field)).collect();
        let json = json_records(&ls, &options, &keys);
        let without_share = |record: Record| {
            let is_in_json = [true].into_iter().chain(keys.iter().map(Option::is_some));
            record
                .into_iter()
                .zip(is_in_json)
                .filter_map(|(cell, keeps)| keeps.then_some(cell))
                .collect()
        };
        let csv = csv.into_iter().map(without_share).collect();
        same(
            format!("{ls}, JSON beside CSV"),
            &sorted(json),
            &sorted(csv),
        )
    });
}

fn key_of(field: &str) -> Option<&'static str> {
    FIELDS.iter().find(|(name, _)| *name == field)?.1
}

/// Only text draws a tree depth first, so the order is not compared.
fn sorted(records: Vec<Record>) -> Vec<String> {
    let mut lines: Vec<_> = records.iter().map(|record| record.join(",")).collect();
    lines.sort();
    lines
}

fn text_records(ls: &Ls, options: &Options, cell_count: usize) -> Vec<Record> {
    let plain = |cell: &String| match cell.as_str() {
        "-" | "mixed" | "*" => String::new(),
        value => value.trim_end_matches('%').into(),
    };
    let rows = parse::text(&ls.run().text(), cell_count).rows;
    // Only text has a row for the root of a tree.
    rows.into_iter()
        .skip(options.has("--tree").into())
        .map(|row| {
            [row.path]
                .into_iter()
                .chain(row.cells.iter().map(plain))
                .collect()
        })
        .collect()
}

fn json_records(ls: &Ls, options: &Options, keys: &[Option<&str>]) -> Vec<Record> {
    let has_paths = ["--tree", "--flat", "-R"]
        .iter()
        .any(|view| options.has(view));
    let label = if has_paths { "path" } else { "name" };
    let cell = |value: &Value| match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    let record = |object: &Value| {
        [&label]
            .into_iter()
            .chain(keys.iter().flatten())
            .map(|key| cell(&object[key]))
            .collect()
    };
    json::entries(&ls.clone().args(["--json"]).run().text())
        .iter()
        .map(record)
        .collect()
}

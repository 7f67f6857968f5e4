//! Results, and their form as a Markdown table.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crate::listers::Lister;
use crate::measure::{Failure, Outcome, TIME_LIMIT_SECONDS};

#[derive(Clone, Copy)]
pub enum Unit {
    Seconds,
    Bytes,
    Count,
}

impl Unit {
    pub fn format(self, value: f64) -> String {
        match self {
            Unit::Seconds if value < 1.0 => format!("{} ms", three_digits(value * 1e3)),
            Unit::Seconds => format!("{} s", three_digits(value)),
            Unit::Bytes => format!("{} MiB", three_digits(value / (1024.0 * 1024.0))),
            Unit::Count => with_commas(value as usize),
        }
    }
}

pub struct Row {
    pub label: String,
    pub headline: Option<&'static str>,
    pub unit: Unit,
    pub cells: BTreeMap<Lister, Outcome<f64>>,
}

impl Row {
    pub fn value(&self, lister: Lister) -> Option<f64> {
        self.cells.get(&lister)?.ok()
    }

    fn cell(&self, lister: Lister, baseline: Option<f64>) -> String {
        match (self.cells.get(&lister), baseline) {
            (None, _) => "–".into(),
            (Some(Err(Failure::Failed)), _) => "failed".into(),
            (Some(Err(Failure::TimedOut)), _) => format!("over {TIME_LIMIT_SECONDS} s"),
            (Some(Err(Failure::WrongOutput)), _) => "wrong output".into(),
            (Some(&Ok(value)), None) => self.unit.format(value),
            (Some(&Ok(value)), Some(baseline)) => {
                let share = value / baseline;
                let decimals = if share < 0.1 { 3 } else { 2 };
                format!("{} ({share:.decimals$})", self.unit.format(value))
            }
        }
    }
}

pub struct Table {
    rows: Vec<Row>,
    /// Each figure is also given as a share of the best of these.
    rivals: &'static [Lister],
    note: &'static str,
}

impl Table {
    pub fn new(rows: Vec<Row>) -> Self {
        Self {
            rows,
            rivals: &[Lister::Gnu],
            note: "",
        }
    }

    pub fn against(self, rivals: &'static [Lister]) -> Self {
        Self { rivals, ..self }
    }

    pub fn with_note(self, note: &'static str) -> Self {
        Self { note, ..self }
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn lsr_failed(&self) -> bool {
        self.rows
            .iter()
            .flat_map(|row| &row.cells)
            .any(|(lister, outcome)| lister.is_lsr() && outcome.is_err())
    }
}

impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let columns: BTreeSet<Lister> = self
            .rows
            .iter()
            .flat_map(|row| row.cells.keys().copied())
            .collect();
        let names: Vec<_> = columns.iter().map(|lister| lister.name()).collect();
        writeln!(
            out,
            "| Work | {} |\n|---|{}",
            names.join(" | "),
            "--:|".repeat(columns.len())
        )?;
        for row in &self.rows {
            let baseline = self
                .rivals
                .iter()
                .filter_map(|&rival| row.value(rival))
                .min_by(f64::total_cmp);
            let cells: Vec<_> = columns
                .iter()
                .map(|&lister| row.cell(lister, baseline))
                .collect();
            writeln!(out, "| {} | {} |", row.label, cells.join(" | "))?;
        }
        let rivals: Vec<_> = self.rivals.iter().map(|rival| rival.name()).collect();
        let baseline = match &rivals[..] {
            [one, other] => format!("the faster of {one} and {other}"),
            [some @ .., last] if !some.is_empty() => {
                format!("the fastest of {} and {last}", some.join(", "))
            }
            _ => rivals.concat(),
        };
        let legend = format!("In brackets: as a share of {baseline}. {}", self.note);
        writeln!(out, "\n{}", legend.trim_end())
    }
}

pub fn with_commas(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}

fn three_digits(value: f64) -> String {
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$}")
}

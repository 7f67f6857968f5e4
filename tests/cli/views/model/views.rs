//! What the manual says each view prints, as text and as CSV.

use std::os::unix::fs::MetadataExt;

use super::options::Options;
use super::steps::{self, Row, add_up, order_and_cut, shown, total};
use super::world::Node;

/// The fields that the model knows, apart from the name.
pub const FIELDS: [&str; 5] = ["usage", "items", "share", "size", "files"];

/// The width of the cells, so that the branches of a tree line up.
const MARGIN: usize = 50;

pub struct Model<'a> {
    options: &'a Options,
    /// The columns before the name.
    fields: &'a [&'a str],
    root: Row<'a>,
    /// Whether "N more" counts each file of a sequence, as it does under `--fit`.
    pub counts_files: bool,
}

/// The rows under one heading.
struct Listing<'n> {
    path: String,
    rows: Vec<Row<'n>>,
    /// The total that shares are taken of.
    total: u64,
}

impl<'a> Model<'a> {
    pub fn new(top: &'a Node, options: &'a Options, fields: &'a [&'a str]) -> Self {
        let mut root = steps::root(top, options);
        if options.value("--by").is_some() {
            root.counted.retain(|node| !node.is_directory());
        }
        Self {
            options,
            fields,
            root,
            counts_files: false,
        }
    }

    /// The lines of the text, without regard to padding or empty lines.
    pub fn text(&self) -> Vec<String> {
        let options = self.options;
        let total_line = |total| options.is_usage().then(|| format!("{total} total"));
        let mut lines = Vec::new();
        if options.has("--tree") {
            lines.push(self.line(&self.root, "", self.total()));
            self.draw(&self.root, "", self.levels(), &mut lines);
            lines.extend(total_line(self.total()));
            return lines;
        }
        for listing in self.listings() {
            lines.extend(options.has("-R").then(|| format!("{}:", listing.path)));
            lines.extend(
                listing
                    .rows
                    .iter()
                    .map(|row| self.line(row, "", listing.total)),
            );
            lines.extend(total_line(listing.total));
        }
        lines
    }

    /// The records of the CSV, without the header.
    pub fn csv(&self) -> Vec<Vec<String>> {
        let has_paths = self.options.has("--tree") || self.options.has("-R");
        let mut records = Vec::new();
        for listing in self.listings() {
            for row in &listing.rows {
                let cell = |field| {
                    self.value(row, field, listing.total)
                        .map(|value| value.to_string())
                };
                let mut cells: Vec<_> = self
                    .fields
                    .iter()
                    .map(|field| cell(field).unwrap_or_default())
                    .collect();
                cells.push(if has_paths {
                    format!("{}/{}", listing.path, row.name)
                } else {
                    row.name.clone()
                });
                records.push(cells);
            }
        }
        records
    }

    fn levels(&self) -> usize {
        self.options.number("--depth").unwrap_or(usize::MAX)
    }

    fn total(&self) -> u64 {
        total(&self.root.counted, self.options)
    }

    fn listings(&self) -> Vec<Listing<'a>> {
        let options = self.options;
        let rows = if let Some(key) = options.value("--by") {
            steps::groups(&self.root.counted, key)
        } else if options.has("--flat") {
            self.flatten(&self.root, "top", self.levels())
        } else if options.has("--tree") {
            return self.tree_listings(&self.root, "top", self.levels());
        } else if options.has("-R") {
            return self.recursive_listings(&self.root, "top", self.levels());
        } else {
            shown(&self.root, 1, options)
        };
        vec![Listing {
            path: "top".into(),
            rows: order_and_cut(rows, options).0,
            total: self.total(),
        }]
    }

    fn flatten(&self, directory: &Row<'a>, path: &str, levels: usize) -> Vec<Row<'a>> {
        let mut rows = shown(directory, levels, self.options);
        rows.iter_mut()
            .for_each(|row| row.name = format!("{path}/{}", row.name));
        for child in directory.below.iter().filter(|_| levels > 1) {
            rows.extend(self.flatten(child, &format!("{path}/{}", child.name), levels - 1));
        }
        rows
    }

    /// A tree enters only the directories that have a row, and all its shares are of one total.
    fn tree_listings(&self, directory: &Row<'a>, path: &str, levels: usize) -> Vec<Listing<'a>> {
        let (rows, _) = order_and_cut(shown(directory, levels, self.options), self.options);
        let mut listings = vec![Listing {
            path: path.into(),
            rows: rows.clone(),
            total: self.total(),
        }];
        for child in rows.iter().filter(|_| levels > 1) {
            listings.extend(self.tree_listings(
                child,
                &format!("{path}/{}", child.name),
                levels - 1,
            ));
        }
        listings
    }

    /// -R enters every directory, and each has a total of its own.
    fn recursive_listings(
        &self,
        directory: &Row<'a>,
        path: &str,
        levels: usize,
    ) -> Vec<Listing<'a>> {
        let options = self.options;
        let (rows, _) = order_and_cut(shown(directory, levels, options), options);
        let mut listings = Vec::new();
        if !options.is_search() || !rows.is_empty() {
            listings.push(Listing {
                path: path.into(),
                rows,
                total: total(&directory.counted, options),
            });
        }
        let mut children = directory.below.clone();
        children.retain(|child| {
            levels > 1 && child.is_directory() && !steps::is_pruned(child, options)
        });
        steps::order(&mut children, options);
        for child in &children {
            listings.extend(self.recursive_listings(
                child,
                &format!("{path}/{}", child.name),
                levels - 1,
            ));
        }
        listings
    }

    fn draw(&self, directory: &Row<'a>, trunks: &str, levels: usize, lines: &mut Vec<String>) {
        let (rows, omitted) = order_and_cut(shown(directory, levels, self.options), self.options);
        for (index, row) in rows.iter().enumerate() {
            let is_last = index + 1 == rows.len() && omitted.is_empty();
            let [branch, trunk] = if is_last {
                ["`-- ", "    "]
            } else {
                ["|-- ", "|   "]
            };
            lines.push(self.line(row, &format!("{trunks}{branch}"), self.total()));
            if levels > 1 {
                self.draw(row, &format!("{trunks}{trunk}"), levels - 1, lines);
            }
        }
        if !omitted.is_empty() {
            let cells = self.cells_of_omitted(&omitted, directory);
            lines.push(format!(
                "{cells:MARGIN$}{trunks}`-- ... {} more",
                omitted
                    .iter()
                    .map(|row| if self.counts_files {
                        steps::files_in(&row.name)
                    } else {
                        1
                    })
                    .sum::<usize>()
            ));
        }
    }

    /// The omitted rows add up, but to no more than their directory has.
    fn cells_of_omitted(&self, omitted: &[Row<'_>], directory: &Row<'_>) -> String {
        let sum = |amount: &dyn Fn(&Row<'_>) -> u64| {
            omitted
                .iter()
                .map(amount)
                .sum::<u64>()
                .min(amount(directory))
        };
        let cell = |&field| match field {
            "usage" | "items" => sum(&|row| self.value(row, field, 0).unwrap()).to_string(),
            "share" => format!(
                "{}%",
                percent(sum(&|row| total(&row.counted, self.options)), self.total())
            ),
            _ => String::new(),
        };
        self.fields.iter().map(cell).collect::<Vec<_>>().join(" ")
    }

    fn line(&self, row: &Row<'_>, branches: &str, whole: u64) -> String {
        let cell = |&field| match self.value(row, field, whole) {
            Some(value) if field == "share" => format!("{value}% "),
            Some(value) => format!("{value} "),
            None => "- ".into(),
        };
        let cells: String = self.fields.iter().map(cell).collect();
        format!("{cells:MARGIN$}{branches}{}", row.name)
    }

    fn value(&self, row: &Row<'_>, field: &str, whole: u64) -> Option<u64> {
        let over_files = |amount: fn(&Node) -> u64| {
            add_up(&row.counted, |node| {
                if node.is_directory() { 0 } else { amount(node) }
            })
        };
        let is_totalled = row.is_directory() && self.options.has("--total-size");
        Some(match (field, row.node) {
            ("usage", _) => add_up(&row.counted, |node| 512 * node.status.blocks()),
            ("items", _) => add_up(&row.counted, |_| 1),
            ("share", _) => percent(total(&row.counted, self.options), whole),
            ("size", Some(node)) if !is_totalled => node.status.len(),
            ("size", _) => over_files(|node| node.status.len()),
            ("files", Some(node)) if !node.is_directory() => return None,
            ("files", _) => over_files(|_| 1),
            _ => unreachable!("{field}"),
        })
    }
}

fn percent(part: u64, whole: u64) -> u64 {
    (100 * part + whole / 2).checked_div(whole).unwrap_or(0)
}

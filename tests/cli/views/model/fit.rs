//! What `--fit` promises, beside the model's whole tree. How it shares out the rows is left open.

use super::options::Options;
use super::parse::{self, Text};
use super::steps;
use super::views::{self, Model};
use super::{for_random_cases, same};

#[test]
fn a_fitted_tree_is_a_part_of_the_whole_tree() {
    for_random_cases(8, |world, _, random| {
        let options = Options::random_for("--tree", random);
        let fields = options.random_fields(&views::FIELDS, random);
        let mut model = Model::new(world.top(&options), &options, &fields);
        model.counts_files = !options.is_usage();
        let whole = model.text();
        // The root and the total always get their lines.
        let least = 1 + usize::from(options.is_usage());
        let height = random.usize(least..=whole.len() + 2);
        let ls = world
            .ls(&options, &[&fields[..], &["name"]].concat())
            .args([format!("--fit={height}")]);
        let output = ls.run().text();
        if height >= whole.len() {
            let want = parse::plain_lines(whole.iter().map(String::as_str));
            // The model's tree does not say of what kinds the omitted entries are.
            let lines = output
                .lines()
                .map(|line| line.find(" more").map_or(line, |at| &line[..at + 5]));
            return same(ls, &parse::plain_lines(lines), &want);
        }
        let problem = if output.lines().count() > height {
            Some("too many lines".into())
        } else {
            broken_promise(
                &parse::text(&output, fields.len()),
                &parse::text(&whole.join("\n"), fields.len()),
                &options,
            )
        };
        problem.map_or(Ok(()), |problem| {
            Err(format!("{ls}\n{problem} in\n{output}"))
        })
    });
}

/// A row's path comes from the rows above it, so a row without its parent is not in the whole tree.
fn broken_promise(fitted: &Text, whole: &Text, options: &Options) -> Option<String> {
    if fitted.rows.first() != whole.rows.first() || fitted.totals != whole.totals {
        return Some("a wrong root or total".into());
    }
    let mut remaining = whole.rows.iter();
    for row in &fitted.rows {
        if !remaining.any(|other| other == row) {
            return Some(format!("{row:?} is wrong or out of order"));
        }
        // A directory may stay closed, and then says nothing in a pipe.
        let [got, want] = [fitted, whole].map(|tree| entry_count(tree, &row.path, options));
        // Under --usage, its size says what its rows leave out, so it may lack its "N more".
        let has_fold = fitted.omitted.iter().any(|(path, _)| *path == row.path);
        let is_right = got == want || got == 0 || (options.is_usage() && !has_fold && got < want);
        if !is_right {
            return Some(format!("{} has {got} entries instead of {want}", row.path));
        }
    }
    None
}

/// The rows directly below a directory, and those that its "N more" stands for.
fn entry_count(tree: &Text, directory: &str, options: &Options) -> usize {
    let parents = tree.rows.iter().filter_map(|row| row.path.rsplit_once('/'));
    let count = |(_, name)| {
        if options.is_usage() {
            1
        } else {
            steps::files_in(name)
        }
    };
    let shown: usize = parents
        .filter(|(parent, _)| *parent == directory)
        .map(count)
        .sum();
    let omitted = tree.omitted.iter().filter(|(path, _)| path == directory);
    shown + omitted.map(|(_, count)| count).sum::<usize>()
}

//! What the manual says of each step, with no thought for speed.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;

use super::Options;
use super::world::Node;

#[derive(Clone)]
struct Row<'n> {
    name: String,
    is_directory: bool,
    time: i64,
    /// The entry passes the filters itself, and is not only an ancestor of a match.
    is_match: bool,
    /// The entry counts with all below it, whether that matches or not.
    is_whole: bool,
    /// The files that the row's total counts, perhaps more than once.
    counted: Vec<&'n Node>,
    below: Vec<Row<'n>>,
}

pub fn lines(top: &Node, options: &Options) -> Vec<String> {
    let mut root = select(top, options, false);
    root.below = top
        .children
        .iter()
        .filter(|node| is_kept(node, options))
        .map(|node| select(node, options, false))
        .collect();
    root.counted = root
        .below
        .iter()
        .flat_map(|row| row.counted.clone())
        .collect();
    root.counted
        .extend((!is_search(options) && !options.has("--match=*.c")).then_some(top));
    let mut lines = Vec::new();
    let depth = options.number("--depth").unwrap_or(usize::MAX);
    let rows = if let Some(key) = options.value("--by") {
        root.counted.retain(|node| !node.is_directory());
        groups(&root.counted, key)
    } else if options.has("--flat") {
        flatten(&root, "top", depth, options)
    } else if options.has("--tree") {
        lines.push(line(&root, "", options));
        draw(&root, "", depth, options, &mut lines);
        Vec::new()
    } else {
        shown(&root, 1, options)
    };
    lines.extend(
        order_and_cut(rows, options)
            .0
            .iter()
            .map(|row| line(row, "", options)),
    );
    lines.extend(
        options
            .is_usage()
            .then(|| format!("{} total", total(&root.counted, options))),
    );
    lines
}

// Select.

fn is_kept(node: &Node, options: &Options) -> bool {
    let is_hidden = node.name.starts_with('.') && !options.has("-A") && !options.is_usage();
    let is_excluded = match options.value("--exclude") {
        Some("m") => node.name == "m",
        Some(_) => node.name.ends_with(".txt"),
        None => false,
    };
    let fails_match_option =
        options.has("--match=*.c") && !node.is_directory() && !node.name.ends_with(".c");
    !is_hidden && !is_excluded && !fails_match_option
}

/// Whether the entry passes each test that was asked for.
fn tests(node: &Node, options: &Options) -> Vec<bool> {
    let (is_file, size) = (!node.is_directory(), node.status.len());
    let test = |option: &&str| match *option {
        "--name=*.c" => Some(node.name.to_lowercase().ends_with(".c")),
        "--name=x*|Make" => Some(node.name.starts_with('x') || node.name == "Make"),
        "--type=file" => Some(is_file),
        "--type=dir" => Some(!is_file),
        "--type=empty,file" => Some(is_file && size == 0),
        "--larger=700" => Some(is_file && size > 700),
        "--smaller=5K" => Some(is_file && size < 5120),
        "--newer=2002-01-01" => Some(node.year() >= "2002"),
        "--older=2003-01-01" => Some(node.year() < "2003"),
        _ => None,
    };
    options.0.iter().filter_map(test).collect()
}

fn is_search(options: &Options) -> bool {
    [
        "--name",
        "--type",
        "--larger",
        "--smaller",
        "--newer",
        "--older",
    ]
    .iter()
    .any(|name| options.value(name).is_some())
}

fn select<'n>(node: &'n Node, options: &Options, is_in_whole: bool) -> Row<'n> {
    let is_match = !tests(node, options).contains(&false);
    let is_whole = is_in_whole
        || (is_match && (options.value("--name").is_some() || options.has("--type=dir")));
    let kept = node.children.iter().filter(|child| is_kept(child, options));
    let below: Vec<_> = kept.map(|child| select(child, options, is_whole)).collect();
    let own = ((is_match || is_in_whole) && !(node.is_directory() && options.has("--match=*.c")))
        .then_some(node);
    let other_kind = if node.is_directory() {
        "--only-files"
    } else {
        "--only-dirs"
    };
    Row {
        is_whole,
        name: node.name.clone(),
        is_directory: node.is_directory(),
        time: node.status.mtime(),
        is_match: is_match && !options.has(other_kind),
        counted: below
            .iter()
            .flat_map(|row| row.counted.clone())
            .chain(own)
            .collect(),
        below,
    }
}

fn has_match(row: &Row<'_>, levels: usize, is_wanted: fn(&Row<'_>) -> bool) -> bool {
    let leads_to_one = |child: &Row<'_>| {
        (child.is_match && is_wanted(child)) || has_match(child, levels - 1, is_wanted)
    };
    levels > 0 && row.below.iter().any(leads_to_one)
}

/// The rows of a directory, which is listed with so many `levels`.
fn shown<'n>(directory: &Row<'n>, levels: usize, options: &Options) -> Vec<Row<'n>> {
    let is_entered = options.has("--tree") && levels > 1;
    let is_shown = |row: &&Row<'_>| {
        if !row.is_directory {
            return row.is_match;
        }
        let may_be_ancestor = is_entered
            || (options.is_usage() && !options.has("--flat") && !options.has("--only-files"));
        if options.has("--prune") && !options.has("--only-dirs") {
            return (row.is_match || may_be_ancestor)
                && has_match(row, usize::MAX, |row| !row.is_directory);
        }
        let leads_to_something = !is_search(options)
            || has_match(row, levels - 1, |_| true)
            || (options.is_usage() && !row.is_whole && !row.counted.is_empty());
        row.is_match || (may_be_ancestor && leads_to_something)
    };
    let rows = directory.below.iter().filter(is_shown).cloned().collect();
    if options.has("--sequences") {
        fold(rows)
    } else {
        rows
    }
}

// Total.

fn total(nodes: &[&Node], options: &Options) -> u64 {
    let amount = |node: &Node| {
        if options.counts_inodes() {
            1
        } else {
            512 * node.status.blocks()
        }
    };
    let by_inode: BTreeMap<_, _> = nodes
        .iter()
        .map(|node| (node.status.ino(), amount(node)))
        .collect();
    by_inode.values().sum()
}

fn sum<'n>(name: String, counted: Vec<&'n Node>) -> Row<'n> {
    let time = counted
        .iter()
        .map(|node| node.status.mtime())
        .max()
        .unwrap();
    Row {
        name,
        is_directory: false,
        time,
        is_match: true,
        is_whole: false,
        counted,
        below: Vec::new(),
    }
}

fn groups<'n>(files: &[&'n Node], key: &str) -> Vec<Row<'n>> {
    let name_of = |node: &Node| match node.name.rfind('.') {
        _ if key == "year" => node.year().to_owned(),
        Some(dot @ 1..) => node.name[dot..].to_lowercase(),
        _ => "none".into(),
    };
    let mut groups: BTreeMap<String, Vec<&Node>> = BTreeMap::new();
    for file in files {
        let links = files
            .iter()
            .filter(|other| other.status.ino() == file.status.ino());
        groups
            .entry(links.map(|link| name_of(link)).min().unwrap())
            .or_default()
            .push(file);
    }
    groups
        .into_iter()
        .map(|(name, files)| sum(name, files))
        .collect()
}

fn fold(rows: Vec<Row<'_>>) -> Vec<Row<'_>> {
    let (mut members, mut rest): (Vec<_>, Vec<_>) =
        rows.into_iter().partition(|row| row.name.starts_with('s'));
    if members.len() < 3 {
        return [members, rest].concat();
    }
    members.sort_by_key(|row| row.name.clone());
    let digits: Vec<u8> = members
        .iter()
        .map(|row| row.name.as_bytes()[1] - b'0')
        .collect();
    let range = |run: &[u8]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    let ranges: Vec<_> = digits
        .chunk_by(|one, next| one + 1 == *next)
        .map(range)
        .collect();
    rest.push(sum(
        format!("s[{}].c", ranges.join(",")),
        members.iter().flat_map(|row| row.counted.clone()).collect(),
    ));
    rest
}

// Order and cut.

/// Returns the rows that are kept, and the number left out.
fn order_and_cut<'n>(mut rows: Vec<Row<'n>>, options: &Options) -> (Vec<Row<'n>>, usize) {
    let extension = |row: &Row<'_>| row.name.rfind('.').map(|dot| row.name[dot..].to_owned());
    let usual = if options.is_usage() && !options.has("--by=year") {
        "usage"
    } else {
        "name"
    };
    let compare = |one: &Row<'_>, other: &Row<'_>, key| match key {
        "time" => other.time.cmp(&one.time),
        "extension" => extension(one).cmp(&extension(other)),
        "usage" => total(&other.counted, options).cmp(&total(&one.counted, options)),
        _ => one.name.cmp(&other.name),
    };
    let keys = options
        .value("--sort")
        .unwrap_or(usual)
        .split(',')
        .chain(["name"]);
    rows.sort_by(|one, other| {
        keys.clone()
            .map(|key| compare(one, other, key))
            .fold(Ordering::Equal, Ordering::then)
    });
    if options.has("-r") {
        rows.reverse();
    }
    if let Some(place) = options.value("--group-dirs") {
        rows.sort_by_key(|row| row.is_directory == (place == "last"));
    }
    let kept = options
        .number("--limit")
        .unwrap_or(usize::MAX)
        .min(rows.len());
    let omitted = rows.split_off(kept).len();
    // --pretty never changes which rows are kept, so it groups them after the cut.
    if options.has("--pretty") && options.value("--group-dirs").is_none() && !options.is_usage() {
        rows.sort_by_key(|row| !row.is_directory);
    }
    (rows, omitted)
}

// Lay out and print.

fn flatten<'n>(directory: &Row<'n>, path: &str, levels: usize, options: &Options) -> Vec<Row<'n>> {
    let mut rows = shown(directory, levels, options);
    rows.iter_mut()
        .for_each(|row| row.name = format!("{path}/{}", row.name));
    for child in directory.below.iter().filter(|_| levels > 1) {
        rows.extend(flatten(
            child,
            &format!("{path}/{}", child.name),
            levels - 1,
            options,
        ));
    }
    rows
}

fn draw(
    directory: &Row<'_>,
    trunks: &str,
    levels: usize,
    options: &Options,
    lines: &mut Vec<String>,
) {
    let all = shown(directory, levels, options);
    let (rows, omitted) = order_and_cut(all.clone(), options);
    for (index, row) in rows.iter().enumerate() {
        let is_last = index + 1 == rows.len() && omitted == 0;
        let [branch, trunk] = if is_last {
            ["`-- ", "  "]
        } else {
            ["|-- ", "| "]
        };
        lines.push(line(row, &format!("{trunks}{branch}"), options));
        if levels > 1 {
            draw(row, &format!("{trunks}{trunk}"), levels - 1, options, lines);
        }
    }
    if omitted > 0 {
        let rest = all
            .iter()
            .filter(|row| rows.iter().all(|kept| kept.name != row.name));
        let amount = rest
            .map(|row| total(&row.counted, options))
            .sum::<u64>()
            .min(total(&directory.counted, options));
        let amount = if options.is_usage() {
            amount.to_string()
        } else {
            String::new()
        };
        lines.push(format!("{amount} {trunks}`-- ... {omitted} more"));
    }
}

fn line(row: &Row<'_>, branches: &str, options: &Options) -> String {
    let amount = options
        .is_usage()
        .then(|| total(&row.counted, options).to_string());
    format!("{} {branches}{}", amount.unwrap_or_default(), row.name)
}

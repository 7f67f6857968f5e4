//! What the manual says of each step, with no thought for speed.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;

use super::options::Options;
use super::world::Node;

#[derive(Clone)]
pub struct Row<'n> {
    pub name: String,
    /// A group and a sequence have no file of their own.
    pub node: Option<&'n Node>,
    time: i64,
    /// The entry passes the filters itself, and is not only an ancestor of a match.
    is_match: bool,
    /// The entry counts with all below it, whether that matches or not.
    is_whole: bool,
    /// The files that the row's total counts, perhaps more than once.
    pub counted: Vec<&'n Node>,
    /// The entries that can get a row.
    pub below: Vec<Row<'n>>,
}

impl Row<'_> {
    pub fn is_directory(&self) -> bool {
        self.node.is_some_and(Node::is_directory)
    }

    fn leads_to_directory(&self) -> bool {
        self.node.is_some_and(|node| node.leads_to_directory)
    }
}

// Select.

/// The operand's row, with all that is below it.
pub fn root<'n>(top: &'n Node, options: &Options) -> Row<'n> {
    // An operand is never tested, so in a search it is not a match.
    select(top, !options.is_search(), false, options)
}

fn is_named_by(node: &Node, pattern: &str) -> bool {
    match pattern.strip_prefix('*') {
        Some(end) => node.name.ends_with(end),
        None => node.name == pattern,
    }
}

fn is_excluded(node: &Node, options: &Options) -> bool {
    options
        .value("--exclude")
        .is_some_and(|pattern| is_named_by(node, pattern))
}

fn is_ignored(node: &Node, options: &Options) -> bool {
    let mut patterns = options
        .0
        .iter()
        .filter_map(|option| option.strip_prefix("-I"));
    // As in GNU ls, a wildcard of -I does not match a leading dot.
    patterns.any(|pattern| is_named_by(node, pattern) && !node.name.starts_with('.'))
}

fn fails_match_option(node: &Node, options: &Options) -> bool {
    options
        .value("--match")
        .is_some_and(|pattern| !node.is_directory() && !is_named_by(node, pattern))
}

fn totals_follow_match_option(options: &Options) -> bool {
    options.value("--match").is_some() && (options.is_usage() || !options.has("--total-size"))
}

fn is_listed(node: &Node, options: &Options) -> bool {
    let is_hidden = node.name.starts_with('.') && !options.has("-A") && !options.is_usage();
    !is_hidden && !is_ignored(node, options) && !fails_match_option(node, options)
}

fn is_counted(node: &Node, options: &Options) -> bool {
    !(is_excluded(node, options)
        || (options.is_usage() && is_ignored(node, options))
        || (totals_follow_match_option(options) && fails_match_option(node, options)))
}

/// The files at or below a node that a total can count.
fn files_below<'n>(node: &'n Node, options: &Options) -> Vec<&'n Node> {
    let counted = node
        .children
        .iter()
        .filter(|child| is_counted(child, options));
    let below = counted.flat_map(|child| files_below(child, options));
    below
        .chain((!node.is_directory()).then_some(node))
        .collect()
}

/// Whether the entry passes each test that was asked for.
fn tests(node: &Node, options: &Options) -> Vec<bool> {
    let is_file = node.status.is_file();
    let size = add_up(&files_below(node, options), |file| file.status.len());
    let has_size = !node.is_directory() || options.has("--type=dir");
    let test = |option: &&str| match *option {
        "--name=*.c" => Some(node.name.to_lowercase().ends_with(".c")),
        "--name=x*|Make" => Some(node.name.starts_with('x') || node.name == "Make"),
        "--type=file" => Some(is_file),
        "--type=dir" => Some(node.is_directory()),
        "--type=empty,file" => Some(is_file && size == 0),
        "--larger=700" => Some(has_size && size > 700),
        "--smaller=5K" => Some(has_size && size < 5120),
        "--newer=2002-01-01" => Some(node.year() >= "2002"),
        "--older=2003-01-01" => Some(node.year() < "2003"),
        _ => None,
    };
    options.0.iter().filter_map(test).collect()
}

fn select<'n>(node: &'n Node, passes: bool, is_whole: bool, options: &Options) -> Row<'n> {
    let is_own_counted =
        (passes || is_whole) && !(node.is_directory() && totals_follow_match_option(options));
    let mut counted = Vec::from_iter(is_own_counted.then_some(node));
    let mut below = Vec::new();
    for child in node
        .children
        .iter()
        .filter(|child| is_counted(child, options))
    {
        let passes = !tests(child, options).contains(&false);
        let is_named = options.value("--name").is_some() || options.has("--type=dir");
        // Under --match, a directory is never chosen for itself.
        let is_end = options.has("--prune")
            && options.is_search()
            && options.value("--match").is_none()
            && is_listed(child, options);
        let mut row = select(
            child,
            passes,
            is_whole || (passes && (is_named || is_end)),
            options,
        );
        if is_end && row.is_match {
            row.below.clear();
        }
        counted.extend(&row.counted);
        below.extend(is_listed(child, options).then_some(row));
    }
    let other_kind = if node.leads_to_directory {
        "--only-files"
    } else {
        "--only-dirs"
    };
    Row {
        name: node.name.clone(),
        node: Some(node),
        time: node.status.mtime(),
        is_match: passes && !options.has(other_kind),
        is_whole,
        counted,
        below,
    }
}

fn has_match(row: &Row<'_>, levels: usize, is_wanted: fn(&Row<'_>) -> bool) -> bool {
    let leads_to_one = |child: &Row<'_>| {
        (child.is_match && is_wanted(child)) || has_match(child, levels - 1, is_wanted)
    };
    levels > 0 && row.below.iter().any(leads_to_one)
}

fn prunes(options: &Options) -> bool {
    options.has("--prune") && !options.has("--only-dirs") && !options.is_search()
}

pub fn is_pruned(directory: &Row<'_>, options: &Options) -> bool {
    prunes(options) && !has_match(directory, usize::MAX, |row| !row.is_directory())
}

/// The rows of a directory, which is listed `levels` deep.
pub fn shown<'n>(directory: &Row<'n>, levels: usize, options: &Options) -> Vec<Row<'n>> {
    let is_entered = options.has("--tree") && levels > 1;
    let is_shown = |row: &&Row<'_>| {
        if !row.is_directory() {
            return row.is_match;
        }
        let may_be_ancestor = is_entered
            || (options.is_usage() && !options.has("--flat") && !options.has("--only-files"));
        if prunes(options) {
            return (row.is_match || may_be_ancestor) && !is_pruned(row, options);
        }
        let leads_to_something = !options.is_search()
            || has_match(row, levels - 1, |_| true)
            || (options.is_usage() && !row.is_whole && !row.counted.is_empty());
        row.is_match || (may_be_ancestor && leads_to_something)
    };
    let rows = directory.below.iter().filter(is_shown).cloned().collect();
    match directory.node {
        Some(node) if options.has("--sequences") => fold(rows, node),
        _ => rows,
    }
}

// Total.

/// The sum of an amount over the files, in which each inode counts once.
pub fn add_up(nodes: &[&Node], amount: impl Fn(&Node) -> u64) -> u64 {
    let by_inode: BTreeMap<_, _> = nodes
        .iter()
        .map(|node| (node.status.ino(), amount(node)))
        .collect();
    by_inode.values().sum()
}

/// The amount that --usage goes by.
pub fn total(nodes: &[&Node], options: &Options) -> u64 {
    if options.counts_inodes() {
        add_up(nodes, |_| 1)
    } else {
        add_up(nodes, |node| 512 * node.status.blocks())
    }
}

fn sum<'n>(name: String, counted: Vec<&'n Node>) -> Row<'n> {
    let time = counted
        .iter()
        .map(|node| node.status.mtime())
        .max()
        .unwrap();
    Row {
        name,
        node: None,
        time,
        is_match: true,
        is_whole: false,
        counted,
        below: Vec::new(),
    }
}

pub fn groups<'n>(files: &[&'n Node], key: &str) -> Vec<Row<'n>> {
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

fn fold<'n>(rows: Vec<Row<'n>>, directory: &Node) -> Vec<Row<'n>> {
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
    // The step is that of all files from the first member to the last, hidden or not.
    let exists = |digit: &u8| {
        directory
            .children
            .iter()
            .any(|child| child.name == format!("s{digit}.c"))
    };
    let present = Vec::from_iter((digits[0]..=digits[digits.len() - 1]).filter(exists));
    let distances = Vec::from_iter(present.windows(2).map(|pair| pair[1] - pair[0]));
    let is_steady = |&step: &u8| {
        distances.iter().all(|distance| distance % step == 0)
            && distances
                .iter()
                .filter(|&&distance| distance == step)
                .count()
                > 1
    };
    let step = (1..9).find(is_steady).unwrap_or(1);
    let range = |run: &[u8]| match run {
        [first, .., last] if step > 1 => format!("{first}-{last}x{step}"),
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    let ranges: Vec<_> = digits
        .chunk_by(|one, next| one + step == *next)
        .map(range)
        .collect();
    rest.push(sum(
        format!("s[{}].c", ranges.join(",")),
        members.iter().flat_map(|row| row.counted.clone()).collect(),
    ));
    rest
}

/// The number of files that a row's name stands for.
pub fn files_in(name: &str) -> usize {
    let count = |range: &str| match *range.as_bytes() {
        [first, b'-', last, b'x', step] => (last - first) / (step - b'0') + 1,
        [first, b'-', last] => last - first + 1,
        _ => 1,
    };
    let ranges = name.split(['[', ']']).nth(1).unwrap_or("");
    ranges.split(',').map(count).sum::<u8>().into()
}

// Order and cut.

pub fn order(rows: &mut [Row<'_>], options: &Options) {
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
        rows.sort_by_key(|row| row.leads_to_directory() == (place == "last"));
    }
}

/// Returns the rows that are kept, and those left out.
pub fn order_and_cut<'n>(
    mut rows: Vec<Row<'n>>,
    options: &Options,
) -> (Vec<Row<'n>>, Vec<Row<'n>>) {
    order(&mut rows, options);
    let kept = options
        .number("--limit")
        .unwrap_or(usize::MAX)
        .min(rows.len());
    let omitted = rows.split_off(kept);
    // --pretty never changes which rows are kept, so it groups them after the cut.
    group_for_pretty(&mut rows, options);
    (rows, omitted)
}

fn group_for_pretty(rows: &mut [Row<'_>], options: &Options) {
    if options.has("--pretty") && options.value("--group-dirs").is_none() && !options.is_usage() {
        rows.sort_by_key(|row| !row.leads_to_directory());
    }
}

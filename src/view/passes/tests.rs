//! The passes, on trees that exist only in memory.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::best::Best;
use super::fit::{BySize, FitOptions, Steps, share_out};
use super::graph::Builder;
use super::largest::Largest;
use super::total::{Fold, Rules};
use crate::config::{Pruning, Shape, View};
use crate::entry::{Details, Entry, FileType, Measure, Mode, Sums, Verdict};
use crate::gather::Directory;
use crate::git::Scope;
use crate::row::Row;
use crate::view::tally::Counter;
use crate::view::tree::{Node, Pending};

fn tree(is_usage: bool, pruning: Pruning) -> View {
    View {
        shape: Shape::Tree,
        is_usage,
        pruning,
        ..View::default()
    }
}

/// Builds a node from words such as `name/` for a directory, and `name:size` for a file. Files of
/// one size are hard links to one file.
fn node(depth: usize, words: &str) -> Node {
    let mut directory = Directory::empty(depth);
    directory.edit(|arena, listing| {
        for word in words.split_whitespace() {
            let (name, size) = word.split_once(':').unwrap_or((word, "0"));
            let size = size.parse().unwrap();
            let (kind, more) = match name.ends_with('/') {
                true => (FileType::Directory, Verdict::ENTERED),
                false => (FileType::RegularFile, Verdict::empty()),
            };
            let verdict = if more.is_empty() {
                Verdict::SHOWN | Verdict::COUNTED | Verdict::MATCHED
            } else {
                Verdict::ALL | more
            };
            let details = Details {
                size,
                blocks: size,
                inode: size,
                links: 2,
                ..Details::BLANK
            };
            listing.entries.push(Entry {
                stat: Some(arena.alloc(details)),
                verdict,
                ..Entry::new(arena.alloc_slice_copy(name.as_bytes()), Mode::of_type(kind))
            });
        }
    });
    Node::new(directory, Scope::default())
}

fn rows(node: &Node) -> String {
    let row = |row: Row<'_>| {
        format!(
            "{}{}",
            row.label.text(&mut Vec::new()).escape_ascii(),
            row.sums().unwrap().bytes
        )
    };
    let more = (node.omitted.count > 0).then(|| format!("+{}", node.omitted.count));
    node.rows()
        .iter()
        .map(row)
        .chain(more)
        .collect::<Vec<_>>()
        .join(" ")
}

/// Each listing in depth-first order.
fn listings(roots: Vec<Pending>) -> Vec<String> {
    let of_root = |root| match root {
        Pending::Held(mut node) => [vec![rows(&node)], listings(node.take_below())].concat(),
        Pending::Unread(..) => panic!("a pass left a place"),
    };
    roots.into_iter().flat_map(of_root).collect()
}

/// Folds a tree that is given in depth-first order.
fn fold(view: &View, tree: &[(usize, &str)]) -> Node {
    let counter = Counter::default();
    let top = node(0, "top/");
    let rules = Rules::new(view, &top, view.is_usage);
    let mut fold = Fold::new(&rules, rules.measure(top).0, &counter);
    for &(depth, words) in tree {
        fold.add(rules.measure(node(depth, words)).0, &mut Some);
    }
    fold.finish(&mut Some)
}

const TREE: [(usize, &str); 5] = [
    (1, "a/ b/ f:1"),
    (2, "c/ x:10 y:100"),
    (3, "x:10"),
    (2, "hollow/"),
    (3, ""),
];

#[test]
fn each_total_has_a_hard_link_once() {
    let top = fold(&tree(true, Pruning::None), &TREE);
    assert_eq!(
        listings(vec![top.into()]),
        [
            "top/111",
            "a/110 b/0 f1",
            "c/10 x10 y100",
            "x10",
            "hollow/0",
            ""
        ]
    );
}

#[test]
fn pruning_takes_what_holds_only_empty_directories() {
    let top = fold(&tree(false, Pruning::All), &TREE);
    assert_eq!(
        listings(vec![top.into()]),
        ["top/0", "a/0 f1", "c/0 x10 y100", "x10"]
    );
}

/// Fits a tree for a person.
fn fit(tree_of_words: &[(usize, &str)], rows: usize, by_size: Option<BySize>) -> Vec<String> {
    let options = FitOptions {
        rows,
        by_size,
        is_for_person: true,
    };
    let held = |pending| match pending {
        Pending::Held(node) => *node,
        Pending::Unread(..) => panic!("there is no disk"),
    };
    let steps = Steps {
        read: &mut |all| all.into_iter().map(held).collect(),
        fill_columns: &|_| {},
        finish: &|_| {},
    };
    let roots = fold(&tree(true, Pruning::None), tree_of_words).take_below();
    listings(share_out(roots, &options, steps))
}

#[test]
fn fitting_opens_what_there_is_room_for() {
    assert_eq!(fit(&TREE, 2, None), ["a/110 +2", "+3"]);
    assert_eq!(
        fit(&TREE, 6, None),
        ["a/110 b//hollow/0 f1", "c/10 x10 y100", "+1", ""]
    );
}

#[test]
fn directories_get_their_rows_before_files() {
    let tree = [(1, "a:1 b:2 c/ d:3 e/"), (2, "f:4 g:5"), (2, "")];
    assert_eq!(fit(&tree, 3, None), ["c/9 e/0 +3", "+2", ""]);
    assert_eq!(fit(&tree, 4, None), ["a1 c/9 e/0 +2", "+2", ""]);
}

fn by_size(least_fold: u128) -> Option<BySize> {
    let measure = Measure::Blocks;
    Some(BySize {
        measure,
        least_fold,
    })
}

#[test]
fn a_chain_of_nearly_one_size_has_one_row_until_the_rest_gets_one() {
    let tree = [(1, "a/ f:100"), (2, "b/ g:50"), (3, "h:1000 i:1")];
    assert_eq!(fit(&tree, 1, by_size(5)), ["a//b//h1000"]);
    assert_eq!(fit(&tree, 2, by_size(5)), ["a//b//h1000 f100"]);
    assert_eq!(fit(&tree, 4, by_size(5)), ["a/1051 f100", "b//h1000 g50"]);
}

#[test]
fn a_fold_gets_a_row_only_if_it_is_much_larger_than_an_entry() {
    let few = [(1, "a:14 b:13 c:12 d:11 e:10")];
    assert_eq!(fit(&few, 3, by_size(0)), ["a14 b13 c12"]);
    let many = [(1, "a:19 b:18 c:17 d:16 e:15 f:14 g:13 h:12 i:11 j:10")];
    assert_eq!(fit(&many, 3, by_size(0)), ["a19 b18 +8"]);
    assert_eq!(fit(&many, 3, by_size(200)), ["a19 b18 c17"]);
}

#[test]
fn only_a_screenful_of_the_largest_is_kept() {
    let mut largest = Largest::new(3, Measure::Blocks);
    let mut cut = |words| {
        let mut node = node(1, words);
        largest.cut(&mut node);
        rows(&node)
    };
    assert_eq!(cut("a:90 b:80 c:70 d:60 e:50"), "a90 b80 c70 +2");
    assert_eq!(cut("f:99 g:70 h:1"), "f99 +2");
    assert_eq!(cut("i:1"), "i1");
}

#[test]
fn the_best_rows_are_the_first_of_all() {
    let sort = |rows: &mut [Row<'_>]| rows.sort_by_key(Row::size);
    let mut best = Best::new(2, &sort);
    for size in (1..=2000).rev() {
        best.add(&node(1, &format!("f:{size}")));
    }
    assert_eq!(rows(&best.finish()), "f1 f2 +1998");
}

#[test]
fn a_total_in_a_graph_is_the_sum_of_all_that_can_be_reached() {
    let vertex = |number: usize| ((0, number as u64), false);
    // Directory `n` has 2^n blocks, so a sum tells which were counted, and how often.
    fn walk(builder: &mut Builder, links: &[Vec<usize>], at: usize, depth: usize) {
        if builder.enter(
            depth,
            Some(((0, at as u64), false)),
            Sums::of_directory(1 << at),
        ) {
            links[at]
                .iter()
                .for_each(|&next| walk(builder, links, next, depth + 1));
        }
    }
    let mut random = Rng::with_seed(1);
    for _ in 0..2000 {
        let count = random.usize(1..14);
        let mut targets = |_| {
            (0..random.usize(..3))
                .map(|_| random.usize(..count))
                .collect()
        };
        let links: Vec<Vec<usize>> = (0..count).map(&mut targets).collect();
        let mut builder = Builder::default();
        (0..count).for_each(|root| walk(&mut builder, &links, root, 1));
        let graph = builder.finish();
        let reachable = |starts: &[usize]| {
            let mut reached = BTreeSet::from_iter(starts.iter().copied());
            for _ in 0..count {
                reached.extend(reached.clone().into_iter().flat_map(|at| links[at].clone()));
            }
            reached.iter().map(|at| 1 << at).sum::<u128>()
        };
        for at in 0..count {
            assert_eq!(
                graph.sums_of(vertex(at)).unwrap().blocks,
                reachable(&[at]),
                "{links:?}"
            );
            assert_eq!(
                graph.sums_of_all(&[vertex(0), vertex(at)]).blocks,
                reachable(&[0, at]),
                "{links:?}"
            );
        }
    }
}

//! The passes, on trees that exist only in memory.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::best::Best;
use super::fit::{Request, share_out};
use super::graph::Builder;
use super::largest::Largest;
use super::total::{Fold, Rules};
use crate::cli::{self, Request as Parsed};
use crate::config::Config;
use crate::diag::Diagnostics;
use crate::entry::{Details, Entry, FileType, Listing, Measure, Mode, Sums, Verdict};
use crate::gather::Directory;
use crate::locale::Locale;
use crate::sys::stream::Destination;
use crate::view::tally::Counter;
use crate::view::tree::{Node, Pending};

fn config(options: &'static str) -> Box<Config> {
    let locale = Locale::fixed(false);
    let arguments: Vec<_> = options.split(' ').map(str::as_bytes).collect();
    match cli::read(
        &arguments,
        Destination::Other,
        &locale,
        &Diagnostics::new(&locale),
    ) {
        Ok(Parsed::List(config)) => config,
        _ => panic!("{options}"),
    }
}

/// Words such as `name/` for a directory, and `name:size` for a file. Files of one size are one
/// file, with several links.
fn directory(depth: usize, words: &str) -> Directory {
    let mut directory = Directory::empty(b"", depth);
    directory.edit(|arena, listing| {
        for word in words.split_whitespace() {
            let (name, size) = word.split_once(':').unwrap_or((word, "0"));
            let size = size.parse().unwrap();
            let (kind, more) = match name.ends_with('/') {
                true => (FileType::Directory, Verdict::ENTERED),
                false => (FileType::RegularFile, Verdict::empty()),
            };
            let verdict = if more.is_empty() {
                Verdict::SHOWN | Verdict::COUNTED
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
                record: Some(arena.alloc(details)),
                verdict,
                ..Entry::new(arena.alloc_slice_copy(name.as_bytes()), Mode::of_type(kind))
            });
        }
    });
    directory
}

fn rows(listing: &Listing<'_>) -> String {
    let row = |entry: &Entry<'_>| {
        format!(
            "{}{}",
            entry.name.escape_ascii(),
            entry.sums().unwrap().bytes
        )
    };
    let more = (listing.omitted > 0).then(|| format!("+{}", listing.omitted));
    listing
        .entries
        .iter()
        .map(row)
        .chain(more)
        .collect::<Vec<_>>()
        .join(" ")
}

/// Each listing in depth-first order.
fn listings(roots: Vec<Pending>) -> Vec<String> {
    let of_root = |root| match root {
        Pending::Held(mut node) => {
            [vec![rows(node.listing())], listings(node.take_below())].concat()
        }
        Pending::Unread(..) => panic!("a pass left a place"),
    };
    roots.into_iter().flat_map(of_root).collect()
}

/// Folds a tree that is given in depth-first order.
fn fold(options: &'static str, tree: &[(usize, &str)]) -> Node {
    let (config, counter) = (config(options), Counter::default());
    let top = Node::new(directory(0, "top/"));
    let rules = Rules::new(&config, &top, config.view.selection.counts);
    let mut fold = Fold::new(&rules, rules.measure(top).0, &counter);
    for &(depth, words) in tree {
        fold.add(
            rules.measure(Node::new(directory(depth, words))).0,
            &mut Some,
        );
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
    let top = fold("--tree --usage", &TREE);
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
    let top = fold("--tree --prune", &TREE);
    assert_eq!(
        listings(vec![top.into()]),
        ["top/0", "a/0 f1", "c/0 x10 y100", "x10"]
    );
}

#[test]
fn fitting_opens_what_there_is_room_for() {
    let fit = |rows| {
        let request = Request {
            rows,
            favours_largest: None,
            is_for_person: true,
        };
        let held = |pending| match pending {
            Pending::Held(node) => *node,
            Pending::Unread(..) => panic!("there is no disk"),
        };
        let roots = fold("--tree --usage", &TREE).take_below();
        listings(share_out(
            roots,
            &request,
            &mut |all| all.into_iter().map(held).collect(),
            &|_| {},
        ))
    };
    assert_eq!(fit(2), ["a/110 +2", "+3"]);
    assert_eq!(fit(6), ["a/110 b//hollow/0 f1", "c/10 x10 y100", "+1", ""]);
}

#[test]
fn only_a_screenful_of_the_largest_is_kept() {
    let mut largest = Largest::new(3, Measure::Blocks);
    let mut cut = |words| {
        let mut directory = directory(1, words);
        directory.edit(|_, listing| largest.cut(listing));
        rows(directory.listing())
    };
    assert_eq!(cut("a:90 b:80 c:70 d:60 e:50"), "a90 b80 c70 +2");
    assert_eq!(cut("f:99 g:70 h:1"), "f99 +2");
    assert_eq!(cut("i:1"), "i1");
}

#[test]
fn the_best_rows_are_the_first_of_all() {
    let sort = |listing: &mut Listing<'_>| listing.entries.sort_by_key(|entry| entry.size());
    let mut best = Best::new(2, &sort);
    for size in (1..=2000).rev() {
        best.add(directory(1, &format!("f:{size}")).listing());
    }
    assert_eq!(rows(best.finish().listing()), "f1 f2 +1998");
}

#[test]
fn a_total_in_a_graph_is_the_sum_of_all_that_can_be_reached() {
    // Directory `n` has 2^n blocks, so a sum tells which were counted, and how often.
    fn walk(builder: &mut Builder, links: &[Vec<usize>], at: usize, depth: usize) {
        if builder.enter(depth, Some((0, at as u64)), Sums::of_directory(1 << at)) {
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
                graph.sums_of((0, at as u64)).unwrap().blocks,
                reachable(&[at]),
                "{links:?}"
            );
            assert_eq!(
                graph.sums_of_all(&[(0, 0), (0, at as u64)]).blocks,
                reachable(&[0, at]),
                "{links:?}"
            );
        }
    }
}

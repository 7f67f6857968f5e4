//! `--by`: one listing, whose rows are the groups of all the files below the operands.

use rustc_hash::FxHashSet;

use crate::bytes::number;
use crate::config::{GroupKey, Order};
use crate::entry::{Identity, Sums};
use crate::owners::Class;
use crate::render::printer::{Part, Printer};
use crate::row::{Row, Subject};
use crate::select::Follow;
use crate::view::Walk;
use crate::view::passes::groups::{self, Groups};
use crate::view::passes::sum;
use crate::view::tree::Node;
use crate::view::walker::{Reach, Visit};

pub fn print<'a>(walk: &'a Walk<'a>, top: Node, key: GroupKey, printer: &mut dyn Printer<'_>) {
    walk.errors.report(top.problems(), printer.output());
    printer.unreadable(top.listing());
    let (groups, mut whole) = sum_up(walk, &top, key);
    let mut groups = Vec::from_iter(groups.finish());
    name_owners(walk, &mut groups, key);
    let mut node = Node::empty(1);
    node.extend(|_, arena, contents| {
        for (name, sums) in groups {
            whole.add(&sums);
            contents.rows.push(Row {
                totals: Some(arena.alloc(sums)),
                has_total_size: true,
                ..Row::new(Subject::Group, arena.alloc_slice_copy(&name))
            });
        }
    });
    node.sums = whole;
    // Groups have no order of their own for `-U` to keep.
    walk.sort_node(&mut node, Order::default());
    walk.arrange(&mut node);
    walk.sum_up_small(&mut node);
    walk.print_last(printer, &node, node.rows(), Part::Everything);
}

/// Returns the groups, and sums that are empty except for any error that makes the groups partial.
fn sum_up<'a>(walk: &'a Walk<'a>, top: &Node, key: GroupKey) -> (Groups, Sums) {
    let follows = walk.config.view.selection.follow == Follow::Always;
    let overlapping = sum::overlapping(top.listing());
    let groups_of = |node: &Node| {
        let mut groups = Groups::default();
        let mut name = Vec::new();
        for (entry, file) in sum::counted_files(node.listing()) {
            name.clear();
            groups::push_name(&mut name, key, entry, file, walk.locale);
            let may_repeat = follows || file.links > 1 || overlapping.contains(&file.identity());
            let sums = Sums {
                touched: Some(file.time),
                ..Sums::of_file(file)
            };
            groups.add(&name, may_repeat.then(|| file.identity()), &sums);
        }
        groups
    };
    let step = |node: Node| {
        let groups = groups_of(&node);
        let (size, identity) = (groups.size(), node.directory().identity);
        let result = (groups, identity, node.listing().gap());
        Visit::new(size, node.measured(follows), result)
    };
    let mut all = groups_of(top);
    let mut whole = Sums::default();
    let mut met = FxHashSet::default();
    let mut add = |(groups, identity, gap): (Groups, Option<Identity>, _)| {
        whole.error = whole.error.or(gap);
        // Where links are followed, each file is deduplicated by its device and inode in any case.
        if follows || overlapping.is_empty() || identity.is_some_and(|own| met.insert(own)) {
            all.merge(&groups);
        }
    };
    let reach = match follows {
        true => Reach::TreeInTurn,
        false => Reach::Tree,
    };
    walk.for_each(top.measured(follows), reach, step, &mut add);
    (all, whole)
}

/// Replaces the numbers of users or groups with their names.
fn name_owners(walk: &Walk<'_>, groups: &mut [(Vec<u8>, Sums)], key: GroupKey) {
    let class = match key {
        GroupKey::User => Class::User,
        GroupKey::Group => Class::Group,
        _ => return,
    };
    let id_of = |digits: &[u8]| number::read_digits(digits, 10).map_or(0, |(id, _)| id as u32);
    let owners = &walk.gatherer.owners;
    let ids: Vec<_> = groups.iter().map(|(digits, _)| id_of(digits)).collect();
    owners.settle_ids(&ids);
    for (label, _) in groups {
        if let Some(Some(name)) = class.names(&owners.names()).get(&id_of(label)) {
            label.clone_from(name);
        }
    }
}

//! How lsr goes about a listing: how much work it does, where, and by which method.

mod cold_disk;
mod depth;
mod lines;
mod methods;
mod once;
mod parts;
mod paths;
mod swaps;

/// Every way to list a tree.
const TREE_VIEWS: [&str; 8] = [
    "-R",
    "-lR",
    "--tree",
    "--json -R",
    "-l --total-size",
    "-lR --total-size",
    "-l --tree --total-size",
    "-Al --tree --total-size",
];

//! Holds the directories that were read ahead of their printing, so that they are not read twice.

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use crate::gather::{Directory, Place};
use crate::render::formats::Printer;
use crate::sys::thread::lock;

#[derive(Default)]
pub struct Store {
    /// Operands can overlap, so a path can have several directories.
    by_path: Mutex<FxHashMap<Vec<u8>, Vec<Directory>>>,
}

impl Store {
    pub fn keep(&self, directory: Directory) {
        let path = directory.listing().path.to_vec();
        lock(&self.by_path).entry(path).or_default().push(directory);
    }

    /// Reports the problems of the directories that were read and then got no room.
    pub fn report_rest(&self, printer: &mut dyn Printer<'_>) {
        let by_path = lock(&self.by_path);
        let listings = by_path.values().flatten().map(Directory::listing);
        // The map's own order would depend on which thread was quickest.
        let mut paths: Vec<&[u8]> = listings
            .filter(|listing| !listing.problems.is_empty())
            .map(|listing| listing.path)
            .collect();
        paths.sort_unstable();
        paths.dedup();
        for directory in paths.into_iter().flat_map(|path| &by_path[path]) {
            printer.output().report(&directory.listing().problems);
        }
    }

    pub fn take(&self, place: &Place) -> Option<Directory> {
        let mut by_path = lock(&self.by_path);
        let held = by_path.get_mut(&place.path)?;
        let index = held
            .iter()
            .position(|directory| directory.depth == place.depth)?;
        Some(held.swap_remove(index))
    }

    /// A directory that was not kept is shown closed, without being read.
    pub fn take_or_close(&self, place: &Place) -> Directory {
        self.take(place).unwrap_or_else(|| {
            let mut directory = Directory::empty(&place.path, place.depth);
            directory.edit(|_, contents| contents.listing.is_closed = true);
            directory
        })
    }
}

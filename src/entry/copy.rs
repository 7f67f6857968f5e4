//! Copies entries from one arena into another, so that the first can be freed.
//!
//! A field that borrows from the arena and is not copied here does not compile.

use bumpalo_herd::Member;

use super::{Attribute, Common, Details, Entry, Extras, Lookups, Mount, Problem};

#[inline(never)]
fn bytes_in<'l>(arena: &Member<'l>, bytes: &[u8]) -> &'l [u8] {
    arena.alloc_slice_copy(bytes)
}

impl Entry<'_> {
    pub fn copy_into<'l>(&self, arena: &Member<'l>) -> Entry<'l> {
        let copy = |details: &Details<'_>| &*arena.alloc(details.copy_into(arena));
        Entry {
            name: bytes_in(arena, self.name),
            stat: self.stat.map(copy),
            ..*self
        }
    }
}

impl Details<'_> {
    fn copy_into<'l>(&self, arena: &Member<'l>) -> Details<'l> {
        let old = self.common;
        let common = arena.alloc(Common {
            link_target: old.link_target.map(|target| bytes_in(arena, target)),
            extras: old.extras.map(|old| &*arena.alloc(old.copy_into(arena))),
            ..*old
        });
        Details { common, ..*self }
    }
}

impl Extras<'_> {
    fn copy_into<'l>(&self, arena: &Member<'l>) -> Extras<'l> {
        let copy = |bytes| bytes_in(arena, bytes);
        Extras {
            security_label: self.security_label.map(copy),
            failures: arena.alloc_slice_copy(self.failures),
            real_path: self.real_path.map(copy),
            times: self.times.map(|&times| &*arena.alloc(times)),
            lookups: self.lookups.map(|old| &*arena.alloc(old.copy_into(arena))),
            ..*self
        }
    }
}

impl Lookups<'_> {
    pub fn copy_into<'l>(&self, arena: &Member<'l>) -> Lookups<'l> {
        let copy = |bytes| bytes_in(arena, bytes);
        let attributes = self.attributes.iter().map(|attribute| Attribute {
            name: copy(attribute.name),
            value: attribute.value.map(copy),
        });
        Lookups {
            attributes: arena.alloc_slice_fill_iter(attributes),
            mount: self.mount.map(|mount| Mount {
                source: copy(mount.source),
                options: copy(mount.options),
                file_system: copy(mount.file_system),
            }),
            repository: self.repository.map(|old| old.copy_into(arena)),
            renamed_from: self.renamed_from.map(copy),
            ..*self
        }
    }
}

impl Problem<'_> {
    pub fn copy_into<'l>(&self, arena: &Member<'l>) -> Problem<'l> {
        Problem {
            path: bytes_in(arena, self.path),
            ..*self
        }
    }
}

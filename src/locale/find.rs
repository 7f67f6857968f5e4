//! Finds the compiled data of a locale, in an archive or in a directory.

use std::cell::OnceCell;
use std::ffi::CStr;

use rustix::fs::{Dir, OFlags};
use rustix::io::Errno;

use super::archive::{Archive, Record};
use super::category::Category;
use super::charset::CODESET_ITEM;
use super::codeset;
use super::data::Data;
use super::name::{self, Name};
use crate::bytes::{number, path};
use crate::sys::file;
use crate::sys::location::open_directory;
use crate::sys::process::nonempty_variable;

const SYSTEM_DIRECTORY: &[u8] = b"/usr/lib/locale";
const SYSTEM_ARCHIVE: &[u8] = b"/usr/lib/locale/locale-archive";
/// Nix's glibc takes the first archive that opens: one that these variables name, or else NixOS's
/// own.
const NIX_VARIABLES: [&CStr; 2] = [c"LOCALE_ARCHIVE_2_27", c"LOCALE_ARCHIVE"];
const NIXOS_ARCHIVE: &[u8] = b"/run/current-system/sw/lib/locale/locale-archive";
/// Slackware and some others keep theirs here.
const LIB64_DIRECTORY: &[u8] = b"/usr/lib64/locale";
const LIB64_ARCHIVE: &[u8] = b"/usr/lib64/locale/locale-archive";
/// It holds a directory for each version of glibc, and so does each entry of `GUIX_LOCPATH`.
const GUIX_DIRECTORY: &[u8] = b"/run/current-system/locale";
/// Even the slimmest installation of glibc has one of these.
const SIGNS_OF_GLIBC: [&[u8]; 5] = [
    b"/usr/lib/locale/C.utf8",
    b"/usr/lib/locale/C.UTF-8",
    SYSTEM_ARCHIVE,
    b"/usr/lib64/locale/C.utf8",
    LIB64_ARCHIVE,
];
const LONGEST_NAME: usize = 255;

/// Where a locale's categories are.
#[derive(Clone)]
pub enum LocaleSource {
    Archive(Record),
    Directory(Vec<u8>),
}

impl LocaleSource {
    pub fn load(&self, category: Category) -> Option<Data> {
        let bytes = match self {
            Self::Archive(record) => record.category(category as usize)?,
            Self::Directory(directory) => map_file(directory, category.variable().to_bytes())?,
        };
        Data::new(bytes, category.magic())
    }

    fn has_codeset(&self, wanted: &[u8]) -> bool {
        self.load(Category::Ctype)
            .and_then(|data| data.string(CODESET_ITEM))
            .is_some_and(|own| codeset::are_same(own, wanted))
    }
}

fn map_file(directory: &[u8], name: &[u8]) -> Option<&'static [u8]> {
    let path = [directory, b"/", name].concat();
    match file::map(&path) {
        Err(Errno::ISDIR) => file::map(&[&path[..], b"/SYS_", name].concat()).ok(),
        result => result.ok(),
    }
}

/// Looks for locales. It opens each archive once at most, and only when the search reaches it.
#[derive(Default)]
pub struct Finder {
    named_archive: OnceCell<Option<Archive>>,
    system_archive: OnceCell<Option<Archive>>,
    lib64_archive: OnceCell<Option<Archive>>,
    nixos_archive: OnceCell<Option<Archive>>,
}

impl Finder {
    /// Finds a locale that has the category of this variable.
    pub fn find(&self, name: &[u8], variable: &CStr) -> Option<LocaleSource> {
        if !is_valid(name) {
            return None;
        }
        if let Some(place) = self.in_usual_archives(name) {
            return Some(place);
        }
        let real_name = name::alias(name);
        if let Some(real_name) = &real_name
            && let Some(place) = self.in_usual_archives(real_name)
        {
            return Some(place);
        }
        let name = real_name.as_deref().unwrap_or(name);
        let usual_roots: Vec<_> = list_in(c"LOCPATH")
            .chain([SYSTEM_DIRECTORY])
            .map(Vec::from)
            .collect();
        // The rarer places come last, so that other systems do not pay for the attempts.
        in_directories(name, variable, &usual_roots)
            .or_else(|| in_archive(name, &self.lib64_archive, || Archive::open(LIB64_ARCHIVE)))
            .or_else(|| in_directories(name, variable, &[LIB64_DIRECTORY.into()]))
            .or_else(|| self.in_nixos_archive(name))
            .or_else(|| in_directories(name, variable, &guix_roots()))
    }

    fn in_usual_archives(&self, name: &[u8]) -> Option<LocaleSource> {
        in_archive(name, &self.named_archive, open_named_archive)
            .or_else(|| in_archive(name, &self.system_archive, || Archive::open(SYSTEM_ARCHIVE)))
    }

    fn in_nixos_archive(&self, name: &[u8]) -> Option<LocaleSource> {
        if let Some(Some(_)) = self.named_archive.get() {
            return None;
        }
        in_archive(name, &self.nixos_archive, || Archive::open(NIXOS_ARCHIVE))
    }
}

/// A name may be an absolute path, but may not lead out of the directory that is searched.
fn is_valid(name: &[u8]) -> bool {
    let climbs = name.split(|&byte| byte == b'/').any(|part| part == b"..");
    let is_relative_path = name.contains(&b'/') && !name.starts_with(b"/");
    name.len() <= LONGEST_NAME && !climbs && !is_relative_path
}

fn open_named_archive() -> Option<Archive> {
    let mut paths = NIX_VARIABLES.into_iter().filter_map(nonempty_variable);
    paths.find_map(Archive::open)
}

fn in_archive(
    name: &[u8],
    archive: &OnceCell<Option<Archive>>,
    open: fn() -> Option<Archive>,
) -> Option<LocaleSource> {
    // glibc uses no archive when it is given directories to search.
    if nonempty_variable(c"LOCPATH").is_some() {
        return None;
    }
    let archive = (*archive.get_or_init(open))?;
    let record = archive.find(&Name::split(name).normalized())?;
    Some(LocaleSource::Archive(record))
}

fn in_directories(name: &[u8], variable: &CStr, roots: &[Vec<u8>]) -> Option<LocaleSource> {
    let name = Name::split(name);
    for variant in name.variants() {
        let Some(place) = first_directory(&variant, variable, roots) else {
            continue;
        };
        // A variant without the codeset serves only if its data has that codeset.
        let lacks_codeset = !name.codeset.is_empty() && !variant.contains(&b'.');
        if !lacks_codeset || place.has_codeset(name.codeset) {
            return Some(place);
        }
    }
    None
}

fn list_in(variable: &CStr) -> impl Iterator<Item = &'static [u8]> + use<> {
    let list = nonempty_variable(variable).unwrap_or_default();
    list.split(|&byte| byte == b':')
        .filter(|entry| !entry.is_empty())
}

/// Which glibc the user's programs have cannot be told, so in each place the latest comes first.
fn guix_roots() -> Vec<Vec<u8>> {
    let mut roots = Vec::new();
    for place in list_in(c"GUIX_LOCPATH").chain([GUIX_DIRECTORY]) {
        let entries = open_directory(place, OFlags::RDONLY).and_then(Dir::new);
        let mut minors: Vec<u128> = Vec::new();
        for entry in entries.into_iter().flatten().map_while(Result::ok) {
            let minor = entry.file_name().to_bytes().strip_prefix(b"2.");
            if let Some((minor, [])) = minor.and_then(|minor| number::read_digits(minor, 10)) {
                minors.insert(minors.partition_point(|&later| later > minor), minor);
            }
        }
        roots.extend(
            minors
                .into_iter()
                .map(|minor| [path::join(place, b"2."), number::decimal(minor)].concat()),
        );
    }
    roots
}

fn first_directory(name: &[u8], variable: &CStr, roots: &[Vec<u8>]) -> Option<LocaleSource> {
    for root in roots {
        let directory = [root, &b"/"[..], name].concat();
        if file::exists(&[&directory[..], b"/", variable.to_bytes()].concat()) {
            return Some(LocaleSource::Directory(directory));
        }
    }
    None
}

/// Whether any of glibc's locales are in their usual place.
pub fn has_system_locales() -> bool {
    SIGNS_OF_GLIBC.into_iter().any(file::exists)
}

/// Whether there are those of Nix or Guix.
pub fn has_store_locales() -> bool {
    open_named_archive().is_some() || file::exists(NIXOS_ARCHIVE) || !guix_roots().is_empty()
}

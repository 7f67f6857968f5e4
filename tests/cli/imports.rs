//! The imports of the source point one way, so that a module can be read without those above it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// A module's path from the root of the crate.
type Module = Vec<String>;

fn read_modules(path: &Path, module: &Module, sources: &mut BTreeMap<Module, String>) {
    for entry in fs::read_dir(path).unwrap() {
        let path = entry.unwrap().path();
        let mut inner = module.clone();
        let name = path.file_stem().unwrap().to_str().unwrap();
        inner.extend((name != "mod" && name != "main").then(|| name.to_owned()));
        if path.is_dir() {
            read_modules(&path, &inner, sources);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            sources.insert(inner, fs::read_to_string(path).unwrap());
        }
    }
}

/// Each path that the code names, with the braces of `use` multiplied out.
fn paths_in(source: &str) -> Vec<Vec<&str>> {
    let (mut paths, mut path, mut starts) = (Vec::new(), Vec::new(), Vec::new());
    for line in source.lines().map(|line| line.split("//").next().unwrap()) {
        for piece in line.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_') {
            let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric() && c != '_');
            let sign = &piece[word.len()..];
            path.extend((!word.is_empty()).then_some(word));
            if sign == "{" && word.is_empty() && path.len() > starts.last().copied().unwrap_or(0) {
                starts.push(path.len());
            } else if sign != ":" {
                paths.push(path.clone());
                if sign == "}" {
                    starts.pop();
                }
                path.truncate(starts.last().copied().unwrap_or(0));
            }
        }
    }
    paths
}

/// For each file, the files that it names, besides its own parents and children.
fn imports() -> BTreeMap<Module, BTreeSet<Module>> {
    let mut sources = BTreeMap::new();
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    read_modules(&root, &Vec::new(), &mut sources);
    let of_file = |(module, source): (&Module, &String)| {
        // In a file's own tests, `super` is that file.
        let (code, tests) = source.split_once("\nmod tests {").unwrap_or((source, ""));
        let of_tests = paths_in(tests)
            .into_iter()
            .filter(|path| path.first() == Some(&"crate"));
        let resolve = |path: Vec<&str>| {
            let mut target = module.clone();
            for (index, &name) in path.iter().enumerate() {
                match name {
                    "crate" => target.clear(),
                    "super" => drop(target.pop()),
                    _ if index == 0 => return None,
                    _ => target.push(name.to_owned()),
                }
            }
            while !sources.contains_key(&target) {
                target.pop();
            }
            (!module.starts_with(&target) && !target.starts_with(module)).then_some(target)
        };
        let paths = paths_in(code).into_iter().chain(of_tests);
        (module.clone(), paths.filter_map(resolve).collect())
    };
    sources.iter().map(of_file).collect()
}

#[test]
fn paths_are_read_from_imports_and_from_code() {
    let paths =
        paths_in("use crate::a::{self, b::{C, D},\n e};\nfn f() { super::g::h(); } // crate::i");
    let paths: BTreeSet<_> = paths.iter().map(|path| path.join("::")).collect();
    for path in [
        "crate::a::self",
        "crate::a::b::C",
        "crate::a::b::D",
        "crate::a::e",
        "super::g::h",
    ] {
        assert!(paths.contains(path), "{path} is not in {paths:?}");
    }
    assert!(!paths.contains("crate::i"));
}

#[test]
fn imports_point_down_the_map_in_main() {
    let map = include_str!("../../src/main.rs")
        .split("```")
        .nth(1)
        .unwrap();
    let layers: Vec<_> = map
        .lines()
        .filter_map(|line| line.split_whitespace().nth(1))
        .collect();
    let level = |module: &Module| {
        let level = layers.iter().position(|&layer| layer == module[0]);
        level.unwrap_or_else(|| panic!("{} is not on the map", module[0]))
    };
    let mut upward = Vec::new();
    for (module, targets) in imports() {
        let above = targets
            .iter()
            .filter(|target| level(target) < level(&module));
        upward
            .extend(above.map(|target| format!("{} -> {}", module.join("::"), target.join("::"))));
    }
    assert_eq!(upward, [""; 0]);
}

#[test]
fn no_files_import_each_other() {
    let mut rest = imports();
    assert!(rest.values().map(BTreeSet::len).sum::<usize>() > rest.len());
    // A file is in no cycle if all that it imports, or all that import it, are in none.
    loop {
        let before = rest.clone();
        rest.retain(|module, targets| {
            targets.iter().any(|target| before.contains_key(target))
                && before.values().any(|targets| targets.contains(module))
        });
        if rest.len() == before.len() {
            break;
        }
    }
    let in_cycles: Vec<_> = rest.keys().map(|module| module.join("::")).collect();
    assert_eq!(in_cycles, [""; 0]);
}

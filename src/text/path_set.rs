//! The paths of `--from-paths`, as a tree that is only a sorted list.

/// The paths below one directory. They are sorted by their bytes, and have no `.` or empty name.
#[derive(Clone, Copy)]
pub struct PathSet {
    paths: &'static [&'static [u8]],
    /// How much of each is the directory and its slash.
    skipped: usize,
}

impl PathSet {
    /// An empty path stands for the directory itself.
    pub fn new(mut paths: Vec<&'static [u8]>) -> Self {
        paths.sort_unstable();
        paths.dedup();
        Self {
            paths: paths.leak(),
            skipped: 0,
        }
    }

    pub fn is_empty(self) -> bool {
        self.paths.is_empty()
    }

    pub fn iter(self) -> impl Iterator<Item = &'static [u8]> {
        self.paths.iter().map(move |path| &path[self.skipped..])
    }

    /// Whether a name is itself one of the paths.
    pub fn has(self, name: &[u8]) -> bool {
        self.paths
            .binary_search_by(|path| path[self.skipped..].cmp(name))
            .is_ok()
    }

    /// The paths that go on below a name.
    pub fn below(self, name: &[u8]) -> Self {
        // Those are the ones from `name/` up to `name0`.
        let count_before = |next: u8| {
            self.paths
                .partition_point(|path| path[self.skipped..].iter().lt(name.iter().chain([&next])))
        };
        Self {
            paths: &self.paths[count_before(b'/')..count_before(b'/' + 1)],
            skipped: self.skipped + name.len() + 1,
        }
    }

    /// The first name of each path, once.
    pub fn names(self) -> impl Iterator<Item = &'static [u8]> {
        let mut rest = self;
        std::iter::from_fn(move || {
            loop {
                let path = rest.iter().next()?;
                let name = path.split(|&byte| byte == b'/').next()?;
                let is_whole = name.len() == path.len();
                rest.paths = &rest.paths[if is_whole {
                    1
                } else {
                    rest.below(name).paths.len()
                }..];
                if !name.is_empty() && (is_whole || !self.has(name)) {
                    return Some(name);
                }
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_name_comes_once_with_what_is_below_it() {
        let set = PathSet::new(
            "a/x a.b a a/y/z b/x a0 a/x "
                .split(' ')
                .map(str::as_bytes)
                .collect(),
        );
        let names = |set: PathSet| set.names().collect::<Vec<_>>().join(&b' ');
        assert_eq!(names(set), b"a a.b a0 b");
        assert_eq!(names(set.below(b"a")), b"x y");
        assert_eq!(names(set.below(b"a").below(b"y")), b"z");
        assert!(set.below(b"a0").is_empty() && set.has(b"") && !set.has(b"b"));
    }
}

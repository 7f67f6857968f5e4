//! Every option: its names, its effect and its description.

mod gnu;
mod more;
mod own;

use super::option::Opt;

pub fn all() -> impl Iterator<Item = &'static Opt> + Clone {
    gnu::OPTIONS.iter().chain(own::OPTIONS).chain(more::OPTIONS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::aliases;

    #[test]
    fn names_are_unique_and_our_own_take_nothing_from_gnu() {
        let mut seen = std::collections::BTreeSet::new();
        for option in all().chain(aliases::OPTIONS) {
            // GNU ls may give any letter a meaning, so lsr's one short option is a digit.
            let is_free =
                |letter| (letter == b'0' || !option.is_own()) && seen.insert(vec![letter]);
            assert!(option.short.is_none_or(is_free));
            let names = [Some(option.long.as_bytes().to_vec()), option.opposite()];
            for name in names.into_iter().flatten().filter(|name| !name.is_empty()) {
                let is_abbreviated =
                    |gnu: &Opt| !gnu.is_own() && gnu.long.as_bytes().starts_with(&name);
                assert!(
                    !option.is_own() || !all().any(is_abbreviated),
                    "{}",
                    option.long
                );
                assert!(seen.insert(name), "{}", option.long);
            }
        }
    }
}

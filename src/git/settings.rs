//! Git's configuration, as git itself lists it, and which of its filters may run.
//!
//! Without its filter, a file whose time has changed looks modified. So the user's own filters run.
//! One that the repository configures never does.

use super::command::{Command, Failure};
use crate::sys::search_path;

/// Git LFS and git-crypt install themselves in a repository's configuration. Whatever that says,
/// these commands run in its place, and so only programs that the user has installed.
const KNOWN_FILTERS: [(&[u8], &[u8]); 3] = [
    (b"filter.lfs.clean", b"git-lfs clean -- %f"),
    (b"filter.lfs.process", b"git-lfs filter-process"),
    (b"filter.git-crypt.clean", b"git-crypt clean"),
];

/// The output of `git config --list --show-scope -z`.
#[derive(Default)]
pub struct Settings(Vec<u8>);

struct Setting<'a> {
    is_from_repository: bool,
    /// The key, and the value after a newline if there is one.
    text: &'a [u8],
    key: &'a [u8],
    value: &'a [u8],
}

impl Settings {
    pub fn of_repository(command: &Command) -> Result<Self, Failure> {
        Ok(Self(command.run(b"config --list --show-scope -z", &[])?))
    }

    /// Reads `.gitmodules`. Empty if there is no such file.
    pub fn of_submodules(command: &Command) -> Result<Self, Failure> {
        match command.run(b"config --list --show-scope -z --file=.gitmodules", &[]) {
            Err(Failure::Refused(_)) => Ok(Self::default()),
            output => output.map(Self),
        }
    }

    fn all(&self) -> Vec<Setting<'_>> {
        let mut all = Vec::new();
        let mut fields = self.0.split(|&byte| byte == 0);
        while let (Some(scope), Some(text)) = (fields.next(), fields.next()) {
            let key = text.split(|&byte| byte == b'\n').next().unwrap_or(text);
            all.push(Setting {
                is_from_repository: !matches!(scope, b"system" | b"global" | b"command"),
                text,
                key,
                value: text.get(key.len() + 1..).unwrap_or(b"true"),
            });
        }
        all
    }

    /// The last value counts.
    pub fn get(&self, key: &[u8]) -> Option<&[u8]> {
        let all = self.all();
        let setting = all.iter().rfind(|setting| setting.key == key)?;
        Some(setting.value)
    }

    /// The key of the setting that makes a submodule's changes count or not, given its path.
    pub fn ignore_key_of_submodule(&self, path: &[u8]) -> Option<Vec<u8>> {
        let all = self.all();
        let setting = all.iter().rfind(|setting| {
            setting.value == path
                && setting.key.starts_with(b"submodule.")
                && setting.key.ends_with(b".path")
        })?;
        Some([setting.key.strip_suffix(b"path")?, b"ignore"].concat())
    }

    /// Overrides each filter command that the repository sets. If it tries to steer Git LFS, which
    /// may hide behind any filter's name, all filters are switched off.
    ///
    /// Returns the names of the filters that no longer do what they would under git itself.
    pub fn disarm_filters(&self, command: &mut Command) -> Vec<&[u8]> {
        let mut altered = Vec::new();
        let all = self.all();
        let is_steered = all.iter().any(Setting::steers_lfs);
        for setting in &all {
            let is_trusted = !setting.is_from_repository && !is_steered;
            let mut parts = setting.key.rsplitn(2, |&byte| byte == b'.');
            if let (Some(step @ (b"clean" | b"smudge" | b"process")), Some(filter)) =
                (parts.next(), parts.next())
                && let Some(name) = filter.strip_prefix(b"filter.")
                && !is_trusted
            {
                let replacement = if is_steered {
                    Vec::new()
                } else {
                    replacement(&all, setting.key)
                };
                command.configure(setting.key, &replacement);
                command.configure(&[filter, b".required"].concat(), b"false");
                let is_faithful = replacement == setting.value
                    || (!replacement.is_empty() && known_command(setting.key).is_some());
                if step != b"smudge" && !is_faithful {
                    altered.push(name);
                }
            }
        }
        altered
    }
}

impl Setting<'_> {
    /// Git LFS runs the commands in `lfs.extension.*`, and deletes old files below `lfs.storage`.
    /// It reads the settings line by line and folds their case, so a value can smuggle one in.
    fn steers_lfs(&self) -> bool {
        let is_steering = |line: &[u8]| {
            let line = line.to_ascii_lowercase();
            line.starts_with(b"lfs.e") || line.starts_with(b"lfs.storage")
        };
        self.is_from_repository && self.text.split(|&byte| byte == b'\n').any(is_steering)
    }
}

/// What runs in place of a repository's filter command: the user's own, a known one, or nothing.
fn replacement(all: &[Setting<'_>], key: &[u8]) -> Vec<u8> {
    let is_own = |setting: &&Setting<'_>| !setting.is_from_repository && setting.key == key;
    if let Some(own) = all.iter().rfind(is_own) {
        return own.value.to_vec();
    }
    let is_installed = |command: &Vec<u8>| {
        let program = command.split(|&byte| byte == b' ').next();
        program.and_then(search_path::find).is_some()
    };
    known_command(key).filter(is_installed).unwrap_or_default()
}

fn known_command(key: &[u8]) -> Option<Vec<u8>> {
    if let Some((_, known)) = KNOWN_FILTERS.iter().find(|(known, _)| *known == key) {
        return Some(known.to_vec());
    }
    // Each further key of git-crypt has a filter of its own. Its name goes through a shell.
    let is_harmless = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_');
    let name = key
        .strip_prefix(b"filter.git-crypt-")?
        .strip_suffix(b".clean")?;
    (name.iter().all(is_harmless)).then(|| [b"git-crypt clean --key-name=", name].concat())
}

pub fn is_false(value: &[u8]) -> bool {
    let words: [&[u8]; 5] = [b"", b"0", b"no", b"off", b"false"];
    words.iter().any(|word| value.eq_ignore_ascii_case(word))
}

//! Canonical paths. Components that are missing, unreadable or looping stay as they are.

use rustix::io::Errno;
use rustix::process::getcwd;

use crate::bytes::path;
use crate::sys::file;

/// GNU starts to look for a loop only after this many links, which decides where a cycle is cut.
const LINKS_BEFORE_SUSPICION: usize = 20;
/// A link such as `a -> a/b` grows without repeating a path, so loop detection alone would not end.
const MOST_LINKS: usize = 1000;

pub fn resolve(given: &[u8]) -> Result<Vec<u8>, Errno> {
    let mut real = match given {
        [] => return Err(Errno::NOENT),
        [b'/', ..] => b"/".to_vec(),
        _ => getcwd(Vec::new())?.into_bytes(),
    };
    let mut ahead = given.to_vec();
    let mut start = 0;
    let mut links = 0;
    let mut seen = Vec::new();
    while let Some(rest) = ahead.get(start..) {
        let name = rest.split(|&byte| byte == b'/').next().unwrap_or_default();
        start += name.len() + 1;
        match name {
            b"" | b"." => {}
            b".." => real.truncate(path::split(&real).0.len()),
            _ => {
                let parent = real.len();
                path::push(&mut real, name);
                let Ok(target) = file::link_target(&real) else {
                    continue;
                };
                links += 1;
                if links > LINKS_BEFORE_SUSPICION {
                    let state = [&real[..], &rest[name.len()..]].join(&0);
                    if links > MOST_LINKS || seen.contains(&state) {
                        continue;
                    }
                    seen.push(state);
                }
                real.truncate(if target.starts_with(b"/") { 1 } else { parent });
                ahead = [&target[..], &rest[name.len()..]].concat();
                start = 0;
            }
        }
    }
    Ok(real)
}

//! The path of a directory in a walk. A long one shares its start with its parent's, so that the
//! paths of a deep tree take memory in proportion to its depth, and not to the square of it.

use std::borrow::Cow;
use std::sync::Arc;

use super::path;

/// Most paths are shorter than this, and are held in one piece.
const LONGEST_TAIL: usize = 256;

#[derive(Clone, Default)]
pub struct SharedPath {
    head: Option<Arc<SharedPath>>,
    /// Ends with the whole last name.
    tail: Vec<u8>,
}

impl SharedPath {
    pub fn join(&self, name: &[u8]) -> Self {
        if self.tail.len() <= LONGEST_TAIL || self.tail.ends_with(b"/") {
            return Self {
                head: self.head.clone(),
                tail: path::join(&self.tail, name),
            };
        }
        Self {
            head: Some(Arc::new(self.clone())),
            tail: [b"/", name].concat(),
        }
    }

    #[inline]
    pub fn bytes(&self) -> Cow<'_, [u8]> {
        if self.head.is_none() {
            return Cow::Borrowed(&self.tail);
        }
        let ancestors = std::iter::successors(Some(self), |part| part.head.as_deref());
        let mut parts: Vec<&[u8]> = ancestors.map(|part| &part.tail[..]).collect();
        parts.reverse();
        Cow::Owned(parts.concat())
    }

    pub fn last_name(&self) -> &[u8] {
        path::split(&self.tail).1
    }

    pub fn is_empty(&self) -> bool {
        self.tail.is_empty()
    }

    /// The bytes that it shares with no other path.
    pub fn own_size(&self) -> usize {
        self.tail.len()
    }
}

impl From<&[u8]> for SharedPath {
    fn from(path: &[u8]) -> Self {
        Self {
            head: None,
            tail: path.to_vec(),
        }
    }
}

impl Drop for SharedPath {
    /// Dropping a long chain by recursion would overflow a small stack.
    fn drop(&mut self) {
        while let Some(mut head) = self.head.take().and_then(Arc::into_inner) {
            self.head = head.head.take();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn joining_gives_what_a_plain_path_does() {
        for start in [&b""[..], b"/", b".", &[b'/'; 300], &[b'a'; 300]] {
            let (mut shared, mut plain) = (SharedPath::from(start), start.to_vec());
            for length in (1..256).step_by(7) {
                let name = vec![b'x'; length];
                (shared, plain) = (shared.join(&name), path::join(&plain, &name));
                assert_eq!(
                    (&*shared.bytes(), shared.last_name()),
                    (&plain[..], &name[..])
                );
            }
            assert!(shared.own_size() < 2 * LONGEST_TAIL + 2);
        }
    }
}

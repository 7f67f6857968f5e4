//! `--owner`.

use std::sync::Mutex;

use super::{BadValue, Parent, Test};
use crate::bytes::number;
use crate::entry::{Entry, Failure, Unknown};
use crate::facts::Facts;
use crate::owners::{Class, OwnerCache};
use crate::row::Rows;
use crate::sys::thread::lock;

pub struct Owner(Vec<Condition>);

struct Condition {
    class: Class,
    is_negated: bool,
    wanted: Wanted,
}

enum Wanted {
    Id(u32),
    /// Ids without a name. The lock keeps a thread from seeing an id whose lookup is unfinished.
    Unnamed(Box<Mutex<OwnerCache>>),
}

impl Owner {
    /// As in fd, each half can have its own `!`.
    pub fn parse(value: &[u8]) -> Result<Self, BadValue> {
        let mut halves = value.splitn(2, |&byte| byte == b':');
        let (user, group) = (
            halves.next().unwrap_or_default(),
            halves.next().unwrap_or_default(),
        );
        let mut conditions = Vec::new();
        for (class, half) in [(Class::User, user), (Class::Group, group)] {
            let name = half.strip_prefix(b"!").unwrap_or(half);
            let names = OwnerCache::new(class == Class::User, class == Class::Group);
            let wanted = match (name, number::read_digits(name, 10)) {
                (b"", _) => continue,
                (b"?", _) => Some(Wanted::Unnamed(Box::new(Mutex::new(names)))),
                (_, Some((id, b""))) => u32::try_from(id).ok().map(Wanted::Id),
                _ => names.id_of(name).map(Wanted::Id),
            };
            conditions.push(Condition {
                class,
                is_negated: name != half || user == b"!",
                wanted: wanted.ok_or(BadValue::new("owner", "there is no such user or group; write one as in root, 1000:100, :staff or '!root'"))?,
            });
        }
        if conditions.is_empty() {
            return Err(BadValue::new(
                "owner",
                "name a user or a group, as in root, :staff or '!root'",
            ));
        }
        Ok(Self(conditions))
    }
}

impl Test for Owner {
    fn needs(&self) -> Facts {
        let of = |condition: &Condition| {
            if condition.class == Class::User {
                Facts::USER
            } else {
                Facts::GROUP
            }
        };
        self.0.iter().map(of).collect()
    }

    fn is_negated(&self) -> bool {
        self.0.iter().all(|condition| condition.is_negated)
    }

    fn passes(&self, entry: &Entry<'_>, _: &Parent<'_>) -> Result<bool, Unknown> {
        let Some(details) = entry.try_details()? else {
            return Ok(false);
        };
        for condition in &self.0 {
            let id = condition.class.id(details.common);
            let holds = match &condition.wanted {
                Wanted::Id(wanted) => id == *wanted,
                Wanted::Unnamed(cache) => {
                    let cache = lock(cache);
                    cache.settle(Rows::OfEntries(std::slice::from_ref(entry)));
                    let has_name = matches!(
                        condition.class.names(&cache.names()).get(&id),
                        Some(Some(_))
                    );
                    match cache.error() {
                        Some(error) if !has_name => {
                            return Err(Unknown {
                                failure: Failure::NameOwner,
                                error,
                            });
                        }
                        _ => !has_name,
                    }
                }
            };
            if holds == condition.is_negated {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

//! The names of users and groups.
//!
//! New ids are looked up together, in two steps, the second only for what the first left unknown:
//! 1. `/etc/passwd` or `/etc/group`, in one pass, unless nsswitch.conf puts another source first.
//! 2. One run of `getent`, which reaches every NSS module on a static binary's behalf.
//!
//! Any thread can do the first step. The ids that it leaves are collected, so that in a tree one
//! run of `getent` serves many directories. musl's own lookup is no help: it takes a name even from
//! a line that is commented out.

mod nsswitch;

use std::sync::{Mutex, OnceLock, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use rustc_hash::FxHashSet;
use rustix::io::Errno;

use crate::bytes::number;
use crate::entry::{Attribute, Common, OwnerNames, Owners};
use crate::row::Rows;
use crate::sys::spawn::Invocation;
use crate::sys::thread::lock;
use crate::sys::{file, search_path};
use crate::xattr::DecodedAttribute;
use crate::xattr::posix_acl::Principal;
use nsswitch::Sources;

/// Keeps a command line within the 128 KiB that every system allows.
const MOST_IDS_PER_COMMAND: usize = 6000;
const LARGEST_FILE: usize = 1 << 30;
/// openSUSE ships its default at the second path, and leaves the first to the administrator.
const NSSWITCH_FILES: [&[u8]; 2] = [b"/etc/nsswitch.conf", b"/usr/etc/nsswitch.conf"];

pub struct OwnerCache {
    /// The ids whose lookup is complete, including those that have no name.
    settled: RwLock<Owners>,
    databases: Vec<Database>,
    nsswitch: OnceLock<Vec<u8>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    User,
    Group,
}

struct Database {
    class: Class,
    file: OnceLock<Vec<u8>>,
    sources: OnceLock<Sources>,
    /// Ids that the file did not resolve, and that are still to be looked up in the other sources.
    pending: Mutex<FxHashSet<u32>>,
    /// Why a source could not be consulted.
    error: OnceLock<Errno>,
}

impl OwnerCache {
    pub fn new(names_users: bool, names_groups: bool) -> Self {
        let classes = [
            names_users.then_some(Class::User),
            names_groups.then_some(Class::Group),
        ];
        let database = |class| Database {
            class,
            file: OnceLock::new(),
            sources: OnceLock::new(),
            pending: Mutex::default(),
            error: OnceLock::new(),
        };
        Self {
            settled: RwLock::default(),
            databases: classes.into_iter().flatten().map(database).collect(),
            nsswitch: OnceLock::new(),
        }
    }

    /// The names that are known so far. A thread must drop the guard before it looks up more, or it
    /// deadlocks.
    pub fn names(&self) -> RwLockReadGuard<'_, Owners> {
        self.settled.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn names_mut(&self) -> RwLockWriteGuard<'_, Owners> {
        self.settled.write().unwrap_or_else(PoisonError::into_inner)
    }

    /// Why an id that has got no name may have one after all.
    pub fn error(&self) -> Option<Errno> {
        self.databases
            .iter()
            .find_map(|database| database.error.get().copied())
    }

    /// Reads the files now, so that the first lookup finds them loaded.
    pub fn preload(&self) {
        for database in &self.databases {
            self.sources_of(database);
            database.file();
        }
    }

    fn sources_of(&self, database: &Database) -> Sources {
        let read = || {
            let mut files = NSSWITCH_FILES.into_iter();
            let text = files.find_map(|path| database.read(path));
            text.unwrap_or_default()
        };
        let name = database.class.database();
        *(database.sources).get_or_init(|| Sources::of(name, self.nsswitch.get_or_init(read)))
    }

    /// The id for `name`: a user's if this cache names users, and otherwise a group's.
    pub fn id_of(&self, name: &[u8]) -> Option<u32> {
        let database = self.databases.first()?;
        let find = |text: &[u8]| {
            records(text)
                .find(|record| record.0 == name)
                .map(|record| record.1)
        };
        let sources = self.sources_of(database);
        let in_file = (sources != Sources::OtherFirst)
            .then(|| find(database.file()))
            .flatten();
        if in_file.is_some() || sources == Sources::FileAlone || name.starts_with(b"-") {
            return in_file;
        }
        // A directory service may answer with the name in another spelling.
        match database.class.ask_getent(&[name.to_vec()]) {
            Ok(answer) => records(&answer).next().map(|record| record.1),
            Err(_) => find(database.file()),
        }
    }

    /// Looks up the owners of `rows` now, in every source.
    pub fn settle(&self, rows: Rows<'_>) {
        if !self.look_up(rows) {
            self.ask_other_sources();
        }
    }

    /// Looks up the owners of `rows` in the files. Returns false if some are left for
    /// [`OwnerCache::ask_other_sources`].
    pub fn look_up(&self, rows: Rows<'_>) -> bool {
        self.look_up_ids(&|class| class.new_ids(rows, &self.names()))
    }

    /// Like [`OwnerCache::settle`], for the ids of each class whose names are wanted.
    pub fn settle_ids(&self, ids: &[u32]) {
        if !self.look_up_ids(&|_| ids.iter().map(|&id| (id, None)).collect()) {
            self.ask_other_sources();
        }
    }

    fn look_up_ids(&self, new_ids: &dyn Fn(Class) -> OwnerNames) -> bool {
        let mut is_settled = true;
        for database in &self.databases {
            let mut found = new_ids(database.class);
            if found.is_empty() {
                continue;
            }
            let sources = self.sources_of(database);
            if sources != Sources::OtherFirst {
                read_records(&mut found, database.file());
            }
            if sources != Sources::FileAlone && found.values().any(Option::is_none) {
                is_settled = false;
                let unnamed = found.iter().filter(|(_, name)| name.is_none());
                lock(&database.pending).extend(unnamed.map(|(&id, _)| id));
                found.retain(|_, name| name.is_some());
            }
            if !found.is_empty() {
                database
                    .class
                    .names_mut(&mut self.names_mut())
                    .extend(found);
            }
        }
        is_settled
    }

    /// Resolves every id that [`OwnerCache::look_up`] has left so far, on whichever thread.
    pub fn ask_other_sources(&self) {
        for database in &self.databases {
            let class = database.class;
            let ids = std::mem::take(&mut *lock(&database.pending));
            let mut found: OwnerNames = ids.into_iter().map(|id| (id, None)).collect();
            // Another thread may have missed an id just before it was resolved.
            found.retain(|id, _| !class.names(&self.names()).contains_key(id));
            let ids: Vec<_> = found.keys().copied().map(number::decimal).collect();
            for ids in ids.chunks(MOST_IDS_PER_COMMAND) {
                // If `getent` cannot run, fall back to the file.
                let records = class
                    .ask_getent(ids)
                    .inspect_err(|&error| _ = database.error.set(error));
                read_records(&mut found, records.as_deref().unwrap_or(database.file()));
            }
            class.names_mut(&mut self.names_mut()).extend(found);
        }
    }
}

impl Database {
    fn file(&self) -> &[u8] {
        let path = [b"/etc/", self.class.database()];
        self.file
            .get_or_init(|| self.read(&path.concat()).unwrap_or_default())
    }

    /// A file that is absent names nobody. Any other failure is noted.
    fn read(&self, path: &[u8]) -> Option<Vec<u8>> {
        let contents = file::try_read(path, LARGEST_FILE);
        if let Err(error) = contents
            && error != Errno::NOENT
        {
            _ = self.error.set(error);
        }
        contents.ok()
    }
}

impl Class {
    fn database(self) -> &'static [u8] {
        match self {
            Self::User => b"passwd",
            Self::Group => b"group",
        }
    }

    pub fn id(self, common: &Common<'_>) -> u32 {
        match self {
            Self::User => common.user,
            Self::Group => common.group,
        }
    }

    pub fn names(self, owners: &Owners) -> &OwnerNames {
        match self {
            Self::User => &owners.users,
            Self::Group => &owners.groups,
        }
    }

    fn names_mut(self, owners: &mut Owners) -> &mut OwnerNames {
        match self {
            Self::User => &mut owners.users,
            Self::Group => &mut owners.groups,
        }
    }

    /// The ids among `rows` that have not been looked up, each without a name.
    fn new_ids(self, rows: Rows<'_>, settled: &Owners) -> OwnerNames {
        let mut new = OwnerNames::default();
        let mut previous = None;
        let mut note = |id| {
            if previous.replace(id) != Some(id) && !self.names(settled).contains_key(&id) {
                new.insert(id, None);
            }
        };
        for entry in rows.entries() {
            if let Some(details) = entry.details() {
                note(self.id(details.common));
            }
            for attribute in entry.attributes() {
                self.each_id_in(attribute, &mut note);
            }
        }
        new
    }

    /// Calls `note` for each id that an ACL names.
    fn each_id_in(self, attribute: &Attribute<'_>, note: &mut dyn FnMut(u32)) {
        let Some(DecodedAttribute::Acl(acl) | DecodedAttribute::DefaultAcl(acl)) =
            DecodedAttribute::of(attribute)
        else {
            return;
        };
        for principal in acl.principals() {
            if let (Self::User, Principal::User(id)) | (Self::Group, Principal::Group(id)) =
                (self, principal)
            {
                note(id);
            }
        }
    }

    /// The output of `getent`. Its exit status is ignored, because it fails if one id is missing,
    /// and still prints the others.
    fn ask_getent(self, keys: &[Vec<u8>]) -> Result<Vec<u8>, Errno> {
        let program = search_path::find_system_tool(b"getent").ok_or(Errno::NOENT)?;
        let mut arguments = vec![self.database()];
        arguments.extend(keys.iter().map(Vec::as_slice));
        let invocation = Invocation {
            program: &program,
            arguments: &arguments,
            ..Invocation::default()
        };
        Ok(invocation.run()?.stdout)
    }
}

/// The names and ids in lines of `name:password:id:…`.
fn records(text: &[u8]) -> impl Iterator<Item = (&[u8], u32)> {
    text.split(|&byte| byte == b'\n').filter_map(|line| {
        let mut fields = line.trim_ascii_start().split(|&byte| byte == b':');
        let name = fields
            .next()
            .filter(|name| !matches!(name, [] | [b'#' | b'+' | b'-', ..]))?;
        let (id, []) = number::read_digits(fields.nth(1)?, 10)? else {
            return None;
        };
        Some((name, u32::try_from(id).ok()?))
    })
}

/// Fills in the missing `names` from the records in `text`. The first line for an id counts.
fn read_records(names: &mut OwnerNames, text: &[u8]) {
    let mut missing = names.values().filter(|name| name.is_none()).count();
    let mut records = records(text);
    while missing > 0
        && let Some((name, id)) = records.next()
    {
        if let Some(unnamed @ None) = names.get_mut(&id) {
            *unnamed = Some(name.to_vec());
            missing -= 1;
        }
    }
}

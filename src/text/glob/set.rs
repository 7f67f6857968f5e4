//! The bracket expressions (sets) of a pattern, such as `[!a-z[:digit:][=e=][.ch.]]`.

use super::reader::{Unit, UnitReader};
use crate::locale::Class;

const DASH: u32 = b'-' as u32;

pub struct Set {
    negated: bool,
    /// The first member that matches a name decides.
    members: Vec<Member>,
    /// The number of members before a malformed `[=`. If one of them matches, glibc fails as it
    /// skips the rest of the set.
    unmatchable_members: usize,
}

enum Member {
    One(Point),
    Range {
        low: Point,
        high: u32,
    },
    Class(Class),
    /// `[=e=]` stands for every `e`, whatever its case and accents.
    Equivalent(Unit<'static>),
    /// A member that glibc cannot parse fails the match, unless an earlier member has decided it.
    Unknown,
}

/// What can stand alone in a set, or at the start of a range.
#[derive(Clone, Copy)]
enum Point {
    Unit(u32),
    /// `[.ch.]` names characters that sort as one.
    Contraction {
        bytes: &'static [u8],
        rank: u32,
    },
}

/// Why a `[` starts no set.
pub enum SetError {
    /// The bracket then stands for itself.
    Unclosed,
    /// The pattern then matches nothing.
    Fatal,
}

impl Set {
    /// Takes what follows a `[` from `pattern`. After an error, `pattern` is unchanged.
    pub fn read(
        pattern: &mut &'static [u8],
        caret_negates: bool,
        reader: &UnitReader<'_>,
    ) -> Result<Self, SetError> {
        let mut parser = Parser {
            rest: pattern,
            reader,
        };
        let negated = parser.take(b"!") || (caret_negates && parser.take(b"^"));
        let mut members = Vec::new();
        let mut unmatchable_members = 0;
        // A `]` that comes first is a member.
        while members.is_empty() || !parser.take(b"]") {
            let starts_equivalent = parser.rest.starts_with(b"[=");
            let member = parser
                .member()
                .map_err(|error| parser.classify_error(error, &members))?;
            if starts_equivalent && !matches!(member, Member::Equivalent(_)) {
                unmatchable_members = members.len();
            }
            members.push(member);
        }
        *pattern = parser.rest;
        Ok(Self {
            negated,
            members,
            unmatchable_members,
        })
    }

    /// How many bytes the set takes from the start of `name`, if it matches there.
    pub fn length_matched(&self, name: &[u8], reader: &UnitReader<'_>) -> Option<usize> {
        let unit = reader.first(name)?;
        let mut members = self.members.iter();
        let Some(index) = members.position(|member| member.decides(name, reader)) else {
            return self.negated.then_some(unit.bytes.len());
        };
        if self.negated || index < self.unmatchable_members {
            return None;
        }
        match self.members[index] {
            Member::Unknown => None,
            Member::One(Point::Contraction { bytes, .. }) => Some(bytes.len()),
            _ => Some(unit.bytes.len()),
        }
    }
}

impl Member {
    /// Whether the search through a set ends at this member, for the start of `name`.
    fn decides(&self, name: &[u8], reader: &UnitReader<'_>) -> bool {
        let Some(unit) = reader.first(name) else {
            return false;
        };
        match *self {
            Self::One(Point::Unit(code)) => code == unit.code,
            Self::One(Point::Contraction { bytes, .. }) => name.starts_with(bytes),
            Self::Range { low, high } => is_in_range(unit.code, low, high, reader),
            Self::Class(class) => reader.is_in_class(class, unit.code),
            Self::Equivalent(model) => reader.starts_like(name, model),
            Self::Unknown => true,
        }
    }
}

fn is_in_range(code: u32, low: Point, high: u32, reader: &UnitReader<'_>) -> bool {
    let (Some(rank), Some(lowest)) = (reader.rank(code), low.rank(reader)) else {
        return false;
    };
    // If the upper end has no rank, the range holds its lower end alone.
    let highest = reader.rank(high).unwrap_or(lowest);
    (lowest..=highest).contains(&rank)
}

impl Point {
    fn rank(self, reader: &UnitReader<'_>) -> Option<u32> {
        match self {
            Self::Unit(code) => reader.rank(code),
            Self::Contraction { rank, .. } => Some(rank),
        }
    }
}

struct Parser<'a> {
    rest: &'static [u8],
    reader: &'a UnitReader<'a>,
}

impl Parser<'_> {
    /// Takes `prefix` if it comes next, and says whether it did.
    fn take(&mut self, prefix: &[u8]) -> bool {
        let Some(rest) = self.rest.strip_prefix(prefix) else {
            return false;
        };
        self.rest = rest;
        true
    }

    fn member(&mut self) -> Result<Member, SetError> {
        if self.rest.is_empty() {
            return Err(SetError::Unclosed);
        }
        if let Some(member) = self.class().or_else(|| self.equivalent()) {
            return Ok(member);
        }
        let low_is_named = self.rest.starts_with(b"[.");
        let Some(low) = self.point()? else {
            return Ok(Member::Unknown);
        };
        if low_is_named && self.rest.starts_with(b"-]") {
            // glibc takes the name for the start of a range, and so never tries it by itself.
            return self.member();
        }
        if self.rest.starts_with(b"-]") || self.rest == b"-" || !self.take(b"-") {
            return Ok(Member::One(low));
        }
        // Where a locale has an order of its own, glibc loses its position after a range that ends
        // in a name.
        let is_misread = self.rest.starts_with(b"[.") && self.reader.has_collation();
        match self.point()? {
            Some(Point::Unit(high)) if !is_misread => Ok(Member::Range { low, high }),
            _ => Ok(Member::Unknown),
        }
    }

    fn class(&mut self) -> Option<Member> {
        let inside = self.rest.strip_prefix(b"[:")?;
        // No class has a `z` in its name, and glibc does not take such a name for one.
        let length = inside
            .iter()
            .take_while(|byte| (b'a'..=b'y').contains(byte))
            .count();
        let (name, after) = inside.split_at(length);
        self.rest = after.strip_prefix(b":]")?;
        Some(Class::named(name).map_or(Member::Unknown, Member::Class))
    }

    fn equivalent(&mut self) -> Option<Member> {
        let mut inside = self.rest.strip_prefix(b"[=")?;
        let unit = self.reader.take(&mut inside)?;
        self.rest = inside.strip_prefix(b"=]")?;
        Some(Member::Equivalent(unit))
    }

    /// Reads a unit, or a name between `[.` and `.]`. An unknown name gives `None`.
    fn point(&mut self) -> Result<Option<Point>, SetError> {
        if !self.take(b"[.") {
            self.take(b"\\");
            let unit = self.reader.take(&mut self.rest).ok_or(SetError::Fatal)?;
            return Ok(Some(Point::Unit(unit.code)));
        }
        let start = self.rest;
        while !self.take(b".]") {
            self.reader.take(&mut self.rest).ok_or(SetError::Fatal)?;
        }
        let bytes = &start[..start.len() - self.rest.len() - b".]".len()];
        if let Some(unit) = self.reader.first(bytes)
            && unit.bytes == bytes
        {
            return Ok(Some(Point::Unit(unit.code)));
        }
        let rank = self.reader.contraction_rank(bytes);
        Ok(rank.map(|rank| Point::Contraction { bytes, rank }))
    }

    /// glibc finds that a set is unclosed only by trying its members on the name's `[`. It fails if
    /// it meets an unknown member first, or half a range at the end.
    fn classify_error(&self, error: SetError, members: &[Member]) -> SetError {
        let deciding = members
            .iter()
            .find(|member| member.decides(b"[", self.reader));
        match (deciding, members) {
            (Some(Member::Unknown), _) => SetError::Fatal,
            (None, [.., Member::One(_), Member::One(Point::Unit(DASH))]) => SetError::Fatal,
            _ => error,
        }
    }
}

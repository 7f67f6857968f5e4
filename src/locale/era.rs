//! Eras, such as those of the Japanese calendar, for the `%E` conversions.

pub struct Era {
    pub name: &'static [u8],
    /// What `%EY` stands for.
    pub layout: &'static [u8],
    pub year: i64,
}

impl Era {
    /// Reads `direction:first year:start:end:name:layout`, for a day given as (year, month, day).
    pub(super) fn if_it_covers(description: &'static [u8], day: [i64; 3]) -> Option<Self> {
        let mut fields = description.splitn(6, |&byte| byte == b':');
        let counts_up = fields.next()? == b"+";
        let first_year = integer(fields.next()?)?;
        let (start, end) = (bound(fields.next()?)?, bound(fields.next()?)?);
        if !(start.min(end)..=start.max(end)).contains(&day) {
            return None;
        }
        let elapsed = day[0].checked_sub(start[0])?.checked_abs()?;
        let year = if counts_up {
            first_year + elapsed
        } else {
            first_year - elapsed
        };
        Some(Self {
            name: fields.next()?,
            layout: fields.next()?,
            year,
        })
    }
}

fn integer(text: &[u8]) -> Option<i64> {
    str::from_utf8(text)
        .ok()?
        .parse::<i32>()
        .ok()
        .map(i64::from)
}

fn bound(text: &[u8]) -> Option<[i64; 3]> {
    match text {
        b"+*" => Some([i32::MAX.into(); 3]),
        b"-*" => Some([i32::MIN.into(); 3]),
        _ => {
            let mut parts = text.split(|&byte| byte == b'/').map(integer);
            let (year, month, day) = (parts.next()??, parts.next()??, parts.next()??);
            // There is no year 0: -1 is the year before 1.
            Some([year + i64::from(year < 0), month, day])
        }
    }
}

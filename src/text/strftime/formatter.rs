//! The conversions.
//!
//! GNU ls formats most conversions itself, but leaves the locale's layouts (`%c`, `%x`, `%X`, `%r` and
//! the eras) to glibc. The two differ: only glibc uses the locale's numerals, and only ls uses national
//! calendars. `Formatter::depth` tells which of them is being imitated.

use super::national::Calendar;
use super::spec::Spec;
use super::{Conventions, LONGEST_RESULT, Moment};
use crate::locale::Offset;
use crate::locale::calendar::{self, Date};
use crate::text::number::{self, Digits};

/// Layouts refer to each other no deeper than this, unless they are corrupt.
const DEEPEST_LAYOUT: u8 = 4;

/// Stops soon after the result has outgrown [`LONGEST_RESULT`].
pub fn push(out: &mut Vec<u8>, format: &[u8], moment: &Moment<'_>, conventions: &Conventions<'_>) {
    let national = conventions
        .calendar
        .and_then(|calendar| Some((calendar, calendar.date(moment.date)?)));
    let limit = out.len() + LONGEST_RESULT;
    Formatter {
        out,
        limit,
        moment,
        conventions,
        national,
        depth: 0,
        budget: 1 << 20,
    }
    .run(format, Spec::default());
}

struct Formatter<'a> {
    out: &'a mut Vec<u8>,
    limit: usize,
    moment: &'a Moment<'a>,
    conventions: &'a Conventions<'a>,
    /// The date in the locale's national calendar, if it has one.
    national: Option<(Calendar, Date)>,
    /// How many of the locale's layouts are being expanded.
    depth: u8,
    /// Bounds the work that corrupt layouts can cause.
    budget: u32,
}

impl Formatter<'_> {
    /// `outer` is the spec of the conversion that stands for `format`. Its years inherit the padding.
    fn run(&mut self, mut format: &[u8], outer: Spec) {
        while self.out.len() <= self.limit && self.budget > 0 {
            self.budget -= 1;
            match *format {
                [] => return,
                [b'%', b'%', ..] => self.out.push(b'%'),
                [b'%', conversion, ..]
                    if self.national.is_none() && self.push_common(conversion) => {}
                [b'%', ..] => {
                    self.general(&mut format, outer);
                    continue;
                }
                _ => {
                    let literal = format.iter().take_while(|&&byte| byte != b'%').count();
                    self.out.extend_from_slice(&format[..literal]);
                    format = &format[literal..];
                    continue;
                }
            }
            format = &format[2..];
        }
    }

    /// A short cut for the conversions of the usual formats, without flags. Returns false for others.
    fn push_common(&mut self, conversion: u8) -> bool {
        let (Date { year, month, day }, second) =
            (self.moment.date, self.moment.second_of_day as u32);
        let two_digits = |number: u32| [b'0' + (number / 10) as u8, b'0' + (number % 10) as u8];
        let digits = match conversion {
            b'e' if day < 10 => [b' ', b'0' + day],
            b'd' | b'e' => two_digits(day.into()),
            b'm' => two_digits(month.into()),
            b'H' => two_digits(second / 3600),
            b'M' => two_digits(second / 60 % 60),
            b'Y' if (1000..10_000).contains(&year) => {
                self.out.extend_from_slice(&two_digits(year as u32 / 100));
                two_digits(year as u32 % 100)
            }
            _ => return false,
        };
        self.out.extend_from_slice(&digits);
        true
    }

    /// Takes one conversion from `format`. A bad one is shown as it is.
    fn general(&mut self, rest: &mut &[u8], outer: Spec) {
        let (whole, mut format) = (*rest, &rest[1..]);
        let spec = Spec::read(&mut format);
        let colons = format.iter().take_while(|&&byte| byte == b':').count();
        let colons = if format.get(colons) == Some(&b'z') {
            colons
        } else {
            0
        };
        // A second `%` ends a bad conversion and starts another.
        let conversion = format
            .get(colons)
            .copied()
            .filter(|&conversion| conversion != b'%');
        format = &format[colons + usize::from(conversion.is_some())..];
        if !conversion
            .is_some_and(|letter| spec.allows(letter) && self.convert(letter, colons, spec, outer))
        {
            let upper_case =
                spec.upper_case || (spec.swap_case && matches!(conversion, Some(b'b' | b'h')));
            self.text(
                &whole[..whole.len() - format.len()],
                Spec { upper_case, ..spec },
            );
        }
        *rest = format;
    }

    /// Returns false for an unknown conversion.
    fn convert(&mut self, conversion: u8, colons: usize, spec: Spec, outer: Spec) -> bool {
        let (moment, names) = (self.moment, &self.conventions.names);
        let national = self.national.filter(|_| self.depth == 0);
        let date = national.map_or(moment.date, |(_, date)| date);
        let (hour, weekday) = (moment.second_of_day / 3600, || {
            i64::from(calendar::weekday(moment.days))
        });
        let spaced = Spec {
            pad: spec.pad.or(Some(b'_')),
            ..spec
        };
        let yearly = Spec {
            pad: spec.pad.or(outer.pad),
            ..spec
        };
        let named = Spec {
            upper_case: spec.upper_case || spec.swap_case,
            ..spec
        };
        // An ISO week belongs to the year of its Thursday.
        let thursday = || Date::from_days(moment.days + 3 - (weekday() + 6) % 7);
        match conversion {
            b'C' | b'y' | b'Y' if spec.modifier == Some(b'E') && self.era(conversion, yearly) => {}
            b'a' | b'A' => self.text(names.weekday(weekday() as u8, conversion == b'A'), named),
            b'b' | b'h' | b'B' => {
                let (full, standalone) = (conversion == b'B', spec.modifier.is_some());
                let own_name =
                    national.and_then(|(calendar, date)| calendar.month_name(date.month, full));
                self.text(
                    own_name.unwrap_or_else(|| names.month(moment.date.month, full, standalone)),
                    named,
                );
            }
            b'c' | b'x' | b'X' | b'r' => match national.filter(|_| conversion == b'x') {
                Some((calendar, _)) => self.expand(calendar.layout(), spec, 0),
                None => self.expand(
                    names.layout(conversion, spec.modifier == Some(b'E')),
                    spec,
                    1,
                ),
            },
            b'C' => self.year(moment.date.year / 100, moment.date.year < 0, 2, yearly),
            b'd' => self.number(date.day.into(), 2, spec),
            b'D' => self.expand(b"%m/%d/%y", spec, 0),
            b'e' => self.number(date.day.into(), 2, spaced),
            b'F' => {
                let pad = if spec.width.is_none() {
                    spec.pad.or(Some(b'+'))
                } else {
                    spec.pad
                };
                let width = spec
                    .width
                    .map_or(if spec.pad.is_none() { 4 } else { 0 }, |width| {
                        width.saturating_sub(6)
                    });
                self.year(
                    date.year,
                    date.year < 0,
                    4,
                    Spec {
                        pad,
                        width: Some(width),
                        ..spec
                    },
                );
                self.run(b"-%m-%d", Spec::default());
            }
            b'g' => self.year((thursday().year % 100).abs(), false, 2, yearly),
            b'G' => self.year(thursday().year, thursday().year < 0, 4, yearly),
            b'H' => self.number(hour, 2, spec),
            b'I' => self.number((hour + 11) % 12 + 1, 2, spec),
            b'j' => self.number(moment.date.day_of_year() + 1, 3, spec),
            b'k' => self.number(hour, 2, spaced),
            b'l' => self.number((hour + 11) % 12 + 1, 2, spaced),
            b'm' => self.number(date.month.into(), 2, spec),
            b'M' => self.number(moment.second_of_day / 60 % 60, 2, spec),
            b'n' => self.text(b"\n", spec),
            b'N' => self.fraction(spec),
            b'p' | b'P' => self.cased(
                names.half_of_day(hour >= 12),
                spec,
                conversion == b'P' || spec.swap_case,
            ),
            b'q' => self.number((i64::from(moment.date.month) + 2) / 3, 1, spec),
            b'R' => self.expand(b"%H:%M", spec, 0),
            b's' => self.number(moment.seconds_since_1970, 1, spec),
            b'S' => self.number(moment.second(), 2, spec),
            b't' => self.text(b"\t", spec),
            b'T' => self.expand(b"%H:%M:%S", spec, 0),
            b'u' => self.number((weekday() + 6) % 7 + 1, 1, spec),
            b'U' => self.number((moment.date.day_of_year() + 7 - weekday()) / 7, 2, spec),
            b'V' => self.number(thursday().day_of_year() / 7 + 1, 2, spec),
            b'w' => self.number(weekday(), 1, spec),
            b'W' => self.number(
                (moment.date.day_of_year() + 7 - (weekday() + 6) % 7) / 7,
                2,
                spec,
            ),
            b'y' => self.year((moment.date.year % 100).abs(), false, 2, yearly),
            b'Y' => self.year(date.year, date.year < 0, 4, yearly),
            b'z' if colons <= 3 => self.zone_offset(colons, spec),
            b'Z' => self.cased(moment.offset.abbreviation, spec, spec.swap_case),
            _ => return false,
        }
        true
    }

    fn text(&mut self, text: &[u8], spec: Spec) {
        self.cased(text, spec, false);
    }

    fn cased(&mut self, text: &[u8], spec: Spec, lower_case: bool) {
        let start = self.out.len();
        self.out
            .extend_from_slice(&text[..text.len().min(LONGEST_RESULT + 1)]);
        self.finish_text(start, spec, lower_case);
    }

    /// Applies the case and the width to what was appended since `start`.
    fn finish_text(&mut self, start: usize, spec: Spec, lower_case: bool) {
        if lower_case || spec.upper_case {
            self.conventions
                .locale
                .charset()
                .change_case(&mut self.out[start..], !lower_case);
        }
        if let (Some(width), Some(fill)) = (spec.width, spec.fill(b' ')) {
            let missing = width.saturating_sub(self.out.len() - start);
            self.out.resize(self.out.len() + missing, fill);
            self.out[start..].rotate_right(missing);
        }
    }

    /// Formats a layout in place of one conversion. `levels` is 1 for the locale's own layouts.
    fn expand(&mut self, layout: &[u8], spec: Spec, levels: u8) {
        let start = self.out.len();
        if self.depth + levels <= DEEPEST_LAYOUT {
            self.depth += levels;
            self.run(layout, if levels == 0 { spec } else { Spec::default() });
            self.depth -= levels;
        }
        self.finish_text(start, spec, false);
    }

    /// Returns false if the locale has no era for the date.
    fn era(&mut self, conversion: u8, spec: Spec) -> bool {
        let Date { year, month, day } = self.moment.date;
        if self.depth == 0 {
            self.expand(&[b'%', b'E', conversion], spec, 1);
            return true;
        }
        let Some(era) = self.conventions.names.era([year, month.into(), day.into()]) else {
            return false;
        };
        match conversion {
            b'C' => self.text(era.name, spec),
            b'Y' => self.expand(era.layout, spec, 1),
            _ => self.number(era.year, 2, spec),
        }
        true
    }

    fn number(&mut self, value: i64, digits: usize, spec: Spec) {
        self.signed(
            (value < 0).then_some(b'-'),
            value.unsigned_abs(),
            digits,
            spec,
        );
    }

    /// With the `+` flag, a year that is or may be longer than usual gets a sign.
    fn year(&mut self, value: i64, negative: bool, digits: usize, spec: Spec) {
        let long = number::digit_count(value.unsigned_abs()).max(spec.width.unwrap_or(0)) > digits;
        let sign = if negative {
            Some(b'-')
        } else {
            (spec.pad == Some(b'+') && long).then_some(b'+')
        };
        self.signed(sign, value.unsigned_abs(), digits, spec);
    }

    fn signed(&mut self, sign: Option<u8>, magnitude: u64, digits: usize, spec: Spec) {
        if spec.modifier == Some(b'O') && sign.is_none() && self.own_numeral(magnitude, spec) {
            return;
        }
        match (sign, spec.fill(b'0')) {
            (None, Some(fill)) => {
                number::push_padded(self.out, magnitude, spec.width.unwrap_or(digits), fill)
            }
            _ => self.padded(sign, &Digits::of(magnitude), digits, spec),
        }
    }

    /// Returns false if `%O` has no numeral for the number.
    fn own_numeral(&mut self, number: u64, spec: Spec) -> bool {
        let numeral = match self.national {
            _ if self.depth > 0 => self
                .conventions
                .names
                .numeral(number as usize)
                .map(<[u8]>::to_vec),
            Some((calendar, _)) => calendar.numeral(number),
            None => None,
        };
        numeral
            .map(|numeral| {
                self.text(
                    &numeral,
                    Spec {
                        pad: spec.pad.or(Some(b'0')),
                        ..spec
                    },
                )
            })
            .is_some()
    }

    /// Spaces go before the sign, and zeros after it.
    fn padded(&mut self, sign: Option<u8>, body: &[u8], usual_width: usize, spec: Spec) {
        let missing = spec
            .width
            .unwrap_or(usual_width)
            .saturating_sub(body.len() + usize::from(sign.is_some()));
        let of = |fill| {
            std::iter::repeat_n(
                fill,
                if spec.fill(b'0') == Some(fill) {
                    missing
                } else {
                    0
                },
            )
        };
        self.out.extend(of(b' '));
        self.out.extend(sign);
        self.out.extend(of(b'0'));
        self.out.extend_from_slice(body);
    }

    /// `%N` is a fraction: the width cuts digits off, and padding replaces trailing zeros.
    fn fraction(&mut self, spec: Spec) {
        let (start, width) = (
            self.out.len(),
            spec.width.filter(|&width| width > 0).unwrap_or(9),
        );
        number::push_padded(self.out, self.moment.nanoseconds.into(), 9, b'0');
        self.out.truncate(start + width);
        while self.out.len() > start + 1 && self.out.ends_with(b"0") {
            self.out.pop();
        }
        if let Some(fill) = spec.fill(b'0') {
            self.out.resize(start + width, fill);
        }
    }

    fn zone_offset(&mut self, colons: usize, spec: Spec) {
        let Offset {
            seconds_east,
            abbreviation,
            ..
        } = self.moment.offset;
        let is_west = seconds_east < 0 || (seconds_east == 0 && abbreviation.starts_with(b"-"));
        let seconds = u64::from(seconds_east.unsigned_abs());
        let (hours, finer) = (seconds / 3600, [seconds / 60 % 60, seconds % 60]);
        // `%:::z` shows no more than it must.
        let shown = if colons == 3 {
            finer
                .iter()
                .rposition(|&part| part != 0)
                .map_or(0, |last| last + 1)
        } else {
            colons
        };
        let mut body = [0; 32];
        let lead = Digits::of(if colons == 0 {
            hours * 100 + finer[0]
        } else {
            hours
        });
        let parts = finer[..shown]
            .iter()
            .flat_map(|&part| [b':', b'0' + part as u8 / 10, b'0' + part as u8 % 10]);
        let length = body
            .iter_mut()
            .zip(lead.iter().copied().chain(parts))
            .map(|(slot, byte)| *slot = byte)
            .count();
        let usual_width = if colons == 0 { 5 } else { 3 + 3 * shown };
        self.padded(
            Some(if is_west { b'-' } else { b'+' }),
            &body[..length],
            usual_width,
            spec,
        );
    }
}

//! Expands the conversions of a time format, such as `%Y`.
//!
//! GNU ls formats most conversions itself, but leaves the locale's layouts (`%c`, `%x`, `%X`, `%r`
//! and the eras) to glibc. The two differ: only glibc uses the locale's numerals, and only ls uses
//! national calendars. `Formatter::depth` tells which of them is being imitated.

use super::national::Calendar;
use super::numbers::{self, Number};
use super::spec::Spec;
use super::{Conventions, LONGEST_RESULT, Moment};
use crate::locale::calendar::Date;

/// Layouts refer to each other to no more than this depth, unless they are corrupt.
const DEEPEST_LAYOUT: u8 = 4;
/// A bound on the work that corrupt layouts can cause.
const MOST_STEPS: u32 = 1 << 20;

/// Appends a timestamp, but stops soon after it has outgrown [`LONGEST_RESULT`].
pub fn push(out: &mut Vec<u8>, format: &[u8], moment: &Moment<'_>, conventions: &Conventions<'_>) {
    let national = conventions.calendar.and_then(|calendar| {
        let date = calendar.date(moment.date)?;
        Some(NationalDate { calendar, date })
    });
    let mut formatter = Formatter {
        limit: out.len() + LONGEST_RESULT,
        out,
        moment,
        conventions,
        national,
        depth: 0,
        steps_left: MOST_STEPS,
    };
    formatter.run(format, Spec::default());
}

#[derive(Clone, Copy)]
struct NationalDate {
    calendar: Calendar,
    date: Date,
}

struct Formatter<'a> {
    out: &'a mut Vec<u8>,
    limit: usize,
    moment: &'a Moment<'a>,
    conventions: &'a Conventions<'a>,
    /// The date in the locale's national calendar, if it has one.
    national: Option<NationalDate>,
    /// How many of the locale's layouts are being expanded.
    depth: u8,
    steps_left: u32,
}

impl Formatter<'_> {
    /// `outer` is the spec of the conversion that stands for `format`. Its years inherit the
    /// padding.
    fn run(&mut self, mut format: &[u8], outer: Spec) {
        while self.out.len() <= self.limit && self.steps_left > 0 {
            self.steps_left -= 1;
            format = match format {
                [] => return,
                [b'%', conversion, rest @ ..] if self.push_common(*conversion) => rest,
                [b'%', ..] => self.push_conversion(format, outer),
                _ => {
                    let length = format.iter().take_while(|&&byte| byte != b'%').count();
                    self.out.extend_from_slice(&format[..length]);
                    &format[length..]
                }
            };
        }
    }

    /// A fast path for the conversions of the usual formats. Returns false for others.
    fn push_common(&mut self, conversion: u8) -> bool {
        let Date { year, month, day } = self.moment.date;
        match conversion {
            b'%' => self.out.push(b'%'),
            _ if self.national.is_some() => return false,
            b'e' if day < 10 => self.out.extend_from_slice(&[b' ', b'0' + day]),
            b'd' | b'e' => self.two_digits(day),
            b'm' => self.two_digits(month),
            b'H' => self.two_digits(self.moment.hour() as u8),
            b'M' => self.two_digits(self.moment.minute() as u8),
            b'Y' if (1000..10_000).contains(&year) => {
                self.two_digits((year / 100) as u8);
                self.two_digits((year % 100) as u8);
            }
            _ => return false,
        }
        true
    }

    fn two_digits(&mut self, number: u8) {
        self.out
            .extend_from_slice(&[b'0' + number / 10, b'0' + number % 10]);
    }

    /// Appends the conversion that starts `format`, and returns what follows. A bad one is shown as
    /// it is.
    fn push_conversion<'f>(&mut self, format: &'f [u8], outer: Spec) -> &'f [u8] {
        let mut rest = &format[1..];
        let mut spec = Spec::read(&mut rest);
        let colons = take_colons(&mut rest);
        // A second `%` ends a bad conversion and starts another.
        if let [conversion, after @ ..] = rest
            && *conversion != b'%'
        {
            rest = after;
            if spec.allows(*conversion) && self.convert(*conversion, colons, spec, outer) {
                return rest;
            }
            spec.upper_case |= spec.swap_case && matches!(conversion, b'b' | b'h');
        }
        self.text(&format[..format.len() - rest.len()], spec);
        rest
    }

    /// Returns false for an unknown conversion.
    fn convert(&mut self, conversion: u8, colons: usize, spec: Spec, outer: Spec) -> bool {
        let moment = self.moment;
        let date = self.shown_date();
        let spaced = spec.or_pad(Some(b'_'));
        let yearly = spec.or_pad(outer.pad);
        match conversion {
            b'C' | b'y' | b'Y' if spec.modifier == Some(b'E') && self.era(conversion, yearly) => {}
            b'a' | b'A' => self.weekday_name(conversion == b'A', spec),
            b'b' | b'h' | b'B' => self.month_name(conversion == b'B', spec),
            b'c' | b'x' | b'X' | b'r' => self.named_layout(conversion, spec),
            b'C' => self.century(yearly),
            b'd' => self.number(date.day.into(), 2, spec),
            b'D' => self.expand(b"%m/%d/%y", spec),
            b'e' => self.number(date.day.into(), 2, spaced),
            b'F' => self.iso_date(spec),
            b'g' => self.year((moment.thursday().year % 100).abs(), 2, yearly),
            b'G' => self.year(moment.thursday().year, 4, yearly),
            b'H' => self.number(moment.hour(), 2, spec),
            b'I' => self.number(moment.hour_of_half_day(), 2, spec),
            b'j' => self.number(moment.date.day_of_year() + 1, 3, spec),
            b'k' => self.number(moment.hour(), 2, spaced),
            b'l' => self.number(moment.hour_of_half_day(), 2, spaced),
            b'm' => self.number(date.month.into(), 2, spec),
            b'M' => self.number(moment.minute(), 2, spec),
            b'n' => self.text(b"\n", spec),
            b'N' => numbers::push_fraction(self.out, moment.nanoseconds, spec),
            b'p' | b'P' => {
                let half = self.conventions.names.half_of_day(moment.hour() >= 12);
                self.cased(half, spec, conversion == b'P' || spec.swap_case);
            }
            b'q' => self.number((i64::from(moment.date.month) + 2) / 3, 1, spec),
            b'R' => self.expand(b"%H:%M", spec),
            b's' => self.number(moment.seconds_since_1970, 1, spec),
            b'S' => self.number(moment.second(), 2, spec),
            b't' => self.text(b"\t", spec),
            b'T' => self.expand(b"%H:%M:%S", spec),
            b'u' => self.number(moment.days_since_monday() + 1, 1, spec),
            b'U' => self.number(moment.week(moment.days_since_sunday()), 2, spec),
            b'V' => self.number(moment.thursday().day_of_year() / 7 + 1, 2, spec),
            b'w' => self.number(moment.days_since_sunday(), 1, spec),
            b'W' => self.number(moment.week(moment.days_since_monday()), 2, spec),
            b'y' => self.year((moment.date.year % 100).abs(), 2, yearly),
            b'Y' => self.year(date.year, 4, yearly),
            b'z' if colons <= 3 => numbers::push_offset(self.out, moment.offset, colons, spec),
            b'Z' => self.cased(moment.offset.abbreviation, spec, spec.swap_case),
            _ => return false,
        }
        true
    }

    /// The national calendar applies only outside the locale's layouts.
    fn shown_calendar(&self) -> Option<NationalDate> {
        self.national.filter(|_| self.depth == 0)
    }

    fn shown_date(&self) -> Date {
        self.shown_calendar()
            .map_or(self.moment.date, |national| national.date)
    }

    fn weekday_name(&mut self, full: bool, spec: Spec) {
        let weekday = self.moment.days_since_sunday() as u8;
        self.name(self.conventions.names.weekday(weekday, full), spec);
    }

    fn month_name(&mut self, full: bool, spec: Spec) {
        if let Some(NationalDate { calendar, date }) = self.shown_calendar()
            && let Some(name) = calendar.month_name(date.month, full)
        {
            self.name(name, spec);
            return;
        }
        let standalone = spec.modifier.is_some();
        let name = self
            .conventions
            .names
            .month(self.moment.date.month, full, standalone);
        self.name(name, spec);
    }

    /// For the name of a day or a month, the `#` flag means upper case.
    fn name(&mut self, name: &[u8], mut spec: Spec) {
        spec.upper_case |= spec.swap_case;
        self.text(name, spec);
    }

    fn text(&mut self, text: &[u8], spec: Spec) {
        self.cased(text, spec, false);
    }

    fn cased(&mut self, text: &[u8], spec: Spec, lower_case: bool) {
        let start = self.out.len();
        let length = text.len().min(LONGEST_RESULT + 1);
        self.out.extend_from_slice(&text[..length]);
        self.finish_text(start, spec, lower_case);
    }

    /// Applies the case and the width to what was appended since `start`.
    fn finish_text(&mut self, start: usize, spec: Spec, lower_case: bool) {
        if lower_case || spec.upper_case {
            let charset = self.conventions.locale.charset();
            charset.change_case(&mut self.out[start..], !lower_case);
        }
        if let Some(width) = spec.width
            && let Some(fill) = spec.fill(b' ')
        {
            let missing = width.saturating_sub(self.out.len() - start);
            self.out.resize(self.out.len() + missing, fill);
            self.out[start..].rotate_right(missing);
        }
    }

    /// Appends `%c`, `%x`, `%X` or `%r`.
    fn named_layout(&mut self, conversion: u8, spec: Spec) {
        match self.shown_calendar() {
            Some(national) if conversion == b'x' => self.expand(national.calendar.layout(), spec),
            _ => {
                let with_era = spec.modifier == Some(b'E');
                let layout = self.conventions.names.layout(conversion, with_era);
                self.expand_as_glibc(layout, spec);
            }
        }
    }

    /// Formats one of ls's own layouts in place of a conversion.
    fn expand(&mut self, layout: &[u8], spec: Spec) {
        let start = self.out.len();
        self.run(layout, spec);
        self.finish_text(start, spec, false);
    }

    /// Formats one of the locale's layouts in place of a conversion.
    fn expand_as_glibc(&mut self, layout: &[u8], spec: Spec) {
        let start = self.out.len();
        if self.depth < DEEPEST_LAYOUT {
            self.depth += 1;
            self.run(layout, Spec::default());
            self.depth -= 1;
        }
        self.finish_text(start, spec, false);
    }

    /// Returns false if the locale has no era for the date.
    fn era(&mut self, conversion: u8, spec: Spec) -> bool {
        if self.depth == 0 {
            self.expand_as_glibc(&[b'%', b'E', conversion], spec);
            return true;
        }
        let Some(era) = self.conventions.names.era(self.moment.date) else {
            return false;
        };
        match conversion {
            b'C' => self.text(era.name, spec),
            b'Y' => self.expand_as_glibc(era.layout, spec),
            _ => self.number(era.year, 2, spec),
        }
        true
    }

    /// In `%F`, the flags and the width go to the year.
    fn iso_date(&mut self, mut spec: Spec) {
        let year_width = match spec.width {
            Some(width) => width.saturating_sub("-mm-dd".len()),
            None if spec.pad.is_some() => 0,
            None => {
                spec.pad = Some(b'+');
                4
            }
        };
        spec.width = Some(year_width);
        self.year(self.shown_date().year, 4, spec);
        self.run(b"-%m-%d", Spec::default());
    }

    fn century(&mut self, spec: Spec) {
        let year = self.moment.date.year;
        let mut century = Number::year(year / 100, 2, spec);
        // The years just before 0 are in century -0.
        if year < 0 {
            century.sign = Some(b'-');
        }
        self.push_number(century, spec);
    }

    fn year(&mut self, value: i64, usual_width: usize, spec: Spec) {
        self.push_number(Number::year(value, usual_width, spec), spec);
    }

    fn number(&mut self, value: i64, usual_width: usize, spec: Spec) {
        self.push_number(Number::new(value, usual_width), spec);
    }

    fn push_number(&mut self, number: Number, spec: Spec) {
        if spec.modifier == Some(b'O')
            && number.sign.is_none()
            && let Some(numeral) = self.own_numeral(number.magnitude)
        {
            self.text(&numeral, spec.or_pad(Some(b'0')));
        } else {
            number.push(self.out, spec);
        }
    }

    /// What `%O` makes of a number, if the locale or its calendar has numerals of its own.
    fn own_numeral(&self, number: u64) -> Option<Vec<u8>> {
        if self.depth == 0 {
            return self.national?.calendar.numeral(number);
        }
        let numeral = self.conventions.names.numeral(number as usize)?;
        Some(numeral.to_vec())
    }
}

/// Takes and counts the colons of a conversion such as `%::z`. No other conversion can have any.
fn take_colons(format: &mut &[u8]) -> usize {
    let colons = format.iter().take_while(|&&byte| byte == b':').count();
    if format.get(colons) != Some(&b'z') {
        return 0;
    }
    *format = &format[colons..];
    colons
}

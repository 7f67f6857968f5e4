//! What the numbers of a sequence count, and so which of them are missing.

use crate::locale::calendar::Date;

/// Only a number that starts with one of these years is taken for a date.
const YEARS: std::ops::Range<i64> = 1900..2100;
/// Later days are not in every month.
const LAST_MONTHLY_DAY: u8 = 28;
/// Numbers count something if one in this many is a step from the next. Among many times of day,
/// a few are neighbours by chance.
const NEIGHBOURS_IN: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Number,
    /// The numbers start with `YYYYMMDD`.
    Day,
    /// The numbers start with `YYYYMM`.
    Month,
}

#[derive(Clone, Copy)]
pub struct Numbering {
    pub unit: Unit,
    /// The number of units from one file to the next. `None` if the numbers count nothing.
    pub step: Option<u128>,
    /// The digits that follow the date in every number, such as the time of a nightly backup.
    tail: u128,
    /// Ten to the power of the tail's length.
    scale: u128,
}

impl Numbering {
    pub const PLAIN: Self = Self {
        unit: Unit::Number,
        step: Some(1),
        tail: 0,
        scale: 1,
    };

    /// The numbering of `numbers`, which must be distinct and sorted.
    pub fn of(numbers: &[u128]) -> Self {
        let (Some(&first), Some(&last)) = (numbers.first(), numbers.last()) else {
            return Self::PLAIN;
        };
        let suits = |dates: &Self| numbers.iter().all(|&one| dates.position(one).is_some());
        let numbering = Self::calendars(first).find(suits).unwrap_or(Self::PLAIN);
        // Times or serial numbers after a date start again each day, so the jump is no gap.
        let spans_days = numbering.unit == Unit::Number
            && matches!([first, last].map(leading_date), [Some(one), Some(other)] if one != other)
            && first.ilog10() > 7;
        let step = numbering.steady_step(numbers).filter(|_| !spans_days);
        Self { step, ..numbering }
    }

    /// The numberings by date that `number` could belong to, the coarsest first.
    fn calendars(number: u128) -> impl Iterator<Item = Self> {
        let digits = number.checked_ilog10().map_or(1, |log| log + 1);
        let date = leading_date(number);
        let is_monthly = digits == 6 || date.is_some_and(|date| date.day <= LAST_MONTHLY_DAY);
        let units = [(Unit::Month, 6, is_monthly), (Unit::Day, 8, date.is_some())];
        let possible = units.into_iter().filter(|&(.., is_possible)| is_possible);
        possible.map(move |(unit, length, _)| {
            let scale = 10u128.pow(digits - length);
            Self {
                unit,
                step: None,
                tail: number % scale,
                scale,
            }
        })
    }

    /// The least distance between two numbers, if the others are multiples of it and enough of them
    /// equal it.
    fn steady_step(&self, numbers: &[u128]) -> Option<u128> {
        let distances = || numbers.windows(2).map(|pair| self.distance(pair));
        let step = distances().min().filter(|&step| step > 0)?;
        let neighbours = distances().filter(|&distance| distance == step).count();
        // Any three numbers have a least distance, so a wider step must occur twice.
        let is_steady = neighbours * NEIGHBOURS_IN >= numbers.len() - 1
            && (step == 1 || (neighbours > 1 && distances().all(|distance| distance % step == 0)));
        is_steady.then_some(step)
    }

    /// How many units a number is from the start of the count. `None` if it is not of this kind.
    fn position(&self, number: u128) -> Option<u128> {
        let date = || (number % self.scale == self.tail).then(|| number / self.scale);
        let units = match self.unit {
            Unit::Number => return Some(number),
            Unit::Day => date_of(date()?)?.to_days() - first_day(),
            Unit::Month => {
                let first = date_of(date()?.checked_mul(100)?.checked_add(1)?)?;
                12 * first.year + i64::from(first.month) - 1
            }
        };
        units.try_into().ok()
    }

    /// The inverse of [`Numbering::position`].
    fn number_at(&self, position: u128) -> u128 {
        let date = match self.unit {
            Unit::Number => return position,
            Unit::Day => {
                let Date { year, month, day } = Date::from_days(position as i64 + first_day());
                10_000 * year as u128 + 100 * u128::from(month) + u128::from(day)
            }
            Unit::Month => 100 * (position / 12) + position % 12 + 1,
        };
        date * self.scale + self.tail
    }

    /// The number of units between the two numbers of `pair`.
    fn distance(&self, pair: &[u128]) -> u128 {
        let [from, to] = [pair[0], pair[1]].map(|number| self.position(number).unwrap_or(0));
        to.saturating_sub(from)
    }

    /// The runs of `numbers` that go up by one step, each as its first and its last number.
    pub fn runs(&self, numbers: &[u128]) -> Vec<[u128; 2]> {
        let step = self.step.unwrap_or(1);
        let runs = numbers.chunk_by(|&one, &next| self.distance(&[one, next]) == step);
        runs.map(|run| [run[0], run[run.len() - 1]]).collect()
    }

    /// The first and the last number of each gap in `numbers`, and how many the gaps lack in all.
    pub fn gaps(&self, numbers: &[u128]) -> (Vec<[u128; 2]>, u128) {
        let (mut gaps, mut missing) = (Vec::new(), 0);
        let Some(step) = self.step else {
            return (gaps, missing);
        };
        for pair in numbers.windows(2) {
            let (start, distance) = (self.position(pair[0]).unwrap_or(0), self.distance(pair));
            if distance > step {
                gaps.push([step, distance - step].map(|units| self.number_at(start + units)));
                missing += distance / step - 1;
            }
        }
        (gaps, missing)
    }

    /// The text after a range, such as `x2` or `x7d`. It is empty where the last digit counts by one.
    pub fn suffix(&self) -> String {
        let unit = match self.unit {
            Unit::Number => "",
            Unit::Day => "d",
            Unit::Month => "mo",
        };
        match self.step.unwrap_or(1) {
            1 if self.scale == 1 => String::new(),
            step => format!("x{step}{unit}"),
        }
    }
}

fn first_day() -> i64 {
    Date::first_of(YEARS.start, 1).to_days()
}

/// The date that `YYYYMMDD` stands for, if there is such a day.
pub(super) fn date_of(number: u128) -> Option<Date> {
    let date = Date {
        year: (number / 10_000).try_into().ok()?,
        month: (number / 100 % 100) as u8,
        day: (number % 100) as u8,
    };
    let is_plausible = YEARS.contains(&date.year) && (1..=12).contains(&date.month) && date.day > 0;
    (is_plausible && Date::from_days(date.to_days()) == date).then_some(date)
}

/// The date in the first eight digits of a number.
fn leading_date(number: u128) -> Option<Date> {
    date_of(number / 10u128.pow(number.checked_ilog10()?.checked_sub(7)?))
}

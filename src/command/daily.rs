//! `daily`: which day's puzzle is meant.

use chrono::{Datelike, Days, NaiveDate, Weekday};

use super::MISUSED;
use crate::app::{App, CommandResult};
use crate::english::Arguments;
use crate::machine::clock;

pub fn daily(app: &mut App, arguments: &Arguments) -> CommandResult {
    match arguments.words()[..] {
        [] => app.start_daily(clock::today()),
        ["streak"] => app.tell_daily_streak(),
        [day] => app.start_daily(date(day, clock::today()).ok_or(MISUSED)?),
        _ => Err(MISUSED),
    }
}

/// A day of the week means the latest one.
fn date(day: &str, today: NaiveDate) -> Option<NaiveDate> {
    match day {
        "yesterday" => today.pred_opt(),
        "tomorrow" => today.succ_opt(),
        _ if let Ok(weekday) = day.parse::<Weekday>() => {
            today.checked_sub_days(Days::new(today.weekday().days_since(weekday).into()))
        }
        // With a shorter year, 01-02-03 could be any of three dates.
        _ => day.parse().ok().filter(|date: &NaiveDate| (1000..=9999).contains(&date.year())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_is_found_from_today() {
        let friday = NaiveDate::from_ymd_opt(2027, 1, 1).unwrap();
        let found = |day| date(day, friday).unwrap().to_string();
        assert_eq!(
            ["yesterday", "tomorrow", "friday", "saturday"].map(found),
            ["2026-12-31", "2027-01-02", "2027-01-01", "2026-12-26"]
        );
    }
}

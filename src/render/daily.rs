//! The daily puzzle in words.

use chrono::{Datelike, NaiveDate};

use super::position::introduction;
use super::reply::{Reply, Tone};
use super::words::counted;
use crate::message::{Daily, Style};
use crate::player::Game;
use crate::tutor::DailyResult;

/// "Monday 4 January 2027".
fn day(date: NaiveDate) -> String {
    date.format("%A %-d %B %Y").to_string()
}

pub(super) fn heading(date: NaiveDate) -> Reply {
    say!("Daily puzzle for {}.", day(date))
}

pub(super) fn opening(date: NaiveDate, game: &Game, style: Style) -> Reply {
    let level = date.weekday().number_from_monday();
    let task = say!("Level {level} of 7. Beat the hard computer: only one first move wins.");
    (heading(date) + task + introduction(game.start(), style)).with("date", date)
}

/// It names no move, and has no sign that a voice would stumble on.
fn line(result: DailyResult, streak: u64) -> Reply {
    let help = if result.aided { "with help" } else { "without help" };
    let outcome = match (result.solved, result.tries) {
        (false, tries) => format!("not solved yet, after {}", tries_in_words(tries)),
        (true, ..=1) => format!("solved first time, {help}"),
        (true, tries) => format!("solved in {}, {help}", tries_in_words(tries)),
    };
    let streak = if streak > 1 { format!(" That is {streak} days in a row.") } else { "".into() };
    say!("The nimvox puzzle for {}: {outcome}.{streak}", day(result.date)).with("date", result.date)
}

fn tries_in_words(tries: u64) -> String {
    if tries > 1 { format!("{tries} tries") } else { "1 try".into() }
}

pub(super) fn daily(message: &Daily) -> Reply {
    match *message {
        Daily::SolvedBefore => say!("You have solved this one before."),
        Daily::Solved => say!("Solved! There is a new puzzle each day. Here is a line to share.")
            .toned(Tone::Success),
        Daily::SolvedOnAnotherDay => {
            say!("Solved! Only today's puzzle adds to your streak. Here is a line to share.")
                .toned(Tone::Success)
        }
        Daily::Lost => say!("Type new to try the puzzle again."),
        Daily::Line { result, streak } => line(result, streak),
        Daily::Streak(0) => say!("You have no daily streak."),
        Daily::Streak(days) => say!("Daily streak: {}.", counted(days, "day")),
        Daily::Waiting => say!("Type daily for today's puzzle."),
    }
}

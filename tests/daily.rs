//! The daily puzzle.

use std::collections::BTreeSet;

use chrono::{Days, NaiveDate, TimeDelta, Utc};
use serde_json::Value;

use crate::support::{Home, assert_has, feed, text};

fn position(reply: &Value) -> &str {
    reply["game"]["position"].as_str().unwrap()
}

/// Adds the moves that win the game which these lines leave.
fn winning_lines(home: &Home, lines: &str) -> String {
    let reply = home.last(lines);
    if !reply["game"]["winner"].is_null() {
        return lines.into();
    }
    let listed = home.last(format!("moves {}", position(&reply)));
    let winner = listed["moves"].as_array().unwrap().iter().find(|it| it["wins"] == true).unwrap();
    winning_lines(home, &format!("{lines}\n{}", winner["move"].as_str().unwrap()))
}

#[test]
fn one_move_wins_and_the_choice_grows_through_the_week() {
    let monday = NaiveDate::from_ymd_opt(2027, 1, 4).unwrap();
    // In eight weeks, each game falls on each day.
    let dates: Vec<_> = (0..56).map(|day| monday + Days::new(day)).collect();
    let lines: String = dates.iter().map(|date| format!("daily {date}\nmoves\n")).collect();
    let (mut choices, mut games) = (Vec::new(), BTreeSet::new());
    for (replies, date) in Home::new().json(lines).chunks(2).zip(&dates) {
        assert_eq!(replies[0]["date"], date.to_string());
        let moves = replies[1]["moves"].as_array().unwrap();
        assert_eq!(moves.iter().filter(|it| it["wins"] == true).count(), 1, "{date}");
        choices.push(moves.len());
        games.insert(position(&replies[0]).replace(|c: char| !c.is_alphabetic() || c == 'x', ""));
    }
    assert!(choices.chunks(7).all(|week| week.is_sorted_by(|a, b| a < b)), "{choices:?}");
    assert_eq!((choices.len(), games.len()), (56, 8));
}

#[test]
fn a_dates_puzzle_never_changes() {
    let home = Home::new();
    home.write("scripts/chomp.rhai", "fn options(state) { [] }");
    let lines: String =
        [4, 5, 6, 8, 9, 10, 11].map(|day| format!("daily 2027-01-{day:02}\n")).concat();
    let replies = home.json(lines);
    assert_eq!(
        replies.iter().map(position).collect::<Vec<_>>(),
        [
            "normal kayles 2 3",
            "normal wythoff 1 7",
            "normal cram 1101/0111/0111",
            "normal chomp 6 4 4 3",
            "normal fibonacci 54 19",
            "normal grid 1111/0111/1110",
            "misere nim 1 2 4"
        ]
    );
}

#[test]
fn today_is_the_players_own_date() {
    for (zone, hours) in [("EAST-14", 14), ("WEST11", -11)].into_iter().filter(|_| cfg!(unix)) {
        let home = Home::new();
        let today = || (Utc::now() + TimeDelta::hours(hours)).date_naive().to_string();
        let (mut command, before) = (home.command(&["--json"]), today());
        command.env("TZ", zone);
        let reply: Value = serde_json::from_slice(&feed(command, b"daily").stdout).unwrap();
        assert!(reply["date"] == before || reply["date"] == today(), "{reply}");
    }
}

#[test]
fn it_ends_with_a_line_that_tells_of_tries_and_help() {
    let home = Home::new();
    let line = |lines: &str| text(&home.last(lines)).lines().last().unwrap().to_owned();
    let day = "The nimvox puzzle for Monday 6 January 2020";
    let first = winning_lines(&home, "daily 2020-01-06");
    assert_eq!(line(&first), format!("{day}: solved first time, without help."));
    assert_eq!(line("daily 2020-01-06\nresign"), format!("{day}: not solved yet, after 1 try."));
    let second = winning_lines(&home, "daily 2020-01-06\nhint\nresign\nnew");
    assert_eq!(line(&second), format!("{day}: solved in 2 tries, with help."));
    assert_eq!(line(&format!("{first}\nscore")), "No finished games yet.");
    assert_has(text(&home.last(format!("{first}\nnew nim"))), "medium computer");
}

#[test]
fn days_are_asked_for_in_words_and_a_false_date_is_refused() {
    let home = Home::new();
    for line in ["play today's puzzle", "daily puzzle", "puzzle of the day please", "daily today"] {
        assert_has(text(&home.last(line)), "Daily puzzle for");
    }
    assert_has(text(&home.last("let's do Monday's puzzle")), "Daily puzzle for Monday");
    assert_eq!(home.last("play the puzzle for 2027-01-31")["date"], "2027-01-31");
    assert_has(text(&home.last("what's my daily streak?")), "no daily streak");
    for date in ["2027-02-29", "27-01-01", "31/12/2026", "5", "99999-01-01"] {
        assert_has(text(&home.last(format!("daily {date}"))), "year, month and day");
    }
}

#[cfg(unix)]
#[test]
fn the_puzzle_and_the_streak_outlast_a_restart() {
    use crate::support::pty::Pty;
    let (home, today) = (Home::new(), chrono::Local::now().date_naive());
    let daily = serde_json::json!({ "streak": 4, "last": today.pred_opt(), "recent": [] });
    let mut progress: Value =
        serde_json::from_str(include_str!("data/version-2/progress.json")).unwrap();
    progress["daily"] = daily;
    home.write("progress.json", progress.to_string());
    let lines = winning_lines(&Home::new(), "daily");
    let moves: Vec<_> = lines.lines().collect();
    let (last, earlier) = moves.split_last().unwrap();
    let (mut pty, _) = Pty::start(&home, &["--plain"]);
    earlier.iter().for_each(|line| drop(pty.ask(line, "Your turn.")));
    pty.kill();
    let (mut pty, greeting) = Pty::start(&home, &["--plain"]);
    assert_has(&greeting, "Daily puzzle for");
    pty.ask(last, "That is 5 days in a row.");
    pty.kill();
    Pty::start(&home, &["--plain"]).0.ask("daily streak", "Daily streak: 5 days.");
}

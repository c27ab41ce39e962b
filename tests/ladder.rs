//! The ladder, climbed through the library by following the solver.

use std::collections::BTreeSet;

use nimvox::Session;
use serde_json::Value;

use crate::support::{assert_has, text};

const CHALLENGES: u64 = 25;

fn send(session: &mut Session, line: &str) -> Value {
    serde_json::from_str(&session.send(line).unwrap().json()).unwrap()
}

fn winning_move(session: &mut Session) -> String {
    let listed = send(session, "moves");
    let found = listed["moves"].as_array().unwrap().iter().find(|each| each["wins"] == true);
    found.unwrap_or_else(|| panic!("{listed}"))["move"].as_str().unwrap().into()
}

/// The reply to the move that ends the game, which the player must have won.
fn win(session: &mut Session) -> Value {
    loop {
        let chosen = winning_move(session);
        let reply = send(session, &chosen);
        if !reply["game"]["winner"].is_null() {
            assert_eq!(reply["game"]["winner"], 1, "{reply}");
            return reply;
        }
    }
}

#[test]
fn every_challenge_is_won_by_following_the_solver_and_varies() {
    for seed in 1..=3 {
        let session = &mut Session::with_seed(seed);
        let mut lessons = BTreeSet::new();
        for number in 1..=CHALLENGES {
            let first = send(session, "ladder");
            assert_has(text(&first), &format!("Challenge {number} of {CHALLENGES}:"));
            let again = send(session, &format!("ladder {number}"));
            assert_ne!(first["game"]["position"], again["game"]["position"]);
            let won = win(session);
            let (_, lesson) =
                text(&won).split_once(&format!("Challenge {number} is won.\n")).unwrap();
            assert!(lessons.insert(lesson.lines().next().unwrap().to_owned()));
        }
        assert_has(text(&send(session, "ladder")), "You have won all 25");
        assert_has(text(&send(session, "score")), "No finished games yet.\nLadder: 25 of 25");
    }
}

#[test]
fn only_a_win_over_hard_opens_the_next_challenge() {
    let session = &mut Session::with_seed(1);
    let start = send(session, "ladder")["game"].clone();
    assert_eq!(send(session, "ladder")["game"], start, "it is only said again");
    assert_has(text(&send(session, "status")), "Challenge 1 of");
    assert_has(text(&send(session, "resign")), "Type new to play again");
    assert_has(text(&send(session, "ladder 2")), "not reached");
    assert_eq!(send(session, "new")["game"], start);
    assert_has(text(&send(session, "opponent easy")), "ordinary game");
    send(session, "opponent hard");
    assert!(!text(&win(session)).contains("Challenge"));
    for line in ["ladder 2", "ladder 0", "ladder 26", "ladder soon"] {
        assert_eq!(send(session, line)["ok"], false, "{line}");
    }
}

#[test]
fn a_mistake_can_be_taken_back_and_the_win_counts_as_helped() {
    let session = &mut Session::with_seed(2);
    send(session, "opponent easy");
    send(session, "ladder");
    // Taking from the smaller pile cannot make them equal.
    let piles = send(session, "status")["game"]["piles"].clone();
    send(session, if piles[0].as_u64() < piles[1].as_u64() { "1.1" } else { "2.1" });
    assert_has(text(&send(session, "hint")), "Type undo to go back");
    send(session, "undo");
    win(session);
    assert_has(text(&send(session, "ladder list")), "1: two piles, with help.");
    assert_has(text(&send(session, "new 3 4 5")), "You play the easy computer.");
}

#[test]
fn the_figures_in_the_tips_are_true() {
    let session = &mut Session::with_seed(1);
    let mut nimber =
        |position: &str| send(session, &format!("nimber {position}"))["nimber"].clone();
    for (game, first, nimbers) in
        [("kayles ", 1, &[1, 2, 3, 1, 4][..]), ("cram 1x", 2, &[1, 1, 2, 0])]
    {
        for (size, expected) in (first..).zip(nimbers) {
            assert_eq!(nimber(&format!("{game}{size}")), *expected, "{game}{size}");
        }
    }
    let safe: Vec<_> = (0..=15).filter(|n| nimber(&format!("subtract_square {n}")) == 0).collect();
    assert_eq!(safe, [0, 2, 5, 7, 10, 12, 15]);
    let piles = ["1 2 3", "1 4 5", "1 6 7", "subtract 1,2,3 16", "subtract 1,2,3 6 10"];
    let pairs = ["wythoff 1 2", "wythoff 3 5", "wythoff 4 7", "wythoff 6 10"];
    let boards = ["chomp 5 4", "chomp 4 1 1 1", "grid 11111/11011/11111", "cram 1111/1001/1111"];
    for position in piles.into_iter().chain(pairs).chain(boards) {
        assert_eq!(nimber(position), 0, "{position}");
    }
}

#[test]
fn a_hint_agrees_with_the_tip_where_copying_wins() {
    let session = &mut Session::with_seed(1);
    for number in 1..=21 {
        send(session, "ladder");
        for _ in 0..if number < 20 { 0 } else { 6 } {
            let start = send(session, &format!("ladder {number}"));
            let centre = [
                ("Grid, 3 by 3", "row 1, column 1;"),
                ("Grid, 3 by 5", "row 1, column 2;"),
                ("Grid, 5 by 3", "row 2, column 1;"),
                ("Cram, 2 by 5", "rows 0 and 1, column 2;"),
                ("Cram, 5 by 2", "row 2, columns 0 and 1;"),
                ("Cram, 3 by 4", "row 1, columns 1 and 2;"),
                ("Cram, 4 by 3", "rows 1 and 2, column 1;"),
            ];
            let (_, centre) =
                centre.iter().find(|(board, _)| text(&start).contains(board)).unwrap();
            assert_has(text(&send(session, "hint")), centre);
        }
        win(session);
    }
}

//! Series, random starts, the score, reviews and drills, and what a restart keeps of them.

#![cfg(unix)]

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::pty::Pty;
use crate::support::{Home, assert_has, text};

const WIN: &str = "new normal 1\n1.1\n";

fn start(home: &Home) -> (Pty, String) {
    Pty::start(home, &["--plain"])
}

fn stored(home: &Home) -> Value {
    serde_json::from_str(&home.read("progress.json")).unwrap()
}

#[test]
fn a_series_alternates_its_opener_and_follows_undo() {
    // Whoever opens wins.
    let replies = Home::new().json("new normal 1 best of 3\n1.1\nnew\nnew\nresign\nundo\n1.1\nnew");
    let standings = [
        "Game 1, best of 3.",
        "You lead the series, 1 to 0.",
        "The series is level, 1 all.",
        "Game 3, best of 3.",
        "Computer wins the series, 2 to 1.",
        "Took back the resignation.",
        "You win the series, 2 to 1.",
        "Game 1, best of 3.",
    ];
    assert_eq!(replies.len(), standings.len());
    replies.iter().zip(standings).for_each(|(reply, standing)| assert_has(text(reply), standing));
    assert_eq!(replies[2]["played"][0]["player"], 2);
    assert_eq!(replies[7]["game"]["turn"], 1);
    assert_has(&Home::new().text("new normal 1 best of 2\n1.1\nnew"), "ends level, 1 all.");
    for line in ["new best of 0", "new best of 100", "new best of"] {
        assert_has(text(&Home::new().last(line)), "A series has 1 to 99 games");
    }
}

#[test]
fn a_series_and_a_challenge_outlast_a_restart() {
    let home = Home::new();
    let (mut pty, _) = start(&home);
    pty.ask("new 9 9 9 best of 5", "Your turn");
    pty.ask("resign", "game 2");
    pty.kill();
    let (mut pty, greeting) = start(&home);
    assert_has(&greeting, "Computer leads the series, 1 to 0.");
    assert_has(&pty.ask("new", "Your turn"), "Game 2, best of 5.");
    assert_eq!(stored(&home)["score"]["medium"]["losses"], 1);
    pty.ask("ladder", "Your turn");
    pty.kill();
    let (mut pty, greeting) = start(&home);
    assert_has(&greeting, "Challenge 1 of");
    while stored(&home)["ladder"]["won"] != json!([1]) {
        let hint = pty.ask("hint", "That wins");
        let chosen = hint.lines().find(|line| line.starts_with("Take")).unwrap().trim();
        pty.ask(chosen, "You took");
    }
    pty.kill();
    assert_has(&start(&home).1, "Type ladder for challenge 2.");
}

#[test]
fn a_random_start_draws_fresh_piles_for_each_game() {
    let starts = |home: &Home, first: &str| -> BTreeSet<_> {
        let replies = home.json(format!("{first}\n{}", "new\n".repeat(6)));
        replies[1..].iter().map(|reply| reply["game"]["position"].to_string()).collect()
    };
    let home = Home::new();
    assert_eq!(starts(&home, "set start random").len(), 6);
    start(&home).0.ask("set start random", "random");
    assert_eq!(starts(&home, "status").len(), 1, "a piped run ignores the stored start");
    let greeting = |seed| Pty::start(&home, &["--plain", "--seed", seed]).1;
    assert_ne!(greeting("1"), greeting("2"));
}

#[test]
fn a_first_win_over_hard_and_a_streak_are_remarked_on_once() {
    let replies = Home::new().json(format!("opponent hard\n{WIN}{WIN}{WIN}new\nresign\n{WIN}"));
    let saying = |words| {
        (0..replies.len()).filter(|&at| text(&replies[at]).contains(words)).collect::<Vec<_>>()
    };
    assert_eq!(saying("first win over Hard"), [2]);
    assert_eq!(saying("wins in a row"), [6]);
}

#[test]
fn format_1_progress_gains_games_and_loses_nothing() {
    let home = Home::new();
    home.write("progress.json", include_str!("data/version-1/progress.json"));
    let before = stored(&home);
    let (mut pty, _) = start(&home);
    pty.ask("new kayles 1", "Your turn");
    pty.ask("1.1", "You win");
    let after = stored(&home);
    assert_eq!(after["version"], 3);
    assert_eq!(
        [&after["score"]["hard"], &after["drill"]],
        [&before["score"]["hard"], &before["drill"]]
    );
    assert_eq!(
        after["by_game"],
        json!({"kayles": {"medium": {"wins": 1, "aided_wins": 0, "losses": 0}}})
    );
    assert_has(
        &pty.ask("score", "8 finished games"),
        "Against hard: 2 wins, 1 win with hint or undo and 4 losses.",
    );
    pty.ask("score kayles", "1 finished game of Kayles");
}

#[test]
fn format_2_files_open_whole() {
    let home = Home::new();
    home.write("progress.json", include_str!("data/version-2/progress.json"));
    home.write("running/game-1.jsonl", include_str!("data/version-2/running/game-1.jsonl"));
    let mut before = stored(&home);
    before["version"] = 3.into();
    let (mut pty, greeting) = start(&home);
    assert_has(&greeting, "The series is level, 1 all.");
    pty.ask("ladder list", "2 of 25 challenges won, 1 without help");
    pty.ask("drill cram", "level 2");
    // Winning a game and taking it back writes the file twice, and changes nothing.
    pty.ask("new normal 1", "Your turn");
    pty.ask("1.1", "4 wins in a row");
    pty.ask("undo", "Took back");
    assert_eq!(stored(&home), before);
}

#[test]
fn format_3_and_a_saved_graph_open_whole() {
    let home = Home::new();
    home.write("progress.json", include_str!("data/version-3/progress.json"));
    home.write("saves/towns.jsonl", include_str!("data/version-3/saves/towns.jsonl"));
    let (mut pty, _) = start(&home);
    pty.ask("score token", "1 draw");
    pty.ask("load towns", "with the token on St Ives");
}

#[test]
fn a_review_goes_back_to_a_mistake_and_steps_through_the_game() {
    let game = "opponent human\nnew normal 2 3\n2.1\n1.1\n2.2\n1.1\n";
    let lines = "review 1\nback\nback\nback\nnext\nreview end\nnext\nreview 2\nreview 1\nnew this";
    let replies = Home::new().json(format!("{game}{lines}"));
    let seen: Vec<_> = replies[6..].iter().map(|r| json!([r["ok"], r["game"]["piles"]])).collect();
    let expected = json!([
        [true, [1, 2]],
        [true, [2, 2]],
        [true, [2, 3]],
        [false, [2, 3]],
        [true, [2, 2]],
        [true, [0, 0]],
        [false, [0, 0]],
        [false, [0, 0]],
        [true, [1, 2]],
        [true, [1, 2]],
    ]);
    assert_eq!(json!(seen), expected);
    assert_eq!(replies[15]["game"]["turn"], 1);
    assert_has(text(&Home::new().last(format!("{game}review move 3"))), "threw a win away");
}

#[test]
fn a_drill_takes_any_game_and_a_level_and_comes_in_rounds() {
    for game in ["nim", "normal nim", "kayles", "cram", "wythoff", "chomp", "grundy"] {
        let choices = |level: u64| -> usize {
            let replies =
                Home::new().json(format!("drill {game} {level}\n{}", "moves\nskip\n".repeat(5)));
            assert_has(text(&replies[0]), &format!("level {level}."));
            assert_has(text(&replies[10]), "Round 1 is over: 0 of 5 right.");
            let name = game.rsplit(' ').next().unwrap();
            assert_has(replies[10]["game"]["position"].as_str().unwrap(), name);
            replies.iter().filter_map(|reply| Some(reply["moves"].as_array()?.len())).sum()
        };
        assert!(choices(1) < choices(10), "{game}");
    }
    for line in ["drill 0", "drill kayles 11", "drill 1 2", "drill chess"] {
        assert_eq!(Home::new().last(line)["ok"], false, "{line}");
    }
}

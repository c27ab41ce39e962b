//! Games that can go on for ever, as a user meets them.

use serde_json::{Value, json};

use crate::support::{Home, assert_has, text};

/// 1 and 2 are Nim piles. 3 and 4 lead to each other, and 3 also to 1, so both are drawn. 5 may go
/// to 6, which loses, or to 0, and 6 only back to 5. 7 may go to the draw or to 0.
const MAZE: &str = "fn options(s) {
    [[], [0], [0, 1], [4, 1], [3], [6, 0], [5], [4, 0]][s[0]].map(|to| [to])
}";

fn home() -> Home {
    let home = Home::new();
    home.write("scripts/maze.rhai", MAZE);
    home
}

fn fields(reply: &Value, names: &[&str]) -> Value {
    assert_eq!(reply["ok"], true, "{reply}");
    names.iter().map(|&name| reply[name].clone()).collect()
}

#[test]
fn values_and_sums() {
    let home = home();
    for (position, expected) in [
        ("maze 3", json!([null, "draw"])),
        ("maze 3 + nim 1", json!([null, "win"])),
        ("maze 7 + maze 7", json!([null, "draw"])),
        ("maze 6", json!([0, "loss"])),
        ("maze 5 + kayles 3", json!([2, "win"])),
    ] {
        for command in ["nimber", "explain"] {
            let reply = home.last(format!("{command} {position}"));
            assert_eq!(fields(&reply, &["nimber", "outcome"]), expected, "{command} {position}");
        }
    }
    let values = json!([0, 1, 2, null, null, 1, 0, null]);
    assert_eq!(home.last("sequence maze 7")["values"], values);
    assert_eq!(home.last("eval sequence(\"maze\", 7)")["value"], values);
    assert_eq!(home.last("eval position(\"maze 4\").outcome()")["value"], "draw");
    let moves = &home.last("moves maze 3")["moves"];
    assert_eq!((&moves[0]["draws"], &moves[0]["wins"]), (&json!(true), &json!(false)));
    assert_has(text(&home.last("nimber misere maze 3")), "Misère play is not solved");
}

#[test]
fn the_coach_tells_a_draw_from_a_win_and_a_loss() {
    let replies = home().json(
        "opponent hard\nnew maze 3\nclue\nhint\njudge become 4\njudge become 1\nbecome 1\nreview",
    );
    assert_eq!(replies[2]["outcome"], "draw");
    assert_has(text(&replies[3]), "To hold the draw");
    assert_eq!(fields(&replies[4], &["wins", "draws"]), json!([false, true]));
    assert_has(text(&replies[5]), "loses against best play");
    assert_has(text(&replies[7]), "You threw away 1 draw.");
}

#[test]
fn a_third_repetition_draws_and_is_counted_saved_and_undone() {
    let home = home();
    let replies = home.json(
        "opponent hard\nnew maze 3 best of 3\nbecome 4\nbecome 4\nscore\nsave level\nundo\nscore\nredo\nnew",
    );
    assert_eq!(replies[2]["game"]["turn"], 1);
    assert_eq!(fields(&replies[3], &["game"])[0]["drawn"], true);
    assert_has(text(&replies[3]), "The series is level, 0 all, with 1 draw.");
    assert_has(text(&replies[4]), "0 wins, 1 draw and 0 losses");
    assert_eq!(replies[6]["game"]["turn"], 1);
    assert_has(text(&replies[7]), "No finished games");
    assert_has(text(&replies[9]), "Game 2, best of 3.");
    assert_eq!(home.last("load level")["game"]["drawn"], true);
}

#[test]
fn a_save_that_went_on_past_three_repetitions_opens_whole() {
    let home = home();
    let mut moves = ["become 4", "become 3"].repeat(4);
    moves.push("become 1");
    let header = json!({"version": 1, "start": "normal maze 3", "opener": 1, "seed": 1, "games": {"maze": MAZE}});
    let entry =
        json!({"keep": 0, "moves": moves, "opponent": "human", "aided": false, "over": false});
    home.write("saves/old.jsonl", format!("{header}\n{entry}\n"));
    let game = &home.last("load old")["game"];
    assert_eq!((&game["position"], &game["turn"]), (&json!("normal maze 1"), &json!(2)));
}

#[test]
fn matches_count_draws_and_hard_finishes_its_wins() {
    let home = home();
    home.write("stall.rhai", "fn choose(p) { p.moves()[0] }");
    let result = |line| fields(&home.last(line), &["wins", "draws"]);
    assert_eq!(result("match hard hard 4 on maze 3"), json!([[0, 0], 4]));
    assert_eq!(result("match stall.rhai stall.rhai 2 on maze 5"), json!([[0, 0], 2]));
    assert_eq!(result("match hard perfect 4 on maze 5 + maze 5 + maze 5"), json!([[2, 2], null]));
    let ranked = home.last("tournament easy hard stall.rhai 20 on maze 3");
    assert_eq!((&ranked["draws"][1][2], &ranked["ranking"][2]), (&json!(20), &json!(0)));
    assert_eq!(home.last("audit hard on maze 7 + maze 5")["mistakes"], 0);
}

//! Games that can go on for ever, as a user meets them.

use std::collections::HashMap;

use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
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

#[test]
fn the_code_of_a_drawn_game_opens_as_drawn() {
    let replies = Home::new().json("opponent hard\nnew token path 2\ngo to 2\ngo to 2\nshare");
    assert_eq!(replies[3]["game"]["drawn"], true, "{}", replies[3]);
    let code = replies[4]["code"].as_str().unwrap();
    let joined = Home::new().last(format!("join {code}"));
    assert_eq!(joined["game"]["drawn"], true, "{joined}");
}

/// Where two tokens are, from 0, and the size of a Nim pile.
type Place = [usize; 3];

fn options(arrows: &[[usize; 2]], [one, other, pile]: Place) -> Vec<Place> {
    let exits = |at| arrows.iter().filter(move |arrow| arrow[0] == at).map(|arrow| arrow[1]);
    let steps =
        exits(one).map(|to| [to, other, pile]).chain(exits(other).map(|to| [one, to, pile]));
    steps.chain((0..pile).map(|left| [one, other, left])).collect()
}

/// 1 is a win and -1 a loss. Whatever is never found to be either is drawn.
fn outcomes(arrows: &[[usize; 2]], places: &[Place]) -> HashMap<Place, i8> {
    let mut known: HashMap<_, _> = places.iter().map(|&place| (place, 0i8)).collect();
    for &place in places.iter().flat_map(|_| places) {
        let best = options(arrows, place).iter().map(|left| -known[left]).max();
        known.insert(place, best.unwrap_or(-1));
    }
    known
}

#[test]
fn sums_of_tokens_and_their_moves_agree_with_a_brute_force() {
    let mut random = SmallRng::seed_from_u64(1);
    let places: Vec<Place> = (0..48).map(|at| [at % 4, at / 4 % 4, at / 16]).collect();
    let name = |outcome: i8| ["loss", "draw", "win"][(outcome + 1) as usize];
    let (mut lines, mut expected) = (String::new(), Vec::new());
    for _ in 0..15 {
        let arrows: Vec<_> = (0..16)
            .map(|at| [at / 4, at % 4])
            .filter(|[from, to]| random.random_bool(if to < from { 0.6 } else { 0.15 }))
            .collect();
        let edges = arrows.iter().map(|[from, to]| format!(" {}>{}", from + 1, to + 1));
        let (edges, known) = (edges.collect::<String>(), outcomes(&arrows, &places));
        let token = |at: usize| format!("token edges 1 2 3 4{edges} at {}", at + 1);
        for &place @ [one, other, pile] in &places {
            let sum = format!("normal {} + {} + nim {pile}", token(one), token(other));
            lines += &format!("nimber {sum}\nmoves {sum}\n");
            let winners = options(&arrows, place).iter().filter(|left| known[*left] < 0).count();
            expected.push((sum, name(known[&place]), winners));
        }
    }
    assert!(expected.iter().any(|(_, outcome, _)| *outcome == "draw"));
    let replies = Home::new().json(&lines);
    assert_eq!(replies.len(), 2 * expected.len());
    for (pair, (sum, outcome, winners)) in replies.chunks(2).zip(expected) {
        assert_eq!(fields(&pair[0], &["outcome"])[0], outcome, "{sum}");
        let moves = pair[1]["moves"].as_array().into_iter().flatten();
        assert_eq!(moves.filter(|listed| listed["wins"] == true).count(), winners, "{sum}");
    }
}

#[test]
fn a_move_that_repeats_a_third_time_is_judged_a_draw() {
    let lines = "opponent human\nnew token edges 1>2 2>1 1>3\n2\n1\n2\njudge 1";
    assert_has(text(&Home::new().last(lines)), "draws");
    let before_the_reply = "opponent hard\nnew token edges 1>2 2>1 1>3\n2\njudge 2";
    assert_has(text(&Home::new().last(before_the_reply)), "draws");
}

#[test]
fn the_bundled_policies_hold_a_draw() {
    let home = Home::new();
    assert_eq!(home.last("match perfect hard 20 on token edges 1>2 1>3 3>1 2>4")["draws"], 20);
    assert_eq!(home.last("match tree_search(20) monte_carlo(20) 2 on token cycle 4")["draws"], 2);
    assert_eq!(home.last("train menace against hard 6 on token cycle 4")["draws"], 6);
}

#[test]
fn misere_token_is_refused_at_the_start_if_it_loops() {
    let home = Home::new();
    for line in ["new misere token cycle 4", "nimber misere token path 300"] {
        let reply = home.last(line);
        assert_eq!(reply["ok"], false);
        assert_has(text(&reply), "not solved for a game that can loop");
    }
    assert_eq!(home.last("nimber misere token edges 1>2 3>3")["outcome"], "loss");
}

//! Hexadecimal codes, digits that repeat, unequal splits and all-but sets, as a user meets them.

use nimvox::Solver;
use serde_json::json;

use crate::support::{Home, assert_has, text};

/// From CGSuite's GameHeapTest, and OEIS A002188 for Grundy's game.
#[test]
fn published_values() {
    let all_but = [0, 1, 0, 1, 2, 3, 2, 3, 4, 5, 4, 5, 6, 7, 6, 7, 8, 9, 8, 9, 10];
    for (game, values) in [
        ("hex 0.3F", [0, 1, 2, 0, 1, 2, 3, 4, 5, 3, 4, 5, 6, 7, 8, 6, 7, 8, 9, 10, 11]),
        ("octal 0.3003330[3]", all_but),
        ("subtract all but 2, 3, 7", all_but),
        ("octal 4!.0", [0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0, 2, 1, 3, 2, 1, 3, 2, 4, 3, 0]),
    ] {
        assert_eq!(Solver::new().sequence(game, 20).unwrap(), values, "{game}");
    }
    let misere = [1, 0, 2, 1, 0, 2, 1, 0, 4, 1, 0, 4, 1, 0, 6, 1, 0, 6, 1, 0, 6];
    let lines: String = (0..=20).map(|heap| format!("nimber misere hex 0.3F {heap}\n")).collect();
    let found = Home::new().json(lines).into_iter().map(|reply| reply["misere_nimber"].clone());
    assert_eq!(found.collect::<Vec<_>>(), misere);
}

#[test]
fn a_split_is_typed_in_notation_or_as_it_is_said() {
    for (start, typed, notation, after) in [
        ("hex 0.3F 11", "1.2 at 4 and 8", "1.2 at 4 and 8", "3 2 4"),
        (
            "hex 0.3F 11",
            "take 2 from pile 1, splitting it into 3, 2 and 4",
            "1.2 at 4 and 8",
            "3 2 4",
        ),
        ("hex 0.3F 11", "1.2 at 6 and at 4", "1.2 at 4 and 8", "3 2 4"),
        ("hex 0.3F 11", "1.2 at 1 and 6", "1.2 at 4", "3 6"),
        ("kayles 11", "take two from pile one splitting it into seven and two", "1.2 at 8", "7 2"),
        ("octal 4!.0 9", "split pile 1 into 7 and 2", "1.0 at 8", "7 2"),
        ("hex 8.0 9", "Split into 1, 1 and 7.", "1.0 at 2 and 3", "1 1 7"),
    ] {
        let reply = Home::new().last(format!("explore {start}\n{typed}"));
        assert_eq!(reply["played"][0]["move"], notation, "{typed}: {}", text(&reply));
        let game = start.rsplit_once(' ').unwrap().0;
        assert_eq!(reply["game"]["position"], format!("normal {game} {after}"));
    }
}

#[test]
fn a_refusal_names_its_cause() {
    for (lines, cause) in [
        ("nimber octal 0.3F 5", "digits 0 to 7"),
        ("nimber hex 0.3G 5", "digits 0 to 9 and A to F"),
        ("nimber hex 3.3 5", "0, 4, 8 or C"),
        ("nimber 0.77 5", "try octal 0.77 5"),
        ("genus 0.3F 20", "try hex 0.3F 20"),
        ("nimber 4.5 6", "spaces between"),
        ("nimber hex", "code is missing"),
        ("nimber octal 0.1[] 5", "brackets"),
        ("nimber octal 0.[1]2 5", "brackets"),
        ("nimber octal 0.[1[2] 5", "brackets"),
        ("nimber octal 0.!7 5", "exclamation mark"),
        ("nimber octal 0.7!! 5", "exclamation mark"),
        (&format!("nimber octal 0.[{}] 5", "1".repeat(1001)), "At most 1000"),
        ("nimber subtract all but", "takes that are barred"),
        ("nimber subtract all but 0 5", "each 1 or more"),
        ("nimber subtract_square 1000000000000000000", "memory"),
        ("nimber misere grundy 1000000000", "memory"),
        ("new subtract all but 2,3 9\n1.2", "any number but 2 or 3"),
        ("new octal 0.[30] 9\n1.2", "1, 3, 5, 7 and so on"),
        ("new octal 4!.0 8\nsplit pile 1 into 4 and 4", "different sizes"),
        ("new hex 0.8! 8\n1.1 at 3 and 7", "different sizes"),
        ("new hex 0.8 8\n1.1 at 3", "split the pile in three"),
        ("new hex 0.8 8\n1.1 at 3 and 4", "cannot split before stick 4"),
        ("new kayles 9\n1.1 at 3 and 6", "split the pile in two"),
        ("new kayles 9\ntake 1, splitting it into 4 and 5", "add up to 8"),
        ("new kayles 9\ntake 1, splitting it into 8", "two or three piles"),
        ("new 9\nsplit pile 1 into 4 and 5", "Cannot take 0"),
        ("new grundy 8\nbecome 4 + 4", "try split 8 into 7 and 1"),
        ("new grundy 8\nbecome 8 + 0", "No move leaves"),
        ("new subtract_square 9\nbecome nothing", "No move leaves"),
    ] {
        let reply = Home::new().last(lines);
        assert_eq!(reply["ok"], false, "{lines}");
        assert_has(text(&reply), cause);
    }
}

#[test]
fn a_code_needs_no_name_where_only_a_game_can_stand() {
    for (bare, named) in [
        ("period 0.77", "period octal 0.77"),
        ("period 0.3F", "period hex 0.3F"),
        ("sequence misere .07 10", "sequence misere octal 0.07 10"),
        ("sequence 4!.0 10", "sequence octal 4!.0 10"),
        ("quotient 0.123", "quotient octal 0.123"),
        ("quotient 0.07 14", "quotient octal 0.07 14"),
        ("table 0.1[07] 3 4", "table octal 0.1[07] 3 4"),
    ] {
        let reply = Home::new().last(bare);
        assert_eq!(reply["ok"], true, "{bare}: {reply}");
        assert_eq!(reply, Home::new().last(named));
    }
}

#[test]
fn a_period_is_proven_or_else_only_reported() {
    let fields = |line: &str| {
        let reply = Home::new().last(line);
        json!(["period", "preperiod", "saltus", "unproven"].map(|field| &reply[field]))
    };
    assert_eq!(fields("period kayles"), json!([12, 71, 0, null]));
    assert_eq!(fields("period nim"), json!([1, 0, 1, null]));
    assert_eq!(fields("period subtract all but 2,3,7"), json!([4, 0, 2, null]));
    let seen = json!({"period": 4, "preperiod": 1, "saltus": 4});
    assert_eq!(fields("period lasker 60"), json!([null, null, null, seen]));
    assert_eq!(fields("period grundy 5000"), json!([null, null, null, null]));
}

#[test]
fn huge_heaps_are_played_saved_and_loaded() {
    for game in ["hex 0.3F", "hex 0.[F]", "octal 4.[3]", "subtract all but 2,3,7"] {
        let (home, start) = (Home::new(), format!("{game} 1000000000000000001 77"));
        let replies = home.json(format!("opponent hard\nnew {start} second\nnimber\nsave huge"));
        assert_eq!(replies[2]["outcome"], "loss", "{game}: {}", text(&replies[2]));
        assert_eq!(home.last("load huge")["game"], replies[3]["game"], "{game}");
        let easy = home.last(format!("opponent easy\nnew {start} second\nplay 1"));
        assert_eq!(easy["ok"], true, "{game}: {}", text(&easy));
    }
}

#[test]
fn tame_games_are_won_under_misere_on_huge_heaps() {
    for game in ["octal 0.[7]", "hex 0.[F]", "octal 4.[3]", "subtract all but 2,3,7"] {
        for rest in ["", "1", "77", "+ nim 1", "+ nim 5000"] {
            let start = format!("misere {game} 1000000000001 {rest}");
            let reply = Home::new().last(format!("opponent hard\nnew {start} second\nnimber"));
            assert_eq!(reply["outcome"], "loss", "{start}: {}", text(&reply));
        }
    }
    // Such heaps are taken to be firm without being looked at, so compare some with their options.
    for game in ["octal 0.[7]", "octal 4.[3]", "octal 0.[07]", "hex 0.F", "octal 0.[13]"] {
        let replies = Home::new().json(format!("explore misere {game} 14\nnimber\nmoves"));
        let options = replies[2]["moves"].as_array().unwrap();
        let mex =
            (0..).find(|value| options.iter().all(|option| option["misere_nimber"] != *value));
        assert_eq!(replies[1]["misere_nimber"].as_u64(), mex, "{game}");
    }
}

#[test]
fn the_engine_agrees_with_the_scripts_and_never_stands_in_for_a_changed_one() {
    for (name, bundled) in [
        ("grundy", include_str!("../scripts/grundy.rhai")),
        ("subtract_square", include_str!("../scripts/subtract_square.rhai")),
    ] {
        let (home, file) = (Home::new(), format!("{name}.rhai"));
        let questions = format!("sequence {name} 150\nmoves {name} 49\nnimber {name} 97 + nim 1");
        home.write(&file, format!("{bundled}\n"));
        assert_eq!(home.json(format!("use {file}\n{questions}"))[1..], home.json(&questions));

        home.write(&file, bundled.replace("let heap = state[0];", "let heap = state[0] / 2;"));
        let changed = home.last(format!("use {file}\nsequence {name} 150"));
        assert_ne!(changed["values"], home.json(&questions)[0]["values"]);
        assert_eq!(changed["ok"], true);
    }
    // No script could reach this heap in the time of a test.
    let [native, code] =
        ["grundy", "octal 4!.0"].map(|game| Home::new().last(format!("nimber {game} 92679")));
    assert_eq!((&native["nimber"], &native["ok"]), (&code["nimber"], &json!(true)));
}

#[test]
fn a_script_may_still_be_called_hex() {
    let home = Home::new();
    home.write("hex.rhai", "fn options(s) { if s[0] > 0 { [[s[0] - 1]] } else { [] } }");
    let replies = home.json("use hex.rhai\nnimber hex 7\nnimber hex 0.3F 7");
    assert_eq!([&replies[1]["nimber"], &replies[2]["nimber"]], [1, 4]);
}

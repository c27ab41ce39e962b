//! The program's answers against published figures, each with its source.

use serde_json::{Value, json};

use crate::support::Home;

fn ask(line: &str) -> Value {
    let object = Home::new().last(line);
    assert_eq!(object["ok"], true, "{object}");
    object
}

#[track_caller]
fn check(command: &str, field: &str, expected: &[(&str, u64)]) {
    let lines: Vec<_> = expected.iter().map(|(what, _)| format!("{command} {what}")).collect();
    let found: Vec<_> =
        Home::new().json(lines.join("\n")).iter().map(|o| o[field].clone()).collect();
    assert_eq!(found, expected.iter().map(|(_, value)| *value).collect::<Vec<_>>(), "{lines:?}");
}

#[track_caller]
fn check_sequence(game: &str, values: &[u64]) {
    assert_eq!(ask(&format!("sequence {game} {}", values.len() - 1))["values"], json!(values));
}

#[test]
fn sequences() {
    // OEIS A002186.
    check_sequence(
        "kayles",
        &[
            0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4, 1, 2, 7, 1, 4, 3, 2, 1, 4, 6, 7, 4, 1, 2, 8, 5,
            4, 7, 2, 1, 8, 6, 7, 4, 1, 2, 3, 1, 4, 7, 2, 1, 8, 2, 7, 4, 1, 2, 8, 1, 4, 7, 2, 1, 4,
            2, 7, 4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 6, 7, 4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7,
        ],
    );
    // OEIS A002187.
    check_sequence(
        "dawson",
        &[
            0, 1, 1, 2, 0, 3, 1, 1, 0, 3, 3, 2, 2, 4, 0, 5, 2, 2, 3, 3, 0, 1, 1, 3, 0, 2, 1, 1, 0,
            4, 5, 2, 7, 4, 0, 1, 1, 2, 0, 3, 1, 1, 0, 3, 3, 2, 2, 4, 4, 5, 5, 2, 3, 3, 0, 1, 1, 3,
            0, 2,
        ],
    );
    // OEIS A002188.
    check_sequence(
        "grundy",
        &[
            0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0, 2, 1, 3, 2, 1, 3, 2, 4, 3, 0, 4, 3, 0, 4, 3, 0, 4, 1,
            2, 3, 1, 2, 4, 1, 2, 4, 1, 2, 4, 1, 5, 4, 1, 5, 4, 1, 5, 4, 1, 0, 2, 1, 0, 2, 1, 5, 2,
            1, 3,
        ],
    );
    // OEIS A014586.
    check_sequence(
        "subtract_square",
        &[
            0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 3, 2, 3, 4,
            5, 3, 2, 3, 4, 0, 1, 2, 3, 2, 0, 1, 2, 3, 2, 0, 1, 2, 3, 2, 3, 4, 5, 0, 1, 3, 4, 5, 0,
            1, 3,
        ],
    );
}

#[test]
fn periods() {
    // Tomek Czajka's tables of octal games.
    for (code, preperiod, period) in [
        ("0.77", 71, 12),
        ("0.137", 52, 34),
        ("0.45", 498, 20),
        ("0.156", 3479, 349),
        ("0.16", 105351, 149459),
        ("0.56", 326640, 144),
    ] {
        let found = ask(&format!("period octal {code}"));
        assert_eq!(
            json!([found["preperiod"], found["period"]]),
            json!([preperiod, period]),
            "{code}"
        );
    }
    assert_eq!(ask("period kayles 100").get("period"), Some(&Value::Null));
}

#[test]
fn a_proven_period_answers_any_heap() {
    // 10^12 is 4 more than a multiple of 12, as 76 is, and OEIS A002186 gives 1 for 76.
    assert_eq!(ask("nimber kayles 1000000000000")["nimber"], 1);
    let game = Home::new().json("opponent hard\nnew kayles 1000000000000 second\nnimber");
    assert_eq!((&game[1]["game"]["turn"], &game[2]["nimber"]), (&json!(1), &json!(0)));
}

#[test]
fn large_heaps() {
    // Computed with ogsolve 0.0.7.
    check(
        "nimber octal",
        "nimber",
        &[
            ("0.16 10000000", 5),
            ("0.376 100000", 33),
            ("0.354 100000", 14),
            ("0.6 100000", 38),
            ("0.106 100000", 5),
        ],
    );
}

#[test]
fn cram() {
    // Piotr Beling's impartial-games README, and for 3 by N, Lemoine and Viennot.
    check(
        "nimber cram",
        "nimber",
        &[
            ("3x3", 0),
            ("3x4", 1),
            ("3x5", 1),
            ("3x6", 4),
            ("3x7", 1),
            ("3x8", 3),
            ("3x9", 1),
            ("3x10", 2),
            ("4x4", 0),
            ("4x5", 2),
            ("4x7", 3),
            ("5x5", 0),
            ("5x6", 2),
        ],
    );
    // Martin Schneider's Juvavum thesis.
    check(
        "nimber misere cram",
        "misere_nimber",
        &[("1x4", 2), ("1x6", 3), ("1x11", 3), ("2x2", 1), ("2x3", 0), ("3x3", 1), ("3x4", 0)],
    );
}

#[test]
fn misere_kayles() {
    // The Sibert-Conway rule.
    let lines: Vec<_> = (1..=40).map(|row| format!("nimber misere kayles {row}")).collect();
    let answers = (1..).zip(Home::new().json(lines.join("\n")));
    let lost: Vec<_> =
        answers.filter(|(_, o)| o["outcome"] == "loss").map(|(row, _)| row).collect();
    assert_eq!(lost, [1, 4, 9, 12, 20]);
}

#[test]
fn chomp() {
    // Computed with igsolve 0.1.2.
    check(
        "nimber chomp",
        "nimber",
        &[("1", 0), ("2 2", 2), ("3 3", 4), ("3 3 3", 5), ("4 4 4", 9), ("5 5 5 5", 13)],
    );
}

#[test]
fn grids() {
    // Two separate brute-force programs.
    check(
        "nimber grid",
        "nimber",
        &[
            ("2x2", 0),
            ("2x3", 2),
            ("2x5", 3),
            ("3x3", 1),
            ("3x4", 1),
            ("3x6", 2),
            ("4x4", 0),
            ("4x5", 1),
            ("5x5", 1),
        ],
    );
    assert_eq!(
        ask("census 4x4")["counts"],
        json!([12120, 11816, 13116, 12964, 4384, 4404, 3160, 3364, 168, 40])
    );
    let maximal = ask("maximal");
    let positions = maximal["positions"].as_array().unwrap();
    assert_eq!((maximal["nimber"].as_u64(), positions.len()), (Some(9), 40));
    check(
        "nimber",
        "nimber",
        &positions.iter().map(|p| (p.as_str().unwrap(), 9)).collect::<Vec<_>>(),
    );
}

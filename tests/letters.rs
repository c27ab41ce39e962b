//! `sequence`, `table` and `period` for positions with letters in them.

use serde_json::{Value, json};

use crate::support::{Home, assert_has, text};

/// The value of a heap in a subtraction game, by the definition.
fn subtraction(takes: &[usize], heap: usize) -> usize {
    let mut values = Vec::new();
    for size in 0..=heap {
        let is_option = |value| takes.iter().any(|&t| t <= size && values[size - t] == value);
        let mex = (0..).find(|&value| !is_option(value));
        values.extend(mex);
    }
    values[heap]
}

#[test]
fn each_value_is_that_of_its_position() {
    let home = Home::new();
    for (form, first, last) in [
        ("wythoff 4 Q", 0, 6),
        ("wythoff Q Q", 3, 6),
        ("kayles Q", 5, 9),
        ("lasker Q", 2, 6),
        ("Q 3 5", 0, 4),
        ("nim Q,Q,2", 0, 3),
        ("cram 2xQ", 1, 5),
        ("QxQ", 1, 3),
        ("chomp Qx3", 1, 3),
        ("grid 1Q1/111", 0, 1),
        ("octal 0.Q7 9", 0, 7),
        ("octal 0.Q 9", 70, 77),
        ("subtract 1, Q 12", 2, 6),
        ("subtract all but Q 12", 1, 4),
        ("subtract square Q", 7, 9),
        ("kayles Q + nim 2 + cram Qx2", 1, 4),
    ] {
        let ask = |n| format!("nimber misere {}\n", form.replace('Q', &format!("{n}")));
        let single = home.json((first..=last).map(ask).collect::<String>());
        for letter in ["n", "a", "x"] {
            let line = format!("{} for {letter} from {first} to {last}", form.replace('Q', letter));
            let replies = home.json(format!(
                "sequence {line}\nsequence misere {line}\n\
                 eval [sequence({line:?}), sequence(\"misere {line}\")]"
            ));
            for (at, field) in ["nimber", "misere_nimber"].into_iter().enumerate() {
                let values: Value = single.iter().map(|reply| reply[field].clone()).collect();
                assert_eq!(replies[at]["values"], values, "{line}");
                assert_eq!(replies[2]["value"][at], values, "{line}");
            }
        }
    }
}

#[test]
fn other_ways_to_write_a_family_mean_the_same() {
    let home = Home::new();
    for (line, same) in [
        ("Cram two by N, for N from one to five.", "cram 2xn for n from 1 to 5"),
        ("cram 2 x n for n from 0 to 3", "cram nx2 for n from 0 to 3"),
        ("0.n7 9 for n from 0 to 7", "octal 0.n7 9 for n from 0 to 7"),
        ("hex 0.3n 9 for n from 15 to 15", "hex 0.3f f for f from 9 to 9"),
        ("kayles n for n from 0 to 9 misère", "misere kayles 9"),
        ("kayles n for n from 1200000000000 to 1200000000003", "kayles n for n from 72 to 75"),
    ] {
        let replies = home.json(format!("sequence {line}\nsequence {same}"));
        assert!(replies[0]["values"].is_array(), "{line}");
        assert_eq!(replies[0]["values"], replies[1]["values"], "{line}");
    }
}

#[test]
fn a_table_counts_from_the_starts_of_its_ranges() {
    let (home, family) = (Home::new(), "subtract 1,m,n 100 for m from 2 to 9 and n from 10 to 19");
    let row = |m| (10..=19).map(|n| subtraction(&[1, m, n], 100)).collect::<Vec<_>>();
    let all = (2..=9).flat_map(|m| (10..=19).map(move |n| [m, n]));
    let lost: Vec<_> = all.filter(|&[m, n]| subtraction(&[1, m, n], 100) == 0).collect();
    let replies = home.json(format!(
        "table {family} losing\neval table({family:?})\ntable {family} to t.csv\ntable {family} to t.svg"
    ));
    let rows = json!((2..=9).map(row).collect::<Vec<_>>());
    assert_eq!((&replies[0]["rows"], &replies[1]["value"]), (&rows, &rows));
    assert_eq!(replies[0]["losing_positions"], json!(lost));
    assert!(home.read("t.csv").starts_with("nimber,10,11,12,13,14,15,16,17,18,19\n2,"));
    assert_has(&home.read("t.svg"), ">19</text>");

    let replies =
        home.json("table cram 3 4 losing\ntable cram xxy for x from 0 to 3, y from 0 to 4 losing");
    for field in ["rows", "losing_positions", "rule"] {
        assert_eq!(replies[0][field], replies[1][field]);
    }
}

#[test]
fn a_sequence_is_exported_from_the_start_of_its_range() {
    let (home, line) = (Home::new(), "sequence nim k 1 for k from 2 to 4 to");
    home.text(format!("{line} s.csv\n{line} s.txt\n{line} s.svg\nsequence kayles 2 to k.txt"));
    assert_eq!(home.read("s.csv"), "k,nimber\n2,3\n3,2\n4,5\n");
    assert_eq!([home.read("s.txt"), home.read("k.txt")], ["2 3\n3 2\n4 5\n", "0 0\n1 1\n2 2\n"]);
    assert_has(&home.read("s.svg"), "The largest is 5, first at k equals 4.");
}

#[test]
fn only_a_theorem_makes_a_period_proven() {
    let home = Home::new();
    let pattern = |period, preperiod, saltus| json!({ "period": period, "preperiod": preperiod, "saltus": saltus });
    for (family, proven, seen) in [
        ("kayles n for n from 0 to 500", json!([12, 71]), Value::Null),
        ("misere kayles", json!([12, 71]), Value::Null),
        ("kayles n + nim 3 for n from 9 to 300", json!([null, null]), pattern(12, 71, 0)),
        ("wythoff 2 n for n from 5 to 60", json!([null, null]), pattern(3, 5, 3)),
        ("misere nim 40", json!([null, null]), pattern(1, 2, 1)),
    ] {
        let call =
            family.strip_suffix(" 40").map_or(format!("{family:?}"), |g| format!("{g:?}, 40"));
        let replies = home.json(format!("period {family}\neval period({call})"));
        for found in [&replies[0], &replies[1]["value"]] {
            assert_eq!(json!([found["period"], found["preperiod"]]), proven, "{family}");
            assert_eq!(found["unproven"], seen, "{family}");
        }
        assert_eq!(text(&replies[0]).contains("unproven"), !seen.is_null());
    }
    for (values, seen) in [
        ("sequence(\"kayles\", 300)", pattern(12, 71, 0)),
        ("[9, -5, -3, -1, 1, 3, 5, 7, 9]", pattern(1, 1, 2)),
        ("sequence(\"nim\", 20).map(|n| n % 3 == 0)", pattern(3, 0, 0)),
        ("sequence(\"nim\", 20).map(|n| `${n}`)", Value::Null),
        ("[]", Value::Null),
    ] {
        let found = home.last(format!("eval period({values})"));
        assert_eq!((&found["ok"], &found["value"]["period"]), (&json!(true), &Value::Null));
        assert_eq!(found["value"]["unproven"], seen, "{values}");
    }
}

#[test]
fn a_quotients_products_give_outcomes_and_keep_its_relations() {
    let home = Home::new();
    home.write(
        "check.rhai",
        r#"fn multiplied(q, factors) { let e = 0; for f in factors { e = q.product(e, f); } e }
        let q = quotient("kayles", 12);
        let wrong = [];
        for a in 0..=12 { for b in a..=12 {
            let loses = q.product(q.heaps[a], q.heaps[b]) in q.losing_elements;
            if loses == position(`misere kayles ${a} ${b}`).is_win() { wrong.push([a, b]); }
        } }
        for r in q.relations { if multiplied(q, r[0]) != multiplied(q, r[1]) { wrong.push(r); } }
        for e in 0..q.order { if multiplied(q, q.factors[e]) != e { wrong.push(e); } }
        [wrong, q.relations.len()]"#,
    );
    let replies = home.json("run check.rhai\nquotient kayles 12 presentation");
    assert_eq!(replies[0]["value"], json!([[], replies[1]["relations"].as_array().unwrap().len()]));
}

#[test]
fn a_refusal_names_its_cause() {
    let home = Home::new();
    let three = "fn options(s) { if s[0] + s[1] + s[2] > 0 { [[0, 0, 0]] } else { [] } }";
    home.write("scripts/triple.rhai", three);
    for (line, cause) in [
        ("sequence kayles 7 for n from 0 to 5", "n is not in the position"),
        ("sequence kayles n for n from 5 to 0", "give the lower first"),
        ("sequence kayles n for n from -1 to 5", "negative"),
        ("sequence kayles n for n in 0..5", "as in for n from 0 to 50"),
        ("sequence kayles n for n from 0", "as in for n from 0 to 50"),
        ("sequence wythoff n 2n for n from 0 to 5", "\"2n\" cannot be read"),
        ("sequence wythoff n n + 1 for n from 0 to 4", "Arithmetic needs a script"),
        ("sequence kayles n + 1 for n from 0 to 4", "kayles n + nim 1"),
        ("sequence kayles 1 plus n for n from 0 to 4", "\"1+n\" cannot be read"),
        ("sequence cram 2xn + 1 for n from 0 to 4", "\"n+1\" cannot be read"),
        ("sequence wythoff n n+1 for n from 0 to 5", "\"n+1\" cannot be read"),
        ("sequence wythoff m n for n from 0 to 5", "\"m\" is not a whole number"),
        ("sequence subtract 1,n 9 for n from 0 to 5", "where n is 0.\nA take of 0"),
        ("sequence cram 3xn for n from 1 to 30", "where n is 30.\nA board has"),
        ("sequence octal 0.n7 9 for n from 0 to 10", "one digit"),
        ("sequence nim n 1 for n from 0 to 99999999999 to a.csv", "at the most"),
        ("period nim n 1 for n from 0 to 9223372036854775807", "memory budget"),
        ("period nim m n for m from 0 to 5 and n from 0 to 5", "takes one letter"),
        ("table nim n for n from 0 to 5", "takes two letters"),
        ("table nim n n for n from 0 to 5 and n from 0 to 5", "two ranges"),
        ("table nim m n for m from 0 to 9223372036854775807 and n from 0 to 5", "goes up to"),
        ("table nim 3 3 to a.txt", ".csv"),
        ("table triple 4 4", "table triple m n 5 for m from 0 to 5 and n from 0 to 5"),
        ("table triple 2 3 4", "table triple m n 4 for m from 0 to 2 and n from 0 to 3"),
        ("sequence triple 9", "sequence triple n 5 5 for n from"),
        ("eval quotient(\"kayles\", 4).product(6, 0)", "two of its elements"),
    ] {
        let reply = home.last(line);
        assert_eq!(reply["ok"], false, "{line}");
        assert_has(text(&reply), cause);
    }
}

#[test]
fn a_game_may_be_named_after_a_number() {
    let home = Home::new();
    let script = "fn options(s) { let o = []; for k in 0..s[2] { o.push([s[0], s[1], k]); } o }";
    home.write("scripts/three.rhai", script);
    assert_has(&home.text("table three 3 3"), "table three m n 5 for m");
    let table = home.last("table three m n 5 for m from 0 to 1 and n from 0 to 1");
    assert_eq!(table["ok"], true, "{table}");
    assert_eq!(home.last("nimber three 1 1 4")["nimber"], 4);
    assert_eq!(home.last("nimber three four")["nimber"], 7);
}

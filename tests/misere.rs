//! Misère quotients, genus and sequences through the commands, against published figures.

use serde_json::{Value, json};

use crate::support::{Home, assert_has, text};

fn ask(line: &str) -> Value {
    let object = Home::new().last(line);
    assert_eq!(object["ok"], true, "{line}: {object}");
    object
}

fn ask_all(lines: impl IntoIterator<Item = String>) -> Vec<Value> {
    let objects = Home::new().json(lines.into_iter().collect::<Vec<_>>().join("\n"));
    assert!(objects.iter().all(|object| object["ok"] == true), "{objects:?}");
    objects
}

fn size(object: &Value) -> [u64; 2] {
    ["order", "losing"].map(|field| object[field].as_u64().unwrap())
}

/// Computed with Aaron Siegel's MisereSolver. Each row is a heap, and the order and the number of
/// losing elements from that heap until the next row.
#[rustfmt::skip]
const QUOTIENTS: [(&str, &[[u64; 3]]); 6] = [
    ("0.77", &[
        [1, 2, 1], [2, 6, 2], [5, 12, 3], [9, 18, 6], [12, 24, 8], [25, 32, 9],
        [27, 40, 9], [400, 40, 9],
    ]),
    ("0.123", &[
        [1, 2, 1], [3, 6, 2], [8, 12, 3], [9, 20, 5], [400, 20, 5],
    ]),
    ("0.15", &[
        [1, 2, 1], [6, 6, 2], [14, 8, 2], [18, 16, 4], [20, 20, 5], [23, 30, 8],
        [27, 36, 9], [29, 40, 11], [30, 42, 12], [400, 42, 12],
    ]),
    ("0.07", &[
        [1, 1, 0], [2, 2, 1], [4, 6, 2], [10, 12, 3], [14, 24, 5], [25, 144, 23],
        [27, 176, 28], [30, 360, 65], [31, 520, 89], [32, 552, 93], [33, 638, 109],
    ]),
    ("0.4107", &[
        [1, 1, 0], [2, 2, 1], [4, 6, 2], [7, 10, 2], [9, 18, 4], [10, 20, 4],
        [13, 36, 6], [15, 52, 7], [17, 60, 9], [18, 72, 10], [19, 76, 11], [22, 96, 13],
        [24, 124, 17], [30, 126, 18], [33, 280, 36], [35, 322, 40], [36, 328, 41], [37, 410, 46],
        [39, 436, 48], [41, 448, 48], [43, 452, 49], [44, 456, 50], [46, 464, 52], [47, 466, 52],
        [50, 468, 53], [51, 474, 54], [53, 480, 55], [56, 488, 57], [61, 506, 58],
    ]),
    ("0.26", &[
        [1, 1, 0], [2, 2, 1], [3, 6, 2], [9, 8, 2], [11, 12, 3], [13, 18, 4],
        [15, 24, 6], [17, 32, 7], [19, 40, 10], [20, 40, 10],
    ]),
];

#[test]
fn quotients_grow_at_the_known_heaps() {
    for (code, rows) in QUOTIENTS {
        let last_before = rows.windows(2).map(|pair| [pair[1][0] - 1, pair[0][1], pair[0][2]]);
        // The large ones are slow without optimisation, so only their own heaps are asked for.
        let cases: Vec<_> =
            rows.iter().copied().chain(last_before.filter(|row| row[1] < 300)).collect();
        let found = ask_all(cases.iter().map(|[heap, ..]| format!("quotient octal {code} {heap}")));
        for (object, [heap, order, losing]) in found.iter().zip(cases) {
            assert_eq!(size(object), [order, losing], "{code} to heap {heap}");
        }
    }
}

#[test]
fn a_period_is_given_only_once_it_is_proven() {
    let period = |line| ["period", "preperiod"].map(|field| ask(line)[field].clone());
    assert_eq!(period("quotient kayles"), [12, 71]);
    assert_eq!(period("quotient misère kayles 1000000000000"), [12, 71]);
    // The theorem reads heaps up to twice 71 + 12, plus the largest take, less 1.
    assert_eq!(period("quotient kayles 167"), [12, 71]);
    assert_eq!(period("quotient kayles 166"), [Value::Null, Value::Null]);
}

#[test]
fn an_infinite_quotient_says_how_far_it_got() {
    let partial = ask("quotient octal 0.31011");
    assert_eq!((&partial["last_heap"], &partial["period"]), (&json!(4), &Value::Null));
    assert_eq!(size(&partial), size(&ask("quotient octal 0.31011 4")));
    let refused = Home::new().last("quotient octal 0.31011 5");
    assert!(refused["ok"] == false && text(&refused).contains("infinite"), "{refused}");
}

#[test]
fn sums_of_large_heaps() {
    // Computed with MisereSolver: the heaps, and whether the player to move wins.
    let cases = [
        ("0.123 40 266 12 356 209", false),
        ("0.123 234 122 113 280 209 7", true),
        ("0.123 337 317 346 98 292", true),
        ("0.123 176 219 192 45 17", false),
        ("0.123 87 65 302 73", false),
        ("0.123 369 319 134 359 14 26 274 241", false),
        ("0.15 143 154 131 213", false),
        ("0.15 38 390 213 103 357 128 281 162", false),
        ("0.15 100 230 125 338 309 29", true),
        ("0.15 142 343 237 331 399 262 259", true),
        ("0.15 354 29 252 339", false),
        ("0.15 276 363 316", false),
        ("0.07 19 8 5 15 8", true),
        ("0.07 12 10 25 13 15 1 5", false),
        ("0.07 20 20 25 25 11 2", true),
        ("0.07 24 10 30 12 9 22", false),
        ("0.07 23 8 17 12", false),
        ("0.07 28 15 19 22 25 15 2 2", false),
    ];
    let found = ask_all(cases.map(|(position, _)| format!("nimber misere octal {position}")));
    for (object, (position, wins)) in found.iter().zip(cases) {
        assert_eq!(object["outcome"], if wins { "win" } else { "loss" }, "{position}");
    }
}

#[test]
fn the_only_losing_rows_of_kayles() {
    // Sibert and Conway's rule.
    let values = ask("sequence misere kayles 40")["values"].clone();
    let losing: Vec<_> = (0..=40).filter(|&heap| values[heap] == 0).collect();
    assert_eq!(losing, [1, 4, 9, 12, 20]);
}

const NOTAKTO: &str = "
fn has_line(board) {
    [[0,1,2], [3,4,5], [6,7,8], [0,3,6], [1,4,7], [2,5,8], [0,4,8], [2,4,6]]
        .some(|line| board[line[0]] + board[line[1]] + board[line[2]] == 3)
}
fn options(state) {
    let found = [];
    if has_line(state) { return found; }
    for square in 0..9 {
        if state[square] == 0 { let next = state; next[square] = 1; found.push(next); }
    }
    found
}";

#[test]
fn notakto_has_order_18() {
    let home = Home::new();
    home.write("notakto.rhai", NOTAKTO);
    let board = "notakto 0 0 0 0 0 0 0 0 0";
    let many = [board; 12].join(" + ");
    let found = home.json(format!("use notakto.rhai\nquotient {board}\nnimber misere {many}"));
    // Plambeck and Whitehead. An even number of empty boards is a loss.
    assert_eq!(size(&found[1]), [18, 4]);
    assert_eq!(found[2]["outcome"], "loss");
}

#[test]
fn genus_sequences() {
    // CGSuite's GameHeapTest, from heap 0. A bare number has the genus of that Nim pile, and a
    // single exponent gives only the first term.
    for (game, expected) in [
        (
            "kayles",
            "0 1 2 3 1 4^146 3 2^2 1^1 4^046 2^2 \
             6^46 4^046 1^1 2^2 7^57 1^13 4^64 3^31 2^20 1^031",
        ),
        (
            "octal 0.07",
            "0 0 1 1 2 0 3 1 1 0 3^1431 \
             3 2^0520 2 4^146 0 5^057 2^0520 2 3^1431 3",
        ),
        (
            "grundy",
            "0 0 0 1 0 2 1 0 2 1 0 \
             2 1 3^1431 2 1 3^1431 2 4^0564 3^1431 0^20",
        ),
    ] {
        let expected: Vec<_> = expected.split(' ').collect();
        let found = ask_all((0..expected.len()).map(|heap| format!("genus {game} {heap}")));
        for (object, expected) in found.iter().zip(expected) {
            let symbol = object["symbol"].as_str().unwrap();
            match expected.split_once('^') {
                None => assert_eq!(
                    object["genus"],
                    ask(&format!("genus nim {expected}"))["genus"],
                    "{symbol}"
                ),
                Some((_, terms)) if terms.len() == 1 => {
                    assert!(symbol.starts_with(expected), "{symbol}")
                }
                Some(_) => assert_eq!(symbol, expected),
            }
        }
    }
    let fields = |line| ["nimber", "genus", "tame"].map(|field| ask(line)[field].clone());
    assert_eq!(fields("genus kayles 5"), [json!(4), json!([1, 4, 6]), json!(false)]);
    assert_eq!(fields("genus 1 1"), [json!(0), json!([1, 2, 0]), json!(true)]);
    assert_eq!(fields("genus wythoff 1 2"), [json!(0), json!([1, 2, 0]), json!(true)]);
}

#[test]
fn a_misere_nimber_is_null_only_where_it_is_out_of_reach() {
    let huge = ask("nimber misere kayles 1000000 999 77");
    assert_eq!((&huge["outcome"], huge.get("misere_nimber")), (&json!("win"), Some(&Value::Null)));
    assert_eq!(ask("nimber misere kayles 1000000 + nim 5")["outcome"], "win");
    assert_eq!(ask("nimber misere subtract 1,2 1000000000000")["misere_nimber"], 0);
    // By counting the pile up for every position that the heap can become, in a separate program.
    assert_eq!(ask("nimber misere kayles 20 + nim 399")["misere_nimber"], 398);
    assert_eq!(ask("nimber misere kayles 5 + nim 599")["misere_nimber"], 599 ^ 14);
    assert_eq!(ask("nimber kayles 5").get("misere_nimber"), None);
}

#[test]
fn moves_give_the_misere_nimbers_that_they_leave() {
    for listed in ask("moves misere kayles 9 2")["moves"].as_array().unwrap() {
        let left = ask(&format!("nimber {}", listed["position"].as_str().unwrap()));
        assert_eq!(listed["misere_nimber"], left["misere_nimber"]);
        assert_eq!(listed["wins"], left["outcome"] == "loss");
    }
    assert_eq!(ask("moves kayles 3")["moves"][0].get("misere_nimber"), None);
}

/// CGSuite gives Kayles 15 the genus 7^57, so its misère nimber is 5.
#[test]
fn a_large_nim_pile_is_explained_by_the_size_that_loses() {
    let won = ask("explain misere nim 10000 + kayles 15");
    assert_has(text(&won), "take 9995 from pile 1");
    assert_has(text(&won), "Here that is 5, and the winning move leaves");
    let lost = ask("explain misere nim 5 + kayles 15");
    assert_has(text(&lost), "Here that is 5, which the largest Nim pile has already");
}

#[test]
fn a_misere_sequence_is_exported() {
    let home = Home::new();
    let lines = ["octal 0.123 9 to a.csv", "subtract 1,2 3 to a.csv", "kayles 9 to a.svg"];
    let found = home.json(lines.map(|line| format!("sequence misere {line}")).join("\n"));
    assert!(found.iter().all(|object| object["ok"] == true), "{found:?}");
    assert_eq!(home.read("a.csv"), "heap,misere_nimber\n0,1\n1,0\n2,2\n3,1\n");
    assert!(home.read("a.svg").contains("Kayles: misère nimbers of heaps 0 to 9"));
}

#[test]
fn hard_plays_and_reviews_a_game_of_a_billion() {
    let lines = "opponent hard\nnew misere kayles 1000000000 123456789 100\n1.1\nhint\nreview";
    let found = ask_all(lines.lines().map(String::from));
    assert_eq!(found[2]["played"].as_array().unwrap().len(), 2);
    let left = ask(&format!("nimber {}", found[2]["game"]["position"].as_str().unwrap()));
    assert_eq!(left["outcome"], "loss");
    assert!(text(&found[4]).contains("To win, knock down pin"), "{}", found[4]);
}

/// The normal-play nimber is 5, and takes many times as long as the misère search.
#[test]
fn a_misere_answer_in_words_does_not_wait_for_the_normal_nimber() {
    let said = Home::new().text("nimber misere cram 6x7");
    assert!(said.contains("loses against best play.\nThe misère nimber is 0."), "{said}");
    assert!(said.contains("needs a longer search"), "{said}");
}

#[test]
fn a_large_heaps_quotient_has_only_what_it_can_become() {
    let home = Home::new();
    let order = |position: &str| home.last(format!("quotient {position} + nim 0"))["order"].clone();
    // No heap above 2 has a move in 0.01, and an odd heap of 0.0201 stays odd.
    assert_eq!(order("octal 0.01 400"), 1);
    for (game, small, large) in [("octal 0.0201", 201, 401), ("subtract 2,4", 200, 998)] {
        assert_eq!(order(&format!("{game} {large}")), order(&format!("{game} {small}")));
    }
    assert_eq!(order("kayles 1000000000"), 40);
}

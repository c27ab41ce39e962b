//! The bundled classics, against published values and against a plain search under both rules.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

use serde_json::{Value, json};

use crate::support::{Home, assert_has, text};

/// The nimber and the misère nimber.
fn solve<S: Copy + Eq + Hash>(
    state: S,
    options: &impl Fn(S) -> BTreeSet<S>,
    known: &mut HashMap<S, [u64; 2]>,
) -> [u64; 2] {
    if let Some(&values) = known.get(&state) {
        return values;
    }
    let left: Vec<_> = options(state).into_iter().map(|to| solve(to, options, known)).collect();
    let mex = |rule: usize| (0..).find(|&n| left.iter().all(|to| to[rule] != n)).unwrap();
    *known.entry(state).or_insert([mex(0), if left.is_empty() { 1 } else { mex(1) }])
}

#[track_caller]
fn assert_agrees<S: Copy + Eq + Hash>(
    cases: impl IntoIterator<Item = (String, S)>,
    options: impl Fn(S) -> BTreeSet<S>,
) {
    let cases: Vec<_> = cases.into_iter().collect();
    let lines: String = cases.iter().map(|(name, _)| format!("nimber misere {name}\n")).collect();
    let (replies, known) = (Home::new().json(lines), &mut HashMap::new());
    assert_eq!(replies.len(), cases.len());
    for ((name, state), reply) in cases.iter().zip(replies) {
        let ours = json!([reply["nimber"], reply["misere_nimber"]]);
        assert_eq!(ours, json!(solve(*state, &options, known)), "{name}: {reply}");
    }
}

fn nimbers(positions: impl IntoIterator<Item = String>) -> Value {
    let lines: String = positions.into_iter().map(|name| format!("nimber {name}\n")).collect();
    Home::new().json(lines).iter().map(|reply| reply["nimber"].clone()).collect()
}

fn bits(mask: u32) -> impl Iterator<Item = u32> + Clone {
    (0..32).filter(move |bit| mask >> bit & 1 == 1)
}

/// Every row of six coins, in the game that may turn the sets that `may_turn` accepts.
#[track_caller]
fn assert_coins_agree(game: &str, may_turn: fn(u32) -> bool) {
    let heads = |row| bits(row).map(|bit| format!(" {}", bit + 1)).collect::<String>();
    assert_agrees((1..64).map(|row| (format!("{game}{}", heads(row)), row)), |row| {
        (1..64).filter(|&set| may_turn(set) && row ^ set < row).map(|set| row ^ set).collect()
    });
}

#[test]
fn fibonacci_nim() {
    // Whinihan, 1963, as Larsson and Rubinstein-Salzedo report him in "Grundy values of Fibonacci
    // nim": the losing starts are the Fibonacci numbers. They prove that the other values never fall.
    let values = Home::new().last("sequence fibonacci 60")["values"].clone();
    let values: Vec<u64> = serde_json::from_value(values).unwrap();
    let losing: Vec<_> = (1..=60).filter(|&heap| values[heap] == 0).collect();
    assert_eq!(losing, [1, 2, 3, 5, 8, 13, 21, 34, 55]);
    assert!(values.iter().filter(|&&value| value > 0).is_sorted());
    let starts = (1..20).map(|heap| (format!("fibonacci {heap}"), (heap, heap - 1)));
    let later = (0..80).map(|n| (format!("fibonacci {} {}", n / 5, n % 5), (n / 5, n % 5)));
    assert_agrees(starts.chain(later), |(heap, most): (u32, u32)| {
        (1..=most.min(heap)).map(|take| (heap - take, 2 * take)).collect()
    });
}

#[test]
fn mock_turtles() {
    // CGSuite's GameHeapTest.
    let published = [1, 2, 4, 7, 8, 11, 13, 14, 16, 19, 21, 22, 25, 26, 28, 31, 32, 35, 37, 38];
    assert_eq!(nimbers((1..=20).map(|coin| format!("mock turtles {coin}"))), json!(published));
    assert_coins_agree("mock_turtles", |set| set.count_ones() <= 3);
}

#[test]
fn ruler() {
    // CGSuite's GameHeapTest, after a row with no head.
    let published = [0, 1, 2, 1, 4, 1, 2, 1, 8, 1, 2, 1, 4, 1, 2, 1, 16, 1, 2, 1, 4];
    assert_eq!(Home::new().last("sequence ruler 20")["values"], json!(published));
    assert_coins_agree("ruler", |set| ((set >> set.trailing_zeros()) + 1).is_power_of_two());
}

#[test]
fn turning_corners() {
    // A lone head has the nim-product of its row and column: OEIS A051775.
    for (row, published) in [(2, [0, 2, 3, 1, 8, 10, 11, 9]), (5, [0, 5, 10, 15, 2, 7, 8, 13])] {
        let heads = (0..8).map(|column| format!("turning_corners {row} {column}"));
        assert_eq!(nimbers(heads), json!(published));
    }
    let heads = |set| bits(set).map(|at| format!(" {} {}", at / 3, at % 3)).collect::<String>();
    let boards = (1..512).step_by(7).map(|set| (format!("turning_corners{}", heads(set)), set));
    assert_agrees(boards, |set| {
        let pairs = [0b011_u32, 0b101, 0b110];
        let corners = |rows, columns: u32| bits(rows).map(|row| columns << (3 * row)).sum::<u32>();
        let turns = pairs.into_iter().flat_map(|rows| pairs.map(|columns| corners(rows, columns)));
        turns.map(|turn| set ^ turn).filter(|&left| left < set).collect()
    });
}

/// The bit of a square of a board of up to 4 by 4, or 0 off it.
fn square(row: i32, column: i32) -> u32 {
    if (0..4).contains(&row) && (0..4).contains(&column) { 1 << (4 * row + column) } else { 0 }
}

fn full(rows: i32, columns: i32) -> u32 {
    (0..rows * columns).map(|at| square(at / columns, at % columns)).sum()
}

#[test]
fn notakto() {
    // Plambeck and Whitehead, as quoted on Plambeck's misère games blog.
    let home = Home::new();
    let quotient = home.last("quotient notakto 3x3");
    assert_eq!(home.last("quotient notakto")["text"], quotient["text"]);
    assert_eq!((&quotient["order"], &quotient["losing"]), (&json!(18), &json!(4)));
    assert_eq!(home.last("new notakto + notakto")["game"]["rule"], "misere");
    assert_eq!(home.last("new normal notakto")["game"]["rule"], "normal");

    let sizes = [(1, 1), (1, 4), (4, 1), (2, 2), (2, 3), (4, 2), (3, 3), (3, 4)];
    let boards = sizes.map(|(a, b)| (format!("notakto {a}x{b}"), (full(a, b), 0)));
    assert_agrees(boards, |(board, crosses): (u32, u32)| {
        let has_line = (0..16).any(|at| {
            [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter().any(|(down, across)| {
                (0..3).all(|n| crosses & square(at / 4 + n * down, at % 4 + n * across) != 0)
            })
        });
        bits(board & !crosses).filter(|_| !has_line).map(|at| (board, crosses | 1 << at)).collect()
    });
}

#[test]
fn node_kayles() {
    // OEIS A316632.
    let boards = (1..=9).map(|columns| format!("node_kayles 3x{columns}"));
    assert_eq!(nimbers(boards), json!([2, 1, 1, 0, 3, 3, 2, 2, 2]));
    let sizes = (0..16).map(|at| (at / 4 + 1, at % 4 + 1));
    assert_agrees(sizes.map(|(a, b)| (format!("node_kayles {a}x{b}"), full(a, b))), |left| {
        let steps = [(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)];
        let gone = |at: i32| steps.map(|(down, across)| square(at / 4 + down, at % 4 + across));
        bits(left).map(|at| left & !gone(at as i32).iter().sum::<u32>()).collect()
    });
}

#[test]
fn a_state_that_makes_no_sense_is_refused_with_an_example() {
    let home = Home::new();
    for state in [
        "fibonacci -1",
        "fibonacci 1 2 3",
        "mock_turtles 3 3",
        "ruler -2",
        "turning_corners 3",
        "turning_corners 1 1 1 1",
        "notakto 8x8",
        "notakto 3",
        "node_kayles 9x9",
        "node_kayles 3",
    ] {
        let reply = home.last(format!("nimber {state}"));
        assert_eq!(reply["ok"], false, "{state}");
        assert_has(text(&reply), "such as");
    }
}

//! What makes scripted games fast never changes an answer: helpers, `canonical` and threads.

use std::collections::HashMap;

use serde_json::Value;

use crate::support::{Home, assert_has, text};

fn nimber(home: &Home, position: &str) -> Value {
    let reply = home.last(format!("nimber {position}"));
    assert_eq!(reply["ok"], true, "{reply}");
    reply["nimber"].clone()
}

/// Wythoff's game by plain recursion.
fn wythoff(a: u64, b: u64, known: &mut HashMap<(u64, u64), u64>) -> u64 {
    if let Some(&value) = known.get(&(a, b)) {
        return value;
    }
    let both = (1..=a.min(b)).map(|take| (a - take, b - take));
    let options = (0..a).map(|left| (left, b)).chain((0..b).map(|left| (a, left))).chain(both);
    let seen: Vec<_> = options.map(|(a, b)| wythoff(a, b, known)).collect();
    let value = (0..).find(|value| !seen.contains(value)).unwrap();
    *known.entry((a, b)).or_insert(value)
}

const LOOPS: &str = "fn options(s) {
    let next = [];
    for take in 1..=s[0] { next.push([s[0] - take, s[1]]); }
    for take in 1..=s[1] { next.push([s[0], s[1] - take]); }
    for take in 1..=min(s[0], s[1]) { next.push([s[0] - take, s[1] - take]); }
    next
}";

#[test]
fn every_way_of_writing_wythoff_agrees_with_a_plain_recursion() {
    let home = Home::new();
    home.write("scripts/loops.rhai", LOOPS);
    home.write("scripts/sorted.rhai", format!("{LOOPS}\nfn canonical(s) {{ s.sort(); s }}"));
    home.write("scripts/swapped.rhai", format!("{LOOPS}\nfn canonical(s) {{ [s[1], s[0]] }}"));
    // These states are too wide for a packed key.
    let wide = "fn options(s) { multiples(s, [[1, 0, 0], [0, 1, 0], [1, 1, 0]]) }";
    home.write("scripts/wide.rhai", wide);
    let known = &mut HashMap::new();
    for (a, b) in [(0, 0), (3, 5), (40, 33)] {
        let expected = wythoff(a, b, known);
        for game in ["wythoff", "loops", "sorted", "swapped"] {
            assert_eq!(nimber(&home, &format!("{game} {a} {b}")), expected, "{game} {a} {b}");
        }
        assert_eq!(nimber(&home, &format!("wide {a} {b} -1")), expected);
    }
}

#[test]
fn who_wins_needs_no_nimber() {
    let home = Home::new();
    home.write("scripts/loops.rhai", LOOPS);
    for position in ["wythoff 3000 3000", "misere loops 3000 3001", "loops 3000 3000 + nim 5"] {
        assert_eq!(home.last(format!("eval position({position:?}).is_win()"))["value"], true);
    }
    assert_eq!(
        home.last("eval ask(\"hard\", position(\"loops 3000 3001\")).leaves")["value"],
        serde_json::json!([[1, 2]])
    );
    let talking = LOOPS.replace("let next", "say(\"listed\"); let next");
    home.write("scripts/talking.rhai", talking);
    let hint = home.text("new talking 600 600\nhint");
    assert!(hint.contains("That wins") && hint.matches("listed").count() < 600, "{hint}");
    assert_has(text(&home.last("new wythoff 1000 2000\nhint")), "1382 from pile 2");
}

#[test]
fn a_run_of_options_may_cross_the_edge_of_a_packed_key() {
    let home = Home::new();
    home.write("scripts/big.rhai", "fn options(s) { multiples(s, [1 << 27, 0]) }");
    assert_eq!(nimber(&home, &format!("big {} 1", 20u64 << 27)), 20);
}

#[test]
fn clearings_play_dominoes_as_cram_does() {
    let home = Home::new();
    let pairs = "[0, 1, 2, 4, 5, 6].map(|at| 3 << at) + [0, 1, 2, 3].map(|at| 17 << at)";
    home.write("scripts/pairs.rhai", format!("fn options(s) {{ clearings(s[0], {pairs}) }}"));
    for (mask, rows) in [(255, "1111/1111"), (127, "1111/1110"), (0x37, "1110/1100")] {
        assert_eq!(nimber(&home, &format!("pairs {mask}")), nimber(&home, &format!("cram {rows}")));
    }
}

#[test]
fn canonical_spares_calls_unless_it_may_be_a_saves_own_helper() {
    let home = Home::new();
    let talking = LOOPS.replace("let next", "if s[0] > s[1] { say(\"unsorted\"); } let next");
    home.write("scripts/sorted.rhai", format!("{talking}\nfn canonical(s) {{ s.sort(); s }}"));
    // Of 7,260 unsorted states, only those that are checked are listed.
    let listed =
        home.text("eval position(\"sorted 120 120\").nimber()").matches("unsorted").count();
    assert!((1..3000).contains(&listed), "{listed}");
    let own =
        "fn canonical(s) { [0] } fn options(s) { if s[0] > 0 { [canonical(s)] } else { [] } }";
    home.write_save("own", "normal own 5", own);
    assert_eq!(home.last("load own\nnimber")["nimber"], 1);
}

#[test]
fn a_fault_deep_in_a_long_search_is_the_same_on_any_number_of_threads() {
    let home = Home::new();
    let faulty =
        LOOPS.replace("let next", "if s[0] == 31 && s[1] == 17 { throw \"no\"; } let next");
    home.write("scripts/faulty.rhai", faulty);
    let [one, four] = [1, 4].map(|n| home.last(format!("set threads {n}\nnimber faulty 40 40")));
    assert_has(text(&one), "The state was 31, 17.");
    assert_eq!(text(&one), text(&four));
}

#[test]
fn a_state_whose_moves_do_not_fit_is_named_as_a_likely_cause() {
    let reply = Home::new().last("set script-memory 4\nnimber wythoff 1000000 1000000");
    assert_has(text(&reply), "The state was 1000000, 1000000, which may have too many moves.");
}

#[test]
fn helpers_refuse_what_makes_no_sense_or_cannot_fit() {
    let home = Home::new();
    for (line, words) in [
        ("eval multiples([3], [0])", "not all 0"),
        ("eval multiples([3, 4], [1])", "for each of the state's"),
        ("eval multiples([3], [[-1]])", "none below 0"),
        ("eval cuts([3], 1, 0)", "1"),
        ("eval clearings(3, [\"a\"])", "A pattern must be"),
        ("eval splits(1 << 60).to_array()", "memory"),
        ("eval cuts([1 << 60], 0, 0)", "memory"),
        ("nimber wythoff 9223372036854775807 9223372036854775807", "memory"),
    ] {
        let reply = home.last(line);
        assert_eq!(reply["ok"], false, "{line}");
        assert_has(text(&reply), words);
    }
}

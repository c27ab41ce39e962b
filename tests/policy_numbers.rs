//! Policies that are named with numbers.

use crate::support::{Home, assert_has};

const TAKER: &str = "const MOST = parse_int(args().get(0) ?? 1);
    fn choose(position) {
        remember(\"args\", args());
        [1, min(MOST, position.pile(1))]
    }";

#[test]
fn two_budgets_of_one_search_meet() {
    let home = Home::new();
    let said = home.text("match tree_search(20) tree_search(1) 2 on 2 3");
    assert_has(&said.to_lowercase(), "tree_search(20)");
    assert_has(&said.to_lowercase(), "tree_search(1)");
    for line in [
        "tournament monte_carlo(2), monte_carlo( 3, 0.5 ) and easy 2 on 2 3",
        "audit tree_search (3) on 1 2",
        "train menace against tree_search(2, 1) 2 on 1 2",
        r#"eval play_match("tree_search(3)", "monte_carlo(2, 0.5)", 2, nim([1, 2]))"#,
        "set opponent tree_search(3)",
        "play against tree_search(3, 1)",
    ] {
        assert_eq!(home.last(line)["ok"], true, "{line}");
    }
}

#[test]
fn the_numbers_last_in_a_save_and_have_their_own_memory() {
    let home = Home::new();
    home.write("taker.rhai", TAKER);
    assert_has(&home.text("opponent taker.rhai(3, 0.50)\nnew 20\nsave mine"), "taker(3,0.5)");
    assert_eq!(home.last("load mine\n1.1")["played"][1]["move"], "1.3");
    assert_eq!(home.last("eval ask(\"taker(4)\", nim([9]))")["value"], "1.4");
    home.text("train taker.rhai(2) against taker.rhai(3) 2 on 9");
    assert_has(&home.text("opponent taker.rhai(2)\neval recall(\"args\")"), "[2]");
    assert_has(&home.text("opponent taker.rhai\neval recall(\"args\") ?? \"none\""), "none");
}

#[test]
fn wrong_numbers_are_refused() {
    let home = Home::new();
    for (line, words) in [
        ("opponent tree_search(many)", "up to 16 numbers"),
        ("opponent tree_search(nan)", "up to 16 numbers"),
        ("match greedy(3) easy", "greedy takes no numbers"),
        ("match tree_serch(3, 4) easy", "did you mean tree_search?"),
        ("opponent hard(3)", "level takes no numbers"),
    ] {
        assert_has(&home.text(line), words);
    }
    home.write("mine (1).rhai", "fn choose(position) { position.random_move() }");
    assert_has(&home.text("opponent mine (1)"), "script mine (1).");
}

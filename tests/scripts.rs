//! Scripts as a player meets them. The host's own guards are tested beside it.

use serde_json::json;

use crate::support::{Home, assert_has, text};

#[test]
fn a_copied_example_plays_and_is_never_overwritten() {
    let home = Home::new();
    let replies = home.json("scripts copy Greedy\nopponent greedy.rhai\n1.1");
    assert_eq!(replies[2]["played"][1], json!({"player": 2, "move": "3.7"}));
    assert_has(&home.text("audit greedy"), "not the copy");
    home.write("greedy.rhai", "mine");
    assert_eq!(home.last("scripts copy greedy")["ok"], false);
    assert_eq!(home.read("greedy.rhai"), "mine");
}

#[test]
fn an_edit_counts_from_the_next_move_and_a_failure_can_be_retried() {
    let home = Home::new();
    let mut session = nimvox::Session::with_home(home.path(), Some(1));
    let mut send = |line: &str| session.send(line).unwrap();
    home.write("scripts/mine.rhai", "fn choose(position) { [3, 1] }");
    assert!(send("opponent mine").is_ok());
    assert_has(&send("1.1").text(), "Piles: 2, 5, 6.");
    home.write("scripts/mine.rhai", "fn choose(position) {\n  [0, 1] }");
    let failed = send("1.1");
    assert!(!failed.is_ok());
    ["You took 1", "mine.rhai", "from 1", "retry"]
        .iter()
        .for_each(|part| assert_has(&failed.text(), part));
    home.write("scripts/mine.rhai", "fn choose(position) { \"2.5\" }");
    assert_has(&send("retry").text(), "Piles: 1, 0, 6. Your turn.");
}

#[test]
fn this_lasts_for_one_game_and_is_rewound_by_undo() {
    let home = Home::new();
    home.write("My Counter.rhai", "fn choose(p) { this.n = (this.n ?? 0) + 1; [2, this.n] }");
    let replies =
        home.json("opponent My Counter.rhai\nnew 9 99\n1.1\n1.1\nundo\n1.1\n1.1\nnew\n1.1");
    let answers: Vec<_> =
        replies.iter().filter_map(|reply| reply["played"][1]["move"].as_str()).collect();
    assert_eq!(answers, ["2.1", "2.2", "2.2", "2.3", "2.1"]);
}

#[test]
fn audits_catch_the_textbook_and_clear_hard() {
    let replies = Home::new().json("audit textbook\naudit hard\naudit perfect on normal 3 4 5\naudit hard on misere kayles 8\naudit easy on 999 999 999");
    assert_has(
        text(&replies[0]),
        "With piles 2, 0, 0, it took 2 from pile 1. To win, take 1 from pile 1.",
    );
    assert!(!text(&replies[0]).contains("0, 2, 0"));
    // Of the 4 * 6 * 8 positions, 24 are lost and one is over.
    assert_eq!(replies[0]["checked"], 167);
    assert!(replies[0]["mistakes"].as_u64().unwrap() > 0);
    replies[1..4].iter().for_each(|reply| assert_eq!(reply["mistakes"], 0, "{reply}"));
    assert_has(text(&replies[4]), "sample");
}

#[test]
fn matches_alternate_repeat_and_count_forfeits() {
    let home = Home::new();
    home.write("bad one.rhai", "fn choose(position) { 7 }");
    let lines = "match hard perfect 10\nmatch easy medium 200 on random\nmatch \"bad one.rhai\" easy 6\nmatch hard easy 4 on wythoff 8 9";
    let replies = home.json(lines);
    assert_eq!(replies, home.json(lines));
    assert_eq!(
        (&replies[0]["wins"], &replies[0]["wins_as_opener"]),
        (&json!([5, 5]), &json!([5, 5]))
    );
    assert!(replies[1]["wins"][1].as_u64() > replies[1]["wins"][0].as_u64());
    assert_eq!(replies[2]["wins"], json!([0, 6]));
    assert_has(text(&replies[2]), "forfeited 6 games");
    assert_eq!(replies[3]["wins_as_opener"][0], 2);
}

#[test]
fn eval_and_run_give_values_and_words() {
    let home = Home::new();
    home.write("A b.rhai", r#"say(args()[1]); print("\x1b[2Jx"); current().piles"#);
    let replies = home.json("eval fn twice(x) {\n\n  2 * x\n}\neval let n = twice(4)\neval [n, nim([n]).nimber()]\nrun A b.rhai one \"Two 2\"");
    assert_eq!(replies.len(), 4);
    assert_eq!((&replies[2]["value"], &replies[3]["value"]), (&json!([8, 8]), &json!([3, 5, 7])));
    assert!(text(&replies[3]).starts_with("Two 2\n[2Jx"));
    assert_has(replies[3]["speech"].as_str().unwrap(), "Two 2");
    assert_has(
        &String::from_utf8_lossy(&home.run(&["run", "A b.rhai", "1", "x y"], "").stdout),
        "x y\n",
    );
}

#[test]
fn unfinished_code_may_have_a_thousand_lines() {
    let list = |items| format!("eval [\n{}].len()", "1,\n".repeat(items));
    assert_eq!(Home::new().last(list(998))["value"], 998);
    assert_has(&Home::new().text(list(999)), "put it in a file");
}

#[test]
fn closures_see_constants_and_only_explorations_can_be_run() {
    let home = Home::new();
    home.write(
        "big.rhai",
        "const LIMIT = 4;\nfn choose(p) { [3, p.piles.filter(|n| n > LIMIT).len()] }",
    );
    let replies = home.json("opponent big.rhai\n1.1\nrun big.rhai");
    assert_eq!(replies[1]["played"][1]["move"], "3.2");
    assert_has(text(&replies[2]), "is an opponent");
}

#[test]
fn a_huge_nim_pile_in_a_sum_costs_nothing() {
    let pile = i64::MAX;
    let replies = Home::new().json(format!(
        "eval position(\"nim {pile} + kayles 4\").winning_moves()\nnimber misere nim {pile} + kayles 2\n\
         opponent hard\nnew misere nim {pile} + kayles 9 second"
    ));
    // Kayles 4 has nimber 1, Kayles 2 is a Nim pile of 2, and misère Kayles 9 is lost.
    assert_eq!(replies[0]["value"], json!([format!("part 1: 1.{}", pile - 1)]));
    assert_has(text(&replies[1]), &format!("1.{}", pile - 2));
    assert_eq!(replies[3]["game"]["position"], "misere nim 0 + kayles 9");
}

#[test]
fn runaway_scripts_meet_their_budgets_and_the_run_goes_on() {
    let replies = Home::new().json(
        "set script-time 0.1\neval loop {}\nset script-time 60\nset script-memory 8\n\
         eval let m = #{}; let i = 0; loop { m[`${i}`] = i; i += 1 }\neval fn f() { f() } f()\nstatus",
    );
    assert_has(text(&replies[1]), "script-time");
    assert_has(text(&replies[4]), "script-memory");
    assert_eq!((&replies[5]["ok"], &replies[6]["ok"]), (&json!(false), &json!(true)));
}

#[test]
fn a_chain_of_closures_that_fills_the_budget_can_be_freed() {
    let replies = Home::new()
        .json("set script-time 60\neval let f = || 1; loop { let g = f; f = || g.call() }\ns");
    assert_has(text(&replies[1]), "script-memory");
    assert_eq!(replies[2]["ok"], true);
}

#[test]
fn a_chain_of_closures_can_be_freed_under_a_raised_limit() {
    let replies = Home::new().json(
        "set script-time 600\nset script-memory 300\n\
         eval let f = || 1; loop { let g = f; f = || g.call() }\n\
         set script-memory 1048576\neval blob(400 << 20).len()",
    );
    assert_has(text(&replies[2]), "more than 300 megabytes");
    assert_eq!(replies[4]["value"], 400 << 20);
}

#[cfg(target_os = "linux")]
#[test]
fn a_small_address_space_lowers_the_scripts_limit() {
    let home = Home::new();
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "ulimit -v 300000; exec \"$0\" --json", crate::support::PROGRAM]);
    shell.env("NIMVOX_HOME", home.path());
    let lines = "nimber 3 4 5\nnimber wythoff 3 5\nset script-memory 512\nset script-time 60\n\
        eval let f = || 1; loop { let g = f; f = || g.call() }\neval fn f() { f() } f()\neval 6 * 7";
    let output = String::from_utf8(crate::support::feed(shell, lines.as_bytes()).stdout).unwrap();
    let replies: Vec<serde_json::Value> =
        output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((&replies[0]["nimber"], &replies[1]["nimber"]), (&json!(2), &json!(0)));
    assert_has(text(&replies[4]), "18 megabytes of memory, which is all that this system allows");
    assert_has(text(&replies[5]), "recursion");
    assert_eq!(replies[6]["value"], 42);
}

#[test]
fn a_used_game_works_everywhere_and_a_loop_is_named_under_misere() {
    let home = Home::new();
    home.write("chain.rhai", "fn options(s) { if s[0] > 0 { [[s[0] - 1]] } else { [] } }");
    home.write("ring.rhai", "fn options(s) { [[(s[0] + 1) % 3]] }");
    let replies = home.json("use chain.rhai\nnimber misere chain 100001\nsequence chain 3\nnimber chain 1 + nim 2\nuse ring.rhai\nnimber ring 0\nnimber misere ring 1\nmatch easy easy on ring 0");
    assert_eq!((&replies[1]["nimber"], &replies[1]["outcome"]), (&json!(1), &json!("loss")));
    assert_eq!((&replies[2]["values"], &replies[3]["nimber"]), (&json!([0, 1, 0, 1]), &json!(3)));
    assert_eq!((&replies[5]["outcome"], &replies[7]["draws"]), (&json!("draw"), &json!(100)));
    assert_has(text(&replies[6]), "can loop");
    assert_has(text(&replies[6]), "Ring 1, then Ring 2, then Ring 0, then Ring 1");
}

#[test]
fn a_script_can_ask_only_a_script() {
    let home = Home::new();
    home.write("notes", "fn choose(p) { [1, 1] }");
    #[cfg(unix)]
    std::os::unix::fs::symlink("notes", home.path().join("notes.rhai")).unwrap();
    for call in [
        r#"ask("notes", current())"#,
        r#"ask("notes.rhai", current())"#,
        r#"audit("notes", current())"#,
        r#"play_match("easy", "notes", 1, current())"#,
    ] {
        assert_has(&home.text(format!("eval {call}")), "No script is called notes");
    }
}

#[test]
fn what_a_script_says_is_printed_as_it_comes() {
    use std::io::{BufRead, BufReader};
    let home = Home::new();
    home.write("slow.rhai", r#"say("First."); loop {}"#);
    let mut command = home.command(&["run", "slow.rhai"]);
    let mut child = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(lines.next().unwrap().unwrap(), "First.");
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(lines.next().is_none());

    home.write("many.rhai", "for n in 0..10005 { say(n) }");
    assert!(home.text("run many.rhai").ends_with("10003\n10004\n"));
    assert_eq!(home.json("eval say(1); say(2); 3").len(), 1);
}

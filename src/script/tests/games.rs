//! Scripts as games.

use super::*;
use crate::game::Registry;
use crate::solver::SolveError;

const CHAIN: &str = "fn options(s) { if s[0] > 0 { [[s[0] - 1]] } else { [] } }";
const HEAP: &str = "fn options(s) { let all = []; for n in 0..s[0] { all.push([n]) } all }";

#[test]
fn a_chain_of_100_000_states_is_solved() {
    with(SMALL, |rig| {
        rig.game("chain", CHAIN);
        assert_eq!(rig.solver.nimber(&rig.position("chain 100000")).unwrap().0, 0);
        assert!(rig.solver.is_win(&rig.position("misere chain 100000")).unwrap());
    });
}

#[test]
fn a_cycle_is_reported_under_misere() {
    with(AMPLE, |rig| {
        rig.game("round", "fn options(s) { [[(s[0] + 1) % 3]] }");
        let Problem::Solve(SolveError::Cycle(cycle)) =
            *rig.failure("position(\"misere round 0\").is_win()").problem
        else {
            panic!("no cycle");
        };
        let names: Vec<_> = cycle.iter().map(ToString::to_string).collect();
        assert_eq!(names, ["round 0", "round 1", "round 2", "round 0"]);
    });
}

#[test]
fn using_a_file_again_forgets_its_values() {
    with(AMPLE, |rig| {
        for (code, nimber) in [(CHAIN, "1"), (HEAP, "5")] {
            rig.game("mine", code);
            assert_eq!(rig.value("position(\"mine 5\").nimber()"), nimber);
        }
    });
}

#[test]
fn a_games_name_parses_back() {
    with(AMPLE, |rig| {
        for (file, name) in [
            ("My Game", "my_game"),
            ("a+b.v2", "a_b_v2"),
            ("Zoë-3", "zoë_3"),
            ("wythoff", "wythoff"),
        ] {
            rig.game(file, CHAIN);
            let position = rig.position(&format!("{name} 3"));
            assert_eq!(rig.position(&position.to_string()), position);
            assert_eq!(rig.solver.nimber(&position).unwrap().0, 1);
            assert_eq!(rig.host.names().iter().filter(|known| *known == name).count(), 1);
        }
        for file in ["Nim.rhai", "misère.rhai", "7.rhai", "+.rhai"] {
            assert_says(
                &rig.host.use_game(&rig.write(file, CHAIN)).unwrap_err(),
                "cannot be called",
            );
        }
        assert!(rig.host.find("greedy").is_none());
    });
}

#[test]
fn a_saved_game_never_replaces_one_in_use() {
    with(AMPLE, |rig| {
        let found = |name| rig.host.find(name).unwrap().unwrap();
        let first = rig.host.saved_game("mine", CHAIN).unwrap();
        assert_eq!(first.rules().script_text(), Some(CHAIN));
        assert_eq!(rig.host.saved_game("mine", CHAIN).unwrap(), first);
        assert_ne!(rig.host.saved_game("mine", HEAP).unwrap(), first);
        assert_eq!(found("mine"), first);
        assert_ne!(rig.host.saved_game("chomp", HEAP).unwrap(), found("chomp"));
        let text = bundled_source("chomp").unwrap();
        assert_eq!(rig.host.saved_game("chomp", text).unwrap(), found("chomp"));
        rig.host.saved_game("broken", "fn options(").unwrap_err();
        assert!(rig.host.find("broken").is_none());
    });
}

#[test]
fn wrong_rules_are_explained() {
    with(BRIEF, |rig| {
        for (body, words) in [
            ("", "array of states, not nothing"),
            ("[1, 2]", "array of integers, but here is the number 1"),
            ("[[1.5]]", "a decimal number"),
            ("[split([1, 2])]", "array of integers"),
            ("[[random(0, 1)]]", "cannot use chance"),
            ("[current().piles]", "cannot use current"),
            ("loop {}", "script-time"),
        ] {
            rig.game("mine", &format!("fn options(s) {{ {body} }}"));
            let error = inside(&rig.position("mine 1").is_over().unwrap_err());
            assert_says(&error, "In mine.rhai, line 1");
            assert_says(&error, words);
        }
        assert_says(&rig.host.use_game("greedy").unwrap_err(), "needs fn options(state)");
        let path = rig.write("mine.rhai", format!("{CHAIN} fn describe(to) {{}}"));
        assert_says(&rig.host.use_game(&path).unwrap_err(), "write fn describe(from, to)");
    });
}

#[test]
fn moves_are_described_safely() {
    with(AMPLE, |rig| {
        let describe = |body: &str| {
            rig.game("mine", &format!("{CHAIN} fn describe(from, to) {{ {body} }}"));
            description(rig.position("mine 2").parse_move("become 1").unwrap())
        };
        assert_eq!(describe("`${from[0]} to ${to[0]}` + \"\\x1b\"").unwrap().unwrap(), "2 to 1");
        assert_eq!(describe("").unwrap(), None);
        assert_says(&inside(&describe("7").unwrap_err()), "must return a string");
    });
}

#[test]
fn a_failure_inside_another_script_keeps_its_place() {
    with(AMPLE, |rig| {
        rig.game("inner", "fn options(s) {\n\n   s[5] }");
        for call in ["nimber()", "moves()", "is_over()", "after(\"become 1\")"] {
            let error = rig.fault(&format!("fn choose(p) {{ position(\"inner 1\").{call} }}"));
            assert_says(&error, "In inner.rhai, line 3, column 6: There is no index 5");
        }
        let policy = rig.policy("fn choose(p) { \"become 1\" }");
        let error = rig.ask(&policy, "inner 1", &mut None).unwrap_err();
        assert!(matches!(error, PolicyError::Solve(SolveError::Fault(_))));
    });
}

#[test]
fn rules_may_ask_about_games_to_a_bounded_depth() {
    with(AMPLE, |rig| {
        let code = "const START = position(\"wythoff 1 2\").nimber();
            fn options(s) { if s[0] > START { position(`deep ${s[0] - 1}`).nimber(); } [] }";
        rig.game("deep", code);
        assert_eq!(rig.value("position(\"deep 20\").nimber()"), "0");
        let error = rig.failure("position(\"deep 99\").nimber()");
        assert_says(&error, "In deep.rhai");
        assert_says(&error, "too deeply");
    });
}

#[test]
fn a_game_that_asks_the_solver_works_after_its_host_is_dropped() {
    with(AMPLE, |rig| {
        let code = r#"fn options(s) {
            if s[0] > 0 { [[position("wythoff 1 2").nimber()]] } else { [] }
        }"#;
        rig.game("asks", code);
        let position = rig.position("asks 5");
        drop(rig);
        assert_eq!(position.moves().unwrap().get(0).unwrap().to_string(), "become 0");
    });
}

#[test]
fn a_long_chain_of_closures_is_dropped_without_a_deep_stack() {
    let chain = "let all = []; let last = || 0;
        for i in 0..30000 { let before = last; last = || before; all.push(last); } last = ();";
    let rig = on_deep_stack(|| {
        let rig = Rig::new(AMPLE, 1);
        rig.value(chain);
        rig.game("chain", &format!("{chain} fn options(s) {{ [] }}"));
        rig
    });
    let shallow = std::thread::Builder::new().stack_size(256 << 10);
    shallow.spawn(|| drop(rig)).unwrap().join().unwrap();
}

#[test]
fn a_hook_that_would_be_ignored_is_an_error() {
    with(AMPLE, |rig| {
        let path =
            |hook: &str| rig.write("mine.rhai", format!("{CHAIN} fn choose(p) {{}}\n{hook}"));
        for (hook, words) in [
            ("fn usual_rule(state) {}", "write fn usual_rule()"),
            ("fn usualRule() {} // usualRule is optional", "write fn usual_rule()"),
            ("fn default_rule() {}", "write fn usual_rule()"),
            ("fn cannonical(s) {}", "write fn canonical(state)"),
            ("fn canonical_form(s) {}", "write fn canonical(state)"),
            ("fn rule() {}", "line 2"),
        ] {
            assert_says(&rig.host.use_game(&path(hook)).unwrap_err(), words);
        }
        for hook in ["game_over(won, extra)", "gameover(won)", "on_game_over(won)", "game_ovr()"] {
            let error = rig.host.policy(&path(&format!("fn {hook} {{}}"))).err().unwrap();
            assert_says(&error, "write fn game_over(won)");
        }
        for helper in ["fn pile(s) {} fn f() { pile(1) }", "fn start_over() {}", "fn squares(s) {}"]
        {
            rig.host.use_game(&path(helper)).unwrap();
        }
        for answer in [r#""misery""#, "true"] {
            rig.host.use_game(&path(&format!("fn usual_rule() {{ {answer} }}"))).unwrap();
            assert_says(&rig.failure(r#"position("mine 1")"#), "misere or normal, not");
        }
    });
}

#[test]
fn a_wrong_canonical_is_refused_with_two_states_that_differ() {
    let uneven = "fn options(s) { multiples(s, [[1, 0], [0, 2]]) }";
    with(AMPLE, move |rig| {
        for (options, canonical, start, words) in [
            (uneven, "s.sort(); s", "30 30", "but becomes mine"),
            (uneven, "if s == [17, 20] { [2, 2] }", "30 30", "17 20 has nimber 27"),
            (HEAP, "[s[0] % 4]", "100", "4 has nimber 4, but becomes mine 0, with nimber 0"),
            (CHAIN, "[min(s[0], 9000)]", "1000000001", "1000000001 has nimber"),
            (CHAIN, "[s[0] | 1]", "7", "0 has nimber 0, but becomes mine 1, with nimber 1"),
            (HEAP, "if s[0] > 1 { split([[s[0] - 1], [1]]) }", "9", "mine 1 plus mine 1"),
        ] {
            rig.game("mine", &format!("{options} fn canonical(s) {{ {canonical} }}"));
            for _ in 0..2 {
                let error = rig.failure(&format!(r#"position("mine {start}").nimber()"#));
                assert_says(&error, "canonical is wrong");
                assert!(
                    error
                        .to_string()
                        .to_lowercase()
                        .replace(',', "")
                        .contains(&words.replace(',', "")),
                    "{error}"
                );
            }
        }
    });
}

#[test]
fn a_right_canonical_passes_its_checks() {
    with(AMPLE, |rig| {
        rig.game("mine", &format!("{CHAIN} fn canonical(s) {{ [s[0] % 2] }}"));
        assert_eq!(rig.value(r#"position("mine 1000000001").nimber()"#), "1");
        for start in ["ruler 3 7", "mock_turtles 3 6", "turning_corners 2 3", "node_kayles 3x4"] {
            let (name, state) = start.split_once(' ').unwrap();
            // Only the exact text is taken on trust.
            rig.game("mine", &format!("{} ", bundled_source(name).unwrap()));
            let nimber = |text: &str| rig.solver.nimber(&rig.position(text)).unwrap();
            assert_eq!(nimber(&format!("mine {state}")), nimber(start));
        }
    });
}

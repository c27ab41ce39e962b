//! Scripts as players.

use std::sync::Arc;

use super::*;
use crate::player::{Level, contest};

const COUNTER: &str = "fn choose(p) { this.n = (this.n ?? 0) + 1; [1, this.n] }";

#[test]
fn a_move_comes_in_three_forms() {
    with(AMPLE, |rig| {
        for answer in [
            "p.moves()[5]",
            "\"2.3\"",
            "\"take 3 from pile 2\"",
            "[2, 3]",
            "nim([0, 9]).moves()[2]",
        ] {
            let policy = rig.policy(&format!("fn choose(p) {{ {answer} }}"));
            let chosen = rig.ask(&policy, "3 5 7", &mut None).unwrap();
            assert_eq!(chosen, rig.position("3 5 7").take(2, 3).unwrap(), "{answer}");
        }
    });
}

#[test]
fn a_wrong_answer_is_explained() {
    with(AMPLE, |rig| {
        let fault = |answer| rig.fault(&format!("fn choose(p) {{ {answer} }}"));
        for (answer, words) in [
            ("", "Expected a move, not nothing"),
            ("2.3", "put the move in quotes"),
            ("2", "not the number 2"),
            ("p", "not a position"),
            ("p.moves()", "not an array of 15 items"),
            ("[1, \"2\"]", "two integers"),
            ("\"9.9\"", "The move 9.9 is illegal."),
            ("nim([9]).moves()[8]", "The move 1.9 is illegal."),
            ("[1, -1]", "Taking minus 1 from pile 1 is illegal."),
            ("[0, 1]", "Piles count from 1"),
            ("[2, 7]", "Piles count from 1"),
        ] {
            assert_says(&fault(answer), "In mine.rhai, line 1");
            assert_says(&fault(answer), words);
        }
        assert!(matches!(*fault("[3, 8]").problem, Problem::Illegal { from_zero: false, .. }));
    });
}

#[test]
fn a_policy_is_checked_when_it_is_chosen() {
    with(BRIEF, |rig| {
        for (code, words) in [
            ("fn chose(p) {}", "if you meant choose"),
            ("fn decide(p) {}", "In mine.rhai: There is no function choose"),
            ("fn choose() {}", "wrong parameters; write fn choose(position)"),
            ("fn choose(p) {\n  let = 1 }", "In mine.rhai, line 2, column 7"),
            ("loop {} fn choose(p) {}", "script-time"),
        ] {
            assert_says(&rig.host.policy(&rig.write("mine.rhai", code)).err().unwrap(), words);
        }
    });
}

#[test]
fn the_top_level_runs_once_and_its_constants_are_seen() {
    with(AMPLE, |rig| {
        let code = "say(\"loaded\"); const PILE = 1 + 1; const TAKE = more();
            fn more() { PILE + 1 } fn choose(p) { [PILE, global::TAKE] }";
        for _ in 0..2 {
            assert_eq!(rig.ask(&rig.policy(code), "3 5", &mut None).unwrap().to_string(), "2.3");
        }
        assert_eq!(rig.take_printed(), ["loaded"]);
        assert_says(&rig.fault("let n = 1; fn choose(p) { [1, n] }"), "define it with const");
    });
}

#[test]
fn this_lasts_across_edits_and_belongs_to_one_script() {
    with(AMPLE, |rig| {
        let mut memory = None;
        let mut take =
            |policy: &ScriptPolicy| rig.ask(policy, "9", &mut memory).unwrap().to_string();
        assert_eq!(take(&rig.policy(COUNTER)), "1.1");
        assert_eq!(take(&rig.policy(COUNTER)), "1.2");
        assert_eq!(take(&rig.policy(&COUNTER.replace("+ 1", "+ 2"))), "1.4");
        assert_eq!(take(&rig.host.policy(&rig.write("other.rhai", COUNTER)).unwrap()), "1.1");
    });
}

#[test]
fn an_old_memory_is_never_changed() {
    with(AMPLE, |rig| {
        // Two closures share one variable, and one of them holds itself.
        let closures = "fn choose(p) {
            if this.is_empty() {
                let n = 0; let own = (); let add = || { own; n += 1 }; own = add;
                this.add = add; this.count = || n;
            }
            this.add();
            [1, this.count()]
        }";
        for code in [COUNTER, closures] {
            let (policy, mut memory) = (rig.policy(code), None);
            rig.ask(&policy, "9", &mut memory).unwrap();
            let old = memory.clone().unwrap();
            rig.ask(&policy, "1", &mut memory).unwrap_err();
            assert!(Arc::ptr_eq(&old, memory.as_ref().unwrap()));
            assert_eq!(rig.ask(&policy, "9", &mut memory).unwrap().to_string(), "1.2");
            assert_eq!(rig.ask(&policy, "9", &mut memory).unwrap().to_string(), "1.3");
            assert_eq!(rig.ask(&policy, "9", &mut Some(old)).unwrap().to_string(), "1.2");
        }
    });
}

#[test]
fn a_policy_draws_from_the_turns_dice_and_sees_the_current_position() {
    with(AMPLE, |rig| {
        rig.host.set_current(&rig.position("4 4"));
        let policy = rig.policy("fn choose(p) { say(current()); [1, random(1, 999)] }");
        let (mut dice, mut twin) = (Dice::new(7, 0), Dice::new(7, 0));
        let position = rig.position("999");
        for _ in 0..2 {
            let turn = Turn { solver: &rig.solver, dice: &mut dice, memory: &mut None };
            let wanted = position.take(1, twin.between(1, 999)).unwrap();
            assert_eq!(policy.choose(&position, turn).unwrap(), wanted);
        }
        assert_eq!(rig.take_printed(), ["misere nim 4 4"; 2]);
    });
}

#[test]
fn a_faulty_policy_forfeits() {
    with(AMPLE, |rig| {
        let policy = rig.policy("fn choose(p) { [0, 1] }");
        let start = &crate::player::Starts::Fixed(rig.position("3 5 7"));
        let report = contest([&policy, &Level::Easy], 4, start, &rig.solver, &mut Dice::new(1, 0));
        assert_eq!(report.unwrap().forfeits, [4, 0]);
    });
}

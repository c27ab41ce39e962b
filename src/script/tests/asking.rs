//! Scripts that ask levels and other policies.

use super::*;

const FIRST: &str = "fn choose(p) { p.moves()[0] }";

#[test]
fn a_policy_can_play_another_policys_move() {
    with(AMPLE, |rig| {
        rig.write("first.rhai", FIRST);
        let mixed = r#"fn choose(p) { if p.size > 9 { ask("first", p) } else { p.ask("Hard") } }"#;
        let policy = rig.policy(mixed);
        let chosen = |at| rig.ask(&policy, at, &mut None).unwrap().to_string();
        assert_eq!([chosen("3 5 7"), chosen("1 1 5")], ["1.1", "3.4"]);
    });
}

#[test]
fn chance_follows_the_seed() {
    const DRAWS: &str = r#"let items = [1, 2, 3, 4, 5, 6, 7, 8]; items.shuffle();
        [items, random_float(), ask("easy", nim([900])), play_match("easy", "easy", 99, current())]"#;
    with(AMPLE, |rig| {
        let drawn = rig.value(DRAWS);
        assert_eq!(Rig::new(AMPLE, 1).value(DRAWS), drawn);
        assert_ne!(Rig::new(AMPLE, 2).value(DRAWS), drawn);
        assert_eq!(rig.value("items.sort(); items"), "[1, 2, 3, 4, 5, 6, 7, 8]");
        let mean =
            "let sum = 0.0; for n in 0..2000 { sum += random_float() } (sum / 200.0).round()";
        assert_eq!(rig.value(mean), "5.0");
    });
}

#[test]
fn a_match_counts_forfeits_and_an_audit_lists_mistakes() {
    with(AMPLE, |rig| {
        rig.write("bad.rhai", "fn choose(p) { 1 / 0 }");
        rig.value(r#"let m = play_match("bad", "easy", 4, current());"#);
        assert_eq!(rig.value("[m.wins, m.forfeits, m.errors[1]]"), "[[0, 4], [4, 0], ()]");
        assert!(rig.value("m.errors[0]").contains("In bad.rhai, line 1"));
        assert_eq!(
            rig.value(r#"audit("textbook", current()).smallest[0]"#),
            r#"#{played: "1.2", position: "misere nim 2 0 0", winning: "1.1"}"#
        );
        assert_says(&rig.failure(r#"audit("bad", current())"#), "In bad.rhai, line 1");
    });
}

#[test]
fn a_wrong_request_says_what_is_wrong() {
    with(AMPLE, |rig| {
        let path = rig.write("first.rhai", FIRST);
        rig.game("asks", r#"fn options(s) { ask("hard", nim([1])); [] }"#);
        for (code, words) in [
            (r#"ask("hrad", current())"#, "did you mean hard?"),
            (r#"ask("frist", current())"#, "did you mean first?"),
            (r#"ask("wythoff", current())"#, "no function choose"),
            (r#"ask("hard", nim([0]))"#, "no moves left"),
            (r#"ask("notes.txt", current())"#, "its name alone"),
            (&format!("ask({path:?}, current())"), "its name alone"),
            (r#"play_match("easy", "easy", -1, current())"#, "0 or more"),
            (r#"position("asks 1").nimber()"#, "cannot ask an opponent"),
            (r#"match("easy", "hard", 5)"#, "play_match"),
            (r#"best_move(current())"#, "did you mean ask?"),
            ("random()", "did you mean random_float?"),
            ("rand_float()", "did you mean random_float?"),
            ("[1].shufle()", "did you mean shuffle?"),
            ("current().moves()[0].split", "did you mean at?"),
            ("current().with_state([1])", "nim has no state"),
            (r#"position("wythoff", [1.5])"#, "array of integers"),
            (r#"period("kayles 7")"#, "remove 7"),
            ("current().census()", "nim has no squares"),
        ] {
            assert_says(&rig.failure(code), words);
        }
    });
}

#[test]
fn asking_without_end_is_an_error_that_try_cannot_catch() {
    with(AMPLE, |rig| {
        for code in [
            r#"fn choose(p) { ask("mine", p) }"#,
            r#"fn choose(p) { for n in 0..9 { try { ask("mine", p); } catch {} } p.moves()[0] }"#,
            r#"fn choose(p) { play_match("mine", "mine", 100, p); p.moves()[0] }"#,
            r#"fn choose(p) { audit("mine", p); p.moves()[0] }"#,
        ] {
            let error = rig.fault(code);
            assert_says(&error, "asking each other too deeply");
            assert!(error.to_string().len() < 300, "{error}");
        }
        rig.write("early.rhai", format!(r#"const M = ask("early", nim([2])); {FIRST}"#));
        assert_says(&rig.host.policy("early").err().unwrap(), "asking each other too deeply");
    });
}

#[test]
fn the_askers_time_covers_all_that_it_asks() {
    with(BRIEF, |rig| {
        rig.write("first.rhai", FIRST);
        rig.write("endless.rhai", "fn choose(p) { loop {} }");
        rig.write("inner.rhai", r#"fn choose(p) { play_match("first", "first", 1 << 40, p) }"#);
        for code in [
            r#"try { ask("endless", current()) } catch {} 1"#,
            r#"play_match("endless", "easy", 1 << 40, current())"#,
            r#"play_match("easy", "hard", 1 << 40, current())"#,
            r#"play_match("inner", "inner", 1 << 40, current())"#,
            r#"loop { audit("hard", current()) }"#,
        ] {
            let error = rig.failure(code);
            assert!(matches!(*error.problem, Problem::Time(time) if time == BRIEF.time), "{error}");
        }
    });
}

#[test]
fn the_askers_memory_covers_all_that_it_asks() {
    with(SMALL, |rig| {
        rig.write("large.rhai", "fn choose(p) { let b = blob(2500000); p.moves()[0] }");
        assert_eq!(rig.value(r#"ask("large", current())"#), "1.1");
        let error =
            rig.failure(r#"let b = blob(2500000); play_match("large", "easy", 2, current())"#);
        assert!(
            matches!(*error.problem, Problem::Memory(bytes) if bytes == SMALL.memory),
            "{error}"
        );
    });
}

#[test]
fn a_stop_ends_a_match_inside_a_match() {
    with(AMPLE, |rig| {
        let host = Host::new(rig.solver.clone(), sources_in(rig.folder.path()), 1, AMPLE);
        let control = rig.solver.control().clone();
        host.print_to(move |_| control.stop());
        rig.write("speaks.rhai", "fn choose(p) { say(1); p.moves()[0] }");
        let inner =
            r#"fn choose(p) { loop { try { play_match("speaks", "easy", 9, p) } catch {} } }"#;
        rig.write("inner.rhai", inner);
        let code = r#"play_match("inner", "easy", 1 << 40, current())"#;
        host.set_current(&rig.position("3 5 7"));
        assert!(host.eval(code).unwrap_err().is_stop());
    });
}

#[test]
fn a_repeated_call_gets_the_answers_that_it_had() {
    with(AMPLE, |rig| {
        rig.write("other.rhai", r#"fn choose(p) { say("Asked."); "2.2" }"#);
        let policy = rig.policy(
            r#"fn choose(p) {
                if this.is_empty() {
                    this.large = blob(200000);
                    try { ask("later", p); this.found = true; } catch { this.found = false; }
                    this.first = ask("other", p);
                }
                if this.found { "1.1" } else { this.first }
            }"#,
        );
        let mut memory = None;
        rig.ask(&policy, "3 5 7", &mut memory).unwrap();
        rig.ask(&policy, "3 5 7", &mut memory.clone()).unwrap();
        rig.write("other.rhai", FIRST);
        rig.write("later.rhai", FIRST);
        assert_eq!(rig.ask(&policy, "3 5 7", &mut memory).unwrap().to_string(), "2.2");
        assert_eq!(rig.take_printed(), ["Asked."]);
    });
}

#[test]
fn a_scripts_own_names_win() {
    with(AMPLE, |rig| {
        let own = r#"const period = 1; fn ask(a, b) { 2 } fn audit(a, b) { 3 } fn shuffle(a) { 4 }
            fn census(a) { 5 } fn random_float() { 6 } fn position(a, b) { 7 }
            [period, ask("hard", current()), audit("hard", current()), shuffle([1]),
             census("grid 2x2"), random_float(), position("nim", [1]), #{ at: 8 }.at]"#;
        assert_eq!(rig.value(own), "[1, 2, 3, 4, 5, 6, 7, 8]");
    });
}

#[test]
fn states_and_splits_can_be_read_and_written() {
    with(AMPLE, |rig| {
        rig.game("any", "fn options(s) { [split([[1], [2, 3]])] }");
        assert_eq!(rig.value(r#"position("any", [-1, 2]).state"#), "[-1, 2]");
        assert_eq!(rig.value(r#"position("any", []).moves()[0].leaves"#), "[[1], [2, 3]]");
        assert_eq!(rig.value(r#"position("misere kayles", [3, 4])"#), "misere kayles 3 4");
        let rewritten = r#"let p = position("kayles 7"); let all = p.moves();
            all.all(|m| p.after(m) == p.after(`${m.pile}.${m.count} at ${m.at}`))"#;
        assert_eq!(rig.value(rewritten), "true");
        assert_eq!(rig.value(r#"period("kayles", 20).period"#), "");
    });
}

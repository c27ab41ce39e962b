//! What a person hears when a script is wrong.

use super::*;

#[test]
fn errors_are_one_speakable_sentence_with_a_place() {
    with(AMPLE, |rig| {
        for (code, words) in [
            ("let a = 1\nlet b = 2", "line 2, column 1: Expecting semicolon to terminate"),
            ("fn f() {\n 1", "line 2, column 3: The code ends too soon"),
            ("let a = [1]; a.retain(|x| a.len() > 0)", "copy that variable"),
            ("function f(p) { 1 }", "starts with fn"),
            ("var n = 1", "starts with let"),
            ("# Mine.", "two slashes"),
            ("let n = 1; n++", "plus equals 1"),
            ("[1].length", "did you mean len?"),
            ("let m = #{}; m.n += 1", "never set"),
            ("[1, 2", "Expecting closing bracket"),
            ("1 === 2", "equals equals equals"),
            ("let new = 1", "new is a reserved keyword"),
            ("say('hello')", "double quotes"),
            ("say(“hello”)", "curly quote"),
            ("\"open", "no closing quote"),
            ("fn f(a) {\n  a / 0\n}\nf(1)", "line 2, column 5: Cannot divide by zero."),
            ("9223372036854775807 + 1", "too large"),
            ("let a = 1; let b = 1; a ^ b == 0", "put parentheses around the nim-sum"),
            ("if 3 ^ 3 != 0 { 1 }", "put parentheses around the nim-sum"),
            ("let n = 1; if n { 2 }", "Expected true or false, not an integer."),
            ("[1, 2][2]", "no index 2 in an array of 2 items; arrays count from 0."),
            ("nowhere", "no variable nowhere"),
            ("let n = 1; fn f() { n } f()", "cannot see the outer variable n"),
            ("fn f() { this.x } f()", "this dot helper"),
            ("nim([1]).nimbr()", "No function nimbr takes a position; did you mean nimber?"),
            ("nim(3, 4)", "nim cannot take an integer and an integer"),
            ("nim([1]) * 2", "The star operator cannot take a position and an integer."),
            ("nim([1]).piles()", "without parentheses"),
            ("nim([1]).moves", "parentheses after moves"),
            ("nim([1]).pils", "did you mean piles?"),
            ("nim([1]).pile(0)", "piles count from 1"),
            ("nim([1]).rows", "nim has no rows"),
            ("(nim([1]) + nim([1])).piles", "A sum has no piles"),
            ("nim([1]).moves()[0].squares", "has no squares"),
            ("nim([-1])", "not the number minus 1."),
            ("mex([1.5])", "not a decimal number."),
            ("pick([])", "nothing to pick"),
            ("nim([0]).random_move()", "nothing to pick"),
            ("random(2, 1)", "lower first"),
            ("sequence(\"kayles 7\", 3)", "remove 7"),
            ("throw \"Too hard\"", "column 1: Too hard."),
            ("const C = 1; C = 2", "constant C"),
            ("for x in 5 {}", "iterable"),
            ("let p = current(); p.misere = false", "misere of this value cannot be set"),
            ("current()[0]", "cannot take that index"),
            ("current().moves().sort()", "give sort a comparison"),
            ("let x; if x = 1 {}", "Possibly a typo of equals equals?"),
            ("parse_int(\"x\")", "x"),
        ] {
            let error = rig.failure(code);
            assert_says(&error, words);
            let text = error.to_string();
            assert!(text.starts_with("In eval") && text.ends_with(['.', '?']), "{text}");
            assert!(
                text.contains(", line ") || matches!(*error.problem, Problem::Captured),
                "{text}"
            );
            assert!(!text.contains(|c| "^{}[]|'`\n".contains(c)), "{text}");
        }
    });
}

#[test]
fn the_games_and_the_solvers_errors_keep_their_type() {
    with(AMPLE, |rig| {
        let problem = |code| *rig.failure(code).problem;
        assert!(matches!(problem("position(\"grid 9x9\")"), Problem::Notation(_)));
        assert!(matches!(problem("nim([])"), Problem::Notation(_)));
        assert!(matches!(
            problem("nim([1]).as_misere() + nim([1]).as_normal()"),
            Problem::Notation(_)
        ));
        assert!(matches!(
            problem("position(\"misere 3\") + position(\"normal kayles 2\")"),
            Problem::Notation(_)
        ));
        assert!(matches!(problem("position(\"grid 2x2\").filled(-1, 0)"), Problem::Move(_)));
        assert!(matches!(problem("nim([100001]).moves()"), Problem::Solve(_)));
        let caught = "let why; try { pick([]) } catch (error) { why = `${error}` } why";
        assert!(rig.value(caught).starts_with("There is nothing to pick"));
    });
}

#[test]
fn long_names_and_messages_are_cut() {
    with(AMPLE, |rig| {
        let long = "x".repeat(50_000);
        for code in
            [long.clone(), format!("{long}()"), format!("throw \"{long}\""), format!("1{long}")]
        {
            assert!(rig.failure(&code).to_string().len() < 300);
        }
        assert!(rig.host.policy(&long).err().unwrap().to_string().len() < 300);
    });
}

#[test]
fn inner_names_are_never_heard() {
    with(AMPLE, |rig| {
        let values = [
            "nim([1])",
            "nim([1]).moves()[0]",
            "split([[1]])",
            "(|x| x)",
            "timestamp()",
            "(1..3)",
            "(1..=3)",
            "range(1, 9, 2)",
            "range(1.0, 2.0, 0.5)",
            "\"ab\".chars()",
            "5.bits()",
            "{ let why; try { pick([]) } catch (e) { why = e } why }",
        ];
        let uses = [
            "v",
            "[v]",
            "`${v} ${[v]}`",
            "say(v); print(v); debug(v)",
            "throw v",
            "#{ v: [v] }.to_json()",
            "let m = #{}; m[v] = 3",
            "if v {}",
            "nim([v])",
            "v * v",
            "let b = blob(1); b[0] = v",
            "[v, v].sort(|a| 1)",
            "try { [1][v] } catch (e) { say(e.message); say(e) }",
            "try { [v].map(|a, b, c| 1) } catch (e) { say(e.message) }",
        ];
        for (value, code) in values.iter().flat_map(|value| uses.map(|code| (value, code))) {
            let heard = match rig.eval(&format!("let v = {value}; {code}")) {
                Ok(output) => format!("{output:?}"),
                Err(error) => error.to_string(),
            } + rig.take_printed().concat().as_str();
            for inner in ["::", "colon colon", "anon", "INT"] {
                assert!(!heard.contains(inner), "{value}; {code}: {heard}");
            }
        }
        assert_says(&rig.failure("let m = #{}; m[nim([1])] = 3"), "a string, not a position.");
        assert_says(&rig.failure("nim([2]).moves().sort(|a| 1)"), "wrong number of parameters");
        assert_eq!(
            rig.value(r#"#{ p: nim([1, 2]), "q\"": [1, 0.5, (), 'c', true, blob(1)] }.to_json()"#),
            r#"{"p":"misere nim 1 2","q\"":[1,0.5,null,"c",true,[0]]}"#
        );
    });
}

#[test]
fn a_sequence_takes_the_normal_rule_and_explains_the_other() {
    with(AMPLE, |rig| {
        assert_eq!(rig.value(r#"sequence("Normal Kayles", 5)"#), "[0, 1, 2, 3, 1, 4]");
        assert_says(&rig.failure(r#"sequence("misère kayles", 5)"#), "only the nimbers of normal");
    });
}

#[test]
fn a_failure_in_the_rules_names_the_state() {
    with(AMPLE, |rig| {
        let rules = "fn options(s) { [[s[0] - 1, -6 / (s[0] - 3)]] } fn describe(from, to) { 1 }";
        rig.game("bad", rules);
        rig.game("outer", r#"fn options(s) { position("bad 4").nimber(); [] }"#);
        for game in ["bad 4", "outer 9"] {
            let error = rig.failure(&format!("position({game:?}).nimber()"));
            assert_says(&error, "Cannot divide by zero. The state was 3, minus 6.");
        }
        let rules = rig.host.use_game("bad").unwrap();
        let error = inside(&rules.rules().describe(&[5], &[vec![1, 2], vec![3]]).unwrap_err());
        assert_says(&error, "The move was from state 5 to 1, 2 and 3.");
    });
}

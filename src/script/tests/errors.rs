//! What a person hears when a script is wrong.

use super::*;

#[test]
fn errors_are_one_speakable_sentence_with_a_place() {
    with(AMPLE, |rig| {
        for (code, words) in [
            ("let a = 1\nlet b = 2", "line 2, column 1: Expecting semicolon to terminate"),
            ("fn f() {\n 1", "line 2, column 3: The code ends too soon"),
            ("let a = [1]; a.map(|x| a.len())", "copy that variable"),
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

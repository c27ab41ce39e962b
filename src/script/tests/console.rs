//! `eval`, `run` and the functions that they reach.

use serde_json::json;

use super::*;

#[test]
fn variables_constants_and_functions_last() {
    with(AMPLE, |rig| {
        rig.value("let a = 2; const K = 10; fn times(n) { n * K } let add = |n| a += n;");
        assert_eq!(rig.value("add.call(1); times(a)"), "30");
        assert_eq!(rig.value("fn times(n) { n * global::K + 1 } let a = 5; times(a)"), "51");
        assert_eq!(rig.value("const K = 2; fn twice(n) { n * K } twice(a)"), "10");
        assert_eq!(rig.value("twice(a) + K"), "12");
    });
}

#[test]
fn the_newest_variable_of_a_name_is_kept() {
    with(AMPLE, |rig| {
        for code in ["let x = 1", "let x = 2", "const x = x + 1", "let x = x + 1"] {
            rig.value(code);
        }
        assert_eq!(rig.value("x += 1; x"), "5");
    });
}

#[test]
fn a_failed_eval_changes_nothing() {
    with(AMPLE, |rig| {
        rig.value("let a = [1]; let n = 0; let bump = || n += 1; fn f() { 1 }");
        rig.failure("a.push(2); bump.call(); let b = 1; fn f() { 2 } fn g() {} throw 1");
        assert_eq!(rig.value("[a, n, f()]"), "[[1], 0, 1]");
        rig.failure("b");
        rig.failure("g()");
    });
}

#[test]
fn a_closure_may_capture_itself() {
    with(AMPLE, |rig| {
        rig.value("let all = []; let count = || all.len(); all = [count];");
        assert_eq!(rig.value("count.call()"), "1");
        rig.value("all");
    });
}

#[test]
fn a_file_has_arguments_and_sees_nothing_of_eval() {
    with(AMPLE, |rig| {
        rig.value("let secret = 1;");
        let code =
            "const N = 2; fn f() { N + global::N } say(args()); say(f()); is_def_var(\"secret\")";
        let path = rig.write("a.rhai", code);
        let output = rig.host.run(&path, vec!["Two words".into()]).unwrap();
        assert_eq!(output.json, false);
        assert_eq!(rig.take_printed(), [r#"["Two words"]"#, "4"]);
    });
}

#[test]
fn values_become_json_and_text() {
    with(AMPLE, |rig| {
        assert_eq!(rig.eval("let a = 1;").unwrap(), ScriptValue { json: json!(null), text: None });
        let output = rig
            .eval("#{ a: [9223372036854775807, 0.5, (), 'c'], p: nim([1]), m: nim([1]).moves() }");
        let json = json!({"a": [i64::MAX, 0.5, null, "c"], "m": ["1.1"], "p": "misere nim 1"});
        let text = r#"#{a: [9223372036854775807, 0.5, (), "c"], m: ["1.1"], p: "misere nim 1"}"#;
        assert_eq!(output.unwrap(), ScriptValue { json, text: Some(text.into()) });
        assert_eq!(rig.value("`${[nim([2])]} ${nim([2]).moves()[1]}`"), "[misere nim 2] 1.2");
        assert_eq!(rig.value("\"a\\nb\""), "a b");
        let whole = rig.eval("sequence(\"kayles\", 100000)").unwrap();
        assert_eq!(whole.json.as_array().unwrap().len(), 100_001);
        assert!(whole.text.unwrap().ends_with("cut short"));
        let huge =
            rig.eval("let s = \"\"; s.pad(999999, 'é'); let a = []; a.pad(99999, s); a").unwrap();
        assert!(huge.json.to_string().len() < 5 << 20 && huge.text.unwrap().len() < 11_000);
    });
}

#[test]
fn what_is_said_is_bounded() {
    with(AMPLE, |rig| {
        rig.value("for n in 0..10003 { say(n) }");
        let said = rig.take_printed();
        assert_eq!(said[9999..], ["9999", "The script said too much: 3 more lines left out."]);
        rig.value("let s = \"\"; s.pad(99999, 'x'); for n in 0..999 { print(s) }");
        assert!(rig.take_printed().concat().len() < 1_100_000);
        assert!(rig.take_printed().is_empty());
    });
}

#[test]
fn unfinished_code_is_told_from_wrong_code() {
    with(AMPLE, |_| {
        for code in [
            "fn f(n) {",
            "fn f(n)",
            "[1,",
            "1 +",
            "let a =",
            "f(1",
            "#{ a: 1",
            "`text",
            "`${1 +",
            "/* note",
            "if true { 1 } else",
            "for n in 0..3 {\n say(n); // }",
            "nim([1]).",
        ] {
            assert!(is_unfinished(code), "{code}");
        }
        for code in [
            "",
            "1",
            "let a = 1",
            "1 2",
            "}",
            "\"open",
            "\"{\"",
            "1 // {",
            "{ 1 2",
            "\"/*\"",
            "1 = 2",
            "'a",
        ] {
            assert!(!is_unfinished(code), "{code}");
        }
    });
}

#[test]
fn chance_follows_the_seed() {
    with(AMPLE, |rig| {
        let code =
            "[random(1, 1000), random(-5, 5), pick([1, 2, 3, 4]), nim([99]).random_move().count]";
        let first = rig.value(code);
        assert_eq!(first, "[443, 3, 4, 58]");
        assert_ne!(rig.value(code), first);
        assert_ne!(Rig::new(AMPLE, 2).value(code), first);
        rig.value("random(-9223372036854775807 - 1, 9223372036854775807)");
        assert_eq!(rig.value("random(7, 7)"), "7");
    });
}

#[test]
fn nim_products_form_a_field() {
    with(AMPLE, |rig| {
        // OEIS A051775.
        let row = |a| rig.value(&format!("sequence(\"nim\", 15).map(|b| nim_product({a}, b))"));
        assert_eq!(row(2), "[0, 2, 3, 1, 8, 10, 11, 9, 12, 14, 15, 13, 4, 6, 7, 5]");
        assert_eq!(row(5), "[0, 5, 10, 15, 2, 7, 8, 13, 3, 6, 9, 12, 1, 4, 11, 14]");
        assert_eq!(rig.value("nim_product(1 << 32, 1 << 32) == 3 << 31"), "true");
        assert_eq!(rig.value("nim_product(9223372036854775807, 1)"), i64::MAX.to_string());
        assert_says(&rig.failure("nim_product(1 << 32, 1 << 31)"), "too large");
        assert_says(&rig.failure("nim_product(-1, 1)"), "0 or more");
        let laws = "
            let held = 0;
            for round in 0..400 {
                let n = [0, 0, 0].map(|| random(0, 9223372036854775807));
                let sides = ();
                try {
                    let ab = nim_product(n[0], n[1]);
                    sides = [
                        nim_product(ab, n[2]), nim_product(nim_product(n[2], n[1]), n[0]),
                        nim_product(n[1], n[0] ^ n[2]), ab ^ nim_product(n[1], n[2]),
                    ];
                } catch { continue }
                if sides[0] != sides[1] || sides[2] != sides[3] { throw n }
                held += 1;
            }
            held > 10";
        assert_eq!(rig.value(laws), "true");
    });
}

#[test]
fn a_sum_takes_the_rule_that_was_named() {
    with(AMPLE, |rig| {
        assert_eq!(rig.value("nim([1]) + nim([2])"), "misere nim 1 + nim 2");
        assert_eq!(rig.value("current() + position(\"kayles 2\")"), "misere nim 3 5 7 + kayles 2");
        assert_eq!(rig.value("nim([1]) + position(\"normal 2\")"), "normal nim 1 + nim 2");
    });
}

/// Without rhai's `metadata` feature, `parse_json` takes only an object.
#[test]
fn json_of_any_kind_is_parsed() {
    with(AMPLE, |rig| assert_eq!(rig.value(r#"parse_json("[1, 2]")"#), "[1, 2]"));
}

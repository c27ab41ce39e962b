//! Code that is rewritten before it runs, and errors that name their cause.

use super::*;

#[test]
fn a_closure_can_use_the_variable_that_is_being_searched() {
    with(AMPLE, |rig| {
        rig.value("let p = nim([3, 4, 5]); let a = [3, 1, 2]; let m = #{ list: a, least: 2 };");
        rig.value("let wins = |m| !p.after(m).is_win();");
        for (code, value) in [
            ("p.moves().filter(|m| !p.after(m).is_win())", r#"["1.2"]"#),
            ("p.moves().filter(wins)", r#"["1.2"]"#),
            ("mex(p.moves().map(|m| p.after(m).nimber()))", "2"),
            ("p.piles.map(|size, at| size - p.pile(at + 1))", "[0, 0, 0]"),
            ("p.after([1, 1]).moves().reduce(|n, m| n + p.size, 0)", "132"),
            ("a.filter(|x| x < a.max()).map(|x| x + a[0])", "[4, 5]"),
            ("let big = |x| x > a[1]; a.filter(big)", "[3, 2]"),
            ("m.list.filter(|x| x >= m.least)", "[3, 2]"),
            ("m.keys().map(|key| type_of(m[key]))", r#"["i64", "array"]"#),
            ("`a${a.map(|x| `${x}/${a.len()}`).join(\" \")}b${1}`", "a3/3 1/3 2/3b1"),
            (
                "fn w(p) { p.moves().some(|m| !w(p.after(m))) } [w(nim([2, 2])), w(nim([2]))]",
                "[false, true]",
            ),
            (
                "[p].map(|q| q.moves().all(|m| q.after(m).moves().all(|r| q != q.after(m))))",
                "[true]",
            ),
            (
                "let f = || p.size; p = p.after(p.moves().find(|m| m.count == p.pile(1))); f.call()",
                "9",
            ),
        ] {
            assert_eq!(rig.value(code), value, "{code}");
        }
        assert_says(&rig.failure("\n p.moves().filter(|m| p.aftr(m))"), "line 2, column 25");
    });
}

/// The table fits in the memory once, but not twice.
#[test]
fn asking_about_a_large_value_does_not_copy_it() {
    with(SMALL, |rig| {
        let start = r#"fn choose(position) {
            this.table = [];
            this.table.pad(150000, 7);
            let key = 7;
            this.table = this.table ?? [];
            this.deep = [#{ rows: this.remove("table") }];"#;
        let peak = |path: &str, body: &str| {
            let code = format!("{start} {} \"1.1\" }}", body.replace('T', path));
            rig.ask(&rig.policy(&code), "3 5 7", &mut None).map(drop)
        };
        assert!(peak("this.deep[0].rows", "let copy = T; copy.len();").is_err());
        let body = r#"if !(key in T && key + 1 !in T && `${key}` !in T && contains(T, key)) { throw 1; }
            if T == () || !(T != ()) || is_empty(T) || type_of(T) != "array" { throw 2; }
            if len(T) != 150000 || get(T, 5) != pick(T) { throw 3; }"#;
        peak("this.deep[0].rows", body).unwrap();
        let captured = r#"let held = this.deep[0].remove("rows"); let f = || held.len();"#;
        peak("held", &format!("{captured} {body}")).unwrap();
    });
}

/// Each has what a rule looks for, or nearly has, and must mean what it does to rhai alone.
#[test]
fn rewritten_code_keeps_its_meaning() {
    let start =
        r#"let m = #{ a: [1, 2], t: #{ k1: 1 }, s: "xyz", state: [5], r: 1..3 }; let k = 1;"#;
    let pieces = [
        "k in m.a",
        "k + 2 in m.a",
        "-k !in m.a",
        "(k) in m.a",
        "m.a[0] in m.a",
        "`k${k}` in m.t",
        "k in m.a + [3]",
        "'x' in m.s",
        "k in m.r",
        "(k in m.a) in [true]",
        "k in m.a in [true]",
        "m.no == ()",
        "m.a != ()",
        "k + m.a[0] == ()",
        "m.no == () == true",
        "len(m.a) == 2",
        "contains(m.a, k + 1)",
        "get(m.a, 0) in m.a",
        "(m.no ?? 0) < 1",
        "() != m.no",
        "if k in m.a { 1 } else { 5 } + 1 in m.a",
        "{ if true { k = 1 } k in m.a }",
        "{ m.state[0] += 1; m.state.push(1); m.state[0] > 6 }",
        "m.a.len > 1",
        "{ m.b = m.b ?? [k]; m.a = m.a ?? []; m.a + m.b == [1, 2, 1] }",
        "{ let n = 0; for x in m.a { x += 1; n += x; } n == 5 }",
        "{ (m.a).len() > 1 }",
        "switch k { 1 if k in m.a => true, _ => false }",
        "#{ v: k in m.a }.v",
        "m?.a[0] in m.a",
    ];
    with(AMPLE, move |rig| {
        let (mut dice, rhai) = (Dice::new(3, 0), rhai::Engine::new());
        let mut pick = |items: &[&'static str]| items[dice.below(items.len() as u128) as usize];
        for first in pieces.iter().cycle().take(200) {
            let second = pick(&pieces);
            let (not, joint) = (pick(&["", "", "!"]), pick(&["&&", "||", "==", "^", "\n&", ","]));
            let code = format!("{start} say([{not}{first} {joint} {second}]);");
            let plain = rhai.eval::<rhai::Dynamic>(&code.replace("say", "return "));
            let ours = rig.host.run(&rig.write("both.rhai", &code), Vec::new());
            let ours = ours.ok().map(|_| rig.take_printed().concat());
            assert_eq!(ours, plain.ok().map(|value| value.to_string()), "{code}");
        }
        let own = "fn len(x) { 9 } fn contains(a, b) { 8 } let m = #{ a: [] }; say([len(m.a), 1 in m.a]);";
        assert_eq!(rig.run(&rig.write("own.rhai", own), &[]), ["[9, 8]"]);
    });
}

#[test]
fn a_change_that_would_be_lost_is_an_error() {
    with(AMPLE, |rig| {
        rig.value(r#"let p = nim([3, 4]); let w = position("wythoff 1 2"); let o = #{ p: p };"#);
        for (code, words) in [
            ("p.piles[0] -= 1", "column 2: Positions and moves cannot be changed"),
            ("o.p.piles[0] = 1", "property piles gives only a copy"),
            ("w.state[1] = 0", "property state"),
            ("p.parts[0].piles[0] = 0", "property parts"),
            ("let m = w.moves()[0]; m.leaves[0][0] = 1", "property leaves"),
            ("p.piles.sort()", "property piles"),
            ("p.piles.remove(0); p", "property piles"),
            ("p.piles = [1]", "cannot be set"),
            ("remember(1, []); recall(1).push(2)", "push gives nothing, and here changes a copy"),
            ("(o.list ?? []).push(2)", "changes a copy"),
            ("let best = p.moves().sort(|a, b| a.count - b.count);", "sort gives nothing"),
            ("let a = [1]; for x in a { if x > 0 { x -= 1; } }", "changes only x"),
            ("let a = [#{ n: 1 }]; for node in a { node.n += 1 }", "changes only node"),
        ] {
            assert_says(&rig.failure(code), words);
        }
        assert_eq!(rig.value("let last = p.piles.pop(); last + p.piles.shuffle().len()"), "6");
        assert_eq!(rig.value("let a = [1]; (a).push(2); a"), "[1, 2]");
    });
}

#[test]
fn a_field_that_is_compared_must_exist() {
    with(AMPLE, |rig| {
        for (code, words) in [
            ("let m = #{ visits: 1 }; m.vists > 0", "no field vists; did you mean visits?"),
            (r#"12 == period("kayles").perod"#, "did you mean period?"),
            (r#"position("kayles 5").genus().value != 1"#, "no field value to compare"),
            ("let m = #{ table: #{} }; m.table.len > 3", "parentheses after len"),
            ("nim([1]).sise == 1", "no property sise; did you mean size?"),
        ] {
            assert_says(&rig.failure(code), words);
        }
        let late = "fn choose(p) { if this.cuont > 2 { } this.count = 1; p.random_move() }";
        assert_says(&rig.fault(late), "did you mean count?");
        rig.ask(&rig.policy(&late.replace("cuont", "count")), "3", &mut None).unwrap();
        for code in [
            r#"period("kayles").period == 12"#,
            r#"parse_json("{}").flag != true"#,
            "let m = #{}; m.none == () && 0 == m.none ?? 0",
            "#{ a: [1] }.a.len == 1",
        ] {
            assert_eq!(rig.value(code), "true", "{code}");
        }
    });
}

#[test]
fn a_call_that_fits_no_function_is_told_why() {
    with(AMPLE, |rig| {
        rig.write("tools.rhai", "fn ratio(wins, games) { wins / games }");
        rig.value(r#"import "tools" as tools; fn score(a, b) { a } let double = |x| 2 * x;"#);
        for (code, words) in [
            ("score(1)", "Too few arguments for score, which takes 2, a and b."),
            ("score(1, 2, 3)", "Too many arguments for score"),
            ("1.score(2)", "a value before the dot is not one of them"),
            ("scroe(1, 2)", "did you mean score?"),
            ("tools::ratio(1)", "Too few arguments for ratio, which takes 2, wins and games."),
            ("double(2)", "write double dot call"),
            ("nim([1]).after()", "Too few arguments for after, which takes a position and any"),
            ("gcd(4)", "Too few arguments for gcd, which takes an integer and an integer."),
            ("range(5)", "Too few arguments for range"),
            ("sqrt(4)", "it takes a decimal number, so write a number with a decimal point"),
            ("random(1, 2.5)", "so use to_int"),
            (r#"sequence("kayles", "9")"#, "so use parse_int"),
            ("#{}.list.push(1)", "never set"),
            ("[1].append(2)", "did you mean push?"),
            ("[1].fliter(|x| x)", "did you mean filter?"),
            ("[[1]].map(nim_sum)", "nim_sum is a function"),
            ("if true and false { 1 }", "two ampersands"),
            ("if not true { 1 }", "exclamation mark"),
            ("True", "lower case"),
        ] {
            assert_says(&rig.failure(code), words);
        }
        assert_says(
            &rig.fault("fn f(a, b) { a } fn choose(p) { f(p) }"),
            "Too few arguments for f",
        );
    });
}

//! Imports, chains of calls, and loaded scripts in `eval`.

use super::*;

const TOOLS: &str = "const STEP = 2;
fn step() { helper(STEP) + global::STEP }
private fn helper(n) { n * 10 }
fn apply(f) { f.call(STEP) }
fn adder(n) { |x| x + n + STEP }
fn ratio(n) { 1 / n }";

#[test]
fn a_module_keeps_its_own_functions_and_constants() {
    with(AMPLE, |rig| {
        rig.write("tools.rhai", TOOLS);
        rig.value(r#"import "tools" as t; const STEP = 7; const MINE = 5; fn helper(n) { n }"#);
        let mixed = "[helper(1), helper(1), helper(1), t::step(), t::step(), helper(1), t::STEP]";
        assert_eq!(rig.value(mixed), "[1, 1, 1, 22, 22, 1, 2]");
        assert_eq!(rig.value("fn twice(n) { 2 * n } t::apply(|n| twice(n) + MINE)"), "9");
        assert_eq!(rig.value("t::adder(1).call(10)"), "13");
        assert_says(&rig.failure("t::helper(1)"), "No function helper in t takes an integer.");
        assert_says(&rig.failure("t::NONE"), "no constant NONE in t.");
        assert_says(&rig.failure("u::step()"), "Nothing is imported as u");

        let borrowed = r#"import "textbook" as book; fn nim_sum(piles) { 0 }
            fn choose(p) { book::choose(p) }"#;
        let chosen = rig.ask(&rig.policy(borrowed), "3 4 5", &mut None);
        assert_eq!(chosen.unwrap().to_string(), "1.2");
    });
}

#[test]
fn a_function_that_is_passed_on_keeps_its_own_constants_and_helpers() {
    with(AMPLE, |rig| {
        let both = "fn mine() { BITE } fn outer() { mine() + global::BITE }
            fn digits(all, n) { 10 * all + n + BITE } fn bump() { this += BITE }";
        rig.write("inner.rhai", "const BITE = 9; fn mine() { 9 } fn apply(f) { f.call() }");
        let kit = r#"import "inner" as inner; const BITE = 3; const OWN = [mine];
            fn apply(f) { mine(); mine(); f.call() } fn pass(f) { inner::apply(f) }
            fn first(all) { all.list[0].call() } fn give() { mine } fn lend(f) { f.call(mine) }
            fn fold(f) { [1, 2].reduce(f, 0) } fn each(f) { let a = [1]; a.for_each(f); a[0] }
            fn pair(f) { [f.call(), inner::apply(mine)] }"#;
        rig.write("kit.rhai", format!("{kit} {both}"));
        let main = format!(r#"import "kit" as kit; const BITE = 1; {both}"#);
        rig.value(&main);
        assert_says(&rig.failure("kit::apply(|n| n)"), "wrong number of parameters");
        for (code, expected) in [
            ("kit::apply(mine)", "1"),
            (r#"kit::apply(Fn("mine"))"#, "1"),
            ("kit::apply(outer)", "2"),
            ("kit::apply(|| mine())", "1"),
            ("kit::apply(digits.curry(1, 2))", "13"),
            ("kit::pass(mine)", "1"),
            ("kit::first(#{ list: [mine] })", "1"),
            ("kit::fold(digits)", "23"),
            ("kit::each(bump)", "2"),
            ("kit::pair(mine)", "[1, 3]"),
            ("kit::give().call()", "3"),
            ("kit::lend(|f| f.call())", "3"),
            ("let own = kit::OWN[0]; own.call()", "3"),
        ] {
            assert_eq!(rig.value(code), expected, "{code}");
            let file = rig.write("main.rhai", format!("{main} {code}"));
            assert_eq!(rig.host.run(&file, vec![]).unwrap().text.unwrap(), expected, "{code}");
            let policy =
                rig.policy(&format!("{main} fn choose(p) {{ say({{ {code} }}); [1, 1] }}"));
            rig.ask(&policy, "1", &mut None).unwrap();
            assert_eq!(rig.take_printed(), [expected], "{code}");
        }
    });
}

#[test]
fn a_module_is_run_once_and_read_again_after_an_edit() {
    with(AMPLE, |rig| {
        rig.write("base.rhai", r#"say("Loaded."); fn count() { 1 }"#);
        rig.write("middle.rhai", r#"import "base" as base; fn count() { base::count() }"#);
        let code =
            r#"import "middle" as m; import "Base.rhai" as b; fn choose(p) { [3, m::count()] }"#;
        let chosen = || rig.ask(&rig.policy(code), "3 5 7", &mut None).unwrap().to_string();
        assert_eq!([chosen(), chosen()], ["3.1", "3.1"]);
        assert_eq!(rig.take_printed(), ["Loaded."]);
        rig.write("base.rhai", "fn count() { 2 }");
        assert_eq!(chosen(), "3.2");
    });
}

#[test]
fn only_the_scripts_folder_and_the_bundled_scripts_can_be_imported() {
    with(AMPLE, |rig| {
        let inside = rig.write("tools.rhai", TOOLS);
        let import = |name: &str| rig.failure(&format!("import {name:?} as m;"));
        for path in [&inside, "../tools", "./tools", "..", "a\\b", "~", "c:tools", "scripts/greedy"]
        {
            assert_says(&import(path), "its name alone");
        }
        assert_says(&import(""), "cannot be empty");
        assert_says(&import("tols"), "did you mean tools?");
        assert_says(&import("Cargo"), "must be in your scripts folder");
        for code in
            [r#"import "tools";"#, r#"fn f() { import "tools" as t; } f()"#, "import args() as t;"]
        {
            assert_says(&rig.failure(code), "all outside any braces");
        }
        #[cfg(unix)]
        {
            let outside = Rig::new(AMPLE, 1);
            let link = |to, name| std::os::unix::fs::symlink(to, rig.path(name)).unwrap();
            link(outside.write("secret.rhai", "say(1);"), "out.rhai");
            link(inside, "near.rhai");
            assert_says(&import("out"), "leads out of your scripts folder");
            assert_eq!(rig.value(r#"import "near" as near; near::STEP"#), "2");
        }
    });
}

#[test]
fn circles_and_endless_modules_are_errors() {
    with(AMPLE, |rig| {
        rig.write("one.rhai", r#"import "two" as two;"#);
        rig.write("two.rhai", r#"import "one" as one;"#);
        rig.write("own.rhai", r#"import "own" as own;"#);
        assert_says(&rig.failure(r#"import "one" as m;"#), "one and two import each other");
        assert_says(&rig.failure(r#"import "own" as m;"#), "own imports itself");
        for n in 0..40 {
            rig.write(&format!("m{n}.rhai"), format!(r#"import "m{}" as next;"#, n + 1));
        }
        assert_says(&rig.failure(r#"import "m0" as m;"#), "more than 32 deep");
        rig.write("deep.rhai", "fn apply(f) { f.call(f) }");
        let bounce = r#"import "deep" as deep; deep::apply(|f| deep::apply(f))"#;
        assert_says(&rig.failure(bounce), "nested too deeply");
        rig.host.set_limits(BRIEF);
        rig.write("endless.rhai", "loop {}");
        rig.write("spin.rhai", "fn spin() { loop {} }");
        for code in [r#"import "endless" as m;"#, r#"import "spin" as m; m::spin()"#] {
            assert_says(&rig.failure(code), "Still running");
        }
    });
}

#[test]
fn a_saved_game_carries_its_modules() {
    with(AMPLE, |rig| {
        rig.write("base.rhai", "const STEP = 2;");
        rig.write("steps.rhai", "import \"base\" as base;\nfn next(n) { n - base::STEP } // End.");
        let rules = r#"import "steps" as steps;
            fn options(s) { if s[0] < 3 { [] } else { [[steps::next(s[0])]] } }"#;
        let first = rig.host.use_game(&rig.write("down.rhai", rules)).unwrap();
        let saved = first.rules().script_text().unwrap();
        assert_eq!(rig.host.saved_game("down", saved).unwrap(), first);

        rig.write("base.rhai", "const STEP = 3;");
        assert_eq!(rig.host.use_game("down").unwrap().rules().options(&[9]).unwrap(), [[[6]]]);
        for host in [&rig.host, &Rig::new(AMPLE, 1).host] {
            let opened = host.saved_game("down", saved).unwrap();
            assert_eq!(opened.rules().options(&[9]).unwrap(), [[[7]]]);
            assert_eq!(opened.rules().script_text(), Some(saved));
        }
        assert_says(&rig.host.saved_game("down", rules).unwrap_err(), "lack their module steps");
    });
}

#[test]
fn an_error_gives_the_chain_of_calls() {
    with(AMPLE, |rig| {
        rig.write("tools.rhai", TOOLS);
        let said = |body: &str| {
            let code = format!(
                "import \"tools\" as t;\nfn score(n) {{\n{body}\n}}\nfn choose(p) {{\nscore(0)\n}}"
            );
            rig.fault(&code).to_string()
        };
        let last = "called by choose at line 6.";
        assert_eq!(
            said("1 / n"),
            format!(
                "In mine.rhai, line 3, column 3: Cannot divide by zero. That is in score, {last}"
            )
        );
        assert_eq!(
            said("[n].map(|x| t::ratio(x))"),
            format!(
                "In tools.rhai, line 6, column 17: Cannot divide by zero. That is in ratio, called by score at line 3 of mine.rhai, {last}"
            )
        );
        assert_eq!(
            said("t::apply(|x| x / 0)"),
            "In mine.rhai, line 3, column 16: Cannot divide by zero. That is in a closure, called by apply at line 4 of tools.rhai, called by score at line 3 of mine.rhai, called by choose at line 6."
        );
        assert!(said("score(n + 1)").len() < 250);
        assert!(rig.fault("fn choose(p) { 1 / 0 }").to_string().ends_with("by zero."));

        rig.write("bad.rhai", "fn choose(p) { 1 / 0 }");
        let asked = said(r#"ask("bad", nim([2]))"#);
        assert!(
            asked.ends_with(&format!("in choose, called by score at line 3 of mine.rhai, {last}")),
            "{asked}"
        );
        rig.write("broken.rhai", "\nlet = 1");
        let error =
            rig.host.policy(&rig.write("a.rhai", r#"import "broken" as b; fn choose(p) {}"#));
        assert_says(&error.err().unwrap(), "That was reached from line 1 of a.rhai.");
        let long =
            "fn a() { 1 / 0 } fn b() { a() } fn c() { b() } fn d() { c() } fn e() { d() } e()";
        assert_says(&rig.failure(long), "called by d at line 1, and 1 call before that.");
    });
}

#[test]
fn eval_calls_the_functions_of_loaded_scripts() {
    with(AMPLE, |rig| {
        rig.game(
            "down",
            "const STEP = 2; fn options(s) { [[less(s[0])]] } fn less(n) { n - STEP }",
        );
        assert_eq!(rig.value("[options([9]), down::less(5), down::STEP]"), "[[[7]], 3, 2]");

        rig.policy("fn choose(p) { this.n = 1; [2, this.n] } fn less(n) { 0 } fn shuffle(a) { 4 }");
        assert_eq!(rig.value("[choose(current()), less(5), shuffle([])]"), "[[2, 1], 0, 4]");
        assert_eq!(rig.value("options([9])"), "[[7]]");

        rig.policy("fn choose(p) {} fn count() { this.n += 1; } fn add(n) { this.n += n; }");
        assert_eq!(rig.value("let kept = #{ n: 1 }; kept.count(); kept.add(5); kept.n"), "7");

        let failing = rig.write("2 sums.rhai", "const N = 3;\nfn part(n) { N / n } part(0)");
        rig.host.run(&failing, vec![]).unwrap_err();
        assert_eq!(rig.value("part(1)"), "3");
        let error = rig.failure("part(0)").to_string();
        assert_eq!(error, "In 2 sums.rhai, line 2, column 16: Cannot divide by zero.");
        assert_eq!(rig.value("fn less(n) { 99 } [less(5), options([9])]"), "[99, [[7]]]");
    });
}

#[test]
fn eval_sees_a_policy_as_its_file_now_is() {
    with(AMPLE, |rig| {
        rig.policy("fn choose(p) { 1 }");
        rig.write("mine.rhai", "fn choose(p) { 2 } fn added() { 3 }");
        assert_eq!(rig.value("[choose(0), added()]"), "[2, 3]");
        rig.write("mine.rhai", "fn choose(");
        assert_eq!(rig.value("1 + 1"), "2");
        assert_says(&rig.failure("added()"), "In mine.rhai");
        rig.value(r#"ask("monte_carlo", nim([2]))"#);
        assert_says(&rig.failure("mover_score(current())"), "No function mover_score");
    });
}

#[test]
fn eval_recalls_from_the_policy_whose_whole_name_it_gives() {
    with(AMPLE, |rig| {
        rig.host.read_memories_with(|address| {
            let owner = if address.ends_with("slow_learner.rhai") { "1" } else { "2" };
            let mut memory = Remembered::default();
            memory.set("0", Some(owner));
            Arc::new(memory)
        });
        for file in ["slow_learner.rhai", "learner.rhai"] {
            rig.host.policy(&rig.write(file, "fn choose(p) { recall(0) }")).unwrap();
        }
        assert_eq!(rig.value("slow_learner::choose(0)"), "1");
        assert_eq!(rig.value("learner::choose(0)"), "2");
        assert_eq!(rig.value("recall(0)"), "2");
    });
}

#[test]
fn a_closure_gets_the_same_arguments_in_a_module_as_anywhere() {
    with(AMPLE, |rig| {
        for (body, expected) in [
            ("a.reduce(|s, x| s * 2 + x, 0)", "6"),
            ("let base = 3; a.reduce(|s, x| s * base + x, 0)", "12"),
            ("a.reduce(|s, x, i| s * 2 + x * i, 0)", "2"),
            ("a.reduce(|s| s * 2 + this, 0)", "6"),
            ("a.reduce_rev(|s, x| s * 2 + x, 0)", "3"),
            ("a.map(|x, i| 10 * x + i)", "[10, 11, 2]"),
            ("a.filter(|x, i| i > x)", "[0]"),
            ("a.for_each(|i| this += i); a", "[1, 2, 2]"),
            ("a.zip([5, 6, 7], |x, y| y - x)", "[4, 5, 7]"),
            ("a.sort(|x, y| x - y); a", "[0, 1, 1]"),
            (r#"#{p: 1, q: 2}.filter(|key, value| key == "q").values()"#, "[2]"),
        ] {
            let function = format!("fn work(a) {{ {body} }}");
            rig.write("bits.rhai", &function);
            rig.policy(&format!("{function} fn choose(p) {{ 1 }}"));
            for code in [
                "mine::work([1, 1, 0])".into(),
                r#"import "bits" as b; b::work([1, 1, 0])"#.into(),
                format!("let a = [1, 1, 0]; {body}"),
            ] {
                assert_eq!(rig.value(&code), expected, "{body}: {code}");
            }
        }
    });
}

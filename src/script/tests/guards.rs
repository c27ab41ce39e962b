//! Scripts that get past rhai's own limits.

use std::time::Instant;

use super::*;
use crate::solver::{Halt, SolveError};

#[test]
fn endless_loops_run_out_of_time() {
    with(BRIEF, |rig| {
        for code in [
            "loop {}",
            "fn all() { sequence(\"nim\", 3000) } all().map(|x| all().map(|y| all().map(|z| 0).len()))",
            "try { [1].map(|x| { loop {} }) } catch { } 1",
            "loop { try { [1].map(|x| { loop { x += 1 } }) } catch { } }",
            "[2, 1].sort(|a, b| { loop {} }); 1",
            "[1, 1].dedup(|a, b| { loop {} }); 1",
            "let p = position(\"cram 4x4\"); loop { p.winning_moves(); p.nimber() }",
            "let a = []; a.pad(2000000, 0); loop { a.reverse() }",
        ] {
            let start = Instant::now();
            assert_says(&rig.failure(code), "set script-time 20");
            assert!(start.elapsed() < Duration::from_secs(5), "{code}");
        }
    });
}

#[test]
fn a_limit_names_the_line_that_was_running() {
    with(BRIEF, |rig| {
        let error =
            rig.fault("fn choose(p) { spin() }\nfn spin() {\n let n = 0;\n loop { n += 1 }\n}");
        assert_says(&error, "In mine.rhai, line 4, column 9: Still running after 0.05 seconds");
        assert_says(&rig.fault("\nfn choose(p) { loop {} }"), "line 2");
    });
}

#[test]
fn growing_data_runs_out_of_memory() {
    with(Limits { time: Duration::from_secs(5), ..SMALL }, |rig| {
        let long = "let s = \"\"; s.pad(1000000, 'x');";
        for code in [
            "let a = [0]; loop { a += a }",
            "let s = \"x\"; loop { s += s }",
            "let all = []; loop { let a = []; a.pad(1000, 0); all.push(|| a) }",
            "let f = Fn(\"f\"); loop { f = f.curry(f) }",
            "let m = #{}; let n = 0; loop { m[`${n}`] = n; n += 1 }",
            "let a = []; loop { sequence(\"nim\", 9999); a.push(sequence(\"nim\", 9999)) }",
            "try { blob(1 << 50) } catch { } 1",
            "blob(1 << 50, 1)",
            "blob(1 << 20).to_array()",
            "blob().pad(1 << 50, 1)",
            "[].pad(1 << 60, 0)",
            "let a = []; a.pad(100000, 0); [].pad(100000, a)",
            "let s = \"\"; s.pad(1 << 50, 'x')",
            "let s = \"\"; s.pad(1 << 50, \"xy\")",
            "sequence(\"nim\", 9223372036854775807)",
            &format!("{long} let t = s; s.replace(\"x\", t)"),
            &format!("{long} let t = s; s.replace('x', t)"),
            &format!("{long} let a = []; a.pad(300, s); a.to_string()"),
            &format!("{long} let a = []; a.pad(300, s); print(#{{ a: [a] }})"),
            &format!("{long} s.to_chars()"),
            &format!("{long} s.split(\"\")"),
        ] {
            let error = rig.failure(code);
            assert_says(&error, "more than 4 megabytes");
            assert_says(&error, "set script-memory 1024");
        }
        assert_says(
            &rig.fault("fn choose(p) { this.a = [0]; loop { this.a += this.a } }"),
            "memory",
        );
    });
}

#[test]
fn guarded_functions_still_work() {
    with(SMALL, |rig| {
        for (code, result) in [
            (
                r#"let s = "a-b"; s.replace("-", "+"); s.replace('a', 'c'); s.pad(5, "."); s"#,
                "c+b..",
            ),
            (
                r#"const S = "a b"; S.split(" ") + S.split() + S.split_rev(' ', 1)"#,
                r#"["a", "b", "a", "b", "a b"]"#,
            ),
            (r#"`${[1, "a", (), 0.5, 'c', #{ b: [] }]}`"#, r#"[1, "a", (), 0.5, 'c', #{"b": []}]"#),
            ("let a = [1]; a.pad(3, [2]); a", "[1, [2], [2]]"),
            ("blob(3, 1).len() + \"ab\".to_chars().len()", "5"),
            ("let a = [3, 1, 2, 1]; a.sort(|x, y| y - x); a", "[3, 2, 1, 1]"),
            ("[3, 1, 2, 1].order(|x, y| x <= y)", "[1, 1, 2, 3]"),
            ("[21, 12, 11, 22].order(|x, y| x / 10 - y / 10)", "[12, 11, 21, 22]"),
            ("let n = 0; for i in 0..300 { let a = []; a.pad(9999, 0); n += 1 } n", "300"),
        ] {
            assert_eq!(rig.value(code), result, "{code}");
        }
    });
}

#[test]
fn the_solvers_time_and_memory_are_its_own() {
    with(Limits { time: Duration::from_millis(200), memory: 256 << 10 }, |rig| {
        let slow = "let t = timestamp(); while t.elapsed < 0.03 {}";
        rig.game(
            "slow",
            &format!("fn options(s) {{ {slow} if s[0] > 0 {{ [[s[0] - 1]] }} else {{ [] }} }}"),
        );
        rig.game("long", "fn options(s) { if s[0] > 0 { [[s[0] - 1]] } else { [] } }");
        let code = r#"let n = position("slow 11 + long 20000").nimber(); for i in 0..999 {} n"#;
        assert_eq!(rig.value(code), "1");
    });
}

#[test]
fn limits_can_be_raised() {
    with(SMALL, |rig| {
        rig.failure("blob(8 << 20).len()");
        rig.host.set_limits(AMPLE);
        assert_eq!(rig.value("blob(8 << 20).len()"), "8388608");
    });
}

#[test]
fn calls_that_would_hang_or_panic_fail() {
    with(AMPLE, |rig| {
        let shuffled = "let a = []; for i in 0..200 { a.push(i) }";
        for (code, words) in [
            (r#"let s = "x"; s.pad(10, "")"#, "empty string"),
            ("sleep(1000)", "cannot sleep"),
            ("sleep(1e300)", "cannot sleep"),
            (r#"Fn("sleep").call(1000)"#, "cannot sleep"),
            (&format!("{shuffled} a.sort(|x, y| random(-1, 1))"), "contradicts itself"),
            ("[2, 1].sort(|x, y| x.nothing())", "No function nothing"),
            ("[2, 1].sort(|x, y| \"less\")", "must return an integer"),
        ] {
            assert_says(&rig.failure(code), words);
        }
    });
}

#[test]
fn a_panic_is_an_error_and_the_host_lives_on() {
    with(AMPLE, |rig| {
        let host: std::rc::Rc<dyn context::HostContext> = std::rc::Rc::new(rig.host.clone());
        let crash = guard::run::<()>(&host, guard::CallSetup::default(), || panic!("on purpose"));
        assert!(matches!(crash, Err((_, Problem::Crashed))));
        assert_eq!(rig.value("1 + 1"), "2");
    });
}

#[test]
fn depth_never_overflows_the_stack() {
    with(AMPLE, |rig| {
        assert_eq!(
            rig.value("fn sum(n) { if n == 0 { 0 } else { n + sum(n - 1) } } sum(1500)"),
            "1125750"
        );
        assert_says(
            &rig.failure("fn f(n) {\n f(n + 1) } f(0)"),
            "line 2, column 4: Calls are nested",
        );
        assert_says(&rig.failure("fn f() { f() } f()"), "recursion");
        assert_says(&rig.failure("fn f(n) { [n].map(|x| f(x)) } f(0)"), "recursion");
        let nest = "let a = []; for i in 0..9000 { a = [take(a)] }";
        assert_eq!(rig.value(&format!("{{ {nest} a.to_string().len() }}")), "18002");
        assert!(rig.value(&format!("{{ {nest} a }}")).contains("cut short"));
        assert_says(&rig.failure(nest), "cannot be kept");
        assert_says(&rig.failure(&"[".repeat(100_000)), "nested too deeply");
    });
}

#[test]
fn scripts_cannot_reach_files_or_the_terminal() {
    with(AMPLE, |rig| {
        let path = rig.write("secret.rhai", "say(1); export const X = 1;");
        assert_says(
            &rig.failure(&format!("import {path:?} as s; s::X")),
            "cannot import or ask a path",
        );
        rig.failure("eval(\"1\")");
        let output =
            rig.eval(r#"print("a\x1b[2J"); debug(1); say("b\u009b\nc"); "\x1b\x07d""#).unwrap();
        assert_eq!(rig.take_printed(), ["a[2J", "1", "b", "c"]);
        assert_eq!(output, ScriptValue { json: "d".into(), text: Some("d".into()) });
        assert_eq!(rig.failure(r#"throw "\x1b[2J""#).to_string().find('\x1b'), None);
    });
}

/// Stops the solver's work once the script has said something.
fn stop_when_heard<T>(rig: &Rig, work: impl FnOnce() -> T) -> T {
    rig.solver.control().reset();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            while rig.take_printed().is_empty() {
                std::thread::sleep(Duration::from_millis(1));
            }
            rig.solver.control().stop();
        });
        work()
    })
}

#[test]
fn a_stop_ends_any_script_and_cannot_be_caught() {
    with(AMPLE, |rig| {
        let spin = "say(1); loop { try { [1].map(|x| { loop {} }) } catch {} }";
        let policy = rig.policy(&format!("fn choose(p) {{ {spin} }}"));
        rig.game("spin", &format!("fn options(s) {{ {spin} }}"));
        assert!(stop_when_heard(&rig, || rig.failure(spin)).is_stop());
        let stopped = stop_when_heard(&rig, || rig.ask(&policy, "3", &mut None));
        assert!(matches!(stopped, Err(PolicyError::Solve(SolveError::Halt(Halt::Stopped)))));
        let fault = stop_when_heard(&rig, || rig.position("spin 1").is_over()).unwrap_err();
        assert!(inside(&fault).is_stop());
        let nested = r#"try { position("spin 1").nimber() } catch {} 1"#;
        assert!(stop_when_heard(&rig, || rig.failure(nested)).is_stop());
        rig.solver.control().reset();
        assert_eq!(rig.value("1"), "1");
    });
}

#[test]
fn parsing_keeps_to_the_time_limit() {
    with(BRIEF, |rig| {
        for line in [
            "const C@ = 1;",
            "let v@ = 1;",
            "fn f@() { @ }",
            r#"import "greedy" as g@;"#,
            "{ say(@) }",
        ] {
            let lines = (0..100_000).map(|n| line.replace('@', &n.to_string()));
            let code = lines.collect::<String>() + "fn options(s) {} fn choose(p) {}";
            let path = rig.write("long.rhai", code);
            for error in [
                rig.host.run(&path, vec![]).unwrap_err(),
                rig.host.use_game(&path).unwrap_err(),
                rig.host.policy(&path).err().unwrap(),
                rig.failure(r#"import "long" as long;"#),
            ] {
                assert_says(&error, "Still reading the script after");
            }
        }
    });
}

#[test]
fn time_in_which_a_script_does_not_run_is_not_counted() {
    spawn_deep(|| {
        let sources = sources_in("none".as_ref());
        let host = Host::new(Solver::for_tests(), sources, 1, BRIEF);
        host.print_to(|_| std::thread::sleep(BRIEF.time));
        host.eval("for n in 0..5 { say(n); for m in 0..300 { n + m } }").unwrap();
    })
    .unwrap()
    .join()
    .unwrap();
}

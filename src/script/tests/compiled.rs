//! Compiled code gives what rhai gives, or gives up.

use std::collections::HashSet;
use std::rc::Rc;

use super::super::api::write_state;
use super::super::compiled::CompiledGame;
use super::super::file::ScriptFile;
use super::super::game::{read_options, read_states};
use super::super::guard::CallSetup;
use super::super::program::Program;
use super::*;
use crate::game::State;

struct BothWays {
    program: Program,
    compiled: CompiledGame,
}

impl BothWays {
    fn new(rig: &Rig, text: &str) -> Result<Self, ScriptError> {
        let host = rig.host.clone();
        let script = ScriptFile::named("game", text);
        let program =
            Program::load(Box::new(move || Rc::new(host.clone())), script, Entry::Options, None)?;
        Ok(Self { compiled: program.compile_game(), program })
    }

    fn compiled(&self, state: &[i64]) -> Option<Vec<Vec<State>>> {
        let list = self.program.watched(|watch| self.compiled.options(state, watch));
        list.ok().map(|list| list.written_out())
    }

    fn by_rhai(&self, state: &[i64]) -> Result<Vec<Vec<State>>, ScriptError> {
        let call =
            || read_options(self.program.call(Entry::Options, None, (write_state(state),))?);
        Ok(self.program.guarded(Entry::Options, CallSetup::default(), call)?.written_out())
    }

    fn check_canonical(&self, state: &[i64]) {
        let call = || {
            let answer = self.program.call(Entry::Canonical, None, (write_state(state),))?;
            Ok((!answer.is_unit()).then(|| read_states(&answer)).transpose()?)
        };
        let expected = self.program.guarded(Entry::Canonical, CallSetup::default(), call);
        assert_eq!(self.compiled.canonical(state, &mut |_| true), expected.ok(), "{state:?}");
    }
}

/// Checks that a game is compiled whole, and agrees with rhai on states that it can reach.
fn check_game(rig: &Rig, text: &str, start: State) {
    let game = BothWays::new(rig, text).unwrap();
    assert_eq!(game.compiled.obstacle, None, "{text}");
    let (mut waiting, mut seen) = (vec![start], HashSet::new());
    while let Some(state) = waiting.pop().filter(|_| seen.len() < 60) {
        let expected = game.by_rhai(&state).unwrap_or_else(|error| panic!("{text}\n{error}"));
        assert_eq!(game.compiled(&state).as_ref(), Some(&expected), "{text}\n{state:?}");
        if game.program.defines(Entry::Canonical) {
            game.check_canonical(&state);
        }
        waiting.extend(expected.into_iter().flatten().filter(|next| !seen.contains(next)));
        seen.insert(state);
    }
}

#[test]
fn every_bundled_game_is_compiled_and_agrees_with_rhai() {
    with(AMPLE, |rig| {
        for (name, text) in super::super::bundled::games() {
            let start = rig.host.use_game(name).unwrap().rules().start().unwrap().unwrap();
            check_game(&rig, text, start);
            let game = BothWays::new(&rig, text).unwrap();
            for odd in [&[][..], &[-1], &[0, 0], &[2, 2], &[1, 2, 3], &[3, -1, 0, 2]] {
                assert_eq!(game.compiled(odd), game.by_rhai(odd).ok(), "{name} {odd:?}");
            }
        }
    });
}

#[test]
fn games_as_people_write_them_are_compiled_and_agree_with_rhai() {
    with(AMPLE, |rig| {
        for game in include_str!("plain_games.rhai").split("// state ").skip(1) {
            let (state, _) = game.split_once(':').unwrap();
            let state = state.split(' ').map(|number| number.parse().unwrap()).collect();
            check_game(&rig, &format!("// {game}"), state);
        }
    });
}

/// `NIMVOX_PROGRAMS` sets how many are tried.
#[test]
fn generated_programs_agree_with_rhai() {
    with(AMPLE, |rig| {
        let count = std::env::var("NIMVOX_PROGRAMS").map_or(500, |count| count.parse().unwrap());
        let (mut compared, mut wrong) = (0, Vec::new());
        for seed in 0..count {
            let text = super::programs::program(seed);
            // A value of the wrong type can be a syntax error.
            let Ok(game) = BothWays::new(&rig, &text) else { continue };
            for state in [&[1][..], &[4, 0, 7], &[2, 2, -1, 5, 3]] {
                let Some(options) = game.compiled(state) else { continue };
                let judged = game.by_rhai(state).map_err(|error| error.to_string());
                // These programs change no constant, but rhai can take a copy of one for it.
                if !judged.as_ref().is_err_and(|error| error.contains("constant")) {
                    compared += 1;
                    if judged.as_ref() != Ok(&options) {
                        wrong.push(format!(
                            "{seed}: {text}\n{state:?}\n{options:?}\n{judged:?}\n\n"
                        ));
                        break;
                    }
                }
            }
        }
        println!("{compared} calls were compared.");
        assert!(wrong.is_empty(), "{}", wrong.concat());
        assert!(compared > count / 2, "{compared}");
    });
}

#[test]
fn what_rhai_refuses_is_given_up() {
    with(AMPLE, |rig| {
        for code in [
            "T.push(1)",
            "T[0] += 1",
            "T.extract(1)",
            "for x in T { x += 1; }",
            "s[1] = 0",
            "s[0] += 9223372036854775807",
            "s[0] = 2 ** -s[0]",
            "s.is_int()",
            "s.map_with_closure(|x| x)",
            "s.sort(|a, b| true, 1)",
            "for x in range(0, 5, s[0] - 1) {}",
            "s = split([[s]])",
            "s[0] = sqrt(4 * s[0]).to_int()",
        ] {
            let text = format!("const T = [1, 2]; fn options(s) {{ {code}; [s] }}");
            let game = BothWays::new(&rig, &text).unwrap();
            assert!(game.by_rhai(&[1]).is_err() && game.compiled(&[1]).is_none(), "{code}");
        }
    });
}

#[test]
fn only_a_call_that_reaches_a_slow_line_is_given_up() {
    with(AMPLE, |rig| {
        let text = "fn note(n) {\n say(`at ${n}`);\n}
            fn options(s) { if s[0] == 2 { note(2); } if s[0] > 0 { [[s[0] - 1]] } else { [] } }";
        let game = BothWays::new(&rig, text).unwrap();
        assert_eq!(game.compiled.obstacle, Some(2));
        assert_eq!([3, 2].map(|heap| game.compiled(&[heap]).is_some()), [true, false]);
        rig.game("noisy", text);
        assert_eq!(rig.value("position(\"noisy 5\").nimber()"), "1");
        assert_eq!(rig.take_printed(), ["at 2"]);
    });
}

#[test]
fn limits_hold_and_rhai_names_them() {
    let doubled: String =
        (0..40).map(|n| format!("fn f{n}(x) {{ f{0}(x) + f{0}(x) }}", n + 1)).collect();
    let doubled = format!("[[f0(1)]] }} {doubled} fn f40(x) {{ x");
    let cases = [
        (BRIEF, "loop {}".into(), "time"),
        (BRIEF, "for n in 0..1 << 62 { s[0] = n; }".into(), "time"),
        (BRIEF, doubled, "time"),
        (SMALL, "loop { s += s; }".into(), "memory"),
        (SMALL, "s.pad(1 << 40, 0)".into(), "memory"),
        (SMALL, "s.pad(9999, 0); let all = []; all.pad(9999, s); all".into(), "memory"),
        (SMALL, "s.pad(9999, 0); let all = []; all.pad(9999, s); [split(all)]".into(), "memory"),
        (SMALL, "for n in 0..90 { s = [s, s]; } if s == s { [] }".into(), "memory"),
        (AMPLE, "options(s)".into(), "calls"),
    ];
    for (limits, body, cause) in cases {
        with(limits, move |rig| {
            let file = rig.write("hungry.rhai", format!("fn options(s) {{ {body} }}"));
            rig.host.set_limits(AMPLE);
            let game = rig.host.use_game(&file).unwrap();
            rig.host.set_limits(limits);
            let error = inside(&game.rules().options(&[1]).unwrap_err());
            let is_named = match *error.problem {
                Problem::Time(_) => "time",
                Problem::Memory(_) => "memory",
                Problem::Recursion => "calls",
                _ => "",
            };
            assert_eq!(is_named, cause, "{body}: {error}");
        });
    }
}

#[test]
fn a_stop_ends_compiled_code() {
    with(AMPLE, |rig| {
        let game = BothWays::new(&rig, "fn options(s) { loop {} }").unwrap();
        rig.solver.control().stop();
        assert_eq!(game.compiled(&[1]), None);
    });
}

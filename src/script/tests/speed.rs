//! What the host adds to the cost of a policy's move.

use std::sync::Mutex;
use std::time::Instant;

use rhai::{Dynamic, Engine, Scope};

use super::*;
use crate::player::contest;

const POLICY: &str = "fn choose(position) {
    let piles = position.piles;
    let sum = nim_sum(piles);
    for (size, index) in piles {
        if (size ^ sum) < size { return [index + 1, size - (size ^ sum)]; }
    }
    for (size, index) in piles {
        if size > 0 { return [index + 1, 1]; }
    }
}";

/// Notes the positions that a policy is asked about.
struct Recorder<'a>(&'a ScriptPolicy, Mutex<Vec<Position>>);

impl Policy for Recorder<'_> {
    fn choose(&self, position: &Position, turn: Turn) -> Result<Move, PolicyError> {
        self.1.lock().unwrap().push(position.clone());
        self.0.choose(position, turn)
    }
}

#[test]
#[ignore = "a timing: cargo test --release --lib script::tests::speed -- --ignored --nocapture"]
fn a_match_runs_at_least_half_as_fast_as_bare_calls() {
    with(AMPLE, |rig| {
        let policy = rig.policy(POLICY);
        let start = rig.position("normal 3 5 7 9");
        let play = |policy: &dyn Policy| {
            contest([policy; 2], 2000, |_| start.clone(), &rig.solver, &mut Dice::new(1, 0))
                .unwrap();
        };
        let recorder = Recorder(&policy, Mutex::default());
        play(&recorder);
        let positions = recorder.1.into_inner().unwrap();

        let mut engine = Engine::new();
        engine.register_global_module(api::module());
        let ast = engine.compile(POLICY).unwrap();
        let call_bare = || {
            for position in &positions {
                let args = (api::Operand::ruled(position.clone()),);
                drop(engine.call_fn::<Dynamic>(&mut Scope::new(), &ast, "choose", args).unwrap());
            }
        };

        let rate = |work: &dyn Fn()| {
            let start = Instant::now();
            work();
            positions.len() as f64 / start.elapsed().as_secs_f64()
        };
        let (mut hosted, mut bare) = (0f64, 0f64);
        for _ in 0..9 {
            hosted = hosted.max(rate(&|| play(&policy)));
            bare = bare.max(rate(&call_bare));
        }
        println!("moves a second: {hosted:.0} in a match, {bare:.0} by bare call_fn");
        assert!(hosted >= bare / 2.0);
    });
}

mod arrays;
mod asking;
mod bundled;
mod compiled;
mod console;
mod errors;
mod files;
mod games;
mod growth;
mod guards;
mod ideas;
mod modules;
mod policies;
mod programs;
mod reference;
mod rewritten;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tempfile::TempDir;

use super::policy::ScriptPolicy;
use super::*;
use crate::game::{Fault, Move, Position};
use crate::player::{Dice, Memory, Policy, PolicyError, Turn};
use crate::solver::Solver;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

const AMPLE: Limits = Limits { time: Duration::from_secs(60), memory: 64 << 20 };
const BRIEF: Limits = Limits { time: Duration::from_millis(50), ..AMPLE };
const SMALL: Limits = Limits { memory: 4 << 20, ..AMPLE };

/// A host with a folder of its own for the user's scripts.
struct Rig {
    host: Host,
    solver: Solver,
    folder: TempDir,
    printed: Arc<Mutex<Printed>>,
}

/// Runs a test on the stack that scripts need.
fn with(limits: Limits, test: impl FnOnce(Rig) + Send + 'static) {
    spawn_deep(move || test(Rig::new(limits, 1))).unwrap().join().unwrap();
}

impl Rig {
    fn new(limits: Limits, seed: u64) -> Self {
        let (solver, folder) = (Solver::for_tests(), TempDir::new().unwrap());
        let host = Host::new(solver.clone(), sources_in(folder.path()), seed, limits);
        host.set_current(&Position::parse("3 5 7", &host).unwrap());
        let printed = Arc::<Mutex<Printed>>::default();
        let sink = printed.clone();
        host.print_to(move |line| sink.lock().unwrap().push(line));
        Self { host, solver, folder, printed }
    }

    fn take_printed(&self) -> Vec<String> {
        std::mem::take(&mut *self.printed.lock().unwrap()).lines()
    }

    fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    /// Gives the file's path.
    fn write(&self, file: &str, contents: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(file), contents).unwrap();
        self.path(file).to_str().unwrap().into()
    }

    fn position(&self, text: &str) -> Position {
        Position::parse(text, &self.host).unwrap()
    }

    fn eval(&self, code: &str) -> Result<ScriptValue, ScriptError> {
        self.host.eval(code)
    }

    fn value(&self, code: &str) -> String {
        self.eval(code).unwrap_or_else(|error| panic!("{code}: {error}")).text.unwrap_or_default()
    }

    fn failure(&self, code: &str) -> ScriptError {
        self.eval(code).expect_err(code)
    }

    /// What a script says when it is run.
    fn run(&self, name: &str, args: &[&str]) -> Vec<String> {
        let args = args.iter().map(|&arg| arg.into()).collect();
        self.host.run(name, args).unwrap();
        self.take_printed()
    }

    fn policy(&self, code: &str) -> ScriptPolicy {
        self.host.policy(&self.write("mine.rhai", code)).unwrap()
    }

    fn game(&self, name: &str, code: &str) {
        self.host.use_game(&self.write(&format!("{name}.rhai"), code)).unwrap();
    }

    fn ask(
        &self,
        policy: &ScriptPolicy,
        at: &str,
        memory: &mut Memory,
    ) -> Result<Move, PolicyError> {
        let turn = Turn { solver: &self.solver, dice: &mut Dice::new(1, 0), memory };
        policy.choose(&self.position(at), turn)
    }

    /// How a policy fails on 3 5 7.
    fn fault(&self, code: &str) -> ScriptError {
        match self.ask(&self.policy(code), "3 5 7", &mut None) {
            Err(PolicyError::Faulty(fault)) => inside(&fault),
            other => panic!("{code}: {other:?}"),
        }
    }
}

fn inside(fault: &Fault) -> ScriptError {
    fault.downcast_ref::<ScriptError>().unwrap().clone()
}

#[track_caller]
fn assert_says(error: &ScriptError, words: &str) {
    assert!(error.to_string().contains(words), "{error}\nshould say: {words}");
}

fn description(chosen: Move) -> Result<Option<String>, Fault> {
    Ok(chosen.described()?.step().description().map(String::from))
}

fn sources_in(folder: &std::path::Path) -> ScriptSources {
    ScriptSources { files: crate::machine::system::files(), folder: Some(folder.into()) }
}

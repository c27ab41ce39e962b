//! A script as a player.

use std::sync::{Arc, Mutex};

use rhai::Dynamic;

use super::api::read_move;
use super::error::{Entry, Problem, ScriptError};
use super::guard::CallSetup;
use super::memory::{MemoryChange, Remembered, SharedMemory, WorkingMemory};
use super::printed::Printed;
use super::program::Program;
use super::this::{self, ThisCall, UndoCopies, is_this_lost};
use super::values::ScriptPosition;
use crate::game::{Move, Position};
use crate::player::{Game, Memory, Policy, PolicyError, Side, Turn};
use crate::solver::{Halt, SolveError, Solver};
use crate::sync::lock;
use crate::text::printable;

/// It starts with a private copy of the script's stored memory, which its clones share.
#[derive(Clone)]
pub struct ScriptPolicy {
    name: String,
    program: Arc<Program>,
    memory: SharedMemory,
    undo_copies: Arc<Mutex<UndoCopies>>,
}

impl ScriptPolicy {
    pub(super) fn new(program: Arc<Program>, undo_copies: Arc<Mutex<UndoCopies>>) -> Self {
        Self {
            name: printable(&format!("{}{}", program.script.stem, program.script.written_args())),
            memory: WorkingMemory::copy_of(&program.script.address),
            undo_copies,
            program,
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// What finds this script again from any working folder.
    pub fn address(&self) -> &str {
        &self.program.script.address
    }

    /// False if it certainly remembers nothing, so that no file need be opened for it.
    pub fn may_remember(&self) -> bool {
        ["remember", "import"].iter().any(|word| self.program.script.text.contains(word))
    }

    /// Does some work with this in place of its memory, and gives what the work changed in it.
    pub fn with_memory<T>(
        &self,
        memory: Arc<Remembered>,
        work: impl FnOnce() -> T,
    ) -> (T, Vec<MemoryChange>) {
        let own = std::mem::replace(&mut *lock(&self.memory), WorkingMemory::starting_from(memory));
        let result = work();
        (result, std::mem::replace(&mut *lock(&self.memory), own).into_changes())
    }

    /// Makes a lost `this` again, by choosing the game's moves once more with the same dice. A move
    /// that it would not make now, such as an earlier opponent's, leaves no trace. What it prints
    /// and remembers meanwhile is dropped.
    pub fn rebuild_this(self, game: &Game, solver: &Solver) -> Result<Memory, PolicyError> {
        if !self.program.script.text.contains("this") {
            return Ok(None);
        }
        let (mut past, mut events) = (game.clone(), Vec::new());
        while is_this_lost(&past.memory()) {
            events.extend(past.rewind());
        }
        let mut memory = past.memory();
        for event in events.into_iter().rev() {
            if let Some(played) = event.played().filter(|played| played.side == Side::Opponent) {
                let mut after = memory.clone();
                let turn = Turn { solver, dice: &mut past.dice(), memory: &mut after };
                match Printed::capture(|| self.choose(past.position(), turn)).0 {
                    Ok(chosen) if chosen.to_string() == played.chosen.to_string() => memory = after,
                    Ok(_) => {}
                    Err(_) => {
                        solver.control().check()?;
                        break;
                    }
                }
            }
            past.record(event);
        }
        Ok(memory)
    }

    /// Gives the answer, and what the turn's memory should become.
    fn call(
        &self,
        entry: Entry,
        argument: Dynamic,
        turn: &mut Turn,
    ) -> Result<(Dynamic, Memory), PolicyError> {
        let (dice, memory) = (Some(&mut *turn.dice), Some(self.memory.clone()));
        let setup = CallSetup {
            dice,
            memory,
            args: self.program.script.args.clone(),
            ..CallSetup::default()
        };
        let call = ThisCall { program: &self.program, entry, argument, setup };
        this::call(call, turn.memory, &self.undo_copies).map_err(policy_error)
    }
}

impl Policy for ScriptPolicy {
    fn choose(&self, position: &Position, mut turn: Turn) -> Result<Move, PolicyError> {
        let argument = Dynamic::from(ScriptPosition::new(position.clone()));
        let (answer, after) = self.call(Entry::Choose, argument, &mut turn)?;
        let chosen = read_move(position, &answer).map_err(|problem| match problem {
            Problem::Inner(rules) => PolicyError::Solve(SolveError::Fault(Arc::new(rules))),
            problem => policy_error(self.program.error(Entry::Choose, problem)),
        })?;
        *turn.memory = after;
        Ok(chosen)
    }

    fn game_over(&self, won: bool, mut turn: Turn) -> Result<(), PolicyError> {
        if self.program.defines(Entry::GameOver) {
            drop(self.call(Entry::GameOver, won.into(), &mut turn)?);
        }
        Ok(())
    }

    fn keeps_state(&self) -> bool {
        self.program.keeps_state || lock(&self.memory).keeps_state
    }
}

/// A search that could not finish is no fault of the policy that asked for it.
fn policy_error(error: ScriptError) -> PolicyError {
    match *error.problem {
        Problem::Stopped => Halt::Stopped.into(),
        Problem::Solve(SolveError::Halt(halt)) => halt.into(),
        _ => PolicyError::Faulty(Arc::new(error)),
    }
}

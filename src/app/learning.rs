//! A policy's memory as a game goes forward and back. Undo takes back what was learnt, too.

use super::{App, CommandResult};
use crate::message::Learning;
use crate::player::{Opponent, Policy, PolicyError, Side, Turn};
use crate::script::{MemoryChange, Remembered, ScriptPolicy};

/// What one step changed in a script's memory.
#[derive(Clone)]
pub struct Learnt {
    pub address: String,
    /// The script's name, if the step was `forget`.
    pub forgot: Option<String>,
    changes: Vec<MemoryChange>,
}

impl Learnt {
    /// The changes that repeat it or reverse it, but for keys that have been changed since.
    fn changes(&self, memory: &Remembered, is_forward: bool) -> Vec<MemoryChange> {
        let all = self.changes.iter().map(|c| if is_forward { c.clone() } else { c.reversed() });
        all.filter(|change| memory.get(&change.key) == change.old.as_deref()).collect()
    }
}

impl App {
    /// Asks the game's opponent something. What it remembers meanwhile is kept, unless it fails.
    pub(super) fn ask_opponent<T>(
        &self,
        ask: impl FnOnce(&dyn Policy) -> Result<T, PolicyError>,
    ) -> Result<(T, Option<Learnt>), PolicyError> {
        let opponent = &self.game().opponent;
        let script = match opponent {
            Opponent::Script { address, .. } => self.host.policy(address).ok(),
            _ => None,
        };
        let Some(script) = script.filter(ScriptPolicy::may_remember) else {
            return Ok((ask(&*self.policy(opponent)?)?, None));
        };
        let address = script.address().to_owned();
        let (answer, changes) =
            self.memories.edit_in_game(&address, self.autosave.is_enabled, |memory| {
                let (answer, changes) = script.with_memory(memory, || ask(&script));
                let changes = if answer.is_ok() { changes } else { Vec::new() };
                (answer, changes)
            });
        Ok((answer?, (!changes.is_empty()).then_some(Learnt { address, forgot: None, changes })))
    }

    /// Tells a script how its game ended, if it just has.
    pub(super) fn tell_result(&mut self) {
        let game = self.game();
        let (Some(winner), Opponent::Script { .. }) = (game.winner(), &game.opponent) else {
            return;
        };
        let turn =
            Turn { solver: &self.solver, dice: &mut game.dice(), memory: &mut game.memory() };
        match self.ask_opponent(|policy| policy.game_over(winner == Side::Opponent, turn)) {
            Ok(((), learnt)) => self.games.add_learnt(learnt),
            Err(error) => self.send(Learning::GameOverFailed(error)),
        }
    }

    /// Repeats what a game taught, or takes it back. The steps are given oldest first.
    pub(super) fn relearn<'a>(
        &self,
        steps: impl IntoIterator<Item = &'a Learnt>,
        is_forward: bool,
    ) {
        let mut steps: Vec<_> = steps.into_iter().collect();
        if !is_forward {
            steps.reverse();
        }
        for step in steps {
            self.memories.edit_in_game(&step.address, self.autosave.is_enabled, |memory| {
                ((), step.changes(&memory, is_forward))
            });
        }
    }

    pub fn forget(&mut self, script: &ScriptPolicy) -> CommandResult {
        let ((), changes) = self.memories.edit_stored(script.address(), |memory| {
            let removal = |(key, old): (&str, &str)| MemoryChange {
                key: key.into(),
                old: Some(old.into()),
                new: None,
            };
            ((), memory.entries().map(removal).collect())
        })?;
        self.memories.tidy(script.address())?;
        let (name, entries) = (script.name().to_owned(), changes.len());
        if entries > 0 {
            let address = script.address().into();
            self.games.add_learnt(Some(Learnt { address, forgot: Some(name.clone()), changes }));
        }
        self.reply(Learning::Forgot { name, entries })
    }

    /// Takes back a `forget`, or does it again.
    pub(super) fn redo_forget(&self, step: &Learnt, is_forward: bool) -> CommandResult {
        let edit = |memory: std::sync::Arc<_>| ((), step.changes(&memory, is_forward));
        let entries = self.memories.edit_stored(&step.address, edit)?.1.len();
        let name = step.forgot.clone().unwrap_or_default();
        self.reply(match is_forward {
            true => Learning::Forgot { name, entries },
            false => Learning::Restored { name },
        })
    }

    /// After training, an undo of `forget` would mix two memories.
    pub fn make_forget_final(&mut self, address: &str) {
        self.games.drop_learnt(|step| step.forgot.is_some() && step.address == address);
    }
}

//! A policy's memory as a game goes forward and back. Undo takes back what was learnt, too.

use super::App;
use crate::message::Learning;
use crate::player::{Ending, Memory, Opponent, Policy, PolicyError, Side, Turn};
use crate::script::{MemoryChange, Remembered, ScriptPolicy, is_this_lost};

/// What one step changed in a script's memory.
#[derive(Clone)]
pub struct Learnt {
    pub address: String,
    pub changes: Vec<MemoryChange>,
}

impl Learnt {
    /// The changes that repeat it or reverse it, but for keys that have been changed since.
    pub fn changes(&self, memory: &Remembered, is_forward: bool) -> Vec<MemoryChange> {
        let all = self.changes.iter().map(|c| if is_forward { c.clone() } else { c.reversed() });
        all.filter(|change| memory.get(&change.key) == change.old.as_deref()).collect()
    }
}

impl App {
    /// What the opponent has in mind at this point of the game.
    pub(super) fn opponent_memory(&self) -> Result<Memory, PolicyError> {
        let (game, memory) = (self.game(), self.game().memory());
        if let Opponent::Script { address, .. } = &game.opponent
            && is_this_lost(&memory)
            && let Ok(script) = self.host.policy(address)
        {
            return script.rebuild_this(game, &self.solver);
        }
        Ok(memory)
    }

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
        Ok((answer?, (!changes.is_empty()).then_some(Learnt { address, changes })))
    }

    /// Tells a script how its game ended, if it just has.
    pub(super) fn tell_result(&mut self) {
        let game = self.game();
        let (Some(ending), Opponent::Script { .. }) = (game.ending(), &game.opponent) else {
            return;
        };
        let told = self.opponent_memory().and_then(|mut memory| {
            let turn = Turn { solver: &self.solver, dice: &mut game.dice(), memory: &mut memory };
            self.ask_opponent(|policy| {
                policy.game_over(ending == Ending::Won(Side::Opponent), turn)
            })
        });
        match told {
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
}

//! Commands that erase something outside the game, and how `undo` brings it back.

use std::sync::{Arc, Mutex};

use super::learning::Learnt;
use super::{App, CommandResult};
use crate::message::{Learning, Play, Storage};
use crate::player::Score;
use crate::script::{MemoryChange, ScriptPolicy};
use crate::store::SaveName;
use crate::sync::lock;

/// Each holds what is gone from its file just now, and its clones share that.
#[derive(Clone)]
pub enum Erasure {
    /// `forget`, with the script's name.
    Memory(String, Learnt),
    /// `score reset`.
    Score(Arc<Mutex<Score>>),
    /// `save` over an earlier one.
    Save(SaveName, Arc<Mutex<Vec<u8>>>),
}

/// The erasures since the last step in the explorer or a lesson. Only these come before that step
/// in the order of undo and redo.
#[derive(Default)]
pub struct ErasureCount {
    pub done: usize,
    pub undone: usize,
}

impl App {
    pub(super) fn note_erasure(&mut self, erasure: Erasure) {
        self.games.add_erasure(erasure);
        self.erasures_in_mode = ErasureCount { done: self.erasures_in_mode.done + 1, undone: 0 };
    }

    pub fn reset_score(&mut self) -> CommandResult {
        let erased = Arc::default();
        let before = self.erase_score(&erased);
        if !before.total.is_empty() {
            self.note_erasure(Erasure::Score(erased));
        }
        self.reply(Play::ScoreReset(before))
    }

    /// The stored score may hold games that another instance has played, so it is moved into
    /// `erased` only as the file is changed.
    fn erase_score(&mut self, erased: &Arc<Mutex<Score>>) -> Score {
        let shared = erased.clone();
        self.autosave
            .change_progress(move |progress| *lock(&shared) = std::mem::take(&mut progress.score));
        lock(erased).clone()
    }

    /// Takes back an erasure, or does it again. If a file cannot be written, it can be tried again.
    pub(super) fn revert_erasure(&mut self, erasure: Erasure, is_redo: bool) -> CommandResult {
        let result = self.restore_or_erase(erasure, is_redo);
        let ErasureCount { done, undone } = &mut self.erasures_in_mode;
        match (&result, is_redo) {
            (Ok(()), true) => (*done, *undone) = (*done + 1, undone.saturating_sub(1)),
            (Ok(()), false) => (*done, *undone) = (done.saturating_sub(1), *undone + 1),
            (Err(_), true) => drop(self.games.undo()),
            (Err(_), false) => drop(self.games.redo()),
        }
        result
    }

    fn restore_or_erase(&mut self, erasure: Erasure, is_redo: bool) -> CommandResult {
        match erasure {
            Erasure::Memory(name, step) => self.redo_forget(name, &step, is_redo),
            Erasure::Score(erased) if is_redo => {
                let before = self.erase_score(&erased);
                self.reply(Play::ScoreReset(before))
            }
            Erasure::Score(erased) => {
                self.autosave
                    .change_progress(move |progress| progress.score.add_earlier(&lock(&erased)));
                self.reply(Play::ScoreRestored)
            }
            Erasure::Save(name, other) => {
                self.home()?.swap_save(&name, &mut lock(&other))?;
                self.reply(Storage::SaveRestored { name, is_redo })
            }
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
        self.outbox.report(self.memories.tidy(script.address()).err());
        let (name, entries) = (script.name().to_owned(), changes.len());
        if entries > 0 {
            let address = script.address().into();
            self.note_erasure(Erasure::Memory(name.clone(), Learnt { address, changes }));
        }
        self.reply(Learning::Forgot { name, entries })
    }

    /// Takes back a `forget`, or does it again.
    fn redo_forget(&self, name: String, step: &Learnt, is_forward: bool) -> CommandResult {
        let edit = |memory: Arc<_>| ((), step.changes(&memory, is_forward));
        let entries = self.memories.edit_stored(&step.address, edit)?.1.len();
        self.reply(match is_forward {
            true => Learning::Forgot { name, entries },
            false => Learning::Restored { name },
        })
    }

    /// After training, an undo of `forget` would mix two memories.
    pub fn make_forget_final(&mut self, address: &str) {
        self.games
            .drop_erasures(|it| matches!(it, Erasure::Memory(_, step) if step.address == address));
    }
}

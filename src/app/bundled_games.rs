//! The games as nimvox comes with them, for tours and puzzles that are made for those rules.

use crate::game::{Fault, Registry, ScriptedGame};
use crate::script::{Host, bundled_source};

/// It passes over a script of the user's that has a bundled game's name.
pub(super) struct BundledGames<'a>(pub &'a Host);

impl Registry for BundledGames<'_> {
    fn find(&self, name: &str) -> Option<Result<ScriptedGame, Fault>> {
        Some(self.0.saved_game(name, bundled_source(name)?).map_err(Fault::from))
    }

    fn names(&self) -> Vec<String> {
        Vec::new()
    }
}

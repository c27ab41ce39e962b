//! The games as nimvox comes with them, for tours, puzzles and codes, which rely on those rules.

use super::{Host, bundled};
use crate::game::{Fault, Registry, ScriptedGame};

/// It passes over a script of the user's that has a bundled game's name.
pub struct BundledGames<'a>(pub &'a Host);

impl Registry for BundledGames<'_> {
    fn find(&self, name: &str) -> Option<Result<ScriptedGame, Fault>> {
        let (name, text) = bundled::games().find(|(known, _)| *known == name)?;
        Some(self.0.saved_game(name, text).map_err(Fault::from))
    }

    fn names(&self) -> Vec<String> {
        bundled::games().map(|(name, _)| name.into()).collect()
    }
}

//! What the words of a line may refer to just now.

use std::cell::OnceCell;

use super::words::Word;
use crate::game::{Position, Ruleset};

/// The names of scripts and players. Listing scripts reads a folder, so they are asked for only when needed.
pub trait ScriptNames {
    fn games(&self) -> Vec<String>;
    fn policies(&self) -> Vec<String>;
    fn has_player(&self, name: &str) -> bool;
}

/// A state of play on which a sentence's meaning may depend. A phrase names one as `@name`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Moment {
    /// The game is against this level, and is no challenge.
    Easy,
    Medium,
    Hard,
    Tour,
    /// The tour has asked for a number.
    TourQuiz,
    Drill,
    Exploring,
    /// A review is stepping through the game.
    Replay,
    SpeechOff,
    /// The game is between two people who have a score together.
    Friends,
    /// The position has a board.
    Board,
    /// The position has a graph.
    Graph,
    /// The position has pins that keep their numbers.
    Pins,
    /// Squares are named as `c1`, so `row` counts from 1.
    Letters,
}

pub struct Context<'a> {
    pub position: &'a Position,
    pub moments: Vec<Moment>,
    scripts: &'a dyn ScriptNames,
    games: OnceCell<Vec<String>>,
    policies: OnceCell<Vec<String>>,
}

impl<'a> Context<'a> {
    pub fn new(position: &'a Position, moments: Vec<Moment>, scripts: &'a dyn ScriptNames) -> Self {
        Self { position, moments, scripts, games: OnceCell::new(), policies: OnceCell::new() }
    }

    pub(super) fn games(&self) -> &[String] {
        let native = Ruleset::native_names().map(String::from);
        self.games.get_or_init(|| native.chain(self.scripts.games()).collect())
    }

    /// Is this word a game's name? "Nim" is too often said of the whole program to count, and
    /// "token" of a stick.
    pub(super) fn names_game(&self, word: &Word) -> bool {
        !word.is("nim|token") && self.games().contains(&word.text)
    }

    pub(super) fn is_player(&self, name: &str) -> bool {
        self.scripts.has_player(name)
    }

    pub(super) fn policies(&self) -> &[String] {
        self.policies.get_or_init(|| self.scripts.policies())
    }
}

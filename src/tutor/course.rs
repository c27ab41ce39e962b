//! What a tour can be about, and what its steps can ask for.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Course {
    Nim,
    Explorer,
    Kayles,
    Wythoff,
    Chomp,
    Cram,
    Fibonacci,
    Subtract,
}

impl Course {
    /// By the word that follows `tour`, which for a game is its name.
    pub fn named(word: &str) -> Option<Self> {
        serde_json::from_value(word.into()).ok()
    }

    /// Does it teach winning by copying? Other moves may win too, but leave nothing to copy.
    pub fn teaches_copying(self) -> bool {
        matches!(self, Self::Kayles | Self::Cram)
    }
}

/// What a command lets the player practise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skill {
    Status,
    Moves,
    Explain,
    Edit,
}

/// What completes a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Use(Skill),
    AnyMove,
    WinningMove,
    /// Winning moves to the end, with Hard answering.
    WinOut,
    Number(u64),
}

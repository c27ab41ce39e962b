//! The state of play at one moment. A copy is cheap, and can be read on any thread.

use std::sync::Arc;

use super::names::Names;
use crate::english::Question;
use crate::game::Position;
use crate::player::{Exploration, Game};
use crate::tutor::Lesson;

/// What moves and commands apply to. Outside `Playing`, the game is set aside.
#[derive(Clone)]
pub enum Mode {
    Playing,
    Exploring(Exploration),
    Learning(Lesson, Exploration),
}

impl Mode {
    pub fn exploration(&self) -> Option<&Exploration> {
        match self {
            Self::Playing => None,
            Self::Exploring(exploration) | Self::Learning(_, exploration) => Some(exploration),
        }
    }

    pub fn lesson(&self) -> Option<&Lesson> {
        if let Self::Learning(lesson, _) = self { Some(lesson) } else { None }
    }

    /// May the position's values be said unasked?
    pub fn shows_values(&self) -> bool {
        match self {
            Self::Playing => false,
            Self::Exploring(_) => true,
            Self::Learning(lesson, _) => !lesson.hides_values(),
        }
    }
}

/// What is running, apart from the command that is looking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Idle,
    Command,
    OpponentThinking,
    /// A command is being recorded or recognised.
    Listening,
}

/// How much is said and drawn.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub brief: bool,
    pub pictures: bool,
    /// Are squares named as `c1`?
    pub letters: bool,
}

impl Style {
    pub const BRIEF: Self = Self { brief: true, pictures: false, letters: false };
}

#[derive(Clone)]
pub struct Snapshot {
    pub game: Game,
    pub mode: Mode,
    pub activity: Activity,
    pub style: Style,
    pub is_speech_off: bool,
    /// Is a review stepping through the game?
    pub is_replaying: bool,
    pub names: Arc<Names>,
    /// Any change to the state of play closes it.
    pub question: Option<Question>,
}

impl Snapshot {
    pub fn position(&self) -> &Position {
        self.mode.exploration().map_or_else(|| self.game.position(), Exploration::position)
    }

    /// The position that the game or the exploring began from.
    pub fn origin(&self) -> &Position {
        self.mode.exploration().map_or_else(|| self.game.start(), Exploration::origin)
    }

    pub fn in_lesson(&self) -> bool {
        self.mode.lesson().is_some()
    }

    pub fn is_thinking(&self) -> bool {
        self.activity == Activity::OpponentThinking
    }
}

//! Why a command failed.

use super::{Suggestions, listen};
use crate::english::{Doubt, Unclear};
use crate::game::{Fault, Move, MoveError, NotationError, Position};
use crate::player::{PersonName, PolicyError};
use crate::script::ScriptError;
use crate::solver::{Halt, SolveError};
use crate::store::StoreError;
use crate::store::code::ShareError;
use crate::store::settings::Key;
use crate::text::TextError;

#[derive(Clone, Debug, derive_more::From)]
pub enum Refusal {
    Line(TextError),
    /// With a form of the command that works.
    Number(TextError, &'static str),
    /// The arguments do not fit.
    Usage {
        name: &'static str,
        takes: &'static str,
        example: String,
        /// The first word that has no place in them.
        stray: Option<String>,
    },
    /// Stands for `Usage` or `Number` until the command is known.
    #[from(TextError)]
    Arguments(Option<TextError>),
    /// Stands for `Usage` in the same way, with arguments that would work now.
    Missing(String),
    UnknownCommand {
        word: String,
        nearest: Option<&'static str>,
    },
    Ambiguous {
        word: String,
        candidates: Vec<&'static str>,
    },
    TypeInFull(&'static str),
    Unclear(Unclear, Suggestions),
    /// This line, as it would be typed, is run only after a yes.
    Offer(String, Doubt),
    /// The line asked whether this move may be made.
    MayPlay(Box<Move>),
    /// A save needs one.
    WhatName,
    UnknownTopic {
        word: String,
        nearest: Option<&'static str>,
    },
    UnknownSetting {
        word: String,
        nearest: Option<&'static str>,
    },
    UnknownBundled {
        word: String,
        nearest: Option<String>,
    },
    UnknownOpponent {
        word: String,
        nearest: &'static str,
    },
    WrongValue(Key),
    BadPersonName,
    /// A friend was named by someone who has no name.
    WhoAreYou,
    OwnOpponent,
    /// No script has this name. After a yes, it is a new player's.
    MayBeFriend(PersonName),
    /// The name is nearly a player's. After a yes, it is a new player's.
    MayBePlayer {
        name: PersonName,
        alike: PersonName,
    },
    NoPlayer(PersonName),
    NameTaken(PersonName),
    /// So they cannot be removed.
    PlayingNow(PersonName),
    NotSeated(PersonName),
    /// For everyone's progress.
    WhichFile,
    #[from]
    Code(ShareError),
    #[from]
    Notation(NotationError),
    /// With the nearest legal moves.
    Move(MoveError, Vec<Move>),
    #[from(SolveError, Fault, Halt)]
    Solve(SolveError),
    #[from]
    Script(ScriptError),
    #[from]
    Store(StoreError),
    #[from]
    Listen(listen::ListenFault),
    /// The opponent could not move.
    Opponent(PolicyError),
    /// A match or an audit could not go on, at this position if it is known.
    Policy(PolicyError, Option<Position>),
    GameOver,
    ExplorationOver,
    NoMovesLeft,
    NotYourTurn {
        thinking: bool,
    },
    NothingToUndo,
    NothingToRedo,
    NothingToRetry,
    NothingToJudge,
    NothingPreviewed,
    NothingToRepeat,
    NothingMore,
    NoSuchEntry {
        count: u128,
        list: &'static str,
    },
    /// A number is out of range, with a form of the command that works.
    OutOfRange(MoveError, String),
    NoPiles,
    NoBoard,
    NoGraph,
    OnlyGraphsAsSvg,
    GraphTooLargeToDraw,
    /// With a form of the command that works.
    WhichPart(String),
    EditInGame,
    NotExploring,
    AlreadyInGame,
    NotInGame,
    NotInLesson,
    /// With the number of the furthest challenge that can be played.
    NotReached {
        next: u64,
    },
    NoSuchChallenge,
    NoSuchMistake {
        count: usize,
    },
    /// A step out of a game of this many moves: before its start, or past its end.
    NoSuchStep {
        count: usize,
        is_before: bool,
    },
    SeriesLength,
    NoPeriod(String),
    /// This command was given this game with these numbers, which are too many for it.
    NeedsLetters(&'static str, String, Vec<u64>),
    #[from]
    Unfit(UnfitValue),
    TooManyGames(u64),
    TooManyPolicies(usize),
    HumanPolicy,
    /// This level was named where a script that learns belongs.
    CannotLearn(String),
    CodeTooLong,
    NoTerminal,
    NoScreen,
    /// The page's worker trapped, and has been replaced.
    TooMuchForBrowser,
    /// A bug, caught before it could end the program.
    Internal,
}

/// A script's value cannot be exported at all, or not as this kind of file.
#[derive(Clone, Copy, Debug)]
pub enum UnfitValue {
    NoRows,
    BFile,
    Picture,
}

impl Refusal {
    /// Did it come from Ctrl-C?
    pub fn is_stop(&self) -> bool {
        let stopped = |fault: &Fault| fault.downcast_ref().is_some_and(ScriptError::is_stop);
        match self {
            Self::Script(error) => error.is_stop(),
            Self::Store(StoreError::Stopped) | Self::Listen(listen::ListenFault::Stopped) => true,
            Self::Notation(NotationError::Fault(fault))
            | Self::Move(MoveError::Fault(fault), _)
            | Self::Code(ShareError::Rules(fault))
            | Self::Opponent(PolicyError::Faulty(fault))
            | Self::Policy(PolicyError::Faulty(fault), _) => stopped(fault),
            Self::Solve(error)
            | Self::Opponent(PolicyError::Solve(error))
            | Self::Policy(PolicyError::Solve(error), _) => match error {
                SolveError::Fault(fault) => stopped(fault),
                _ => matches!(error, SolveError::Halt(Halt::Stopped)),
            },
            _ => false,
        }
    }
}

impl From<MoveError> for Refusal {
    fn from(error: MoveError) -> Self {
        Self::Move(error, Vec::new())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::script::Problem;

    #[test]
    fn a_stopped_script_is_a_stop_wherever_it_was_running() {
        for (problem, is_stop) in [(Problem::Stopped, true), (Problem::Overflow, false)] {
            let fault: Fault = Arc::new(ScriptError { place: None, problem: Box::new(problem) });
            let refusals = [
                Refusal::Notation(NotationError::Fault(fault.clone())),
                Refusal::Move(MoveError::Fault(fault.clone()), Vec::new()),
                Refusal::Opponent(PolicyError::Faulty(fault.clone())),
                Refusal::Policy(PolicyError::Faulty(fault.clone()), None),
                Refusal::Solve(SolveError::Fault(fault)),
            ];
            for refusal in refusals {
                assert_eq!(refusal.is_stop(), is_stop, "{refusal:?}");
            }
        }
    }
}

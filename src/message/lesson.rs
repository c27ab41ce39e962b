//! Tours, drills, reviews and the ladder.

use crate::game::{Move, Position};
use crate::player::{Actor, Game, Played};
use crate::tutor::{
    Appraisal, Blunder, Challenge, Course, LadderProgress, Reason, Round, Strategy, Tour,
};

/// A `Reason` or an `Appraisal` is about what a move leaves, unless no move is named.
pub enum Teaching {
    TourOpened(Course),
    TourResumed(Course),
    Step {
        tour: Tour,
        position: Position,
        /// Has the player just been working on this very position?
        is_known: bool,
    },
    Reminder(Tour),
    StepRight(Tour, Reason),
    TryAgain(Tour, Reason),
    YourTurn(Position),
    BeatHard,
    MexAnswer {
        is_right: bool,
    },
    TourFinished(Course),
    TourLeft,

    DrillOpened {
        level: u64,
        /// A position of its game.
        example: Position,
    },
    Question(Position),
    /// Help with Nim that stops short of the answer.
    Nudge(Reason),
    RightMove(Appraisal),
    RightThatNoneWins(Appraisal),
    WrongMove(Appraisal),
    WrongThatNoneWins,
    WinningAnswer(Move, Appraisal),
    NoneAnswer(Appraisal),
    DrillScore {
        round: Round,
        new_level: Option<u64>,
    },
    DrillLeft {
        right: u64,
        asked: u64,
    },
}

pub enum Review {
    /// With the idea that the first mistake missed, unless the game is Nim.
    Mistakes(Game, Vec<Blunder>, Option<Vec<Strategy>>),
    /// Against best play, the player could not have won this game.
    LostFromStart(Game),
    BeforeMistake {
        number: u64,
        by: Actor,
        played: Played,
    },
    HowToRetry,
    /// `count` is the number of moves in the game.
    AtStart {
        count: usize,
    },
    AfterMove {
        number: usize,
        count: usize,
        by: Actor,
        played: Played,
        is_mistake: bool,
    },
    HowToStep,
}

pub enum Ladder {
    Won {
        challenge: Challenge,
        progress: LadderProgress,
    },
    /// No challenge is left to win.
    Climbed(LadderProgress),
    Offered(LadderProgress),
    List(LadderProgress),
    /// A mistake has been made, and Hard will not make one.
    CannotBeWon,
    /// Another opponent has taken over a challenge.
    Left,
}

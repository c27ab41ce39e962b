//! Tours, drills, reviews and the ladder.

use crate::game::{Move, Outcome, Position};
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
    /// The step again, in easier words.
    Simpler(Tour, Position),
    /// Just what to do, when even those were not enough. It has a move if the step wants one.
    Together(Tour, Option<Move>),
    Reminder(Tour),
    /// A move won, but not by copying as this one does.
    NotTheCopy(Move),
    /// The same in the last game, which goes on.
    CopyingLeft,
    StepRight(Tour, Reason),
    TryAgain(Tour, Reason),
    YourTurn(Position),
    BeatHard(Course),
    MexAnswer {
        is_right: bool,
    },
    TourFinished(Course),
    /// Which step this is, and what it asks for.
    Progress(Tour),
    NoTour,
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
        /// The win or the draw that it threw away.
        thrown: Option<Outcome>,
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

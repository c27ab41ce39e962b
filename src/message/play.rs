//! The course of a game, and of exploring.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::snapshot::Snapshot;
use crate::game::graph::Vertex;
use crate::game::shape::{Shape, Square};
use crate::game::{GraphPart, Layout, Move, Nimber, Outcome, Position, Rule};
use crate::player::{Actor, Ending, Event, Feat, Game, Opponent, Played, Score, Series, Tallies};
use crate::store::PlayerProgress;

pub enum Play {
    /// Which game it is, and against whom.
    Opening(Game),
    Resumed {
        moves: usize,
    },
    BackTo(WhichGame),
    /// A legal move, to show the notation by.
    HowToMove(Move),
    Moved {
        by: Actor,
        played: Played,
    },
    /// A move that came in a code, and so is news whoever made it.
    Arrived {
        by: Actor,
        played: Played,
    },
    /// The position of an unfinished game, and whose turn it is.
    Turn(Game),
    /// The same, for a player who has just heard the moves that led here.
    TurnAfterMove(Game),
    /// The computer is about to move here.
    ComputerNext(Position),
    GameOver {
        winner: Actor,
        cause: Cause,
    },
    /// A position has come up a third time.
    Drawn,
    OpponentIs(Opponent),
    OpponentChosen {
        opponent: Opponent,
        is_set_aside: bool,
    },
    Preview {
        played: Played,
        after: Position,
        ends: bool,
    },
    Hint {
        chosen: Move,
        outcome: Outcome,
    },
    Undone(Vec<Event>),
    Redone(Vec<Event>),
    Feat(Feat),
    /// What can follow a finished game: with its series, if it is in one.
    WhatNext(Option<Series>, Opponent),
    /// No game was named for random starts, and a sum of different games is in hand.
    RandomIsNim,
    SeriesResumed,
    SeriesLeft,
    Score(Box<PlayerProgress>),
    ScoreOfGame(String, Tallies),
    /// With the score as it was.
    ScoreReset(Score),
    ScoreRestored,
    Goodbye,
}

pub enum WhichGame {
    Earlier,
    Later,
    Own,
}

/// How a game ended.
pub enum Cause {
    Resigned(Actor),
    LastStick(Actor),
    LastMove(Actor),
}

impl Play {
    pub fn moved(played: Played, opponent: &Opponent) -> Self {
        Self::Moved { by: Actor::new(played.side, opponent), played }
    }

    /// Whose turn it is, or how the game ended.
    pub fn standing(game: &Game) -> Self {
        let winner = match game.ending() {
            None => return Self::Turn(game.clone()),
            Some(Ending::Drawn) => return Self::Drawn,
            Some(Ending::Won(winner)) => winner,
        };
        let (position, actor) = (game.position(), |side| Actor::new(side, &game.opponent));
        let last = actor(if position.rule() == Rule::Misere { winner.other() } else { winner });
        let cause = match game.events().last() {
            Some(Event::Resigned(side)) => Cause::Resigned(actor(*side)),
            _ if position.is_nim() => Cause::LastStick(last),
            _ => Cause::LastMove(last),
        };
        Self::GameOver { winner: actor(winner), cause }
    }
}

/// What a command that only looks has found.
pub enum Look {
    Status(Snapshot),
    LastMoves(Snapshot),
    History(Snapshot),
    Picture(Position),
    Pile {
        number: u64,
        has: u64,
        pins: Option<RangeInclusive<u64>>,
    },
    Pin {
        number: u64,
        stands: bool,
    },
    /// Of one vertex, or else of each.
    Neighbours(GraphPart, Option<Vertex>),
    Row(Shape, u32),
    Column(Shape, u32),
    ScriptedRow(Arc<Layout>, u32),
    ScriptedColumn(Arc<Layout>, u32),
    Square(SeenSquare),
    /// The squares that share an edge with one.
    Around(Vec<(Direction, SeenSquare)>),
}

pub struct SeenSquare {
    pub at: Square,
    pub holds: SquareHolds,
}

#[derive(Clone)]
pub enum SquareHolds {
    /// It is filled, and so may be removed.
    Filled,
    Removed,
    /// A scripted game's word for it, or "".
    Word(String),
}

#[derive(Clone, Copy)]
pub enum Direction {
    Above,
    Left,
    Right,
    Below,
}

pub enum Explore {
    Opened(Position),
    Standing(Position, QuickValue),
    /// With a legal move, to show the notation by.
    NextSteps(Option<Move>),
    Toggled {
        square: Square,
        filled: bool,
    },
    AllSet {
        filled: bool,
    },
    Restored,
    Picked {
        number: u64,
        count: usize,
    },
    Undone,
    Redone,
}

/// What is said of an explored position's value without being asked.
#[derive(Clone, Copy)]
pub enum QuickValue {
    Over,
    Solved {
        nimber: Nimber,
        wins: bool,
    },
    Infinite(Outcome),
    /// Under misère, where the normal-play nimber would take longer.
    Outcome {
        wins: bool,
    },
    /// In a review, which keeps nimbers for those who ask.
    Verdict(Outcome),
    /// It would take more than a moment.
    Unsolved,
    /// Saying would spoil a lesson.
    Hidden,
}

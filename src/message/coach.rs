//! Clues, verdicts on moves, and the ideas behind them.

use crate::game::{Move, Outcome, Position, Rule};
use crate::player::Actor;
use crate::solver::Value;
use crate::tutor::{Appraisal, Focus, Strategy};

/// A list of ideas is empty where no simple one is known.
pub enum Coach {
    Clue {
        outcome: Outcome,
        step: Clue,
    },
    Judged(Judgement),
    Refuted(Box<Refutation>),
    /// What follows is about this question of a drill, and not the one now asked.
    AboutMissed(Position),
    /// The game is over, under this rule.
    Ended(Rule),
    /// Help with a drill's question. Where to look is told only for want of an idea.
    Nudge(Vec<Strategy>, Option<Focus>),
    GameIdeas(Vec<Strategy>),
    Explained {
        found: Box<Reasoning>,
        /// Only for JSON.
        value: Option<Box<Value>>,
        /// Is it the current position, and not one that was named?
        is_in_hand: bool,
    },
}

pub enum Clue {
    Outcome,
    Idea(Vec<Strategy>),
    /// `None` if every move loses.
    Where(Option<Focus>),
    Move(Move),
}

pub struct Judgement {
    pub chosen: Move,
    /// `None` if it has not been played.
    pub by: Option<Actor>,
    /// For its maker.
    pub outcome: Outcome,
    /// That of the best move there.
    pub best: Outcome,
    /// Was the question whether the move is bad, so that yes and no change places?
    pub asks_if_bad: bool,
}

/// Why a move loses.
pub struct Refutation {
    pub chosen: Move,
    pub after: Position,
    pub left: Appraisal,
    /// `None` if the move ends the game.
    pub reply: Option<Move>,
}

/// Why an unfinished position of some other game than Nim is won, drawn or lost.
pub struct Reasoning {
    pub ideas: Vec<Strategy>,
    pub here: Appraisal,
    /// The winning move, or any move if all lose, and what it leaves.
    pub line: Option<(Move, Appraisal)>,
}

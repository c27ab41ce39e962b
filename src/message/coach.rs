//! Clues, verdicts on moves, and the ideas behind them.

use crate::game::Move;
use crate::player::Actor;
use crate::solver::Value;
use crate::tutor::{Appraisal, Focus, Strategy};

/// A list of ideas is empty where no simple one is known.
pub enum Coach {
    Clue {
        can_win: bool,
        step: ClueStep,
    },
    Judged(Judgement),
    /// Help with a drill's question. Where to look is told only for want of an idea.
    Nudge(Vec<Strategy>, Option<Focus>),
    GameIdeas(Vec<Strategy>),
    Explained {
        found: Box<Reasoning>,
        /// Only for JSON.
        value: Option<Value>,
        /// Is it the current position, and not one that was named?
        is_in_hand: bool,
    },
}

pub enum ClueStep {
    Outcome,
    Idea(Vec<Strategy>),
    /// `None` if no move wins.
    Where(Option<Focus>),
    Move(Move),
}

pub struct Judgement {
    pub chosen: Move,
    /// `None` if it has not been played.
    pub by: Option<Actor>,
    pub wins: bool,
    /// Did any move win there?
    pub could_win: bool,
    /// Was the question whether the move is bad, so that yes and no change places?
    pub asks_if_bad: bool,
}

/// Why an unfinished position of some other game than Nim is won or lost.
pub struct Reasoning {
    pub ideas: Vec<Strategy>,
    pub here: Appraisal,
    /// The winning move, or any move if none wins, and what it leaves.
    pub line: Option<(Move, Appraisal)>,
}

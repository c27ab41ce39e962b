//! Nimbers, outcomes, tables and periods: exact, cancellable and within a memory budget.

/// Defines methods that are always inlined, so that they take on the caller's target features.
macro_rules! inlined {
    ($($method:item)*) => { $(#[inline(always)] $method)* };
}

mod arena;
mod bits;
mod board;
mod cache;
mod census;
mod claims;
pub mod control;
mod explain;
mod family;
mod graph;
mod heap;
mod loops;
mod memo;
mod misere;
pub mod nim;
mod on_graphs;
mod outcome;
mod piece_search;
mod scripted;
mod sequence;
mod series;
mod strategy;
#[cfg(test)]
mod testing;
mod token;
mod turns;

use std::sync::{Arc, Mutex};
use std::time::Duration;

pub use census::Census;
pub use control::{Budget, Control, Halt, Progress, WorkBudget};
pub use explain::{Explanation, Value};
pub use family::Piece;
pub use heap::{Period, PeriodSearch, seen_in};
pub use misere::{
    CanonicalForm, Copies, Element, FormNode, Genus, HeapElements, MisereReason, MisereValue,
    NimberTime, Quotient, SmallestEquals, Tameness, Unfinished,
};
pub use sequence::Summary;
pub use series::{MAX_TABLE_SIDE, MAX_TABLE_VALUES};

use crate::game::shape::{BoardKind, Shape};
use crate::game::{
    Fault, MAX_LIST, Move, Nimber, NotationError, Outcome, Part, Position, Rule, with_family,
};
use crate::sync::lock;
use family::Solve;
use memo::Memo;

/// Why there is no answer.
#[derive(Clone, Debug, derive_more::From)]
pub enum SolveError {
    #[from]
    Halt(Halt),
    /// A game can come back to a position, and the method is for games that end. Under normal
    /// play, `loops` takes over.
    Loops,
    /// The same from a misère search. Each state leads to the next, and the last is the first again.
    Cycle(Vec<Part>),
    /// A move splits this state, and one of the pieces loops.
    SplitLoops(Box<Part>),
    NoFiniteNimber,
    WrongCanonical(Box<WrongCanonical>),
    /// There are too many moves to list.
    TooManyMoves(u128),
    /// A game went on for this many moves and had not ended.
    TooLong(usize),
    /// A misère quotient is infinite or too large, from this heap on if it is one of heaps.
    NoQuotient {
        why: Unfinished,
        heap: Option<u64>,
    },
    /// No quotient has the genus, and the heaps are too large to search.
    GenusOutOfReach,
    /// A canonical form holds too many games to find.
    FormTooLarge,
    /// Some values of its letters make no position of a sequence or a table.
    NoPosition(Box<NotationError>),
    TableTooLarge,
    /// A graph to be searched has more vertices than this limit.
    TooManyVertices(usize),
    /// The same of its edges, under misère.
    TooManyEdges(usize),
    /// The search of a graph met a nimber above this limit.
    NimberTooLarge(u32),
    #[from]
    Fault(Fault),
}

impl From<NotationError> for SolveError {
    fn from(error: NotationError) -> Self {
        match error {
            NotationError::Fault(fault) => Self::Fault(fault),
            other => Self::NoPosition(Box::new(other)),
        }
    }
}

/// A script's `canonical` gave other states for this one, and the two have these nimbers.
#[derive(Clone, Debug)]
pub struct WrongCanonical {
    pub state: Part,
    pub canonical: Vec<Part>,
    pub nimbers: [Nimber; 2],
}

/// Every legal move, unless there are more than a list may hold.
pub fn list_moves<T>(position: &Position, wrap: fn(Move) -> T) -> Result<Vec<T>, SolveError> {
    let moves = position.moves()?;
    match moves.count() {
        count if count > MAX_LIST as u128 => Err(SolveError::TooManyMoves(count)),
        _ => Ok(moves.iter().map(wrap).collect()),
    }
}

/// A handle on one memo. Clones share it.
#[derive(Clone)]
pub struct Solver {
    shared: Arc<SharedMemo>,
    control: Control,
}

struct SharedMemo {
    budget: Mutex<Budget>,
    memo: Mutex<Memo>,
    /// Held during a search by a thread that is in `taking_turns`.
    turn: Mutex<()>,
}

impl Solver {
    pub fn new(budget: Budget) -> Self {
        let budget = Mutex::new(budget);
        Self {
            shared: Arc::new(SharedMemo { budget, memo: Mutex::default(), turn: Mutex::default() }),
            control: Control::default(),
        }
    }

    pub fn control(&self) -> &Control {
        &self.control
    }

    /// A handle on the same memo, whose own work is stopped when the time is up.
    fn with_deadline(&self, time: Duration) -> Self {
        Self { shared: self.shared.clone(), control: self.control.with_deadline(time) }
    }

    pub fn budget(&self) -> Budget {
        *lock(&self.shared.budget)
    }

    pub fn set_budget(&self, budget: Budget) {
        *lock(&self.shared.budget) = budget;
        let mut memo = lock(&self.shared.memo);
        if memo.memory() > budget.memory {
            *memo = Memo::default();
        }
    }

    /// The normal-play value: by Sprague and Grundy, the nim-sum of the parts' values. For a
    /// position that may loop, see `worth`.
    pub fn nimber(&self, position: &Position) -> Result<Nimber, SolveError> {
        position.parts().iter().map(|part| self.part_nimber(part)).sum()
    }

    fn part_nimber(&self, part: &Part) -> Result<Nimber, SolveError> {
        with_family!(part, part => part.nimber(self))
    }

    /// For the player to move, under the position's own rule.
    pub fn outcome(&self, position: &Position) -> Result<Outcome, SolveError> {
        match position.rule() {
            Rule::Normal => match self.is_normal_win(position) {
                Err(SolveError::Loops) => Ok(self.worth(position)?.outcome()),
                is_win => is_win.map(Outcome::decisive),
            },
            Rule::Misere => self.is_misere_win(position).map(Outcome::decisive),
        }
    }

    /// Can the player to move force a win? If not, the position may be lost or drawn.
    pub fn is_win(&self, position: &Position) -> Result<bool, SolveError> {
        Ok(self.outcome(position)? == Outcome::Win)
    }

    pub fn census(&self, kind: BoardKind, board: Shape) -> Result<Census, SolveError> {
        self.with_budget(|budget| Ok(census::census(kind, board, budget)?))
    }
}

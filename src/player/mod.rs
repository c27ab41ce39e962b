//! Who plays: policies, the three levels, a game in progress, matches and audits.

mod alike_piles;
mod audit;
mod contest;
mod dice;
mod exploration;
mod game;
mod level;
mod luck;
mod person;
mod pile_index;
mod playout;
mod repetition;
mod score;
mod series;
mod shared_list;
mod side;
mod starts;
mod tournament;
mod training;

use std::any::Any;
use std::sync::Arc;

pub use audit::{Audit, Mistake, audit};
pub use contest::{Contest, contest, match_games};
pub use dice::Dice;
pub use exploration::Exploration;
pub use game::{Event, Game, Played, Purpose};
pub use level::Level;
pub use luck::NoMargin;
pub use person::{PersonName, Rivals};
pub use playout::FinishedGame;
pub use score::{Feat, Finish, Score, Tallies, Tally};
pub use series::Series;
pub use shared_list::SharedList;
pub use side::{Actor, Ending, Opponent, Seats, Side};
pub use starts::{Starts, random_start};
pub use tournament::{Pair, Tournament};
pub use training::{Stretch, Training};

use crate::game::{Fault, Move, Position};
use crate::solver::{SolveError, Solver};

/// What a policy remembers during one game. Undo keeps the old ones, and each must go on meaning
/// what it meant, so a policy replaces it at each move.
pub type Memory = Option<Arc<dyn Any + Send + Sync>>;

/// All that a policy may use besides the position.
pub struct Turn<'a> {
    pub solver: &'a Solver,
    pub dice: &'a mut Dice,
    pub memory: &'a mut Memory,
}

pub trait Policy: Send + Sync {
    /// A legal move in a position that is not over.
    fn choose(&self, position: &Position, turn: Turn) -> Result<Move, PolicyError>;

    /// Called once when a game ends. Neither side has won a drawn game.
    fn game_over(&self, _won: bool, _turn: Turn) -> Result<(), PolicyError> {
        Ok(())
    }

    /// Might its games so far have depended on one another, as a learner's do?
    fn keeps_state(&self) -> bool {
        false
    }

    /// The built-in level that this is, if it is one.
    fn level(&self) -> Option<Level> {
        None
    }
}

#[derive(Clone, Debug)]
pub enum PolicyError {
    /// The search was stopped or could not finish, or the game's own rules failed.
    Solve(SolveError),
    /// The policy itself went wrong.
    Faulty(Fault),
    NoMove,
}

impl<E: Into<SolveError>> From<E> for PolicyError {
    fn from(error: E) -> Self {
        Self::Solve(error.into())
    }
}

//! Playing positions.

use super::deep::Deep;
use super::error::Error;
use super::position::{Move, Position};

type Choose = Box<dyn FnMut(&Position) -> Result<Move, Error> + Send>;

/// A level or a script, with its randomness and what it remembers.
/// [`Solver::player`](crate::Solver::player) makes one.
///
/// It shares that solver's memo, budget and canceller, and may outlive it. It has a thread of its
/// own until it is dropped.
pub struct Player(pub(super) Deep<Choose>);

impl Player {
    /// A legal move. A finished position is refused.
    pub fn choose(&mut self, position: &Position) -> Result<Move, Error> {
        let position = position.clone();
        self.0.with(move |choose| choose(&position))
    }
}

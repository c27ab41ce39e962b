//! Rules and notation: positions, legal moves and who has won.

mod board;
mod custom;
mod error;
pub mod heap_rule;
mod heaps;
mod moves;
mod nim;
mod notation;
mod position;
pub mod shape;
mod take;

pub use board::{parse_size, parse_square};
pub use custom::{CustomGame, Fault, NoGames, Registry, Rules, State};
pub use error::{MoveError, NotationError};
pub use heaps::HeapGame;
pub use moves::{Move, Step, is_move};
pub use notation::{Family, is_reserved};
pub use position::{Part, Position, Rule};
pub use take::Take;

/// The most piles or parts in a position.
pub const MAX_PILES: usize = 10_000;
/// The most entries in any list.
pub const MAX_LIST: usize = 100_000;

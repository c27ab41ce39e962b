//! The library's public face. It wraps the inner types, so that those are free to change.

mod cancel;
mod deep;
mod error;
mod misere;
mod period;
mod player;
mod position;
mod session;
mod solver;

pub use cancel::Canceller;
pub use error::{Error, ErrorKind};
pub use misere::{Genus, Quotient};
pub use period::Period;
pub use player::Player;
pub use position::{Move, Position};
pub use session::{Reply, Session};
pub use solver::Solver;

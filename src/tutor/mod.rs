//! Tours, reviews and drills, as plain state.

mod drill;
mod review;
mod tour;

pub use drill::{DrillProgress, Question};
pub use review::{Blunder, Reason, reason, review};
pub use tour::{Course, ELL, Goal, Stage, Tour};

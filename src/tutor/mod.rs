//! Tours, reviews, drills and the ladder, as plain state.

mod drill;
mod ladder;
mod lesson;
mod review;
mod rounds;
mod tour;

pub use drill::{DrillProgress, DrillQuestion};
pub use ladder::{Challenge, Idea, LadderProgress};
pub use lesson::Lesson;
pub use review::{Blunder, Reason, reason, review};
pub use rounds::{Drill, Round};
pub use tour::{Course, ELL, Goal, Skill, Stage, Tour, TourPlace};

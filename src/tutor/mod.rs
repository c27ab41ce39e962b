//! Tours, reviews, drills, the ladder and the daily puzzle, as plain state.

mod course;
mod daily;
mod drill;
mod game_tours;
mod ladder;
mod lesson;
mod review;
mod rounds;
mod streak;
mod tour;

pub use course::{Course, Goal, Skill};
pub use daily::daily_start;
pub use drill::{DrillProgress, DrillQuestion};
pub use game_tours::GameStage;
pub use ladder::{Challenge, Idea, LadderProgress, symmetric_move};
pub use lesson::Lesson;
pub use review::{Blunder, Reason, reason, review};
pub use rounds::{Drill, Round};
pub use streak::{DailyProgress, DailyResult};
pub use tour::{ELL, Stage, Tour, TourPlace};

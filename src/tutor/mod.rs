//! Ideas, tours, reviews, drills, the ladder and the daily puzzle, as plain state.

mod appraisal;
mod course;
mod daily;
mod drill;
mod focus;
mod game_tours;
mod insight;
mod ladder;
mod lesson;
mod review;
mod rounds;
mod strategy;
mod streak;
mod tour;

pub use appraisal::{Appraisal, Reason, appraise, outcome, reason, taught_move};
pub use course::{Course, Goal, Skill};
pub use daily::daily_start;
pub use drill::{DrillProgress, DrillQuestion};
pub use focus::{Focus, focus};
pub use game_tours::GameStage;
pub use insight::{Insight, Mirror, PileTable, SafePiles, fibonacci_parts, insight, safe_pair};
pub use ladder::{Challenge, Idea, LadderProgress, symmetric_move};
pub use lesson::Lesson;
pub use review::{Blunder, review};
pub use rounds::{Drill, Round};
pub use strategy::{Strategy, game_ideas, ideas, scripted_ideas};
pub use streak::{DailyProgress, DailyResult};
pub use tour::{ELL, Stage, Tour, TourPlace};

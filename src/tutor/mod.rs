//! Ideas, tours, reviews, drills and the ladder, as plain state.

mod appraisal;
mod drill;
mod focus;
mod insight;
mod ladder;
mod lesson;
mod review;
mod rounds;
mod strategy;
mod tour;

pub use appraisal::{Appraisal, Reason, appraise, can_win, reason, taught_move};
pub use drill::{DrillProgress, DrillQuestion};
pub use focus::{Focus, focus};
pub use insight::{Insight, Mirror, PileTable, SafePiles, fibonacci_parts, insight, safe_pair};
pub use ladder::{Challenge, Idea, LadderProgress};
pub use lesson::Lesson;
pub use review::{Blunder, review};
pub use rounds::{Drill, Round};
pub use strategy::{Strategy, game_ideas, ideas, scripted_ideas};
pub use tour::{Course, ELL, Goal, Skill, Stage, Tour, TourPlace};

//! The daily puzzle.

use crate::tutor::DailyResult;

pub enum Daily {
    SolvedBefore,
    Solved,
    /// So it does not add to the streak.
    SolvedOnAnotherDay,
    Lost,
    /// The line to share, with the streak that this puzzle made, or 0.
    Line {
        result: DailyResult,
        streak: u64,
    },
    /// In days.
    Streak(u64),
    /// Today's is not solved yet.
    Waiting,
}

//! A player's record at the daily puzzle.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::player::{Game, Side};

/// Only this many puzzles are remembered, so that the file stays small.
const REMEMBERED: usize = 7;

/// How one day's puzzle has gone. Tries and help count only until it is solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DailyResult {
    pub date: NaiveDate,
    pub tries: u64,
    pub aided: bool,
    pub solved: bool,
    /// Was the latest try begun on the puzzle's own day? It may end after midnight.
    on_time: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DailyProgress {
    /// How many days in a row were solved on time, and the last of them.
    streak: u64,
    last: Option<NaiveDate>,
    /// The one that was played last is last.
    recent: Vec<DailyResult>,
}

impl DailyProgress {
    /// It lasts until a whole day has been missed.
    pub fn streak(&self, today: NaiveDate) -> u64 {
        if self.last >= today.pred_opt() { self.streak } else { 0 }
    }

    pub fn is_in_streak(&self, date: NaiveDate) -> bool {
        self.last == Some(date)
    }

    pub fn result(&self, date: NaiveDate) -> DailyResult {
        let untried = DailyResult { date, tries: 0, aided: false, solved: false, on_time: false };
        self.recent.iter().copied().find(|result| result.date == date).unwrap_or(untried)
    }

    /// Brings the record up to date with a game, after each change to it.
    pub fn note(&mut self, game: &Game, today: NaiveDate) {
        let Some(date) = game.daily() else { return };
        let mut result = self.result(date);
        // A try begins with its first move, so that only hearing the puzzle costs nothing.
        let is_new_try = game.events().len() == 1;
        let is_won = game.winner() == Some(Side::Player);
        if is_new_try {
            result.on_time = date == today;
        }
        if !result.solved {
            result.tries = result.tries.saturating_add(is_new_try.into());
            result.aided |= game.aided;
            result.solved = is_won;
        }
        if is_won && result.on_time && self.last < Some(date) {
            (self.streak, self.last) = (self.streak(date).saturating_add(1), Some(date));
        }
        if result != self.result(date) {
            self.recent.retain(|other| other.date != date);
            self.recent.push(result);
            self.recent.drain(..self.recent.len().saturating_sub(REMEMBERED));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{NoGames, Position};
    use crate::player::{Opponent, Purpose};

    fn march(day: u32) -> NaiveDate {
        NaiveDate::from_ymd_opt(2027, 3, day).unwrap()
    }

    /// Wins a day's puzzle in three moves, each made on one of these days.
    fn solve(progress: &mut DailyProgress, day: u32, played_on: [u32; 3]) {
        let start = Position::parse("normal 1 1 1", &NoGames).unwrap();
        let mut game = Game::unfinished(start, Side::Player, Opponent::HUMAN, 0);
        game.purpose = Purpose::Daily(march(day));
        for (pile, today) in (1..).zip(played_on) {
            game.play(game.position().take(pile, 1).unwrap(), None).unwrap();
            progress.note(&game, march(today));
        }
    }

    #[test]
    fn a_streak_counts_each_day_once_and_ends_when_one_is_missed() {
        let mut progress = DailyProgress::default();
        [1, 2, 2, 3].into_iter().for_each(|day| solve(&mut progress, day, [day; 3]));
        assert_eq!([3, 4, 5].map(|today| progress.streak(march(today))), [3, 3, 0]);
        assert_eq!(progress.result(march(2)).tries, 1);
        solve(&mut progress, 5, [5; 3]);
        assert_eq!(progress.streak(march(5)), 1);
    }

    #[test]
    fn only_a_try_that_begins_on_the_day_counts() {
        let mut progress = DailyProgress::default();
        solve(&mut progress, 1, [1, 1, 2]);
        solve(&mut progress, 2, [2; 3]);
        for other_day in 3..20 {
            solve(&mut progress, other_day, [2; 3]);
        }
        solve(&mut progress, 1, [2; 3]);
        assert_eq!((progress.streak(march(2)), progress.recent.len()), (2, REMEMBERED));
    }
}

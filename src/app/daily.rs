//! The daily puzzle is a game like any other, which knows its date.

use chrono::NaiveDate;

use super::{App, CommandResult};
use crate::machine::clock;
use crate::message::{Daily, Mode};
use crate::player::{Game, Level, Opponent, Purpose, Side};
use crate::script::BundledGames;
use crate::tutor::{DailyProgress, daily_start};

impl App {
    fn daily_progress(&self) -> DailyProgress {
        self.progress().daily.clone().unwrap_or_default()
    }

    /// Starts that day's puzzle, or says it again if it is under way.
    pub fn start_daily(&mut self, date: NaiveDate) -> CommandResult {
        if self.game().daily() == Some(date) && self.game().turn().is_some() {
            self.send_lesson_left();
            self.set_mode(Mode::Playing);
            return self.open_game();
        }
        let start = daily_start(date, &BundledGames(&self.host), &self.solver)?;
        let seed = self.game().next_dice().seed();
        let mut game = Game::unfinished(start, Side::Player, Opponent::Level(Level::Hard), seed);
        game.purpose = Purpose::Daily(date);
        if self.daily_progress().result(date).solved {
            self.send(Daily::SolvedBefore);
        }
        self.begin(game)
    }

    pub(super) fn count_daily(&mut self) {
        if self.game().daily().is_none() {
            return;
        }
        let (game, today) = (self.game().clone(), clock::today());
        let mut noted = self.daily_progress();
        noted.note(&game, today);
        if noted != self.daily_progress() {
            self.autosave.change_progress(move |progress| {
                progress.daily.get_or_insert_default().note(&game, today);
            });
        }
    }

    /// How many days in a row have been solved, up to today or yesterday.
    pub fn daily_streak(&self) -> u64 {
        self.daily_progress().streak(clock::today())
    }

    /// The line to share about that day.
    fn daily_line(&self, date: NaiveDate) -> Daily {
        let progress = self.daily_progress();
        let streak = if progress.is_in_streak(date) { progress.streak(date) } else { 0 };
        Daily::Line { result: progress.result(date), streak }
    }

    pub(super) fn reply_daily_over(&self, date: NaiveDate) -> CommandResult {
        self.send(match self.game().winner() {
            Some(Side::Player) if self.daily_progress().is_in_streak(date) => Daily::Solved,
            Some(Side::Player) => Daily::SolvedOnAnotherDay,
            _ => Daily::Lost,
        });
        self.reply(self.daily_line(date))
    }

    pub fn tell_daily_streak(&self) -> CommandResult {
        let today = clock::today();
        self.send(Daily::Streak(self.daily_streak()));
        self.reply(match self.daily_progress().result(today).solved {
            true => self.daily_line(today),
            false => Daily::Waiting,
        })
    }
}

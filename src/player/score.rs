//! Wins, draws and losses, by opponent and by game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Level, Opponent, PersonName, Rivals};
use crate::game::Outcome;

/// How one game ended for the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finish {
    /// The game's name, or `SUMS`.
    pub game: String,
    /// The opponent's name, or the text of two `Rivals`.
    pub opponent: String,
    pub outcome: Outcome,
    pub aided: bool,
    /// If so, the friend counts it at their own keyboard.
    pub is_by_code: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub wins: u64,
    /// Aided wins, which `wins` leaves out.
    pub aided_wins: u64,
    pub losses: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub draws: u64,
}

/// A count of no draws is left out of a file.
pub(super) fn is_default<T: Default + PartialEq>(count: &T) -> bool {
    *count == T::default()
}

impl Tally {
    pub fn games(self) -> u128 {
        [self.wins, self.aided_wins, self.losses, self.draws].into_iter().map(u128::from).sum()
    }
}

/// By opponent's name.
pub type Tallies = BTreeMap<String, Tally>;

/// What is worth saying about a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feat {
    FirstOverHard {
        aided: bool,
    },
    /// Every earlier win over Hard was aided.
    FirstUnaidedOverHard,
    Streak(u64),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    /// Every game that has been counted.
    #[serde(rename = "score")]
    pub total: Tallies,
    /// Format 1 had only the total, so its games are in none of these.
    #[serde(default)]
    pub by_game: BTreeMap<String, Tallies>,
    /// Wins over the computer since the last loss or draw.
    #[serde(default)]
    pub streak: u64,
}

fn is_person(opponent: &str) -> bool {
    opponent == Opponent::HUMAN.name() || Rivals::parse(opponent).is_some()
}

fn count(tallies: &mut Tallies, finish: &Finish, change: i64) {
    let tally = tallies.entry(finish.opponent.clone()).or_default();
    let count = match (finish.outcome, finish.aided) {
        (Outcome::Win, false) => &mut tally.wins,
        (Outcome::Win, true) => &mut tally.aided_wins,
        (Outcome::Draw, _) => &mut tally.draws,
        (Outcome::Loss, _) => &mut tally.losses,
    };
    *count = count.saturating_add_signed(change);
    tallies.retain(|_, tally| *tally != Tally::default());
}

fn add_all(tallies: &mut Tallies, more: &Tallies) {
    for (opponent, more) in more {
        let tally = tallies.entry(opponent.clone()).or_default();
        tally.wins = tally.wins.saturating_add(more.wins);
        tally.aided_wins = tally.aided_wins.saturating_add(more.aided_wins);
        tally.losses = tally.losses.saturating_add(more.losses);
        tally.draws = tally.draws.saturating_add(more.draws);
    }
}

impl Score {
    /// Stands for the name of any sum of different games. No game's name has a space.
    pub const SUMS: &str = "sums of games";
    /// The shortest streak that is remarked on.
    pub const STREAK: u64 = 3;

    /// Counts a game, or with -1 takes it back. A loss or a draw ends a streak even if it is taken
    /// back.
    pub fn add(&mut self, finish: &Finish, change: i64) {
        count(&mut self.total, finish, change);
        count(self.by_game.entry(finish.game.clone()).or_default(), finish, change);
        self.by_game.retain(|_, tallies| !tallies.is_empty());
        if !is_person(&finish.opponent) {
            let is_won = finish.outcome == Outcome::Win;
            self.streak = if is_won { self.streak.saturating_add_signed(change) } else { 0 };
        }
    }

    /// Counts games that were played before all of these.
    pub fn add_earlier(&mut self, earlier: &Self) {
        let ends_streak = |(name, tally): (&String, &Tally)| {
            !is_person(name) && (tally.losses > 0 || tally.draws > 0)
        };
        if !self.total.iter().any(ends_streak) {
            self.streak = self.streak.saturating_add(earlier.streak);
        }
        add_all(&mut self.total, &earlier.total);
        for (game, tallies) in &earlier.by_game {
            add_all(self.by_game.entry(game.clone()).or_default(), tallies);
        }
    }

    pub fn rename(&mut self, old: &PersonName, new: &PersonName) {
        for tallies in self.by_game.values_mut().chain([&mut self.total]) {
            for (mut opponent, tally) in std::mem::take(tallies) {
                if let Some(mut rivals) = Rivals::parse(&opponent) {
                    rivals.rename(old, new);
                    opponent = rivals.to_string();
                }
                add_all(tallies, &Tallies::from([(opponent, tally)]));
            }
        }
    }

    /// How many games were counted before the score was kept by game.
    pub fn of_unknown_game(&self) -> u128 {
        let games = |tallies: &Tallies| tallies.values().map(|tally| tally.games()).sum::<u128>();
        games(&self.total).saturating_sub(self.by_game.values().map(games).sum())
    }

    /// For a game that has just been counted.
    pub fn feats(&self, finish: &Finish) -> Vec<Feat> {
        if finish.outcome != Outcome::Win || is_person(&finish.opponent) {
            return Vec::new();
        }
        let hard =
            self.total.get(&finish.opponent).filter(|_| finish.opponent == Level::Hard.name());
        let first = hard.and_then(|tally| match (tally.wins, tally.aided_wins) {
            (1, 0) | (0, 1) => Some(Feat::FirstOverHard { aided: finish.aided }),
            (1, _) if !finish.aided => Some(Feat::FirstUnaidedOverHard),
            _ => None,
        });
        let streak = (self.streak >= Self::STREAK).then_some(Feat::Streak(self.streak));
        first.into_iter().chain(streak).collect()
    }
}

//! Wins and losses, by opponent and by game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Level, Opponent, Rivals};

/// How one game ended for the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finish {
    /// The game's name, or `SUMS`.
    pub game: String,
    /// The opponent's name, or the text of two `Rivals`.
    pub opponent: String,
    pub won: bool,
    pub aided: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub wins: u64,
    /// Aided wins, which `wins` leaves out.
    pub aided_wins: u64,
    pub losses: u64,
}

impl Tally {
    pub fn games(self) -> u128 {
        [self.wins, self.aided_wins, self.losses].into_iter().map(u128::from).sum()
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
    /// Wins over the computer since the last loss to it.
    #[serde(default)]
    pub streak: u64,
}

fn is_person(opponent: &str) -> bool {
    opponent == Opponent::HUMAN.name() || Rivals::parse(opponent).is_some()
}

fn count(tallies: &mut Tallies, finish: &Finish, change: i64) {
    let tally = tallies.entry(finish.opponent.clone()).or_default();
    let count = match (finish.won, finish.aided) {
        (true, false) => &mut tally.wins,
        (true, true) => &mut tally.aided_wins,
        (false, _) => &mut tally.losses,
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
    }
}

impl Score {
    /// Stands for the name of any sum of different games. No game's name has a space.
    pub const SUMS: &str = "sums of games";
    /// The shortest streak that is remarked on.
    pub const STREAK: u64 = 3;

    /// Counts a game, or with -1 takes it back. A loss ends a streak even if it is taken back.
    pub fn add(&mut self, finish: &Finish, change: i64) {
        count(&mut self.total, finish, change);
        count(self.by_game.entry(finish.game.clone()).or_default(), finish, change);
        self.by_game.retain(|_, tallies| !tallies.is_empty());
        if !is_person(&finish.opponent) {
            self.streak = if finish.won { self.streak.saturating_add_signed(change) } else { 0 };
        }
    }

    /// Counts games that were played before all of these.
    pub fn add_earlier(&mut self, earlier: &Self) {
        let ends_streak = |(name, tally): (&String, &Tally)| !is_person(name) && tally.losses > 0;
        if !self.total.iter().any(ends_streak) {
            self.streak = self.streak.saturating_add(earlier.streak);
        }
        add_all(&mut self.total, &earlier.total);
        for (game, tallies) in &earlier.by_game {
            add_all(self.by_game.entry(game.clone()).or_default(), tallies);
        }
    }

    /// How many games were counted before the score was kept by game.
    pub fn of_unknown_game(&self) -> u128 {
        let games = |tallies: &Tallies| tallies.values().map(|tally| tally.games()).sum::<u128>();
        games(&self.total).saturating_sub(self.by_game.values().map(games).sum())
    }

    /// For a game that has just been counted.
    pub fn feats(&self, finish: &Finish) -> Vec<Feat> {
        if !finish.won || is_person(&finish.opponent) {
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

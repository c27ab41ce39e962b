//! Games that a policy plays in order to learn, and how its results change.

use super::luck::GameSample;
use super::playout::{FinishedGame, play_out};
use super::{Dice, Policy, PolicyError, Starts};
use crate::game::Position;
use crate::solver::Solver;

/// A tenth of the games, or one game if there are fewer than ten.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stretch {
    /// Its first and last games, from 1.
    pub first: u64,
    pub last: u64,
    pub wins: u64,
}

impl Stretch {
    pub fn games(&self) -> u64 {
        self.last - self.first + 1
    }

    pub fn share(&self) -> f64 {
        self.wins as f64 / self.games() as f64
    }

    /// To the nearest whole number.
    pub fn percent(&self) -> u64 {
        (self.share() * 100.0).round() as u64
    }
}

#[derive(Default)]
pub struct Training {
    /// A policy wins half of its games against itself however it plays, so the opener's are counted.
    pub is_self_play: bool,
    won: Vec<bool>,
    pub draws: u64,
    /// For `Starts::for_game`.
    start: Option<Position>,
    /// How often the other side has forfeited, and why it first did.
    pub forfeits: Option<(u64, PolicyError)>,
}

impl Training {
    pub fn new(is_self_play: bool) -> Self {
        Self { is_self_play, ..Self::default() }
    }

    pub fn games(&self) -> u64 {
        self.won.len() as u64
    }

    /// The learner is the first policy. A fault of its own is an error, as it would only be repeated.
    pub fn play_one(
        &mut self,
        policies: [&dyn Policy; 2],
        starts: &Starts,
        solver: &Solver,
        dice: &mut Dice,
    ) -> Result<(), PolicyError> {
        let number = self.games() + 1;
        let start = starts.for_game(number, &mut self.start, dice)?;
        let FinishedGame { opener, loser, fault, .. } =
            play_out(policies, start, number, solver, dice)?;
        match fault {
            Some(fault) if loser == Some(0) || self.is_self_play => return Err(fault),
            Some(fault) => self.forfeits.get_or_insert((0, fault)).0 += 1,
            None => {}
        }
        self.draws += u64::from(loser.is_none());
        self.won.push(loser == Some(if self.is_self_play { 1 - opener } else { 1 }));
        Ok(())
    }

    /// Does the last stretch differ from the first by more than luck?
    pub fn has_changed(&self, starts: &Starts) -> bool {
        let [first, .., last] = self.curve()[..] else { return false };
        let is_paired = starts.is_random();
        let sample = |part: Stretch| GameSample { wins: part.wins, games: part.games(), is_paired };
        sample(first).differs_from(sample(last))
    }

    pub fn curve(&self) -> Vec<Stretch> {
        let (games, count) = (self.games(), self.games().min(10));
        let stretch = |index: u64| {
            let (before, last) = (games * index / count, games * (index + 1) / count);
            let wins = self.won[before as usize..last as usize].iter().filter(|&&won| won).count();
            Stretch { first: before + 1, last, wins: wins as u64 }
        };
        (0..count).map(stretch).collect()
    }
}

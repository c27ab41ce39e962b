//! A match between two policies.

use super::luck::{GameSample, NoMargin};
use super::playout::{FinishedGame, play_out};
use super::{Dice, Policy, PolicyError, Starts};
use crate::solver::Solver;

#[derive(Clone, Debug, Default)]
pub struct Contest {
    pub wins: [u64; 2],
    pub draws: u64,
    pub opened: [u64; 2],
    pub wins_as_opener: [u64; 2],
    pub forfeits: [u64; 2],
    /// With the game's number.
    pub first_fault: [Option<(u64, PolicyError)>; 2],
    pub first_loss: [Option<FinishedGame>; 2],
    pub(super) keeps_state: [bool; 2],
    pub(super) is_paired: bool,
    /// The first game that each side opened.
    pub(super) first_opened: [Option<FinishedGame>; 2],
    /// Has any later game differed from those?
    pub(super) has_varied: bool,
}

impl Contest {
    pub fn add(&mut self, game: FinishedGame) {
        let FinishedGame { number, opener, loser, .. } = game;
        self.opened[opener] += 1;
        let first = self.first_opened[opener].get_or_insert_with(|| game.clone());
        self.has_varied |= first.moves != game.moves || first.start != game.start;
        let Some(loser) = loser else {
            self.draws += 1;
            return;
        };
        if let Some(fault) = &game.fault {
            self.forfeits[loser] += 1;
            self.first_fault[loser].get_or_insert_with(|| (number, fault.clone()));
        }
        self.wins[1 - loser] += 1;
        self.wins_as_opener[opener] += u64::from(loser != opener);
        self.first_loss[loser].get_or_insert(game);
    }

    /// Notes what may have tied the games together. Call it after the last.
    pub fn close(&mut self, policies: [&dyn Policy; 2], starts: &Starts) {
        (self.keeps_state, self.is_paired) =
            (policies.map(Policy::keeps_state), starts.is_random());
    }

    pub fn games(&self) -> u64 {
        self.wins[0] + self.wins[1] + self.draws
    }

    pub(super) fn repeats(&self) -> bool {
        !self.has_varied && self.games() > 2
    }

    /// A 95 percent interval for a side's chance of winning such games as are not drawn.
    pub fn interval(&self, side: usize) -> Result<(f64, f64), NoMargin> {
        let (wins, games) = (self.wins[side], self.wins[0] + self.wins[1]);
        match NoMargin::find(self.forfeits != [0, 0], &self.keeps_state, self.repeats()) {
            _ if games == 0 && self.draws > 0 => Err(NoMargin::AllDrawn),
            Some(why) => Err(why),
            None => Ok(GameSample { wins, games, is_paired: self.is_paired }.interval()),
        }
    }
}

/// Plays each game as it is asked for, side 0 opening the first. A policy that goes wrong forfeits
/// that game.
pub fn match_games(
    policies: [&dyn Policy; 2],
    games: u64,
    starts: &Starts,
    solver: &Solver,
    dice: &mut Dice,
) -> impl Iterator<Item = Result<FinishedGame, PolicyError>> {
    let mut start = None;
    (1..=games).map(move |number| {
        play_out(policies, starts.for_game(number, &mut start, dice)?, number, solver, dice)
    })
}

/// Plays all the games of `match_games`, and adds them up.
pub fn contest(
    policies: [&dyn Policy; 2],
    games: u64,
    starts: &Starts,
    solver: &Solver,
    dice: &mut Dice,
) -> Result<Contest, PolicyError> {
    let mut report = Contest::default();
    for game in match_games(policies, games, starts, solver, dice) {
        report.add(game?);
    }
    report.close(policies, starts);
    Ok(report)
}

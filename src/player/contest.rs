//! A match between two policies.

use super::playout::{FinishedGame, Starts, play_out};
use super::{Dice, Policy, PolicyError};
use crate::solver::Solver;

#[derive(Clone, Debug, Default)]
pub struct Contest {
    pub wins: [u64; 2],
    pub opened: [u64; 2],
    pub wins_as_opener: [u64; 2],
    pub forfeits: [u64; 2],
    /// With the game's number.
    pub first_fault: [Option<(u64, PolicyError)>; 2],
    pub first_loss: [Option<FinishedGame>; 2],
}

impl Contest {
    pub fn add(&mut self, game: FinishedGame) {
        let FinishedGame { number, opener, loser, .. } = game;
        if let Some(fault) = &game.fault {
            self.forfeits[loser] += 1;
            self.first_fault[loser].get_or_insert_with(|| (number, fault.clone()));
        }
        self.wins[1 - loser] += 1;
        self.opened[opener] += 1;
        self.wins_as_opener[opener] += u64::from(loser != opener);
        self.first_loss[loser].get_or_insert(game);
    }

    /// Wilson's 95 percent interval for a side's share of wins.
    pub fn interval(&self, side: usize) -> (f64, f64) {
        const Z: f64 = 1.96;
        let (wins, losses) = (self.wins[side] as f64, self.wins[1 - side] as f64);
        let games = wins + losses;
        let centre = (wins + Z * Z / 2.0) / (games + Z * Z);
        let reach = Z * (wins * losses / games + Z * Z / 4.0).sqrt() / (games + Z * Z);
        ((centre - reach).max(0.0), (centre + reach).min(1.0))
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
        play_out(policies, starts.for_game(number, &mut start, dice), number, solver, dice)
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
    Ok(report)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_wilsons() {
        // Solves (0.81 - p)^2 = 1.96^2 p (1 - p) / 100.
        let (low, high) = Contest { wins: [81, 19], ..Contest::default() }.interval(0);
        assert!((low - 0.7222).abs() < 1e-4 && (high - 0.8749).abs() < 1e-4, "{low} {high}");
    }
}

//! The built-in opponents.

use super::pile_index::{PileIndex, haste};
use super::{Dice, Policy, PolicyError, Turn};
use crate::game::{Move, Position};
use crate::solver::Solver;

/// A built-in opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Draws uniformly from all legal moves.
    Easy,
    /// Plays as Hard does with probability 0.6, and otherwise as Easy does.
    Medium,
    /// Never misses a win, holds a draw, and makes a lost game last.
    Hard,
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }

    /// The index, if there is one, only makes it quicker.
    pub(super) fn choose_with(
        self,
        position: &Position,
        index: Option<&PileIndex>,
        solver: &Solver,
        dice: &mut Dice,
    ) -> Result<Move, PolicyError> {
        let plays_best = self == Self::Hard || self == Self::Medium && dice.below(10) < 6;
        match index {
            _ if plays_best => index
                .and_then(|index| index.best_move(position))
                .unwrap_or_else(|| best(position, solver)),
            Some(index) => index.any_move(position, dice),
            None => dice.any_move(position)?.ok_or(PolicyError::NoMove),
        }
    }
}

impl Policy for Level {
    fn choose(&self, position: &Position, turn: Turn) -> Result<Move, PolicyError> {
        self.choose_with(position, None, turn.solver, turn.dice)
    }

    fn level(&self) -> Option<Level> {
        Some(*self)
    }
}

fn best(position: &Position, solver: &Solver) -> Result<Move, PolicyError> {
    if let Some(winning) = solver.winning_move(position)? {
        return Ok(winning);
    } else if let Some(drawing) = solver.drawing_move(position)? {
        return Ok(drawing);
    }
    // A long game leaves the most room for a mistake.
    position.moves()?.smallest().min_by_key(haste).ok_or(PolicyError::NoMove)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::game::NoGames;

    const DRAWS: u32 = 30_000;

    fn shares(level: Level, position: &str) -> BTreeMap<String, f64> {
        let position = Position::parse(position, &NoGames).unwrap();
        let solver = Solver::for_tests();
        let mut shares = BTreeMap::new();
        for stream in 0..DRAWS {
            let dice = &mut Dice::new(7, stream.into());
            let chosen = level.choose(&position, Turn { solver: &solver, dice, memory: &mut None });
            *shares.entry(chosen.unwrap().to_string()).or_default() += 1.0 / f64::from(DRAWS);
        }
        shares
    }

    #[test]
    fn easy_weighs_moves_and_not_piles() {
        let shares = shares(Level::Easy, "1 9");
        assert_eq!(shares.len(), 10);
        assert!(shares.values().all(|share| (share - 0.1).abs() < 0.008), "{shares:?}");
    }

    #[test]
    fn medium_is_hard_six_times_in_ten() {
        let mut shares = shares(Level::Medium, "1 9");
        let best = shares.remove("2.9").unwrap();
        assert!((best - 0.64).abs() < 0.012, "{best}");
        assert_eq!(shares.len(), 9);
        assert!(shares.values().all(|share| (share - 0.04).abs() < 0.005), "{shares:?}");
    }

    #[test]
    fn a_lost_hard_takes_one_from_the_largest_pile() {
        assert_eq!(shares(Level::Hard, "1 5 4").into_keys().collect::<Vec<_>>(), ["2.1"]);
    }
}

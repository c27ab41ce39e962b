//! A Nim pile's nimber is its size.

use super::{Piece, Solve, Summand, each_pile};
use crate::game::{Nim, Nimber, Take};
use crate::solver::{SolveError, Solver, nim};

impl Solve for Nim {
    fn summand(&self) -> Summand<'_> {
        Summand::NimPiles(&self.0)
    }

    fn nimber(&self, _: &Solver) -> Result<Nimber, SolveError> {
        Ok(Nimber(nim::sum(&self.0)))
    }

    fn step_changing(&self, change: Nimber, _: &Solver) -> Result<Option<Take>, SolveError> {
        Ok(self.0.iter().enumerate().find_map(|(pile, &has)| {
            Some(Take::end(pile, has, has - Nimber(has).lowered_by(change)?.0))
        }))
    }

    fn pieces(&self) -> Vec<(Piece, Self)> {
        each_pile(self)
    }
}

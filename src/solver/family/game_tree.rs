//! A game that is given by its options has their mex as its nimber.

use super::{Piece, Solve, Summand};
use crate::game::{Family, GameTree, Nimber, SumTerm, TermSum, ToOption};
use crate::solver::nim::mex;
use crate::solver::{SolveError, Solver};

/// This visits each term once, and so needs no memo.
fn tree_nimber(tree: &GameTree) -> u64 {
    mex(tree.options().iter().map(sum_nimber))
}

fn sum_nimber(sum: &TermSum) -> u64 {
    sum.terms().iter().fold(0, |total, term| match term {
        SumTerm::Pile(size) => total ^ size,
        SumTerm::Tree(tree) => total ^ tree_nimber(tree),
    })
}

impl Solve for GameTree {
    fn summand(&self) -> Summand<'_> {
        Summand::Tree(None)
    }

    fn nimber(&self, _: &Solver) -> Result<Nimber, SolveError> {
        Ok(Nimber(tree_nimber(self)))
    }

    fn step_changing(&self, change: Nimber, _: &Solver) -> Result<Option<ToOption>, SolveError> {
        let target = tree_nimber(self) ^ change.0;
        Ok(self.runs()?.map(|run| run.first).find(|step| sum_nimber(step.option()) == target))
    }

    fn pieces(&self) -> Vec<(Piece, Self)> {
        vec![(Piece::Whole, self.clone())]
    }
}

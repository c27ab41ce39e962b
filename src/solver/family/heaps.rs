//! Heap games are solved by a table of values for each rule.

use super::{Piece, Solve, Summand, each_pile};
use crate::game::heap_rule::HeapRule;
use crate::game::{Heaps, Nimber, Take};
use crate::solver::{SolveError, Solver};

impl Solver {
    /// The nimber of a sum of heaps.
    pub(in crate::solver) fn heaps_nimber(
        &self,
        rule: &HeapRule,
        heaps: impl Iterator<Item = u64> + Clone,
    ) -> Result<Nimber, SolveError> {
        self.with_heaps(rule, |table, budget| {
            heaps.clone().map(|heap| table.nimber(heap, budget).map(Nimber)).sum()
        })
    }
}

impl Solve for Heaps {
    fn summand(&self) -> Summand<'_> {
        Summand::Heaps(&self.game.rule, &self.piles)
    }

    fn nimber(&self, solver: &Solver) -> Result<Nimber, SolveError> {
        solver.heaps_nimber(&self.game.rule, self.piles.iter().copied())
    }

    fn step_changing(&self, change: Nimber, solver: &Solver) -> Result<Option<Take>, SolveError> {
        solver.with_heaps(&self.game.rule, |table, budget| {
            for (pile, &has) in self.piles.iter().enumerate() {
                let nimber = Nimber(table.nimber(has, budget)?);
                if let Some(target) = nimber.lowered_by(change) {
                    let cut = table.move_to(has, target.0, budget)?;
                    return Ok(cut.map(|cut| Take::cut(pile, cut)));
                }
            }
            Ok(None)
        })
    }

    fn pieces(&self) -> Vec<(Piece, Self)> {
        each_pile(self)
    }
}

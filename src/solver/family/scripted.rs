//! Scripted games are solved by a memoised search of their states.

use super::{Piece, Solve, Summand};
use crate::game::{Become, Family, Nimber, Part, Scripted};
use crate::solver::graph::OptionKeys;
use crate::solver::{Halt, SolveError, Solver};

impl Solve for Scripted {
    fn summand(&self) -> Summand<'_> {
        Summand::Tree(self.heap().map(|(rule, _)| rule))
    }

    fn nimber(&self, solver: &Solver) -> Result<Nimber, SolveError> {
        if let Some((rule, heap)) = self.heap() {
            return solver.heaps_nimber(rule, [heap].into_iter());
        }
        solver.with_cache(
            |memo| &mut memo.scripted,
            |table, budget| {
                let mut solve = |part| table.nimber(&part, budget);
                let result = solve(self.clone());
                // A search down from a large heap keeps a long path in memory. If that did not fit,
                // solve the heaps in rising order, which keeps every path short.
                if let (Err(SolveError::Halt(Halt::OutOfMemory { .. })), &[heap]) =
                    (&result, &self.state[..])
                    && heap > 0
                    && heap.unsigned_abs() < budget.memory / size_of::<Scripted>() as u64
                {
                    match (0..=heap).try_fold(0, |_, heap| solve(self.with_state(vec![heap]))) {
                        Ok(value) => return Ok(Nimber(value)),
                        Err(halt @ SolveError::Halt(_)) => return Err(halt),
                        // The game may never reach the heap on which its rules failed.
                        Err(_) => solver.control().check()?,
                    }
                }
                result.map(Nimber)
            },
        )
    }

    fn step_changing(&self, change: Nimber, solver: &Solver) -> Result<Option<Become>, SolveError> {
        let Some(target) = self.nimber(solver)?.lowered_by(change) else { return Ok(None) };
        if let Some((rule, heap)) = self.heap() {
            let cut =
                solver.with_heaps(rule, |table, budget| table.move_to(heap, target.0, budget))?;
            return Ok(cut.map(|cut| self.cut(cut)));
        }
        for step in self.runs()?.map(|run| run.first) {
            let left = step.to.iter().map(|state| self.with_state(state.clone()).nimber(solver));
            if left.sum::<Result<Nimber, _>>()? == target {
                return Ok(Some(step));
            }
        }
        Ok(None)
    }

    fn list_pieces(&self, options: &mut OptionKeys<Part>) -> Option<Result<(), SolveError>> {
        let list = || {
            for run in self.game.rules().option_list(&self.state)?.runs() {
                for states in (0..run.count).map(|index| run.option(index)) {
                    options.add_unless_stopped(
                        states.map(|state| self.with_state(state.collect()).into()),
                    )?;
                }
            }
            Ok(())
        };
        self.heap().is_none().then(list)
    }

    fn pieces(&self) -> Vec<(Piece, Self)> {
        vec![(Piece::Whole, self.clone())]
    }
}

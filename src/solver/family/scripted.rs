//! Scripted games are solved by a memoised search of their states.

use super::{Piece, Solve, Summand};
use crate::game::{Become, Facts, Family, Nimber, Part, Rule, Scripted};
use crate::solver::arena::{Rating, RatingDetail};
use crate::solver::graph::OptionKeys;
use crate::solver::scripted::{LARGEST_GOAL, is_small};
use crate::solver::{Halt, SolveError, Solver};

/// A guess for a state whose options are never listed.
const USUAL_OPTIONS: u32 = 32;

/// Do the states that a step leaves add up to this nimber? The largest is only tested.
fn leaves(step: &Become, nimber: Nimber, solver: &Solver) -> Result<bool, SolveError> {
    let mut left: Vec<_> = step.to.iter().map(|to| step.from.with_state(to.clone())).collect();
    left.sort_by_cached_key(|part| Part::from(part.clone()).size());
    let Some(largest) = left.pop() else { return Ok(nimber.is_zero()) };
    let rest: Result<Nimber, _> = left.iter().map(|part| part.nimber(solver)).sum();
    match nimber ^ rest? {
        // To test for a large nimber would come back here, as deep as the game is long.
        goal if goal.0 > LARGEST_GOAL => Ok(largest.nimber(solver)? == goal),
        goal => largest.has_nimber(goal, solver),
    }
}

fn likely_step(
    part: &Scripted,
    nimber: Nimber,
    solver: &Solver,
) -> Result<Option<Become>, SolveError> {
    for step in solver.likely_steps(part, Rule::Normal)? {
        if leaves(&step, nimber, solver)? {
            return Ok(Some(step));
        }
    }
    Ok(None)
}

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

    fn rating(&self, wanted: RatingDetail, solver: &Solver) -> Result<Rating, SolveError> {
        solver.with_cache(
            |memo| &mut memo.scripted,
            |table, budget| table.rating(self, wanted, budget),
        )
    }

    fn meets_loop(&self, may_search: bool, solver: &Solver) -> Result<bool, SolveError> {
        solver.with_cache(
            |memo| &mut memo.scripted,
            |table, budget| table.meets_loop(self, may_search, budget),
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

    fn nimber_work(&self, solver: &Solver) -> Result<Option<u64>, SolveError> {
        if self.heap().is_some() {
            return Ok(None);
        }
        let options = solver.count_options(self)?.unwrap_or(USUAL_OPTIONS).into();
        Ok((!is_small(&self.state, options)).then(|| u64::saturating_pow(options, 3)))
    }

    fn has_nimber(&self, nimber: Nimber, solver: &Solver) -> Result<bool, SolveError> {
        if self.heap().is_none() {
            if let Some(answer) = solver.test_state(self, Rule::Normal, nimber.0)? {
                return Ok(answer);
            }
            // A mex is never the nimber of an option. It is at most their number, but a game that
            // loops may have none, and then draws beside a large pile.
            if nimber.0 > LARGEST_GOAL
                && let Some(options) = solver.count_options(self)?
                && (nimber.0 > options.into() && !self.may_repeat()
                    || likely_step(self, nimber, solver)?.is_some())
            {
                return Ok(false);
            }
        }
        Ok(self.nimber(solver)? == nimber)
    }

    fn step_to_nimber(
        &self,
        nimber: Nimber,
        solver: &Solver,
    ) -> Result<Option<Become>, SolveError> {
        if self.heap().is_some() {
            self.step_changing(self.nimber(solver)? ^ nimber, solver)
        } else if self.has_nimber(nimber, solver)? {
            Ok(None)
        } else {
            likely_step(self, nimber, solver)
        }
    }

    fn has_misere_nimber(&self, nimber: u64, solver: &Solver) -> Result<Option<bool>, SolveError> {
        if self.heap().is_some() { Ok(None) } else { solver.test_state(self, Rule::Misere, nimber) }
    }

    fn likely_misere_steps(&self, solver: &Solver) -> Result<Option<Vec<Become>>, SolveError> {
        self.heap().is_none().then(|| solver.likely_steps(self, Rule::Misere)).transpose()
    }
}

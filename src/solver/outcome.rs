//! Who wins under normal play, and by which move, with as few nimbers found as may be.
//!
//! A sum is lost just when its hardest part has the nimber of all the rest. So only the rest is
//! valued, and that part is asked whether its nimber is this one.

use std::time::Duration;

use super::family::Solve;
use super::scripted::LARGEST_GOAL;
use super::{Halt, SolveError, Solver};
use crate::game::{Move, Nimber, Part, Position, Rule, Step, with_family};

/// Among more piles and parts than this, sparing one nimber is not worth comparing them all.
const MOST_COMPARED: usize = 20;
/// How long a nimber is sought, where who wins is known without it.
const NIMBER_TIME: Duration = Duration::from_secs(5);

impl Solver {
    /// Can it be told at once who wins, though the nimber is out of reach?
    pub fn has_only_outcome(&self, position: &Position) -> Result<bool, SolveError> {
        let part = position.only_part().filter(|_| position.rule() == Rule::Normal);
        if !part.is_some_and(|part| with_family!(part, part => part.is_outcome_quick())) {
            return Ok(false);
        }
        match self.for_at_most(NIMBER_TIME, |solver| solver.nimber(position)) {
            Err(SolveError::TooManyVertices(_) | SolveError::Halt(Halt::OutOfMemory { .. })) => {
                Ok(true)
            }
            found => Ok(found?.is_none()),
        }
    }

    /// The part to leave unvalued, if any is worth it, and the position without it.
    fn hardest_part(&self, position: &Position) -> Result<Option<(usize, Position)>, SolveError> {
        let mut hardest = None;
        if position.width() <= MOST_COMPARED {
            for (index, part) in position.parts().iter().enumerate() {
                let work = with_family!(part, part => part.nimber_work(self)?);
                hardest = hardest.max(work.map(|work| (work, index)));
            }
        }
        let without = |index| position.clone().with_part(index, Part::nim(vec![0]));
        Ok(hardest.map(|(_, index)| (index, without(index))))
    }

    fn has_nimber(&self, part: &Part, nimber: Nimber) -> Result<bool, SolveError> {
        with_family!(part, part => part.has_nimber(nimber, self))
    }

    fn step_to(&self, part: &Part, nimber: Nimber) -> Result<Option<Step>, SolveError> {
        Ok(with_family!(part, part => part.step_to_nimber(nimber, self)?.map(Step::from)))
    }

    pub(super) fn is_normal_win(&self, position: &Position) -> Result<bool, SolveError> {
        if let Some(part) = position.only_part() {
            return Ok(!self.has_nimber(part, Nimber::ZERO)?);
        }
        Ok(match self.hardest_part(position)? {
            Some((index, rest)) => {
                !self.has_nimber(&position.parts()[index], self.nimber(&rest)?)?
            }
            None => !self.nimber(position)?.is_zero(),
        })
    }

    pub(super) fn normal_winner(&self, position: &Position) -> Result<Option<Move>, SolveError> {
        if let Some(part) = position.only_part() {
            return Ok(self.step_to(part, Nimber::ZERO)?.map(|step| position.in_part(0, step)));
        }
        let Some((index, rest)) = self.hardest_part(position)? else {
            return self.move_changing(position, self.nimber(position)?);
        };
        let (part, goal) = (&position.parts()[index], self.nimber(&rest)?);
        // If the part's nimber is the smaller, a move in the rest can match it. A small one is
        // quicker to test for than it is to try all the part's moves in vain.
        let mut smaller = None;
        for nimber in (0..goal.0.min(LARGEST_GOAL + 1)).map(Nimber) {
            if smaller.is_none() && self.has_nimber(part, nimber)? {
                smaller = Some(nimber);
            }
        }
        if smaller.is_none()
            && let Some(step) = self.step_to(part, goal)?
        {
            return Ok(Some(position.in_part(index, step)));
        }
        let own = match smaller {
            Some(nimber) => nimber,
            None if self.has_nimber(part, goal)? => return Ok(None),
            None => self.part_nimber(part)?,
        };
        let chosen = self.move_changing(&rest, goal ^ own)?;
        Ok(chosen.map(|chosen| position.in_part(chosen.part(), chosen.step().clone())))
    }
}

//! Normal play where a game can come back to a position, and so may be drawn.
//!
//! A part *loops* if a cycle of moves can be reached from it. The usual searches then give
//! `SolveError::Loops`, and its family rates it with an `Arena`. So other games pay nothing.
//!
//! To leave nimber 0 is not enough to win, since the winner could go round for ever. The winner also
//! leaves the least `Distance`. Whatever the loser does in a part that loops, some winning reply
//! leaves less than before, and the other parts run out of moves by themselves.

#[cfg(test)]
mod tests;

use derive_more::{Add, Sub};

use super::arena::{Rating, RatingDetail};
use super::family::Solve;
use super::{SolveError, Solver, nim};
use crate::game::{Move, Nimber, Outcome, Part, Position, Rule, Step, Worth, with_family};

/// Totals over the parts that loop, which are compared in this order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Add, Sub)]
struct Distance {
    parts: i64,
    nimbers: i64,
    depths: i64,
}

/// How a part was valued.
enum Valued {
    Ends(Nimber),
    Loops(Rating),
}

impl Valued {
    fn worth(&self) -> Worth {
        match self {
            Self::Ends(nimber) => Worth::Finite(*nimber),
            Self::Loops(rating) => rating.worth.clone(),
        }
    }
}

impl Solver {
    fn valued(&self, part: &Part, wanted: RatingDetail) -> Result<Valued, SolveError> {
        match self.part_nimber(part) {
            Err(SolveError::Loops) => {
                with_family!(part, part => part.rating(wanted, self)).map(Valued::Loops)
            }
            nimber => nimber.map(Valued::Ends),
        }
    }

    pub(super) fn part_worth(&self, part: &Part) -> Result<Worth, SolveError> {
        Ok(self.valued(part, RatingDetail::Worth)?.worth())
    }

    /// The normal-play value of any position.
    pub fn worth(&self, position: &Position) -> Result<Worth, SolveError> {
        position.parts().iter().map(|part| self.part_worth(part)).sum()
    }

    pub fn finite_nimber(&self, position: &Position) -> Result<Nimber, SolveError> {
        self.worth(position)?.finite().ok_or(SolveError::NoFiniteNimber)
    }

    /// Does a part loop, as far as earlier searches and a short new one show?
    pub fn meets_loop(&self, position: &Position) -> Result<bool, SolveError> {
        self.any_part_loops(position, true)
    }

    /// The same by earlier searches alone.
    pub fn has_met_loop(&self, position: &Position) -> Result<bool, SolveError> {
        self.any_part_loops(position, false)
    }

    fn any_part_loops(&self, position: &Position, may_search: bool) -> Result<bool, SolveError> {
        for part in position.parts().iter().filter(|part| part.may_repeat()) {
            if with_family!(part, part => part.meets_loop(may_search, self)?) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Refuses misère play with a part that is known to loop without a search. A script's loop is
    /// found, and named, by the misère search itself.
    pub fn check_misere_ends(&self, position: &Position) -> Result<(), SolveError> {
        let parts = position.parts().iter();
        for part in parts.filter(|part| part.script().is_none() && part.may_repeat()) {
            if with_family!(part, part => part.meets_loop(false, self)?) {
                return Err(SolveError::Loops);
            }
        }
        Ok(())
    }

    /// Rates all that can follow a position that loops. The search for one winning move may pass
    /// over the loops of a large game, and then choose a move that makes no progress. After this
    /// it does not.
    pub fn study_loops(&self, position: &Position) -> Result<(), SolveError> {
        if position.rule() == Rule::Normal { self.distance(position).map(drop) } else { Ok(()) }
    }

    fn distance(&self, position: &Position) -> Result<Distance, SolveError> {
        let mut total = Distance::default();
        for part in position.parts().iter().filter(|part| part.may_repeat()) {
            if let Valued::Loops(Rating { worth, depth }) =
                self.valued(part, RatingDetail::WorthAndDepth)?
            {
                let nimbers = worth.finite().map_or(0, |nimber| nimber.0 as i64);
                total = total + Distance { parts: 1, nimbers, depths: depth.into() };
            }
        }
        Ok(total)
    }

    /// What a move adds to the distance.
    fn distance_change(&self, position: &Position, chosen: &Move) -> Result<Distance, SolveError> {
        let alone = Position::single(position.parts()[chosen.part()].clone(), Rule::Normal);
        let before = self.distance(&alone)?;
        Ok(self.distance(&alone.after(&alone.in_part(0, chosen.step().clone())))? - before)
    }

    /// Winning moves, with those first that make the most progress.
    pub(super) fn by_progress(
        &self,
        position: &Position,
        winners: Vec<Move>,
    ) -> Result<Vec<Move>, SolveError> {
        let changes = winners.iter().map(|chosen| self.distance_change(position, chosen));
        let mut ranked: Vec<_> =
            changes.collect::<Result<Vec<_>, _>>()?.into_iter().zip(winners).collect();
        ranked.sort_by_key(|(change, _)| *change);
        Ok(ranked.into_iter().map(|(_, chosen)| chosen).collect())
    }

    /// The winning move that makes the most progress, in a position that loops.
    pub(super) fn looping_winner(&self, position: &Position) -> Result<Option<Move>, SolveError> {
        self.study_loops(position)?;
        let winners = self.moves_keeping(position, Outcome::Win)?;
        Ok(self.by_progress(position, winners)?.into_iter().next())
    }

    /// A move that holds the draw, if the position is drawn.
    pub fn drawing_move(&self, position: &Position) -> Result<Option<Move>, SolveError> {
        if position.rule() == Rule::Misere || !self.has_met_loop(position)? {
            return Ok(None);
        }
        Ok(self.moves_keeping(position, Outcome::Draw)?.into_iter().next())
    }

    /// Moves that keep this outcome, if the position has it: all those in parts that loop, and one
    /// in each other part that can lower its nimber to suit.
    fn moves_keeping(
        &self,
        position: &Position,
        outcome: Outcome,
    ) -> Result<Vec<Move>, SolveError> {
        let parts = position.parts();
        let valued = parts.iter().map(|part| self.valued(part, RatingDetail::Worth));
        let valued = valued.collect::<Result<Vec<_>, _>>()?;
        let worths: Vec<_> = valued.iter().map(Valued::worth).collect();
        let (total, mut kept) = (worths.iter().cloned().sum::<Worth>(), Vec::new());
        if total.outcome() != outcome {
            return Ok(kept);
        }
        let finite_sum: Nimber = worths.iter().filter_map(Worth::finite).sum();
        let infinite: Vec<_> =
            (0..parts.len()).filter(|&at| worths[at].finite().is_none()).collect();
        // Beside an infinite part, it holds the draw to leave a nimber that the part cannot reach.
        let change = match (&infinite[..], outcome) {
            ([], _) => Some(finite_sum),
            (&[only], Outcome::Draw) if let Worth::Infinite(reached) = &worths[only] => {
                Some(finite_sum ^ Nimber(nim::mex(reached.iter().map(|it| it.0))))
            }
            _ => None,
        };
        for (index, part) in parts.iter().enumerate() {
            if matches!(valued[index], Valued::Loops(_)) {
                let finite_rest = finite_sum ^ worths[index].finite().unwrap_or_default();
                // A third infinite part would change nothing.
                let others = infinite.iter().filter(|&&at| at != index).take(2);
                let rest = others.map(|&at| worths[at].clone()).sum::<Worth>();
                let steps =
                    self.steps_keeping(part, rest.plus(Worth::Finite(finite_rest)), outcome)?;
                kept.extend(steps.into_iter().map(|step| position.in_part(index, step)));
            } else if let Some(change) = change.filter(|change| !change.is_zero()) {
                let step =
                    with_family!(part, it => it.step_changing(change, self)?.map(Step::from));
                kept.extend(step.map(|step| position.in_part(index, step)));
            }
        }
        Ok(kept)
    }

    /// The steps of one part that give their maker this outcome, beside a rest of that worth.
    fn steps_keeping(
        &self,
        part: &Part,
        rest: Worth,
        outcome: Outcome,
    ) -> Result<Vec<Step>, SolveError> {
        let (alone, mut steps) = (Position::single(part.clone(), Rule::Normal), Vec::new());
        for chosen in alone.moves()?.iter() {
            let left = self.worth(&alone.after(&chosen))?.plus(rest.clone());
            if left.outcome().reversed() == outcome {
                steps.push(chosen.step().clone());
            }
        }
        Ok(steps)
    }
}

//! Whether a position is safe to leave, and the best reason that can be given.

use super::insight::{Insight, insight};
use crate::game::{Move, Nimber, Outcome, Position, Rule, Worth};
use crate::solver::{MisereValue, NimberTime, SolveError, Solver};

/// What decides a position, and so why a move to it wins or loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// Misère Nim with only this many single sticks.
    Singles(usize),
    /// Misère Nim with one large pile, whose taker decides how many single sticks are left.
    OneLargePile,
    NimSum(Nimber),
    Nimber(Nimber),
    /// With the outcome for the player to move.
    Infinite(Outcome),
    Misere(MisereValue),
}

pub fn reason(position: &Position, solver: &Solver) -> Result<Reason, SolveError> {
    let misere = position.rule() == Rule::Misere;
    Ok(match position.nim_piles() {
        Some(piles) => match piles.iter().filter(|&&pile| pile > 1).count() {
            0 if misere => Reason::Singles(piles.iter().filter(|&&pile| pile == 1).count()),
            1 if misere => Reason::OneLargePile,
            _ => Reason::NimSum(solver.nimber(position)?),
        },
        None if misere => {
            Reason::Misere(solver.misere_value(position, &mut NimberTime::default())?)
        }
        None => match solver.worth(position)? {
            Worth::Finite(nimber) => Reason::Nimber(nimber),
            infinite => Reason::Infinite(infinite.outcome()),
        },
    })
}

/// An insight is left out where no simple idea is known.
#[derive(Clone, Debug)]
pub enum Appraisal {
    /// For Nim, and for positions too wide to go into.
    Value(Reason),
    Over(Rule),
    Safe(Option<Insight>),
    /// With the move that wins it.
    Unsafe(Option<Insight>, Move),
    /// With a move that holds the draw.
    Drawn(Move),
}

pub fn appraise(position: &Position, solver: &Solver) -> Result<Appraisal, SolveError> {
    if position.is_nim() {
        return Ok(Appraisal::Value(reason(position, solver)?));
    } else if position.is_over()? {
        return Ok(Appraisal::Over(position.rule()));
    }
    let insight = insight(position, solver)?;
    Ok(match winner_by(insight.as_ref(), position, solver)? {
        Some(winning) => Appraisal::Unsafe(insight, winning),
        None => match solver.drawing_move(position)? {
            Some(drawing) => Appraisal::Drawn(drawing.described()?),
            None => Appraisal::Safe(insight),
        },
    })
}

fn winner_by(
    insight: Option<&Insight>,
    position: &Position,
    solver: &Solver,
) -> Result<Option<Move>, SolveError> {
    match insight.map_or(Ok(None), |insight| insight.own_move(position))? {
        Some(taught) => Ok(Some(taught)),
        None if insight.is_some_and(Insight::is_safe) => Ok(None),
        None => solver.described_winner(position),
    }
}

/// A winning move that bears out the position's idea, if it has one.
pub fn taught_move(position: &Position, solver: &Solver) -> Result<Option<Move>, SolveError> {
    winner_by(insight(position, solver)?.as_ref(), position, solver)
}

/// For the player to move. An idea answers at once for boards that no search could finish.
pub fn outcome(position: &Position, solver: &Solver) -> Result<Outcome, SolveError> {
    match insight(position, solver)? {
        Some(insight) => Ok(Outcome::decisive(!insight.is_safe())),
        None => solver.outcome(position),
    }
}

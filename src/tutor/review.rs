//! The moves of a game that threw a win away.

use crate::game::{Move, Nimber, Position, Rule};
use crate::player::{Game, Played};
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
    Misere(MisereValue),
}

pub fn reason(position: &Position, solver: &Solver) -> Result<Reason, SolveError> {
    reason_within(position, solver, &mut NimberTime::default())
}

fn reason_within(
    position: &Position,
    solver: &Solver,
    nimber_time: &mut NimberTime,
) -> Result<Reason, SolveError> {
    let misere = position.rule() == Rule::Misere;
    Ok(match position.nim_piles() {
        Some(piles) => match piles.iter().filter(|&&pile| pile > 1).count() {
            0 if misere => Reason::Singles(piles.iter().filter(|&&pile| pile == 1).count()),
            1 if misere => Reason::OneLargePile,
            _ => Reason::NimSum(solver.nimber(position)?),
        },
        None if misere => Reason::Misere(solver.misere_value(position, nimber_time)?),
        None => Reason::Nimber(solver.nimber(position)?),
    })
}

pub struct Blunder {
    /// The move's number in the game, from 1.
    pub number: usize,
    /// Left out where it has too many piles or parts to be read out.
    pub position: Option<Position>,
    pub played: Played,
    pub played_leaves: Reason,
    pub winning: Move,
    pub winning_leaves: Reason,
}

/// Past this many piles or parts, a position is not copied or solved afresh for each move.
const WIDE: usize = 20;

/// If a move threw a win away: a winning move, what the played one leaves, and what that one does.
type ThrownWin = Option<(Move, Reason, Reason)>;

fn judge(
    position: &Position,
    chosen: &Move,
    solver: &Solver,
    nimber_time: &mut NimberTime,
) -> Result<ThrownWin, SolveError> {
    let after = position.after(chosen);
    if !solver.is_win(&after)? {
        return Ok(None);
    }
    let Some(winning) = solver.described_winner(position)? else { return Ok(None) };
    let winning_leaves = reason_within(&position.after(&winning), solver, nimber_time)?;
    Ok(Some((winning, reason_within(&after, solver, nimber_time)?, winning_leaves)))
}

/// The same under normal play, from the position's nimber, which is brought up to date.
fn judge_by_nimber(
    position: &Position,
    chosen: &Move,
    nimber: &mut Nimber,
    solver: &Solver,
) -> Result<ThrownWin, SolveError> {
    let before = *nimber;
    *nimber = before ^ solver.nimber_change(position, chosen)?;
    if before.is_zero() || nimber.is_zero() {
        return Ok(None);
    }
    let reason = if position.is_nim() { Reason::NimSum } else { Reason::Nimber };
    let winning = solver.move_changing(position, before)?;
    Ok(winning.map(|winning| (winning, reason(*nimber), reason(Nimber::ZERO))))
}

pub fn review(game: &Game, solver: &Solver) -> Result<Vec<Blunder>, SolveError> {
    let (mut blunders, nimber_time) = (Vec::new(), &mut NimberTime::default());
    let (mut position, mut is_wide, mut nimber) = (game.start().clone(), false, None);
    let moves = game.events().since(0).into_iter().filter_map(|event| event.played());
    for (number, played) in (1..).zip(moves) {
        solver.control().check()?;
        // No move makes a position narrower.
        is_wide = is_wide || position.width() > WIDE;
        if is_wide && nimber.is_none() && position.rule() == Rule::Normal {
            nimber = Some(solver.nimber(&position)?);
        }
        let verdict = match &mut nimber {
            Some(nimber) => judge_by_nimber(&position, &played.chosen, nimber, solver)?,
            None => judge(&position, &played.chosen, solver, nimber_time)?,
        };
        if let Some((winning, played_leaves, winning_leaves)) = verdict {
            let (position, played) = ((!is_wide).then(|| position.clone()), played.clone());
            position.iter().for_each(Position::lay_out);
            blunders.push(Blunder {
                number,
                position,
                played,
                played_leaves,
                winning,
                winning_leaves,
            });
        }
        position.play(&played.chosen);
    }
    Ok(blunders)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::NoGames;
    use crate::player::Dice;

    #[test]
    fn judging_by_the_running_nimber_agrees_with_solving_afresh() {
        let (solver, dice) = (Solver::for_tests(), &mut Dice::new(2, 0));
        for text in ["kayles 30 9 14", "normal 5 9 12 3", "dawson 20 + nim 6 + cram 3x3"] {
            let mut position = Position::parse(text, &NoGames).unwrap();
            let mut nimber = solver.nimber(&position).unwrap();
            while let Some(chosen) = dice.any_move(&position).unwrap() {
                let running = judge_by_nimber(&position, &chosen, &mut nimber, &solver).unwrap();
                assert_eq!(
                    running,
                    judge(&position, &chosen, &solver, &mut NimberTime::default()).unwrap(),
                    "{position}"
                );
                position.play(&chosen);
            }
        }
    }
}

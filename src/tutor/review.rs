//! The moves of a game that threw away a win or a draw.

use super::appraisal::{Appraisal, Reason, appraise, taught_move};
use crate::game::{Move, Nimber, Outcome, Position, Rule};
use crate::player::{Game, Played};
use crate::solver::{SolveError, Solver};

pub struct Blunder {
    /// The move's number in the game, from 1.
    pub number: usize,
    /// Left out where it has too many piles or parts to be read out.
    pub position: Option<Position>,
    pub played: Played,
    pub played_leaves: Appraisal,
    /// A win or a draw, which the better move would have kept.
    pub thrown: Outcome,
    pub better: Move,
    pub better_leaves: Appraisal,
}

/// Past this many piles or parts, a position is not copied or solved afresh for each move.
const WIDE: usize = 20;

/// If a move was a mistake: what it threw away, a better move, what the played one leaves, and what
/// the better one does.
type Thrown<T> = Option<(Outcome, Move, T, T)>;

fn judge(
    position: &Position,
    chosen: &Move,
    solver: &Solver,
) -> Result<Thrown<Appraisal>, SolveError> {
    let after = position.after(chosen);
    let kept = solver.outcome(&after)?.reversed();
    let had = if kept == Outcome::Win { kept } else { solver.outcome(position)? };
    let better = match had {
        _ if had == kept => None,
        Outcome::Win => taught_move(position, solver)?,
        Outcome::Draw => solver.drawing_move(position)?.map(Move::described).transpose()?,
        Outcome::Loss => None,
    };
    let Some(better) = better else { return Ok(None) };
    let better_leaves = appraise(&position.after(&better), solver)?;
    Ok(Some((had, better, appraise(&after, solver)?, better_leaves)))
}

/// The same under normal play, from the position's nimber, which is brought up to date.
fn judge_by_nimber(
    position: &Position,
    chosen: &Move,
    nimber: &mut Nimber,
    solver: &Solver,
) -> Result<Thrown<Reason>, SolveError> {
    let before = *nimber;
    *nimber = before ^ solver.nimber_change(position, chosen)?;
    if before.is_zero() || nimber.is_zero() {
        return Ok(None);
    }
    let reason = if position.is_nim() { Reason::NimSum } else { Reason::Nimber };
    let winning = solver.move_changing(position, before)?;
    Ok(winning.map(|winning| (Outcome::Win, winning, reason(*nimber), reason(Nimber::ZERO))))
}

pub fn review(game: &Game, solver: &Solver) -> Result<Vec<Blunder>, SolveError> {
    let mut blunders = Vec::new();
    let (mut position, mut is_wide, mut nimber) = (game.start().clone(), false, None);
    let moves = game.events().since(0).into_iter().filter_map(|event| event.played());
    for (number, played) in (1..).zip(moves) {
        solver.control().check()?;
        // No move makes a position narrower.
        is_wide = is_wide || position.width() > WIDE;
        if is_wide && nimber.is_none() && position.rule() == Rule::Normal {
            nimber = match solver.nimber(&position) {
                Err(SolveError::Loops) => None,
                found => Some(found?),
            };
        }
        let verdict = match &mut nimber {
            Some(nimber) => judge_by_nimber(&position, &played.chosen, nimber, solver)?.map(
                |(thrown, winning, played, won)| {
                    (thrown, winning, Appraisal::Value(played), Appraisal::Value(won))
                },
            ),
            None => judge(&position, &played.chosen, solver)?,
        };
        if let Some((thrown, better, played_leaves, better_leaves)) = verdict {
            let (position, played) = ((!is_wide).then(|| position.clone()), played.clone());
            position.iter().for_each(Position::lay_out);
            blunders.push(Blunder {
                number,
                position,
                played,
                played_leaves,
                thrown,
                better,
                better_leaves,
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
    use crate::tutor::reason;

    #[test]
    fn judging_by_the_running_nimber_agrees_with_solving_afresh() {
        let (solver, dice) = (Solver::for_tests(), &mut Dice::new(2, 0));
        for text in ["kayles 30 9 14", "normal 5 9 12 3", "dawson 20 + nim 6 + cram 3x3"] {
            let mut position = Position::parse(text, &NoGames).unwrap();
            let mut nimber = solver.nimber(&position).unwrap();
            while let Some(chosen) = dice.any_move(&position).unwrap() {
                let running = judge_by_nimber(&position, &chosen, &mut nimber, &solver).unwrap();
                let left = |chosen: &Move| reason(&position.after(chosen), &solver).unwrap();
                let winning = solver.described_winner(&position).unwrap();
                let afresh = winning
                    .filter(|_| !solver.wins(&position, &chosen).unwrap())
                    .map(|winning| (Outcome::Win, winning.clone(), left(&chosen), left(&winning)));
                assert_eq!(running, afresh, "{position}");
                position.play(&chosen);
            }
        }
    }
}

//! Winning moves.

use super::{SolveError, Solver, nim};
use crate::game::shape::{BoardKind, Shape};
use crate::game::{MAX_LIST, Move, Part, Position, Rule, Step, Take};

/// The most moves of one part that are tried one by one.
const MAX_SCAN: u128 = 1_000_000;

impl Solver {
    /// One winning move, always the same one. A finished game has none, even if it is won.
    pub fn winning_move(&self, position: &Position) -> Result<Option<Move>, SolveError> {
        if position.is_nim() {
            return Ok(nim_moves(position).into_iter().next());
        }
        match (position.rule(), position.board()) {
            (Rule::Normal, Some((kind, shape))) => {
                Ok(self.board_step(kind, shape, 0)?.map(|step| position.in_part(0, step)))
            }
            (Rule::Normal, None) => self.move_to_zero(position),
            (Rule::Misere, _) => Ok(self.first_winners(position, 1)?.pop()),
        }
    }

    /// Every winning move, in the order of the move list.
    pub fn winning_moves(&self, position: &Position) -> Result<Vec<Move>, SolveError> {
        if position.is_nim() {
            return Ok(nim_moves(position));
        }
        let winners = self.first_winners(position, MAX_LIST + 1)?;
        if winners.len() > MAX_LIST {
            return Err(SolveError::TooManyMoves(position.moves()?.count()));
        }
        Ok(winners)
    }

    fn first_winners(&self, position: &Position, most: usize) -> Result<Vec<Move>, SolveError> {
        let mut winners = Vec::new();
        if !self.is_win(position)? {
            return Ok(winners);
        }
        for (index, part) in position.parts().iter().enumerate() {
            let alone = Position::single(part.clone(), position.rule());
            let moves = alone.moves()?;
            let steps: Box<dyn Iterator<Item = Result<Option<Step>, SolveError>>> = match part {
                Part::Nim(piles) => Box::new(piles.iter().enumerate().map(|(pile, &has)| {
                    let left = self.losing_size(position, index, pile)?;
                    Ok((left < has).then(|| Step::Take(Take::end(pile, has, has - left))))
                })),
                _ if moves.count() > MAX_SCAN => {
                    return Err(SolveError::TooManyMoves(moves.count()));
                }
                _ => Box::new(moves.iter().map(|chosen| {
                    let step = chosen.step().clone();
                    Ok(self.wins(position, &position.in_part(index, step.clone()))?.then_some(step))
                })),
            };
            for step in steps {
                winners.extend(step?.map(|step| position.in_part(index, step)));
                if winners.len() == most {
                    return Ok(winners);
                }
            }
        }
        Ok(winners)
    }

    /// The one size of a Nim pile that makes the whole position lost. Under either rule that is the
    /// value of all the rest, so a pile of any size costs nothing.
    pub(super) fn losing_size(
        &self,
        position: &Position,
        part: usize,
        pile: usize,
    ) -> Result<u64, SolveError> {
        let mut piles = position.parts()[part].piles().unwrap_or_default().to_vec();
        piles[pile] = 0;
        let rest = position.clone().with_part(part, Part::Nim(piles));
        match position.rule() {
            Rule::Normal => self.nimber(&rest),
            Rule::Misere => self.misere_nimber(&rest),
        }
    }

    /// Does this move win for its maker?
    pub fn wins(&self, position: &Position, chosen: &Move) -> Result<bool, SolveError> {
        Ok(!self.is_win(&position.after(chosen))?)
    }

    /// A game can move to every value below its own, so any piece whose value the total would
    /// lower holds a winning move.
    fn move_to_zero(&self, position: &Position) -> Result<Option<Move>, SolveError> {
        let total = self.nimber(position)?;
        let lowered = |value: u64| Some(value ^ total).filter(|&target| target < value);
        for (index, part) in position.parts().iter().enumerate() {
            let step = match part {
                Part::Nim(piles) => piles.iter().enumerate().find_map(|(pile, &has)| {
                    Some(Step::Take(Take::end(pile, has, has - lowered(has)?)))
                }),
                Part::Heaps(game, heaps) => {
                    let mut found = None;
                    for (pile, &has) in heaps.iter().enumerate() {
                        if let Some(target) = lowered(self.heap_nimber(game.rule(), has)?) {
                            let cut = self.with_heaps(game.rule(), |table, budget| {
                                table.move_to(has, target as u32, budget, self.control())
                            })?;
                            found = cut.map(|cut| Step::Take(Take::cut(pile, has, cut)));
                            break;
                        }
                    }
                    found
                }
                _ => match lowered(self.part_nimber(part)?) {
                    Some(target) => self.step_to(part, target)?,
                    None => None,
                },
            };
            if let Some(step) = step {
                return Ok(Some(position.in_part(index, step)));
            }
        }
        Ok(None)
    }

    fn step_to(&self, part: &Part, target: u64) -> Result<Option<Step>, SolveError> {
        if let Part::Board(kind, shape) = *part {
            return self.board_step(kind, shape, target as u32);
        }
        let alone = Position::single(part.clone(), Rule::Normal);
        for chosen in alone.moves()?.iter() {
            if self.nimber(&alone.after(&chosen))? == target {
                return Ok(Some(chosen.step().clone()));
            }
        }
        Ok(None)
    }

    fn board_step(
        &self,
        kind: BoardKind,
        shape: Shape,
        target: u32,
    ) -> Result<Option<Step>, SolveError> {
        let removed = self.with_boards(|boards, budget| {
            boards.move_to(kind, shape, target, budget, self.control())
        })?;
        let mut squares = shape.with_bits(removed.unwrap_or(0)).squares();
        Ok(squares.next().map(|first| Step::Remove(first, squares.next())))
    }
}

fn nim_moves(position: &Position) -> Vec<Move> {
    let all = position.nim_piles().unwrap_or_default();
    position
        .nim_places()
        .zip(nim::winning_sizes(&all, position.rule()))
        .filter_map(|((part, pile, has), left)| {
            Some(position.in_part(part, Step::Take(Take::end(pile, has, has - left?))))
        })
        .collect()
}

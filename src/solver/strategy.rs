//! Winning moves.

use super::{SolveError, Solver, nim};
use crate::game::shape::{BoardKind, Shape};
use crate::game::{MAX_LIST, Move, Part, Position, Rule, Step, Take};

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
            (Rule::Misere, _) => {
                if self.is_win(position)? {
                    for chosen in position.moves()?.iter() {
                        if self.wins(position, &chosen)? {
                            return Ok(Some(chosen));
                        }
                    }
                }
                Ok(None)
            }
        }
    }

    /// Every winning move, in the order of the move list.
    pub fn winning_moves(&self, position: &Position) -> Result<Vec<Move>, SolveError> {
        if position.is_nim() {
            return Ok(nim_moves(position));
        }
        let mut winners = Vec::new();
        if self.is_win(position)? {
            let moves = position.moves()?;
            if moves.count() > MAX_LIST as u128 {
                return Err(SolveError::TooManyMoves(moves.count()));
            }
            for chosen in moves.iter() {
                if self.wins(position, &chosen)? {
                    winners.push(chosen);
                }
            }
        }
        Ok(winners)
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
    let places = position.parts().iter().enumerate().flat_map(|(part, piles)| {
        piles.piles().into_iter().flatten().enumerate().map(move |(pile, &has)| (part, pile, has))
    });
    places
        .zip(nim::winning_sizes(&all, position.rule()))
        .filter_map(|((part, pile, has), left)| {
            Some(position.in_part(part, Step::Take(Take::end(pile, has, has - left?))))
        })
        .collect()
}

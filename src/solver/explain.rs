//! The facts behind a position's value.

use std::collections::BTreeSet;

use super::{SolveError, Solver};
use crate::game::shape::Shape;
use crate::game::{MAX_LIST, Move, Part, Position, Rule};

/// A position's worth to the player to move.
#[derive(Clone, Debug)]
pub struct Value {
    pub nimber: u64,
    /// Only under misère.
    pub misere_nimber: Option<u64>,
    pub over: bool,
    pub winning: Option<Move>,
}

impl Value {
    pub fn is_win(&self) -> bool {
        self.misere_nimber.unwrap_or(self.nimber) != 0
    }
}

/// An independent piece of a part.
#[derive(Clone, Debug)]
pub enum Piece {
    Pile { index: usize, size: u64 },
    Group(Shape),
    Whole,
}

#[derive(Clone, Debug)]
pub struct Explanation {
    pub value: Value,
    /// The part that each piece is in, and the piece's nimber.
    pub pieces: Vec<(usize, Piece, u64)>,
    pub move_count: u128,
    /// The nimbers that moves leave, unless there are too many moves or the game is Nim.
    pub options: Option<BTreeSet<u64>>,
}

/// On a larger board, a winning move can cost as much again as the value.
const QUICK_BOARD: u32 = 24;
/// Piles looked at in all, over every option.
const OPTION_WORK: u128 = 10 * MAX_LIST as u128;

impl Solver {
    /// The value, with a winning move where that comes cheap.
    pub fn value(&self, position: &Position) -> Result<Value, SolveError> {
        let misere = position.rule() == Rule::Misere;
        let mut value = Value {
            misere_nimber: misere.then(|| self.misere_nimber(position)).transpose()?,
            nimber: self.nimber(position)?,
            over: position.is_over()?,
            winning: None,
        };
        let large = |part: &Part| matches!(part, Part::Board(_, s) if s.count() > QUICK_BOARD);
        if value.is_win() && (misere || !position.parts().iter().any(large)) {
            value.winning = self.winning_move(position)?;
        }
        Ok(value)
    }

    pub fn explain(&self, position: &Position) -> Result<Explanation, SolveError> {
        let mut value = self.value(position)?;
        if value.is_win() && value.winning.is_none() {
            value.winning = self.winning_move(position)?;
        }
        let mut pieces = Vec::new();
        for (at, part) in position.parts().iter().enumerate() {
            for (index, &size) in part.piles().into_iter().flatten().enumerate() {
                let nimber = match part {
                    _ if size == 0 => continue,
                    Part::Heaps(game, _) => self.heap_nimber(game.rule(), size)?,
                    _ => size,
                };
                pieces.push((at, Piece::Pile { index, size }, nimber));
            }
            match *part {
                Part::Board(kind, shape) => {
                    for group in shape.components() {
                        let nimber = self.part_nimber(&Part::Board(kind, group))?;
                        pieces.push((at, Piece::Group(group), nimber));
                    }
                }
                Part::Custom(..) => pieces.push((at, Piece::Whole, self.part_nimber(part)?)),
                Part::Nim(_) | Part::Heaps(..) => {}
            }
        }
        let moves = position.moves()?;
        let move_count = moves.count();
        let few = move_count.saturating_mul(position.width() as u128) <= OPTION_WORK;
        let options = (few && !position.is_nim())
            .then(|| moves.iter().map(|chosen| self.nimber(&position.after(&chosen))).collect())
            .transpose()?;
        Ok(Explanation { value, pieces, move_count, options })
    }
}

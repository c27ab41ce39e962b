//! The facts behind a position's value.

use std::collections::BTreeSet;

use super::family::{Piece, Solve};
use super::{MisereReason, MisereValue, NimberTime, SolveError, Solver};
use crate::game::{MAX_LIST, Move, Nimber, Outcome, Part, Position, Rule, Worth, with_family};

/// A position's worth to the player to move.
#[derive(Clone, Debug)]
pub struct Value {
    pub nimber: Worth,
    /// Only under misère.
    pub misere: Option<MisereValue>,
    pub over: bool,
    pub winning: Option<Move>,
    /// In a drawn position, a move that holds the draw.
    pub drawing: Option<Move>,
}

impl Value {
    pub fn outcome(&self) -> Outcome {
        self.misere.map_or(self.nimber.outcome(), |misere| Outcome::decisive(misere.is_win()))
    }

    pub fn is_win(&self) -> bool {
        self.outcome() == Outcome::Win
    }
}

#[derive(Clone, Debug)]
pub struct Explanation {
    pub value: Value,
    /// The part that each piece is in, and the piece's nimber.
    pub pieces: Vec<(usize, Piece, Nimber)>,
    pub move_count: u128,
    /// The nimbers that moves leave, unless there are too many moves or the game is Nim.
    pub options: Option<BTreeSet<Nimber>>,
    /// Only under misère, and not for Nim alone.
    pub misere: Option<MisereReason>,
    /// The worth of each part, if one of them loops. There are then no pieces and no options.
    pub looping: Option<Vec<Worth>>,
}

/// The options' nimbers are listed only if the options hold at most this many piles between them.
const OPTION_WORK: u128 = 10 * MAX_LIST as u128;

impl Solver {
    /// The value, with a winning move unless that would be slow to find.
    pub fn value(&self, position: &Position) -> Result<Value, SolveError> {
        let misere = position.rule() == Rule::Misere;
        let mut value = Value {
            misere: misere
                .then(|| self.misere_value(position, &mut NimberTime::default()))
                .transpose()?,
            nimber: if misere {
                Worth::Finite(self.nimber(position)?)
            } else {
                self.worth(position)?
            },
            over: position.is_over()?,
            winning: None,
            drawing: None,
        };
        let is_slow = |part: &Part| with_family!(part, part => part.is_move_slow_to_find());
        if value.is_win() && (misere || !position.parts().iter().any(is_slow)) {
            value.winning = self.described_winner(position)?;
        } else if value.outcome() == Outcome::Draw {
            value.drawing = self.drawing_move(position)?.map(Move::described).transpose()?;
        }
        Ok(value)
    }

    pub fn explain(&self, position: &Position) -> Result<Explanation, SolveError> {
        let mut value = self.value(position)?;
        if value.is_win() && value.winning.is_none() {
            value.winning = self.described_winner(position)?;
        }
        let mut pieces = Vec::new();
        if self.has_met_loop(position)? {
            let parts = position.parts().iter().map(|part| self.part_worth(part));
            let looping = Some(parts.collect::<Result<_, _>>()?);
            let move_count = position.moves()?.count();
            return Ok(Explanation {
                value,
                pieces,
                move_count,
                options: None,
                misere: None,
                looping,
            });
        }
        for (at, part) in position.parts().iter().enumerate() {
            with_family!(part, part => for (piece, alone) in part.pieces() {
                pieces.push((at, piece, alone.nimber(self)?));
            });
        }
        let moves = position.moves()?;
        let move_count = moves.count();
        let few = move_count.saturating_mul(position.bulk() as u128) <= OPTION_WORK;
        let options = (few && !position.is_nim())
            .then(|| moves.iter().map(|chosen| self.nimber(&position.after(&chosen))).collect())
            .transpose()?;
        let misere = (position.rule() == Rule::Misere && !position.is_nim())
            .then(|| self.misere_reason(position, value.winning.as_ref()))
            .transpose()?;
        Ok(Explanation { value, pieces, move_count, options, misere, looping: None })
    }
}

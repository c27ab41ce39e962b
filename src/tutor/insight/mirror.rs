//! Positions in which every move can be copied. The copier moves last, so only normal play has any.

use super::pieces;
use crate::game::shape::{BoardKind, Shape};
use crate::game::{Board, Contents, Fault, Part, Position, Rule};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mirror {
    /// No move is left to copy.
    Finished,
    /// Every pile or piece that has a move also has a twin.
    Twins,
    /// A board is the same after a half turn, and no move overlaps its own opposite.
    HalfTurn,
}

pub fn find(position: &Position) -> Result<Option<Mirror>, Fault> {
    if position.rule() == Rule::Misere {
        return Ok(None);
    }
    let mirror = match position.only_part() {
        Some(part) if has_opposite_moves(part) => Mirror::HalfTurn,
        _ if is_in_twins(position)? => Mirror::Twins,
        _ => return Ok(None),
    };
    Ok(Some(if position.is_over()? { Mirror::Finished } else { mirror }))
}

fn is_in_twins(position: &Position) -> Result<bool, Fault> {
    let mut single: Vec<Part> = Vec::new();
    for piece in pieces(position) {
        match single.iter().position(|other| *other == piece) {
            Some(twin) => _ = single.swap_remove(twin),
            None => single.push(piece),
        }
    }
    for piece in single {
        if piece.has_move()? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn has_opposite_moves(part: &Part) -> bool {
    match part.without_spent().contents() {
        Contents::Board(kind, shape) => turns_about_centre(kind, shape.standard_form()),
        Contents::Piles(_) | Contents::State(_) | Contents::Graph(_) => false,
    }
}

fn turns_about_centre(kind: BoardKind, shape: Shape) -> bool {
    let opposite = |bits: u64| bits.reverse_bits() >> (64 - shape.area());
    let mut moves = Board { kind, shape }.removals().map(|removal| removal.bits(shape));
    opposite(shape.bits()) == shape.bits() && moves.all(|bits| bits & opposite(bits) == 0)
}

//! Where to look for a winning move, short of the move itself.

use super::insight::{Insight, insight};
use crate::game::{MAX_LIST, Move, Position};
use crate::solver::{SolveError, Solver};

/// Parts and piles count from 0, and listed moves from 1.
pub enum Focus {
    Part(usize),
    Row(u32),
    /// The piles that the move changes.
    Piles(Vec<usize>),
    /// The move splits the only pile.
    Split,
    /// The idea, worked out for the only pile.
    Working(Insight),
    Listed {
        first: usize,
        last: usize,
    },
    /// The moves are so few that to rule any out would give the answer, or too many to list.
    Anywhere,
}

/// `winning` must have been described.
pub fn focus(position: &Position, winning: &Move, solver: &Solver) -> Result<Focus, SolveError> {
    let Some(part) = position.only_part() else { return Ok(Focus::Part(winning.part())) };
    let after = position.after(winning);
    after.lay_out();
    let sizes = part.appearance().pile_sizes().unwrap_or_default();
    let left = after.parts()[0].appearance().pile_sizes().unwrap_or_default();
    let changed: Vec<_> = (0..sizes.len()).filter(|&at| sizes.get(at) != left.get(at)).collect();
    let has_choice = sizes.iter().filter(|&&size| size > 0).count() > 1;
    let has_rows = part.appearance().board_size().is_some_and(|[rows, _]| rows > 1);
    if let Some(square) = winning.step().touched_squares().first().filter(|_| has_rows) {
        return Ok(Focus::Row(square.row));
    } else if !changed.is_empty() && (has_choice || position.is_nim()) {
        return Ok(Focus::Piles(changed));
    } else if after.width() > position.width() {
        return Ok(Focus::Split);
    }
    match insight(position, solver)? {
        Some(insight @ (Insight::Pile(..) | Insight::Fibonacci { .. })) => {
            Ok(Focus::Working(insight))
        }
        _ => among_listed(position, winning),
    }
}

/// Three neighbours in the list of moves.
fn among_listed(position: &Position, winning: &Move) -> Result<Focus, SolveError> {
    let moves = position.moves()?;
    let count = moves.count().min(MAX_LIST as u128) as usize;
    let index = moves.iter().take(count).position(|listed| listed == *winning);
    Ok(match index.filter(|_| count > 3) {
        Some(index) => {
            let before = (index - index % 3).min(count - 3);
            Focus::Listed { first: before + 1, last: before + 3 }
        }
        None => Focus::Anywhere,
    })
}

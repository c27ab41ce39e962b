//! Where to look for a winning move, short of the move itself.

use std::ops::RangeInclusive;

use super::insight::{Insight, fibonacci_parts, insight};
use crate::game::{MAX_LIST, Move, Position};
use crate::solver::{SolveError, Solver};

/// Parts and piles count from 0, and listed moves from 1.
pub enum Focus {
    Part(usize),
    Row(u32),
    /// The piles that the move changes.
    Piles(Vec<usize>),
    /// The pins that stand together with those of the move.
    Pins(RangeInclusive<u64>),
    /// The largest Fibonacci part of a pile that has more than one.
    FirstPart {
        count: u64,
        part: u64,
    },
    /// The move splits the only pile, as some other does not.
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
    }
    // A pile of 1 has one move, and a pile under 4 may have one split, so either tells too much.
    let size = changed.iter().map(|&at| sizes[at]).max().unwrap_or(0);
    if size > 1 && (has_choice || position.is_nim()) {
        let pins = part.pins().and_then(|row| row.pile(changed[0]));
        return Ok(pins.map_or(Focus::Piles(changed), Focus::Pins));
    } else if size > 3 && after.width() > position.width() && may_stay_whole(position)? {
        return Ok(Focus::Split);
    }
    match insight(position, solver)? {
        Some(Insight::Fibonacci { count, .. })
            if let [part, _, ..] = fibonacci_parts(count)[..] =>
        {
            Ok(Focus::FirstPart { count, part })
        }
        Some(insight @ Insight::Pile(..)) => Ok(Focus::Working(insight)),
        _ => among_listed(position, winning),
    }
}

/// Is there a move that splits no pile?
fn may_stay_whole(position: &Position) -> Result<bool, SolveError> {
    let moves = position.moves()?;
    let is_whole = |chosen: Move| position.after(&chosen).width() <= position.width();
    Ok(moves.iter().take(MAX_LIST).any(is_whole))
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

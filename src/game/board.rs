//! Grid and Cram: remove squares from a board.

use std::fmt;

use super::notation::Head;
use super::shape::{BoardKind, Shape, Square};
use super::{MoveError, NotationError, Step};
use crate::text::{Token, tokens};

pub(super) fn grid(rest: &str) -> Result<Head<'_>, NotationError> {
    Ok(Head::Board(BoardKind::Grid, rest))
}

pub(super) fn cram(rest: &str) -> Result<Head<'_>, NotationError> {
    Ok(Head::Board(BoardKind::Cram, rest))
}

fn full(rows: u64, columns: u64) -> Result<Shape, NotationError> {
    Shape::full(rows, columns).ok_or(NotationError::BoardSize { rows, columns })
}

/// A full board from folded text such as `5x7` or `five by seven`.
pub fn parse_size(text: &str) -> Result<Shape, NotationError> {
    match tokens(text)[..] {
        [rows, Token::Word("x" | "by"), columns] => full(rows.natural()?, columns.natural()?),
        _ => Err(NotationError::NoBoard),
    }
}

pub(super) fn parse_shape(text: &str) -> Result<Shape, NotationError> {
    if !text.contains('/') && (text.contains('x') || text.contains("by")) {
        return parse_size(text);
    }
    let text = text.replace(' ', "");
    if let Some(other) = text.chars().find(|c| !matches!(c, '0' | '1' | '/')) {
        return Err(NotationError::NotABit(other));
    }
    let rows: Vec<&str> = match text.len() {
        _ if text.contains('/') => text.strip_suffix('/').unwrap_or(&text).split('/').collect(),
        0 => return Err(NotationError::NoBoard),
        16 => (0..4).map(|row| &text[row * 4..][..4]).collect(),
        length => return Err(NotationError::BitCount(length)),
    };
    let expected = rows[0].len();
    if let Some(row) = rows.iter().position(|row| row.len() != expected) {
        return Err(NotationError::Ragged { row, length: rows[row].len(), expected });
    }
    let shape = full(rows.len() as u64, expected as u64)?;
    let bits = rows.concat().bytes().rev().fold(0, |bits, c| bits << 1 | u64::from(c == b'1'));
    Ok(shape.with_bits(bits))
}

pub(super) fn write_shape(f: &mut fmt::Formatter, shape: Shape) -> fmt::Result {
    for row in 0..shape.rows() {
        for column in 0..shape.columns() {
            f.write_str(if shape.is_filled(Square { row, column }) { "1" } else { "0" })?;
        }
        if row + 1 < shape.rows() || row == 0 {
            f.write_str("/")?;
        }
    }
    Ok(())
}

/// Single squares, then pairs, each in reading order.
pub(super) fn steps(kind: BoardKind, shape: Shape) -> impl Iterator<Item = Step> {
    let singles = shape.squares().filter(move |_| kind == BoardKind::Grid);
    let pairs = shape.squares().flat_map(move |first @ Square { row, column }| {
        [Square { row, column: column + 1 }, Square { row: row + 1, column }]
            .into_iter()
            .filter(move |&second| shape.is_filled(second))
            .map(move |second| Step::Remove(first, Some(second)))
    });
    singles.map(|square| Step::Remove(square, None)).chain(pairs)
}

pub(super) fn check(kind: BoardKind, shape: Shape, squares: &[Square]) -> Result<Step, MoveError> {
    let step = match *squares {
        [_] if kind == BoardKind::Cram => return Err(MoveError::NeedsPair),
        [square] => Step::Remove(square, None),
        [a, b] if a.row.abs_diff(b.row) + a.column.abs_diff(b.column) == 1 => {
            Step::Remove(a.min(b), Some(a.max(b)))
        }
        [_, _] => return Err(MoveError::NotAdjacent),
        _ => return Err(MoveError::UnreadableSquares),
    };
    match squares.iter().find(|&&square| !shape.is_filled(square)) {
        Some(&square) => Err(MoveError::EmptySquare(square)),
        None => Ok(step),
    }
}

/// One square of this board, filled or not.
pub fn parse_square(shape: Shape, words: &[Token]) -> Result<Square, MoveError> {
    match parse_squares(shape, words)?[..] {
        [square] => Ok(square),
        _ => Err(MoveError::UnreadableSquares),
    }
}

/// Numbers are a row, then a column, unless words say otherwise.
pub(super) fn parse_squares(shape: Shape, words: &[Token]) -> Result<Vec<Square>, MoveError> {
    let (mut rows, mut columns) = (Vec::new(), Vec::new());
    let mut is_row = None;
    for &word in words {
        let last = rows.last().copied().zip(columns.last().copied());
        match (word, last) {
            (Token::Word("row"), _) => is_row = Some(true),
            (Token::Word("column"), _) => is_row = Some(false),
            (Token::Word(way @ ("right" | "down" | "left" | "up")), Some((row, column))) => {
                let step = |at: u64, less, more| match way {
                    _ if way == less => at.wrapping_sub(1),
                    _ => at.wrapping_add((way == more).into()),
                };
                rows.push(step(row, "up", "down"));
                columns.push(step(column, "left", "right"));
            }
            (
                Token::Word(
                    "take" | "remove" | "square" | "squares" | "point" | "dot" | "comma" | "and"
                    | "the" | "please" | "i",
                ),
                _,
            ) => {}
            (Token::Word(word), _) => return Err(MoveError::UnknownWord(word.into())),
            (number, _) if is_row.take().unwrap_or(rows.len() <= columns.len()) => {
                rows.push(number.natural()?);
            }
            (number, _) => columns.push(number.natural()?),
        }
    }
    if rows.len() != columns.len() {
        return Err(MoveError::UnreadableSquares);
    }
    let off = MoveError::OffBoard { rows: shape.rows(), columns: shape.columns() };
    let squares = rows.into_iter().zip(columns).map(|(row, column)| shape.square(row, column));
    squares.collect::<Option<_>>().ok_or(off)
}

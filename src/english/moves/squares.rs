//! A sentence as a move on a board. Numbers count from 0, so the first row is row 0.

use super::Outcome;
use super::terms::Term::{self, *};
use super::terms::extract;
use crate::game::{MoveError, Position, WantedStep};

const ROW: usize = 0;
const COLUMN: usize = 1;

/// The row or the column that a word such as "top" or "second" picks, among this many.
fn place(term: Term, axis: usize, count: u64) -> Option<u64> {
    match (term, axis) {
        (Ordinal(place), _) => place.checked_sub(1),
        (Top, ROW) | (Left, COLUMN) => Some(0),
        (Last, _) | (Bottom, ROW) | (Right, COLUMN) => count.checked_sub(1),
        (Middle, _) if count % 2 == 1 => Some(count / 2),
        _ => None,
    }
}

/// The rows and the columns that are named, each in their order, and the terms that are left.
fn lines(terms: &[Term], size: [u64; 2]) -> Option<([Vec<u64>; 2], Vec<Term>)> {
    let (mut found, mut others) = ([Vec::new(), Vec::new()], Vec::new());
    let axis_of = |noun: Term| usize::from(noun == Column);
    // The axis that was last named, which "and three" goes on with.
    let mut named = None;
    let mut rest = terms;
    while let Some(&first) = rest.first() {
        let mut add =
            |axis: usize, term| place(term, axis, size[axis]).map(|at| found[axis].push(at));
        let length = match *rest {
            [row @ (Top | Bottom | Middle), column @ (Left | Right | Middle), ..]
            | [column @ (Left | Right), row @ (Top | Bottom), Square, ..] => {
                add(ROW, row)?;
                add(COLUMN, column)?;
                2
            }
            [a, And, b, noun @ (Row | Column), ..] if a.describes() && b.describes() => {
                add(axis_of(noun), a)?;
                add(axis_of(noun), b)?;
                4
            }
            // "The first two squares".
            [end @ (Ordinal(1) | Last), Number(2), Square, ..] => {
                let axis = if terms.contains(&Column) { ROW } else { COLUMN };
                let first = if end == Last { size[axis].checked_sub(2)? } else { 0 };
                found[axis].extend([first, first + 1]);
                3
            }
            [which, noun @ (Row | Column), ..]
                if which.describes() && !matches!(rest.get(2), Some(Number(_)))
                    || matches!(which, Ordinal(_)) =>
            {
                add(axis_of(noun), which)?;
                2
            }
            [which @ (Ordinal(_) | Last), Square | One, ..] => {
                add(if terms.contains(&Column) { ROW } else { COLUMN }, which)?;
                2
            }
            [Middle, ..] if !terms.contains(&Row) && !terms.contains(&Column) => {
                add(ROW, Middle)?;
                add(COLUMN, Middle)?;
                1
            }
            [noun @ (Row | Column), Number(line), ..]
            | [noun @ (Row | Column), Label, Number(line), ..] => {
                named = Some(axis_of(noun));
                found[axis_of(noun)].push(line);
                2 + usize::from(rest[1] == Label)
            }
            [Number(row), Point, Number(column), ..] | [Number(row), Number(column), ..] => {
                named = None;
                found[ROW].push(row);
                found[COLUMN].push(column);
                2 + usize::from(rest[1] == Point)
            }
            [And | To, Number(line), ref after @ ..]
                if !matches!(after, [Point | Number(_), ..]) =>
            {
                found[named?].push(line);
                2
            }
            // "Row 1 2" names a column, and "row 0, columns 1 2" a second one.
            [Number(line), ..] => {
                let axis = named?;
                found[if found[1 - axis].is_empty() && rest.len() == 1 { 1 - axis } else { axis }]
                    .push(line);
                1
            }
            _ => {
                others.push(first);
                1
            }
        };
        rest = &rest[length..];
    }
    Some((found, others))
}

pub(super) fn read(terms: &[Term], size: [u64; 2]) -> Option<Outcome> {
    let has_verb = terms.iter().any(|term| term.is_verb());
    let mut terms = terms.to_vec();
    // As in "knock down".
    extract(&mut terms, |terms| matches!(terms, [Take | Place, Down | Up, ..]).then_some((2, ())));
    // As in "put one at row 0, column 3".
    extract(&mut terms, |terms| {
        matches!(terms, [Place, Number(1), At | In | Down | Right, ..]).then_some((2, ()))
    });
    let ([rows, columns], mut others) = lines(&terms, size)?;
    let way = extract(&mut others, |terms| {
        matches!(terms[0], Right | Left | Down | Up).then_some((1, terms[0]))
    });
    others.retain(|term| Some(*term) != way);
    let is_idle = |term: &Term| match term {
        Take | Remove | Empty | Play | Place | Square | Stick | Sticks | One | Both => true,
        At | In | From | Off | And | To | With => true,
        Is => terms.contains(&Play) || terms.starts_with(&[Place, Is]),
        _ => false,
    };
    let half = |noun, line, question| {
        Some(Outcome::Half([noun, Number(line)].into_iter().chain(way).collect(), question))
    };
    let squares = match (&rows[..], &columns[..], way) {
        _ if !others.iter().all(is_idle) => return None,
        (&[row], [], _) if has_verb => return half(Row, row, MoveError::WhichColumn),
        ([], &[column], _) if has_verb => return half(Column, column, MoveError::WhichRow),
        (&[row], &[column], Some(way)) => match neighbour((row, column), way) {
            Some(next) => vec![(row, column), next],
            None => {
                let [rows, columns] = size.map(|count| count as u32);
                return Some(Outcome::Refused(MoveError::OffBoard { rows, columns }));
            }
        },
        // "And the one" with no direction would lose a square.
        ([_], [_], None) if others.ends_with(&[And, One]) => return None,
        ([_], [a, b], _) | ([a, b], [_], _) if a == b => return None,
        (&[row], &[a, b], None | Some(Right | Left)) => vec![(row, a), (row, b)],
        (&[a, b], &[column], None | Some(Down | Up)) => vec![(a, column), (b, column)],
        ([a, b], [_, _], Some(way)) if (a == b) != matches!(way, Right | Left) => return None,
        ([_, ..], ..) if rows.len() == columns.len() => rows.into_iter().zip(columns).collect(),
        _ => return None,
    };
    Some(Outcome::Whole(WantedStep::Pairs(squares)))
}

fn neighbour((row, column): (u64, u64), way: Term) -> Option<(u64, u64)> {
    Some(match way {
        Right => (row, column + 1),
        Left => (row, column.checked_sub(1)?),
        Down => (row + 1, column),
        _ => (row.checked_sub(1)?, column),
    })
}

/// The rows and the columns that all of these terms name, on the first board.
fn only_lines(terms: &[Term], position: &Position) -> Option<[Vec<u64>; 2]> {
    let (found, others) =
        lines(terms, position.parts().iter().find_map(|part| part.appearance().board_size())?)?;
    others.iter().all(|term| *term == Square).then_some(found)
}

pub fn one_line(terms: &[Term], position: &Position, is_row: bool) -> Option<u64> {
    let [rows, columns] = only_lines(terms, position)?;
    match (&rows[..], &columns[..], is_row) {
        ([line], [], true) | ([], [line], false) => Some(*line),
        _ => None,
    }
}

pub fn one_square(terms: &[Term], position: &Position) -> Option<(u64, u64)> {
    let [rows, columns] = only_lines(terms, position)?;
    let ([row], [column]) = (&rows[..], &columns[..]) else { return None };
    Some((*row, *column))
}

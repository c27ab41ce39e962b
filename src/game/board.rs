//! Grid and Cram: remove squares from a board.

use std::fmt;

use super::error::{Fault, MoveError, NotationError};
use super::facts::{Appearance, Axes, Contents, Facts};
use super::family::{Family, Run, StepKind};
use super::heap_rule::HeapRule;
use super::scripted_rules::ScriptedGame;
use super::shape::{BoardKind, Shape, Square};
use super::wanted::WantedStep;
use crate::text::{check_no_ellipsis, number};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub kind: BoardKind,
    pub shape: Shape,
}

/// One square, or a pair in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Removal(pub Square, pub Option<Square>);

impl Removal {
    pub fn squares(self) -> impl Iterator<Item = Square> {
        [self.0].into_iter().chain(self.1)
    }

    /// The squares, as bits of this board.
    pub fn bits(self, shape: Shape) -> u64 {
        self.squares().map(|square| shape.bit(square)).sum()
    }
}

impl StepKind for Removal {
    const EXPECTED: MoveError = MoveError::UnreadableSquares;

    fn taken_and_left(&self) -> (i128, u64) {
        (self.squares().count() as i128, 0)
    }
}

impl fmt::Display for Removal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.0)?;
        self.1.map_or(Ok(()), |square| write!(f, " {square}"))
    }
}

impl Board {
    /// Single squares, then pairs, each in reading order.
    pub fn removals(self) -> impl Iterator<Item = Removal> + Clone {
        let Self { kind, shape } = self;
        let singles = shape.squares().filter(move |_| kind == BoardKind::Grid);
        let pairs = shape.squares().flat_map(move |first @ Square { row, column }| {
            [Square { row, column: column + 1 }, Square { row: row + 1, column }]
                .into_iter()
                .filter(move |&second| shape.is_filled(second))
                .map(move |second| Removal(first, Some(second)))
        });
        singles.map(|square| Removal(square, None)).chain(pairs)
    }

    fn remove(self, squares: &[Square]) -> Result<Removal, MoveError> {
        let removal = match *squares {
            [_] if self.kind == BoardKind::Cram => return Err(MoveError::NeedsPair),
            [square] => Removal(square, None),
            [a, b] if a.row.abs_diff(b.row) + a.column.abs_diff(b.column) == 1 => {
                Removal(a.min(b), Some(a.max(b)))
            }
            [_, _] => return Err(MoveError::NotAdjacent),
            _ => return Err(MoveError::UnreadableSquares),
        };
        match squares.iter().find(|&&square| !self.shape.is_filled(square)) {
            Some(&square) => Err(MoveError::EmptySquare(square)),
            None => Ok(removal),
        }
    }
}

impl Family for Board {
    type Game = BoardKind;
    type Step = Removal;

    const NAMES: &[&str] = &["grid", "cram"];

    fn parse_game<'a>(name: &str, text: &'a str) -> Result<(BoardKind, &'a str), NotationError> {
        Ok((if name == "grid" { BoardKind::Grid } else { BoardKind::Cram }, text))
    }

    fn parse(kind: BoardKind, text: &str) -> Result<Self, NotationError> {
        Ok(Self { kind, shape: parse_shape(text)? })
    }

    fn usual_start(&kind: &BoardKind) -> Result<Option<Self>, Fault> {
        let columns = if kind == BoardKind::Grid { 4 } else { 5 };
        Ok(Shape::full(columns - 1, columns).map(|shape| Self { kind, shape }))
    }

    fn one_heap(_: &BoardKind, _: u64) -> Option<Self> {
        None
    }

    fn name(&self) -> &str {
        if self.kind == BoardKind::Grid { "grid" } else { "cram" }
    }

    fn runs(&self) -> Result<impl Iterator<Item = Run<Removal>> + Clone, Fault> {
        Ok(self.removals().map(Run::one))
    }

    fn find_step(&self, wanted: &WantedStep) -> Result<Removal, MoveError> {
        let WantedStep::Pairs(pairs) = wanted else { return Err(Removal::EXPECTED) };
        let off = MoveError::OffBoard { rows: self.shape.rows(), columns: self.shape.columns() };
        let squares = pairs.iter().map(|&(row, column)| self.shape.square(row, column));
        self.remove(&squares.collect::<Option<Vec<_>>>().ok_or(off)?)
    }

    fn check(&self, removal: &Removal) -> Result<Removal, MoveError> {
        self.remove(&removal.squares().collect::<Vec<_>>())
    }

    fn play(&mut self, removal: &Removal) -> Vec<Self> {
        self.shape = self.shape.with_bits(self.shape.bits() & !removal.bits(self.shape));
        Vec::new()
    }

    fn unplay(&mut self, removal: &Removal) -> usize {
        self.shape = self.shape.with_bits(self.shape.bits() | removal.bits(self.shape));
        0
    }
}

impl Facts for Board {
    fn axes(_: &BoardKind) -> Result<Axes, Fault> {
        Ok(Axes::RowsAndColumns)
    }

    fn contents(&self) -> Contents<'_> {
        Contents::Board(self.kind, self.shape)
    }

    fn appearance(&self) -> Appearance<'_> {
        Appearance::Board(self.shape)
    }

    fn lay_out(&self) {}

    fn script(&self) -> Option<&ScriptedGame> {
        None
    }

    fn heap_rule(&self) -> Option<&HeapRule> {
        None
    }

    fn may_repeat(&self) -> bool {
        false
    }

    fn may_be_split_off(&self) -> bool {
        false
    }

    fn as_size(&self) -> Option<String> {
        let (name, shape) = (self.name(), self.shape);
        let is_full = shape.count() == shape.area();
        is_full.then(|| format!("{name} {}x{}", shape.rows(), shape.columns()))
    }

    fn with_one_heap(&self, _: u64) -> Option<Self> {
        None
    }

    /// In Cram, a square that touches no other can never be removed.
    fn without_spent(&self) -> Self {
        let is_playable = |group: &Shape| self.kind == BoardKind::Grid || group.count() > 1;
        let groups = self.shape.components().into_iter().filter(is_playable);
        Self { shape: self.shape.with_bits(groups.map(Shape::bits).sum()), ..*self }
    }

    /// It is the same after a half turn.
    fn is_symmetric(&self) -> bool {
        self.shape.bits().reverse_bits() >> (64 - self.shape.area()) == self.shape.bits()
    }
}

fn full(rows: u64, columns: u64) -> Result<Shape, NotationError> {
    Shape::full(rows, columns).ok_or(NotationError::BoardSize { rows, columns })
}

/// A full board from folded text such as `5x7`.
pub fn parse_size(text: &str) -> Result<Shape, NotationError> {
    check_no_ellipsis(text)?;
    let (rows, columns) = text.split_once('x').ok_or(NotationError::NoBoard)?;
    full(number(rows)?, number(columns)?)
}

fn parse_shape(text: &str) -> Result<Shape, NotationError> {
    if !text.contains('/') && text.contains('x') {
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

/// As rows of 1 and 0, such as `110/011`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for row in 0..self.rows() {
            for column in 0..self.columns() {
                f.write_str(if self.is_filled(Square { row, column }) { "1" } else { "0" })?;
            }
            if row + 1 < self.rows() || row == 0 {
                f.write_str("/")?;
            }
        }
        Ok(())
    }
}

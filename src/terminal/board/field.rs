//! A position as rows of sticks and squares, with a cursor and a selection. It spells out the move
//! that they mean, and leaves it to the game to say whether that is legal.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::game::shape::{Shape, Square};
use crate::game::{Appearance, Layout, Move, MoveError, PileLayout, Position, Step, Take};
use crate::message::{Refusal, Style};
use crate::render::Reply;
use crate::render::board::{self as words, Description, Edge, UnderCursor};

/// How many takes are tried in the search for the smallest that the rules allow.
const TAKES_TRIED: u64 = 32;

/// A stick or a square. The rows of all the parts are numbered together.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Spot {
    pub row: usize,
    pub column: u64,
}

/// Where a row's squares come from.
#[derive(Clone, Copy)]
pub enum SquareSource {
    Shape(Shape),
    /// The layout of its part.
    Scripted,
}

/// A pile, or one row of a board.
#[derive(Clone, Copy)]
pub struct Row {
    pub part: usize,
    /// Within its part, from 0.
    pub index: usize,
    pub length: u64,
    pub board: Option<SquareSource>,
}

impl Row {
    pub fn square(self, column: u64) -> Square {
        Square { row: self.index as u32, column: column as u32 }
    }

    pub fn last(self) -> u64 {
        self.length.saturating_sub(1)
    }
}

pub struct Field {
    pub position: Position,
    /// Never empty.
    pub rows: Vec<Row>,
    pub cursor: Spot,
    /// Squares of one board, or the stick at which a take begins.
    pub selection: Vec<Spot>,
    /// The stick of the cursor's pile before which a move is also to split it.
    pub cut: Option<Spot>,
}

impl Field {
    /// `None` if a part has neither squares nor piles.
    pub fn new(position: &Position) -> Option<Self> {
        let mut rows = Vec::new();
        for (part, contents) in position.parts().iter().enumerate() {
            let (board, lengths) = match contents.appearance() {
                Appearance::Piles(piles) => (None, piles.to_vec()),
                Appearance::LaidOutPiles(piles) => (None, piles.sizes().to_vec()),
                Appearance::Board(shape) => (
                    Some(SquareSource::Shape(shape)),
                    vec![shape.columns().into(); shape.rows() as usize],
                ),
                Appearance::LaidOutBoard(layout) => (
                    Some(SquareSource::Scripted),
                    vec![layout.columns() as u64; layout.rows().len()],
                ),
                Appearance::Numbers(..) | Appearance::Graph(_) => return None,
            };
            rows.extend((0..).zip(lengths).map(|(index, length)| Row {
                part,
                index,
                length,
                board,
            }));
        }
        let row = rows.iter().position(|row| row.length > 0).unwrap_or(0);
        rows.get(row)?;
        let cursor = Spot { row, column: 0 };
        let mut field =
            Self { position: position.clone(), rows, cursor, selection: Vec::new(), cut: None };
        field.arrive(cursor);
        Some(field)
    }

    /// The cursor's row.
    pub fn row(&self) -> Row {
        self.rows[self.cursor.row]
    }

    /// The row's part, where there are several.
    pub fn part(&self, row: Row) -> Option<usize> {
        (self.position.parts().len() > 1).then_some(row.part)
    }

    /// What a script has laid the row's part out as: a board, or piles.
    fn laid_out(&self, row: Row) -> (Option<&Layout>, Option<&PileLayout>) {
        match self.position.parts()[row.part].appearance() {
            Appearance::LaidOutBoard(layout) => (Some(Arc::as_ref(layout)), None),
            Appearance::LaidOutPiles(piles) => (None, Some(piles)),
            Appearance::Piles(_)
            | Appearance::Board(_)
            | Appearance::Numbers(..)
            | Appearance::Graph(_) => (None, None),
        }
    }

    pub fn layout(&self, row: Row) -> Option<&Layout> {
        self.laid_out(row).0
    }

    /// The move of laid-out piles that `find` gives for the cursor's pile and stick.
    fn scripted_move(&self, find: fn(&PileLayout, usize, u64) -> Option<usize>) -> Option<Step> {
        let row = Some(self.row()).filter(|row| row.length > 0)?;
        let index = find(self.laid_out(row).1?, row.index, self.cursor.column)?;
        let alone = Position::single(self.position.parts()[row.part].clone(), self.position.rule());
        Some(alone.moves().ok()?.get(index as u128)?.step().clone())
    }

    fn scripted_take(&self) -> Option<Step> {
        self.scripted_move(PileLayout::take)
    }

    fn scripted_other_move(&self) -> Option<Step> {
        self.scripted_move(PileLayout::other_move)
    }

    pub fn piles_split(&self) -> bool {
        self.position.parts()[self.row().part].piles_split()
    }

    pub fn piles_split_in_three(&self) -> bool {
        self.position.parts()[self.row().part].most_piles_left() == 3
    }

    pub fn clear_selection(&mut self) {
        (self.selection, self.cut) = Default::default();
    }

    /// Marks a split before the cursor, or takes that mark away.
    pub fn mark_cut(&mut self) -> Reply {
        self.cut = Some(self.cursor).filter(|_| self.cut != Some(self.cursor));
        words::marked_cut(self.cut.map(|cut| cut.column + 1))
    }

    /// A take from the cursor's pile that starts at this column, with the marked split.
    fn take_line(&self, count: u64, start: u64) -> String {
        let cut = self.cut.map(|cut| format!(" and {}", cut.column + 1)).unwrap_or_default();
        self.in_part(&format!("{}.{count} at {}{cut}", self.row().index + 1, start + 1))
    }

    /// Moves the cursor to the spot, or as near as there is one.
    pub fn go(&mut self, spot: Spot) {
        let row = spot.row.min(self.rows.len() - 1);
        self.cursor = Spot { row, column: spot.column.min(self.rows[row].last()) };
        self.cut.take_if(|cut| cut.row != row);
        let (rows, here) = (&self.rows, self.rows[row]);
        self.selection.retain(|spot| match here.board {
            Some(_) => rows[spot.row].part == here.part,
            None => spot.row == row,
        });
    }

    /// The same, but on a pile the cursor goes to the smallest take: the last stick, unless the
    /// rules need more.
    pub fn arrive(&mut self, spot: Spot) {
        self.go(spot);
        let row = self.row();
        if row.board.is_none() {
            let is_allowed = |&column: &u64| {
                self.cursor.column = column;
                self.chosen().is_ok()
            };
            let mut columns = (row.length.saturating_sub(TAKES_TRIED)..row.length).rev();
            self.cursor.column = columns.find(is_allowed).unwrap_or(row.last());
        }
    }

    /// Moves towards an edge, and says whether there was room to.
    pub fn advance(&mut self, towards: Edge, steps: u64) -> bool {
        let from @ Spot { row, column } = self.cursor;
        let rows = usize::try_from(steps).unwrap_or(usize::MAX);
        self.go(match towards {
            Edge::Top => Spot { row: row.saturating_sub(rows), column },
            Edge::Bottom => Spot { row: row.saturating_add(rows), column },
            Edge::Left => Spot { row, column: column.saturating_sub(steps) },
            Edge::Right => Spot { row, column: column.saturating_add(steps) },
        });
        if self.cursor.row != row {
            self.arrive(self.cursor);
        }
        self.cursor != from
    }

    /// The sticks of the cursor's pile that would be taken.
    pub fn sticks(&self) -> RangeInclusive<u64> {
        let other = self.selection.first().map_or(self.row().last(), |anchor| anchor.column);
        self.cursor.column.min(other)..=self.cursor.column.max(other)
    }

    fn in_part(&self, text: &str) -> String {
        self.part(self.row())
            .map_or_else(|| text.into(), |part| format!("part {}: {text}", part + 1))
    }

    fn squares_line(&self, spots: &[Spot]) -> String {
        let name = |spot: &Spot| format!("{}.{}", self.rows[spot.row].index, spot.column);
        self.in_part(&spots.iter().map(name).collect::<Vec<_>>().join(" "))
    }

    fn is_legal(&self, spots: &[Spot]) -> bool {
        self.position.parse_move(&self.squares_line(spots)).is_ok()
    }

    /// The move that Enter makes, as it would be typed.
    pub fn line(&self) -> String {
        let (row, sticks) = (self.row(), self.sticks());
        if row.board.is_some() {
            return match self.selection[..] {
                [] => self.squares_line(&[self.cursor]),
                [one] if one != self.cursor && !self.is_legal(&[one]) => {
                    self.squares_line(&[one, self.cursor])
                }
                _ => self.squares_line(&self.selection),
            };
        }
        if let Some(step) = self.scripted_take().or_else(|| self.scripted_other_move()) {
            return self.in_part(&step.to_string());
        }
        let count = sticks.end() - sticks.start() + 1;
        match *sticks.end() == row.last() && self.cut.is_none() {
            true => self.in_part(&format!("{}.{count}", row.index + 1)),
            false => self.take_line(count, *sticks.start()),
        }
    }

    pub fn split_line(&self) -> String {
        let scripted = self.scripted_other_move().map(|step| self.in_part(&step.to_string()));
        scripted.unwrap_or_else(|| self.take_line(0, self.cursor.column))
    }

    pub fn toggle_line(&self) -> String {
        format!("toggle {}", self.squares_line(&[self.cursor]))
    }

    pub fn chosen(&self) -> Result<Move, MoveError> {
        self.position.parse_move(&self.line())
    }

    /// Why the sticks at the cursor cannot be taken.
    pub fn objection(&self) -> Option<Reply> {
        let has_sticks = self.row().board.is_none() && self.row().length > 0;
        let error = has_sticks.then(|| self.chosen().err())??;
        Some(Refusal::from(error).reply())
    }

    pub fn describe(&self, edge: Option<Edge>, style: Style) -> Description {
        let (row, sticks) = (self.row(), self.sticks());
        let under = match (row.board, self.chosen().ok().and_then(|chosen| chosen.step().take())) {
            (Some(SquareSource::Scripted), _) => {
                let square = row.square(self.cursor.column);
                let word = self.layout(row).map_or("", |layout| layout.word(square));
                UnderCursor::Named { square, word: word.into() }
            }
            (Some(SquareSource::Shape(shape)), _) => {
                let square = row.square(self.cursor.column);
                let selected = self.selection.contains(&self.cursor);
                UnderCursor::Square { square, filled: shape.is_filled(square), selected }
            }
            _ if row.length == 0 => UnderCursor::EmptyPile(row.index),
            (_, Some(take)) => UnderCursor::Take(take),
            _ if self.scripted_take().is_some() => {
                UnderCursor::Take(Take::end(row.index, row.length, row.length - self.cursor.column))
            }
            _ if let Some(step) = self.scripted_other_move() => UnderCursor::OtherMove(step),
            _ => UnderCursor::Barred { pile: row.index, count: sticks.end() - sticks.start() + 1 },
        };
        let mut description = words::step(self.part(row), &under, edge, style);
        description.spoken += self.objection().unwrap_or_default();
        description
    }

    /// Selects what is at the cursor, or lets go of it. A square joins the last one selected if
    /// the two make a move.
    pub fn select(&mut self) -> Reply {
        let (row, here) = (self.row(), self.cursor);
        let refused = |error: MoveError| Refusal::from(error).reply();
        match row.board {
            _ if self.selection.contains(&here) => self.selection.retain(|&spot| spot != here),
            None if row.length == 0 => {
                return refused(MoveError::EmptyPile { pile: row.index as u64 + 1 });
            }
            None => {
                self.selection = vec![here];
                return words::anchored(row.index, here.column + 1);
            }
            Some(SquareSource::Scripted) => {
                let objection = |spots: &[Spot]| {
                    let error = self.position.parse_move(&self.squares_line(spots)).err();
                    error.filter(|error| !matches!(error, MoveError::WhichMove { .. }))
                };
                if let Some(error) = objection(&[here]) {
                    return refused(error);
                }
                let joined = [&self.selection[..], &[here]].concat();
                self.selection = if objection(&joined).is_none() { joined } else { vec![here] };
            }
            Some(SquareSource::Shape(shape)) if !shape.is_filled(row.square(here.column)) => {
                return refused(MoveError::EmptySquare(row.square(here.column)));
            }
            Some(_) => {
                let partner = self.selection.pop().filter(|&last| self.is_legal(&[last, here]));
                self.selection = partner.into_iter().chain([here]).collect();
            }
        }
        let square = |spot: &Spot| self.rows[spot.row].square(spot.column);
        match self.selection.iter().map(square).collect::<Vec<_>>()[..] {
            [] => words::UNSELECTED.into(),
            ref squares => {
                words::selected(squares, self.is_legal(&self.selection), self.layout(row).is_none())
            }
        }
    }
}

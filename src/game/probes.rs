//! Tests for one kind of family, for the code that reads a line. Other code asks `facts`.

use super::board::Board;
use super::error::Fault;
use super::facts::Facts;
use super::part::{Part, Step};
use super::position::Position;
use super::scripted::{Become, Scripted};
use super::shape::{BoardKind, Shape};

impl Part {
    pub fn piles(&self) -> Option<&[u64]> {
        if let Self::Heaps(heaps) = self { Some(&heaps.piles) } else { self.nim_piles() }
    }

    pub fn shown_piles(&self) -> Option<&[u64]> {
        self.piles().or_else(|| Some(self.scripted()?.pile_layout()?.sizes()))
    }

    pub fn board(&self) -> Option<(BoardKind, Shape)> {
        if let Self::Board(Board { kind, shape }) = *self { Some((kind, shape)) } else { None }
    }

    pub fn scripted(&self) -> Option<&Scripted> {
        if let Self::Scripted(part) = self { Some(part) } else { None }
    }
}

impl Position {
    pub fn board(&self) -> Option<(BoardKind, Shape)> {
        self.only_part()?.board()
    }
}

impl Step {
    pub fn scripted(&self) -> Option<&Become> {
        if let Self::Become(step) = self { Some(step) } else { None }
    }
}

impl Scripted {
    pub(super) fn lay_out(&self) {
        Facts::lay_out(self);
    }

    pub fn layout_fault(&self) -> Option<Fault> {
        self.layout.0.get()?.clone().err()
    }
}

//! What Grid and Cram answer about their boards and moves.

use super::board::{Board, Removal};
use super::error::Fault;
use super::facts::{Appearance, Axes, Contents, Facts, StepFacts};
use super::family::Family;
use super::heap_rule::HeapRule;
use super::scripted_rules::{ScriptedGame, State};
use super::shape::{BoardKind, Shape, Square};
use super::take::Take;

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

    fn nim_piles(&self) -> Option<&[u64]> {
        None
    }

    fn heap_rule(&self) -> Option<&HeapRule> {
        None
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

impl StepFacts for Removal {
    fn take(&self) -> Option<Take> {
        None
    }

    fn removed_squares(&self) -> Vec<Square> {
        self.squares().collect()
    }

    fn touched_squares(&self) -> Vec<Square> {
        self.removed_squares()
    }

    fn states_left(&self) -> Option<&[State]> {
        None
    }

    fn description(&self) -> Option<&str> {
        None
    }
}

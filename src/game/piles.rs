//! The answers that all games of independent piles share.

use super::error::Fault;
use super::facts::{Appearance, Axes, Contents, Facts};
use super::family::Family;
use super::heap_rule::HeapRule;
use super::pins::PinRow;
use super::scripted_rules::ScriptedGame;
use super::take::Take;

pub trait PileFamily: Family<Step = Take> {
    fn sizes(&self) -> &[u64];

    fn with_sizes(&self, sizes: Vec<u64>) -> Self;

    /// The piles as one row of pins, if those have been numbered.
    fn pins(&self) -> Option<PinRow<'_>>;

    /// `None` if any number may be taken from the end of a pile, as in Nim.
    fn rule(&self) -> Option<&HeapRule>;
}

impl<F: PileFamily> Facts for F {
    fn axes(_: &F::Game) -> Result<Axes, Fault> {
        Ok(Axes::Heaps)
    }

    fn contents(&self) -> Contents<'_> {
        Contents::Piles(self.sizes())
    }

    fn appearance(&self) -> Appearance<'_> {
        Appearance::Piles(self.sizes())
    }

    fn lay_out(&self) {}

    fn script(&self) -> Option<&ScriptedGame> {
        None
    }

    fn heap_rule(&self) -> Option<&HeapRule> {
        self.rule()
    }

    /// An empty Nim pile is what stays of a part that became nothing.
    fn may_repeat(&self) -> bool {
        false
    }

    fn may_be_split_off(&self) -> bool {
        self.rule().map_or(self.sizes() == [0], HeapRule::splits)
    }

    fn as_size(&self) -> Option<String> {
        None
    }

    fn with_one_heap(&self, size: u64) -> Option<Self> {
        Some(self.with_sizes(vec![size]))
    }

    fn without_spent(&self) -> Self {
        self.with_sizes(self.sizes().iter().copied().filter(|&size| size > 0).collect())
    }

    /// The piles are in equal pairs.
    fn is_symmetric(&self) -> bool {
        let count = |size: u64| self.sizes().iter().filter(|&&pile| pile == size).count();
        self.sizes().iter().all(|&size| size == 0 || count(size) % 2 == 0)
    }
}

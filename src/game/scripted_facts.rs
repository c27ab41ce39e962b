//! What a scripted game answers about its states and moves.

use super::error::Fault;
use super::facts::{Appearance, Axes, Contents, Facts, StepFacts};
use super::family::Family;
use super::heap_rule::HeapRule;
use super::layout::Form;
use super::scripted::{Become, Scripted};
use super::scripted_rules::{ScriptedGame, State};
use super::shape::Square;
use super::take::Take;

impl Facts for Scripted {
    /// A script that refuses two equal numbers, or keeps only one of them, is a game of one heap.
    fn axes(game: &ScriptedGame) -> Result<Axes, Fault> {
        if game.rules().rectangle(1, 1)?.is_some() {
            return Ok(Axes::RowsAndColumns);
        }
        let Ok(options) = game.rules().options(&[5, 5]) else { return Ok(Axes::Heaps) };
        let keeps_one = !options.is_empty() && options.iter().flatten().all(|to| to.len() < 2);
        Ok(if keeps_one { Axes::Heaps } else { Axes::State })
    }

    fn contents(&self) -> Contents<'_> {
        Contents::State(&self.state)
    }

    fn appearance(&self) -> Appearance<'_> {
        match self.layout.0.get() {
            Some(Ok(Some(laid_out))) => match &laid_out.form {
                Form::Squares(layout) => Appearance::LaidOutBoard(layout),
                Form::Piles(piles) => Appearance::LaidOutPiles(piles),
            },
            Some(Err(fault)) => Appearance::Numbers(&self.state, Some(fault)),
            Some(Ok(None)) | None => Appearance::Numbers(&self.state, None),
        }
    }

    fn lay_out(&self) {
        self.layout.0.get_or_init(|| self.find_layout());
    }

    fn script(&self) -> Option<&ScriptedGame> {
        Some(&self.game)
    }

    fn nim_piles(&self) -> Option<&[u64]> {
        None
    }

    fn heap_rule(&self) -> Option<&HeapRule> {
        None
    }

    fn may_be_split_off(&self) -> bool {
        true
    }

    /// The state must begin with the size.
    fn as_size(&self) -> Option<String> {
        let [rows, columns, ..] = self.state[..] else { return None };
        let full = self.game.rules().rectangle(rows, columns).ok()??;
        (full == self.state).then(|| format!("{} {rows}x{columns}", self.name()))
    }

    fn with_one_heap(&self, size: u64) -> Option<Self> {
        Self::one_heap(&self.game, size)
    }

    fn without_spent(&self) -> Self {
        self.clone()
    }

    fn is_symmetric(&self) -> bool {
        false
    }
}

impl StepFacts for Become {
    fn take(&self) -> Option<Take> {
        None
    }

    fn removed_squares(&self) -> Vec<Square> {
        Vec::new()
    }

    fn touched_squares(&self) -> Vec<Square> {
        self.said().squares.clone()
    }

    fn states_left(&self) -> Option<&[State]> {
        Some(&self.to)
    }

    fn description(&self) -> Option<&str> {
        self.said().description.as_deref()
    }
}

//! Nim: take any number from one pile.

use super::error::{Fault, MoveError, NotationError};
use super::family::{Family, Run, StepKind, parse_piles};
use super::heap_rule::HeapRule;
use super::piles::PileFamily;
use super::pins::PinRow;
use super::take::Take;
use super::wanted::{Place, WantedStep, WantedTake};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Nim(pub Vec<u64>);

impl Nim {
    fn take(&self, request: WantedTake) -> Result<Take, MoveError> {
        let (pile, has) = request.locate(&self.0)?;
        if request.count == 0 {
            return Err(MoveError::ZeroCount { pile: request.pile });
        }
        if request.place != Place::End {
            return Err(MoveError::NoSplitting);
        }
        Ok(Take::end(pile, has, request.count))
    }
}

impl Family for Nim {
    type Game = ();
    type Step = Take;

    const NAMES: &[&str] = &["nim"];

    fn parse_game<'a>(_: &str, text: &'a str) -> Result<((), &'a str), NotationError> {
        Ok(((), text))
    }

    fn parse((): (), text: &str) -> Result<Self, NotationError> {
        parse_piles("nim", text).map(Self)
    }

    fn usual_start((): &()) -> Result<Option<Self>, Fault> {
        Ok(Some(Self(vec![3, 5, 7])))
    }

    fn one_heap((): &(), size: u64) -> Option<Self> {
        Some(Self(vec![size]))
    }

    fn name(&self) -> &str {
        "nim"
    }

    fn runs(&self) -> Result<impl Iterator<Item = Run<Take>> + Clone, Fault> {
        let piles = self.0.iter().enumerate().filter(|(_, has)| **has > 0);
        Ok(piles.map(|(pile, &has)| Run { first: Take::end(pile, has, 1), len: has.into() }))
    }

    fn along_run(&self, first: &Take, index: u128) -> Take {
        Take::end(first.pile, first.count + first.left, first.count + index as u64)
    }

    fn find_step(&self, wanted: &WantedStep) -> Result<Take, MoveError> {
        // What is left of `{*2, *3}` is played on in the same notation.
        if let (WantedStep::BecomeSum(left), &[has]) = (wanted, &self.0[..]) {
            let left = left.pile().filter(|&left| left < has).ok_or(Take::EXPECTED)?;
            return Ok(Take::end(0, has, has - left));
        }
        self.take(wanted.as_take().ok_or(Take::EXPECTED)?)
    }

    fn check(&self, take: &Take) -> Result<Take, MoveError> {
        self.take((*take).into())
    }

    fn play(&mut self, take: &Take) -> Vec<Self> {
        take.apply(&mut self.0);
        Vec::new()
    }

    fn unplay(&mut self, take: &Take) -> usize {
        take.revert(&mut self.0);
        0
    }
}

impl PileFamily for Nim {
    fn sizes(&self) -> &[u64] {
        &self.0
    }

    fn with_sizes(&self, sizes: Vec<u64>) -> Self {
        Self(sizes)
    }

    fn pins(&self) -> Option<PinRow<'_>> {
        None
    }

    fn rule(&self) -> Option<&HeapRule> {
        None
    }
}

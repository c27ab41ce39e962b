//! Games that are given by their options, as `{*2, *3}` is: a move leaves one of them.

use std::fmt;

use super::braces::{GameTree, SumTerm, TermSum};
use super::error::{Fault, MoveError, NotationError};
use super::facts::{Appearance, Axes, Contents, Facts};
use super::family::{Family, Run, StepKind};
use super::heap_rule::HeapRule;
use super::scripted_rules::ScriptedGame;
use super::wanted::WantedStep;

/// A move to one of a tree's options.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ToOption {
    pub from: GameTree,
    pub index: usize,
}

impl GameTree {
    fn step_to(&self, wanted: &TermSum) -> Result<ToOption, MoveError> {
        let index = self.options().iter().position(|option| option == wanted);
        Ok(ToOption { from: self.clone(), index: index.ok_or(ToOption::EXPECTED)? })
    }
}

impl ToOption {
    pub fn option(&self) -> &TermSum {
        &self.from.options()[self.index]
    }
}

impl StepKind for ToOption {
    const EXPECTED: MoveError = MoveError::NotInBraces;

    fn taken_and_left(&self) -> (i128, u64) {
        (i128::from(self.from.length) - i128::from(self.option().length()), 0)
    }
}

impl Family for GameTree {
    type Game = ();
    type Step = ToOption;

    /// Its notation begins with a brace, and `TermSum` reads it.
    const NAMES: &[&str] = &[];

    fn parse_game<'a>(_: &str, text: &'a str) -> Result<((), &'a str), NotationError> {
        Ok(((), text))
    }

    fn parse((): (), text: &str) -> Result<Self, NotationError> {
        match TermSum::parse(text)?.terms() {
            [SumTerm::Tree(tree)] => Ok(tree.clone()),
            _ => Err(NotationError::EmptyPart),
        }
    }

    fn usual_start((): &()) -> Result<Option<Self>, Fault> {
        Ok(None)
    }

    fn one_heap((): &(), _: u64) -> Option<Self> {
        None
    }

    fn name(&self) -> &str {
        "braces"
    }

    fn as_tree(&self) -> Option<&GameTree> {
        Some(self)
    }

    fn runs(&self) -> Result<impl Iterator<Item = Run<ToOption>> + Clone, Fault> {
        Ok((0..self.options().len()).map(|index| Run::one(ToOption { from: self.clone(), index })))
    }

    fn find_step(&self, wanted: &WantedStep) -> Result<ToOption, MoveError> {
        let WantedStep::BecomeSum(option) = wanted else { return Err(ToOption::EXPECTED) };
        self.step_to(option)
    }

    fn check(&self, step: &ToOption) -> Result<ToOption, MoveError> {
        self.step_to(step.option())
    }

    /// An option may hold Nim piles, which are of another family, so `Part` makes the move itself.
    fn play(&mut self, _: &ToOption) -> Vec<Self> {
        Vec::new()
    }

    fn unplay(&mut self, _: &ToOption) -> usize {
        0
    }
}

impl Facts for GameTree {
    fn axes((): &()) -> Result<Axes, Fault> {
        Ok(Axes::State)
    }

    /// Its one number is its length, which every move lowers.
    fn contents(&self) -> Contents<'_> {
        Contents::State(std::slice::from_ref(&self.length))
    }

    fn appearance(&self) -> Appearance<'_> {
        Appearance::Numbers(&[], None)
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
        true
    }

    fn as_size(&self) -> Option<String> {
        None
    }

    fn with_one_heap(&self, _: u64) -> Option<Self> {
        None
    }

    fn without_spent(&self) -> Self {
        self.clone()
    }

    fn is_symmetric(&self) -> bool {
        false
    }
}

impl fmt::Display for ToOption {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "become {}", self.option())
    }
}

//! What every family of games must provide.

use std::fmt::Display;

use super::braces::GameTree;
use super::error::{Fault, MoveError, NotationError};
use super::wanted::WantedStep;
use crate::text::{TextError, integer};

/// The most piles or parts that a position may start with, and the most numbers in a state.
pub const MAX_PILES: usize = 10_000;
/// Splitting adds piles and parts, and what it leaves must read back, so they have more room.
pub const MAX_SPLIT_PILES: usize = 1_000_000;

/// One part of a sum, in a family of games that share their notation and their kind of move.
pub trait Family: Clone {
    /// Which game of the family it is, such as Kayles among the heap games.
    type Game;
    type Step: StepKind;

    /// The words that begin this family's notation.
    const NAMES: &[&str];

    /// The game that one of `NAMES` stands for, and the text after any parameters that it has.
    fn parse_game<'a>(name: &str, text: &'a str) -> Result<(Self::Game, &'a str), NotationError>;

    /// A part, from the text that follows its game.
    fn parse(game: Self::Game, text: &str) -> Result<Self, NotationError>;

    /// A position of a good size for a first game, if there is one.
    fn usual_start(game: &Self::Game) -> Result<Option<Self>, Fault>;

    /// A lone heap, if one number makes a position of this game.
    fn one_heap(game: &Self::Game, size: u64) -> Option<Self>;

    /// The game as it is written, such as `nim` or `octal 0.16`.
    fn name(&self) -> &str;

    /// Its options, if it is written as those and not as a name and contents.
    fn as_tree(&self) -> Option<&GameTree> {
        None
    }

    /// The legal steps in their fixed order. Only a scripted game can fail.
    fn runs(&self) -> Result<impl Iterator<Item = Run<Self::Step>> + Clone, Fault>;

    /// The step this far along one of those runs. Only longer runs than 1 need it.
    fn along_run(&self, first: &Self::Step, _index: u128) -> Self::Step {
        first.clone()
    }

    /// The legal step that is asked for.
    fn find_step(&self, wanted: &WantedStep) -> Result<Self::Step, MoveError>;

    /// The steps that may have words of their own, described. Where there are too many to list, the
    /// `numbers` in some such words pick out those that they could mean.
    fn described_steps(&self, _numbers: &[u64]) -> Result<Vec<Self::Step>, Fault> {
        Ok(Vec::new())
    }

    /// A step that may have come from another position, as a step of this one.
    fn check(&self, step: &Self::Step) -> Result<Self::Step, MoveError>;

    /// Plays a legal step, and gives the parts that split off.
    fn play(&mut self, step: &Self::Step) -> Vec<Self>;

    /// Takes back the step that was played last, and says how many parts it had split off.
    fn unplay(&mut self, step: &Self::Step) -> usize;
}

/// A kind of move within one part. It displays as it is typed.
pub trait StepKind: Clone + Display {
    /// The error for a move of another kind, where this kind is needed.
    const EXPECTED: MoveError;

    /// How much the step removes, and how much it leaves where it was made.
    fn taken_and_left(&self) -> (i128, u64);

    /// The step with all that is needed to say it, which a script must be asked for.
    fn described(self) -> Result<Self, Fault> {
        Ok(self)
    }

    /// The step with the easiest way to type it, where that is not its notation.
    fn with_short_form(self) -> Self {
        self
    }
}

/// Consecutive steps that can be counted and indexed without being listed, such as every take
/// from a Nim pile of a billion.
#[derive(Clone)]
pub struct Run<S> {
    pub first: S,
    /// At least 1.
    pub len: u128,
}

impl<S> Run<S> {
    pub fn one(first: S) -> Self {
        Self { first, len: 1 }
    }
}

/// At least one number, with spaces or commas between them. Any other mark is refused.
pub(super) fn number_list(game: &str, text: &str) -> Result<Vec<i64>, NotationError> {
    let mut groups = text.split(' ').flat_map(|word| word.split(',').skip(1));
    if groups.any(|group| group.len() == 3 && group.starts_with('0')) {
        return Err(NotationError::Thousands);
    }
    let read = |word: &str| match word.contains(['.', ':', '!']) && word.contains(char::is_numeric)
    {
        true => Err(NotationError::Fraction(word.into())),
        false => Ok(integer(word)?),
    };
    let numbers = text.split([' ', ',']).filter(|word| !word.is_empty()).map(read);
    let numbers: Vec<_> = numbers.collect::<Result<_, _>>()?;
    if numbers.is_empty() { Err(NotationError::NoNumbers(game.into())) } else { Ok(numbers) }
}

pub(super) fn parse_piles(game: &str, text: &str) -> Result<Vec<u64>, NotationError> {
    let piles = number_list(game, text)?.into_iter().map(u64::try_from);
    Ok(piles.collect::<Result<_, _>>().map_err(|_| TextError::Negative)?)
}

pub(super) fn total(piles: &[u64]) -> u128 {
    piles.iter().map(|&pile| u128::from(pile)).sum()
}

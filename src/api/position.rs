//! Positions and moves.

use std::str::FromStr;

use super::error::Error;
use crate::english::{parse_move, to_notation};
use crate::game::{self, Contents, NoGames, Registry, Rule};
use crate::message::Refusal;
use crate::script::on_deep_stack;
use crate::solver::list_moves;

/// A position of any game, or a sum of them, with its rule. It displays as notation that parses
/// back to it.
///
/// [`str::parse`] reads the built-in games, and [`Solver::parse`](crate::Solver::parse) the
/// scripted ones too.
///
/// ```
/// let position: nimvox::Position = "3, 4, 5".parse()?;
/// let after = position.after(&position.parse_move("take three from pile two")?)?;
/// assert_eq!(after.to_string(), "misere nim 3 1 5");
/// # Ok::<(), nimvox::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, derive_more::Display)]
pub struct Position(pub(super) game::Position);

/// A move. It displays as it is typed, where parts and piles count from 1. Its methods give
/// indices, which count from 0.
///
/// ```
/// let position: nimvox::Position = "cram 2x2 + kayles 3 7".parse()?;
/// let take = position.parse_move("part 2: 2.1 at 3")?;
/// assert_eq!((take.part_index(), take.pile_index(), take.count()), (1, Some(1), Some(1)));
/// assert_eq!(take.piles_left(), Some(vec![2, 4]));
///
/// let pair = position.parse_move("part 1: 0.1 down")?;
/// assert_eq!((pair.squares(), pair.count()), (Some(vec![(0, 1), (1, 1)]), None));
/// # Ok::<(), nimvox::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, derive_more::Display)]
pub struct Move(pub(super) game::Move);

impl Position {
    pub(super) fn read(text: &str, games: &dyn Registry) -> Result<Self, Error> {
        crate::text::check_line(text).map_err(|error| Error::new(Refusal::Line(error)))?;
        game::Position::parse(&to_notation(text), games).map(Self).map_err(Error::new)
    }

    /// Runs work on the position, on a deep stack only if it has a scripted part.
    pub(super) fn with<T: Send, E: Into<Refusal> + Send>(
        &self,
        work: impl FnOnce(&game::Position) -> Result<T, E> + Send,
    ) -> Result<T, Error> {
        let scripted = self.0.has_script();
        if scripted { on_deep_stack(|| work(&self.0)) } else { work(&self.0) }.map_err(Error::new)
    }

    /// The parts of a sum, each under the sum's rule. Any other position is its own only part.
    pub fn parts(&self) -> Vec<Self> {
        let parts = self.0.parts().iter().cloned();
        parts.map(|part| Self(game::Position::single(part, self.0.rule()))).collect()
    }

    /// The piles of Nim or of a heap game. Other games, and sums, have none.
    ///
    /// ```
    /// let sum: nimvox::Position = "kayles 7 2 + cram 2x2".parse()?;
    /// assert_eq!(sum.piles(), None);
    /// assert_eq!(sum.parts()[0].piles(), Some(&[7, 2][..]));
    /// # Ok::<(), nimvox::Error>(())
    /// ```
    pub fn piles(&self) -> Option<&[u64]> {
        match self.0.only_part()?.contents() {
            Contents::Piles(piles) => Some(piles),
            Contents::Board(..) | Contents::State(_) | Contents::Graph(_) => None,
        }
    }

    /// Does the last move lose?
    pub fn is_misere(&self) -> bool {
        self.0.rule() == Rule::Misere
    }

    /// Is no move left? Only a scripted game can fail to say.
    pub fn is_over(&self) -> Result<bool, Error> {
        self.with(game::Position::is_over)
    }

    /// The legal moves in their fixed order. More than 100,000 are refused.
    pub fn moves(&self) -> Result<Vec<Move>, Error> {
        self.with(|position| list_moves(position, Move))
    }

    /// Reads a legal move, typed or dictated.
    pub fn parse_move(&self, text: &str) -> Result<Move, Error> {
        self.with(|position| parse_move(text, position)).map(Move)
    }

    /// The position that a move leaves. A move that is not legal here is refused.
    pub fn after(&self, chosen: &Move) -> Result<Self, Error> {
        self.with(|position| position.check(&chosen.0).map(|legal| Self(position.after(&legal))))
    }
}

impl Move {
    /// The part that it is made in, as an index into [`Position::parts`].
    pub fn part_index(&self) -> usize {
        self.0.part()
    }

    /// The pile that it takes from, if any, as an index into its part's [`Position::piles`].
    pub fn pile_index(&self) -> Option<usize> {
        Some(self.0.step().take()?.pile)
    }

    /// How many it takes, if it takes from a pile.
    pub fn count(&self) -> Option<u64> {
        Some(self.0.step().take()?.count)
    }

    /// What it leaves of its pile, if it takes from one: the size that stays in place, which may be
    /// 0, and then each pile that it splits off.
    pub fn piles_left(&self) -> Option<Vec<u64>> {
        Some(self.0.step().take()?.leaves().collect())
    }

    /// The row and column of each square that it removes, if it is made on a board.
    pub fn squares(&self) -> Option<Vec<(u32, u32)>> {
        let squares = self.0.step().removed_squares();
        (!squares.is_empty()).then(|| squares.iter().map(|at| (at.row, at.column)).collect())
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text, &NoGames)
    }
}

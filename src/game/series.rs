//! The positions that make a sequence or a table, each for one number or for two.

use std::ops::RangeInclusive;

use super::error::NotationError;
use super::facts::Axes;
use super::graph_part::GraphSeries;
use super::notation::{HeapSeries, parse_game};
use super::pattern::{LetterRange, PositionPattern};
use super::position::Position;
use super::rule::Rule;
use super::scripted_rules::Registry;
use super::two_numbers::TwoNumberGame;

/// The most numbers that a game is tried with, to find how many it needs.
const MOST_TRIED: usize = 8;

#[derive(Clone, Debug)]
pub enum PositionSeries {
    Heaps(HeapSeries),
    /// With its game, if the pattern is only a heap of that.
    Pattern(PositionPattern, Option<HeapSeries>),
    /// These count from 1, and can only be read in order.
    Graphs(GraphSeries),
}

impl PositionSeries {
    /// The series of a position with one letter, and the letter's last value.
    pub fn of_pattern(
        text: &str,
        ranges: &[LetterRange],
        games: &dyn Registry,
    ) -> Result<(Self, u64), NotationError> {
        let pattern = PositionPattern::parse(text, ranges, 1)?;
        let heaps = pattern.heaps(games);
        Ok((Self::Pattern(pattern, heaps), ranges[0].last))
    }

    /// The game whose heaps these are, however they were written.
    pub fn heaps(&self) -> Option<&HeapSeries> {
        match self {
            Self::Heaps(heaps) => Some(heaps),
            Self::Pattern(_, heaps) => heaps.as_ref(),
            Self::Graphs(_) => None,
        }
    }

    pub fn range(&self) -> Option<LetterRange> {
        match self {
            Self::Heaps(_) | Self::Graphs(_) => None,
            Self::Pattern(pattern, _) => Some(pattern.ranges()[0]),
        }
    }

    pub fn first(&self) -> u64 {
        self.range().map_or(matches!(self, Self::Graphs(_)).into(), |range| range.first)
    }

    pub fn position(
        &self,
        number: u64,
        rule: Rule,
        games: &dyn Registry,
    ) -> Result<Position, NotationError> {
        match self {
            Self::Heaps(heaps) => Ok(Position::single(heaps.heap(number), rule)),
            Self::Pattern(pattern, _) => pattern.position(&[number], Some(rule), games),
            Self::Graphs(graphs) => {
                let part = graphs.parts(games.files())?.nth(number.saturating_sub(1) as usize);
                Ok(Position::single(part.ok_or(NotationError::Empty)??.into(), rule))
            }
        }
    }
}

#[derive(Clone, Debug)]
pub enum PositionTable {
    /// With its two last numbers.
    Game(TwoNumberGame, [u64; 2]),
    Pattern(PositionPattern),
}

impl PositionTable {
    /// The numbers down and across.
    pub fn ranges(&self) -> [RangeInclusive<u64>; 2] {
        [0, 1].map(|side| match self {
            Self::Game(_, last) => 0..=last[side],
            Self::Pattern(pattern) => pattern.ranges()[side].first..=pattern.ranges()[side].last,
        })
    }

    pub fn first(&self) -> [u64; 2] {
        self.ranges().map(|range| *range.start())
    }

    pub fn last(&self) -> [u64; 2] {
        self.ranges().map(|range| *range.end())
    }

    /// The rule of its positions where none is named.
    pub fn usual_rule(&self, games: &dyn Registry) -> Result<Rule, NotationError> {
        match self {
            Self::Game(game, _) => game.usual_rule(),
            Self::Pattern(pattern) => Ok(pattern.position(&self.last(), None, games)?.rule()),
        }
    }

    pub fn position(
        &self,
        at: [u64; 2],
        rule: Rule,
        games: &dyn Registry,
    ) -> Result<Position, NotationError> {
        match self {
            Self::Game(game, _) => game.position(at, rule),
            Self::Pattern(pattern) => pattern.position(&at, Some(rule), games),
        }
    }

    pub fn is_empty_board(&self, at: [u64; 2]) -> bool {
        match self {
            Self::Game(game, _) => game.axes == Axes::RowsAndColumns && at.contains(&0),
            Self::Pattern(pattern) => pattern.has_only_empty_boards(&at),
        }
    }
}

/// The name of the game at the start of this text, and the fewest numbers that it accepts as a
/// position. Only a script knows, so it is tried with equal numbers and with rising ones.
pub fn numbers_needed(text: &str, games: &dyn Registry) -> Option<(String, usize)> {
    let (game, _) = parse_game(text, games).ok()?;
    // A board is given by its size, whatever numbers its script keeps.
    game.axes().ok().filter(|&axes| axes != Axes::RowsAndColumns)?;
    let accepted = |text: String| game.clone().part(&text).ok().filter(|it| it.has_move().is_ok());
    (1..=MOST_TRIED).find_map(|count| {
        let rising = || accepted((0..count).map(|n| format!("{} ", n + 2)).collect());
        Some((accepted("3 ".repeat(count)).or_else(rising)?.name().into(), count))
    })
}

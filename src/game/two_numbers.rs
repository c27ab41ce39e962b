//! Games in which two numbers make a position, so that they have a table of values.

use super::error::NotationError;
use super::facts::Axes;
use super::notation::parse_game;
use super::part::{Part, Ruleset};
use super::position::Position;
use super::rule::Rule;
use super::scripted_rules::Registry;
use crate::text::{check_no_ellipsis, fold};

#[derive(Clone, Debug)]
pub struct TwoNumberGame {
    game: Ruleset,
    /// Any position of the game.
    sample: Part,
    pub axes: Axes,
}

impl TwoNumberGame {
    /// The game at the start of the text, and the rest, folded.
    pub fn parse(text: &str, games: &dyn Registry) -> Result<(Self, String), NotationError> {
        let text = fold(text);
        check_no_ellipsis(&text)?;
        let (game, rest) = parse_game(&text, games)?;
        let axes = game.axes()?;
        let sample = game.one_heap(0).map_or_else(|| game.clone().part("1x1"), Ok)?;
        Ok((Self { sample, game, axes }, rest.into()))
    }

    pub fn name(&self) -> &str {
        self.sample.name()
    }

    /// The rule of its positions where none is named.
    pub fn usual_rule(&self) -> Result<Rule, NotationError> {
        Ok(Position::sum(vec![self.sample.clone()], None)?.rule())
    }

    /// A board with no rows or no columns is a finished game.
    pub fn position(&self, [a, b]: [u64; 2], rule: Rule) -> Result<Position, NotationError> {
        let parts = match self.axes {
            Axes::Heaps => [a, b].into_iter().filter_map(|heap| self.game.one_heap(heap)).collect(),
            Axes::RowsAndColumns if a.min(b) == 0 => vec![Part::nim(vec![0])],
            Axes::RowsAndColumns => vec![self.game.clone().part(&format!("{a}x{b}"))?],
            Axes::State => vec![self.game.clone().part(&format!("{a} {b}"))?],
        };
        Position::new(parts, Some(rule))
    }
}

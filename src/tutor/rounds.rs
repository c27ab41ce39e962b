//! A drill that is under way: its game, its level and the score of its rounds.

use super::drill::{DrillProgress, DrillQuestion, QuestionKind, TOP_LEVEL};
use crate::game::{Appearance, Fault, Position, Rule};
use crate::player::Dice;

/// The score of one round so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Round {
    /// From 1.
    pub number: u64,
    pub right: u64,
    pub asked: u64,
}

impl Round {
    pub const LENGTH: u64 = 5;

    pub fn is_over(self) -> bool {
        self.asked == Self::LENGTH
    }
}

#[derive(Clone)]
pub struct Drill {
    /// The usual start of the game, unless that is misère Nim.
    start: Option<Position>,
    /// A level that the player chose. It stays, and leaves the level that was earned alone.
    chosen_level: Option<u64>,
    round: Round,
    /// In all rounds.
    pub right: u64,
    pub asked: u64,
}

impl Drill {
    /// In misère Nim, unless another game's start is given. `None` if there is no such level.
    pub fn new(start: Option<Position>, chosen_level: Option<u64>) -> Option<Self> {
        let start = start.filter(|start| !(start.is_nim() && start.rule() == Rule::Misere));
        let round = Round { number: 1, right: 0, asked: 0 };
        let is_level = chosen_level.is_none_or(|level| (1..=TOP_LEVEL).contains(&level));
        is_level.then_some(Self { start, chosen_level, round, right: 0, asked: 0 })
    }

    pub fn start(&self) -> Option<&Position> {
        self.start.as_ref()
    }

    /// The name that its progress is kept under, unless it is misère Nim.
    pub fn name(&self) -> Option<String> {
        let start = self.start()?;
        let is_usual = start.rule() == Rule::Normal && !start.is_nim();
        let name = start.parts()[0].name();
        Some(if is_usual { name.into() } else { format!("{} {name}", start.rule().name()) })
    }

    pub fn level(&self, progress: &DrillProgress) -> u64 {
        self.chosen_level.unwrap_or(progress.level).clamp(1, TOP_LEVEL)
    }

    /// Adds an answer to the progress that is kept.
    pub fn record(&self, progress: &mut DrillProgress, kind: Option<QuestionKind>, is_right: bool) {
        match self.chosen_level {
            Some(_) => progress.count(is_right),
            None => progress.record(kind, is_right),
        }
    }

    /// Adds an answer to its round, and gives that round.
    pub fn count(&mut self, is_right: bool) -> Round {
        if self.round.is_over() {
            self.round = Round { number: self.round.number + 1, right: 0, asked: 0 };
        }
        let point = u64::from(is_right);
        (self.right, self.asked) = (self.right + point, self.asked + 1);
        (self.round.right, self.round.asked) = (self.round.right + point, self.round.asked + 1);
        self.round
    }

    /// `None` if the game's start has no move.
    pub fn question(
        &self,
        progress: &DrillProgress,
        last: &Position,
        dice: &mut Dice,
    ) -> Result<Option<DrillQuestion>, Fault> {
        let level = self.level(progress);
        let Some(start) = self.start() else { return Ok(Some(progress.question(level, dice))) };
        let position = reached_at_random(start, level, last, dice)?;
        Ok(position.map(|position| DrillQuestion { kind: None, position }))
    }
}

/// A position from random play. The level sets how many moves there are to choose from: about 3 at
/// level 1, and about as many as at the start at the top level.
fn reached_at_random(
    start: &Position,
    level: u64,
    last: &Position,
    dice: &mut Dice,
) -> Result<Option<Position>, Fault> {
    /// Of this many boards that best fit the level, those that are quickest to hear are preferred.
    const BOARDS: usize = 16;
    /// A game that loops may never end.
    const LONGEST_GAME: usize = 100;
    let varies_aloud = length_aloud(start).is_some();
    let games = if varies_aloud { 40 } else { 6 };
    let extra = start.moves()?.count().saturating_sub(3);
    let wanted = 3 + extra.saturating_mul((level - 1).into()) / u128::from(TOP_LEVEL - 1);
    let mut reached = Vec::new();
    for _ in 0..games {
        let mut position = start.clone();
        for _ in 0..LONGEST_GAME {
            let Some(chosen) = dice.any_move(&position)? else { break };
            let tidy = position.without_spent()?;
            if !reached.iter().any(|(_, known)| *known == tidy) {
                let moves = tidy.moves()?.count();
                reached.push((moves, tidy));
            }
            position.play(&chosen);
        }
    }
    dice.shuffle(&mut reached);
    reached.sort_by_key(|(moves, position)| (position == last, *moves < 2, moves.abs_diff(wanted)));
    if varies_aloud {
        let nearest = BOARDS.min(reached.len() / 2);
        reached[..nearest].sort_by_key(|(_, at)| length_aloud(at));
    }
    // One of the nearest few, for variety.
    let index = dice.below((reached.len() as u128 / 2).min(4)) as usize;
    Ok(reached.into_iter().nth(index).map(|(_, position)| position))
}

/// About how many words a board takes to say. It is told row by row, with like rows together.
/// `None` where all positions of a size take about as long.
fn length_aloud(position: &Position) -> Option<u32> {
    let shape = match position.only_part()?.appearance() {
        Appearance::Board(shape) => shape,
        Appearance::Piles(_)
        | Appearance::LaidOutPiles(_)
        | Appearance::LaidOutBoard(_)
        | Appearance::Numbers(..)
        | Appearance::Graph(_) => return None,
    };
    let full = u64::MAX >> (64 - shape.columns());
    let mut rows: Vec<_> =
        (0..shape.rows()).map(|row| shape.bits() >> (row * shape.columns()) & full).collect();
    rows.dedup();
    let words = |&row: &u64| if row == full { 3 } else { 4 + row.count_ones() };
    Some(rows.iter().filter(|&&row| row != 0).map(words).sum())
}

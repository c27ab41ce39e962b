//! A position: a sum of parts under one rule.

use super::shape::{BoardKind, Shape};
use super::{CustomGame, Fault, HeapGame, MAX_PILES, Move, NotationError, State, Step};

/// Who wins when no move is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    /// The last move wins.
    Normal,
    /// The last move loses.
    Misere,
}

/// One game of a sum.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Nim(Vec<u64>),
    Heaps(HeapGame, Vec<u64>),
    Board(BoardKind, Shape),
    Custom(CustomGame, State),
}

impl Part {
    /// The piles of Nim or of a heap game.
    pub fn piles(&self) -> Option<&[u64]> {
        match self {
            Self::Nim(piles) | Self::Heaps(_, piles) => Some(piles),
            Self::Board(..) | Self::Custom(..) => None,
        }
    }

    pub fn board(&self) -> Option<(BoardKind, Shape)> {
        match *self {
            Self::Board(kind, shape) => Some((kind, shape)),
            _ => None,
        }
    }

    /// Roughly how much is left to play with.
    pub fn size(&self) -> u128 {
        match self {
            Self::Nim(piles) | Self::Heaps(_, piles) => piles.iter().map(|&n| u128::from(n)).sum(),
            Self::Board(_, shape) => shape.count().into(),
            Self::Custom(_, state) => state.iter().map(|n| u128::from(n.unsigned_abs())).sum(),
        }
    }
}

/// Always has at least one part.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    parts: Vec<Part>,
    rule: Rule,
}

impl Position {
    /// Without a rule, Nim alone is misère and anything else is normal play.
    pub fn new(parts: Vec<Part>, rule: Option<Rule>) -> Result<Self, NotationError> {
        if parts.is_empty() {
            return Err(NotationError::Empty);
        }
        if let Some(part) = parts.iter().find(|part| part.piles().is_some_and(<[_]>::is_empty)) {
            return Err(NotationError::NoNumbers(part.name().into()));
        }
        let mut position = Self { parts, rule: Rule::Normal };
        if position.width() > MAX_PILES {
            return Err(NotationError::TooManyPiles);
        }
        position.rule = rule.unwrap_or(if position.is_nim() { Rule::Misere } else { Rule::Normal });
        Ok(position)
    }

    /// A position of one part.
    pub fn single(part: Part, rule: Rule) -> Self {
        Self { parts: vec![part], rule }
    }

    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// How many piles, boards and states there are.
    pub fn width(&self) -> usize {
        self.parts.iter().map(|part| part.piles().map_or(1, <[_]>::len)).sum()
    }

    pub fn size(&self) -> u128 {
        self.parts.iter().map(Part::size).sum()
    }

    pub fn is_nim(&self) -> bool {
        self.parts.iter().all(|part| matches!(part, Part::Nim(_)))
    }

    /// Every pile, if the position is Nim alone.
    pub fn nim_piles(&self) -> Option<Vec<u64>> {
        let piles = self.parts.iter().filter_map(Part::piles).flatten();
        self.is_nim().then(|| piles.copied().collect())
    }

    /// The part, index and size of each Nim pile.
    pub fn nim_places(&self) -> impl Iterator<Item = (usize, usize, u64)> {
        let parts = self.parts.iter().enumerate().filter(|(_, part)| matches!(part, Part::Nim(_)));
        parts.flat_map(|(at, part)| {
            part.piles().into_iter().flatten().enumerate().map(move |(pile, &has)| (at, pile, has))
        })
    }

    /// The board, if that is all there is.
    pub fn board(&self) -> Option<(BoardKind, Shape)> {
        self.parts[0].board().filter(|_| self.parts.len() == 1)
    }

    /// The position with one part put in the place of another.
    pub fn with_part(mut self, index: usize, part: Part) -> Self {
        self.parts[index] = part;
        self
    }

    pub fn is_over(&self) -> Result<bool, Fault> {
        Ok(self.moves()?.iter().next().is_none())
    }

    /// The position after one of its own moves.
    #[must_use]
    pub fn after(&self, chosen: &Move) -> Self {
        let mut position = self.clone();
        position.play(chosen);
        position
    }

    /// Plays a move that came from this position. What splits off goes last, so that every pile
    /// and part keeps its number.
    pub fn play(&mut self, chosen: &Move) {
        let index = chosen.part();
        match (&mut self.parts[index], chosen.step()) {
            (Part::Nim(piles) | Part::Heaps(_, piles), Step::Take(take)) => take.apply(piles),
            (Part::Board(_, shape), step) => *shape = step.toggled(*shape),
            (part, Step::Become { game, to, .. }) => {
                let mut parts = to.iter().map(|state| Part::Custom(game.clone(), state.clone()));
                *part = parts.next().unwrap_or(Part::Nim(vec![0]));
                self.parts.extend(parts);
            }
            _ => {}
        }
    }

    /// Takes back the move that was played last.
    pub fn unplay(&mut self, chosen: &Move) {
        let index = chosen.part();
        match (&mut self.parts[index], chosen.step()) {
            (Part::Nim(piles) | Part::Heaps(_, piles), Step::Take(take)) => take.revert(piles),
            (Part::Board(_, shape), step) => *shape = step.toggled(*shape),
            (part, Step::Become { game, from, to }) => {
                *part = Part::Custom(game.clone(), from.clone());
                self.parts.truncate(self.parts.len() - to.len().saturating_sub(1));
            }
            _ => {}
        }
    }
}

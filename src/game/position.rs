//! A position: a sum of parts under one rule.

use super::error::{Fault, MoveError, NotationError};
use super::family::{MAX_PILES, MAX_SPLIT_PILES};
use super::moves::{Move, Moves};
use super::part::{Part, Step};
use super::rule::Rule;
use super::take::Take;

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
        if let Some(part) = parts.iter().find(|part| part.width() == 0) {
            return Err(NotationError::NoNumbers(part.name().into()));
        }
        let mut position = Self { parts, rule: Rule::Normal };
        let unsplit = position.parts.iter().filter(|part| !part.may_be_split_off());
        if unsplit.map(Part::width).sum::<usize>() > MAX_PILES || position.width() > MAX_SPLIT_PILES
        {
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
        self.parts.iter().map(Part::width).sum()
    }

    /// Roughly the work of making a move, or of keeping what it leaves. One pile counts as 1.
    pub fn bulk(&self) -> usize {
        self.parts.iter().map(Part::bulk).sum()
    }

    pub fn has_graph(&self) -> bool {
        self.parts.iter().any(|part| part.appearance().graph().is_some())
    }

    pub fn size(&self) -> u128 {
        self.parts.iter().map(Part::size).sum()
    }

    pub fn has_script(&self) -> bool {
        self.parts.iter().any(|part| part.script().is_some())
    }

    pub fn may_repeat(&self) -> bool {
        self.parts.iter().any(Part::may_repeat)
    }

    /// Asks scripts for their parts as boards, so that they can be told and drawn on any thread.
    pub fn lay_out(&self) {
        self.parts.iter().for_each(Part::lay_out);
    }

    /// Asks scripts only for what it takes to tell their parts in a sentence.
    pub fn outline(&self) {
        self.parts.iter().for_each(Part::outline);
    }

    /// With the pins of Kayles numbered from 1, as at the start of a game.
    pub fn with_pins_numbered(mut self) -> Self {
        self.parts.iter_mut().for_each(Part::number_pins);
        self
    }

    pub fn has_pins(&self) -> bool {
        self.parts.iter().any(|part| part.pins().is_some())
    }

    pub fn is_nim(&self) -> bool {
        self.parts.iter().all(|part| part.nim_piles().is_some())
    }

    /// Every pile, if the position is Nim alone.
    pub fn nim_piles(&self) -> Option<Vec<u64>> {
        let piles = self.parts.iter().filter_map(Part::nim_piles).flatten();
        self.is_nim().then(|| piles.copied().collect())
    }

    /// The part, index and size of each Nim pile.
    pub fn nim_places(&self) -> impl Iterator<Item = (usize, usize, u64)> {
        self.parts.iter().enumerate().flat_map(|(at, part)| {
            part.nim_piles()
                .into_iter()
                .flatten()
                .enumerate()
                .map(move |(pile, &has)| (at, pile, has))
        })
    }

    /// Is it the same but for the order of its piles and parts, and what no move can use?
    pub fn is_rearranged(&self, other: &Self) -> bool {
        let pieces = |position: &Self| {
            let mut pieces = Vec::new();
            for part in &position.parts {
                let part = part.without_spent();
                pieces.extend((0..part.width()).map(|pile| part.pile_alone(pile).to_string()));
            }
            pieces.sort_unstable();
            pieces
        };
        self.rule == other.rule && self.size() == other.size() && pieces(self) == pieces(other)
    }

    /// An unfinished position without its empty piles, lone Cram squares and finished parts, which
    /// only take time to hear.
    pub fn without_spent(&self) -> Result<Self, Fault> {
        let mut parts = Vec::new();
        for part in &self.parts {
            if part.has_move()? {
                parts.push(part.without_spent());
            }
        }
        Ok(Self::new(parts, Some(self.rule)).unwrap_or_else(|_| self.clone()))
    }

    /// The one part, unless this is a sum.
    pub fn only_part(&self) -> Option<&Part> {
        if let [part] = &self.parts[..] { Some(part) } else { None }
    }

    /// The position with one part put in the place of another.
    pub fn with_part(mut self, index: usize, part: Part) -> Self {
        self.parts[index] = part;
        self
    }

    /// The position with a pile of `has` emptied, whether or not one move could do that.
    pub fn without_pile(&self, part: usize, pile: usize, has: u64) -> Self {
        self.after(&self.in_part(part, Take::end(pile, has, has)))
    }

    pub fn is_over(&self) -> Result<bool, Fault> {
        // Every part is asked, so that a faulty script is found as soon as it is opened.
        self.parts.iter().try_fold(true, |over, part| Ok(!part.has_move()? && over))
    }

    pub fn moves(&self) -> Result<Moves<'_>, Fault> {
        Moves::new(&self.parts)
    }

    /// A step that is legal in one part, as a move of the whole.
    pub fn in_part(&self, part: usize, step: impl Into<Step>) -> Move {
        Move::new(&self.parts, part, step.into())
    }

    /// The index of the part that is numbered, which a position of one part does not need.
    pub fn find_part(&self, number: Option<u64>) -> Result<usize, MoveError> {
        let parts = self.parts().len();
        match number {
            None if parts == 1 => Ok(0),
            None => Err(MoveError::WhichPart { parts }),
            Some(part) if (1..=parts as u64).contains(&part) => Ok(part as usize - 1),
            Some(part) => Err(MoveError::NoPart { part, parts }),
        }
    }

    /// The move that takes from the end of a pile, counted from 1.
    pub fn take(&self, pile: u64, count: u64) -> Result<Move, MoveError> {
        let index = self.find_part(None)?;
        Ok(self.in_part(index, self.parts[index].take(pile, count)?))
    }

    /// A move that may have come from another position, as a move of this one.
    pub fn check(&self, other: &Move) -> Result<Move, MoveError> {
        let index = self.find_part(other.in_sum().then(|| other.part() as u64 + 1))?;
        Ok(self.in_part(index, self.parts[index].check(other.step())?))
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
        let split_off = self.parts[chosen.part()].play(chosen.step());
        self.parts.extend(split_off);
    }

    /// Takes back the move that was played last.
    pub fn unplay(&mut self, chosen: &Move) {
        let split_off = self.parts[chosen.part()].unplay(chosen.step());
        self.parts.truncate(self.parts.len() - split_off);
    }
}

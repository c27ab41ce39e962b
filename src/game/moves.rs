//! A move of a whole sum, and the list of them.

use std::fmt;
use std::ops::Range;

use super::error::{Choice, Fault, MoveError};
use super::family::Run;
use super::part::{Part, RunList, Step};

/// A move that is legal in the position that it came from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// From 0, and `None` where there is only one part.
    part: Option<usize>,
    step: Step,
}

impl Move {
    pub(super) fn new(parts: &[Part], part: usize, step: Step) -> Self {
        Self { part: (parts.len() > 1).then_some(part), step: parts[part].with_pin_numbers(step) }
    }

    /// The index of the part that the move is in.
    pub fn part(&self) -> usize {
        self.part.unwrap_or(0)
    }

    pub fn in_sum(&self) -> bool {
        self.part.is_some()
    }

    /// The move with a scripted game's own words for it. Any move that will be said needs this.
    pub fn described(self) -> Result<Self, Fault> {
        Ok(Self { step: self.step.described()?, ..self })
    }

    /// The one move among these, or a question.
    pub fn only(moves: &[Self]) -> Result<Self, MoveError> {
        let choice = |chosen: &Self| -> Result<_, Fault> {
            let Self { part, step } = chosen.clone().described()?;
            let left = step.states_left().unwrap_or_default().to_vec();
            Ok(Choice {
                part: part.map(|part| part + 1),
                description: step.description().map(String::from),
                left,
            })
        };
        match moves {
            [] => Err(MoveError::NotAMove),
            [only] => Ok(only.clone()),
            [a, b, ..] => Err(MoveError::WhichMove {
                count: moves.len(),
                two: Box::new([choice(a)?, choice(b)?]),
            }),
        }
    }

    /// The notation that makes just this move again. Where pins are numbered, it tells the two
    /// ends of a pile apart.
    pub fn exact_notation(&self) -> String {
        let is_from_front = self.step.take().is_some_and(|take| take.is_from_front());
        format!("{self}{}", if is_from_front { " at 1" } else { "" })
    }

    pub fn step(&self) -> &Step {
        &self.step
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(part) = self.part {
            write!(f, "part {}: ", part + 1)?;
        }
        self.step.fmt(f)
    }
}

/// The legal moves of a position in their fixed order. There may be more than 2^64.
pub struct Moves<'a> {
    parts: &'a [Part],
    /// The runs of each part.
    lists: Vec<Box<dyn RunList + 'a>>,
}

impl<'a> Moves<'a> {
    pub(super) fn new(parts: &'a [Part]) -> Result<Self, Fault> {
        let lists = parts.iter().map(Part::run_list).collect::<Result<_, Fault>>()?;
        Ok(Self { parts, lists })
    }

    /// Each with the index of its part.
    fn runs(&self) -> impl Iterator<Item = (usize, Run<Step>)> {
        self.lists
            .iter()
            .enumerate()
            .flat_map(|(part, list)| list.runs().map(move |run| (part, run)))
    }

    fn along(&self, part: usize, run: &Run<Step>, index: u128) -> Move {
        Move::new(self.parts, part, self.parts[part].along_run(&run.first, index))
    }

    /// `u128::MAX` stands for that many or more. Only so many have an index.
    pub fn count(&self) -> u128 {
        self.runs().map(|(_, run)| run.len).fold(0, u128::saturating_add)
    }

    /// The move at this index, from 0.
    pub fn get(&self, mut index: u128) -> Option<Move> {
        for (part, run) in self.runs() {
            match index.checked_sub(run.len) {
                Some(further) => index = further,
                None => return Some(self.along(part, &run, index)),
            }
        }
        None
    }

    pub fn iter(&self) -> impl Iterator<Item = Move> {
        self.runs().flat_map(move |(part, run)| {
            (0..run.len).map(move |index| self.along(part, &run, index))
        })
    }

    /// The moves at these places in their runs, in the parts that are `wanted`. In a run of splits,
    /// the place is one less than the smaller heap that is left.
    pub fn at_places(
        &self,
        places: Range<u128>,
        wanted: impl Fn(usize) -> bool,
    ) -> impl Iterator<Item = Move> {
        self.runs().filter(move |&(part, _)| wanted(part)).flat_map(move |(part, run)| {
            let places = places.start..places.end.min(run.len);
            places.map(move |place| self.along(part, &run, place))
        })
    }

    /// The last move of each run of several. For a split, it is the one nearest to equal halves.
    pub fn evenest(&self) -> impl Iterator<Item = Move> {
        self.runs()
            .filter(|(_, run)| run.len > 1)
            .map(|(part, run)| self.along(part, &run, run.len - 1))
    }

    /// A few moves that include the smallest take from each pile, and every other kind of move.
    pub fn smallest(&self) -> impl Iterator<Item = Move> {
        self.runs().map(|(part, run)| Move::new(self.parts, part, run.first))
    }
}

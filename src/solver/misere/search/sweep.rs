//! Solves a Grid board by the census's passes over all its subsets. On a dense board that is many
//! times as fast as a search, because a Grid piece has many moves and seldom falls apart.

use crate::game::Board;
use crate::game::shape::{BoardKind, Shape};
use crate::solver::census::Sweep;
use crate::solver::{Halt, WorkBudget};

/// Searching one position takes as long as a sweep spends on about 2^11 subsets. The search is
/// given a quarter of the sweep's time first, as it is far quicker on thin shapes.
const SUBSETS_PER_POSITION: u32 = 13;
/// No sweep is quicker than a search of this many positions.
const LEAST_POSITIONS: u64 = 256;

pub fn fits(shape: Shape, memory: u64) -> bool {
    Sweep::bytes(shape.count()) < memory
}

/// How many positions are worth searching before a sweep.
pub fn search_first(shape: Shape) -> u64 {
    LEAST_POSITIONS.max(1 << shape.count().saturating_sub(SUBSETS_PER_POSITION))
}

/// What the last sweep showed of a board and its options, which are often asked about next.
#[derive(Default)]
pub struct Swept {
    /// The board and then its options, each with its nimber if the passes got that far.
    nimbers: Vec<(Shape, Option<u64>)>,
    passes: u64,
}

impl Swept {
    pub fn bytes(&self) -> u64 {
        size_of_val(&self.nimbers[..]) as u64
    }

    fn place(&self, shape: Shape) -> Option<usize> {
        self.nimbers.iter().position(|&(other, _)| other == shape)
    }

    pub fn covers(&self, shape: Shape) -> bool {
        self.place(shape).is_some()
    }

    /// The misère nimber of a Grid board, or `None` as soon as it is known not to be `goal`.
    pub fn nimber(
        &mut self,
        shape: Shape,
        goal: Option<u64>,
        budget: WorkBudget,
    ) -> Result<Option<u64>, Halt> {
        let last = goal.unwrap_or(u64::MAX);
        let place = self.place(shape);
        match place {
            Some(place) if self.nimbers[place].1.is_some() || last < self.passes => {}
            // Whoever wants the nimber of one option is likely to want those of the others.
            Some(1..) if goal.is_none() => {
                *self = Self::sweep(self.nimbers[0].0, usize::MAX, last, budget)?;
            }
            _ => {
                *self = Self::sweep(shape, 1, last, budget)?;
                return Ok(self.nimbers[0].1);
            }
        }
        Ok(place.and_then(|place| self.nimbers[place].1))
    }

    /// Sweeps until the first `wanted` nimbers are known, or the pass for `last` is done.
    fn sweep(shape: Shape, wanted: usize, last: u64, budget: WorkBudget) -> Result<Self, Halt> {
        let kind = BoardKind::Grid;
        let mut sweep = Sweep::new(kind, shape, budget)?;
        let removed = Board { kind, shape }.removals().map(|removal| removal.bits(shape));
        let shapes =
            [0].into_iter().chain(removed).map(|bits| shape.with_bits(shape.bits() ^ bits));
        let mut swept = Self { nimbers: shapes.map(|shape| (shape, None)).collect(), passes: 0 };
        while swept.passes <= last && swept.nimbers.iter().take(wanted).any(|(_, n)| n.is_none()) {
            sweep.allow_empty(swept.passes == 1);
            sweep.pass(budget.threads, budget.control)?;
            for (shape, nimber) in &mut swept.nimbers {
                if sweep.has_found(shape.bits()) {
                    *nimber = Some(swept.passes);
                }
            }
            swept.passes += 1;
        }
        Ok(swept)
    }
}

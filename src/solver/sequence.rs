//! The nimbers of a game's heaps, in order.

use std::ops::RangeInclusive;

use super::family::Summand;
use super::{Halt, NimberTime, SolveError, Solver, nim};
use crate::game::heap_rule::HeapRule;
use crate::game::{HeapSeries, MAX_LIST, Nimber, Position, Rule};

/// Heaps that are handed over at a time.
const BLOCK: u64 = 1 << 16;

/// What is kept of a sequence of any length.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    pub count: u64,
    /// As many values as a list may hold.
    pub first: Vec<Option<Nimber>>,
    pub largest: Nimber,
    /// The index of the first that has the largest value.
    pub largest_at: u64,
    pub zeros: u64,
    pub unknown: u64,
}

impl Summary {
    /// Takes in the next values.
    pub fn add(&mut self, values: &[Option<Nimber>]) {
        self.first.extend(values.iter().take(MAX_LIST - self.first.len()));
        for &value in values {
            if let Some(value) = value.filter(|&value| value > self.largest) {
                (self.largest, self.largest_at) = (value, self.count);
            }
            self.zeros += u64::from(value == Some(Nimber::ZERO));
            self.unknown += u64::from(value.is_none());
            self.count += 1;
        }
    }
}

pub(super) fn blocks(numbers: RangeInclusive<u64>) -> impl Iterator<Item = RangeInclusive<u64>> {
    let last = *numbers.end();
    let block = move |first: u64| first..=last.min(first.saturating_add(BLOCK - 1));
    numbers.step_by(BLOCK as usize).map(block)
}

/// The rule that a game's heaps are known to follow, and whether the game is Nim itself.
pub(super) fn known_rule(series: &HeapSeries) -> (Option<HeapRule>, bool) {
    match Summand::of(&series.heap(0)) {
        Summand::NimPiles(_) => (Some(HeapRule::all_but([])), true),
        Summand::Heaps(rule, _) | Summand::Tree(Some(rule)) => (Some(rule.clone()), false),
        Summand::Board(_) | Summand::Tree(None) => (None, false),
    }
}

impl Solver {
    /// The nimbers of heaps 0 to `last`.
    pub fn sequence(&self, series: &HeapSeries, last: u64) -> Result<Vec<Nimber>, SolveError> {
        let needed = last.saturating_add(1).saturating_mul(8);
        let too_large = Halt::OutOfMemory { needed: Some(needed) };
        let mut values = Vec::new();
        if needed > self.budget().memory || values.try_reserve_exact(last as usize + 1).is_err() {
            return Err(too_large.into());
        }
        for heaps in blocks(0..=last) {
            values.extend(self.sequence_block(series, heaps, last)?);
        }
        Ok(values)
    }

    /// The values under either rule, a block at a time. Once a period is proven, more heaps need no
    /// more memory. `None` is a misère nimber that is out of reach, or a normal one that is infinite.
    pub(super) fn heap_blocks(
        &self,
        series: &HeapSeries,
        rule: Rule,
        heaps: RangeInclusive<u64>,
    ) -> impl Iterator<Item = Result<Vec<Option<Nimber>>, SolveError>> {
        let last = *heaps.end();
        let known = known_rule(series).0;
        let is_like_nim = known.as_ref().is_some_and(HeapRule::is_subtraction);
        let mut nimber_time = NimberTime::for_sequence(&[series.heap(last)]);
        blocks(heaps).map(move |heaps| {
            if rule == Rule::Misere && !is_like_nim {
                let heaps = heaps.inspect(|&heap| self.control().reach_heap(heap));
                let heaps = heaps.map(|heap| Position::single(series.heap(heap), rule));
                return heaps
                    .map(|heap| Ok(self.misere_value(&heap, &mut nimber_time)?.nimber()))
                    .collect();
            } else if known.is_none() {
                return heaps.map(|heap| self.searched_heap(series, heap)).collect();
            }
            let value = |nimber: Nimber| match rule {
                Rule::Normal => Some(nimber),
                Rule::Misere => Some(Nimber(nim::misere_value([nimber.0]))),
            };
            Ok(self.sequence_block(series, heaps, last)?.into_iter().map(value).collect())
        })
    }

    fn searched_heap(&self, series: &HeapSeries, heap: u64) -> Result<Option<Nimber>, SolveError> {
        self.control().reach_heap(heap);
        Ok(self.part_worth(&series.heap(heap))?.finite())
    }

    fn sequence_block(
        &self,
        series: &HeapSeries,
        heaps: RangeInclusive<u64>,
        last: u64,
    ) -> Result<Vec<Nimber>, SolveError> {
        self.control().check()?;
        match known_rule(series) {
            (_, true) => Ok(heaps.map(Nimber).collect()),
            (Some(rule), _) => self.with_heaps(&rule, |table, budget| {
                // The largest first, so that the table is filled in one fast run.
                table.nimber(last, budget)?;
                let value = |heap| table.nimber(heap, budget).map(Nimber);
                heaps.clone().map(value).collect()
            }),
            (None, _) => heaps
                .map(|heap| self.searched_heap(series, heap)?.ok_or(SolveError::NoFiniteNimber))
                .collect(),
        }
    }
}

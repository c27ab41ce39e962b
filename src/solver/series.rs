//! The values of many positions: as a sequence, as a table, or to find a period in.

use std::ops::RangeInclusive;

use super::heap::{PeriodSearch, seen_in};
use super::sequence::{blocks, known_rule};
use super::{Halt, NimberTime, Period, SolveError, Solver};
use crate::game::{
    GraphPart, HeapSeries, Nimber, NotationError, Position, PositionSeries, PositionTable,
    Registry, Rule,
};

/// How far a side of a table goes past its first number, and how many values it may hold.
pub const MAX_TABLE_SIDE: u64 = 5000;
pub const MAX_TABLE_VALUES: u64 = 2_000_000;
/// The last heap of a scripted game that a pattern is sought in, unless another is given.
const SCRIPTED_HEAPS: u64 = 500;
/// The bytes that seeking a pattern may take for each value.
const BYTES_TO_SEEK: u64 = 64;
/// Stands for an infinite nimber where a pattern is sought, far from any that is finite.
const INFINITE: i64 = -(1 << 40);

/// `None` is not 0. It is a misère nimber that is out of reach, or a normal one that is infinite.
type Values = Vec<Option<Nimber>>;

impl Solver {
    /// The nimber or the misère nimber, by the position's rule.
    fn value_in_list(
        &self,
        position: &Position,
        nimber_time: &mut NimberTime,
    ) -> Result<Option<Nimber>, SolveError> {
        self.control().check()?;
        Ok(match position.rule() {
            Rule::Normal => self.worth(position)?.finite(),
            Rule::Misere => self.misere_value(position, nimber_time)?.nimber(),
        })
    }

    fn require_memory(&self, needed: u64) -> Result<(), Halt> {
        let fits = needed <= self.budget().memory;
        fits.then_some(()).ok_or(Halt::OutOfMemory { needed: Some(needed) })
    }

    /// The values up to `last`, a block at a time, so that any number of them can be written out.
    pub fn series_blocks<'a>(
        &'a self,
        series: &'a PositionSeries,
        games: &'a dyn Registry,
        rule: Rule,
        last: u64,
    ) -> Result<Box<dyn Iterator<Item = Result<Values, SolveError>> + 'a>, SolveError> {
        let first = series.first();
        if let Some(heaps) = series.heaps() {
            return Ok(Box::new(self.heap_blocks(heaps, rule, first..=last)));
        }
        if let PositionSeries::Graphs(graphs) = series {
            let parts = graphs.parts(games.files()).map_err(NotationError::from)?;
            let mut nimber_time = NimberTime::default();
            let value = move |(done, part): (u64, Result<GraphPart, _>)| {
                self.control().reach_share(done, last);
                let position = Position::single(part.map_err(NotationError::Graph)?.into(), rule);
                self.value_in_list(&position, &mut nimber_time)
            };
            let mut values = (0..).zip(parts).map(value);
            let block =
                move |block: RangeInclusive<u64>| values.by_ref().take(block.count()).collect();
            return Ok(Box::new(blocks(first..=last).map(block)));
        }
        // If the last is no position, the others are not solved for nothing.
        let largest = series.position(last, rule, games)?;
        largest.is_over()?;
        let mut nimber_time = NimberTime::for_sequence(largest.parts());
        let mut value = move |number: u64| {
            self.control().reach_share(number - first, last - first + 1);
            self.value_in_list(&series.position(number, rule, games)?, &mut nimber_time)
        };
        Ok(Box::new(blocks(first..=last).map(move |block| block.map(&mut value).collect())))
    }

    /// The rows, from the smallest position up, so that most options are solved already.
    pub fn table(
        &self,
        positions: &PositionTable,
        games: &dyn Registry,
        rule: Rule,
    ) -> Result<Vec<Values>, SolveError> {
        let [down, across] = positions.ranges();
        let [height, width] = [&down, &across].map(|range| range.end() - range.start() + 1);
        if height.max(width) > MAX_TABLE_SIDE + 1 || height * width > MAX_TABLE_VALUES {
            return Err(SolveError::TableTooLarge);
        }
        self.require_memory(height * width * size_of::<Option<Nimber>>() as u64)?;
        positions.position(positions.last(), rule, games)?.is_over()?;
        let mut nimber_time = NimberTime::default();
        let mut value =
            |at| self.value_in_list(&positions.position(at, rule, games)?, &mut nimber_time);
        let row = |(done, a)| {
            self.control().reach_share(done, height);
            across.clone().map(|b| value([a, b])).collect()
        };
        (0..).zip(down).map(row).collect()
    }

    /// Seeks a period up to a last number, or else in a fixed amount of work. Only a heap game's can
    /// be proven: by a periodicity theorem, or under misère by its quotient.
    pub fn period(
        &self,
        series: &PositionSeries,
        games: &dyn Registry,
        rule: Rule,
        up_to: Option<u64>,
    ) -> Result<PeriodSearch, SolveError> {
        let mut last = up_to.unwrap_or(SCRIPTED_HEAPS);
        match (series.heaps(), rule) {
            (Some(heaps), Rule::Normal) if let Some(known) = known_rule(heaps).0 => {
                return self.with_heaps(&known, |table, budget| table.period(up_to, budget));
            }
            (Some(heaps), Rule::Misere) if up_to.is_none() || heaps.heap_rule().is_some() => {
                let (proven, reached) = self.quotient_period(heaps, up_to)?;
                last = up_to.unwrap_or(reached);
                if proven.is_some() {
                    return Ok(PeriodSearch { proven, seen: None, looked_to: last });
                }
            }
            _ => {}
        }
        self.seen_period(series, games, rule, last)
    }

    /// The period of the heaps' elements, and the last heap that the quotient covers.
    fn quotient_period(
        &self,
        heaps: &HeapSeries,
        up_to: Option<u64>,
    ) -> Result<(Option<Period>, u64), SolveError> {
        let found = match self.heap_quotient(heaps, up_to) {
            Err(SolveError::NoQuotient { .. }) => None,
            quotient => quotient?.heaps,
        };
        Ok(found.map_or((None, 0), |it| (it.period, it.elements.len().saturating_sub(1) as u64)))
    }

    /// It looks no further than the first value that is out of reach.
    fn seen_period(
        &self,
        series: &PositionSeries,
        games: &dyn Registry,
        rule: Rule,
        last: u64,
    ) -> Result<PeriodSearch, SolveError> {
        let (first, mut values) = (series.first(), Vec::new());
        self.require_memory((last - first).saturating_add(1).saturating_mul(BYTES_TO_SEEK))?;
        for block in self.series_blocks(series, games, rule, last)? {
            let block = block?;
            let infinite = (rule == Rule::Normal).then_some(INFINITE);
            values.extend(block.iter().map_while(|value| value.map(|it| it.0 as i64).or(infinite)));
            if rule == Rule::Misere && block.contains(&None) {
                break;
            }
        }
        let seen = seen_in(&values, self.control())?;
        let seen = seen.map(|seen| Period { preperiod: first + seen.preperiod, ..seen });
        let looked_to = first + values.len().saturating_sub(1) as u64;
        Ok(PeriodSearch { proven: None, seen, looked_to })
    }
}

//! Nimbers, periods and winning moves of one heap, under any octal code or subtraction set.

mod memory;
mod period;
mod plain;
mod values;

use self::memory::Room;
use self::period::Theorem;
use self::plain::Plain;
use self::values::{Values, with_cells};
use crate::game::heap_rule::{Cut, HeapRule};
use crate::solver::control::{Budget, Control, Halt};

/// A proven period of the nimbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    /// The least period.
    pub period: u64,
    /// The first heap, counting from 0, from which it holds.
    pub preperiod: u64,
}

/// The result of looking for a period.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PeriodSearch {
    /// The period, if the heaps that were looked at prove one.
    pub proven: Option<Period>,
    /// The last heap that the proof needs or, without a proof, the last that was looked at.
    pub looked_to: u64,
}

/// A period of the game with only the first `takes` takes, which is the same game on every heap
/// that is smaller than the next take.
#[derive(Clone, Copy, Debug)]
struct Proof {
    period: Period,
    takes: usize,
}

/// The nimbers of one rule's heaps. They are kept between calls, and after a stop.
#[derive(Debug)]
pub struct HeapTable {
    rule: HeapRule,
    values: Values,
    bound: usize,
    plain: Plain,
    proof: Option<Proof>,
}

impl HeapTable {
    /// An empty table.
    pub fn new(rule: HeapRule) -> Self {
        Self {
            rule,
            values: Values::U8(Vec::new()),
            bound: 1,
            plain: Plain::default(),
            proof: None,
        }
    }

    /// The bytes held.
    pub fn memory(&self) -> u64 {
        self.values.memory() + self.plain.memory()
    }

    /// The nimber of a heap.
    pub fn nimber(&mut self, heap: u64, budget: Budget, control: &Control) -> Result<u32, Halt> {
        if heap >= self.values.len() as u64 && self.period_at(heap).is_none() {
            let takes = self.takes_within(heap);
            let fits = self.values.bytes_up_to(heap) <= values::share(budget.memory);
            let last = if fits { heap } else { heap.min(self.horizon()) };
            if self.search(takes, last, budget, control)?.is_none() && last < heap {
                return Err(Halt::OutOfMemory {
                    needed: Some(self.values.bytes_up_to(heap)),
                });
            }
        }
        Ok(self.known(heap))
    }

    /// A move whose remains have this nim-sum: the smallest take, then the smallest piece.
    pub fn move_to(
        &mut self,
        heap: u64,
        nimber: u32,
        budget: Budget,
        control: &Control,
    ) -> Result<Option<Cut>, Halt> {
        if self.nimber(heap, budget, control)? == nimber {
            return Ok(None);
        }
        // Past one whole period, moving a period's tokens to the larger piece changes no value.
        let distinct = self
            .period_at(heap)
            .map_or(u64::MAX, |p| p.preperiod + p.period);
        for &(count, digit) in &self.rule.takes()[..self.takes_within(heap)] {
            let rest = heap - count;
            let whole = if rest == 0 {
                digit.leaves_none()
            } else {
                digit.leaves_one()
            };
            if whole && self.known(rest) == nimber {
                return Ok(Some(Cut {
                    count,
                    before: rest,
                }));
            }
            if digit.leaves_two() {
                for before in 1..=distinct.min(rest / 2) {
                    control.check()?;
                    if self.known(before) ^ self.known(rest - before) == nimber {
                        return Ok(Some(Cut { count, before }));
                    }
                }
            }
        }
        Ok(None)
    }

    /// Looks for a period that heaps `0..=up_to` prove, or else for a fixed amount of work.
    pub fn period(
        &mut self,
        up_to: Option<u64>,
        budget: Budget,
        control: &Control,
    ) -> Result<PeriodSearch, Halt> {
        let last = up_to.unwrap_or_else(|| self.horizon());
        let theorem = Theorem::new(self.rule.takes());
        let found = self.search(self.rule.takes().len(), last, budget, control)?;
        let proven = found.filter(|&period| theorem.last_heap(period) <= last);
        Ok(PeriodSearch {
            proven,
            looked_to: proven.map_or(last, |period| theorem.last_heap(period)),
        })
    }

    fn horizon(&self) -> u64 {
        if self.rule.splits() { 1 << 16 } else { 1 << 22 }
    }

    fn takes_within(&self, heap: u64) -> usize {
        self.rule.takes().partition_point(|&(take, _)| take <= heap)
    }

    /// The proven period, if it holds as far as this heap.
    fn period_at(&self, heap: u64) -> Option<Period> {
        let proof = self.proof?;
        let next = self.rule.takes().get(proof.takes);
        next.is_none_or(|&(take, _)| heap < take)
            .then_some(proof.period)
    }

    /// The nimber of a heap that the values or the proof cover.
    fn known(&self, heap: u64) -> u32 {
        let heap = match self.proof {
            Some(Proof {
                period: Period { period, preperiod },
                ..
            }) if heap >= self.values.len() as u64 => preperiod + (heap - preperiod) % period,
            _ => heap,
        };
        self.values.get(heap as usize)
    }

    fn search(
        &mut self,
        takes: usize,
        last: u64,
        budget: Budget,
        control: &Control,
    ) -> Result<Option<Period>, Halt> {
        if let Some(proof) = self.proof.filter(|proof| proof.takes == takes) {
            return Ok(Some(proof.period));
        }
        let theorem = Theorem::new(&self.rule.takes()[..takes]);
        let goal = usize::try_from(last)
            .unwrap_or(usize::MAX)
            .saturating_add(1);
        loop {
            let len = goal.min(self.values.len() + self.values.len() / 8 + 64);
            let room = &mut Room::new(budget.memory, self.memory());
            self.values.reserve(len, goal, room)?;
            loop {
                with_cells!(&mut self.values, cells => self.plain.extend(self.rule.takes(), cells, &mut self.bound, len, room, control))?;
                if self.values.len() >= len {
                    break;
                }
                self.values.widen(len, room, control)?;
            }
            if let Some(period) = with_cells!(&self.values, cells => theorem.prove(cells, control))?
            {
                self.proof = Some(Proof { period, takes });
                return Ok(Some(period));
            }
            if len == goal {
                return Ok(None);
            }
        }
    }
}

//! The questions that are asked about one rule's heaps.

use super::general::GeneralMethods;
use super::memory::MemoryAccount;
use super::moves::first_move_to;
use super::period::{Period, Theorem};
use super::plan::ValueCounts;
use super::saltus::{self, SaltusProof};
use super::seen;
use super::sequence::HeapSequence;
use super::values::{memory_for_values, with_cells};
use super::vector::Instructions;
use crate::game::heap_rule::{Cut, HeapRule};
use crate::solver::control::{Halt, WorkBudget};

/// A search for a period with no bound of its own ends after this much work, in the units of
/// `Plan::cost`.
const FIXED_WORK: u64 = 12_000_000_000;
/// It also ends after this many heaps.
const FIXED_HEAPS: usize = 1 << 25;

/// The result of looking for a period.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PeriodSearch {
    /// The period, if the heaps that were looked at prove one.
    pub proven: Option<Period>,
    /// Without a proof, the pattern that those heaps show. Nothing may be answered from it.
    pub seen: Option<Period>,
    /// The last heap that the proof needs or, without a proof, the last that was looked at.
    pub looked_to: u64,
}

/// A period of the game that lists only the first `takes` takes, which is the same game on every
/// heap that is smaller than the next listed take.
#[derive(Clone, Copy, Debug)]
struct Proof {
    period: Period,
    takes: usize,
    /// The last heap that the proof needs.
    last_heap: u64,
}

/// The nimbers of one rule's heaps. They are kept between calls, and after a stop.
#[derive(Debug)]
pub struct HeapSolver {
    rule: HeapRule,
    sequence: HeapSequence,
    proof: Option<Proof>,
    /// The last arithmetic period that could not be proven, so that it is not tried again.
    unproven: Option<Period>,
}

impl HeapSolver {
    /// A solver that has computed nothing yet.
    pub fn new(rule: HeapRule) -> Self {
        Self::with_instructions(rule, Instructions::new(true))
    }

    pub(super) fn with_instructions(rule: HeapRule, instructions: Instructions) -> Self {
        Self { rule, sequence: HeapSequence::new(instructions), proof: None, unproven: None }
    }

    /// The bytes held.
    pub fn memory(&self) -> u64 {
        self.sequence.memory()
    }

    /// The nimber of a heap. Values are computed up to it, or until they prove a period.
    ///
    /// If a table up to the heap could never fit, a period is sought for the fixed amount of work
    /// of [`Self::period`], and without one the answer is [`Halt::OutOfMemory`].
    pub fn nimber(&mut self, heap: u64, budget: WorkBudget) -> Result<u64, Halt> {
        if heap >= self.len() as u64 && self.proof_at(heap).is_none() {
            self.cover(heap, budget).map_err(|halt| self.with_bytes_needed(halt, heap, budget))?;
        }
        Ok(self.known(heap))
    }

    /// A move whose remains have this nim-sum. It is the first in the order of the moves, unless an
    /// arithmetic period gives it.
    pub fn move_to(
        &mut self,
        heap: u64,
        nimber: u64,
        budget: WorkBudget,
    ) -> Result<Option<Cut>, Halt> {
        if self.nimber(heap, budget)? == nimber {
            return Ok(None);
        }
        let (rule, value) = (&self.rule, |heap| self.known(heap));
        match self.proof_at(heap) {
            Some(Proof { period, last_heap, .. }) if period.saltus > 0 && heap > last_heap => {
                saltus::move_to(rule, period, value, (heap, nimber), budget.control)
            }
            proof => {
                let period = proof.map(|proof| proof.period).filter(|period| period.saltus == 0);
                first_move_to(rule, period, value, (heap, nimber), budget.control)
            }
        }
    }

    /// Looks for a period that heaps `0..=up_to` prove, or else for a fixed amount of work.
    /// The answer does not depend on what was computed before.
    pub fn period(&mut self, up_to: Option<u64>, budget: WorkBudget) -> Result<PeriodSearch, Halt> {
        let takes = self.rule.listed().len();
        let looked_to = match up_to {
            Some(last) => {
                self.search_to(takes, last, budget)
                    .map_err(|halt| self.with_bytes_needed(halt, last, budget))?;
                last
            }
            None => self.search_with_fixed_work(takes, budget)?,
        };
        if let Some(proof) = self.proven(takes).filter(|proof| proof.last_heap <= looked_to) {
            let Proof { period, last_heap, .. } = proof;
            return Ok(PeriodSearch { proven: Some(period), seen: None, looked_to: last_heap });
        }
        let seen = match self.seen_with_saltus(looked_to as usize + 1, budget)? {
            None => with_cells!(&self.sequence.values, cells => {
                seen::period(&cells[..=looked_to as usize], budget.control)?
            }),
            found => found,
        };
        Ok(PeriodSearch { proven: None, seen, looked_to })
    }

    /// The arithmetic period that the first `len` values show, if the rule can have one and there
    /// is memory to look.
    fn seen_with_saltus(&self, len: usize, budget: WorkBudget) -> Result<Option<Period>, Halt> {
        if self.rule.is_finite_octal() {
            return Ok(None);
        }
        let account = &mut MemoryAccount::new(budget, self.memory());
        let values = &self.sequence.values;
        match with_cells!(values, cells => seen::arithmetic_period(&cells[..len], account)) {
            Err(Halt::OutOfMemory { .. }) => Ok(None),
            seen => Ok(seen?.filter(|period| period.saltus > 0)),
        }
    }

    fn len(&self) -> usize {
        self.sequence.values.len()
    }

    fn takes_up_to(&self, heap: u64) -> usize {
        self.rule.listed().partition_point(|&(take, _)| take <= heap)
    }

    /// The proof, if it holds as far as this heap.
    fn proof_at(&self, heap: u64) -> Option<Proof> {
        let proof = self.proof?;
        let next = self.rule.listed().get(proof.takes);
        next.is_none_or(|&(take, _)| heap < take).then_some(proof)
    }

    /// The proof for the game that lists only the first `takes` takes, if there is one.
    fn proven(&self, takes: usize) -> Option<Proof> {
        self.proof.filter(|proof| proof.takes == takes)
    }

    /// The nimber of a heap that the values or the proof cover.
    fn known(&self, heap: u64) -> u64 {
        let value = |heap: u64| self.sequence.values.get(heap as usize).into();
        match self.proof {
            Some(Proof { period, .. }) if heap >= self.len() as u64 => period.nimber(heap, value),
            _ => value(heap),
        }
    }

    /// Adds to an out-of-memory error the bytes that the values up to this heap would need.
    fn with_bytes_needed(&self, halt: Halt, heap: u64, budget: WorkBudget) -> Halt {
        let needed = (self.sequence.bytes_up_to(heap) / 3).saturating_mul(4);
        match halt {
            Halt::OutOfMemory { .. } => {
                Halt::OutOfMemory { needed: Some(needed).filter(|&needed| needed > budget.memory) }
            }
            Halt::Stopped => halt,
        }
    }

    fn fits(&self, heap: u64, budget: WorkBudget) -> bool {
        self.sequence.bytes_up_to(heap) <= memory_for_values(budget.memory)
    }

    /// Makes the values or the proof cover a heap.
    fn cover(&mut self, heap: u64, budget: WorkBudget) -> Result<(), Halt> {
        let takes = self.takes_up_to(heap);
        // Going a little further keeps a run of questions about rising heaps cheap.
        let ahead = (self.len() + self.len() / 16) as u64;
        let last = if self.fits(ahead, budget) { heap.max(ahead) } else { heap };
        self.search_to(takes, last, budget)
    }

    /// Proves a period, or else computes the values up to `last` and finds that they prove none.
    fn search_to(&mut self, takes: usize, last: u64, budget: WorkBudget) -> Result<(), Halt> {
        let goal = usize::try_from(last).unwrap_or(usize::MAX).saturating_add(1);
        while self.proven(takes).is_none() {
            // Wider values can put the goal out of reach on the way.
            if goal > self.len() && !self.fits(last, budget) {
                if Theorem::with_listed(&self.rule, takes).is_some() {
                    self.search_with_fixed_work(takes, budget)?;
                }
                if goal > self.len() && self.proven(takes).is_none() {
                    return Err(Halt::OutOfMemory { needed: None });
                }
            }
            let len = goal.min(next_checkpoint(self.len()));
            self.advance(takes, len, goal, budget)?;
            if len == goal {
                break;
            }
        }
        Ok(())
    }

    /// Seeks a period for the fixed amount of work, and returns the last heap that this covers. The
    /// work is estimated from the values at fixed checkpoints, so earlier calls cannot change the
    /// result.
    fn search_with_fixed_work(&mut self, takes: usize, budget: WorkBudget) -> Result<u64, Halt> {
        let mut counts = ValueCounts::default();
        let (mut len, mut work, mut cost) = (0, 0, 0_u64);
        loop {
            let next = next_checkpoint(len).min(FIXED_HEAPS);
            work = cost.saturating_mul((next - len) as u64).saturating_add(work);
            if next == len || work > FIXED_WORK {
                break;
            }
            len = next;
            if len > self.len() {
                self.advance(takes, len, FIXED_HEAPS, budget.less(counts.memory()))?;
            }
            if self.proven(takes).is_some_and(|proof| proof.last_heap < len as u64) {
                break;
            }
            if !self.rule.is_finite_octal() {
                let values = &self.sequence.values;
                cost =
                    with_cells!(values, cells => GeneralMethods::cost(&self.rule, &cells[..len]));
                continue;
            }
            let account = &mut MemoryAccount::new(budget, self.memory() + counts.memory());
            with_cells!(&self.sequence.values, cells => counts.update(&cells[..len], account))?;
            cost = counts.plan(self.rule.listed(), counts.limit(), account)?.cost;
        }
        self.advance(takes, len, len, budget)?;
        Ok(len as u64 - 1)
    }

    /// Computes `len` values, on the way to at most `goal`, and tries the theorem on all there are.
    fn advance(
        &mut self,
        takes: usize,
        len: usize,
        goal: usize,
        budget: WorkBudget,
    ) -> Result<(), Halt> {
        if self.proven(takes).is_some() {
            return Ok(());
        }
        self.sequence.extend(&self.rule, len, goal, budget)?;
        self.proof = self.prove(takes, budget)?.or(self.proof);
        if self.proven(self.rule.listed().len()).is_some() {
            self.sequence.free_scratch();
        }
        Ok(())
    }

    /// Tries to prove a period of the game that lists only the first `takes` takes.
    fn prove(&mut self, takes: usize, budget: WorkBudget) -> Result<Option<Proof>, Halt> {
        let Some(theorem) = Theorem::with_listed(&self.rule, takes) else { return Ok(None) };
        let (listed, beyond) = self.rule.listed().split_at(takes);
        let valid =
            beyond.first().map_or(u64::MAX, |&(take, _)| take).min(self.len() as u64) as usize;
        let values = &self.sequence.values;
        if let Some(period) =
            with_cells!(values, cells => theorem.prove(&cells[..valid], budget.control))?
        {
            return Ok(Some(Proof { period, takes, last_heap: theorem.last_heap(period) }));
        }
        let seen = self.seen_with_saltus(valid, budget)?;
        let Some(period) = seen.filter(|_| seen != self.unproven) else { return Ok(None) };
        let rule = HeapRule::repeating(listed.iter().copied(), self.rule.cycle());
        let account = &MemoryAccount::new(budget, self.memory());
        let verdict = with_cells!(values, cells => {
            saltus::prove(&rule, period, &cells[..valid], account)?
        });
        match verdict {
            SaltusProof::Proven(last_heap) => return Ok(Some(Proof { period, takes, last_heap })),
            SaltusProof::Unproven if beyond.is_empty() => self.unproven = seen,
            SaltusProof::Unproven | SaltusProof::NeedsMoreHeaps => {}
        }
        Ok(None)
    }
}

/// The next length at which to try the theorem.
fn next_checkpoint(len: usize) -> usize {
    len + len / 8 + 64
}

//! The choice between the fast methods. They are tested against a brute force.

use super::job::{Extension, FastJob, MARGIN, TakesByKind, Witness};
use super::plan::{Method, ValueCounts};
use super::rare::RareHeaps;
use super::values::NimberCell;
use super::vector::Instructions;
use super::{direct, shared, sieve};
use crate::game::heap_rule::HeapRule;
use crate::solver::cache::bytes;
use crate::solver::control::Halt;

/// What the fast methods carry from one job to the next.
#[derive(Debug, Default)]
pub struct FastMethods {
    counts: ValueCounts,
    rare: Option<RareHeaps>,
    witnesses: Vec<Witness>,
}

impl FastMethods {
    /// The least heap that these methods compute, or `None` if no move splits. The result has a
    /// meaning only for a finite octal rule.
    pub fn first_heap(rule: &HeapRule) -> Option<u64> {
        let &(largest, _) = rule.listed().last()?;
        rule.splits().then_some(largest.saturating_add(MARGIN))
    }

    pub fn memory(&self) -> u64 {
        self.counts.memory()
            + bytes(&self.witnesses)
            + self.rare.as_ref().map_or(0, RareHeaps::memory)
    }

    /// Appends values until there are `len`, or until the next does not fit in a cell.
    /// The cells reach `first_heap` already, and have the capacity.
    pub fn extend<C: NimberCell>(
        &mut self,
        rule: &HeapRule,
        Extension { cells, len, account }: Extension<C>,
        instructions: Instructions,
    ) -> Result<(), Halt> {
        let held = self.memory();
        // The next value is at least this, if a job found it too large for its limit.
        let mut floor = 0;
        while cells.len() < len && floor <= C::MAX {
            // Each job frees its scratch space, so the next starts from a fresh account.
            let account = &mut account.after_resize(held, self.memory());
            self.counts.update(cells, account)?;
            let limit = self.counts.limit().max(floor + 1);
            let plan = self.counts.plan(rule.listed(), limit, account)?;
            let rare = match self.rare.take() {
                Some(rare) if rare.colouring == plan.colouring => rare,
                stale => {
                    self.witnesses.clear();
                    account.release(stale.map_or(0, |stale| stale.memory()));
                    RareHeaps::new(plan.colouring, cells, account)?
                }
            };
            let (rare, takes) = (self.rare.insert(rare), TakesByKind::new(rule, account)?);
            let witnesses = &mut self.witnesses;
            let job = FastJob { cells, len, limit, takes, rare, witnesses, instructions, account };
            let too_large = match plan.method {
                Method::Sieve => sieve::extend(job)?,
                Method::Shared => shared::extend(job)?,
                Method::Direct => direct::extend(job)?,
            };
            floor = too_large.unwrap_or(floor);
        }
        Ok(())
    }
}

//! Finds a period in the values so far. It is only observed, and proves nothing about later ones.
//!
//! A pattern counts if it runs through the whole second half of the values, and that half holds at
//! least two of its periods.

use super::memory::MemoryAccount;
use super::period::{Period, repetition};
use super::values::NimberCell;
use crate::game::Nimber;
use crate::solver::cache::bytes;
use crate::solver::control::{Control, Halt, WorkBudget};

/// Fewer values than this show no pattern.
const FEWEST: usize = 16;

/// A period with no saltus.
pub fn period<C: NimberCell>(values: &[C], control: &Control) -> Result<Option<Period>, Halt> {
    if values.len() < FEWEST {
        return Ok(None);
    }
    let period = repetition(values, 0, values.len() / 2, control)?;
    Ok(period.filter(|period| 4 * period.period <= values.len() as u64))
}

/// A period with any saltus, which is a period of the differences between neighbours.
pub fn arithmetic_period<C: NimberCell>(
    values: &[C],
    account: &mut MemoryAccount,
) -> Result<Option<Period>, Halt> {
    let mut differences = Vec::new();
    account.reserve(&mut differences, values.len())?;
    let difference = |pair: &[C]| pair[1].get().wrapping_sub(pair[0].get()) as u32;
    differences.extend(values.windows(2).map(difference));
    account.release(bytes(&differences));
    Ok(period(&differences, account.control)?.and_then(|found| {
        let value = |heap: u64| values[heap as usize].get() as u64;
        let saltus = value(found.preperiod + found.period).checked_sub(value(found.preperiod))?;
        Some(Period { saltus, ..found })
    }))
}

/// The pattern in the nimbers of any game's first heaps.
pub fn seen_pattern(nimbers: &[Nimber], budget: WorkBudget) -> Result<Option<Period>, Halt> {
    let (account, mut values) = (&mut MemoryAccount::new(budget, 0), Vec::new());
    account.reserve(&mut values, nimbers.len())?;
    values.extend(nimbers.iter().map_while(|nimber| u32::try_from(nimber.0).ok()));
    if values.len() < nimbers.len() {
        return Ok(None);
    }
    arithmetic_period(&values, account)
}

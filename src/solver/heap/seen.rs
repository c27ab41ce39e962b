//! Finds a period in the values so far. It is only observed, and proves nothing about later ones.
//!
//! A pattern counts if it runs through the whole second half of the values, and that half holds at
//! least two of its periods.

use rustc_hash::FxHashMap;

use super::memory::MemoryAccount;
use super::period::{Period, repetition};
use super::values::NimberCell;
use crate::solver::cache::bytes;
use crate::solver::control::{Control, Halt};

/// Fewer values than this show no pattern.
const FEWEST: usize = 16;
/// The same where each value may be dear, as a board's is.
const FEWEST_OF_ANY: usize = 8;

/// A period with no saltus.
pub fn period<C: NimberCell>(values: &[C], control: &Control) -> Result<Option<Period>, Halt> {
    if values.len() < FEWEST {
        return Ok(None);
    }
    in_second_half(values, control)
}

fn in_second_half<C: NimberCell>(values: &[C], control: &Control) -> Result<Option<Period>, Halt> {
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

/// A small number for each value, which is the same for equal ones.
fn numbered(values: impl Iterator<Item = i128>) -> Vec<u32> {
    let mut numbers = FxHashMap::default();
    let number = |value| {
        let next = numbers.len() as u32;
        *numbers.entry(value).or_insert(next)
    };
    values.map(number).collect()
}

/// The pattern in any integers. Its saltus is not negative.
pub fn seen_in(values: &[i64], control: &Control) -> Result<Option<Period>, Halt> {
    if values.len() < FEWEST_OF_ANY {
        return Ok(None);
    }
    let value = |index: u64| i128::from(values[index as usize]);
    let indexes = 0..values.len() as u64;
    if let Some(found) = in_second_half(&numbered(indexes.clone().map(value)), control)? {
        return Ok(Some(found));
    }
    let differences = numbered(indexes.skip(1).map(|index| value(index) - value(index - 1)));
    Ok(in_second_half(&differences, control)?.and_then(|found| {
        let saltus = value(found.preperiod + found.period) - value(found.preperiod);
        Some(Period { saltus: i64::try_from(saltus).ok()?.try_into().ok()?, ..found })
    }))
}

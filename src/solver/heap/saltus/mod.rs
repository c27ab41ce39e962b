//! Arithmetic periods: G(n + p) = G(n) + s for every n from some e on, with a saltus s above 0.
//!
//! A finite octal game never has one (Austin), so they are sought only for the other codes. The
//! pattern is read from the values, and then has to be proven in one of two ways.
//!
//! - **If no move splits**, by the argument of Angela Siegel's theorem on all-but subtraction, which
//!   holds for any digits that repeat. Let p be a multiple of the cycle's length and e ≥ 1, let the
//!   digits repeat from take T on, and let M be the largest value of a heap below e + p. Suppose
//!   that the last T + p values fit the pattern and exceed M + s. Heap n + p has each option of heap
//!   n from a heap of e or more, plus s, and its other options are at most M. So above M + s its
//!   options are those of heap n plus s. Up to M + s heap n has every value, by takes of T or more,
//!   and heap n + p has them by takes that are larger by p. So G(n + p) = G(n) + s.
//! - **Otherwise** by induction, with the step checked for all heaps at once by `automaton`. The
//!   theorems of Austin and of Howse and Nowakowski give sufficient conditions for finite
//!   hexadecimal codes. The check decides the same question exactly, for any saltus, and for
//!   repeating digits and unequal splits too.

mod automaton;
mod state;

use self::automaton::SaltusPattern;
use super::memory::MemoryAccount;
use super::period::Period;
use super::values::NimberCell;
use crate::game::heap_rule::{Cut, Digit, HeapRule};
use crate::solver::control::{Control, Halt};

/// The pattern as the proofs need it: from heap 1 at the earliest, and with a period that is a
/// multiple of the cycle's length.
fn in_step(period: Period, cycle: &[Digit]) -> Period {
    let times = period.in_step_with(cycle.len() as u64) / period.period;
    Period {
        period: period.period * times,
        saltus: period.saltus * times,
        preperiod: period.preperiod.max(1),
    }
}

pub enum SaltusProof {
    /// With the last heap that the proof needs.
    Proven(u64),
    NeedsMoreHeaps,
    /// The pattern fails at some heap, or is too much work to check.
    Unproven,
}

/// Tries to prove a pattern that the values show.
pub fn prove<C: NimberCell>(
    rule: &HeapRule,
    seen: Period,
    values: &[C],
    account: &MemoryAccount,
) -> Result<SaltusProof, Halt> {
    let pattern @ Period { period, preperiod, saltus } = in_step(seen, rule.cycle());
    // This many heaps are sure to show the pattern, so the last heap that the proof names does not
    // depend on how many had been computed.
    let mut last = (2 * (preperiod + period)).max(4 * seen.period).max(rule.first_unlisted()) + 16;
    if last >= values.len() as u64 {
        return Ok(SaltusProof::NeedsMoreHeaps);
    }
    if rule.splits() {
        let value = |heap: u64| values[heap as usize].get() as u64;
        let pattern = SaltusPattern { rule, period: pattern, value: &value };
        let holds = pattern.is_proven(account.free(), account.control)?;
        return Ok(if holds { SaltusProof::Proven(last) } else { SaltusProof::Unproven });
    }
    let largest = values[..(preperiod + period) as usize].iter().max().map_or(0, |cell| cell.get());
    let last_low = values.iter().rposition(|cell| cell.get() <= largest + saltus as usize);
    last = last.max(last_low.unwrap_or(0) as u64 + rule.first_unlisted() + period);
    Ok(if last < values.len() as u64 {
        SaltusProof::Proven(last)
    } else {
        SaltusProof::NeedsMoreHeaps
    })
}

/// A move to this nimber, from a heap that is past all that the proof of the period needed.
pub fn move_to(
    rule: &HeapRule,
    period: Period,
    value: impl Fn(u64) -> u64,
    (heap, nimber): (u64, u64),
    control: &Control,
) -> Result<Option<Cut>, Halt> {
    // The heaps that have the nimber: early ones, and at most one for each place in the period.
    let heaps = (0..period.preperiod + period.period).filter_map(|early| {
        let more = nimber.checked_sub(value(early))?;
        let periods = more / period.saltus;
        let fits = more % period.saltus == 0 && (periods == 0 || early >= period.preperiod);
        periods.checked_mul(period.period)?.checked_add(early).filter(|_| fits)
    });
    let whole = heaps.filter(|&rest| rest < heap && rule.digit(heap - rest).leaves_whole(rest));
    match whole.max() {
        Some(rest) => Ok(Some(Cut { count: heap - rest, leaves: [rest, 0, 0] })),
        None if rule.splits() => {
            SaltusPattern { rule, period: in_step(period, rule.cycle()), value: &value }
                .move_to(heap, nimber, control)
        }
        None => Ok(None),
    }
}

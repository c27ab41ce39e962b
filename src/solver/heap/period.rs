//! The periodicity theorems, and the search for a period that meets them.
//!
//! Let k be the largest take, and let G(n + p) = G(n) for every n from s up to some bound.
//!
//! - **Guy and Smith.** If s ≥ 1 and this holds for n < 2s + p + k, it holds for ever: the larger
//!   piece left of heap n + p is then at least s + p, and can give up p tokens. It must not become
//!   empty, as a digit may allow two pieces but not one; hence s ≥ 1. A take of 0 leaves two
//!   smaller heaps, so the induction covers it.
//! - **The window theorem.** If no move splits, a heap above k has a value that depends only on
//!   the k before it, so n < s + k is enough. Here s may be 0 if the take k treats an empty
//!   remainder like any other, as in a subtraction game.
//!
//! The argument of Guy and Smith also covers the other codes, with a later last heap:
//!
//! - **Splits in h pieces** need the heaps below h(s + p) + k. Past those, the largest piece is
//!   again at least s + p.
//! - **Unequal splits** need another ph(h - 1) / 2 heaps. The pieces then hold enough whole periods
//!   to share out as 0, 1 and the rest, which keeps their values and makes their sizes differ.
//! - **Digits that repeat** from take T on need p to be a multiple of their cycle. A take of T + p
//!   or more from heap n + p leaves what a take of p less leaves of heap n, so k is T + p - 1.

use super::values::NimberCell;
use crate::game::heap_rule::{Digit, HeapRule, Unlisted};
use crate::solver::control::{Control, Halt};

/// Shifts that are tried side by side.
const LANES: usize = 64;
/// Values that are compared between checks for a stop.
const CHECK_INTERVAL: usize = 1 << 20;

/// A period of the nimbers. Its fields are named in JSON, so their names are a promise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Period {
    /// The least period.
    pub period: u64,
    /// The first heap, counting from 0, from which it holds.
    pub preperiod: u64,
    /// What the nimber grows by in each period.
    pub saltus: u64,
}

impl Period {
    /// The least heap from the preperiod on that differs from this one by whole periods. A heap
    /// before the preperiod is returned as it is.
    pub fn reduce(self, heap: u64) -> u64 {
        heap.checked_sub(self.preperiod).map_or(heap, |past| self.preperiod + past % self.period)
    }

    /// The nimber of a heap past the preperiod, from those of the first period. No heap's nimber
    /// is twice its size, so it cannot overflow.
    pub(super) fn nimber(self, heap: u64, value: impl Fn(u64) -> u64) -> u64 {
        value(self.reduce(heap)) + (heap - self.preperiod) / self.period * self.saltus
    }

    /// The least common multiple of the period and a cycle's length. With no cycle, the length is 0
    /// and this is the period.
    pub(super) fn in_step_with(self, cycle: u64) -> u64 {
        let mut multiples = (1..cycle).map(|times| times * self.period);
        multiples.find(|multiple| multiple % cycle == 0).unwrap_or(self.period * cycle.max(1))
    }
}

/// The theorem that proves a rule's periods, when they have no saltus.
#[derive(Clone, Copy, Debug)]
pub struct Theorem {
    /// The largest take that is listed.
    largest_take: u64,
    /// Every bit that a digit has.
    digits: Digit,
    /// How many digits repeat.
    cycle: u64,
    /// The least s that the theorem allows.
    first_heap: u64,
}

impl Theorem {
    /// `None` if the rule's takes are neither finitely many nor repeating.
    pub fn of(rule: &HeapRule) -> Option<Self> {
        Self::with_listed(rule, rule.listed().len())
    }

    /// For the rule that lists only its first `count` takes.
    pub(super) fn with_listed(rule: &HeapRule, count: usize) -> Option<Self> {
        let (listed, cycle) = (&rule.listed()[..count], rule.cycle());
        let (largest_take, last) = listed.last().copied().unwrap_or((0, Digit::SUBTRACT));
        let digits = Digit::union(listed.iter().map(|(_, digit)| digit).chain(cycle).copied());
        let first_heap = u64::from(digits.splits() || last != Digit::SUBTRACT || !cycle.is_empty());
        let theorem = Self { largest_take, digits, cycle: cycle.len() as u64, first_heap };
        (*rule.unlisted() != Unlisted::Squares).then_some(theorem)
    }

    fn is_for_finite_octal(self) -> bool {
        self.cycle == 0 && !self.digits.leaves_three() && !self.digits.is_unequal()
    }

    /// The last heap that the proof of this period reads.
    pub fn last_heap(self, period: Period) -> u64 {
        let stride = period.in_step_with(self.cycle);
        let repeats_from = period.preperiod.max(self.first_heap) + stride;
        // Seeing a period in a code that repeats takes as many heaps as a split in two does.
        let pieces = self.digits.most_heaps_left().max(1 + self.cycle.min(1));
        let spare = self.digits.least_gap() * pieces * (pieces - 1) / 2 + self.cycle.min(1);
        (pieces * repeats_from + spare * stride).saturating_add(self.largest_take) - 1
    }

    /// The least period that these values prove, if they prove any.
    pub fn prove<C: NimberCell>(
        self,
        values: &[C],
        control: &Control,
    ) -> Result<Option<Period>, Halt> {
        let len = values.len() as u64;
        if self.largest_take >= len {
            return Ok(None);
        }
        // How many of the last values must have occurred before. For a finite octal code this is
        // `last_heap < len` restated, and for the others it follows from that.
        let tail = match (self.is_for_finite_octal(), self.digits.splits()) {
            (true, true) => (len + self.largest_take).div_ceil(2),
            (true, false) => self.largest_take,
            (false, _) => len / 2,
        };
        let period = repetition(values, self.first_heap as usize, tail as usize, control)?;
        Ok(period.filter(|&period| self.last_heap(period) < len))
    }
}

/// The least period with which the last `tail` values occur earlier, at index `first` or later.
pub(super) fn repetition<C: NimberCell>(
    values: &[C],
    first: usize,
    tail: usize,
    control: &Control,
) -> Result<Option<Period>, Halt> {
    let Some(shift) = least_shift(&values[first..], tail, control)? else { return Ok(None) };
    let matched = common_suffix(values, &values[..values.len() - shift], control)?;
    let preperiod = (values.len() - shift - matched) as u64;
    Ok(Some(Period { period: shift as u64, preperiod, saltus: 0 }))
}

/// The least distance at which the last `tail` values occur earlier.
fn least_shift<C: NimberCell>(
    values: &[C],
    tail: usize,
    control: &Control,
) -> Result<Option<usize>, Halt> {
    let len = values.len();
    let pattern = &values[len.saturating_sub(tail)..];
    // Places in the pattern where earlier shifts failed. In a nearly periodic sequence they are
    // the exceptions, which rule out most other shifts too.
    let mut probes = [0, 1, 2, 3].map(|quarter| tail * quarter / 4);
    let mut failures = 0;
    let mut shift = 1;
    while shift + tail <= len {
        control.check()?;
        let start = len - tail - shift;
        if tail > 0 && start >= LANES {
            let passed = probe(&values[start + 1 - LANES..], pattern, probes);
            let skipped = passed.iter().rev().take_while(|&&passed| !passed);
            let skipped = if passed == [false; LANES] { LANES } else { skipped.count() };
            if skipped > 0 {
                shift += skipped;
                continue;
            }
        }
        let matched = common_suffix(pattern, &values[start..start + tail], control)?;
        if matched == tail {
            return Ok(Some(shift));
        }
        probes[failures % probes.len()] = tail - 1 - matched;
        failures += 1;
        // A shift q ≤ matched would carry the failing pair onto a pair that is known to agree.
        shift = shift.max(matched) + 1;
    }
    Ok(None)
}

/// For each of the first `LANES` starts in `text`: does the pattern agree at all the probes?
fn probe<C: NimberCell>(text: &[C], pattern: &[C], probes: [usize; 4]) -> [bool; LANES] {
    let mut passed = [true; LANES];
    for place in probes {
        for (passed, &value) in passed.iter_mut().zip(&text[place..place + LANES]) {
            *passed &= value == pattern[place];
        }
    }
    passed
}

/// How many values agree, counting from the ends.
fn common_suffix<C: NimberCell>(left: &[C], right: &[C], control: &Control) -> Result<usize, Halt> {
    let mut matched = 0;
    for (left, right) in left.rchunks(LANES * 4).zip(right.rchunks(LANES * 4)) {
        if left != right {
            let pairs = left.iter().rev().zip(right.iter().rev());
            return Ok(matched + pairs.take_while(|(left, right)| left == right).count());
        }
        matched += left.len();
        if matched % CHECK_INTERVAL == 0 {
            control.check()?;
        }
    }
    Ok(matched)
}

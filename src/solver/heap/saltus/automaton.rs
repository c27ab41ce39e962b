//! Decides whether an arithmetic period holds for ever, in a game whose moves split.
//!
//! By induction it is enough that the pattern obeys the mex rule: taking every heap to have the
//! pattern's value, a heap of value G has an option of each value v < G, and none of value G. That
//! is a statement about sums and nim-sums alone, so a finite automaton that reads G and v in binary
//! can decide it, by Büchi's method.
//!
//! # Terms
//!
//! Let the pattern have period p and saltus s from heap e. A heap's *base* is the heap below e + p
//! that differs from it by whole periods, so the heaps of one base have a progression of values. A
//! *shape* is a take and the bases of the pieces that it leaves. Adding p to a piece adds p to the
//! heap, and s to the values of both. So for one shape, the heap's value is the ordinary sum of the
//! pieces' values plus a fixed *slack*. A take that repeats can also grow by p, so its slack is a
//! progression. That makes each shape a [`DigitState`].
//!
//! # An example
//!
//! Lasker's Nim, 4.\[3\], has the values 1 2 4 3 from heap 1, with period 4 and saltus 4. Heap 3
//! splits into 1 and 2, whose values add up to 3, one less than its own 4. So a heap of 3 + 4k has
//! an option x ⊕ y for each x in 1, 5, 9, ... and y in 2, 6, 10, ... with x + y + 1 = 4 + 4k.
//!
//! # The search
//!
//! A node is what is known after some low bits of G and v: what remains of G's progression, how v
//! compares with G so far, and the set of states that the shapes have become. There are finitely
//! many nodes, and at each the mex rule is checked for the G and v that have no more bits.
//! The proofs are tested against a long brute force in `heap::tests`.

use std::cmp::Ordering;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::state::{DigitState, Failed, PieceValues, Progression};
use crate::game::heap_rule::{Cut, Digit, HeapRule};
use crate::solver::control::{Control, Halt};
use crate::solver::heap::period::Period;

/// The proof is given up after it has looked at this many shapes and states.
const MAX_WORK: u64 = 40_000_000;
/// What making a new state counts for.
const NEW_STATE_WORK: u64 = 40;
/// What a state takes up, with its entry in the index and room to grow.
const STATE_BYTES: u64 = 512;
/// The proof is not tried with larger numbers, which could overflow a state.
const MAX_NUMBER: u64 = 1 << 24;

/// A pattern whose period is a multiple of the cycle's length, and whose preperiod is not 0.
pub struct SaltusPattern<'a> {
    pub rule: &'a HeapRule,
    pub period: Period,
    /// The value of a base.
    pub value: &'a dyn Fn(u64) -> u64,
}

impl SaltusPattern<'_> {
    /// The values of the heaps with this base. Base 0 is a piece that is not there.
    fn values(&self, base: u64) -> Progression {
        let step = if base < self.period.preperiod { 0 } else { self.period.saltus };
        Progression { first: (self.value)(base) as i32, step: step as i32 }
    }

    /// The takes that shapes have: all before the cycle, and one period of the others.
    fn takes(&self) -> impl Iterator<Item = (u64, Digit)> {
        self.rule.takes_in(0..=self.rule.first_unlisted() + self.period.period - 1)
    }

    /// Every shape of the heaps with this base, as its state and its pieces' bases.
    fn shapes(&self, base: u64) -> impl Iterator<Item = (DigitState, [u64; 3])> {
        let Period { period, preperiod, .. } = self.period;
        let end = preperiod + period;
        self.takes().flat_map(move |(take, digit)| {
            let one = digit.leaves_one().then_some([0, 0]);
            let two = (1..end).take_while(move |_| digit.leaves_two()).map(|b| [0, b]);
            let firsts = (1..end).take_while(move |_| digit.leaves_three());
            let three = firsts.flat_map(move |a| (a..end).map(move |b| [a, b]));
            let rest = (base + period - take % period) % period;
            let pieces = one.into_iter().chain(two).chain(three).flat_map(move |[a, b]| {
                let least = b.max(1);
                let first = least + (rest + period - (a + b + least) % period) % period;
                (first..end).step_by(period as usize).map(move |c| [a, b, c])
            });
            let none = (digit.leaves_none() && rest == 0).then_some([0; 3]);
            let shapes = none.into_iter().chain(pieces);
            shapes.map(move |bases| (self.state(base, take, digit, bases), bases))
        })
    }

    fn state(&self, base: u64, take: u64, digit: Digit, bases: [u64; 3]) -> DigitState {
        let (period, saltus) = (self.period.period as i64, self.period.saltus as i64);
        let pieces = bases.map(|own| {
            let is_shared = own > 0 && bases.iter().filter(|&&other| other == own).count() > 1;
            PieceValues { values: self.values(own), is_twin: is_shared && digit.is_unequal() }
        });
        let spare_periods = (base as i64 - (take + bases.iter().sum::<u64>()) as i64) / period;
        let piece_values: i32 = pieces.iter().map(|piece| piece.values.first).sum();
        let slack = Progression {
            first: self.values(base).first - (saltus * spare_periods) as i32 - piece_values,
            step: if take < self.rule.first_unlisted() { 0 } else { saltus as i32 },
        };
        DigitState { pieces, slack }
    }

    /// Does the pattern hold for ever? False also if finding out takes too much work or memory.
    pub fn is_proven(&self, memory: u64, control: &Control) -> Result<bool, Halt> {
        let Period { period, preperiod, saltus } = self.period;
        let end = preperiod + period;
        let reach = (4 * end + self.rule.first_unlisted()).saturating_mul(saltus.div_ceil(period));
        let tries = |digit: Digit| end.saturating_pow(digit.most_heaps_left() as u32 - 1) / 2 + 1;
        let shapes = self.takes().map(|(_, digit)| tries(digit)).fold(0, u64::saturating_add);
        let work = shapes.saturating_mul(period);
        if reach > MAX_NUMBER || work > MAX_WORK {
            return Ok(false);
        }
        let mut search = ProofSearch { work, memory, ..ProofSearch::default() };
        for base in preperiod..end {
            let mut states = Vec::new();
            for (state, _) in self.shapes(base) {
                states.push(search.number(state));
                if !search.may_go_on(control)? {
                    return Ok(false);
                }
            }
            search.add(self.values(base), Ordering::Equal, states);
            if !search.run(control)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A move to this nimber, once the pattern is proven.
    pub fn move_to(&self, heap: u64, nimber: u64, control: &Control) -> Result<Option<Cut>, Halt> {
        let Period { period, saltus, .. } = self.period;
        let own = self.period.nimber(heap, self.value);
        let mut failed = Failed::default();
        for (state, bases) in self.shapes(self.period.reduce(heap)) {
            control.check()?;
            if failed.len() > 1 << 16 {
                failed.clear();
            }
            if let Some(values) = state.reach(own, nimber, &mut failed) {
                let size = |at: usize| {
                    bases[at] + (values[at] - (self.value)(bases[at])) / saltus * period
                };
                let mut leaves = [0, 1, 2].map(size);
                leaves.sort_unstable();
                return Ok(Some(Cut::new(heap - leaves.iter().sum::<u64>(), leaves)));
            }
        }
        Ok(None)
    }
}

/// What remains of G, how v compares with it, and the numbers of the states in rising order.
type ProofNode = (Progression, Ordering, Box<[u32]>);

struct StateEntry {
    state: DigitState,
    /// Does it reach a G and a v that have no more bits?
    accepts: bool,
    /// The states that follow each pair of bits, once they are known.
    next: [Option<SmallVec<[u32; 4]>>; 4],
}

#[derive(Default)]
struct ProofSearch {
    states: Vec<StateEntry>,
    numbers: FxHashMap<DigitState, u32>,
    seen: FxHashSet<ProofNode>,
    pending: Vec<ProofNode>,
    work: u64,
    held: u64,
    memory: u64,
}

impl ProofSearch {
    fn may_go_on(&self, control: &Control) -> Result<bool, Halt> {
        control.check()?;
        Ok(self.work <= MAX_WORK && self.held <= self.memory)
    }

    fn number(&mut self, mut state: DigitState) -> u32 {
        state.pieces.sort_unstable();
        self.work += 4;
        *self.numbers.entry(state).or_insert_with(|| {
            let accepts = state.reach(0, 0, &mut Failed::default()).is_some();
            self.states.push(StateEntry { state, accepts, next: Default::default() });
            self.work += NEW_STATE_WORK;
            self.held += STATE_BYTES;
            self.states.len() as u32 - 1
        })
    }

    fn add(&mut self, value: Progression, order: Ordering, mut states: Vec<u32>) {
        self.work += states.len() as u64 + 16;
        states.sort_unstable();
        states.dedup();
        let node = (value, order, states.into());
        if !self.seen.contains(&node) {
            self.held += 2 * (size_of_val(&*node.2) + 2 * size_of::<ProofNode>()) as u64;
            self.seen.insert(node.clone());
            self.pending.push(node);
        }
    }

    fn next(&mut self, number: u32, sum_bit: i32, xor_bit: i32) -> &[u32] {
        let (number, bits) = (number as usize, (2 * sum_bit + xor_bit) as usize);
        let next = self.states[number].next[bits].take().unwrap_or_else(|| {
            let states = self.states[number].state.next(sum_bit, xor_bit);
            states.map(|(state, _)| self.number(state)).collect()
        });
        self.states[number].next[bits].insert(next)
    }

    /// Does the mex rule hold at every pending node, and at all that follow them?
    fn run(&mut self, control: &Control) -> Result<bool, Halt> {
        while let Some((value, order, states)) = self.pending.pop() {
            let is_option = states.iter().any(|&number| self.states[number as usize].accepts);
            let breaks_mex = order == if is_option { Ordering::Equal } else { Ordering::Less };
            if value.first == 0 && breaks_mex || !self.may_go_on(control)? {
                return Ok(false);
            }
            for (sum_bit, xor_bit) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                let Some(value) = value.halved(sum_bit) else { continue };
                let mut next = Vec::new();
                for &number in &states {
                    next.extend(self.next(number, sum_bit, xor_bit));
                }
                self.add(value, xor_bit.cmp(&sum_bit).then(order), next);
            }
        }
        Ok(true)
    }
}

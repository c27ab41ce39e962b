//! The mex of any code, 64 values at a time.
//!
//! A *word* is the options with values 64w to 64w + 63, as bits. The words are worked out from the
//! lowest up, each only until it is full, and the first that is not full holds the mex.
//!
//! Where digits repeat in a cycle of q, heaps that differ by q leave the same totals under the same
//! digits. So each class of heaps modulo q keeps the words that those takes have given, and a heap
//! adds only the totals that are new. In 0.[07] heap 9 leaves 1, 3, 5 or 7 tokens, and of these
//! only 7 is not also left by heap 7.

use super::pairs::Pairs;
use crate::game::heap_rule::{Digit, HeapRule};
use crate::solver::cache::bytes;
use crate::solver::control::Halt;
use crate::solver::heap::job::Extension;
use crate::solver::heap::memory::MemoryAccount;
use crate::solver::heap::values::NimberCell;

/// One word of the options that the repeating takes give, by leaving fewer than `totals` tokens.
#[derive(Clone, Copy, Debug, Default)]
struct Gathered {
    bits: u64,
    totals: usize,
}

/// What the heaps of one class share.
#[derive(Clone, Debug, Default)]
struct Class {
    words: Vec<Gathered>,
    /// The words before this one are full.
    first_open: usize,
}

#[derive(Debug, Default)]
pub struct WordMethod {
    pub pairs: Pairs,
    classes: Vec<Class>,
}

/// The estimated cost of a heap, when the largest value so far is `largest`.
pub fn cost(rule: &HeapRule, heap: u64, largest: u64) -> u64 {
    let words = largest / 64 + 1;
    let early = rule.takes_in(0..=heap.min(rule.first_unlisted() - 1)).map(|(_, digit)| digit);
    let cycle = rule.cycle().iter().copied();
    let take =
        |digit: Digit| if digit.leaves_three() { heap * (16 + 4 * words) } else { 20 * words };
    let takes = early.chain(cycle).map(take).fold(0, u64::saturating_add);
    takes.saturating_add(if rule.splits() { 200 + 2 * heap } else { 400 })
}

impl WordMethod {
    pub fn memory(&self) -> u64 {
        let words: u64 = self.classes.iter().map(|class| bytes(&class.words)).sum();
        self.pairs.memory() + bytes(&self.classes) + words
    }

    pub fn extend<C: NimberCell>(
        &mut self,
        rule: &HeapRule,
        request: Extension<C>,
    ) -> Result<(), Halt> {
        let Extension { cells, len, account } = request;
        let mut early = Vec::new();
        for (take, digit) in rule.takes_in(0..=(len as u64).min(rule.first_unlisted() - 1)) {
            account.push(&mut early, (take as usize, digit))?;
        }
        account.grow(&mut self.classes, rule.cycle().len().max(1), Class::default())?;
        let mut digits = rule.listed().iter().map(|(_, digit)| digit).chain(rule.cycle());
        let count_twice = digits.any(|digit| digit.leaves_three() && digit.is_unequal());
        for heap in cells.len()..len {
            account.control.reach_heap(heap as u64);
            if rule.splits() {
                self.pairs.catch_up(cells, len, count_twice, account)?;
            }
            let value = self.mex(rule, &early, cells, account)?;
            if value > C::MAX {
                break;
            }
            cells.push(C::new(value));
        }
        Ok(())
    }

    /// The value of the next heap. `early` is the allowed takes before the cycle.
    fn mex<C: NimberCell>(
        &mut self,
        rule: &HeapRule,
        early: &[(usize, Digit)],
        cells: &[C],
        account: &mut MemoryAccount,
    ) -> Result<usize, Halt> {
        let control = account.control;
        let (heap, cycle, pairs) = (cells.len(), rule.cycle(), &self.pairs);
        let add = |digit: Digit, total: usize, word: usize, bits: &mut u64| {
            if digit.leaves_whole(total as u64) && cells[total].get() / 64 == word {
                *bits |= 1 << (cells[total].get() % 64);
            }
            if digit.leaves_two() {
                *bits |= pairs.in_two(total, word, digit.is_unequal());
            }
            if digit.leaves_three() {
                control.check()?;
                pairs.add_in_three(cells, total, word, digit.is_unequal(), bits);
            }
            Ok(())
        };
        let class = &mut self.classes[heap % cycle.len().max(1)];
        let totals = (heap as u64 + 1).saturating_sub(rule.first_unlisted()) as usize;
        let mut word = class.first_open;
        loop {
            control.check()?;
            let mut bits = 0;
            if !cycle.is_empty() {
                if word == class.words.len() {
                    account.push(&mut class.words, Gathered::default())?;
                }
                let gathered = &mut class.words[word];
                while gathered.totals < totals && gathered.bits != u64::MAX {
                    let digit = cycle[(heap - gathered.totals) % cycle.len()];
                    add(digit, gathered.totals, word, &mut gathered.bits)?;
                    gathered.totals += 1;
                }
                bits = gathered.bits;
                class.first_open += usize::from(word == class.first_open && bits == u64::MAX);
            }
            for &(take, digit) in early.iter().take_while(|(take, _)| *take <= heap) {
                add(digit, heap - take, word, &mut bits)?;
            }
            if bits != u64::MAX {
                return Ok(64 * word + bits.trailing_ones() as usize);
            }
            word += 1;
        }
    }
}

//! The values of the splits of each number of tokens, 64 values to a word.
//!
//! Only the splits into two unequal heaps are stored. An equal split adds the value 0, and a split
//! in three is one piece with a split in two of what remains.
//!
//! A *total* is the number of tokens that are split. If heaps 0 to 5 have the values 0 1 2 3 1 4,
//! then total 6 stores the values 5, from 1 + 5, and 3, from 2 + 4, as bits 5 and 3 of word 0.

use crate::solver::cache::bytes;
use crate::solver::control::Halt;
use crate::solver::heap::marks::{mark_splits, pack, swap_fields};
use crate::solver::heap::memory::MemoryAccount;
use crate::solver::heap::values::NimberCell;

/// The values 64w to 64w + 63 of the unequal splits of each total.
#[derive(Clone, Debug, Default)]
struct SplitColumn {
    once: Vec<u64>,
    /// The values that two or more of the splits have. It stays empty unless it is wanted.
    twice: Vec<u64>,
}

#[derive(Debug, Default)]
pub struct Pairs {
    /// Column w holds word w. Their number is a power of two, so that they cover every nim-sum of
    /// the values.
    columns: Vec<SplitColumn>,
    /// The totals below this are stored.
    totals: usize,
    seen: Vec<u8>,
}

impl Pairs {
    pub fn memory(&self) -> u64 {
        let words = self.columns.iter().map(|column| bytes(&column.once) + bytes(&column.twice));
        words.sum::<u64>() + bytes(&self.columns) + bytes(&self.seen)
    }

    pub fn bytes_per_total(&self) -> u64 {
        8 * self.columns.len() as u64
    }

    /// Adds every total up to the number of cells, on the way to `len` totals. Splits into three
    /// unequal heaps need `count_twice`.
    pub fn catch_up<C: NimberCell>(
        &mut self,
        cells: &[C],
        len: usize,
        count_twice: bool,
        account: &mut MemoryAccount,
    ) -> Result<(), Halt> {
        while self.totals <= cells.len() {
            account.control.check()?;
            let cells = &cells[..self.totals];
            let words = (cells.last().map_or(0, |cell| cell.get()) / 64 + 1).next_power_of_two();
            account.grow(&mut self.columns, words, SplitColumn::default())?;
            account.grow(&mut self.seen, 64 * self.columns.len(), 0)?;
            for SplitColumn { once, twice } in &mut self.columns {
                account.grow(once, len, 0)?;
                account.grow(twice, if count_twice { len } else { 0 }, 0)?;
            }
            if self.totals >= 3 {
                self.mark(cells, count_twice);
            }
            self.totals += 1;
        }
        Ok(())
    }

    /// Stores the splits of as many tokens as there are cells.
    fn mark<C: NimberCell>(&mut self, cells: &[C], count_twice: bool) {
        let (total, largest_smaller) = (cells.len(), (cells.len() - 1) / 2);
        self.seen.fill(0);
        if count_twice {
            for (small, large) in cells[1..=largest_smaller].iter().zip(cells.iter().rev()) {
                let seen = &mut self.seen[(*small ^ *large).get()];
                *seen = *seen << 1 | 1;
            }
        } else {
            mark_splits(cells, largest_smaller, &[], &mut self.seen);
        }
        for (column, seen) in self.columns.iter_mut().zip(self.seen.as_chunks::<64>().0) {
            column.once[total] = pack(&seen.map(|marks| marks & 1));
            if count_twice {
                column.twice[total] = pack(&seen.map(|marks| marks >> 1 & 1));
            }
        }
    }

    /// One word of the values of the splits of `total` in two.
    #[inline]
    pub fn in_two(&self, total: usize, word: usize, unequal: bool) -> u64 {
        let halves = !unequal && word == 0 && total > 0 && total.is_multiple_of(2);
        self.columns.get(word).map_or(0, |column| column.once[total]) | u64::from(halves)
    }

    /// Adds one word of the values of the splits of `total` in three, stopping once it is full.
    pub fn add_in_three<C: NimberCell>(
        &self,
        cells: &[C],
        total: usize,
        word: usize,
        unequal: bool,
        bits: &mut u64,
    ) {
        let (mut first, end) = (1, if word < self.columns.len() { total / 3 + 1 } else { 0 });
        while first < end && *bits != u64::MAX {
            // Pieces whose values agree in their low six bits share one permutation of the word.
            let mut groups = [0; 64];
            let next = end.min(4 * first + 8);
            for piece in first..next {
                let (value, rest) = (cells[piece].get(), total - piece);
                let column = word ^ (value / 64);
                let mut pairs = self.in_two(rest, column, unequal);
                if unequal && rest != 2 * piece {
                    // One of the pairs has this same piece in it.
                    let barred = value ^ cells[rest - piece].get();
                    if barred / 64 == column {
                        pairs &= self.columns[column].twice[rest] | !(1 << (barred % 64));
                    }
                }
                groups[value % 64] |= pairs;
            }
            for (low, &pairs) in groups.iter().enumerate().filter(|(_, pairs)| **pairs != 0) {
                *bits |= xor_members(pairs, low);
            }
            first = next;
        }
    }
}

/// The set of each member XOR `change`, for members below 64.
#[inline]
fn xor_members(set: u64, change: usize) -> u64 {
    [1, 2, 4, 8, 16, 32].into_iter().fold(set, |set, width| {
        let swapped = swap_fields(set, width);
        if change & width == 0 { set } else { swapped }
    })
}

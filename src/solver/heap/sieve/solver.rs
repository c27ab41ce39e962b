//! Computes the heaps of one window. The terms are defined in the parent module.

use std::ops::Range;

use super::codes::Codes;
use super::planes::{Planes, SieveTerm};
use super::sets::OptionSets;
use super::terms::TermLists;
use super::{BLOCK, STEP, Window};
use crate::solver::bits::insert;
use crate::solver::control::Halt;
use crate::solver::heap::job::{FastJob, Witness};
use crate::solver::heap::marks::first_gap;
use crate::solver::heap::split::find_piece;
use crate::solver::heap::values::NimberCell;

/// The most splits that are scanned between checks for a stop.
const CHECK_INTERVAL: usize = 1 << 20;
/// One witness in this many is dropped at the start of each window.
const DROP_ONE_IN: usize = 16;

/// Scratch space for one window. It is built from the values, so a stop can discard it.
pub struct WindowSolver<'a, 'b, C> {
    job: FastJob<'a, 'b, C>,
    window: Window,
    /// The smallest take that splits, and by how much the largest exceeds it.
    first_split: usize,
    history: usize,
    codes: Codes,
    sets: OptionSets,
    planes: Planes,
    terms: TermLists,
    /// The terms at a distance of less than a step, as bit offsets into the sets.
    nearest: Vec<usize>,
    /// How many rare heaps, from the smallest, are gathered. The rest are marked one by one.
    rare_in_planes: usize,
}

impl<'a, 'b, C: NimberCell> WindowSolver<'a, 'b, C> {
    pub fn new(mut job: FastJob<'a, 'b, C>, window: Window) -> Result<Self, Halt> {
        let colouring = job.rare.colouring;
        let half = colouring.half();
        job.limit = job.limit.next_multiple_of(colouring.limit_step());
        let first_split = job.takes.splits.first().copied().unwrap_or(0);
        let history = job.takes.splits.last().map_or(0, |last| last - first_split);
        let codes = Codes::new(colouring, job.account)?;
        let code = |heap: usize| codes.code(job.cells[heap].get(), heap);

        let mut planes = Planes::new(window, half, job.account)?;
        for heap in window.start.saturating_sub(window.depth).max(1)..window.start {
            if let Some(index) = code(heap).checked_sub(half) {
                planes.record(heap, index);
            }
        }
        // Each term has an entry for each plane. Those entries may take about a quarter of the free
        // memory.
        let affordable = BLOCK.max((job.account.free() / (2 * job.limit as u64 + 128)) as usize);
        let (mut terms, mut nearest) = (Vec::new(), Vec::new());
        for &piece in job
            .rare
            .heaps
            .iter()
            .take(affordable)
            .take_while(|&piece| piece + first_split <= window.depth)
        {
            let (distance, index) = (piece + first_split, code(piece));
            job.account.push(&mut terms, SieveTerm { distance, index })?;
            if distance < STEP {
                job.account.push(&mut nearest, distance * 2 * half + index)?;
            }
        }
        Ok(Self {
            sets: OptionSets::new(window.start, history, half, job.account)?,
            terms: TermLists::new(&planes, &terms, job.limit / 2, job.account)?,
            rare_in_planes: terms.len(),
            job,
            window,
            first_split,
            history,
            codes,
            planes,
            nearest,
        })
    }

    /// Appends the window's heaps. Returns early with a lower bound on a value that is too large.
    #[inline(always)]
    pub fn run(&mut self) -> Result<Option<usize>, Halt> {
        let mut options = self.job.account.filled(self.sets.words, 0)?;
        let Window { start, end, .. } = self.window;
        self.restore_witnesses();
        self.mark_rare(0, start - self.history..start)?;
        for block in (start..end).step_by(BLOCK) {
            self.job.account.control.reach_heap(block as u64);
            self.terms.start_block(&self.planes, block, self.job.account.control)?;
            self.mark_rare(self.rare_in_planes, block..block + BLOCK)?;
            for step in (block..end.min(block + BLOCK)).step_by(STEP) {
                self.terms.start_step(&self.planes, block, step, &mut self.sets);
                let heaps = step..end.min(step + STEP);
                // With a length known when compiling, the loops over small sets unroll.
                let fitted = match options.len() {
                    2 => self.run_step(heaps, &mut [0; 2]),
                    8 => self.run_step(heaps, &mut [0; 8]),
                    4 => self.run_step(heaps, &mut [0; 4]),
                    _ => self.run_step(heaps, &mut options),
                };
                if !fitted? {
                    return Ok(Some(self.job.limit));
                }
            }
            self.sets.advance();
        }
        Ok(None)
    }

    /// Returns whether all the values were below the limit. `options` is scratch space for a set.
    #[inline(always)]
    fn run_step(&mut self, heaps: Range<usize>, options: &mut [u64]) -> Result<bool, Halt> {
        let words = options.len();
        let half = 32 * words;
        let history = self.history;
        for heap in heaps {
            let sets = self.sets.onward(heap - history);
            options.copy_from_slice(&sets[history * words..][..words]);
            for take in &self.job.takes.splits[1..] {
                let lag = take - self.first_split;
                for (word, more) in
                    options.iter_mut().zip(&sets[(history - lag) * words..][..words])
                {
                    *word |= more;
                }
            }
            for &take in &self.job.takes.singles {
                insert(options, self.codes.code(self.job.cells[heap - take].get(), heap));
            }

            // The set has every common option, so a common code that it lacks is not an option. A
            // rare code that it lacks may still be one, and needs a scan.
            let mut code = first_gap(&options[words / 2..]).map_or(usize::MAX, |gap| half + gap);
            let mut value = self.codes.value(code, heap).min(self.job.limit);
            if self.job.takes.only_barred_split_gives_zero(self.job.cells) {
                (code, value) = (self.codes.code(0, heap), 0);
            }
            while let Some(gap) = first_gap(&options[..words / 2]) {
                let rare = self.codes.value(gap, heap);
                if rare >= value {
                    break;
                }
                if !self.scan_for(heap, gap, C::new(rare))? {
                    (code, value) = (gap, rare);
                    break;
                }
                insert(options, gap);
            }
            if value == self.job.limit {
                return Ok(false);
            }

            if code >= half {
                self.job.cells.push(C::new(value));
                self.planes.record(heap, code - half);
                let later = self.sets.onward(heap);
                for &term in &self.nearest {
                    insert(later, term ^ code);
                }
            } else {
                self.job.rare.note(value, heap, self.job.account)?;
                self.job.cells.push(C::new(value));
                self.mark_piece(heap, heap + 1..self.window.block_end(heap));
            }
        }
        Ok(true)
    }

    /// Marks the splits of these heaps that have one of the rare pieces from number `first` on.
    fn mark_rare(&mut self, first: usize, heaps: Range<usize>) -> Result<(), Halt> {
        for number in first..self.job.rare.heaps.len() {
            self.job.account.control.check()?;
            self.mark_piece(self.job.rare.heaps[number], heaps.clone());
        }
        Ok(())
    }

    /// Marks, one by one, the splits of these heaps that have this piece.
    fn mark_piece(&mut self, piece: usize, heaps: Range<usize>) {
        let distance = piece + self.first_split;
        let start = heaps.start.max(distance + 1);
        if start >= heaps.end {
            return;
        }
        let code = self.codes.code(self.job.cells[piece].get(), piece);
        let others = start - distance..heaps.end - distance;
        let words = self.sets.words;
        let sets = self.sets.onward(start).chunks_exact_mut(words);
        for ((other, cell), set) in others.clone().zip(&self.job.cells[others]).zip(sets) {
            insert(set, code ^ self.codes.code(cell.get(), other));
        }
    }

    /// Does any split of the heap have this rare value? If so, its piece may become a witness.
    #[inline(always)]
    fn scan_for(&mut self, heap: usize, target: usize, value: C) -> Result<bool, Halt> {
        // A piece shorter than a block cannot be gathered a block at a time, so it is no use as a
        // witness. Some longer pieces are tried first.
        let mut pieces = BLOCK..4 * BLOCK;
        let mut next = 1..BLOCK;
        let mut beyond = pieces.end;
        while pieces.start <= heap / 2 {
            self.job.account.control.check()?;
            for take in &self.job.takes.splits {
                let total = heap - take;
                let range = pieces.start..pieces.end.min(total / 2 + 1);
                if let Some(piece) = find_piece(self.job.cells, total, range, value) {
                    self.consider_witness(heap, target, piece);
                    return Ok(true);
                }
            }
            pieces = next;
            next = beyond..beyond + beyond.min(CHECK_INTERVAL);
            beyond = next.end;
        }
        Ok(false)
    }

    /// Makes a witness of a piece that a scan found, if that is cheaper than more scans. Its splits
    /// are marked at once for the rest of this block.
    fn consider_witness(&mut self, heap: usize, target: usize, piece: usize) {
        let witness = Witness { piece: piece as u32, target: target as u32 };
        if (BLOCK..=self.window.depth).contains(&(piece + self.first_split))
            && self.terms.wants_witness(target, piece)
            && self.activate_witness(witness)
        {
            // If there is no memory to record it, the next window only has to scan for it again.
            let _ = self.job.account.push(self.job.witnesses, witness);
            self.mark_piece(piece, heap..self.window.block_end(heap));
        }
    }

    /// Activates the witnesses of earlier windows. A few are dropped each time, so that those which
    /// are no longer useful do not pile up; a scan finds the useful ones again.
    fn restore_witnesses(&mut self) {
        let mut witnesses = std::mem::take(self.job.witnesses);
        let mut number = 0;
        witnesses.retain(|&witness| {
            number += 1;
            number % DROP_ONE_IN != 0 && self.activate_witness(witness)
        });
        *self.job.witnesses = witnesses;
    }

    /// Adds a witness to the terms that each later block gathers. Returns false, and adds nothing,
    /// if its piece is rare, its distance or target is outside this window's planes, or memory is
    /// short.
    fn activate_witness(&mut self, witness: Witness) -> bool {
        let (piece, target) = (witness.piece as usize, witness.target as usize);
        let distance = piece + self.first_split;
        let code = self.codes.code(self.job.cells[piece].get(), piece);
        code.checked_sub(self.job.rare.colouring.half()).is_some_and(|index| {
            let term = SieveTerm { distance, index };
            distance <= self.window.depth
                && target < self.job.limit / 2
                && self.terms.add_witness(&self.planes, target, term, self.job.account).is_ok()
        })
    }
}

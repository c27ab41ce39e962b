//! The computation of one window's heaps.

use std::ops::Range;

use super::codes::Codes;
use super::planes::{Planes, Term};
use super::scan::find_piece;
use super::sets::{Sets, first_gap, insert};
use super::witnesses::Bitmaps;
use super::{BLOCK, Knowledge, STEP, Takes, Window};
use crate::solver::control::{Control, Halt};
use crate::solver::heap::census::planes_pay;
use crate::solver::heap::memory::Room;
use crate::solver::heap::values::Cell;

/// Splits that are scanned between looks at the control.
const STRETCH: usize = 1 << 20;

/// Scratch space for one window. It is built from the values, so a stop can discard it.
pub struct Sweep<'a, C> {
    cells: &'a mut Vec<C>,
    takes: &'a Takes,
    knowledge: &'a mut Knowledge,
    room: &'a mut Room,
    control: &'a Control,
    window: Window,
    /// The sweep ends at the first value that is not below this.
    limit: usize,
    codes: Codes,
    sets: Sets,
    bitmaps: Bitmaps,
    planes: Planes,
    /// The terms that reach into their own step, as bit offsets into the sets.
    nearest: Vec<usize>,
    /// How many of the rare heaps the planes deal with.
    in_planes: usize,
}

impl<'a, C: Cell> Sweep<'a, C> {
    /// Every value so far is below `limit`.
    pub fn new(
        cells: &'a mut Vec<C>,
        takes: &'a Takes,
        knowledge: &'a mut Knowledge,
        window: Window,
        limit: usize,
        room: &'a mut Room,
        control: &'a Control,
    ) -> Result<Self, Halt> {
        let colouring = knowledge.colouring;
        let half = colouring.half();
        let codes = Codes::new(colouring, room)?;
        let (limit, wanted, common) = if colouring.has_common() {
            let limit = limit.next_multiple_of(colouring.grain());
            (limit, limit / 2, half)
        } else {
            (colouring.bound(), 0, 0)
        };

        let reach = if planes_pay(limit) { window.depth } else { BLOCK };
        let in_planes = knowledge.rare.partition_point(|&piece| piece + takes.first_split <= reach);
        let mut terms = Vec::new();
        room.reserve(&mut terms, in_planes)?;
        terms.extend(knowledge.rare[..in_planes].iter().map(|&piece| Term {
            distance: piece + takes.first_split,
            code: codes.code(cells[piece].get(), piece),
        }));
        let mut nearest = Vec::new();
        room.reserve(&mut nearest, STEP)?;
        let within_step = terms.iter().take_while(|term| term.distance < STEP);
        nearest.extend(within_step.map(|term| term.distance * 2 * half + term.code));

        let mut sweep = Self {
            sets: Sets::new(window.start, takes.history(), half, room)?,
            bitmaps: Bitmaps::new(window, half + common, room)?,
            planes: Planes::new(window, &terms, common, wanted, room)?,
            cells,
            takes,
            knowledge,
            room,
            control,
            window,
            limit,
            codes,
            nearest,
            in_planes,
        };
        sweep.recall(half)?;
        Ok(sweep)
    }

    /// Enters the heaps before the window's start.
    fn recall(&mut self, half: usize) -> Result<(), Halt> {
        let Window { start, depth, .. } = self.window;
        let mut frequency = self.room.filled(2 * half, 0)?;
        for heap in start.saturating_sub(depth).max(1)..start {
            let code = self.codes.code(self.cells[heap].get(), heap);
            frequency[code] += 1;
            self.bitmaps.record(heap, code);
            if code >= half {
                self.planes.record(heap, code - half);
            }
        }
        self.knowledge.witnesses.prepare(self.window, &frequency, self.room, self.control)?;
        self.mark_pairs(0, start - self.takes.history()..start)
    }

    /// Appends the window's heaps. Returns early with a lower bound on a value that is too large.
    #[inline(always)]
    pub fn run(&mut self) -> Result<Option<usize>, Halt> {
        let mut options = self.room.filled(self.sets.words(), 0)?;
        let Window { start, end, .. } = self.window;
        for block in (start..end).step_by(BLOCK) {
            self.control.reach_heap(block as u64);
            self.knowledge.witnesses.mark(&self.bitmaps, block, &mut self.sets, self.control)?;
            self.planes.start_block(block, self.control)?;
            self.mark_pairs(self.in_planes, block..block + BLOCK)?;
            for step in (block..end.min(block + BLOCK)).step_by(STEP) {
                self.planes.start_step(step, &mut self.sets);
                let heaps = step..end.min(step + STEP);
                // With a length known when compiling, the loops over small sets unroll.
                let fitted = match options.len() {
                    2 => self.run_step(heaps, &mut [0; 2]),
                    4 => self.run_step(heaps, &mut [0; 4]),
                    _ => self.run_step(heaps, &mut options),
                };
                if !fitted? {
                    return Ok(Some(self.limit));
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
        let history = self.takes.history();
        for heap in heaps {
            let sets = self.sets.onward(heap - history);
            options.copy_from_slice(&sets[history * words..][..words]);
            for &lag in &self.takes.lags[1..] {
                for (word, more) in
                    options.iter_mut().zip(&sets[(history - lag) * words..][..words])
                {
                    *word |= more;
                }
            }
            for &take in &self.takes.singles {
                insert(options, self.codes.code(self.cells[heap - take].get(), heap));
            }

            // Every common option is in the set, so its first gap is real. A rare gap may not be.
            let mut code = first_gap(&options[words / 2..]).map_or(usize::MAX, |gap| half + gap);
            let mut value = self.codes.value(code, heap).min(self.limit);
            while let Some(gap) = first_gap(&options[..words / 2]) {
                let rare = self.codes.value(gap, heap);
                if rare >= value {
                    break;
                }
                if !self.confirm(heap, gap, C::new(rare))? {
                    (code, value) = (gap, rare);
                    break;
                }
                insert(options, gap);
            }
            if value == self.limit {
                return Ok(false);
            }

            self.bitmaps.record(heap, code);
            if code >= half {
                self.cells.push(C::new(value));
                self.planes.record(heap, code - half);
                let later = self.sets.onward(heap);
                for &term in &self.nearest {
                    insert(later, term ^ code);
                }
            } else {
                self.push_rare(heap, C::new(value))?;
            }
        }
        Ok(true)
    }

    fn push_rare(&mut self, heap: usize, value: C) -> Result<(), Halt> {
        if !self.knowledge.colouring.has_common() {
            self.cells.push(value);
            return Ok(());
        }
        self.room.push(&mut self.knowledge.rare, heap)?;
        self.cells.push(value);
        let block_end = heap + BLOCK - (heap - self.window.start) % BLOCK;
        self.mark_pairs(self.knowledge.rare.len() - 1, heap + 1..block_end)
    }

    /// Marks, one by one, the splits of these heaps that have one of the rare pieces from `first` on.
    fn mark_pairs(&mut self, first: usize, heaps: Range<usize>) -> Result<(), Halt> {
        let words = self.sets.words();
        for &piece in &self.knowledge.rare[first..] {
            self.control.check()?;
            let distance = piece + self.takes.first_split;
            let start = heaps.start.max(distance + 1);
            if start >= heaps.end {
                break;
            }
            let code = self.codes.code(self.cells[piece].get(), piece);
            let others = start - distance..heaps.end - distance;
            let sets = self.sets.onward(start).chunks_exact_mut(words);
            for ((other, cell), set) in others.clone().zip(&self.cells[others]).zip(sets) {
                insert(set, code ^ self.codes.code(cell.get(), other));
            }
        }
        Ok(())
    }

    /// Does any split of the heap have this rare value? If so, its piece becomes a witness.
    #[inline(always)]
    fn confirm(&mut self, heap: usize, target: usize, value: C) -> Result<bool, Halt> {
        // Pieces below a block's length make poor witnesses, so some others are tried first.
        let mut pieces = BLOCK..4 * BLOCK;
        let mut next = 1..BLOCK;
        let mut beyond = pieces.end;
        while pieces.start <= heap / 2 {
            self.control.check()?;
            for &lag in &self.takes.lags {
                let total = heap - self.takes.first_split - lag;
                let within = pieces.start..pieces.end.min(total / 2 + 1);
                if let Some(piece) = find_piece(self.cells, total, within, value) {
                    let distance = piece + self.takes.first_split;
                    if (BLOCK..=self.window.depth).contains(&distance) {
                        let code = self.codes.code(self.cells[piece].get(), piece);
                        self.knowledge.witnesses.learn(target, Term { distance, code }, self.room);
                    }
                    return Ok(true);
                }
            }
            pieces = next;
            next = beyond..beyond + beyond.min(STRETCH);
            beyond = next.end;
        }
        Ok(false)
    }
}

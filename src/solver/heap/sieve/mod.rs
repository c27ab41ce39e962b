//! The fast path for rules that split. It is tested against `plain` and against a brute force.

mod bits;
mod codes;
mod planes;
mod scan;
mod sets;
mod sweep;
mod vector;
mod witnesses;

use self::sweep::Sweep;
pub use self::vector::Instructions;
use self::witnesses::Witnesses;
use super::census::Census;
use super::colouring::Colouring;
use super::memory::{Room, bytes};
use super::values::Cell;
use crate::game::heap_rule::{Digit, HeapRule};
use crate::solver::control::{Control, Halt};

/// Heaps that share one pass over the witnesses and the far rare pieces.
const BLOCK: usize = 256;
/// Heaps that share one pass over the near rare pieces.
const STEP: usize = 32;
/// How far back a window looks, memory allowing.
const DEPTH: usize = 1 << 15;
/// The most that a window's bitmaps and planes may take, in bytes.
const WINDOW_MEMORY: u64 = 64 << 20;

/// The heaps `start..end` that are to be computed, and the `depth` heaps before them.
#[derive(Clone, Copy, Debug)]
struct Window {
    start: usize,
    end: usize,
    depth: usize,
}

impl Window {
    /// The largest window on the way to `len` that suits the memory.
    fn new(start: usize, len: usize, colouring: Colouring, room: &Room) -> Self {
        let bytes_per_heap = (colouring.bound() + colouring.half()) as u64 / 8;
        let places = ((room.free() / 2).min(WINDOW_MEMORY) / bytes_per_heap) as usize;
        let depth = start.min(DEPTH).min(places / 2).max(BLOCK);
        let heaps = places.saturating_sub(depth).clamp(BLOCK, 4 * DEPTH);
        Self { start, end: len.min(start + heaps), depth }
    }

    #[inline(always)]
    fn place(self, heap: usize) -> usize {
        heap + self.depth - self.start
    }

    /// How many places there are, with the last block made whole.
    fn places(self) -> usize {
        self.place(self.end) + BLOCK
    }
}

/// A rule as it acts on heaps that are larger than all its takes.
#[derive(Debug)]
struct Takes {
    /// The takes that may leave one heap.
    singles: Vec<usize>,
    /// The smallest take that may leave two.
    first_split: usize,
    /// By how much each take that may leave two exceeds the smallest; the first is 0.
    lags: Vec<usize>,
}

impl Takes {
    fn new(rule: &HeapRule, room: &mut Room) -> Result<Self, Halt> {
        let mut select = |allows: fn(Digit) -> bool| {
            let mut takes = Vec::new();
            room.reserve(&mut takes, rule.takes().len())?;
            let allowed = rule.takes().iter().filter(|(_, digit)| allows(*digit));
            takes.extend(allowed.map(|&(take, _)| take as usize));
            Ok(takes)
        };
        let (singles, mut lags) = (select(Digit::leaves_one)?, select(Digit::leaves_two)?);
        let first_split = lags.first().copied().unwrap_or(0);
        lags.iter_mut().for_each(|take| *take -= first_split);
        Ok(Self { singles, first_split, lags })
    }

    #[inline(always)]
    fn history(&self) -> usize {
        self.lags.last().copied().unwrap_or(0)
    }
}

/// What is worth keeping from one window to the next, while the colouring stays the same.
#[derive(Debug)]
struct Knowledge {
    colouring: Colouring,
    /// Every rare heap but 0, in order. Empty if the colouring has no common values.
    rare: Vec<usize>,
    witnesses: Witnesses,
}

impl Knowledge {
    fn new<C: Cell>(
        colouring: Colouring,
        cells: &[C],
        room: &mut Room,
        control: &Control,
    ) -> Result<Self, Halt> {
        let mut rare = Vec::new();
        if colouring.has_common() {
            for (heap, cell) in cells.iter().enumerate().skip(1) {
                control.check()?;
                if !colouring.is_common(cell.get(), heap) {
                    room.push(&mut rare, heap)?;
                }
            }
        }
        Ok(Self { colouring, rare, witnesses: Witnesses::default() })
    }

    fn memory(&self) -> u64 {
        bytes(&self.rare) + self.witnesses.memory()
    }
}

/// Computes heaps by their rare and common values.
#[derive(Debug, Default)]
pub struct Sieve {
    census: Census,
    knowledge: Option<Knowledge>,
}

impl Sieve {
    /// The least heap that the sieve computes: smaller ones are quicker without it.
    pub fn first_heap(rule: &HeapRule) -> Option<u64> {
        let &(largest, _) = rule.takes().last().filter(|_| rule.splits())?;
        Some(largest.saturating_add(2).max(2 * BLOCK as u64))
    }

    pub fn memory(&self) -> u64 {
        self.census.memory() + self.knowledge.as_ref().map_or(0, Knowledge::memory)
    }

    /// Appends values until there are `len`, or until the next does not fit in a cell.
    /// The cells reach `first_heap` already, and have the capacity.
    pub fn extend<C: Cell>(
        &mut self,
        rule: &HeapRule,
        cells: &mut Vec<C>,
        len: usize,
        instructions: Instructions,
        room: &Room,
        control: &Control,
    ) -> Result<(), Halt> {
        let held = self.memory();
        let mut floor = 0;
        while cells.len() < len && floor <= C::MAX {
            // Each round frees its scratch space, so it starts from a fresh account.
            let room = &mut room.after_resize(held, self.memory());
            self.census.update(cells, room, control)?;
            let limit = self.census.limit().max(floor + 1);
            let colouring = self.census.plan(rule.takes(), limit, room)?.colouring;
            let knowledge = match self.knowledge.take() {
                Some(knowledge) if knowledge.colouring == colouring => knowledge,
                stale => {
                    room.release(stale.map_or(0, |stale| stale.memory()));
                    Knowledge::new(colouring, cells, room, control)?
                }
            };
            let knowledge = self.knowledge.insert(knowledge);
            let takes = Takes::new(rule, room)?;
            let window = Window::new(cells.len(), len, colouring, room);
            let mut sweep = Sweep::new(cells, &takes, knowledge, window, limit, room, control)?;
            floor = instructions.run(&mut sweep)?.unwrap_or(floor);
        }
        Ok(())
    }
}

//! The kernel: which positions of one cache-sized chunk have the current nimber.
//!
//! The parent module has the terms and an example.

#[cfg(target_arch = "x86_64")]
mod avx2;

use super::layout::SquareOrder;
use super::word::{LANE_SQUARES, PositionSet, WordLanes};
use crate::game::shape::BoardKind;
use crate::solver::bits::ones;
use std::sync::OnceLock;

/// One chunk's part of a pass.
pub struct ChunkJob<'a, 'b> {
    pub layout: &'a SquareOrder,
    /// The chunk's number, whose bits are the last outer squares.
    pub index: usize,
    /// The positions with no smaller nimber. Those found are taken out.
    pub unsolved: &'a mut [PositionSet],
    /// Receives the positions with the current nimber.
    pub found: &'a mut [PositionSet],
    /// What was found in each chunk, once it is done.
    pub done: &'a [OnceLock<&'b [PositionSet]>],
}

/// A way to do a job. It returns how many positions it found.
pub type Kernel = fn(ChunkJob) -> u64;

pub const PORTABLE: Kernel = |job| job.solve::<PositionSet>();

/// The fastest kernel that this processor can run. Tested against [`PORTABLE`].
pub fn fastest() -> Kernel {
    #[cfg(target_arch = "x86_64")]
    if let Some(kernel) = avx2::kernel() {
        return kernel;
    }
    PORTABLE
}

impl ChunkJob<'_, '_> {
    /// An unsolved position has the current nimber unless one of its options does (the mex rule).
    /// So `found` starts as a copy of `unsolved`, and as each run of words is finished, the
    /// positions that can move into it are removed.
    #[inline(always)]
    pub fn solve<L: WordLanes>(mut self) -> u64 {
        self.found.copy_from_slice(self.unsolved);
        self.remove_for_other_chunks::<L>();
        let Self { layout, unsolved, found, .. } = self;
        let singles = layout.kind == BoardKind::Grid;
        let mut count = 0;
        for index in 0..found.len() {
            if index > 0 {
                let square = index.trailing_zeros() as usize;
                let (before, after) = found.split_at_mut(index);
                let size = 1 << square;
                remove_for_square::<L>(layout, square, &before[index - size..], &mut after[..size]);
            }
            let mut word = L::load(found[index]);
            if singles {
                word = solve_in_word(word);
                found[index] = word.store();
            }
            unsolved[index] = L::load(unsolved[index]).without(word).store();
            count += found[index].count();
        }
        count
    }

    #[inline(always)]
    fn remove_for_other_chunks<L: WordLanes>(&mut self) {
        let inner = self.found.len().trailing_zeros() as usize;
        for high in ones(self.index as u64) {
            let rest = self.index ^ 1 << high;
            remove_for_square::<L>(self.layout, inner + high, self.done[rest].wait(), self.found);
            let partners = self.layout.outer[inner + high].earlier >> inner;
            for partner in ones(partners & rest as u64) {
                remove::<L>(self.done[rest ^ 1 << partner].wait(), self.found, |word| word);
            }
        }
    }
}

/// Removes from `target` the positions that reach `source` by a move that takes this outer square.
/// The two runs of words differ in that square only.
#[inline(always)]
fn remove_for_square<L: WordLanes>(
    layout: &SquareOrder,
    square: usize,
    source: &[PositionSet],
    target: &mut [PositionSet],
) {
    let outer = layout.outer[square];
    if layout.kind == BoardKind::Grid {
        remove::<L>(source, target, |word| word);
    }
    for lane in ones(outer.lanes.into()) {
        // A loop for each lane makes its shift a constant.
        match lane {
            0 => remove::<L>(source, target, |word| word.with_square(0)),
            1 => remove::<L>(source, target, |word| word.with_square(1)),
            2 => remove::<L>(source, target, |word| word.with_square(2)),
            3 => remove::<L>(source, target, |word| word.with_square(3)),
            4 => remove::<L>(source, target, |word| word.with_square(4)),
            5 => remove::<L>(source, target, |word| word.with_square(5)),
            6 => remove::<L>(source, target, |word| word.with_square(6)),
            _ => remove::<L>(source, target, |word| word.with_square(7)),
        }
    }
    for partner in ones(outer.earlier & (target.len() as u64 - 1)) {
        let size = 1 << partner;
        let mut start = 0;
        while start < target.len() {
            let filled = &mut target[start + size..start + 2 * size];
            remove::<L>(&source[start..start + size], filled, |word| word);
            start += 2 * size;
        }
    }
}

#[inline(always)]
fn remove<L: WordLanes>(
    source: &[PositionSet],
    target: &mut [PositionSet],
    reach: impl Fn(L) -> L,
) {
    for (target, &source) in target.iter_mut().zip(source) {
        *target = L::load(*target).without(reach(L::load(source))).store();
    }
}

/// Applies the moves that stay within a word: those that remove one lane square.
/// Round `n` is right for every position of at most `n` lane squares, so the loop ends.
#[inline(always)]
fn solve_in_word<L: WordLanes>(candidates: L) -> L {
    let mut found = candidates;
    loop {
        let mut reached = found.with_square(0);
        for lane in 1..LANE_SQUARES {
            reached = reached.or(found.with_square(lane));
        }
        let next = candidates.without(reached);
        if next.same(found) {
            return found;
        }
        found = next;
    }
}

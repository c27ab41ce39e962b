//! Boards as bits in rows of at most eight squares.

use super::lanes::Lanes;
use crate::game::shape::{BoardKind, Shape};
use crate::solver::piece_search::TAGS;

/// A board of at most 64 squares has a side no longer than this.
const MAX_WIDTH: u32 = 8;

/// The moves of the full 8x8 Grid board: 64 squares and 112 pairs.
pub const MAX_MOVES: usize = 176;

const _: () = assert!(2 * MAX_WIDTH as usize <= TAGS);

/// The rules and the row length under which a `u64` is a position.
#[derive(Clone, Copy, Debug)]
pub struct Geometry {
    pub kind: BoardKind,
    pub width: u32,
    /// Whether the board is square, so that its positions may be turned by a right angle.
    pub square: bool,
    pub first_column: u64,
    /// `index * reciprocal >> 16` is the row of a bit.
    pub reciprocal: u64,
    /// The exchanges that reverse every row: the lower bits of each pair, and the distance.
    pub mirror: [(u64, u32); 3],
    /// Likewise, those that transpose a square board.
    pub transpose: [(u64, u32); MAX_WIDTH as usize - 1],
}

static GEOMETRIES: [Geometry; MAX_WIDTH as usize] = {
    let mut geometries = [Geometry::build(1); MAX_WIDTH as usize];
    let mut index = 1;
    while index < geometries.len() {
        geometries[index] = Geometry::build(index as u32 + 1);
        index += 1;
    }
    geometries
};

impl Geometry {
    /// For a position that has no squares, and so needs no geometry of its own.
    pub const ONE_COLUMN: Self = Self::build(1);

    const fn build(width: u32) -> Self {
        let mut first_column = 0;
        let mut transpose = [(0, 0); MAX_WIDTH as usize - 1];
        let mut index = 0;
        while index < 64 / width * width {
            let (row, column) = (index / width, index % width);
            first_column |= 1 << (row * width);
            if row < column {
                let swap = &mut transpose[(column - row - 1) as usize];
                *swap = (swap.0 | 1 << index, (column - row) * (width - 1));
            }
            index += 1;
        }
        // Exchange the halves of each run, about its middle square if any, then recurse.
        let mut mirror = [(0, 0); 3];
        let (mut starts, mut run, mut step) = (first_column, width, 0);
        while run > 1 {
            let (half, distance) = (run / 2, run.div_ceil(2));
            mirror[step] = (starts * ((1 << half) - 1), distance);
            (starts, run, step) = (starts | starts << distance, half, step + 1);
        }
        Self {
            kind: BoardKind::Cram,
            width,
            square: false,
            first_column,
            reciprocal: (1u64 << 16).div_ceil(width as u64),
            mirror,
            transpose,
        }
    }

    /// Crops a shape that is not empty, and turns it so that its rows are the shorter side.
    pub fn fit(kind: BoardKind, shape: Shape) -> (Self, u64) {
        let (columns, bits) = (shape.columns(), shape.bits());
        let rows = bits.trailing_zeros() / columns..bits.ilog2() / columns + 1;
        let row_mask = u64::MAX >> (64 - columns);
        let row = |index: u32| bits >> (index * columns) & row_mask;
        let used = rows.clone().fold(0, |used, index| used | row(index));
        let left = used.trailing_zeros();
        let (height, breadth) = (rows.end - rows.start, used.ilog2() + 1 - left);
        let mut fitted = 0;
        for (index, line) in (0..).zip(rows.map(|index| row(index) >> left)) {
            fitted |= if breadth <= height {
                line << (index * breadth)
            } else {
                (0..breadth).fold(0, |turned, at| turned | (line >> at & 1) << (at * height))
                    << index
            };
        }
        let geometry = Self {
            kind,
            square: breadth == height,
            ..GEOMETRIES[breadth.min(height) as usize - 1]
        };
        (geometry, fitted)
    }

    /// A number for the kind and the width, since the same bits are different games under each.
    pub fn tag(&self) -> usize {
        (self.width as usize - 1) * 2 + usize::from(self.kind == BoardKind::Grid)
    }

    /// The squares with one of `bits` to their left, to their right, above and below.
    #[inline(always)]
    pub fn beside<L: Lanes>(&self, bits: L) -> [L; 4] {
        let edge = L::splat(self.first_column);
        [
            bits.shl(1).without(edge),
            bits.without(edge).shr(1),
            bits.shl(self.width),
            bits.shr(self.width),
        ]
    }

    /// The squares of `bits` that are joined to `seed`.
    #[inline(always)]
    pub fn flood<L: Lanes>(&self, seed: L, bits: L) -> L {
        let [has_left, has_right, ..] = self.beside(bits);
        let (has_left, has_right) = (has_left.and(bits), has_right.and(bits));
        let mut group = seed;
        loop {
            let before = group;
            for _ in 0..2 {
                let sideways = group.shl(1).and(has_left).or(group.shr(1).and(has_right));
                group = group.or(sideways);
                let upright = group.shl(self.width).or(group.shr(self.width));
                group = group.or(upright.and(bits));
            }
            if !group.xor(before).any() {
                return group;
            }
        }
    }

    /// Writes the position that each move leaves, and counts them.
    #[inline]
    pub fn options(&self, bits: u64, list: &mut [u64]) -> usize {
        let [_, right, _, below] = self.beside(bits);
        let mut count = 0;
        let mut add = |mut starts: u64, pattern: u64| {
            while starts != 0 {
                list[count] = bits ^ pattern << starts.trailing_zeros();
                count += 1;
                starts &= starts - 1;
            }
        };
        add(bits & right, 0b11);
        add(bits & below, 1 | 1 << self.width);
        if self.kind == BoardKind::Grid {
            add(bits, 1);
        }
        count
    }

    /// The connected parts of a position.
    pub fn pieces(&self, mut bits: u64) -> impl Iterator<Item = u64> {
        std::iter::from_fn(move || {
            let piece = self.flood(bits.lowest(), bits);
            bits ^= piece;
            (piece != 0).then_some(piece)
        })
    }

    /// Whether a key has nimber 0 with no search, given the corner that came with it.
    #[inline(always)]
    pub fn is_plainly_zero(&self, key: u64, corner: u64) -> bool {
        key == 0 || corner != 0 && self.mirror_wins(key, corner as u32)
    }

    /// The mirror strategy: if a half turn maps a position to itself and no move overlaps its
    /// own image, the second player answers each move with its image, and wins.
    ///
    /// The half turn must be known to map bit `i` of `bits` to bit `corner - i`.
    #[cold]
    fn mirror_wins(&self, bits: u64, corner: u32) -> bool {
        let [_, right, _, below] = self.beside(bits);
        let straddles = |starts: u64, length: u32| {
            let twice = corner.checked_sub(length);
            twice.is_some_and(|twice| twice % 2 == 0 && starts >> (twice / 2) & 1 == 1)
        };
        !(straddles(bits, 0) || straddles(bits & right, 1) || straddles(bits & below, self.width))
    }
}

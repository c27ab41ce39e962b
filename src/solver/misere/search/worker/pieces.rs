//! Turns pieces of a board into trees.
//!
//! Small pieces come in far more shapes than games. In Cram, a row of three squares, a corner of
//! three and a square with all four neighbours each allow one move and no more. They are three
//! keys, but one tree: the Nim pile 1.

use super::{WalkEnd, Walker};
use crate::game::shape::BoardKind;
use crate::solver::board::{BATCH, Geometry, MAX_MOVES, OptionBatch, canonical};
use crate::solver::misere::search::forest::{Id, Members};
use crate::solver::misere::search::memo::SumKey;
use crate::solver::piece_search::{HASH_MULTIPLIER, prefetch};

/// Few enough to stay in the processor's cache.
const MAX_SLOTS: u64 = 1 << 14;

/// Up to this size even the largest piece is made a tree. Beyond it, making the whole tree costs
/// more than it saves.
pub fn small_squares(kind: BoardKind) -> u32 {
    match kind {
        BoardKind::Cram => 12,
        BoardKind::Grid => 9,
    }
}

/// The game of some squares as they lie. An unused slot is valid: no squares, the empty game.
#[derive(Clone, Copy, Default)]
struct PieceSlot {
    squares: u64,
    game: Id,
    tag: u32,
}

/// One thread's recent results, which save splitting and reflecting the same squares again.
#[derive(Default)]
pub struct PieceCache(Vec<PieceSlot>);

impl PieceCache {
    pub fn bytes(&self) -> u64 {
        size_of_val(&self.0[..]) as u64
    }

    pub fn resize(&mut self, bytes: u64) {
        let slots = (bytes / size_of::<PieceSlot>() as u64).clamp(64, MAX_SLOTS) as usize;
        if slots != self.0.len() {
            self.0 = vec![PieceSlot::default(); slots];
        }
    }

    #[inline(always)]
    fn place(&self, squares: u64) -> usize {
        (((squares.wrapping_mul(HASH_MULTIPLIER) >> 32) * self.0.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    pub fn prefetch(&self, squares: u64) {
        prefetch(&self.0, self.place(squares));
    }
}

impl Walker<'_> {
    /// The sum of the trees of all the pieces of these squares.
    #[inline(always)]
    pub fn game_of(&mut self, geometry: &Geometry, squares: u64) -> Result<Id, WalkEnd> {
        let place = self.lists.cache.place(squares);
        let slot = self.lists.cache.0[place];
        if slot.squares == squares && slot.tag == geometry.tag() as u32 {
            return Ok(slot.game);
        }
        let game = self.add_pieces(geometry, squares)?;
        self.lists.cache.0[place] = PieceSlot { squares, game, tag: geometry.tag() as u32 };
        Ok(game)
    }

    #[inline(never)]
    fn add_pieces(&mut self, geometry: &Geometry, squares: u64) -> Result<Id, WalkEnd> {
        let mut trees = Members::new();
        for piece in geometry.pieces(squares) {
            trees.push(self.tree_of(geometry, canonical(geometry, piece).0)?);
        }
        Ok(self.shared.forest.sum(&trees)?)
    }

    /// The tree of one piece, given as its key. Each level of the recursion removes a square.
    #[inline(always)]
    pub fn tree_of(&mut self, geometry: &Geometry, piece: u64) -> Result<Id, WalkEnd> {
        match self.shared.memo.tree(SumKey::of_piece(geometry, piece)) {
            Some(tree) => Ok(tree),
            None if piece == 0 => Ok(Id::EMPTY),
            None => self.build_tree(geometry, piece),
        }
    }

    #[inline(never)]
    fn build_tree(&mut self, geometry: &Geometry, piece: u64) -> Result<Id, WalkEnd> {
        let started = self.positions;
        self.count_position()?;
        let (forest, memo) = (self.shared.forest, self.shared.memo);
        let mut left = [0; MAX_MOVES];
        let count = geometry.options(piece, &mut left);
        let mut options = Vec::with_capacity(count);
        let mut batch = OptionBatch::default();
        for (index, chunk) in left.as_chunks().0[..count.div_ceil(BATCH)].iter().enumerate() {
            (self.shared.kernels.describe)(geometry, chunk, u64::MAX, &mut batch);
            let used = BATCH.min(count - index * BATCH);
            for &key in &batch.key[..used] {
                memo.locate(SumKey::of_piece(geometry, key));
            }
            for at in 0..used {
                let largest = self.tree_of(geometry, batch.key[at])?;
                options.push(forest.sum(&[largest, self.game_of(geometry, batch.rest[at])?])?);
            }
        }
        let tree = forest.game(&mut options)?;
        // Many positions need each tree, so it is kept as if it had been more work.
        let work = (self.positions - started) << 6;
        self.entries += u64::from(memo.add_tree(SumKey::of_piece(geometry, piece), tree, work));
        Ok(tree)
    }
}

//! The search for the nimber of a game that falls into pieces, as boards and graphs do.
//!
//! A position falls into connected *pieces*, whose nimbers combine by nim-sum. The search asks of a
//! piece whether its nimber is a given *goal*, which one option with that nimber refutes. Each
//! option is divided into its largest piece, which is asked in the same way, and the *rest*, which
//! is solved outright. What is proved of a piece is stored under its *key*.
//!
//! For example, is a Grid row of four squares 0? Taking the second square leaves a largest piece of
//! two squares and a rest of one. The rest has nimber 1, so this option is 0 only if the piece of
//! two is 1, and it is not. Taking the middle pair leaves 1 and 1, which is 0. So the row is not 0,
//! and its other options need no search.
//!
//! A game gives its [`PieceRules`]. `driver` finds the memory and the threads, `search` explores,
//! and `memo` holds what it has proved.

mod driver;
mod fact;
mod memo;
mod search;

use super::cache::SolverCache;
pub use driver::{SearchDriver, Unanswered};
pub use fact::{Fact, Nimbers};
pub use memo::{HASH_MULTIPLIER, MemoKey, PieceMemo, TAGS, prefetch};
pub use search::{ANY, Scratch};

/// A piece, and its key in the memo.
#[derive(Clone, Copy)]
pub struct KeyedPiece<B, K> {
    pub bits: B,
    pub key: K,
}

/// An option that the memo could not settle.
#[derive(Clone, Copy)]
pub struct Pending<B, K> {
    /// Its largest piece, and what is known of that.
    pub piece: KeyedPiece<B, K>,
    pub fact: Fact,
    /// Its other pieces, and their nimber if that is known.
    pub rest: B,
    pub rest_nimber: Option<u8>,
}

/// What the search needs to know of a game.
pub trait PieceRules: Sync {
    /// A piece, or several.
    type Bits: Copy + Sync;
    type Key: MemoKey;
    /// What each thread keeps for the rules' own use.
    type Buffers: SolverCache;

    /// How many bits the index of an option may need.
    const INDEX_BITS: u32;

    /// A number below [`TAGS`] that keeps these rules' keys apart from others in the same memo.
    fn tag(&self) -> usize {
        0
    }

    fn size(bits: Self::Bits) -> u32;

    /// The most options that can be pending at once, over every level of one thread's search.
    fn most_pending(&self) -> usize;

    fn pieces(&self, bits: Self::Bits) -> impl Iterator<Item = Self::Bits>;

    /// A piece's key, and what is known of it at a glance.
    fn identify(&self, bits: Self::Bits) -> (Self::Key, Fact);

    /// Whether to solve every option outright when this piece's goal is a large nimber. Otherwise
    /// each smaller nimber is sought in turn, which visits fewer pieces, but each several times.
    fn is_solved_whole(&self, _bits: Self::Bits) -> bool {
        false
    }

    /// Whether to call `study` before this piece is searched.
    fn is_worth_study(_buffers: &mut Self::Buffers, _key: Self::Key) -> bool {
        false
    }

    /// Work on a piece that would cost too much for every option of a scan. It tells what it
    /// learns, and may change the key to one that more pieces share.
    fn study(
        &self,
        _buffers: &mut Self::Buffers,
        _memo: &PieceMemo<Self::Key>,
        _piece: &mut KeyedPiece<Self::Bits, Self::Key>,
    ) -> Fact {
        Fact::default()
    }

    /// Sizes the buffers to suit the memo.
    fn prepare(_buffers: &mut Self::Buffers, _memo: &PieceMemo<Self::Key>) {}

    /// Notes the nimber of a rest.
    fn remember(&self, _buffers: &mut Self::Buffers, _rest: Self::Bits, _nimber: u8) {}

    /// Looks up a piece's options, and gives the nimbers that they are known to have. If `wanted`
    /// is not among them, the options that may yet have it are added to `pending`.
    fn scan(
        &self,
        buffers: &mut Self::Buffers,
        memo: &PieceMemo<Self::Key>,
        bits: Self::Bits,
        wanted: u32,
        pending: &mut Vec<Pending<Self::Bits, Self::Key>>,
    ) -> Nimbers;

    /// Appends an entry for each option: its index in the low `INDEX_BITS`, and above them a guess
    /// at its cost. The cheapest is searched first.
    fn rank(
        &self,
        parent: Self::Bits,
        wanted: u32,
        options: &[Pending<Self::Bits, Self::Key>],
        order: &mut Vec<u32>,
    );
}

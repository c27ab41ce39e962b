//! What the threads of a search share.

use super::fact::Fact;
use super::geometry::Geometry;
use super::kernel::Kernels;
use super::memo::{HASH_MULTIPLIER, PieceMemo};
use crate::solver::control::Control;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// How many claim slots a search with several threads has.
pub const CLAIM_SLOTS: usize = 512;

/// Why a search ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interruption {
    /// By the control, or because another thread has finished.
    Stopped,
    /// The memo should grow.
    MemoFull,
    /// The limit on positions was reached.
    PositionLimit,
    /// Another thread proved this fact, which answers the question at this depth of
    /// `Scratch::path`.
    AnsweredElsewhere(Fact, u8),
}

/// One attempt at a question. Every thread searches from the top, and they share only these fields.
pub struct SharedSearch<'a> {
    pub geometry: &'a Geometry,
    pub kernels: Kernels,
    pub memo: &'a PieceMemo,
    pub control: &'a Control,
    /// Whether to interrupt the search when the memo is full, so that it can grow.
    pub can_grow: bool,
    /// Empty when there is one thread.
    pub claims: &'a [ClaimSlot],
    /// The first result that any thread reached. It ends the others.
    pub result: OnceLock<Result<Option<u32>, Interruption>>,
}

/// Names what some thread is searching. It is only a hint, so races do no harm.
#[derive(Default)]
#[repr(align(64))]
pub struct ClaimSlot(pub AtomicU64);

/// Empties its slot when dropped.
pub struct HeldClaim<'a>(&'a AtomicU64);

impl Drop for HeldClaim<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

impl<'a> SharedSearch<'a> {
    pub fn has_several_threads(&self) -> bool {
        !self.claims.is_empty()
    }

    pub fn is_claimed(&self, key: u64) -> bool {
        self.slot(key).load(Relaxed) == key
    }

    pub fn claim(&self, key: u64) -> HeldClaim<'a> {
        let slot = self.slot(key);
        slot.store(key, Relaxed);
        HeldClaim(slot)
    }

    fn slot(&self, key: u64) -> &'a AtomicU64 {
        let mixed = key.wrapping_mul(HASH_MULTIPLIER) >> (64 - CLAIM_SLOTS.ilog2());
        &self.claims[mixed as usize].0
    }
}

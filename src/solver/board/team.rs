//! What the threads of a search share.

use super::frame::Frame;
use super::kernel::Kernels;
use super::memo::Memo;
use super::search::Break;
use crate::solver::control::Control;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// How many marks a team of several threads has.
pub const MARKS: usize = 512;

/// One attempt at a question. Every thread asks it, and they meet only in these fields.
pub struct Team<'a> {
    pub frame: &'a Frame,
    pub kernels: Kernels,
    pub memo: &'a Memo,
    pub control: &'a Control,
    /// Whether to break off when the memo is crowded.
    pub can_grow: bool,
    /// Empty when there is one thread.
    pub marks: &'a [Mark],
    /// The first result that any thread reached. It ends the others.
    pub result: OnceLock<Result<Option<u32>, Break>>,
}

/// The key of a piece that some thread is searching. It is only a hint, so races do no harm.
#[derive(Default)]
#[repr(align(64))]
pub struct Mark(AtomicU64);

/// Clears its mark when dropped.
pub struct Claim<'a>(&'a AtomicU64);

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

impl<'a> Team<'a> {
    pub fn has_helpers(&self) -> bool {
        !self.marks.is_empty()
    }

    pub fn is_claimed(&self, key: u64) -> bool {
        self.mark(key).load(Relaxed) == key
    }

    pub fn claim(&self, key: u64) -> Claim<'a> {
        let mark = self.mark(key);
        mark.store(key, Relaxed);
        Claim(mark)
    }

    fn mark(&self, key: u64) -> &'a AtomicU64 {
        let mixed = key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - MARKS.ilog2());
        &self.marks[mixed as usize].0
    }
}

//! Runs one search to its end. It grows the memo and starts threads only once the work proves long.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::forest::Forest;
use super::memo::SumMemo;
use super::worker::{SharedAttempt, WalkEnd, Walker, WorkLists};
use crate::machine::threads::with_helpers;
use crate::solver::board::Kernels;
use crate::solver::claims::Claims;
use crate::solver::control::{Halt, WorkBudget};

/// How many positions are searched alone: about a millisecond, or several thread starts.
const SOLO_POSITIONS: u64 = 2048;
/// A thread is started only if its lists can have this much.
const THREAD_BYTES: u64 = 256 << 10;

/// What the trees of a search of a few seconds take.
const TREE_BYTES: u64 = 4 << 20;

/// What the search keeps between questions. It allocates next to nothing until used.
#[derive(Default)]
pub struct Tables {
    pub forest: Forest,
    memo: SumMemo,
    lists: WorkLists,
}

/// What one piece of work may use.
#[derive(Clone, Copy)]
pub struct SearchLimits<'a> {
    pub budget: WorkBudget<'a>,
    /// A piece split off a board stays on the board if it has more squares than this.
    pub tree_squares: u32,
}

impl SearchLimits<'_> {
    /// What is left when this many bytes are held elsewhere.
    pub fn less(self, bytes: u64) -> Self {
        Self { budget: self.budget.less(bytes), ..self }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TaskKind {
    /// Making a tree, which is done on one thread and needs memory mostly for the forest.
    Tree,
    /// A search that gives up after this many positions. With a limit, it stays on one thread.
    Search { positions: u64 },
}

impl Tables {
    pub fn bytes(&self) -> u64 {
        self.forest.bytes() + self.memo.bytes() + self.lists.bytes()
    }

    pub fn forget_memo(&mut self) {
        (self.memo, self.lists) = Default::default();
    }

    /// Runs work on as many threads as prove useful, from the top each time that it breaks off.
    /// The memo and the forest carry over what earlier attempts did.
    pub fn run<T: Copy + Send + Sync>(
        &mut self,
        task: TaskKind,
        limits: SearchLimits,
        work: impl Fn(&mut Walker) -> Result<T, WalkEnd> + Sync,
    ) -> Result<T, WalkEnd> {
        let SearchLimits { budget: budget @ WorkBudget { control, .. }, tree_squares } = limits;
        let free = budget.memory.saturating_sub(self.forest.bytes());
        // A path is no longer than the longest game, and that has a tree for each move.
        let for_lists = (4 * THREAD_BYTES + 2 * self.forest.bytes()).clamp(free / 8, free / 4);
        if self.memo.bytes() > free - for_lists - free / 16 {
            self.forget_memo();
        }
        let wanted =
            if task == TaskKind::Tree { free / 2 } else { TREE_BYTES.clamp(free / 8, free / 3) };
        let for_trees = wanted.min(free - for_lists - self.memo.bytes());
        self.forest.limit = self.forest.bytes() + for_trees;
        let mut room = free - for_trees - for_lists;
        let most_threads = (budget.threads as u64).min(for_lists / THREAD_BYTES).max(1);
        if self.memo.bytes() == 0 {
            let size = self.memo.next_size(room).ok_or(Halt::OutOfMemory { needed: None })?;
            self.memo.grow(size, control)?;
        }
        let (mut threads, mut limit) = match task {
            TaskKind::Tree => (1, u64::MAX),
            TaskKind::Search { positions: u64::MAX } => (1, SOLO_POSITIONS),
            TaskKind::Search { positions } => (1, positions),
        };
        loop {
            control.check()?;
            let next_size = self.memo.next_size(room);
            let shared = SharedAttempt {
                kernels: Kernels::fastest(),
                memo: &self.memo,
                forest: &self.forest,
                control,
                tree_squares,
                can_grow: next_size.is_some(),
                list_bytes: for_lists / threads,
                claims: Claims::new(threads),
                finished: AtomicBool::new(false),
            };
            let first = OnceLock::new();
            let attempt = |lists: &mut WorkLists| {
                let mut worker = Walker::new(&shared, lists, limit);
                let result = work(&mut worker);
                let result = *first.get_or_init(|| result);
                shared.finished.store(true, Relaxed);
                (result, worker.finish())
            };
            let helper = || attempt(&mut WorkLists::default());
            let (result, left) =
                with_helpers(threads as usize, None, helper, || attempt(&mut self.lists));
            limit = left;
            match result {
                Err(WalkEnd::MemoFull) => {
                    if next_size.is_none_or(|size| self.memo.grow(size, control).is_err()) {
                        room = self.memo.bytes();
                    }
                }
                Err(WalkEnd::LimitReached)
                    if task == (TaskKind::Search { positions: u64::MAX }) =>
                {
                    (threads, limit) = (most_threads, u64::MAX);
                }
                // One thread has all the room for lists, so a long path may yet fit.
                Err(WalkEnd::Halt(Halt::OutOfMemory { .. })) if threads > 1 => threads = 1,
                result => {
                    if self.lists.bytes() > THREAD_BYTES.min(for_lists) + self.lists.cache.bytes() {
                        self.lists = WorkLists::default();
                    }
                    return result;
                }
            }
        }
    }
}

//! Other threads ask a slow script about states before the search reaches them.
//!
//! The search keeps its order, its memo and its errors: a thread that meets a fault gives no answer,
//! and the search meets that fault for itself.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

use rustc_hash::FxHashMap;

use super::key::StateKey;
use super::{ScriptAnswer, ask};
use crate::game::ScriptedGame;
use crate::sync::lock;

/// The most states that wait for a thread. The oldest are dropped first.
const MOST_WANTED: usize = 4096;

enum Status {
    Wanted,
    BeingAsked,
    Answered(ScriptAnswer),
}

#[derive(Default)]
struct Queue {
    /// The states to ask about, with the one needed soonest last. Some may no longer be wanted.
    wanted: Vec<StateKey>,
    statuses: FxHashMap<StateKey, Status>,
    /// The memory held by answers that the search has not taken yet.
    bytes: u64,
    is_closed: bool,
}

struct SharedQueue {
    game: ScriptedGame,
    /// No more states are asked about while `Queue::bytes` is this large.
    memory: u64,
    queue: Mutex<Queue>,
    changed: Condvar,
}

type Locked<'a> = MutexGuard<'a, Queue>;

impl SharedQueue {
    /// Answers one wanted state, or else waits until the queue changes.
    fn work_or_wait<'a>(&'a self, mut queue: Locked<'a>) -> Locked<'a> {
        while queue.bytes < self.memory
            && let Some(key) = queue.wanted.pop()
        {
            let Some(status @ Status::Wanted) = queue.statuses.get_mut(&key) else { continue };
            *status = Status::BeingAsked;
            drop(queue);
            let answer = ask(&self.game, &key);
            queue = lock(&self.queue);
            match answer {
                Ok(answer) => {
                    queue.bytes += answer.bytes();
                    queue.statuses.insert(key, Status::Answered(answer));
                }
                Err(_) => {
                    queue.statuses.remove(&key);
                    queue.is_closed = true;
                }
            }
            self.changed.notify_all();
            return queue;
        }
        self.changed.wait(queue).unwrap_or_else(PoisonError::into_inner)
    }
}

/// The threads that work ahead of one search. Dropping this ends them.
pub(super) struct Ahead {
    shared: Arc<SharedQueue>,
    threads: Vec<JoinHandle<()>>,
}

impl Ahead {
    /// Starts up to `threads` threads, or fewer if the game's rules cannot start that many.
    pub fn start(game: &ScriptedGame, threads: usize, memory: u64) -> Self {
        let (queue, changed) = Default::default();
        let shared = Arc::new(SharedQueue { game: game.clone(), memory, queue, changed });
        let spawn = |_| {
            let shared = shared.clone();
            game.rules().spawn(Box::new(move || {
                let mut queue = lock(&shared.queue);
                while !queue.is_closed {
                    queue = shared.work_or_wait(queue);
                }
            }))
        };
        Self { threads: (0..threads).map_while(spawn).collect(), shared }
    }

    pub fn memory(&self) -> u64 {
        lock(&self.shared.queue).bytes
    }

    /// Queues states that will be needed, the soonest first.
    pub fn want(&self, keys: impl Iterator<Item = StateKey>) {
        let keys: Vec<_> = keys.take(MOST_WANTED).collect();
        let queue = &mut *lock(&self.shared.queue);
        for key in keys.into_iter().rev() {
            if let Status::Wanted = queue.statuses.entry(key.clone()).or_insert(Status::Wanted) {
                queue.wanted.push(key);
            }
        }
        if queue.wanted.len() > 2 * MOST_WANTED {
            for key in queue.wanted.drain(..MOST_WANTED) {
                if let Some(Status::Wanted) = queue.statuses.get(&key) {
                    queue.statuses.remove(&key);
                }
            }
        }
        self.shared.changed.notify_all();
    }

    /// The answer for a state, waiting for it if a thread is asking now. `None` means that the
    /// caller must ask the script itself.
    pub fn take(&self, key: &StateKey) -> Option<ScriptAnswer> {
        let mut queue = lock(&self.shared.queue);
        while let Some(Status::BeingAsked) = queue.statuses.get(key) {
            queue = self.shared.work_or_wait(queue);
        }
        let Status::Answered(answer) = queue.statuses.remove(key)? else { return None };
        queue.bytes -= answer.bytes();
        Some(answer)
    }
}

impl Drop for Ahead {
    fn drop(&mut self) {
        lock(&self.shared.queue).is_closed = true;
        self.shared.changed.notify_all();
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}

//! A value with a thread of its own, whose stack is deep enough for scripts.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};

use crate::script::{on_deep_stack, spawn_deep};
use crate::sync::lock;

type BoxedWork = Box<dyn FnOnce() + Send>;

/// Works on its value, and at last drops it, on one long-lived thread. If that thread cannot be
/// started, each job tries for a thread of its own.
pub(super) struct Deep<T: Send + 'static> {
    /// Empty only while this is being dropped.
    value: Arc<Mutex<Option<T>>>,
    /// The thread ends when this is dropped.
    jobs: Sender<BoxedWork>,
}

impl<T: Send + 'static> Deep<T> {
    pub fn new(make: impl FnOnce() -> T + Send + 'static) -> Self {
        let (jobs, queue) = mpsc::channel::<BoxedWork>();
        let serve = move || queue.into_iter().for_each(|job| job());
        let _ = spawn_deep(serve);
        let deep = Self { value: Arc::default(), jobs };
        deep.run(|value| *value = Some(make()));
        deep
    }

    /// Waits for the work. A panic in it is raised again here.
    pub fn with<R: Send + 'static>(
        &mut self,
        work: impl FnOnce(&mut T) -> R + Send + 'static,
    ) -> R {
        self.run(|value| work(value.as_mut().expect("only `drop` takes the value")))
    }

    fn run<R: Send + 'static>(&self, work: impl FnOnce(&mut Option<T>) -> R + Send + 'static) -> R {
        let (done, result) = mpsc::sync_channel(1);
        let value = self.value.clone();
        let job =
            move || drop(done.send(catch_unwind(AssertUnwindSafe(|| work(&mut lock(&value))))));
        if let Err(mpsc::SendError(job)) = self.jobs.send(Box::new(job)) {
            on_deep_stack(job);
        }
        result.recv().expect("every job answers").unwrap_or_else(|panic| resume_unwind(panic))
    }
}

impl<T: Send + 'static> Drop for Deep<T> {
    fn drop(&mut self) {
        self.run(|value| *value = None);
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    #[test]
    fn one_thread_does_all_the_work_and_survives_a_panic() {
        let mut deep = Deep::new(|| thread::current().id());
        assert!(catch_unwind(AssertUnwindSafe(|| deep.with(|_| panic!("on purpose")))).is_err());
        let (first, now) = deep.with(|first| (*first, thread::current().id()));
        assert_eq!(first, now);
        assert_ne!(first, thread::current().id());
    }
}

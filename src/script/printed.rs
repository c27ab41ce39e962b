//! What scripts have printed, up to a limit.

use std::cell::RefCell;

use super::error::HostNote;
use super::guard;
use super::output::{MAX_TEXT, shortened};
use crate::text::printable;

const MAX_LINES: usize = 10_000;
const MAX_BYTES: usize = 1 << 20;

#[derive(Default)]
pub struct Printed {
    lines: Vec<String>,
    bytes: usize,
    dropped: u64,
}

thread_local! {
    static CAPTURED: RefCell<Option<Printed>> = const { RefCell::new(None) };
}

/// Takes the line if this thread's lines are being captured, and says whether they are.
pub(super) fn try_capture(line: &str) -> bool {
    // Only the rules of a game have no dice.
    let is_rules = guard::with_frame(|frame| frame.dice.is_none()).unwrap_or(false);
    CAPTURED.with_borrow_mut(|captured| {
        captured.iter_mut().filter(|_| !is_rules).for_each(|printed| printed.push(line));
        captured.is_some()
    })
}

impl Printed {
    /// Runs work, and keeps to itself what scripts print on this thread. What a game's rules print
    /// is dropped: their answers are shared, so which thread runs them is a matter of chance.
    pub fn capture<T>(work: impl FnOnce() -> T) -> (T, Self) {
        let outer = CAPTURED.replace(Some(Self::default()));
        let _restore = scopeguard::guard(outer, |outer| CAPTURED.set(outer));
        (work(), CAPTURED.take().unwrap_or_default())
    }

    pub fn push(&mut self, line: &str) {
        if self.lines.len() >= MAX_LINES || self.bytes >= MAX_BYTES {
            self.dropped += 1;
        } else {
            let line = printable(&shortened(line, MAX_TEXT));
            self.bytes += line.len();
            self.lines.push(line);
        }
    }

    pub fn lines(&self) -> Vec<String> {
        let note = (self.dropped > 0).then(|| HostNote::Unsaid(self.dropped).to_string());
        self.lines.iter().cloned().chain(note).collect()
    }
}

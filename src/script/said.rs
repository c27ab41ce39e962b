//! What scripts have said and nobody has yet collected.

use super::Note;
use super::output::{MAX_TEXT, shortened};
use crate::text::printable;

const MAX_LINES: usize = 10_000;
const MAX_BYTES: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Said {
    lines: Vec<String>,
    bytes: usize,
    dropped: u64,
}

impl Said {
    pub fn push(&mut self, line: &str) {
        if self.lines.len() >= MAX_LINES || self.bytes >= MAX_BYTES {
            self.dropped += 1;
        } else {
            let line = printable(&shortened(line, MAX_TEXT));
            self.bytes += line.len();
            self.lines.push(line);
        }
    }

    pub fn into_lines(mut self) -> Vec<String> {
        if self.dropped > 0 {
            self.lines.push(Note::Unsaid(self.dropped).to_string());
        }
        self.lines
    }
}

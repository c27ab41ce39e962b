//! Telling a line that was pasted along with the last one from a line that was typed afterwards.
//! The first should wait its turn, while the second may be a move out of turn.

use std::fs::File;
use std::io::Read;
use std::time::{Duration, Instant};

use super::is_waiting;

/// Nobody types a line this soon after the prompt.
const AT_ONCE: Duration = Duration::from_millis(25);

#[derive(Default)]
pub struct Paste {
    /// Was more input waiting in the terminal when the last line ended?
    more_came: bool,
}

impl Paste {
    /// Reads a line, and says whether it came along with the last one.
    pub fn read<T>(&mut self, read: impl FnOnce() -> T) -> (T, bool) {
        let (asked, typed_since, reads) = (Instant::now(), is_waiting(), count_reads());
        let line = read();
        // On Windows the editor reads one key at a time, so the console knows all that is waiting.
        // Elsewhere it reads ahead into a buffer that it does not show. A line from there takes no
        // system call, which Linux can tell exactly, and no time.
        let buffered = match reads.zip(count_reads()) {
            Some((before, after)) if after > before => after == before + 1,
            _ => cfg!(unix) && !typed_since && asked.elapsed() < AT_ONCE,
        };
        (line, std::mem::replace(&mut self.more_came, is_waiting()) || buffered)
    }
}

/// How many reads this thread has made. Asking is one more.
fn count_reads() -> Option<u64> {
    if !cfg!(target_os = "linux") {
        return None;
    }
    let mut buffer = [0; 512];
    let length = File::open("/proc/thread-self/io").ok()?.read(&mut buffer).ok()?;
    let mut lines = str::from_utf8(&buffer[..length]).ok()?.lines();
    lines.find_map(|line| line.strip_prefix("syscr: "))?.parse().ok()
}

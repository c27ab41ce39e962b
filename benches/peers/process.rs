//! Timing a whole process.

use std::io::Read;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

pub struct Run {
    pub seconds: f64,
    pub mebibytes: f64,
    pub output: String,
}

/// `None` if it fails, or is still running at the limit.
#[expect(clippy::zombie_processes, reason = "wait4 reaps it, and gives its peak memory")]
pub fn run(command: &mut Command, limit: Option<Duration>) -> Option<Run> {
    let start = Instant::now();
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (id, mut pipe) = (child.id() as i32, child.stdout.take().unwrap());
    let mut output = String::new();
    std::thread::scope(|scope| {
        let (_reading, done) = mpsc::channel::<()>();
        if let Some(limit) = limit {
            scope.spawn(move || {
                if done.recv_timeout(limit) == Err(mpsc::RecvTimeoutError::Timeout) {
                    child.kill().unwrap();
                }
            });
        }
        pipe.read_to_string(&mut output).unwrap();
    });
    let mut status = 0;
    // SAFETY: `rusage` is plain numbers, both pointers are valid, and `id` is our own child.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        assert_eq!(libc::wait4(id, &mut status, 0, &mut usage), id);
        usage
    };
    let unit = if cfg!(target_os = "macos") { 1 << 20 } else { 1 << 10 };
    let (seconds, mebibytes) =
        (start.elapsed().as_secs_f64(), usage.ru_maxrss as f64 / f64::from(unit));
    (status == 0).then_some(Run { seconds, mebibytes, output })
}

pub fn median(command: &mut Command, times: usize) -> Run {
    let once = |_| run(command, None).unwrap_or_else(|| panic!("{command:?} failed"));
    let mut runs: Vec<_> = (0..times).map(once).collect();
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    runs.swap_remove(times / 2)
}

//! The prompt, and work that takes longer than a moment.

use std::io;
use std::time::Duration;

use super::reply::{Reply, Tone};
use super::text::notation;
use super::words::counted;
use crate::machine::system::STOP_KEY;
use crate::message::Work;
use crate::solver::Progress;

/// It ends in a colon because a screen reader says "greater than".
pub fn prompt(in_code: bool) -> &'static str {
    if in_code { "code: " } else { "nim: " }
}

pub fn work(message: &Work) -> Reply {
    match *message {
        Work::Started { thinking: true } => say!("Computer is thinking."),
        Work::Started { thinking: false } => say!("Working. {STOP_KEY} stops it."),
        Work::Progress { elapsed, progress: done, thinking } => progress(elapsed, done, thinking),
        Work::Queued => say!("That will run when the present work ends. {STOP_KEY} stops both."),
        Work::Dropped(lines) => say!("Dropped {}.", counted(lines, "waiting line")),
        Work::HowToLeave => say!("Type quit to leave."),
    }
}

fn progress(elapsed: Duration, progress: Progress, thinking: bool) -> Reply {
    let time = match elapsed.as_secs() {
        seconds @ ..60 => counted(seconds, "second"),
        seconds => counted(seconds / 60, "minute"),
    };
    let done = match progress {
        Progress { percent: percent @ 1.., .. } => format!(": {percent} percent done"),
        Progress { games: games @ 1.., .. } => format!(": {} played", counted(games, "game")),
        Progress { heap: heap @ 1.., .. } => format!(": up to heap {heap}"),
        Progress { positions: many @ 2_000_000.., .. } => {
            format!(": {} million positions", many / 1_000_000)
        }
        Progress { positions: few @ 1.., .. } => format!(": {}", counted(few, "position")),
        _ => String::new(),
    };
    say!("Still {} after {time}{done}.", if thinking { "thinking" } else { "working" })
}

pub fn cannot_run(error: &io::Error) -> Reply {
    say!("nimvox cannot go on: {}.", notation(error)).toned(Tone::Error)
}

#[cfg(windows)]
pub fn how_to_close() -> Reply {
    say!("Press Enter to close this window.")
}

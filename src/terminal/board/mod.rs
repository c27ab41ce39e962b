//! The board view.

use std::io;

use super::output::Output;
use super::worker::Worker;
use crate::app::Answered;
use crate::reply::Refusal;

/// Runs the view until it is closed, and gives what to say at the prompt then.
pub fn open(_: &Worker, _: &Output) -> io::Result<Answered> {
    Ok(Err(Refusal::NoTerminal))
}

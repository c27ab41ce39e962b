//! A line in, messages out: the command table, its handlers, and the scheduler that runs them.

mod arguments;
mod ask;
mod coach;
mod compete;
mod completion;
mod daily;
mod dialogue;
mod explore;
mod graphs;
mod interpreter;
mod learn;
mod listen;
mod look;
mod misere;
mod people;
mod play;
mod read;
mod records;
mod saves;
mod scheduler;
mod script;
mod sequence;
mod settings;
mod sheet;
mod situation;
mod square;
mod table;
#[cfg(test)]
mod tests;
mod train;
mod two_way;
mod typed;

pub use ask::small_queries;
pub use completion::{completions, file_endings};
pub use interpreter::{Interpreter, Job};
pub use read::{Input, SpeechReader, join_words};
pub use scheduler::{Arrival, BusyAction, MOMENT, Scheduler, busy_key, busy_plans};
pub use table::COMMANDS;

use crate::message::Refusal;
use crate::text::fold;

/// Folded text without the punctuation that dictation adds, unless that is all there is.
fn bare(text: &str) -> String {
    let text = fold(text);
    match text.trim_end_matches(['.', ',', ':', '!', '?']) {
        "" => text,
        bare => bare.into(),
    }
}

/// The arguments do not fit the command. `Command::with_usage` turns this into the command's usage.
const MISUSED: Refusal = Refusal::Arguments(None);

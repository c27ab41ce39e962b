//! The thread that prints what arrives while the prompt is waiting for a line.

use std::io;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread;

use super::input::Printer;
use super::output::{self, Output};
use crate::command::Scheduler;
use crate::message::Refusal;
use crate::render::Reply;
use crate::sync::lock;

/// Whether the prompt is waiting for a line. Only then may this thread collect responses.
#[derive(Clone, Default)]
pub struct AwaitingLine(Arc<(Mutex<bool>, Condvar)>);

impl AwaitingLine {
    pub fn set(&self, is_reading: bool) {
        *lock(&self.0.0) = is_reading;
        self.0.1.notify_all();
    }

    pub fn get(&self) -> bool {
        *lock(&self.0.0)
    }

    /// Waits until the prompt is reading, and keeps it from going on until the work is done.
    fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        let reading = self.0.1.wait_while(lock(&self.0.0), |is_reading| !*is_reading);
        let _reading = reading.unwrap_or_else(PoisonError::into_inner);
        work()
    }
}

/// Ends the program after a spoken `quit`. The prompt cannot, since it is waiting for a key.
fn leave(output: &Output, last_words: &str) -> ! {
    output.voice.close();
    output.speaker.finish();
    #[cfg(unix)]
    let is_on_new_line = super::signals::give_back_for_good();
    #[cfg(not(unix))]
    let is_on_new_line = {
        // A console that refuses has gone away.
        let _ = crossterm::terminal::disable_raw_mode();
        false
    };
    let start = if is_on_new_line || output.json { "" } else { "\n" };
    std::process::exit(output::write(&format!("{start}{last_words}")).is_err().into())
}

pub fn spawn(
    scheduler: Scheduler,
    output: Output,
    reading: AwaitingLine,
    mut print: Printer,
) -> io::Result<()> {
    let deliver = move || {
        loop {
            scheduler.wait_for_response();
            let (mut text, mut heard) = (String::new(), Reply::default());
            reading.during(|| {
                while let Some(response) = scheduler.try_next() {
                    let presented =
                        output.present_with(response, &mut || Err(Refusal::TypeInFull("board")));
                    text += &output.printed(&presented);
                    if presented.quits {
                        leave(&output, &text);
                    }
                    heard += presented.reply;
                }
                if !text.is_empty() {
                    output.speak(&heard);
                    print(text);
                }
            });
        }
    };
    thread::Builder::new().spawn(deliver).map(drop)
}

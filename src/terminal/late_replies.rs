//! The thread that prints what arrives while the prompt is waiting for a line.

use std::io;
use std::sync::Mutex;
use std::thread;

use super::edited_line::EditedLine;
use super::input::show_prompt;
use super::output::{self, Output};
use crate::command::Scheduler;
use crate::message::Refusal;
use crate::render::Reply;
use crate::sync::lock;

/// Whoever holds this collects responses. The prompt lets go of it only while it waits for a line.
pub static COLLECTING: Mutex<()> = Mutex::new(());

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

fn print(text: &str, line: Option<&EditedLine>, json: bool) -> io::Result<()> {
    match line {
        Some(line) => line.print_above(text),
        None if json => output::write(text).and(show_prompt(false, json)),
        None => output::write(&format!("\n{text}")).and(show_prompt(false, json)),
    }
}

/// `line` is the editor's, if there is one.
pub fn spawn(scheduler: Scheduler, output: Output, line: Option<EditedLine>) -> io::Result<()> {
    let deliver = move || {
        loop {
            scheduler.wait_for_response();
            let _collecting = lock(&COLLECTING);
            let (mut text, mut heard) = (String::new(), Reply::default());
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
                // The prompt meets the same failure at its next write, and reports it.
                let _ = print(&text, line.as_ref(), output.json);
            }
        }
    };
    thread::Builder::new().spawn(deliver).map(drop)
}

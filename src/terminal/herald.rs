//! The thread that delivers what arrives while the prompt is waiting for a line.

use std::io;
use std::thread;

use super::input::Printer;
use super::output::{self, Output};
use super::worker::Worker;
use crate::reply::Reply;

/// It has a thread of its own because the editor's printer can block.
pub fn spawn(worker: Worker, output: Output, mut print: Printer) -> io::Result<()> {
    let deliver = move || {
        loop {
            let (mut text, mut heard) = (String::new(), Reply::default());
            for mut outcome in worker.late_outcomes() {
                output.apply(&mut outcome);
                text += &output.render(&outcome);
                heard += outcome.reply;
            }
            let news = output.notices() + output.news();
            if output.json {
                output::aside(&news);
            } else {
                text += &output.text(&news);
            }
            if !text.is_empty() {
                output.speak(&(heard + news));
                print(text);
            }
        }
    };
    thread::Builder::new().spawn(deliver).map(drop)
}

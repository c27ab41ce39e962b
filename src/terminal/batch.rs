//! One given command, or lines that are piped in, run strictly in order.

use std::io;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Once, OnceLock};
use std::thread;
use std::time::Duration;

use super::output::{self, Output};
use crate::app::{App, Options, Watch};
use crate::command::{self, Effect, Input, Outcome};
use crate::reply::Refusal;
use crate::script::STACK;
use crate::speech::{Delivery, Speaker};
use crate::store::settings::Mode;
use crate::text::LineReader;

/// A speech daemon would talk on after Ctrl-C had ended the program.
fn silence_on_interrupt(speaker: &Speaker) {
    static INSTALLED: Once = Once::new();
    let speaker = speaker.clone();
    INSTALLED.call_once(|| {
        // Without the handler Ctrl-C still ends the program.
        let _ = ctrlc::set_handler(move || {
            speaker.silence();
            speaker.finish();
            std::process::exit(130);
        });
    });
}

fn present(output: &Output, mut outcome: Outcome) -> io::Result<Outcome> {
    if outcome.effect == Some(Effect::Speech(Some(Mode::On))) {
        silence_on_interrupt(&output.speaker);
    }
    output.apply(&mut outcome);
    if outcome.effect == Some(Effect::OpenBoard) {
        (outcome.ok, outcome.reply) = (false, Refusal::NoTerminal.reply());
    }
    output::write(&output.render(&outcome))?;
    output.speak(&outcome.reply);
    output::aside(&output.notices());
    Ok(outcome)
}

/// Whether every command succeeded.
fn run_lines(
    app: &mut App,
    output: &Output,
    lines: impl Iterator<Item = io::Result<Input>>,
) -> io::Result<bool> {
    let mut ok = true;
    for line in lines {
        let line = line?;
        app.watch.begin();
        if let Some(outcome) = command::execute(app, &line) {
            let outcome = present(output, outcome)?;
            ok &= outcome.ok;
            if outcome.effect == Some(Effect::Quit) {
                break;
            }
        }
    }
    app.watch.begin();
    let last = command::end_of_input(app).map(|outcome| present(output, outcome)).transpose()?;
    Ok(ok && last.is_none_or(|outcome| outcome.ok))
}

fn work(options: &Options, command: Option<Input>, watch: &OnceLock<Watch>) -> io::Result<bool> {
    let (mut app, notices) = App::start(options);
    let watch = watch.get_or_init(|| app.watch.clone());
    let output = Output::new(app.settings(), options.json, watch, Delivery::Queue, || ());
    if app.settings().speech == Mode::On {
        silence_on_interrupt(&output.speaker);
    }
    output::aside(&notices);
    let result = match command {
        Some(line) => run_lines(&mut app, &output, [Ok(line)].into_iter()),
        None => {
            let mut reader = LineReader::new(io::stdin().lock());
            run_lines(&mut app, &output, std::iter::from_fn(|| reader.line().transpose()))
        }
    };
    if result.is_err() {
        output.speaker.silence();
    }
    output.speaker.finish();
    output::aside(&output.notices());
    // The process is about to end, and freeing a large memo piece by piece would only delay that.
    std::mem::forget(app);
    result
}

/// The work runs on a stack that is deep enough for scripts, while this thread reports progress.
pub fn run(options: &Options, command: Option<Input>) -> io::Result<bool> {
    let watch = Arc::new(OnceLock::new());
    let (done, result) = mpsc::channel();
    let (options, shared) = (options.clone(), watch.clone());
    thread::Builder::new()
        .stack_size(STACK)
        .spawn(move || done.send(work(&options, command, &shared)))?;
    loop {
        match result.recv_timeout(Duration::from_millis(250)) {
            Ok(result) => return result,
            Err(RecvTimeoutError::Disconnected) => return Ok(false),
            Err(RecvTimeoutError::Timeout) => {
                output::aside(&watch.get().and_then(Watch::progress).unwrap_or_default());
            }
        }
    }
}

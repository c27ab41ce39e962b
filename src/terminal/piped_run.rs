//! One given command, or lines that are piped in, run strictly in order.

use std::io;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Once, OnceLock};
use std::time::Duration;

use super::output::{self, Output};
use crate::app::{App, Options};
use crate::command::{Input, Interpreter, Job, Scheduler};
use crate::listen::VoiceInput;
use crate::message::{Occasion, Response};
use crate::render::{self, Reply};
use crate::script::spawn_deep;
use crate::speech::{Delivery, Speaker};
use crate::store::settings::SoundMode;
use crate::text::LineReader;

/// Of the lines that one script prints as they come, this many are spoken too.
const LINES_SPOKEN: usize = 500;

/// A speech daemon would talk on after Ctrl-C had ended the program.
fn silence_on_interrupt(speaker: &Speaker) {
    static INSTALLED: Once = Once::new();
    let speaker = speaker.clone();
    INSTALLED.call_once(|| {
        // Without the handler Ctrl-C still ends the program.
        let _ = ctrlc::set_handler(move || {
            speaker.finish_at_once();
            std::process::exit(130);
        });
    });
}

/// Has a script's lines printed as they come, so that Control C loses none.
fn show_script_lines(app: &App, output: Output) {
    let (published, control) = (app.published.clone(), app.solver.control().clone());
    app.outbox.show_with(move |messages, lines_before| {
        let response = Response { occasion: Occasion::Line, messages, snapshot: published.get() };
        let presented = output.present(response);
        // The reply meets the same failure, and reports it.
        if output::write(&output.printed(&presented)).is_err() {
            control.stop();
        } else if lines_before < LINES_SPOKEN {
            output.speak(&presented.reply);
        } else if lines_before == LINES_SPOKEN {
            output.speaker.say(Reply::REST_UNSPOKEN);
        }
    });
}

struct PipedRun {
    interpreter: Interpreter,
    scheduler: Scheduler,
    output: Output,
    has_failed: bool,
}

impl PipedRun {
    /// Says whether the run should go on.
    fn present_all(&mut self) -> io::Result<bool> {
        if self.interpreter.app.settings().speech == SoundMode::On {
            silence_on_interrupt(&self.output.speaker);
            #[cfg(unix)]
            super::signals::watch(&self.output.speaker)?;
        }
        let mut quits = false;
        while let Some(response) = self.scheduler.try_next() {
            let presented = self.output.present(response);
            if presented.occasion == Occasion::Line {
                output::write(&self.output.printed(&presented))?;
                self.output.speak(&presented.reply);
            } else {
                output::aside(&presented.reply);
            }
            self.has_failed |= presented.refusal.is_some();
            quits |= presented.quits;
        }
        Ok(!quits)
    }

    fn run(&mut self, lines: impl Iterator<Item = io::Result<Input>>) -> io::Result<()> {
        for line in lines.map(Some).chain([None]) {
            let job = match line.transpose()? {
                Some(line) if self.interpreter.is_in_code() => Job::Line(line),
                Some(line) => Job::Line(self.output.voice.fill_empty(line)),
                None => Job::EndOfInput,
            };
            self.scheduler.run_now(job, &mut self.interpreter);
            if !self.present_all()? {
                break;
            }
        }
        Ok(())
    }
}

/// Whether every command succeeded.
fn work(
    options: &Options,
    command: Option<Input>,
    voice: Arc<VoiceInput>,
    shared: &OnceLock<Scheduler>,
) -> io::Result<bool> {
    let interpreter = Interpreter::new(App::start(options));
    let scheduler = shared.get_or_init(|| Scheduler::new(&interpreter.app)).clone();
    let output =
        Output::new(interpreter.app.settings(), options.json, &scheduler, Delivery::Queue, voice);
    output::aside(&output.present(interpreter.respond(Occasion::Notice)).reply);
    if !options.json {
        show_script_lines(&interpreter.app, output.clone());
    }
    let mut piped = PipedRun { interpreter, scheduler, output, has_failed: false };
    // This also prepares for Control C, which may come during the first command's speech.
    piped.present_all()?;
    let result = match command {
        Some(line) => piped.run([Ok(line)].into_iter()),
        None => {
            let mut reader = LineReader::new(io::stdin().lock());
            piped.run(std::iter::from_fn(|| reader.line().transpose()))
        }
    };
    if result.is_err() {
        piped.output.speaker.silence();
        piped.output.sounds.silence();
    }
    piped.output.speaker.finish();
    piped.output.sounds.finish();
    let result = result.and_then(|()| piped.present_all()).map(|_| !piped.has_failed);
    // The process is about to end, and freeing a large memo piece by piece would only delay that.
    std::mem::forget(piped);
    result
}

/// The work runs on a stack that is deep enough for scripts, while this thread reports progress.
pub fn run(options: &Options, command: Option<Input>, voice: Arc<VoiceInput>) -> io::Result<bool> {
    let scheduler = Arc::new(OnceLock::new());
    let (done, result) = mpsc::channel();
    let (options, shared) = (options.clone(), scheduler.clone());
    spawn_deep(move || done.send(work(&options, command, voice, &shared)))?;
    loop {
        match result.recv_timeout(Duration::from_millis(250)) {
            Ok(result) => return result,
            Err(RecvTimeoutError::Disconnected) => return Ok(false),
            Err(RecvTimeoutError::Timeout) => {
                let progress = scheduler.get().and_then(Scheduler::due_progress);
                progress.iter().for_each(|progress| output::aside(&render::work(progress)));
            }
        }
    }
}

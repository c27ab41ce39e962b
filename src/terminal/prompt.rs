//! The prompt: it reads a line, waits a moment for the reply, and stays usable if that takes longer.

use std::io::{self, Write};
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::{Arc, MutexGuard};

use super::input::{self, PromptInput, PromptReader};
use super::late_replies::{self, COLLECTING};
use super::output::{self, Output};
use super::{board, paste::Paste};
use crate::app::Options;
use crate::command::{Arrival, Input, Job, Scheduler};
use crate::listen::VoiceInput;
use crate::message::{Occasion, Refusal, Response, Work};
use crate::render::{self, Reply};
use crate::speech::Delivery;
use crate::sync::lock;

/// It breaks when the player quits.
type Flow = io::Result<ControlFlow<()>>;

struct Prompt {
    scheduler: Scheduler,
    output: Output,
    collecting: Option<MutexGuard<'static, ()>>,
    has_editor: bool,
    /// Printed, and not yet spoken. It is said as one utterance, before the next prompt.
    unspoken: Reply,
}

impl Prompt {
    fn speak(&mut self) {
        self.output.speak(&std::mem::take(&mut self.unspoken));
    }

    fn present(&mut self, response: Response) -> Flow {
        let mut failure = Ok(());
        let presented = self.output.present_with(response, &mut || {
            let closed = self.has_editor.then(|| board::open(&self.scheduler, &self.output));
            let closed =
                closed.and_then(|closed| closed.map_err(|error| failure = Err(error)).ok());
            closed.unwrap_or(Err(Refusal::NoTerminal))
        });
        failure?;
        output::write(&self.output.printed(&presented))?;
        self.unspoken += presented.reply;
        if presented.occasion == Occasion::News && self.scheduler.is_working() {
            self.speak();
        }
        Ok(if presented.quits { Break(()) } else { Continue(()) })
    }

    /// Presents responses for as long as they are worth waiting for.
    fn present_all(&mut self) -> Flow {
        while let Some(response) = self.scheduler.next_before_prompt() {
            if self.present(response)?.is_break() {
                return Ok(Break(()));
            }
        }
        Ok(Continue(()))
    }

    fn run_lines(&mut self, lines: Vec<Input>, arrival: Arrival) -> Flow {
        let arrival = if lines.len() == 1 { arrival } else { Arrival::InOrder };
        for line in lines {
            self.scheduler.submit(line, arrival);
            if self.present_all()?.is_break() {
                return Ok(Break(()));
            }
        }
        Ok(Continue(()))
    }

    fn converse(&mut self, reader: &mut PromptReader) -> io::Result<()> {
        let (mut interrupted, mut unbroken, mut paste) = (false, false, Paste::default());
        loop {
            self.speak();
            self.collecting = None;
            let (typed, came_along) = paste.read(|| reader.read(self.scheduler.is_in_code()));
            self.collecting = Some(lock(&COLLECTING));
            // A paste that starts during the work is no part of the line that began it.
            let is_ahead = came_along && unbroken;
            unbroken = is_ahead || !self.scheduler.is_working();
            self.output.speaker.silence();
            let again =
                std::mem::replace(&mut interrupted, matches!(typed, Ok(PromptInput::Interrupt)));
            let flow = match typed? {
                PromptInput::Lines(mut lines) => {
                    reader.remember(&lines).unwrap_or_else(|error| self.scheduler.report(error));
                    // An empty line in a paste, or in code, asks for nothing.
                    if lines.len() == 1 && !came_along && !self.scheduler.is_in_code() {
                        lines[0] = self.output.voice.fill_empty(lines[0].clone());
                    }
                    let arrival = if is_ahead { Arrival::TypedAhead } else { Arrival::Typed };
                    self.run_lines(lines, arrival)?
                }
                PromptInput::Interrupt => {
                    self.output.sounds.silence();
                    let has_closed = self.output.close_microphone(&self.scheduler);
                    if again && !has_closed && !self.scheduler.is_working() {
                        self.scheduler.notify(Work::HowToLeave);
                    }
                    self.scheduler.interrupt();
                    self.present_all()?
                }
                PromptInput::End => {
                    if !is_ahead {
                        self.scheduler.abandon_work();
                    }
                    self.scheduler.queue(Job::EndOfInput);
                    return self.present_all().map(drop);
                }
            };
            if flow.is_break() {
                return Ok(());
            }
        }
    }

    /// Outside the editor, Ctrl-C is a signal.
    fn handle_interrupts(&self) -> io::Result<()> {
        let (scheduler, output) = (self.scheduler.clone(), self.output.clone());
        let has_editor = self.has_editor;
        let handler = move || {
            output.speaker.silence();
            let was_working = scheduler.is_working();
            let has_closed = output.close_microphone(&scheduler);
            scheduler.interrupt();
            if !has_editor && !was_working && !has_closed && COLLECTING.try_lock().is_ok() {
                // The terminal has thrown the line away. A failure here shows at the next reply.
                let _ = io::stderr().write_all(b"\n");
                let _ = input::show_prompt(false, output.json);
            }
        };
        ctrlc::set_handler(handler).map_err(io::Error::other)
    }
}

pub fn run(options: Options, plain: bool, voice: Arc<VoiceInput>) -> io::Result<()> {
    let (json, home) = (options.json, options.home.clone());
    let (scheduler, settings, greeting) = Scheduler::spawn(options)?;
    let output = Output::new(&settings, json, &scheduler, Delivery::Interrupt, voice);
    #[cfg(unix)]
    super::signals::watch(&output.speaker)?;
    let editor =
        (!plain && !json && output::is_capable()).then(|| PromptReader::editor(&output, home));
    let mut reader = editor.and_then(Result::ok).unwrap_or_else(|| PromptReader::plain(json));
    reader.read_history().unwrap_or_else(|error| scheduler.report(error));
    let collecting = Some(lock(&COLLECTING));
    late_replies::spawn(scheduler.clone(), output.clone(), reader.edited_line())?;

    let has_editor = matches!(reader, PromptReader::Editor { .. });
    #[cfg(unix)]
    let _modes = has_editor.then(super::signals::take_for_editor);
    let mut prompt =
        Prompt { scheduler, output, collecting, has_editor, unspoken: Reply::default() };
    prompt.handle_interrupts()?;
    let guess = render::quiet_on_a_guess();
    if prompt.output.speaker.say_despite_a_guess(&guess.speech()) {
        output::aside(&guess);
    }
    let result = prompt.present(greeting).and_then(|_| {
        prompt.scheduler.queue(Job::LetOpponentMove);
        prompt.present_all()
    });
    let result = result.and_then(|_| prompt.converse(&mut reader));
    prompt.output.voice.close();
    prompt.output.speaker.finish();
    // No late reply may follow the last one.
    std::mem::forget(prompt.collecting);
    result
}

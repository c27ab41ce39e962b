//! The prompt: it reads a line, waits a moment for the reply, and stays usable if that takes longer.

use std::io::{self, Write};
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use super::input::{self, Reader, Typed};
use super::output::{self, Output};
use super::paste::Paste;
use super::worker::{Job, Next, Worker};
use super::{board, herald};
use crate::app::Options;
use crate::command::{self, Effect, Input, Meanwhile, Outcome};
use crate::reply::{Refusal, Reply, waiting};
use crate::speech::Delivery;

/// How often work is looked at while the prompt waits for it.
const TICK: Duration = Duration::from_millis(20);

type Flow = io::Result<ControlFlow<()>>;

struct Prompt {
    worker: Worker,
    output: Output,
    has_editor: bool,
    /// Printed, and not yet spoken. It is said as one utterance, before the next prompt.
    unspoken: Reply,
}

impl Prompt {
    fn remark(&mut self, reply: Reply) -> io::Result<()> {
        if self.output.json {
            output::aside(&reply);
        } else {
            output::write(&self.output.text(&reply))?;
        }
        self.unspoken += reply;
        Ok(())
    }

    fn speak(&mut self) {
        let reply = std::mem::take(&mut self.unspoken);
        if !reply.lines().is_empty() {
            self.output.speak(&reply);
        }
    }

    fn present(&mut self, mut outcome: Outcome) -> Flow {
        self.output.apply(&mut outcome);
        if outcome.effect == Some(Effect::OpenBoard) {
            let closed = match self.has_editor {
                true => board::open(&self.worker, &self.output)?,
                false => Err(Refusal::NoTerminal),
            };
            outcome.ok = closed.is_ok();
            outcome.reply =
                self.worker.watch.deliver(closed.unwrap_or_else(|refusal| refusal.reply()));
        }
        output::write(&self.output.render(&outcome))?;
        self.unspoken += outcome.reply;
        Ok(if outcome.effect == Some(Effect::Quit) { Break(()) } else { Continue(()) })
    }

    /// Presents outcomes as they come. Work that outlasts a moment is announced, and is left to
    /// the herald unless `to_the_end`.
    fn listen(&mut self, mut to_the_end: bool) -> Flow {
        loop {
            match self.worker.next(TICK) {
                Next::Idle => return Ok(Continue(())),
                Next::Done(outcome) => {
                    // Work that the board leaves behind must not hold up the prompt.
                    to_the_end &= outcome.effect != Some(Effect::OpenBoard);
                    if self.present(*outcome)?.is_break() {
                        return Ok(Break(()));
                    }
                }
                Next::Busy => {
                    self.remark(self.output.news())?;
                    if self.worker.watch.is_slow() {
                        self.speak();
                        if !to_the_end {
                            return Ok(Continue(()));
                        }
                    }
                }
            }
        }
    }

    /// Stops slow work because something else is wanted, which makes its "stopped" needless.
    /// Waiting lines that are quick, such as a save, still run.
    fn abandon(&mut self) -> io::Result<()> {
        loop {
            match self.worker.next(TICK) {
                Next::Done(outcome) if self.output.json || !outcome.stopped => {
                    let _ = self.present(*outcome)?;
                }
                Next::Done(_) => {}
                Next::Busy => {
                    self.remark(self.output.news())?;
                    self.worker.watch.stop_if_slow();
                }
                Next::Idle => return Ok(()),
            }
        }
    }

    fn run_in_order(&mut self, lines: Vec<Input>) -> Flow {
        for line in lines {
            // Such a line needs this thread when its turn comes.
            let leaves = line.as_deref().is_ok_and(command::leaves_prompt);
            self.worker.submit(Job::Line(line));
            if leaves && self.listen(true)?.is_break() {
                return Ok(Break(()));
            }
        }
        self.listen(false)
    }

    /// `follows` is set if the lines were pasted along with those before them.
    fn take(&mut self, lines: Vec<Input>, follows: bool) -> Flow {
        let [line] = &lines[..] else { return self.run_in_order(lines) };
        if !self.worker.is_busy() {
            return self.run_in_order(lines);
        }
        let leaves = line.as_deref().is_ok_and(command::leaves_prompt);
        if follows
            && (self.worker.has_waiting_lines()
                || !line.as_deref().is_ok_and(command::only_listens))
        {
            if leaves {
                return self.run_in_order(lines);
            }
            self.worker.submit(Job::Line(line.clone()));
            return Ok(Continue(()));
        }
        match command::meanwhile(&self.worker.watch, line) {
            Meanwhile::Ignore => Ok(Continue(())),
            Meanwhile::Answer(outcome) => self.present(*outcome),
            Meanwhile::Interrupt => {
                self.abandon()?;
                self.worker.submit(Job::Line(line.clone()));
                if !leaves {
                    // If the line turns out to change nothing, the opponent thinks on.
                    self.worker.submit(Job::Proceed);
                }
                self.listen(leaves)
            }
            Meanwhile::Wait if leaves => self.run_in_order(lines),
            Meanwhile::Wait => {
                self.worker.submit(Job::Line(line.clone()));
                self.remark(waiting::queued()).map(Continue)
            }
        }
    }

    fn interrupt(&mut self, again: bool) -> Flow {
        let (was_busy, dropped) = (self.worker.is_busy(), self.worker.stop());
        self.worker.submit(Job::ForgetCode);
        let flow = self.listen(false)?;
        self.remark(waiting::dropped(dropped))?;
        if again && !was_busy {
            output::write(&self.output.text(&waiting::how_to_leave()))?;
        }
        Ok(flow)
    }

    fn converse(&mut self, reader: &mut Reader, reading: &AtomicBool) -> io::Result<()> {
        let (mut interrupted, mut unbroken, mut paste) = (false, false, Paste::default());
        loop {
            self.remark(self.output.notices())?;
            self.speak();
            self.worker.set_away(true);
            reading.store(true, SeqCst);
            let (typed, came_along) = paste.read(|| reader.read(self.worker.in_code()));
            // A paste that starts during the work is no part of the line that began it.
            let follows = came_along && unbroken;
            unbroken = follows || !self.worker.is_busy();
            reading.store(false, SeqCst);
            self.worker.set_away(false);
            self.output.speaker.silence();
            let again = std::mem::replace(&mut interrupted, matches!(typed, Ok(Typed::Interrupt)));
            let flow = match typed? {
                Typed::Lines(lines) => {
                    reader.remember(&lines);
                    self.take(lines, follows)?
                }
                Typed::Interrupt => self.interrupt(again)?,
                Typed::End => {
                    if !follows {
                        self.abandon()?;
                    }
                    self.worker.submit(Job::EndOfInput);
                    return self.listen(true).map(drop);
                }
            };
            if flow.is_break() {
                return Ok(());
            }
        }
    }
}

/// Outside the editor, Ctrl-C is a signal.
fn handle_interrupts(prompt: &Prompt, reading: Arc<AtomicBool>) -> io::Result<()> {
    let (worker, output, has_editor) =
        (prompt.worker.clone(), prompt.output.clone(), prompt.has_editor);
    let handler = move || {
        output.speaker.silence();
        let was_busy = worker.is_busy();
        worker.stop();
        worker.submit(Job::ForgetCode);
        if !has_editor && !was_busy && reading.load(SeqCst) {
            // The terminal has thrown the line away. A failure here shows at the next reply.
            let _ =
                io::stderr().write_all(b"\n").and_then(|()| input::show_prompt(false, output.json));
        }
    };
    ctrlc::set_handler(handler).map_err(io::Error::other)
}

pub fn run(options: Options, plain: bool) -> io::Result<()> {
    let (json, home) = (options.json, options.home.clone());
    let (worker, settings, greeting) = Worker::spawn(options)?;
    let herald = worker.clone();
    let output = Output::new(&settings, json, &worker.watch, Delivery::Interrupt, move || {
        herald.wake_herald()
    });
    let editor = (!plain && !json && output::is_capable())
        .then(|| Reader::editor(&output.speaker, home.as_ref()));
    let (mut reader, printer) = editor.and_then(Result::ok).unwrap_or_else(|| Reader::plain(json));
    herald::spawn(worker.clone(), output.clone(), printer)?;

    let has_editor = matches!(reader, Reader::Editor { .. });
    let mut prompt = Prompt { worker, output, has_editor, unspoken: Reply::default() };
    let reading = Arc::new(AtomicBool::new(false));
    handle_interrupts(&prompt, reading.clone())?;
    prompt.worker.submit(Job::Proceed);
    let result = prompt.remark(greeting).and_then(|()| prompt.listen(false));
    let result = result.and_then(|_| prompt.converse(&mut reader, &reading));
    prompt.output.speaker.finish();
    result
}

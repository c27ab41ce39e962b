//! Running one job to its end.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::read::{Input, Line, read};
use super::{ask, dialogue, script};
use crate::app::{App, CommandResult};
use crate::english::{Arguments, Request};
use crate::message::listen::{ListenFault, Spoken};
use crate::message::{Activity, Occasion, Query, Refusal, Response, Work};
use crate::script::{is_unfinished, on_stack_for};
use crate::text::{MAX_LINE, check_line};

/// Unfinished code is parsed again after each line, so longer code belongs in a file.
const MAX_CODE_LINES: usize = 1000;

pub enum Job {
    /// It is read when its turn comes, since the work before it may change what it means.
    Line(Input),
    /// A line that had nothing to wait for, and so has been read.
    Read(Box<Line>),
    /// What `listen always` has heard.
    Heard(Result<Spoken, ListenFault>),
    Query(Query),
    /// Lets the opponent move, if it is its turn.
    LetOpponentMove,
    /// After Control C: forgets unfinished code and any question, and says how many lines were dropped.
    Cancel {
        dropped: usize,
    },
    /// Runs what is left of unfinished code, so that its error is heard.
    EndOfInput,
}

pub struct Interpreter {
    pub app: App,
    /// The lines so far of an unfinished `eval`.
    code: Option<String>,
}

impl Interpreter {
    pub fn new(app: App) -> Self {
        Self { app, code: None }
    }

    pub fn is_in_code(&self) -> bool {
        self.code.is_some()
    }

    /// All that is in the outbox.
    pub fn respond(&self, occasion: Occasion) -> Response {
        Response { occasion, messages: self.app.outbox.take(), snapshot: self.app.published.get() }
    }

    /// Blank lines, comments and unfinished code have no response.
    pub fn run(&mut self, job: Job) -> Option<Response> {
        let occasion = match job {
            Job::Query(query) => Occasion::Query(query),
            Job::Cancel { .. } => Occasion::Notice,
            _ => Occasion::Line,
        };
        // One deep stack for the whole job, so that no call of a script needs a thread of its own.
        let memory = self.app.settings().script.memory;
        let result = on_stack_for(memory, || catch_unwind(AssertUnwindSafe(|| self.dispatch(job))));
        self.app.published.set_activity(Activity::Idle);
        if let Err(refusal) = result.unwrap_or(Some(Err(Refusal::Internal)))? {
            self.app.send(refusal);
        }
        Some(self.respond(occasion))
    }

    fn dispatch(&mut self, job: Job) -> Option<CommandResult> {
        let app = &mut self.app;
        match job {
            Job::Line(input) => self.line(&input),
            Job::Read(line) => self.carry_out(*line),
            Job::Heard(spoken) => {
                Some(spoken.map_err(Refusal::from).and_then(|spoken| dialogue::obey(app, spoken)))
            }
            Job::Query(Query::Nimber) => Some(ask::nimber(app, &Arguments::default())),
            Job::Query(Query::Moves) => Some(ask::moves(app, &Arguments::default())),
            Job::Query(Query::Maximal) => Some(ask::maximal(app, &Arguments::default())),
            Job::LetOpponentMove => {
                (app.exploration().is_none() && app.game().awaits_policy()).then(|| app.proceed())
            }
            Job::Cancel { dropped } => {
                self.code = None;
                app.published.set_question(None);
                (dropped > 0).then(|| app.reply(Work::Dropped(dropped)))
            }
            Job::EndOfInput => {
                app.store_before_leaving();
                self.code.take().map(|code| script::run_code(app, &code))
            }
        }
    }

    fn line(&mut self, input: &Input) -> Option<CommandResult> {
        if let (Some(code), Ok(line)) = (self.code.take(), input) {
            return self.more_code(code, line);
        }
        self.carry_out(read(input, &self.app.published.get()))
    }

    fn carry_out(&mut self, line: Line) -> Option<CommandResult> {
        match &line {
            Line::Blank => None,
            Line::Request(Request::Command("eval", arguments))
                if let Some(code) = arguments.word() =>
            {
                self.app.published.set_question(None);
                self.run_if_finished(code.into())
            }
            _ => Some(dialogue::run(&mut self.app, line)),
        }
    }

    fn more_code(&mut self, code: String, line: &str) -> Option<CommandResult> {
        if let Err(error) = check_line(line) {
            return Some(Err(Refusal::Line(error)));
        }
        if code.lines().count() >= MAX_CODE_LINES || code.len() + line.len() >= MAX_LINE {
            return Some(Err(Refusal::CodeTooLong));
        }
        self.run_if_finished(format!("{code}\n{line}"))
    }

    fn run_if_finished(&mut self, code: String) -> Option<CommandResult> {
        if is_unfinished(&code) {
            self.code = Some(code);
            return None;
        }
        Some(script::run_code(&mut self.app, &code))
    }
}

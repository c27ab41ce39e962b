//! The scheduler's rules, as plain state that is told the time.

use std::collections::VecDeque;
use std::time::Duration;

use super::busy::{BusyAction, only_looks, takes_terminal, while_busy};
use crate::app::{App, Outbox, SharedSnapshot};
use crate::command::interpreter::Job;
use crate::command::read::{Input, Line, read};
use crate::machine::clock::Instant;
use crate::message::listen::{Confidence, ListenFault, Listening, Spoken};
use crate::message::{Activity, Message, Occasion, Response, Snapshot, Work};
use crate::solver::Control;

/// Work that ends within this time is answered before the next prompt.
pub const MOMENT: Duration = Duration::from_millis(300);
/// A query that ends within this time is drawn at once. Waiting longer would hold up the keys.
const QUERY_WAIT: Duration = Duration::from_millis(50);
/// How long a query may take.
pub const QUERY_LIMIT: Duration = Duration::from_secs(5);
const FIRST_PROGRESS: Duration = Duration::from_secs(5);

/// How a line came, which matters only while other work is running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// The player knew of the work, so the command's own rule applies.
    Typed,
    /// It was typed or pasted before the work was heard of. It waits its turn in silence, unless
    /// it only looks and no line is ahead of it.
    TypedAhead,
    /// It is one of a batch, and waits its turn. Only `board` never does.
    InOrder,
}

#[derive(Clone, Copy)]
struct Traits {
    is_query: bool,
    /// Nothing more should be read until it has run.
    takes_terminal: bool,
    /// Something else is wanted, so it is stopped as soon as it proves slow.
    is_abandoned: bool,
}

struct Running {
    traits: Traits,
    since: Instant,
    /// When the player should get the keyboard back.
    awaited_until: Instant,
    is_announced: bool,
    has_listened: bool,
    /// When progress is next due, from `since`.
    progress_due: Duration,
}

pub struct Schedule {
    waiting: VecDeque<(Job, Traits)>,
    running: Option<Running>,
    pub responses: VecDeque<Response>,
    pub is_in_code: bool,
    /// A program reads one whole reply for each line, so none is sent in parts or left out.
    pub whole_replies: bool,
    control: Control,
    pub outbox: Outbox,
    published: SharedSnapshot,
}

impl Schedule {
    pub fn new(app: &App) -> Self {
        Self {
            waiting: VecDeque::new(),
            running: None,
            responses: VecDeque::new(),
            is_in_code: false,
            whole_replies: app.wants_data,
            control: app.solver.control().clone(),
            outbox: app.outbox.clone(),
            published: app.published.clone(),
        }
    }

    fn jobs(&self) -> impl Iterator<Item = Traits> {
        let running = self.running.iter().map(|running| running.traits);
        running.chain(self.waiting.iter().map(|(_, traits)| *traits))
    }

    pub fn has_job(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub fn is_busy(&self) -> bool {
        self.jobs().next().is_some()
    }

    pub fn is_working(&self) -> bool {
        self.jobs().any(|job| !job.is_query)
    }

    pub fn is_worth_waiting_for(&self, now: Instant) -> bool {
        self.running.as_ref().map_or(self.has_job(), |running| now < running.awaited_until)
            || self.jobs().any(|job| job.takes_terminal)
    }

    pub fn snapshot(&self) -> Snapshot {
        let mut snapshot = self.published.get();
        if snapshot.activity == Activity::Idle && self.is_working() {
            snapshot.activity = Activity::Command;
        }
        snapshot
    }

    pub fn announce(&mut self, occasion: Occasion, messages: Vec<Message>) {
        self.responses.push_back(Response { occasion, messages, snapshot: self.snapshot() });
    }

    pub fn queue(&mut self, job: Job) {
        let takes_terminal = matches!(job, Job::EndOfInput);
        self.push(job, takes_terminal);
    }

    fn push(&mut self, job: Job, takes_terminal: bool) {
        let is_query = matches!(job, Job::Query(_));
        self.waiting.push_back((job, Traits { is_query, takes_terminal, is_abandoned: false }));
    }

    pub fn submit(&mut self, input: Input, arrival: Arrival, now: Instant) {
        self.drop_queries();
        let state = self.snapshot();
        let line = read(&input, &state);
        let (is_last, only_looks) = (takes_terminal(&line, &state), only_looks(&line, &state));
        if !self.is_working() {
            let job = if self.is_in_code { Job::Line(input) } else { Job::Read(Box::new(line)) };
            return self.push(job, is_last);
        }
        let waits_in_silence = match arrival {
            // The keyboard would wait with `board`, for as long as the work took.
            _ if is_last && only_looks => false,
            Arrival::Typed => false,
            Arrival::TypedAhead => self.waiting_lines() > 0 || !only_looks,
            Arrival::InOrder => true,
        };
        if waits_in_silence {
            return self.push(Job::Line(input), is_last);
        }
        match while_busy(&line, &state) {
            BusyAction::Ignore => {}
            BusyAction::Answer(answer) => self.announce(Occasion::Line, vec![*answer]),
            BusyAction::Wait if !self.is_listening() => self.queue_aloud(Job::Line(input), is_last),
            // Whoever types a line is not going to say one.
            BusyAction::Wait | BusyAction::StopTheWork => {
                self.replace_work(Job::Line(input), is_last, now);
            }
        }
    }

    /// For what is heard with no `listen` to wait for it. The rules are those of a typed line.
    pub fn submit_heard(&mut self, heard: Result<Spoken, ListenFault>, now: Instant) {
        self.drop_queries();
        if !self.is_working() {
            return self.queue(Job::Heard(heard));
        }
        let refusal = |fault: ListenFault| vec![Message::Refused(fault.into())];
        let spoken = match heard {
            // A question that waited for the work would come too late to make sense.
            Ok(Spoken { request, confidence: Confidence::Doubtful }) => {
                return self.announce(
                    Occasion::Line,
                    refusal(ListenFault::NotUnderstood(request.to_string())),
                );
            }
            Ok(spoken) => spoken,
            Err(fault) => return self.announce(Occasion::Line, refusal(fault)),
        };
        match while_busy(&Line::Request(spoken.request.clone()), &self.snapshot()) {
            BusyAction::Ignore => {}
            BusyAction::Answer(answer) => {
                self.announce(Occasion::Line, vec![Listening::Heard(spoken).into(), *answer]);
            }
            BusyAction::Wait => self.queue_aloud(Job::Heard(Ok(spoken)), false),
            BusyAction::StopTheWork => self.replace_work(Job::Heard(Ok(spoken)), false, now),
        }
    }

    fn queue_aloud(&mut self, job: Job, is_last: bool) {
        self.push(job, is_last);
        self.announce(Occasion::Notice, vec![Work::Queued.into()]);
    }

    fn replace_work(&mut self, job: Job, is_last: bool, now: Instant) {
        self.abandon_work(now);
        self.push(job, is_last);
        if !is_last {
            // If the line turns out to change nothing, the opponent thinks on.
            self.queue(Job::LetOpponentMove);
        }
    }

    fn is_listening(&self) -> bool {
        self.published.activity() == Activity::Listening
    }

    /// Is a job listening, or has it only just heard its line?
    pub fn is_hearing(&self, now: Instant) -> bool {
        let is_fresh = |running: &Running| running.has_listened && now < running.since + MOMENT;
        self.running.as_ref().is_some_and(is_fresh)
    }

    /// Listening is not slow work, so a job's time counts from when it has heard its line.
    fn leave_out_listening(&mut self, now: Instant) {
        let is_listening = self.is_listening();
        if let Some(running) = self.running.as_mut().filter(|job| !job.traits.is_abandoned)
            && is_listening
        {
            (running.since, running.has_listened) = (now, true);
        }
    }

    fn waiting_lines(&self) -> usize {
        self.waiting
            .iter()
            .filter(|(job, _)| matches!(job, Job::Line(_) | Job::Read(_) | Job::Heard(_)))
            .count()
    }

    pub fn drop_queries(&mut self) {
        self.waiting.retain(|(_, traits)| !traits.is_query);
        if let Some(running) = self.running.as_mut().filter(|running| running.traits.is_query) {
            running.traits.is_abandoned = true;
            running.awaited_until = running.since + QUERY_LIMIT;
            self.control.stop();
        }
    }

    pub fn abandon_work(&mut self, now: Instant) {
        self.waiting.iter_mut().for_each(|(_, traits)| traits.is_abandoned = true);
        if let Some(running) = &mut self.running {
            running.traits.is_abandoned = true;
            running.awaited_until = now + 2 * MOMENT;
        }
    }

    pub fn interrupt(&mut self, now: Instant) {
        self.control.stop();
        if let Some(running) = &mut self.running {
            running.awaited_until = now + MOMENT;
        }
        let dropped = self.waiting_lines();
        self.waiting.clear();
        self.queue(Job::Cancel { dropped });
    }

    /// Takes the next job. No earlier stop applies to it.
    pub fn begin(&mut self, now: Instant) -> Option<Job> {
        let (job, traits) = self.waiting.pop_front()?;
        self.control.reset();
        let wait = match traits {
            Traits { is_query: true, .. } => QUERY_WAIT,
            Traits { is_abandoned: true, .. } => 2 * MOMENT,
            _ => MOMENT,
        };
        self.running = Some(Running {
            traits,
            since: now,
            awaited_until: now + wait,
            is_announced: false,
            has_listened: false,
            progress_due: FIRST_PROGRESS,
        });
        Some(job)
    }

    pub fn finish(&mut self, response: Option<Response>, is_in_code: bool) {
        let is_abandoned = self.running.take().is_some_and(|running| running.traits.is_abandoned);
        self.is_in_code = is_in_code;
        let Some(mut response) = response else { return };
        if is_abandoned && !self.whole_replies {
            // The player asked for something else, and need not hear that this was stopped.
            response.messages.pop_if(|last| matches!(last, Message::Refused(why) if why.is_stop()));
            if response.messages.is_empty() {
                return;
            }
        }
        self.responses.push_back(response);
    }

    /// After 5 and 15 seconds, then each minute.
    pub fn due_progress(&mut self, now: Instant) -> Option<Work> {
        self.leave_out_listening(now);
        let running = self.running.as_mut()?;
        let elapsed =
            Some(now - running.since).filter(|&elapsed| elapsed >= running.progress_due)?;
        running.progress_due = Duration::from_secs(match elapsed.as_secs() {
            ..15 => 15,
            seconds => (seconds / 60 + 1) * 60,
        });
        let thinking = self.published.get().is_thinking();
        Some(Work::Progress { elapsed, progress: self.control.progress(), thinking })
    }

    /// Does whatever has fallen due: stops work that is not wanted, or gives word of slow work.
    pub fn keep_time(&mut self, now: Instant) {
        self.leave_out_listening(now);
        let Some(running) = &mut self.running else { return };
        let (elapsed, Traits { is_query, is_abandoned, .. }) =
            (now - running.since, running.traits);
        if is_query || is_abandoned {
            if elapsed >= if is_abandoned { MOMENT } else { QUERY_LIMIT } {
                self.control.stop();
            }
            return;
        }
        let news = if elapsed >= MOMENT && !std::mem::replace(&mut running.is_announced, true) {
            Some(Work::Started { thinking: self.published.get().is_thinking() })
        } else {
            self.due_progress(now)
        };
        if let Some(news) = news {
            let mut messages = if self.whole_replies { Vec::new() } else { self.outbox.take() };
            messages.push(news.into());
            self.announce(Occasion::News, messages);
        }
    }
}

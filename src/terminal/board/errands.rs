//! The view's lines on their way through the worker. They go one at a time, so that each outcome
//! is known for what it answers, and a query that nobody asked for gives way to all else.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::lists::Query;
use crate::app::MOMENT;
use crate::command::{self, Meanwhile, Outcome};
use crate::reply::{Reply, waiting};
use crate::terminal::output::Output;
use crate::terminal::worker::{Job, Next, Worker};

/// A query that ends within this time is drawn at once. Waiting longer would hold up the keys.
const BLINK: Duration = Duration::from_millis(50);
/// How long a query that nobody asked for may take.
const PATIENCE: Duration = Duration::from_secs(5);

enum Errand {
    Line(String),
    /// `last` is the reply that `repeat` should still give afterwards.
    Query {
        query: Query,
        last: Option<Reply>,
    },
}

pub enum Report {
    /// A line, and what came of it.
    Done(String, Box<Outcome>),
    Found(Query, Box<Outcome>),
    Remark(Reply),
}

pub struct Errands<'a> {
    worker: &'a Worker,
    output: &'a Output,
    waiting: VecDeque<String>,
    running: Option<(Errand, Instant)>,
    /// Is the running errand being stopped for another, which makes its "stopped" needless?
    overtaken: bool,
    /// Was the opponent interrupted, so that it should think on if it is still its turn?
    owes_move: bool,
}

impl<'a> Errands<'a> {
    pub fn new(worker: &'a Worker, output: &'a Output) -> Self {
        Self {
            worker,
            output,
            waiting: VecDeque::new(),
            running: None,
            overtaken: false,
            owes_move: false,
        }
    }

    pub fn is_idle(&self) -> bool {
        self.running.is_none() && self.waiting.is_empty() && !self.owes_move
    }

    /// Is work under way that the player asked for?
    pub fn is_working(&self) -> bool {
        matches!(self.running, Some((Errand::Line(_), _))) || !self.waiting.is_empty()
    }

    fn overtake(&mut self) {
        self.overtaken = true;
        self.worker.stop();
    }

    /// Gives what there is to say at once.
    pub fn send(&mut self, line: String) -> Option<Report> {
        let mut remark = None;
        if self.is_working() {
            match command::meanwhile(&self.worker.watch, &Ok(line.clone())) {
                Meanwhile::Ignore => return None,
                Meanwhile::Answer(outcome) => return Some(Report::Done(line, outcome)),
                Meanwhile::Interrupt => {
                    self.overtake();
                    self.waiting.clear();
                    self.owes_move = true;
                }
                Meanwhile::Wait => remark = Some(Report::Remark(waiting::queued())),
            }
        } else if self.running.is_some() {
            self.overtake();
        }
        self.waiting.push_back(line);
        remark
    }

    /// Only when idle.
    pub fn ask(&mut self, query: Query) {
        let last = self.worker.watch.last();
        self.start(Job::Line(Ok(query.line().into())), Errand::Query { query, last });
    }

    fn start(&mut self, job: Job, errand: Errand) {
        self.worker.submit(job);
        (self.running, self.overtaken) = (Some((errand, Instant::now())), false);
    }

    /// Stops the work, and says how many waiting lines went with it.
    pub fn stop(&mut self) -> usize {
        self.owes_move = false;
        self.worker.stop() + std::mem::take(&mut self.waiting).len()
    }

    fn start_next(&mut self) -> Option<()> {
        let (job, text) = match self.waiting.pop_front() {
            Some(line) => (Job::Line(Ok(line.clone())), line),
            // There is no second line here to finish an `eval` with.
            None if self.worker.in_code() => (Job::EndOfInput, String::new()),
            None if std::mem::take(&mut self.owes_move) => (Job::Proceed, String::new()),
            None => return None,
        };
        self.start(job, Errand::Line(text));
        Some(())
    }

    /// The next report. It waits only for work that has just begun.
    pub fn poll(&mut self) -> Option<Report> {
        loop {
            if self.running.is_none() {
                self.start_next()?;
            }
            let (errand, since) = self.running.as_mut()?;
            let grace = if matches!(errand, Errand::Line(_)) { MOMENT } else { BLINK };
            let time = if self.overtaken { BLINK } else { grace.saturating_sub(since.elapsed()) };
            let watch = &self.worker.watch;
            match (self.worker.next(time), errand) {
                (Next::Idle, _) => self.running = None,
                (Next::Done(outcome), errand) => {
                    let is_needless = self.overtaken && outcome.stopped;
                    let report = match errand {
                        Errand::Line(text) => Report::Done(std::mem::take(text), outcome),
                        Errand::Query { query, last } => {
                            drop(watch.take_later_pages());
                            drop(last.take().map(|last| watch.deliver(last)));
                            Report::Found(*query, outcome)
                        }
                    };
                    self.running = None;
                    if !is_needless {
                        return Some(report);
                    }
                }
                (Next::Busy, Errand::Query { .. }) => {
                    if since.elapsed() > PATIENCE {
                        self.worker.stop();
                    }
                    return None;
                }
                (Next::Busy, Errand::Line(_)) => {
                    let news = self.output.news();
                    return (!news.lines().is_empty()).then_some(Report::Remark(news));
                }
            }
        }
    }

    /// Ends a query, and leaves the player's own work to the prompt.
    pub fn hand_over(mut self) {
        if self.overtaken || matches!(self.running, Some((Errand::Query { .. }, _))) {
            self.worker.stop();
            while self.running.is_some() && !matches!(self.worker.next(MOMENT), Next::Idle) {}
        }
        self.waiting.drain(..).for_each(|line| self.worker.submit(Job::Line(Ok(line))));
        if self.owes_move {
            self.worker.submit(Job::Proceed);
        }
    }
}

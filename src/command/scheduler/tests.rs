//! The rules of scheduling, on a clock that moves only when it is told to.

use std::time::{Duration, Instant};

use super::schedule::{Arrival, MOMENT, QUERY_LIMIT, Schedule};
use crate::app::{App, Options};
use crate::command::interpreter::{Interpreter, Job};
use crate::english::Request;
use crate::message::listen::Confidence;
use crate::message::listen::{Listening, Spoken};
use crate::message::{Activity, Look, Message, Occasion, Play, Query, Refusal, Response, Work};

struct Rig {
    schedule: Schedule,
    interpreter: Interpreter,
    now: Instant,
    /// The job that has begun. It runs, and so ends, only when the test says.
    held: Option<Job>,
}

impl Rig {
    fn new() -> Self {
        let app = App::start(&Options::new(|_| unreachable!("nothing is exported")));
        let schedule = Schedule::new(&app);
        Self { schedule, interpreter: Interpreter::new(app), now: Instant::now(), held: None }
    }

    /// With this line begun and already announced as slow.
    fn busy_with(line: &str, activity: Activity) -> Self {
        let mut rig = Self::new();
        rig.submit(line, Arrival::Typed);
        rig.begin();
        rig.interpreter.app.published.set_activity(activity);
        rig.pass(MOMENT);
        assert_eq!(rig.messages().len(), 1);
        rig
    }

    fn submit(&mut self, line: &str, arrival: Arrival) {
        self.schedule.submit(Ok(line.into()), arrival, self.now);
    }

    fn begin(&mut self) {
        self.held = self.schedule.begin(self.now);
    }

    fn pass(&mut self, time: Duration) {
        self.now += time;
        self.schedule.keep_time(self.now);
    }

    fn is_stopped(&self) -> bool {
        self.interpreter.app.solver.control().check().is_err()
    }

    /// Ends the held job, and runs all that wait.
    fn finish_all(&mut self) {
        while let Some(job) = self.held.take().or_else(|| self.schedule.begin(self.now)) {
            let response = self.interpreter.run(job);
            self.schedule.finish(response, false);
        }
    }

    fn responses(&mut self) -> Vec<Response> {
        std::iter::from_fn(|| self.schedule.responses.pop_front()).collect()
    }

    fn messages(&mut self) -> Vec<Message> {
        self.responses().into_iter().flat_map(|response| response.messages).collect()
    }
}

#[test]
fn slow_work_is_announced_once_and_then_reports_less_and_less_often() {
    let mut rig = Rig::new();
    rig.submit("nimber kayles 9", Arrival::Typed);
    rig.begin();
    rig.pass(MOMENT / 2);
    assert!(rig.schedule.is_worth_waiting_for(rig.now) && rig.messages().is_empty());
    rig.pass(MOMENT / 2);
    assert!(!rig.schedule.is_worth_waiting_for(rig.now));
    assert!(matches!(rig.messages()[..], [Message::Work(Work::Started { thinking: false })]));
    let reports = (1..=130).filter(|_| {
        rig.pass(Duration::from_secs(1));
        !rig.messages().is_empty()
    });
    assert_eq!(reports.collect::<Vec<_>>(), [5, 15, 60, 120]);
}

#[test]
fn what_is_ready_is_heard_before_word_of_the_slow_work() {
    let mut rig = Rig::new();
    rig.submit("nimber kayles 9", Arrival::Typed);
    rig.begin();
    rig.interpreter.app.send(Play::Goodbye);
    rig.pass(MOMENT);
    assert!(matches!(rig.messages()[..], [Message::Play(Play::Goodbye), Message::Work(_)]));
}

#[test]
fn a_look_is_answered_beside_the_work_and_anything_else_waits() {
    let mut rig = Rig::busy_with("nimber kayles 9", Activity::Idle);
    rig.submit("status", Arrival::Typed);
    rig.submit("undo", Arrival::Typed);
    let [Message::Look(Look::Status(seen)), Message::Work(Work::Queued)] = &rig.messages()[..]
    else {
        panic!("the status comes at once, and the undo waits");
    };
    assert_eq!(seen.activity, Activity::Command);
    assert!(!rig.is_stopped());
    rig.finish_all();
    let ends = rig.messages();
    assert!(matches!(ends[..], [Message::Answer(_), Message::Refused(Refusal::NothingToUndo)]));
}

#[test]
fn a_move_during_the_thinking_is_refused_unless_it_was_typed_ahead() {
    let mut rig = Rig::busy_with("nimber kayles 9", Activity::OpponentThinking);
    for line in ["1.1", "play 1"] {
        rig.submit(line, Arrival::Typed);
        assert!(matches!(rig.messages()[..], [Message::Refused(Refusal::NotYourTurn { .. })]));
    }
    rig.submit("1.1", Arrival::TypedAhead);
    rig.submit("pile 1", Arrival::TypedAhead);
    assert!(rig.messages().is_empty());
    rig.finish_all();
    assert!(matches!(rig.messages().last(), Some(Message::Look(Look::Pile { has: ..=2, .. }))));
}

#[test]
fn overriding_the_opponent_stops_it_in_silence_and_keeps_quick_lines() {
    let mut rig = Rig::busy_with("nimber kayles 9", Activity::OpponentThinking);
    rig.submit("score", Arrival::InOrder);
    rig.submit("opponent human", Arrival::Typed);
    rig.pass(Duration::ZERO);
    assert!(rig.is_stopped());
    rig.finish_all();
    assert!(matches!(
        rig.messages()[..],
        [Message::Play(Play::Score(..)), Message::Play(Play::OpponentChosen { .. })]
    ));
}

#[test]
fn control_c_stops_the_work_and_counts_the_dropped_lines() {
    let mut rig = Rig::busy_with("nimber kayles 9", Activity::Idle);
    rig.submit("1.1", Arrival::InOrder);
    rig.submit("2.1", Arrival::InOrder);
    rig.schedule.interrupt(rig.now);
    rig.finish_all();
    let [Message::Refused(why), Message::Work(Work::Dropped(2))] = &rig.messages()[..] else {
        panic!("the stop comes first, and then the count");
    };
    assert!(why.is_stop());
}

#[test]
fn the_keyboard_waits_for_a_line_that_takes_the_terminal() {
    let mut rig = Rig::busy_with("nimber kayles 9", Activity::Idle);
    assert!(!rig.schedule.is_worth_waiting_for(rig.now));
    rig.submit("quit", Arrival::InOrder);
    assert!(rig.schedule.is_worth_waiting_for(rig.now) && !rig.is_stopped());
}

#[test]
fn a_query_is_never_announced_and_gives_way_to_a_line_or_to_its_limit() {
    for is_overtaken in [true, false] {
        let mut rig = Rig::new();
        rig.schedule.queue(Job::Query(Query::Maximal));
        rig.begin();
        rig.pass(QUERY_LIMIT / 2);
        assert!(!rig.is_stopped() && !rig.schedule.is_working() && rig.messages().is_empty());
        if is_overtaken {
            rig.submit("status", Arrival::Typed)
        } else {
            rig.pass(QUERY_LIMIT)
        }
        assert!(rig.is_stopped());
        rig.finish_all();
        let occasions: Vec<_> = rig.responses().iter().map(|response| response.occasion).collect();
        let expected = if is_overtaken { Occasion::Line } else { Occasion::Query(Query::Maximal) };
        assert_eq!(occasions, [expected]);
    }
}

#[test]
fn nothing_is_said_into_an_open_microphone_and_time_counts_from_its_closing() {
    let mut rig = Rig::new();
    rig.submit("listen", Arrival::Typed);
    rig.begin();
    rig.interpreter.app.published.set_activity(Activity::Listening);
    rig.pass(Duration::from_secs(20));
    rig.interpreter.app.published.set_activity(Activity::OpponentThinking);
    rig.pass(MOMENT / 2);
    assert!(rig.messages().is_empty() && rig.schedule.is_hearing(rig.now));
    rig.pass(MOMENT / 2);
    assert!(matches!(rig.messages()[..], [Message::Work(Work::Started { thinking: true })]));
    assert!(!rig.schedule.is_hearing(rig.now));
}

fn heard(command: &'static str, confidence: Confidence) -> Spoken {
    Spoken { request: Request::command(command, []), confidence }
}

#[test]
fn a_heard_line_follows_the_rules_of_a_typed_one_during_work() {
    let mut rig = Rig::busy_with("nimber kayles 9", Activity::OpponentThinking);
    rig.schedule.submit_heard(Ok(heard("status", Confidence::Certain)), rig.now);
    let answer = rig.messages();
    assert!(matches!(answer[..], [Message::Listening(Listening::Heard(_)), Message::Look(_)]));
    rig.schedule.submit_heard(Ok(heard("undo", Confidence::Doubtful)), rig.now);
    rig.pass(MOMENT);
    assert!(matches!(rig.messages()[..], [Message::Refused(_)]) && !rig.is_stopped());
    rig.schedule.submit_heard(Ok(heard("undo", Confidence::Certain)), rig.now);
    rig.pass(MOMENT);
    assert!(rig.is_stopped());
}

//! The speaker and its threads, on every platform, against an engine that only takes notes.

use std::sync::Mutex;
use std::sync::mpsc::Sender;
use std::thread;

use super::*;
use crate::speech::EngineKind;
use crate::speech::engine::{Engine, EngineError, UtteranceEvent, UtteranceNumber};
use crate::speech::link::QUEUE_LIMIT;

/// Says "long" until it is stopped, hangs for ever on "hang", and says the rest at once.
struct StandIn {
    notes: Sender<String>,
    utterance_number: UtteranceNumber,
    events: Vec<UtteranceEvent>,
}

impl StandIn {
    fn note(&self, note: &str) -> Result<(), EngineError> {
        self.notes.send(note.into()).map_err(|_| EngineError::Died)
    }
}

impl Engine for StandIn {
    fn kind(&self) -> EngineKind {
        EngineKind::Tts
    }

    fn voices(&mut self) -> Result<Vec<ListedVoice>, EngineError> {
        Ok(Vec::new())
    }

    fn use_default_voice(&mut self) -> Result<(), EngineError> {
        Ok(())
    }

    fn use_english(&mut self) -> Result<(), EngineError> {
        Ok(())
    }

    fn use_voice(&mut self, _: &str) -> Result<bool, EngineError> {
        Ok(false)
    }

    fn set_levels(&mut self, voice: &Voice) -> Result<(), EngineError> {
        match voice.rate {
            0 => Ok(()),
            rate => self.note(&format!("rate {rate}")),
        }
    }

    fn speak(&mut self, text: &str) -> Result<UtteranceNumber, EngineError> {
        self.note(text)?;
        self.utterance_number += 1;
        self.events.push(UtteranceEvent::Began(self.utterance_number));
        match text {
            "long" => {}
            "hang" => loop {
                thread::park();
            },
            _ => self.events.push(UtteranceEvent::Ended(self.utterance_number)),
        }
        Ok(self.utterance_number)
    }

    fn stop(&mut self) -> Result<(), EngineError> {
        self.events.push(UtteranceEvent::Ended(self.utterance_number));
        self.note("stop")
    }

    fn events(&mut self) -> Result<Vec<UtteranceEvent>, EngineError> {
        Ok(std::mem::take(&mut self.events))
    }
}

struct Notes(Receiver<String>);

impl Notes {
    #[track_caller]
    fn expect(&self, notes: &[&str]) {
        for note in notes {
            assert_eq!(self.0.recv_timeout(REQUEST_TIMEOUT).unwrap(), *note);
        }
    }

    fn so_far(&self) -> Vec<String> {
        self.0.try_iter().collect()
    }
}

/// The engine connects only while nobody holds `gate`.
fn gated(delivery: Delivery, gate: Arc<Mutex<()>>) -> (Rig, Notes) {
    let (sender, notes) = mpsc::channel();
    let connect: Connect = Arc::new(move || {
        drop(gate.lock());
        Ok(Box::new(StandIn { notes: sender.clone(), utterance_number: 0, events: Vec::new() }))
    });
    (Rig::new(delivery, connect), Notes(notes))
}

fn stand_in(delivery: Delivery) -> (Rig, Notes) {
    gated(delivery, Arc::default())
}

#[test]
fn a_silent_speaker_says_why() {
    for (mode, state) in [(SoundMode::Off, State::Off), (SoundMode::Auto, State::NotInteractive)] {
        let speaker = Speaker::new(mode, Voice::default(), Delivery::Queue, drop);
        speaker.say(STATUS);
        assert_eq!(speaker.state(), state);
        promptly(|| speaker.finish());
    }
}

#[test]
fn a_new_utterance_replaces_the_old() {
    let (rig, notes) = stand_in(Delivery::Interrupt);
    rig.speaker.say("long");
    notes.expect(&["long"]);
    rig.speaker.say("next");
    notes.expect(&["stop", "next"]);
    assert_eq!(rig.speaker.state(), State::Speaking(EngineKind::Tts));
}

#[test]
fn key_presses_reach_the_engine_only_to_stop_speech() {
    let (rig, notes) = stand_in(Delivery::Interrupt);
    rig.speaker.silence();
    rig.speaker.say("long");
    notes.expect(&["long"]);
    (0..1000).for_each(|_| rig.speaker.silence());
    rig.speaker.say("next");
    notes.expect(&["stop", "next"]);
}

#[test]
fn finishing_switching_off_and_dropping_each_stop_speech() {
    let endings: [fn(Speaker); 3] = [|it| it.finish(), |it| it.set_mode(SoundMode::Off), drop];
    for end in endings {
        let (rig, notes) = stand_in(Delivery::Interrupt);
        rig.speaker.say("long");
        notes.expect(&["long"]);
        end(rig.speaker);
        notes.expect(&["stop"]);
    }
}

#[test]
fn a_queue_is_said_in_order_each_in_its_own_voice() {
    let gate = Arc::new(Mutex::new(()));
    let held = gate.lock();
    let (rig, notes) = gated(Delivery::Queue, gate.clone());
    rig.speaker.say("one");
    rig.speaker.set_mode(SoundMode::On);
    rig.speaker.set_voice(Voice { rate: 40, ..Voice::default() });
    rig.speaker.say("two");
    drop(held);
    rig.speaker.finish();
    assert_eq!(notes.so_far(), ["one", "rate 40", "two"]);
}

#[test]
fn a_full_queue_holds_up_its_caller_and_drops_nothing() {
    let gate = Arc::new(Mutex::new(()));
    let held = gate.lock();
    let (rig, notes) = gated(Delivery::Queue, gate.clone());
    let texts: Vec<_> = (0..2 * QUEUE_LIMIT).map(|number| number.to_string()).collect();
    thread::scope(|scope| {
        let caller = scope.spawn(|| texts.iter().for_each(|text| rig.speaker.say(text)));
        assert_eq!(rig.speaker.state(), State::Connecting);
        assert!(!caller.is_finished());
        drop(held);
    });
    rig.speaker.finish();
    assert_eq!(notes.so_far(), texts);
}

#[test]
fn silence_cuts_the_wait_for_a_queue_short() {
    let (rig, notes) = stand_in(Delivery::Queue);
    rig.speaker.say("long");
    rig.speaker.say("never");
    notes.expect(&["long"]);
    promptly(|| {
        thread::scope(|scope| {
            scope.spawn(|| rig.speaker.finish());
            rig.speaker.silence();
        });
    });
    assert_eq!(notes.so_far(), ["stop"]);
}

#[test]
fn an_unknown_voice_is_reported_once_and_speech_goes_on() {
    let (rig, notes) = stand_in(Delivery::Queue);
    rig.speaker.set_voice(named("nobody"));
    rig.speaker.say("one");
    rig.speaker.set_voice(Voice { rate: 40, ..named("nobody") });
    rig.speaker.say("two");
    notes.expect(&["one", "rate 40", "two"]);
    let faults: Vec<_> = rig.faults.try_iter().collect();
    assert_eq!(faults, [SpeechFault::UnknownVoice("nobody".into())]);
}

#[test]
fn a_missing_engine_is_reported_before_finish_returns() {
    let rig = Rig::new(Delivery::Queue, Arc::new(|| Err(SpeechFault::NoEngine)));
    rig.speaker.say(STATUS);
    rig.speaker.finish();
    assert_eq!(rig.faults.try_iter().collect::<Vec<_>>(), [SpeechFault::NoEngine]);
}

#[test]
fn an_engine_stuck_for_ever_is_reported_and_replaced() {
    let (rig, notes) = stand_in(Delivery::Interrupt);
    rig.speaker.say("hang");
    notes.expect(&["hang"]);
    rig.expect_failure(SpeechFault::Frozen(EngineKind::Tts));
    rig.speaker.set_mode(SoundMode::On);
    rig.speaker.say("again");
    notes.expect(&["again"]);
    rig.expect_no_fault();
}

#[test]
fn a_stuck_engine_does_not_hold_up_the_exit() {
    let (rig, notes) = stand_in(Delivery::Interrupt);
    rig.speaker.say("hang");
    notes.expect(&["hang"]);
    promptly(|| rig.speaker.finish());
}

#[test]
fn an_utterance_that_never_ends_means_no_audio() {
    let (rig, _notes) = stand_in(Delivery::Queue);
    rig.speaker.say("long");
    rig.expect_failure(SpeechFault::NoAudio(EngineKind::Tts));
}

//! The thread that owns an engine and feeds it one utterance at a time.

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use super::engine::{self, Connect, Engine, EngineError, UtteranceEvent, UtteranceNumber};
use super::link::{SpeechLink, SpeechTask, Utterance};
use super::{Delivery, EngineKind, SpeechFault, Voice};
use crate::machine::clock;

/// For the previous worker to stop its speech and free its engine.
const PREVIOUS_WORKER_WAIT: Duration = Duration::from_millis(300);
/// For starting a daemon, or listing its thousands of voices.
const SLOW_CALL_TIMEOUT: Duration = Duration::from_secs(12);
/// For any other call.
const CALL_TIMEOUT: Duration = Duration::from_secs(4);
/// Added to [`CALL_TIMEOUT`], as Windows synthesises a whole utterance before it returns.
const SYNTHESIS_PER_BYTE: Duration = Duration::from_millis(5);
/// For speech-dispatcher to confirm that it has stopped.
const STOP_TIMEOUT: Duration = Duration::from_secs(2);
/// Missing audio shows only when an utterance overruns its time limit. If that limit is longer than
/// this, a short sound check is sent first.
const SOUND_CHECK_THRESHOLD: Duration = Duration::from_secs(20);
/// A text that makes no sound, and how long it may last.
const SOUND_CHECK: (&str, Duration) = ("  ", Duration::from_secs(3));

pub(super) fn start(link: &Arc<SpeechLink>, previous: Arc<SpeechLink>, connect: Connect) {
    let (watched, served) = (link.clone(), link.clone());
    let work = move || {
        previous.wait_until_released(clock::now() + PREVIOUS_WORKER_WAIT);
        serve(&served, &connect).unwrap_or_else(|fault| served.fail(fault));
        served.release();
    };
    let named = |name: &str| thread::Builder::new().name(name.into());
    let watchdog = named("speech watchdog").spawn(move || watched.watch());
    if watchdog.and_then(|_| named("speech").spawn(work)).is_err() {
        link.fail(SpeechFault::NoEngine);
        link.release();
    }
}

fn serve(link: &SpeechLink, connect: &Connect) -> Result<(), SpeechFault> {
    let engine = link.timed(engine::PREFERRED, SLOW_CALL_TIMEOUT, || connect())?;
    let kind = engine.kind();
    link.connected(kind);
    let worker = SpeechWorker { link, engine, voice: None, current: None, proven: false };
    worker.run().map_err(|engine_error| engine_error.fault(kind))
}

struct SpeechWorker<'a> {
    link: &'a SpeechLink,
    engine: Box<dyn Engine>,
    voice: Option<Voice>,
    current: Option<Current>,
    /// The engine has played something, so it had an audio device.
    proven: bool,
}

/// The utterance that is with the engine.
struct Current {
    utterance_number: UtteranceNumber,
    began: bool,
    stopping: bool,
    /// How long it may wait for its turn, and then how long it may last.
    time_limit: Duration,
    since: Instant,
    /// The text that follows, if this is only a sound check.
    held_back: Option<String>,
}

impl Current {
    fn is_overdue(&self) -> bool {
        let checking = self.began && self.held_back.is_some();
        clock::now() - self.since > if checking { SOUND_CHECK.1 } else { self.time_limit }
    }
}

impl SpeechWorker<'_> {
    fn run(mut self) -> Result<(), EngineError> {
        loop {
            match self.link.next_task(self.voice.as_ref()) {
                SpeechTask::SetVoice(voice) => self.set_voice(voice)?,
                SpeechTask::ListVoices => {
                    let voices = self.call(SLOW_CALL_TIMEOUT, |engine| engine.voices())?;
                    self.link.voices_listed(voices);
                }
                SpeechTask::Say(utterance) => self.say(utterance)?,
                SpeechTask::Poll => self.poll()?,
                SpeechTask::Stop => self.stop_speaking()?,
                SpeechTask::Close => return self.stop_speaking(),
            }
        }
    }

    fn call<T>(&mut self, limit: Duration, call: impl FnOnce(&mut dyn Engine) -> T) -> T {
        self.link.timed(self.engine.kind(), limit, || call(&mut *self.engine))
    }

    fn set_voice(&mut self, voice: Voice) -> Result<(), EngineError> {
        let old_name = self.voice.take().map(|old| old.name);
        if old_name.as_ref() != Some(&voice.name) {
            if voice.name != old_name.flatten() {
                self.call(SLOW_CALL_TIMEOUT, |engine| engine.use_default_voice())?;
            }
            self.choose_voice(voice.name.as_deref())?;
        }
        self.call(CALL_TIMEOUT, |engine| engine.set_levels(&voice))?;
        self.voice = Some(voice);
        Ok(())
    }

    fn choose_voice(&mut self, name: Option<&str>) -> Result<(), EngineError> {
        if let Some(name) = name {
            if self.call(SLOW_CALL_TIMEOUT, |engine| engine.use_voice(name))? {
                return Ok(());
            }
            self.link.warn(SpeechFault::UnknownVoice(name.into()));
        }
        self.call(SLOW_CALL_TIMEOUT, |engine| engine.use_english())
    }

    fn say(&mut self, utterance: Utterance) -> Result<(), EngineError> {
        let time_limit = time_limit(&utterance) * if self.proven { 3 } else { 1 };
        // At the prompt the first key press shows whether there is audio, and espeak-ng reports it
        // at once. A queue would have to wait for the whole time limit.
        let needs_check = !self.proven
            && time_limit > SOUND_CHECK_THRESHOLD
            && utterance.delivery == Delivery::Queue
            && self.engine.kind() != EngineKind::Espeak
            && cfg!(target_os = "linux");
        if needs_check {
            self.send(SOUND_CHECK.0, time_limit, Some(utterance.text))
        } else {
            self.send(&utterance.text, time_limit, None)
        }
    }

    fn send(
        &mut self,
        text: &str,
        time_limit: Duration,
        held_back: Option<String>,
    ) -> Result<(), EngineError> {
        let limit = CALL_TIMEOUT + SYNTHESIS_PER_BYTE * text.len() as u32;
        let utterance_number = self.call(limit, |engine| engine.speak(text))?;
        self.current = Some(Current {
            utterance_number,
            began: false,
            stopping: false,
            time_limit,
            since: clock::now(),
            held_back,
        });
        Ok(())
    }

    fn stop_speaking(&mut self) -> Result<(), EngineError> {
        let Some(current) = self.current.as_mut().filter(|current| !current.stopping) else {
            return Ok(());
        };
        (current.stopping, current.held_back) = (true, None);
        (current.since, current.time_limit) = (clock::now(), STOP_TIMEOUT);
        self.call(CALL_TIMEOUT, |engine| engine.stop())?;
        // Without audio, speech-dispatcher never confirms a stop, and a second stop hangs it for
        // every client. So until it has played something, nothing more is sent before it confirms.
        if self.proven || !cfg!(target_os = "linux") {
            self.end();
        }
        Ok(())
    }

    fn poll(&mut self) -> Result<(), EngineError> {
        let events = self.call(CALL_TIMEOUT, |engine| engine.events())?;
        let Some(current) = &mut self.current else {
            return Ok(());
        };
        if events.contains(&UtteranceEvent::Began(current.utterance_number)) {
            (current.began, current.since) = (true, clock::now());
        }
        if events.contains(&UtteranceEvent::Ended(current.utterance_number)) {
            self.proven |= current.began;
            if let Some(text) = current.held_back.take() {
                let time_limit = current.time_limit;
                return self.send(&text, time_limit, None);
            }
        } else if !current.is_overdue() {
            return Ok(());
        } else if !current.stopping {
            return Err(self.call(CALL_TIMEOUT, |engine| engine.diagnose()));
        } else if current.began {
            return Err(EngineError::NoAudio);
        }
        self.end();
        Ok(())
    }

    fn end(&mut self) {
        self.current = None;
        self.link.utterance_ended();
    }
}

/// Well over what an utterance should take. An engine without audio shows it only by never
/// finishing, and a false alarm would cost the player their speech.
fn time_limit(utterance: &Utterance) -> Duration {
    // A digit or a symbol can be several words: each 7 of 777,000 is about two.
    let cost = |character: char| match character {
        'a'..='z' | ' ' => 120,
        'A'..='Z' | '.' | ',' => 300,
        _ => 800,
    };
    let usual = Duration::from_millis(utterance.text.chars().map(cost).sum());
    let slowness = engine::scale_rate(utterance.voice.rate, 5.0, 1.0, 1.0);
    Duration::from_secs(3) + usual.mul_f32(slowness)
}

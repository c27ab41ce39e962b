//! The thread that owns an engine and feeds it one utterance at a time.

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use super::engine::{self, Connect, Engine, Event, Ticket, Trouble};
use super::link::{Link, Order, Utterance};
use super::watchdog::Watchdog;
use super::{Delivery, EngineKind, Fault, Voice};

/// For the previous worker to stop its speech and free its engine.
const HANDOVER: Duration = Duration::from_millis(300);
/// For starting a daemon, or listing its thousands of voices.
const SLOW_CALL: Duration = Duration::from_secs(12);
/// For any other call.
const CALL: Duration = Duration::from_secs(4);
/// Added to [`CALL`], as Windows synthesises a whole utterance before it returns.
const SYNTHESIS_PER_BYTE: Duration = Duration::from_millis(5);
/// For speech-dispatcher to confirm that it has stopped.
const STOPPING: Duration = Duration::from_secs(2);
/// An utterance allowed longer than this would be too slow a way to find that there is no audio.
const LONG: Duration = Duration::from_secs(20);
/// A text that makes no sound, and how long it may last.
const SOUND_CHECK: (&str, Duration) = ("  ", Duration::from_secs(3));

pub(super) fn start(link: &Arc<Link>, previous: Option<Arc<Link>>, connect: Connect) {
    let started = Watchdog::start(link.clone()).and_then(|watchdog| {
        let link = link.clone();
        thread::Builder::new().name("speech".into()).spawn(move || {
            if let Some(previous) = previous {
                previous.wait_until_released(Instant::now() + HANDOVER);
            }
            if let Err(fault) = serve(&link, &watchdog, &connect) {
                link.fail(fault);
            }
            link.release();
        })
    });
    if started.is_err() {
        link.fail(Fault::NoEngine);
        link.release();
    }
}

fn serve(link: &Link, watchdog: &Watchdog, connect: &Connect) -> Result<(), Fault> {
    let engine = watchdog.watch(engine::PREFERRED, SLOW_CALL, || connect())?;
    let kind = engine.kind();
    link.connected(kind);
    let worker = Worker { link, watchdog, engine, voice: None, current: None, proven: false };
    worker.run().map_err(|trouble| trouble.fault(kind))
}

struct Worker<'a> {
    link: &'a Link,
    watchdog: &'a Watchdog,
    engine: Box<dyn Engine>,
    voice: Option<Voice>,
    current: Option<Current>,
    /// The engine has played something, so it had an audio device.
    proven: bool,
}

/// The utterance that is with the engine.
struct Current {
    ticket: Ticket,
    began: bool,
    stopping: bool,
    /// How long it may wait for its turn, and then how long it may last.
    allowance: Duration,
    since: Instant,
    /// The text that follows, if this is only a sound check.
    held_back: Option<String>,
}

impl Current {
    fn is_overdue(&self) -> bool {
        let checking = self.began && self.held_back.is_some();
        self.since.elapsed() > if checking { SOUND_CHECK.1 } else { self.allowance }
    }
}

impl Worker<'_> {
    fn run(mut self) -> Result<(), Trouble> {
        loop {
            match self.link.next_order(self.voice.as_ref()) {
                Order::Tune(voice) => self.tune(voice)?,
                Order::Say(utterance) => self.say(utterance)?,
                Order::Poll => self.poll()?,
                Order::Hush => self.hush()?,
                Order::Close => return self.hush(),
            }
        }
    }

    fn call<T>(&mut self, limit: Duration, call: impl FnOnce(&mut dyn Engine) -> T) -> T {
        let kind = self.engine.kind();
        self.watchdog.watch(kind, limit, || call(&mut *self.engine))
    }

    fn tune(&mut self, voice: Voice) -> Result<(), Trouble> {
        if voice.name != self.voice.take().and_then(|old| old.name) {
            self.call(SLOW_CALL, |engine| engine.use_default_voice())?;
            if let Some(name) = &voice.name
                && !self.call(SLOW_CALL, |engine| engine.use_voice(name))?
            {
                self.link.warn(Fault::UnknownVoice(name.clone()));
            }
        }
        self.call(CALL, |engine| engine.set_levels(&voice))?;
        self.voice = Some(voice);
        Ok(())
    }

    fn say(&mut self, utterance: Utterance) -> Result<(), Trouble> {
        let allowance = allowance(&utterance) * if self.proven { 3 } else { 1 };
        // At the prompt the first key press shows whether there is audio, and espeak-ng tells at
        // once. A queue would sit out the whole allowance.
        let needs_check = !self.proven
            && allowance > LONG
            && utterance.delivery == Delivery::Queue
            && self.engine.kind() != EngineKind::Espeak
            && cfg!(target_os = "linux");
        if needs_check {
            self.send(SOUND_CHECK.0, allowance, Some(utterance.text))
        } else {
            self.send(&utterance.text, allowance, None)
        }
    }

    fn send(
        &mut self,
        text: &str,
        allowance: Duration,
        held_back: Option<String>,
    ) -> Result<(), Trouble> {
        let limit = CALL + SYNTHESIS_PER_BYTE * text.len() as u32;
        let ticket = self.call(limit, |engine| engine.speak(text))?;
        self.current = Some(Current {
            ticket,
            began: false,
            stopping: false,
            allowance,
            since: Instant::now(),
            held_back,
        });
        Ok(())
    }

    fn hush(&mut self) -> Result<(), Trouble> {
        let Some(current) = self.current.as_mut().filter(|current| !current.stopping) else {
            return Ok(());
        };
        (current.stopping, current.held_back) = (true, None);
        (current.since, current.allowance) = (Instant::now(), STOPPING);
        self.call(CALL, |engine| engine.stop())?;
        // Without audio, speech-dispatcher never confirms a stop, and a second one hangs it for
        // every client. So until it has been heard, nothing more is sent without the confirmation.
        if self.proven || !cfg!(target_os = "linux") {
            self.end();
        }
        Ok(())
    }

    fn poll(&mut self) -> Result<(), Trouble> {
        let events = self.call(CALL, |engine| engine.events())?;
        let Some(current) = &mut self.current else {
            return Ok(());
        };
        if events.contains(&Event::Began(current.ticket)) {
            (current.began, current.since) = (true, Instant::now());
        }
        if events.contains(&Event::Ended(current.ticket)) {
            self.proven |= current.began;
            if let Some(text) = current.held_back.take() {
                let allowance = current.allowance;
                return self.send(&text, allowance, None);
            }
        } else if !current.is_overdue() {
            return Ok(());
        } else if !current.stopping {
            return Err(self.call(CALL, |engine| engine.diagnose()));
        } else if current.began {
            return Err(Trouble::NoAudio);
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
fn allowance(utterance: &Utterance) -> Duration {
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

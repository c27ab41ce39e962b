//! Speech against stand-in engines, and against the real ones.

#[cfg(target_os = "linux")]
#[path = "../../../tests/support/daemon.rs"]
mod daemon;
#[cfg(all(target_os = "linux", not(feature = "tts")))]
mod espeak;
#[cfg(target_os = "linux")]
mod isolated;
#[cfg(target_os = "linux")]
mod real_daemon;
#[cfg(all(target_os = "linux", not(feature = "tts")))]
mod socket;
mod speaker;

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use super::engine::Connect;
use super::{Delivery, ListedVoice, SoundMode, Speaker, SpeechFault, State, Voice};

const STATUS: &str = "Your turn. Pile 1 has 3 sticks, pile 2 has 2, pile 3 has 1.";
const REQUEST_TIMEOUT: Duration = Duration::from_secs(30);

/// A speaker that is on, and the faults that it reports.
struct Rig {
    speaker: Speaker,
    faults: Receiver<SpeechFault>,
}

impl Rig {
    fn new(delivery: Delivery, connect: Connect) -> Self {
        let (sender, faults) = mpsc::channel();
        let notify = Arc::new(move |fault| drop(sender.send(fault)));
        let speaker =
            Speaker::with_engine(SoundMode::On, Voice::default(), delivery, notify, connect);
        Self { speaker, faults }
    }

    /// Speech ends with this fault, and carrying on regardless is quick and reports no more.
    #[track_caller]
    fn expect_failure(&self, fault: SpeechFault) {
        assert_eq!(self.faults.recv_timeout(REQUEST_TIMEOUT), Ok(fault.clone()));
        promptly(|| {
            self.speaker.say("Anyone there?");
            self.speaker.silence();
            assert_eq!(self.speaker.state(), State::Failed(fault));
        });
        self.expect_no_fault();
    }

    #[track_caller]
    fn expect_no_fault(&self) {
        let fault = self.faults.recv_timeout(Duration::from_millis(100));
        assert_eq!(fault.ok(), None);
    }
}

/// Well under any engine's timeout, with room for a busy machine.
#[track_caller]
fn promptly(action: impl FnOnce()) {
    let start = Instant::now();
    action();
    assert!(start.elapsed() < Duration::from_secs(2));
}

fn named(name: &str) -> Voice {
    Voice { name: Some(name.into()), ..Voice::default() }
}

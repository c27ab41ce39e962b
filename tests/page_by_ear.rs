//! The web page in Chromium, heard through Orca and in its own voice.
//!
//! Run `web/build`, then `cargo test --test program -- --ignored page_by_ear::`. Orca runs only
//! once on a machine, so no other test of it can run meanwhile.

#![cfg(target_os = "linux")]

use std::os::unix::net::UnixStream;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::support::daemon::Daemon;
use crate::support::orca::Orca;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/target/web/nimvox.html");
const MOVE: &str = "You took 3 from pile 2, leaving 2. Computer took 6 from pile 3, leaving 1. \
    Piles: 3, 2, 1. Your turn.";
const PILE: &str = "Pile 2 has 2 sticks.";
const BOARD: &str = "The focus is on the board. Arrows move, Enter plays, and Tab leaves it.";
const SPEECH_IS_ON: &str = "Speech is on, through a voice on this device.";

struct Visit {
    orca: Orca,
    /// The page's own voice speaks here, and Orca elsewhere.
    speech: Daemon,
    _client: UnixStream,
    _turn: MutexGuard<'static, ()>,
}

impl Visit {
    fn start() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        assert!(Path::new(PAGE).exists(), "web/build has not been run");
        let speech = Daemon::start();
        let _client = speech.keep_awake();
        let mut orca = Orca::browse(&format!("file://{PAGE}?seed=1"), "Nim by ear", &speech);
        // Until then, Orca would take letters as its own commands.
        orca.expect("Focus mode");
        orca.insist("eval 1", |orca| orca.said().iter().any(|said| said.contains("Result: 1")));
        Self { orca, speech, _client, _turn }
    }

    /// Types a line, and checks that Orca says this reply, with nothing joined to it.
    #[track_caller]
    fn ask(&mut self, line: &str, reply: &str) {
        self.orca.enter(line);
        assert_eq!(self.orca.expect(reply), reply);
    }

    /// Types a line, and waits for the page's own voice to say this.
    #[track_caller]
    fn ask_aloud(&mut self, line: &str, sentence: &str) {
        self.orca.enter(line);
        self.speech.wait_for_message(sentence);
    }

    /// Presses a key, and waits for Orca to name the control that it reaches.
    #[track_caller]
    fn go(&mut self, key: &str, control: &str) {
        self.orca.press(key);
        self.orca.expect(control);
    }

    fn times_read(&self, text: &str) -> usize {
        self.orca.said().join("\n").matches(text).count()
    }

    /// The last value that the browser gave to one of the daemon's settings.
    fn setting(&self, name: &str) -> String {
        let log = self.speech.log();
        let (_, rest) = log.rsplit_once(&format!("DATA:|SET SELF {name} ")).expect(name);
        rest.lines().next().unwrap().into()
    }
}

#[test]
#[ignore = "needs the built page, Chromium, Orca, Xvfb and xdotool"]
fn orca_says_each_reply_once() {
    let mut visit = Visit::start();
    visit.ask("2.3", MOVE);
    visit.ask("pile 2", PILE);
    visit.ask("pile 2", PILE);

    visit.ask("board", BOARD);
    visit.go("Left", "Take 2 from pile 1");
    visit.go("Return", "You took 2 from pile 1, leaving 1.");
    visit.go("Tab", "Hint");

    let said = visit.orca.said();
    assert_eq!(visit.times_read("You took 3"), 1);
    assert_eq!(visit.times_read(PILE), 2);
    assert_eq!(visit.times_read(BOARD), 1);
    assert_eq!(visit.times_read("You took 2"), 1);
    // Orca echoes each key. A whole line would have come from the transcript's headings.
    let is_typed = |said: &&String| said.starts_with("2.3") || said.starts_with("pile 2");
    assert_eq!(said.iter().find(is_typed), None);
    assert_eq!(visit.speech.messages(), [""; 0]);
}

#[test]
#[ignore = "needs the built page, Chromium, Orca, Xvfb and xdotool"]
fn the_button_gives_replies_to_the_voice_and_takes_them_from_orca() {
    let mut visit = Visit::start();
    visit.ask("set rate 40", "The rate setting is now 40.");
    visit.ask("board", BOARD);
    visit.go("shift+Tab", "Sounds");
    visit.go("shift+Tab", "Speak aloud");
    assert_eq!(visit.speech.messages(), [""; 0]);

    visit.orca.press("space");
    visit.speech.wait_for_message(SPEECH_IS_ON);
    visit.go("Tab", "Sounds");
    visit.go("Tab", "Take 1 from pile 1");
    visit.orca.press("Return");
    visit.speech.wait_for_message("You took 1 from pile 1, leaving 2.");
    visit.speech.wait_for_message("Your turn.");
    assert!(visit.setting("SYNTHESIS_VOICE").starts_with("English"));
    assert!(visit.setting("LANGUAGE").starts_with("en"));
    // The browser rounds down, after a logarithm.
    assert!(["39", "40"].contains(&visit.setting("RATE").as_str()));

    // Orca reads in order, so once it reads a later reply it has passed over the spoken ones.
    visit.go("shift+Tab", "Sounds");
    visit.go("shift+Tab", "Speak aloud");
    visit.go("space", "Speech is off");
    assert_eq!(visit.times_read(SPEECH_IS_ON), 0);
    assert_eq!(visit.times_read("You took"), 0);
}

#[test]
#[ignore = "needs the built page, Chromium, Orca, Xvfb and xdotool"]
fn any_words_turn_the_voice_on_and_it_outlasts_a_reload() {
    let mut visit = Visit::start();
    // Nothing in this line leads the page to load its voices beforehand.
    visit.ask_aloud("switch on the narrator", SPEECH_IS_ON);
    visit.ask_aloud("2.3", "Piles: 3, 2, 1.");

    // The seed starts the game afresh, so only the new page can give this reply.
    visit.go("F5", "F5");
    let is_spoken = |_: &Orca| visit.speech.messages().contains(&"Pile 2 has 5 sticks.".into());
    visit.orca.insist("pile 2", is_spoken);
    visit.ask_aloud("pile 3", "Pile 3 has 7 sticks.");
    visit.orca.enter("speech off");
    visit.orca.expect("Speech is off");
    assert_eq!(visit.times_read("You took"), 0);
    assert_eq!(visit.times_read("Pile 3 has 7 sticks."), 0);
}

//! The whole program with a real speech daemon, and with none.

#![cfg(target_os = "linux")]

mod support;

use support::daemon::{Daemon, wait_for};
use support::pty::Pty;
use support::{Home, assert_has, feed};

fn at_prompt(home: &Home, daemon: &Daemon, arguments: &[&str], programs: Option<&[&str]>) -> Pty {
    let mut command = Pty::command(home, arguments);
    daemon.env().into_iter().for_each(|(name, value)| command.env(name, value));
    if let Some(programs) = programs {
        command.env("PATH", daemon.path_with_only(programs));
    }
    let mut pty = Pty::spawn(command);
    pty.expect("nim: ");
    pty
}

fn piped(daemon: &Daemon, input: &str) -> String {
    let home = Home::new();
    let mut command = home.command(&["--speech", "on"]);
    command.envs(daemon.env());
    String::from_utf8(feed(command, input.as_bytes()).stdout).unwrap()
}

#[test]
#[ignore = "needs speech-dispatcher"]
fn the_status_is_heard() {
    let daemon = Daemon::start();
    piped(&daemon, "status");
    daemon.wait_for_message("Your turn. Pile 1 has 3 sticks, pile 2 has 5, pile 3 has 7.");
    wait_for("audio", || daemon.is_audible());
}

#[test]
#[ignore = "needs speech-dispatcher"]
fn a_higher_rate_is_shorter() {
    let seconds = |rate| {
        let daemon = Daemon::start();
        piped(&daemon, &format!("set rate {rate}\nstatus"));
        wait_for("audio", || daemon.is_audible());
        daemon.audio_seconds()
    };
    assert!(seconds(80) * 1.5 < seconds(0));
}

#[test]
#[ignore = "needs speech-dispatcher"]
fn speech_on_is_heard_at_once_and_both_moves_are_one_utterance() {
    let (home, daemon) = (Home::new(), Daemon::start());
    let mut pty = at_prompt(&home, &daemon, &["--speech", "off"], None);
    pty.ask("speech on", "Speech is on");
    daemon.wait_for_message("Speech is on");
    pty.ask("opponent hard", "hard");
    pty.ask("2.3", "Your turn.");
    daemon.wait_for_message("You took 3 from pile 2, leaving 2. Computer took 6 from pile 3");
    assert!(!daemon.messages().concat().contains("Whoever takes"));
}

#[test]
#[ignore = "needs speech-dispatcher"]
fn a_key_press_stops_speech() {
    let (home, mut daemon) = (Home::new(), Daemon::prepare());
    daemon.jam_audio();
    daemon.launch();
    let mut pty = at_prompt(&home, &daemon, &["--speech", "on"], None);
    daemon.wait_for_message("Whoever takes");
    let stops =
        || daemon.log().lines().filter(|line| line.to_lowercase().contains("|cancel")).count();
    let before = stops();
    pty.send("s");
    wait_for("a cancel", || stops() > before);
}

#[test]
#[ignore = "needs speech-dispatcher"]
fn a_frozen_daemon_costs_one_notice_and_speech_on_reconnects() {
    let (home, daemon) = (Home::new(), Daemon::start());
    let mut pty = at_prompt(&home, &daemon, &["--speech", "on"], None);
    daemon.wait_for_message("Whoever takes");
    daemon.freeze();
    pty.ask("pile 1", "Pile 1 has 3");
    pty.expect("is not answering");
    pty.ask("pile 2", "Pile 2 has 5");
    daemon.thaw();
    pty.ask("speech on", "Speech is on");
    pty.ask("pile 3", "Pile 3 has 7");
    daemon.wait_for_message("Pile 3 has 7");
    assert_eq!(String::from_utf8_lossy(&pty.bytes).matches("No speech").count(), 1);
}

#[test]
#[cfg(not(feature = "tts"))]
fn with_no_engine_one_notice_says_what_to_install() {
    let (home, daemon) = (Home::new(), Daemon::prepare());
    let mut pty = at_prompt(&home, &daemon, &["--speech", "on"], Some(&[]));
    let notices = |pty: &Pty| {
        String::from_utf8_lossy(&pty.bytes).matches("Install speech-dispatcher").count()
    };
    pty.wait_until("the notice", |pty| notices(pty) > 0);
    pty.ask("pile 1", "Pile 1 has 3");
    pty.ask("pile 2", "Pile 2 has 5");
    assert_eq!(notices(&pty), 1);
    pty.ask("speech", "no engine was found");
}

#[test]
fn auto_is_quiet_away_from_the_prompt() {
    assert_has(&Home::new().text("speech"), "this is not the prompt");
}

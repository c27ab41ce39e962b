//! The whole program with a real speech daemon, and with none.

#![cfg(target_os = "linux")]

use std::time::Duration;

use crate::support::daemon::{Daemon, wait_for};
use crate::support::pty::Pty;
use crate::support::{Home, assert_has, feed};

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

fn configured(settings: &str) -> Daemon {
    let mut daemon = Daemon::prepare();
    daemon.configure(|usual| usual + settings);
    daemon.launch();
    daemon
}

/// The language and the voice that the synthesiser was last given.
fn last_voice(daemon: &Daemon) -> String {
    let log = daemon.log().to_lowercase();
    let last = |key| log.rsplit_once(key).and_then(|(_, rest)| rest.lines().next()).unwrap();
    format!("{} {}", last("\nlanguage="), last("\nsynthesis_voice="))
}

#[test]
#[ignore = "needs speech-dispatcher"]
fn english_is_asked_for_unless_a_voice_is_chosen() {
    for (default, lines, expected) in [
        ("fi", "pile 1", "en"),
        ("fi", "set voice nobody", "en"),
        ("fi", "set voice de\nset voice default", "en"),
        ("fi", "set voice English_(America)", "english (america)"),
        ("en-GB-scotland", "pile 1", "en-gb-scotland"),
    ] {
        let daemon = configured(&format!("DefaultLanguage \"{default}\"\n"));
        piped(&daemon, lines);
        let voice = last_voice(&daemon);
        assert!(voice.starts_with(expected) || voice.contains(&format!(" {expected}")), "{voice}");
    }
}

/// Checks a list of voices, and gives the line that it offers as an example.
fn example_from_the_list(reply: &str) -> &str {
    let names = reply.lines().find_map(|line| line.strip_prefix("English voices: ")).unwrap();
    assert!((2..=8).contains(&names.split("; ").count()), "{names}");
    assert!(names.split("; ").all(|name| name.starts_with("English")), "{names}");
    assert_has(reply, " more.");
    reply.rsplit_once("as in ").unwrap().1.trim_end().trim_end_matches('.')
}

#[test]
#[ignore = "needs speech-dispatcher"]
fn a_few_voices_are_listed_and_the_example_chooses_one() {
    let daemon = Daemon::start();
    let reply = piped(&daemon, "set rate 100\nset voice");
    let example = example_from_the_list(&reply);
    piped(&daemon, example);
    assert_has(&last_voice(&daemon), &example["set voice ".len()..].to_lowercase());
}

#[test]
#[cfg(not(feature = "tts"))]
#[ignore = "needs espeak-ng"]
fn espeak_lists_its_voices_too() {
    let (home, daemon) = (Home::new(), Daemon::prepare());
    let mut command = home.command(&["--speech", "on"]);
    command.envs(daemon.env()).env("PATH", daemon.path_with_only(&["espeak-ng"]));
    let reply = String::from_utf8(feed(command, b"set voice").stdout).unwrap();
    assert!(example_from_the_list(&reply).starts_with("set voice English ("));
}

#[test]
fn with_speech_off_there_are_no_voices_to_list() {
    assert_has(&Home::new().text("speech off\nset voice"), "no voices to list.\nSpeech is off.");
}

#[test]
#[ignore = "needs speech-dispatcher"]
fn the_users_own_volume_holds_until_one_is_set() {
    let daemon = configured("DefaultVolume -40\n");
    piped(&daemon, "pile 1\nset volume 100\nset volume default");
    let log = daemon.log();
    let mut volumes: Vec<_> = log.lines().filter_map(|line| line.strip_prefix("volume=")).collect();
    volumes.dedup();
    assert_eq!(volumes, ["-40", "100", "-40"]);
}

#[test]
#[ignore = "needs speech-dispatcher"]
fn a_daemon_whose_only_module_is_generic_speaks() {
    let (home, mut daemon) = (Home::new(), Daemon::prepare());
    let said = home.write("said", "");
    let module = format!("GenericExecuteSynth \"echo \\'$DATA\\' >>{}\"\n", said.display());
    let module = home.write("generic.conf", module + "AddVoice \"en\" \"MALE1\" \"one\"\n");
    daemon.configure(|usual| {
        let others = usual.split("AddModule").next().unwrap();
        format!("{others}AddModule \"generic\" \"sd_generic\" {module:?}\n")
    });
    daemon.launch();
    piped(&daemon, "pile 2");
    wait_for("the words", || home.read("said").contains("Pile 2 has 5"));
}

#[test]
#[ignore = "needs speech-dispatcher"]
fn the_daemon_is_started_with_speechd_cmd() {
    let (home, daemon) = (Home::new(), Daemon::prepare());
    let mut command = home.command(&["--speech", "on"]);
    command.envs(daemon.env()).env("PATH", daemon.path_with_only(&[]));
    command.env("SPEECHD_CMD", crate::support::daemon::installed("speech-dispatcher"));
    feed(command, b"pile 2");
    daemon.wait_for_message("Pile 2 has 5");
}

#[test]
#[ignore = "needs speech-dispatcher"]
fn a_signal_that_suspends_or_ends_the_program_stops_speech() {
    for signal in [libc::SIGTSTP, libc::SIGTERM, libc::SIGHUP] {
        let (home, mut daemon) = (Home::new(), Daemon::prepare());
        daemon.jam_audio();
        daemon.launch();
        let pty = at_prompt(&home, &daemon, &["--speech", "on"], None);
        daemon.wait_for_message("Whoever takes");
        let stops = || daemon.log().to_lowercase().matches("|cancel").count();
        let before = stops();
        pty.signal(signal);
        wait_for("a cancel", || stops() > before);
    }
}

#[test]
#[ignore = "needs speech-dispatcher"]
fn a_suspension_is_not_held_against_the_engine() {
    let (home, daemon) = (Home::new(), Daemon::start());
    let mut pty = at_prompt(&home, &daemon, &["--speech", "on"], None);
    daemon.wait_for_message("Whoever takes");
    wait_for("audio", || daemon.is_audible());
    daemon.freeze();
    pty.ask("pile 1", "Pile 1 has 3");
    std::thread::sleep(Duration::from_millis(200));
    pty.signal(libc::SIGSTOP);
    std::thread::sleep(Duration::from_secs(5));
    pty.signal(libc::SIGCONT);
    std::thread::sleep(Duration::from_millis(200));
    daemon.thaw();
    pty.ask("pile 2", "Pile 2 has 5");
    daemon.wait_for_message("Pile 2 has 5");
}

#[test]
#[ignore = "needs speech-dispatcher"]
fn editing_is_spoken_and_recent_replies_can_be_stepped_through() {
    let (home, daemon) = (Home::new(), Daemon::start());
    let mut pty = at_prompt(&home, &daemon, &["--speech", "on"], None);
    pty.ask("pile 2", "Pile 2 has 5");
    let press = |pty: &mut Pty, keys: &str, expected: &str| {
        let count = || daemon.messages().iter().filter(|said| said.trim() == expected).count();
        let before = count();
        pty.send(keys);
        wait_for(expected, || count() > before);
    };
    for (keys, expected) in [
        ("\x1b[A", "pile 2."),
        ("\x7f", "2 deleted."),
        (".", "dot."),
        ("\x01", "pile."),
        ("\x1b[C", "i."),
        ("\x1bOQ", "pile ."),
        ("\x1b[B", "blank."),
        ("res\t", "3 choices: resign, restore, resume."),
        ("u\t", "resume."),
        ("\x1b[5~", "Pile 2 has 5 sticks."),
        ("\x1b[5~", "New here? Type tour."),
        ("\x1b[6~", "Pile 2 has 5 sticks."),
        ("\x15board\r", ""),
        (":", "command."),
        ("z", "z."),
        ("\x7f", "z deleted."),
    ] {
        match expected {
            "" => drop((pty.send(keys), pty.expect("The board is open"))),
            _ => press(&mut pty, keys, expected),
        }
    }
}

#[test]
#[ignore = "needs speech-dispatcher"]
fn with_echo_off_only_replies_are_spoken_and_speech_off_says_how_to_come_back() {
    let (home, daemon) = (Home::new(), Daemon::start());
    home.write("settings.toml", "echo = \"off\"");
    let mut pty = at_prompt(&home, &daemon, &["--speech", "on"], None);
    daemon.wait_for_message("Whoever takes");
    pty.ask("speech off", "Speech is off");
    daemon.wait_for_message("Type speech on to start it");
    pty.ask("status", "Your turn");
    pty.ask("speech on", "Speech is on");
    daemon.wait_for_message("Speech is on");
    assert_eq!(daemon.messages().len(), 3, "{:?}", daemon.messages());
}

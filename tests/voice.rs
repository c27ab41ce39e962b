//! Spoken commands, from files and through a real sound server. espeak-ng speaks every clip.
//!
//! Tests that need the speech model take its folder from `NIMVOX_TEST_MODEL`.

#![cfg(target_os = "linux")]

use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use portable_pty::CommandBuilder;
use serde_json::{Value, json};

use crate::support::daemon::wait_for;
use crate::support::pty::Pty;
use crate::support::pulse::Server;
use crate::support::{Home, assert_has, feed, text};

const OPEN_CUE: [f64; 2] = [587.3, 1174.7];

fn home_with_model() -> Home {
    let (home, model) = (Home::new(), std::env::var_os("NIMVOX_TEST_MODEL").unwrap());
    std::os::unix::fs::symlink(model, home.path().join("model")).unwrap();
    home
}

fn clip_named(home: &Home, name: &str, words: &str) -> PathBuf {
    let file = home.path().join(name);
    let mut espeak = Command::new("espeak-ng");
    espeak.env("PULSE_SERVER", home.no_sound_server()).args(["-v", "en-us", "-s", "150", "-w"]);
    assert!(espeak.arg(&file).arg(words).status().unwrap().success());
    file
}

fn clip(home: &Home, words: &str) -> PathBuf {
    clip_named(home, "clip.wav", words)
}

/// A reply of `listen` that is one sentence with these words in it, and that changed nothing.
#[track_caller]
fn assert_refused(reply: &Value, cause: &str) {
    assert_has(text(reply), cause);
    assert!(!text(reply).contains('\n') && !text(reply).contains(". "), "{reply}");
    assert_eq!((&reply["ok"], reply.get("heard")), (&json!(false), Some(&Value::Null)), "{reply}");
    assert_eq!(reply["game"]["piles"], json!([3, 5, 7]));
}

/// The prompt, with a microphone to speak into.
struct Room {
    pty: Pty,
    server: Server,
    home: Home,
}

impl Room {
    fn new(arguments: &[&str]) -> Self {
        Self::with(arguments, |_, _| {})
    }

    fn with(arguments: &[&str], adjust: impl Fn(&mut CommandBuilder, &Home)) -> Self {
        let (home, server) = (home_with_model(), Server::start());
        server.add_microphone();
        let usual = ["--speech", "off", "--color", "never", "--seed", "1"];
        let mut command = Pty::command(&home, &[&usual, arguments].concat());
        command.env("PULSE_SERVER", server.address());
        adjust(&mut command, &home);
        let mut pty = Pty::spawn(command);
        pty.expect("nim: ");
        Self { pty, server, home }
    }

    fn say(&mut self, words: &str) {
        self.server.speak(&clip(&self.home, words));
    }

    /// Presses the keys, speaks once the microphone is open, and gives all up to the next prompt.
    #[track_caller]
    fn say_after(&mut self, keys: &str, words: &str) -> String {
        self.pty.send(keys);
        self.pty.expect("Listening.");
        assert!(self.server.is_microphone_open());
        self.say(words);
        let reply = self.pty.expect("nim: ");
        self.wait_until_closed();
        reply
    }

    /// For `listen always`.
    #[track_caller]
    fn command(&mut self, words: &str, reply: &str) -> String {
        self.say(&format!("Simon says, {words}"));
        self.pty.expect(reply)
    }

    #[track_caller]
    fn wait_until_closed(&self) {
        wait_for("the microphone to close", || !self.server.is_microphone_open());
    }
}

#[test]
fn a_missing_or_damaged_model_is_named_before_any_microphone_is_opened() {
    let home = Home::new();
    for line in ["listen", "listen on"] {
        assert_refused(&home.last(line), "not installed; type listen install");
    }
    assert_refused(&home.last("set model Elsewhere\nlisten"), "Elsewhere/");
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
    home.write("model/model.safetensors", "junk");
    home.write("model/vocab.json", "junk");
    assert_refused(&home.last("listen"), "is damaged");
    assert_refused(&home.last("set model model\nlisten install"), "is left as it is");
    assert_eq!(home.read("model/vocab.json"), "junk");
}

#[test]
fn no_shorter_word_opens_the_microphone() {
    let home = Home::new();
    for line in ["li", "list", "liste"] {
        assert_has(&home.text(line), "type listen in full");
    }
    assert_eq!(home.text("list saves"), home.text("load"));
}

#[test]
fn a_file_that_is_not_sound_is_named() {
    let home = Home::new();
    home.write("My Notes.wav", "These are not sounds at all.");
    home.write("empty.wav", "");
    for (file, cause) in [
        ("My Notes.wav", "My Notes.wav is not sound"),
        ("empty.wav", "is empty"),
        ("gone.wav", "no file gone.wav"),
        ("./", "is a folder"),
    ] {
        assert_refused(&home.last(format!("listen {file}")), cause);
    }
    assert_has(&home.text("listen allways"), "takes on, always");
    assert_refused(&home.last("listen always"), "only at the prompt");
}

#[test]
fn the_model_setting_is_stored_whole_and_takes_no_short_form() {
    let home = Home::new();
    Pty::start(&home, &[]).0.ask("set model \"My Models\"", "is now");
    let folder = home.path().canonicalize().unwrap().join("My Models");
    assert_has(&home.text("set model"), &format!("is {}.", folder.display()));
    assert_has(&home.text("set model default"), "is now default");
    assert_has(&home.text("set m 100"), "memory setting is now 100");
    assert_has(&home.text("set mode"), "speech setting");
}

#[test]
#[ignore = "needs the speech model and espeak-ng"]
fn a_file_runs_as_the_typed_line_would() {
    let home = home_with_model();
    clip_named(&home, "Bob's First Move.WAV", "take three from pile two");
    let typed = home.last("2.3");
    for name in ["Bob's First Move.WAV", "\"Bob's First Move.WAV\"", "Bob\\'s\\ First\\ Move.WAV"] {
        let heard = home.last(format!("listen {name}"));
        assert_eq!((&heard["heard"], &heard["game"]), (&json!("2.3"), &typed["game"]));
        assert_eq!(text(&heard), format!("Heard: 2.3.\n{}", text(&typed)));
    }
    clip(&home, "take seven from pile two");
    let illegal = home.last("listen clip.wav");
    assert_eq!((&illegal["heard"], &illegal["ok"]), (&json!("2.7"), &json!(false)));
    assert_has(text(&illegal), text(&home.last("2.7")));
    assert_has(&home.text("listen install"), "installed already");
}

#[test]
#[ignore = "needs the speech model and espeak-ng"]
fn its_own_replies_change_nothing_even_with_no_wake_phrase_needed() {
    let home = home_with_model();
    let lines = "2.3\nhint\nundo\nstatus\nlast\n9.9\npreview 1.1\nredo\nnew\nlisten off\nresign";
    for reply in home.json(lines) {
        clip(&home, reply["speech"].as_str().unwrap());
        let [before, after] = &home.json("1.1\nlisten clip.wav")[..] else { panic!() };
        assert_eq!((&after["heard"], &after["game"]), (&Value::Null, &before["game"]), "{after}");
    }
}

#[test]
#[ignore = "needs the speech model, espeak-ng and PulseAudio"]
fn a_whole_game_is_played_by_voice() {
    let mut room = Room::new(&[]);
    assert!(!room.server.is_microphone_open());
    assert_has(&room.say_after("listen\r", "play against hard"), "Heard: opponent hard.");
    room.pty.ask("listen on", "Enter on an empty line");
    assert!(!room.server.is_microphone_open());
    let mut reply = room.say_after("\r", "take one from pile one");
    while let Some((_, piles)) = reply.split_once("Piles: ") {
        let piles = piles.split('.').next().unwrap().split(", ");
        let piles: Vec<u64> = piles.map(|pile| pile.parse().unwrap()).collect();
        let (pile, count) = winning_move(&piles);
        reply = room.say_after("\r", &format!("take {count} from pile {pile}"));
        assert_has(&reply, &format!("Microphone closed.\r\nHeard: {pile}.{count}."));
    }
    assert_has(&reply, "You win");
    assert_has(&room.say_after("\r", "quit"), "?");
    room.pty.send("\r");
    room.pty.expect("Listening.");
    room.say("yes");
    assert_eq!(room.pty.wait(), 0);
}

/// For misère Nim, with piles counted from 1.
fn winning_move(piles: &[u64]) -> (usize, u64) {
    let loses = |piles: &[u64]| {
        let sum = piles.iter().fold(0, |sum, pile| sum ^ pile);
        sum == u64::from(piles.iter().all(|&pile| pile < 2))
    };
    let mut moves = (0..piles.len()).flat_map(|at| (1..=piles[at]).map(move |count| (at, count)));
    let wins = |&(at, count): &(usize, u64)| {
        let mut left = piles.to_vec();
        left[at] -= count;
        loses(&left)
    };
    moves.find(wins).map(|(at, count)| (at + 1, count)).unwrap()
}

#[test]
#[ignore = "needs the speech model, espeak-ng and PulseAudio"]
fn cues_mark_the_opening_and_the_closing_and_are_not_taken_for_speech() {
    let mut room = Room::new(&["--sounds", "on"]);
    room.server.add_echo();
    assert_has(&room.say_after("listen\r", "status"), "Heard: status.");
    let heard = room.server.take(4);
    let expected = OPEN_CUE.iter().chain(OPEN_CUE.iter().rev());
    let is_right =
        heard.iter().zip(expected).all(|(note, hertz)| (note.hertz - hertz).abs() < 20.0);
    assert!(is_right && heard.len() == 4, "{heard:?}");
}

#[test]
#[ignore = "needs the speech model, espeak-ng and PulseAudio"]
fn always_acts_only_after_the_wake_phrase() {
    let mut room = Room::new(&[]);
    let reply = room.pty.ask("listen always", "stays open");
    for words in ["take one from pile one", &reply.replace("listen always", "")] {
        room.say(words);
        std::thread::sleep(Duration::from_millis(1500));
    }
    assert!(!room.command("status", "Heard: status.").contains("Heard: 1.1"));
    room.pty.expect("Pile 1 has 3 sticks");
    room.command("", "Listening.");
    room.say("take three from pile two");
    assert!(!room.pty.expect("You took 3 from pile 2").contains("closed"));
    room.command("stop listening", "Microphone closed.");
    room.wait_until_closed();

    room.pty.ask("listen always", "stays open");
    room.pty.send("\x03");
    room.pty.expect("Microphone closed.");
    room.wait_until_closed();

    room.pty.ask("listen always", "stays open");
    room.command("quit", "?");
    room.command("yes", "Heard: yes.");
    assert_eq!(room.pty.wait(), 0);
    assert!(!room.pty.is_raw());
    room.wait_until_closed();
}

#[test]
#[ignore = "needs the speech model, espeak-ng and PulseAudio"]
fn always_is_heard_and_can_be_ended_during_long_work() {
    let mut room = Room::new(&["--threads", "1"]);
    room.pty.ask("listen always", "stays open");
    room.pty.ask("set pause 60", "is now");
    room.pty.ask("2.3", "thinking");
    room.command("status", "Heard: status.");
    room.command("undo", "Heard: undo.");
    room.pty.expect("3, 5, 7");
    room.pty.ask("2.3", "thinking");
    room.pty.ask("listen off", "Microphone closed.");
    room.wait_until_closed();
}

/// espeak-ng speaks through the server, and the microphone hears it.
#[test]
#[ignore = "needs the speech model, espeak-ng and PulseAudio"]
fn speech_is_silenced_for_the_microphone_and_wakes_nothing() {
    let mut room = Room::with(&["--speech", "on", "--sounds", "on"], |command, home| {
        std::fs::create_dir(home.path().join("bin")).unwrap();
        let espeak = crate::support::daemon::installed("espeak-ng");
        std::os::unix::fs::symlink(espeak, home.path().join("bin/espeak-ng")).unwrap();
        command.env("PATH", home.path().join("bin"));
        command.env("SPEECHD_ADDRESS", format!("unix_socket:{}/none", home.path().display()));
    });
    let is_speaking =
        |room: &Room| room.server.control(&["list", "sink-inputs"]).contains("espeak");
    room.server.add_echo();
    room.pty.ask("help", "Type more");
    wait_for("speech", || is_speaking(&room));
    assert_has(&room.say_after("listen\r", "take three from pile two"), "Heard: 2.3.");

    room.pty.ask("listen always", "stays open");
    wait_for("speech", || is_speaking(&room));
    wait_for("the end of speech", || !is_speaking(&room));
    let before = room.command("status", "Heard: status.");
    assert_eq!(before.matches("Heard").count(), 1, "{before}");
}

#[test]
#[ignore = "needs the speech model, espeak-ng and PulseAudio"]
fn the_board_listens_at_a_key() {
    let mut room = Room::new(&[]);
    let sees = |room: &mut Room, text| room.pty.wait_until(text, |pty| pty.screen().contains(text));
    room.pty.send("board\r");
    sees(&mut room, "The board is open");
    room.pty.send("\x14");
    sees(&mut room, "Listening.");
    room.say("take three from pile two");
    sees(&mut room, "You took 3 from pile 2");
    for (key, reply) in [("\x03", "Stopped."), ("\x15", "3, 5, 7")] {
        room.pty.send("\x14");
        sees(&mut room, "Listening.");
        room.pty.send(key);
        sees(&mut room, reply);
        room.wait_until_closed();
    }
}

#[test]
#[ignore = "needs the speech model, espeak-ng and PulseAudio"]
fn silence_long_talk_control_c_and_a_failing_server_change_nothing() {
    let mut room = Room::new(&[]);
    let reply = room.pty.ask("listen", "may be muted");
    assert!(!reply.contains("orking") && !reply.contains("Listening.\r\nnim: "), "{reply}");

    room.pty.send("listen\r");
    room.pty.expect("Listening.");
    room.pty.send("\x03");
    room.pty.expect("Microphone closed.\r\nStopped. The game is unchanged.\r\n");
    room.pty.expect("nim: ");
    room.wait_until_closed();

    room.pty.send("listen\r");
    room.pty.expect("Listening.");
    room.server.start_speaking(&clip(&room.home, &"take one from pile one and ".repeat(35)));
    room.pty.expect("over 10 seconds");
    room.pty.expect("nim: ");

    room.pty.send("listen\r");
    room.pty.expect("Listening.");
    room.server.signal(libc::SIGSTOP);
    room.pty.expect("stopped sending sound");
    room.pty.expect("nim: ");
    room.pty.ask("listen", "is not answering");
    room.server.signal(libc::SIGCONT);

    room.pty.ask("listen always", "stays open");
    room.server.kill();
    room.pty.expect("Microphone closed.");
    room.pty.expect("nim: ");
    room.pty.ask("listen", "sound server is not running");
    room.pty.ask("status", "Pile 1 has 3 sticks, pile 2 has 5, pile 3 has 7.");
}

#[test]
#[ignore = "needs the speech model and PulseAudio"]
fn a_server_with_no_source_has_no_microphone() {
    let (home, server) = (home_with_model(), Server::start());
    server.control(&["unload-module", "module-null-sink"]);
    let mut command = home.command(&["--json", "listen"]);
    command.env("PULSE_SERVER", server.address());
    assert_refused(&serde_json::from_slice(&feed(command, b"").stdout).unwrap(), "No microphone");
}

#[test]
#[ignore = "needs the speech model and PulseAudio"]
fn an_unplugged_microphone_is_named_and_the_speakers_never_take_its_place() {
    let mut room = Room::new(&[]);
    for (line, open) in [("listen always\r", "stays open"), ("listen\r", "Listening.")] {
        room.pty.send(line);
        room.pty.expect(open);
        room.server.unplug_microphone();
        room.pty.expect("The microphone was disconnected.");
        room.pty.expect("nim: ");
        room.wait_until_closed();
        for line in ["listen", "listen always"] {
            room.pty.ask(line, "only the sound of the speakers");
            assert!(!room.server.is_microphone_open());
        }
        room.server.add_microphone();
    }
}

#[test]
#[ignore = "needs the speech model and PulseAudio"]
fn a_monitor_is_heard_if_it_is_named() {
    let mut room = Room::with(&[], |command, _| command.env("PULSE_SOURCE", "speaker.monitor"));
    room.pty.ask("listen always", "stays open");
    room.server.unplug_microphone();
    assert!(room.server.is_microphone_open());
}

#[test]
#[ignore = "needs the speech model, espeak-ng and alsa-utils"]
fn with_no_sound_server_arecord_records() {
    let home = home_with_model();
    let run = |device: &str| {
        home.write(".asoundrc", format!("pcm.!default {{ {device} }}"));
        let mut command = home.command(&["--json", "--seed", "1", "listen"]);
        command.env_remove("PULSE_SERVER").env_remove("PULSE_RUNTIME_PATH");
        command.env("HOME", home.path()).env("XDG_RUNTIME_DIR", home.path());
        serde_json::from_slice::<Value>(&feed(command, b"").stdout).unwrap()
    };
    assert_refused(&run("type plug; slave.pcm missing"), "No microphone");

    // espeak-ng writes a header of 44 bytes, and then 22,050 samples a second.
    let speech = std::fs::read(clip(&home, "take three from pile two")).unwrap();
    let samples = speech[44..].as_chunks::<2>().0;
    let slower = (0..samples.len() * 16_000 / 22_050).flat_map(|at| samples[at * 22_050 / 16_000]);
    let file = home.write("sound", [vec![0; 20_000], slower.collect(), vec![0; 200_000]].concat());
    let reply = run(&format!("type file; slave.pcm null; file \"/dev/null\"; infile {file:?}"));
    assert_eq!(reply["heard"], "2.3", "{reply}");
}

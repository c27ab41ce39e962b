//! Sounds, recorded from a real sound server.

#![cfg(target_os = "linux")]

use std::process::Output;
use std::time::{Duration, Instant};

use crate::support::pty::Pty;
use crate::support::pulse::{self, Heard, Server};
use crate::support::{Home, feed};

const MOVE: f64 = 659.3;
const OPPONENT: [f64; 2] = [440.0; 2];
const EDGE: f64 = 130.8;
/// Piles of 3, 5 and 7.
const PILES: [f64; 3] = [329.6, 392.0, 493.9];

#[track_caller]
fn assert_pitches(heard: &[Heard], expected: &[f64]) {
    let is_near = |(note, hertz): (&Heard, &f64)| (note.hertz / hertz - 1.0).abs() < 0.02;
    let is_right = heard.len() == expected.len() && heard.iter().zip(expected).all(is_near);
    assert!(is_right, "{heard:?} is not {expected:?}");
}

/// -1 for the left, 0 for the middle and 1 for the right.
fn sides(heard: &[Heard]) -> Vec<i32> {
    heard.iter().map(|note| note.balance.round() as i32).collect()
}

fn piped_with_notices(server: &Server, lines: &str) -> Output {
    let home = Home::new();
    let mut command = home.command(&["--seed", "1"]);
    command.env("PULSE_SERVER", server.address());
    feed(command, lines.as_bytes())
}

fn piped(server: &Server, lines: &str) {
    assert_eq!(String::from_utf8_lossy(&piped_with_notices(server, lines).stderr), "");
}

fn prompt(home: &Home, server: &Server, variables: &[(&str, &str)]) -> Pty {
    let mut command = Pty::command(home, &["--speech", "off", "--sounds", "auto", "--seed", "1"]);
    command.env("PULSE_SERVER", server.address());
    variables.iter().for_each(|(name, value)| command.env(name, value));
    let mut pty = Pty::spawn(command);
    pty.expect("nim: ");
    pty
}

#[test]
#[ignore = "needs PulseAudio"]
fn tones_gives_size_as_pitch_and_place_from_left_to_right() {
    let server = Server::start();
    piped(&server, "set sounds on\ntones");
    let heard = server.take(3);
    assert_pitches(&heard, &PILES);
    assert_eq!(sides(&heard), [-1, 0, 1]);

    piped(&server, "set sounds on\nexplore grid 2x2\ntoggle 0.1\ntones");
    let heard = server.take(4);
    assert_pitches(&heard, &[392.0, 174.6, 329.6, 329.6]);
    assert_eq!(sides(&heard), [-1, 1, -1, 1]);
}

#[test]
#[ignore = "needs PulseAudio"]
fn a_piped_run_plays_every_cue_in_order_before_it_ends() {
    let server = Server::start();
    piped(&server, "sounds on\n9.9\nnew normal 2\n1.1\nnew\n1.2\ntour\ns\n2.3\n2.1\n2.3");
    let (refused, wrong, right) = ([196.0; 2], [329.6, 233.1], [784.0, 1046.5]);
    let (win, loss) = ([523.3, 659.3, 784.0, 1046.5], [392.0, 311.1, 261.6]);
    let game = [&refused[..], &[MOVE], &OPPONENT, &loss, &[MOVE], &win].concat();
    let expected = [&game[..], &[MOVE], &wrong, &[MOVE], &right].concat();
    assert_pitches(&server.take(expected.len()), &expected);
}

#[test]
#[ignore = "needs PulseAudio"]
fn a_long_piped_run_drops_no_cue() {
    let server = Server::start();
    piped(&server, &format!("sounds on\nopponent human\nnew 50\n{}", "1.1\n".repeat(25)));
    assert_pitches(&server.take(25), &[MOVE; 25]);
}

#[test]
#[ignore = "needs PulseAudio"]
fn auto_plays_only_at_a_local_prompt() {
    let (home, server) = (Home::new(), Server::start());
    piped(&server, "2.3\ntones");
    prompt(&Home::new(), &server, &[("SSH_TTY", "/dev/pts/9")]).ask("tones", "sounds on");
    assert_pitches(&server.take(0), &[]);

    let mut pty = prompt(&home, &server, &[]);
    pty.ask("2.3", "Your turn.");
    assert_pitches(&server.take(3), &[&[MOVE][..], &OPPONENT].concat());
    pty.ask("sounds off", "now off");
    pty.ask("1.1", "Computer");
    assert_pitches(&server.take(0), &[]);
}

#[test]
#[ignore = "needs PulseAudio"]
fn a_new_sound_at_the_prompt_replaces_a_long_one() {
    let (home, server) = (Home::new(), Server::start());
    let mut pty = prompt(&home, &server, &[]);
    pty.ask(&format!("new{}", " 15".repeat(20)), "medium computer");
    pty.ask("tones", "15");
    server.first_sound();
    pty.ask("99.1", "pile");
    std::thread::sleep(Duration::from_secs(1));
    let heard = server.take(2);
    assert!(heard.len() < 20);
    // The first of the two buzzes may run together with the tone that it cuts short.
    assert_pitches(&heard[heard.len() - 1..], &[196.0]);
}

#[test]
#[ignore = "needs PulseAudio"]
fn the_board_sounds_each_pile_and_its_edges() {
    let (home, server) = (Home::new(), Server::start());
    let mut pty = prompt(&home, &server, &[]);
    pty.send("board\r");
    pty.expect("Pile 1");
    let (up, down) = ("\x1b[A", "\x1b[B");
    for (key, hertz, side) in
        [(down, PILES[1], 0), (down, PILES[2], 1), (down, EDGE, 0), (up, PILES[1], 0)]
    {
        pty.send(key);
        let heard = server.take(1);
        assert_pitches(&heard, &[hertz]);
        assert_eq!(sides(&heard), [side]);
    }
}

#[test]
#[ignore = "needs PulseAudio"]
fn a_missing_frozen_or_killed_server_costs_only_the_sounds() {
    let (home, mut server) = (Home::new(), Server::prepare());
    let mut pty = prompt(&home, &server, &[]);
    let words = pty.ask("tones", "3, 5, 7");
    let lines = format!("sounds on\n{}", "tones\n".repeat(40));
    let without_server = piped_with_notices(&server, &lines);
    assert!(without_server.status.success());
    let notice = "No sounds: the sound device is missing or not answering.\n";
    assert_eq!(String::from_utf8_lossy(&without_server.stderr), notice);

    server.launch();
    assert_eq!(pty.ask("tones", "3, 5, 7"), words);
    assert_pitches(&server.take(3), &PILES);

    server.signal(libc::SIGSTOP);
    for _ in 0..30 {
        assert_eq!(pty.ask("tones", "3, 5, 7"), words);
    }
    assert_eq!(piped_with_notices(&server, &lines), without_server);
    let other_home = Home::new();
    let mut other = prompt(&other_home, &server, &[]);
    other.send("tones\rquit\r");
    assert_eq!(other.wait(), 0);
    std::thread::sleep(Duration::from_secs(2));
    server.signal(libc::SIGCONT);
    assert_pitches(&server.take(0), &[]);

    pty.ask("tones", "3, 5, 7");
    server.first_sound();
    server.kill();
    assert_eq!(pty.ask("tones", "3, 5, 7"), words);
    std::thread::sleep(Duration::from_millis(200));
    server.launch();
    pty.ask("tones", "3, 5, 7");
    assert_pitches(&server.take(3), &PILES);
}

#[test]
#[ignore = "needs alsa-utils"]
fn with_no_sound_server_aplay_plays() {
    let home = Home::new();
    let file = home.path().join("samples");
    home.write(".asoundrc", format!("pcm.!default {{ type file; slave.pcm null; file {file:?} }}"));
    let mut command = home.command(&["--sounds", "on", "tones"]);
    command.env_remove("PULSE_SERVER").env_remove("PULSE_RUNTIME_PATH");
    command.env("HOME", home.path()).env("XDG_RUNTIME_DIR", home.path());
    assert!(feed(command, b"").status.success());
    assert_pitches(&pulse::notes(&std::fs::read(file).unwrap()), &PILES);
}

/// This measures, and checks only that each sound comes. See it with `--nocapture`.
#[test]
#[ignore = "needs PulseAudio"]
fn time_from_enter_to_sound() {
    let (home, server) = (Home::new(), Server::start());
    let mut pty = prompt(&home, &server, &[]);
    let measure = |_| {
        let start = Instant::now();
        pty.ask("9.9", "pile");
        let time = server.first_sound() - start;
        assert_pitches(&server.take(2), &[196.0; 2]);
        time
    };
    let mut times: Vec<_> = (0..15).map(measure).collect();
    times.sort();
    println!("From Enter to sound: median {:?}, longest {:?}.", times[7], times[14]);
}

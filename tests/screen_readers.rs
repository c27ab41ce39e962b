//! Real screen readers, reading the real program.
//!
//! The program looks for a reader among all the machine's processes, and Orca runs only once, so
//! these take turns: `cargo test --test screen_readers -- --ignored --test-threads=1`.

#![cfg(target_os = "linux")]

#[path = "support/orca.rs"]
mod orca;
mod support;

use std::fs;
use std::os::unix::fs::PermissionsExt;

use orca::Orca;
use support::daemon::{Daemon, wait_for};
use support::pty::Pty;
use support::{Home, PROGRAM, assert_has};

/// Lines to type, each with the end of its reply. The last shows that `auto` has seen the reader,
/// and that the reader has finished with all the rest.
const GAME: [(&str, &str); 3] =
    [("status", "pile 3 has 7"), ("2.3", "Piles: 3, 2, 1"), ("speech", "is running")];
const FACTS: [&str; 3] = [
    "Pile 1 has 3 sticks, pile 2 has 5, pile 3 has 7",
    "You took 3 from pile 2, leaving 2",
    "Computer took 6 from pile 3, leaving 1",
];

/// Readers differ in which punctuation they name, drop or pass on.
fn words(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric());
    let is_word = |word: &&str| !["", "colon", "comma", "dot"].contains(word);
    words.filter(is_word).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_each_fact_once(said: &str) {
    for fact in FACTS {
        assert_eq!(words(said).matches(&words(fact)).count(), 1, "{fact:?} in:\n{said}");
    }
}

#[test]
#[ignore = "needs speech-dispatcher, and no screen reader running"]
fn auto_speaks_when_no_reader_runs() {
    let (home, daemon) = (Home::new(), Daemon::start());
    let mut command = Pty::command(&home, &["--seed", "1"]);
    daemon.env().into_iter().for_each(|(name, value)| command.env(name, value));
    let mut pty = Pty::spawn(command);
    pty.expect("nim: ");
    for (line, end) in &GAME[..2] {
        pty.ask(line, end);
        daemon.wait_for_message(end);
    }
    assert_each_fact_once(&daemon.messages().join("\n"));

    pty.send("board\r");
    daemon.wait_for_message("The board is open");
    pty.send("\x1b[A");
    daemon.wait_for_message("Top edge. Pile 1, take 1, leaves 2.");
    pty.send("\x1b[D");
    daemon.wait_for_message("Pile 1, take 2, leaves 1.");
    pty.send("\r");
    daemon.wait_for_message("You took 2 from pile 1");
    let stops = || daemon.log().matches("CANCEL").count() + daemon.log().matches("STOP").count();
    pty.send("?");
    daemon.wait_for_message("The keys of the board");
    let before = stops();
    pty.send("z");
    wait_for("a key that does nothing else to silence speech", || stops() > before);
}

#[test]
#[ignore = "needs yasr and speech-dispatcher"]
fn yasr_reads_a_game_once_and_auto_is_silent() {
    let (home, daemon) = (Home::new(), Daemon::start());
    let settings = home.write("yasr.conf", fs::read("/etc/yasr/yasr.conf").unwrap());
    let synthesiser = home.write("synthesiser", "#!/bin/sh\nexec cat >>said\n");
    fs::set_permissions(&synthesiser, fs::Permissions::from_mode(0o755)).unwrap();
    home.write("said", "");
    let mut command = Pty::command(&home, &[]);
    // The port is always given, because yasr's own is a TCP one.
    let port = format!("|{}", synthesiser.display());
    let settings = settings.to_str().unwrap();
    let program = home.write("game", format!("#!/bin/sh\nexec '{PROGRAM}' --seed 1\n"));
    fs::set_permissions(&program, fs::Permissions::from_mode(0o755)).unwrap();
    let yasr = ["yasr", "-C", settings, "-s", "emacspeak server", "-p", &port];
    *command.get_argv_mut() = yasr.map(Into::into).into_iter().chain([program.into()]).collect();
    daemon.env().into_iter().for_each(|(name, value)| command.env(name, value));

    let mut pty = Pty::spawn(command);
    pty.expect("nim: ");
    for (line, end) in GAME {
        pty.ask(line, end);
        wait_for(end, || words(&home.read("said")).contains(&words(end)));
    }
    assert_has(&pty.screen(), "yasr");
    pty.send("quit\r");
    pty.wait();
    println!("{}", home.read("said"));
    assert_each_fact_once(&home.read("said"));
    assert_eq!(daemon.messages(), [""; 0]);
}

#[test]
#[ignore = "needs Orca, Xvfb, D-Bus, xfce4-terminal, xdotool and speech-dispatcher"]
fn orca_reads_a_game_once_and_auto_is_silent() {
    let (home, daemon) = (Home::new(), Daemon::start());
    let mut orca = Orca::start(&home, &daemon);
    for (line, end) in GAME {
        orca.enter(line);
        orca.expect(end);
    }
    let said = orca.said().join("\n");
    println!("{said}");
    assert_has(&said, "Orca");
    assert_each_fact_once(&said);
    assert_eq!(daemon.messages(), [""; 0]);
}

/// Presses each key, and checks that the words are the first of an utterance.
#[track_caller]
fn walk(orca: &mut Orca, steps: &[(&str, &str)]) {
    for (key, text) in steps {
        orca.press(key);
        let said = orca.expect(text);
        assert!(words(&said).starts_with(&words(text)), "after {key}, Orca said {said:?}");
    }
}

#[test]
#[ignore = "needs Orca, Xvfb, D-Bus, xfce4-terminal, xdotool and speech-dispatcher"]
fn orca_reads_each_step_on_the_board() {
    let (home, daemon) = (Home::new(), Daemon::start());
    let mut orca = Orca::start(&home, &daemon);
    orca.enter("board");
    orca.expect("The board is open");
    walk(
        &mut orca,
        &[
            ("Right", "Right edge, pile 1, take 1"),
            ("Right", "Right edge, pile 1, take 1"),
            ("Up", "Top edge, pile 1, take 1"),
            ("Down", "Pile 2, take 3, leaves 2"),
            ("Down", "Pile 3, take 5, leaves 2"),
            ("Down", "Bottom edge, pile 3, take 5"),
            ("Up", "Pile 2, take 3, leaves 2"),
            ("Left", "Pile 2, take 4, leaves 1"),
            ("Home", "Pile 2, take 5, leaves 0"),
            ("Left", "Left edge, pile 2, take 5"),
            ("Right", "Pile 2, take 4, leaves 1"),
            ("Right", "Pile 2, take 3, leaves 2"),
            ("s", "Your turn. Pile 1 has 3 sticks"),
            ("s", "Your turn. Pile 1 has 3 sticks"),
            ("Return", "You took 3 from pile 2, leaving 2. Computer took 6 from pile 3"),
            ("u", "Took back 2 moves"),
            ("question", "The keys of the board"),
            ("Down", "Pile 3, take 6, leaves 1"),
        ],
    );

    orca.enter(":new kayles 100");
    orca.expect("Kayles");
    walk(
        &mut orca,
        &[
            ("Left", "Pile 1, take 2, leaves 98"),
            ("Left", "Cannot take 3"),
            ("Right", "Pile 1, take 2, leaves 98"),
            ("Home", "Cannot take 100"),
            ("Right", "Cannot take 99"),
            ("space", "Selected stick 2 of pile 1"),
            ("Right", "Pile 1, take 2, leaves 1 and 97"),
        ],
    );

    orca.enter(":explore");
    orca.expect("Nimber 3");
    walk(
        &mut orca,
        &[
            ("Down", "Row 1, column 0, filled"),
            ("Right", "Row 1, column 1, filled"),
            ("Right", "Row 1, column 2, empty"),
            ("space", "Row 1, column 2 is now filled"),
            ("Left", "Row 1, column 1, filled"),
            ("Up", "Row 0, column 1, empty"),
            ("Up", "Top edge, row 0, column 1"),
        ],
    );
    walk(
        &mut orca,
        &[
            ("Tab", "The table of moves"),
            ("Up", "Top edge, move 1"),
            ("Down", "Row 1, column 0"),
            ("Down", "Row 1, column 1"),
            ("End", "Row 1, columns 1 and 2"),
            ("Home", "Row 0, column 0"),
            ("Down", "Row 1, column 0"),
            ("Return", "You removed row 1, column 0"),
            ("Left", "Row 0, column 1, empty"),
        ],
    );
    orca.press("Escape");
    orca.expect("The board is closed");
    println!("{}", orca.said().join("\n"));
    assert_eq!(daemon.messages(), [""; 0]);
}

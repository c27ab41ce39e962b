//! Real screen readers, reading the real program.
//!
//! The program looks for a reader among all the machine's processes, and Orca runs only once, so
//! these take turns: `cargo test --test program screen_readers -- --ignored --test-threads=1`.

#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::support::daemon::{Daemon, wait_for};
use crate::support::orca::Orca;
use crate::support::pty::Pty;
use crate::support::{Home, PROGRAM, assert_has};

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

/// Presses each key, and checks that Orca says these words and nothing else but the key's name. A
/// star in them stands for any words.
#[track_caller]
fn walk(orca: &mut Orca, steps: &[(&str, &str)]) {
    for (key, text) in steps {
        orca.rest();
        let before = orca.said().len();
        orca.press(key);
        let (start, end) = text.split_once('*').unwrap_or((text, text));
        orca.expect(if end.is_empty() { start } else { end }.trim());
        orca.rest();
        let is_key = |said: &String| said.is_empty() || KEY_NAMES.contains(&said.as_str());
        let said: Vec<_> =
            orca.said().split_off(before).into_iter().filter(|s| !is_key(s)).collect();
        let heard = words(&said.join(" "));
        let is_right = match text.contains('*') {
            true => heard.starts_with(&words(start)) && heard.ends_with(&words(end)),
            false => heard == words(text),
        };
        assert!(is_right && said.len() == 1, "after {key}, Orca said {said:?}, not {text:?}");
        assert!(said[0].is_ascii(), "after {key}, Orca read a picture: {said:?}");
    }
}

const KEY_NAMES: [&str; 8] =
    ["return", "tab", "space", "escape", "left shift", "left control", "home", "end"];

#[test]
#[ignore = "needs Orca, Xvfb, D-Bus, xfce4-terminal, xdotool and speech-dispatcher"]
fn orca_reads_only_each_step_and_reply_on_the_board() {
    let (home, daemon) = (Home::new(), Daemon::start());
    let mut orca = Orca::start(&home, &daemon);
    let status = "Your turn. Pile 1 has 3 sticks, pile 2 has 5, pile 3 has 7.";
    orca.enter("board");
    assert!(orca.expect("The board is open").ends_with("Your turn."));
    walk(
        &mut orca,
        &[
            ("Right", "Right edge. Pile 1, take 1, leaves 2."),
            ("Right", "Right edge. Pile 1, take 1, leaves 2."),
            ("Up", "Top edge. Pile 1, take 1, leaves 2."),
            ("Down", "Pile 2, take 1, leaves 4."),
            ("Down", "Pile 3, take 1, leaves 6."),
            ("Down", "Bottom edge. Pile 3, take 1, leaves 6."),
            ("Up", "Pile 2, take 1, leaves 4."),
            ("Home", "Pile 2, take 5, leaves 0."),
            ("Right", "Pile 2, take 4, leaves 1."),
            ("Right", "Pile 2, take 3, leaves 2."),
            ("s", status),
            ("s", status),
            ("Return", "Play the move at the cursor? * Escape to cancel."),
            ("Return", "You took 3 from pile 2, leaving 2. * Piles: 3, 2, 1. Your turn."),
            ("u", "Undo? Press Enter to confirm, or Escape to cancel."),
            ("Escape", "Cancelled. Nothing has changed."),
            ("ctrl+u", "Took back 2 moves. * Your turn."),
            ("question", "The keys of the board. * Press Space for more."),
            ("Escape", "Pile 2, take 1, leaves 4."),
            ("question", "The keys of the board. * Press Space for more."),
            ("Down", "Pile 3, take 1, leaves 6."),
            ("question", "The keys of the board. * Press Space for more."),
            ("space", "* Press Space for more."),
            ("space", "* Press Space for more."),
            ("space", "* Space returns to the board."),
            ("space", "Pile 3, take 1, leaves 6."),
        ],
    );

    orca.enter(":new kayles 100");
    orca.expect("Kayles");
    walk(
        &mut orca,
        &[
            ("Left", "Pile 1, take 2, pins 99 and 100."),
            ("Home", "Pile 1, take 100, not allowed. * takes 1 or 2."),
            ("space", "Selected stick 1 of pile 1. * press Enter or click."),
            ("Right", "Pile 1, take 2, pins 1 and 2."),
        ],
    );

    orca.enter(":explore");
    orca.expect("Nimber 3");
    walk(
        &mut orca,
        &[
            ("Down", "Row 1, column 0, filled."),
            ("Right", "Row 1, column 1, filled."),
            ("Right", "Row 1, column 2, empty."),
            ("space", "Row 1, column 2 is now filled. *"),
            ("Tab", "The table of moves. Enter plays one. Remove row 0, column 0. * Move 1 of 7."),
            ("Down", "Remove row 1, column 0. * Move 2 of 7."),
            ("Tab", "The maximal positions. Enter picks one. *"),
            ("Tab", "The board. Row 1, column 2, filled."),
            ("Return", "You removed row 1, column 2. *"),
            ("Left", "Row 1, column 1, filled."),
        ],
    );
    let said = words(&orca.said().join(" "));
    assert!(!said.contains("0 1 2 3") && !said.contains("Row 0 Row 1"), "the ruler: {said}");
    assert!(!said.split(' ').any(|word| word.len() == 4 && u8::from_str_radix(word, 2).is_ok()));
    orca.press("Escape");
    orca.expect("The board is closed");
    println!("{}", orca.said().join("\n"));
    assert_eq!(daemon.messages(), [""; 0]);
}

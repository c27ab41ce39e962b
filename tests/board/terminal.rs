//! Taking the terminal and giving it back, also during work and on a signal.

use super::UNDO;
use crate::support::pty::Pty;
use crate::support::view::{self, *};
use crate::support::{Home, assert_has};

/// An opponent that thinks until it is stopped.
const SLOW: [&str; 1] = ["set pause 60"];

#[test]
fn keys_are_answered_while_the_opponent_thinks() {
    let mut view = View::open(&SLOW);
    view.press("\r", "Computer is thinking.");
    view.reads("Pile 1, take 1, leaves 1");
    view.step(DOWN, "Pile 2, take 1");
    view.press("s", "Computer's turn. It is thinking.");
    view.press(UNDO, "Took back 1 move.");
    view.press("\r", "Computer is thinking.");
    view.press("\x03", "retry");
    view.press(":retry\r", "Computer is thinking.");
    view.pty.send(ESCAPE);
    view.pty.expect("The board is closed.");
    view.pty.expect("It is thinking.");
    view.assert_restored();
    view.pty.expect("nim: ");
    view.pty.ask("status", "It is thinking.");
    view.pty.send("\x03");
    view.pty.expect("Stopped before the computer moved.");
}

#[test]
fn the_prompt_works_as_before_afterwards() {
    let mut view = View::open(&[]);
    view.close("\x03");
    view.resize(30, 100);
    view.pty.send("rubbish\x03");
    view.pty.expect("nim: ");
    view.pty.ask(&format!("pie 2{}l", LEFT.repeat(3)), "Pile 2 has 5 sticks.");
    view.pty.send("board\r");
    assert_eq!(view.find("Esc closes").0, 29);
    view.pty.send(":quit\r");
    assert_eq!(view.pty.wait(), 0);
    view.assert_restored();
}

#[test]
fn a_signal_that_ends_the_program_restores_the_terminal() {
    for signal in [libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT] {
        let mut view = View::open(&[]);
        assert!(view.pty.is_raw());
        view.pty.signal(signal);
        assert_ne!(view.pty.wait(), 0);
        view.assert_restored();
        assert!(!view.pty.is_raw());
    }
}

#[test]
fn it_says_why_it_cannot_open() {
    let home = Home::new();
    assert_has(&home.text("board\n"), "The board needs the prompt in a terminal");
    let (mut pty, _) = Pty::start(&home, &[]);
    pty.ask("explore grundy 2000", "Exploring");
    pty.ask("board", "Type moves, then play and a number.");

    let mut view = View::open(&[]);
    view.pty.send(":new grundy 2000\r");
    view.pty.expect("Type moves, then play and a number.");
    view.assert_restored();
}

#[test]
fn it_opens_during_a_search_however_the_line_came() {
    let lines = "nimber grid 7x9\rscore\rboard\rpile 2\r";
    for paste in [None, Some(lines.to_string()), Some(format!("\x1b[200~{lines}\x1b[201~\r"))] {
        let (mut pty, _) = Pty::start(&Home::new(), &[]);
        if paste.is_none() {
            pty.ask("nimber grid 7x9", "Working.");
        }
        pty.send(paste.as_deref().unwrap_or("board\r"));
        pty.expect("Esc closes");
        for (key, reply) in [("s", "still running"), (UNDO, "That will run"), ("\x03", "Stopped")] {
            pty.send(key);
            pty.wait_until(reply, |pty| view::lines(pty).concat().contains(reply));
        }
        pty.send(ESCAPE);
        pty.expect("The board is closed.");
        pty.expect(if paste.is_some() { "Pile 2 has 5 sticks." } else { "nim: " });
    }
}

#[test]
fn a_suspension_gives_the_terminal_back_and_takes_it_again() {
    let home = Home::new();
    let mut pty = Pty::start_in_shell(&home);
    let is_taken = |pty: &Pty| {
        let screen = pty.emulator.screen();
        let has_mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
        [pty.is_raw(), screen.alternate_screen(), screen.bracketed_paste(), has_mouse]
    };
    pty.send("board\r");
    pty.expect("Esc closes");
    for by_key in [true, false] {
        if by_key {
            pty.send("\x1a")
        } else {
            pty.signal(libc::SIGTSTP)
        }
        pty.expect("shell: ");
        assert_eq!(is_taken(&pty), [false; 4]);
        pty.send("fg\r");
        pty.expect("Esc closes");
        assert_eq!(is_taken(&pty), [true; 4]);
    }
    pty.send("\r");
    pty.wait_until("the move", |pty| lines(pty).concat().contains("You took 1 from pile 1"));
}

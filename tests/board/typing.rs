//! Words, pasted text and unknown keys, none of which may run as a shortcut.

use std::time::Duration;

use crate::support::view::*;

/// With one move to undo and one to redo.
fn mid_game(start: &str) -> View {
    View::open(&["opponent human", start, "1.1", "2.1", "undo"])
}

#[test]
fn no_word_changes_the_game_at_any_speed() {
    let words =
        "hint undo new quit yes menu help you nun mm ex a ж y/n Redo. take_2 play_1 no_u_turn";
    for gap in [0, 3, 35] {
        let mut view = mid_game("new kayles 5 6");
        for word in words.split(' ') {
            let keys = word.replace('_', " ") + "\r";
            if gap == 0 {
                view.pty.send(&keys);
            }
            for key in keys.chars().filter(|_| gap > 0) {
                view.pty.send(key.to_string());
                std::thread::sleep(Duration::from_millis(gap));
            }
            view.pty.send(UP);
        }
        view.press(":history\r", "1 move so far");
        view.press(":redo\r", "Redid 1 move");
    }
}

#[test]
fn a_word_is_offered_as_a_command_and_a_question_can_be_cancelled() {
    let mut view = mid_game("new 3 5 7");
    view.press("status\r", "Pile 1 has 2 sticks");
    view.press("undo\r", "Run \"undo\" as a command?");
    view.press("\r", "Took back 1 move");
    view.press("n", "Start a new game?");
    view.press(ESCAPE, "Cancelled.");
    view.press("u", "Undo?");
    view.step(UP, "Top edge");
    assert!(!view.text().contains("Undo?"));
    view.press("s", "Pile 1 has 3 sticks");
    view.press("y", "Redo? Press Enter twice");
    view.press("\r", "Redo? Press Enter to");
    view.press("\r", "Redid 1 move");
    view.press("p", "Preview");
    view.press("\r", "Player 2 took");
}

#[test]
fn pasted_text_is_a_typed_line() {
    let mut view = mid_game("new 3 5 7");
    assert!(view.pty.emulator.screen().bracketed_paste());
    view.step("\x1b[200~new 8 9\r2.4\r\x1b[201~", "command: new 8 9 2.4");
    view.sees("Pile 3 has 7");
    view.press("\r", "Pile 2 has 5");
    view.sees("took 4 from pile 2");
    view.step("\x1b[200~undo\rquit\r\x1b[201~", "command: undo quit");
    view.step(ESCAPE, "Pile 1, take");
}

#[test]
fn lines_that_are_not_marked_as_a_paste_are_words() {
    let mut view = mid_game("new 3 5 7");
    view.press("undo\rtake a move back\r", "Run \"take a move back\" as a command?");
    assert!(view.text().contains("Esc closes") && !view.text().contains("screen readers"));
    view.press(":history\r", "1 move so far");
}

#[test]
fn an_unknown_key_says_how_to_list_the_keys() {
    let mut view = View::open(&[]);
    for (key, reply) in [("z", "key \"z\"."), ("\x1bOP", "Unknown key."), ("é", "key \"é\".")] {
        view.press(key, reply);
        view.sees("Question mark lists the keys");
    }
    view.press("s", "Pile 1 has 3 sticks");
    view.press("?", "The keys of the board");
}

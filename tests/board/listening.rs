//! What a listener or a screen reader gets: pages, brief replies and the layout for readers.

use crate::support::pty::Pty;
use crate::support::view::*;
use crate::support::{Home, assert_has};

/// The words of the window, down to the cursor's line.
fn above_cursor(view: &View) -> String {
    lines(&view.pty)[..=view.cursor().0.into()].concat().trim().into()
}

#[test]
fn space_goes_through_every_page_of_a_long_reply() {
    for (key, last) in [("?", "Control L"), ("m", "21: ")] {
        let mut view = View::open(&["explore grid 3x3"]);
        view.press(key, "Press Space for more.");
        let mut page = above_cursor(&view);
        while page.ends_with("Press Space for more.") {
            assert!(!page.contains("Type more") && page.split(' ').count() <= 70, "{page}");
            let first = lines(&view.pty).swap_remove(0);
            view.pty.send(" ");
            view.pty.wait_until("the next page", |pty| lines(pty)[0] != first);
            view.reads("Space");
            page = above_cursor(&view);
        }
        assert!(page.contains(last) && page.ends_with("Space returns to the board."), "{page}");
        view.step(" ", "Row 0, column 0, filled");

        view.press(key, "Press Space for more.");
        view.step(RIGHT, "Row 0, column 1, filled");
        assert!(!view.text().contains("Press Space"));
        view.press("r", "Press Space for more.");
        view.step(ESCAPE, "Row 0, column 1, filled");
        view.step(" ", "Row 0, column 1, empty");
    }
}

#[test]
fn in_brief_every_move_is_answered_and_as_shortly_as_at_the_prompt() {
    for (setup, typed) in [
        ("new 3 5 7", "1.1"),
        ("new grid 3x3", "0.0"),
        ("opponent human", "1.1"),
        ("explore grid 2x2", "0.0"),
    ] {
        let (mut pty, _) = Pty::start(&Home::new(), &["--seed", "1"]);
        for line in ["set wording brief", setup, typed] {
            pty.send(format!("{line}\r"));
            pty.expect("\n");
            if line != typed {
                pty.expect("nim: ");
            }
        }
        pty.expect("nim: ");
        let reply = lines(&pty).into_iter().skip_while(|line| *line != format!("nim: {typed}"));
        let at_prompt: Vec<_> = reply.skip(1).take_while(|line| line != "nim:").collect();

        let mut view = View::open(&["set wording brief", setup]);
        view.press("v", "screen readers is on");
        view.press("\r", at_prompt.last().unwrap());
        assert_eq!(above_cursor(&view), at_prompt.join(" "));
    }
}

#[test]
fn the_layout_for_readers_has_only_the_news_before_the_cursor() {
    let mut view = View::open(&["explore"]);
    view.press("v", "screen readers is on");
    view.step(DOWN, "Row 1, column 0, filled.");
    assert_eq!(above_cursor(&view), "Row 1, column 0, filled.");
    view.press("?", "The keys of the board");
    view.step(" ", "Press Space for more.");
    view.step(ESCAPE, "filled.");
    assert_eq!(above_cursor(&view), "Row 1, column 0, filled.");

    let board = |view: &View| lines(&view.pty).split_off(7);
    let before = board(&view);
    view.step("\t", "Move 1 of 5.");
    assert_eq!(board(&view), before, "after Tab, Orca reads every change");
    view.step(DOWN, "Move 2 of 5.");
    assert_has(&view.text(), "╳╳╳");
    view.mouse(CLICK, view.figures("Row 1")[2]);
    view.sees("Row 1, column 2 is now filled.");
}

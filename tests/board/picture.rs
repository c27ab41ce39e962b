//! What is drawn, in any size of window.

use crate::support::assert_has;
use crate::support::view::*;

#[test]
fn a_step_redraws_little_and_the_cursor_is_never_hidden() {
    let mut view = View::open(&[]);
    let before = view.pty.bytes.len();
    view.step(LEFT, "Pile 1, take 2, leaves 1");
    let sent = String::from_utf8_lossy(&view.pty.bytes[before..]).into_owned();
    assert!(sent.len() < 150 && !sent.contains("Pile"), "{sent:?}");
    view.press("\r", "You took 2");
    view.close(ESCAPE);
    let all = String::from_utf8_lossy(&view.pty.bytes);
    assert!(!all.contains("\x1b[?25l") && !all.contains("\x1b[2J"));
}

#[test]
fn colours_are_the_basic_ones_and_can_be_refused() {
    let colors = |view: &View| {
        let screen = view.pty.emulator.screen();
        let cells = (0..24).flat_map(|row| (0..80).map(move |column| screen.cell(row, column)));
        let colors = cells.flatten().map(vt100::Cell::fgcolor);
        colors.filter(|&color| color != vt100::Color::Default).collect::<Vec<_>>()
    };
    let used = colors(&View::open(&[]));
    assert!(!used.is_empty() && used.iter().all(|color| matches!(color, vt100::Color::Idx(..16))));
    let plain = View::open_with(&[], |command| command.env("NO_COLOR", "1"));
    assert!(colors(&plain).is_empty());
    assert_has(&plain.text(), "╻ ╻ ╳");
}

#[test]
fn the_largest_piles_and_the_most_piles_scroll() {
    let mut view = View::open(&["opponent human", "new 9223372036854775807 2"]);
    view.reads("Pile 1, take 1, leaves 9223372036854775806");
    view.step(HOME, "Pile 1, take 9223372036854775807, leaves 0");
    view.step(&RIGHT.repeat(700), "leaves 700");
    view.press("\r", "leaving 700.");

    let mut view = View::open(&[&format!("new{}", " 2".repeat(10_000))]);
    view.step(PAGE_DOWN, "Pile 9, take 1");
    view.step("\x1b[1;5F", "Pile 10000, take 1");
    view.mouse(CLICK, view.figures("Pile 9999")[0]);
    view.sees("You took 2 from pile 9999");
}

#[test]
fn every_size_of_window_works() {
    for setup in ["new 3 50 7", "explore", "explore grid 1x64", "explore kayles 9"] {
        let mut view = View::open(&[setup]);
        let sizes = [(1, 1), (2, 3), (3, 20), (9, 40), (10, 12), (12, 60), (60, 200)];
        // There is an odd number of sizes, so v gives each both layouts.
        for (rows, columns) in sizes.repeat(2) {
            view.resize(rows, columns);
            // The prompt for a typed line shows that all the keys before it have been drawn.
            let mark = char::from(b'A' + rows as u8 % 26);
            view.pty.send(format!("{RIGHT}{DOWN}\t{DOWN}\t\t?{UP}v{UP}s:{mark}"));
            if columns > 2 {
                view.pty.wait_until("the typed line", |pty| {
                    lines(pty).iter().any(|line| line.ends_with(mark))
                });
            }
            view.pty.send("\x03");
        }
        view.close("\x04");
    }

    let mut view = View::open(&[]);
    view.resize(4, 40);
    view.step(&format!("{DOWN}{LEFT}{LEFT}"), "Pile 2, take 3, leaves 2");
    view.reads("┃ ┃ ╳ ╳ ╳");
    view.press("\r", "You took 3 from pile 2");
    view.resize(24, 80);
    view.sees("Esc closes");
}

#[test]
fn the_manual_shows_a_true_capture() {
    let mut view = View::open(&[]);
    view.step(&format!("{DOWN}{LEFT}{LEFT}"), "Pile 2, take 3, leaves 2");
    let mut lines = lines(&view.pty);
    lines.dedup();
    assert_has(include_str!("../../docs/board.md"), &lines.join("\n"));
}

#[test]
fn the_picture_grows_with_the_window_and_keeps_its_size_through_a_game() {
    for (setup, label) in [("new 3 5 7", "Pile 2"), ("new grid 3x3", "Row 1")] {
        let mut view = View::open(&["opponent human", setup]);
        let mut pitches = Vec::new();
        for (rows, columns) in [(24, 80), (36, 120), (60, 200)] {
            view.resize(rows, columns);
            view.pty.wait_until("the foot", |pty| lines(pty).last().unwrap().contains("Esc"));
            view.sees("Esc closes");
            let figures = view.figures(label);
            pitches.push(figures[1].1 - figures[0].1);
        }
        assert_eq!(pitches[1..], [2 * pitches[0], 4 * pitches[0]]);
        let figures = view.figures(label);
        let (row, column) = figures[2];
        view.mouse(HOVER, (row - 5, column + 2));
        view.reads(label);
        view.pty
            .wait_until("the cursor", |pty| pty.emulator.screen().cursor_position() == figures[2]);
        view.press("\r", "Player 2's turn");
        assert_eq!(view.figures(label)[..2], figures[..2]);
    }
}

//! The prompt, in a real pseudo-terminal.

#![cfg(unix)]

use std::time::Duration;

use crate::support::pty::Pty;
use crate::support::{Home, assert_has};

/// Except on Linux, a line that comes at once counts as pasted along with the last.
fn settle() {
    if !cfg!(target_os = "linux") {
        std::thread::sleep(Duration::from_millis(100));
    }
}

/// At the prompt, with the player's first move made and an opponent that thinks until it is stopped.
fn while_thinking(home: &Home, arguments: &[&str]) -> Pty {
    home.write("settings.toml", "script-time = 600");
    home.write("slow.rhai", "fn choose(position) { loop {} }");
    let (mut pty, _) = Pty::start(home, arguments);
    pty.ask("opponent slow.rhai", "You play the script slow.");
    assert_has(&pty.ask("2.3", "Computer is thinking."), "You took 3 from pile 2");
    settle();
    pty
}

#[test]
fn typing_echoes_only_the_letters() {
    let (mut pty, _) = Pty::start(&Home::new(), &[]);
    while pty.read(Duration::from_millis(200)) {}
    let before = pty.bytes.len();
    for letter in ["s", "t", "a"] {
        pty.send(letter);
        pty.expect(letter);
    }
    while pty.read(Duration::from_millis(200)) {}
    assert_eq!(&pty.bytes[before..], b"sta");
    pty.ask("", "Pile 1 has 3 sticks, pile 2 has 5, pile 3 has 7.");
}

#[test]
fn status_is_answered_while_a_script_thinks() {
    for arguments in [&[][..], &["--plain"]] {
        let home = Home::new();
        let mut pty = while_thinking(&home, arguments);
        assert_has(&pty.ask("sta", "pile 2 has 2"), "Computer's turn.");
        pty.send("\x03");
        pty.expect("Stopped before the computer moved.");
        pty.expect("nim: ");
        home.write("slow.rhai", "fn choose(position) { [3, 1] }");
        pty.ask("retry", "Piles: 3, 2, 6. Your turn.");
    }
}

#[test]
fn a_move_out_of_turn_is_refused_and_stays_in_the_history() {
    let home = Home::new();
    let mut pty = while_thinking(&home, &[]);
    pty.ask("1.2", "It is not your turn");
    settle();
    pty.ask("undo", "Piles: 3, 5, 7. Your turn.");
    pty.ask("opponent human", "Two people");
    pty.ask("\x1b[A\x1b[A\x1b[A", "Player 1 took 2 from pile 1");
}

#[test]
fn lines_typed_during_the_thinking_are_no_paste_and_a_waiting_save_is_kept() {
    let home = Home::new();
    let mut pty = while_thinking(&home, &[]);
    pty.ask("s\r1.2", "It is not your turn");
    pty.ask("save kept", "That will run");
    settle();
    assert_has(&pty.ask("undo", "Piles: 3, 5, 7."), "Saved the game as kept.");
}

#[test]
fn pasted_lines_all_run_in_order_even_past_slow_moves() {
    let lines = "1.1\r2.1\rpile 3\r1.1\rhistory\r";
    for paste in [lines.to_string(), format!("\x1b[200~{lines}\x1b[201~\r")] {
        for pause in ["pause = 0", "pause = 0.5"] {
            let home = Home::new();
            home.write("settings.toml", pause);
            home.write("one.rhai", "fn choose(position) { [3, 1] }");
            let (mut pty, _) = Pty::start(&home, &[]);
            pty.ask("opponent one.rhai", "You play");
            pty.send(&paste);
            pty.expect("Pile 3 has 5 sticks.");
            pty.expect("6 moves so far");
        }
    }
}

#[test]
fn a_long_search_reports_progress_and_stops_on_control_c() {
    let (mut pty, _) = Pty::start(&Home::new(), &[]);
    pty.ask("nimber grid 7x9", "Working.");
    pty.expect("Still working after");
    pty.send("s\r");
    pty.expect("pile 3 has 7");
    pty.expect("still running");
    pty.expect("nim: ");
    pty.send("\x03");
    pty.expect("Stopped. The game is unchanged.");
    pty.expect("nim: ");
    pty.ask("nimber grid 3x3", "Nimber 1.");
}

#[test]
fn control_c_clears_the_line_and_the_end_of_input_leaves() {
    for (arguments, term) in [(&[][..], "xterm"), (&["--plain"], "xterm"), (&[], "dumb")] {
        let home = Home::new();
        let mut command = Pty::command(&home, &[&["--speech", "off"], arguments].concat());
        command.env("TERM", term);
        let mut pty = Pty::spawn(command);
        pty.expect("nim: ");
        pty.send("2.");
        pty.expect("2.");
        pty.send("\x03");
        pty.expect("nim: ");
        pty.ask("pile 2", "Pile 2 has 5 sticks.");
        pty.send("\x04");
        assert_eq!(pty.wait(), 0);
        assert_eq!(pty.bytes.contains(&0x1b), arguments.is_empty() && term == "xterm");
    }
}

#[test]
fn quit_does_not_wait_for_the_opponent() {
    let home = Home::new();
    let mut pty = while_thinking(&home, &[]);
    pty.send("q\r");
    assert_eq!(pty.wait(), 0);
}

#[test]
fn tab_completes_and_the_history_outlives_the_run() {
    let home = Home::new();
    home.write("Mine.rhai", "fn choose(position) { [1, 1] }");
    let (mut pty, _) = Pty::start(&home, &[]);
    pty.ask("oppo\t Min\t", "You play the script Mine.");
    pty.ask("nimb\t kay\t 4", "Nimber 1.");
    pty.kill();
    Pty::start(&home, &[]).0.ask("\x1b[A", "Nimber 1.");
}

#[test]
fn lists_are_paged_and_unfinished_code_runs_on() {
    let (mut pty, _) = Pty::start(&Home::new(), &[]);
    let mut page = pty.ask("moves", "Type more for the other ");
    for number in 1..=15 {
        if !page.contains(&format!("{number}: take")) {
            page = pty.ask("more", &format!("{number}: take"));
        }
    }
    pty.ask("more", "no more");
    pty.send("eval 6 * (3 +\r");
    pty.expect("code: ");
    pty.ask("4)", "Result: 42");
    pty.send(b"\xff");
    pty.expect("not valid UTF-8");
}

#[test]
fn no_color_is_honoured() {
    for (no_color, red) in [("", true), ("1", false)] {
        let home = Home::new();
        let mut command = Pty::command(&home, &["--speech", "off"]);
        command.env("NO_COLOR", no_color);
        let mut pty = Pty::spawn(command);
        pty.expect("nim: ");
        assert_eq!(pty.ask("9.9", "no pile 9").contains("\x1b[31m"), red);
    }
}

fn ones(count: usize) -> String {
    format!("nimber{} 77", " 1".repeat(count))
}

#[test]
#[cfg(target_os = "linux")]
fn a_line_that_the_terminal_may_have_cut_is_refused() {
    for (arguments, term) in [(&["--plain"][..], "xterm"), (&["--json"], "xterm"), (&[], "dumb")] {
        let home = Home::new();
        let mut command = Pty::command(&home, &[&["--speech", "off"], arguments].concat());
        command.env("TERM", term);
        let mut pty = Pty::spawn(command);
        pty.expect("nim: ");
        pty.ask(&ones(2500), "reached the terminal's limit of 4095 bytes");
        pty.ask(&format!("{:>4094}", ones(2000)), "Nimber 77.");
    }
}

#[test]
fn a_long_line_that_is_typed_ahead_of_the_editor_is_whole() {
    let home = Home::new();
    home.write("settings.toml", "pause = 0.25");
    let (mut pty, _) = Pty::start(&home, &[]);
    pty.send("1.1\r");
    pty.expect("\x1b[?2004l");
    pty.send(ones(2500) + "\r");
    pty.expect("Nimber 77.");
}

#[test]
fn a_late_move_is_printed_whatever_the_editor_waits_for() {
    // The keys that start the wait, the line then shown, and keys that go on to ask for pile 2.
    let waits = [
        ("s\t", "nim: s", "\x15pile 2"),
        ("\x12pil", "(reverse-i-search)`pil': pile 2", ""),
        ("pile \x16", "nim: pile", "2"),
        ("pile 2\x18", "nim: pile 2", "\x07"),
        ("pile 2\x1d", "nim: pile 2", "z"),
        ("pile 2\x1b1", "(arg: 1) pile 2", "\x05"),
        ("pie 2\x02\x02\x02", "nim: pie 2", "l"),
    ];
    std::thread::scope(|scope| {
        for (keys, shown, rest) in waits {
            scope.spawn(move || {
                let home = Home::new();
                home.write("settings.toml", "pause = 2");
                home.write("one.rhai", "fn choose(position) { [3, 1] }");
                let (mut pty, _) = Pty::start(&home, &[]);
                pty.ask("opponent one.rhai", "You play");
                pty.ask("pile 2", "Pile 2 has 5");
                pty.ask("2.3", "Computer is thinking.");
                pty.send(keys);
                pty.expect("Computer took 1 from pile 3");
                pty.wait_until(shown, |pty| pty.screen().trim_end().ends_with(shown));
                assert_eq!(pty.screen().matches(&format!("{shown}\nComputer took")).count(), 0);
                pty.ask(rest, "Pile 2 has 2 sticks.");
            });
        }
    });
}

#[test]
fn a_signal_that_ends_the_program_restores_the_terminal() {
    for signal in [libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT] {
        let (mut pty, _) = Pty::start(&Home::new(), &[]);
        assert!(pty.is_raw());
        pty.signal(signal);
        assert_ne!(pty.wait(), 0);
        assert!(!pty.is_raw() && !pty.emulator.screen().bracketed_paste());
    }
    let (mut pty, _) = Pty::start(&Home::new(), &[]);
    pty.send("quit\r");
    assert!(pty.wait() == 0 && !pty.is_raw());
}

#[test]
fn a_suspension_keeps_the_line_and_gives_the_terminal_back() {
    let home = Home::new();
    let mut pty = Pty::start_in_shell(&home);
    for signal in [None, Some(libc::SIGTSTP), Some(libc::SIGSTOP)] {
        pty.send("pile");
        pty.expect("pile");
        match signal {
            Some(signal) => pty.signal(signal),
            None => pty.send("\x1a"),
        }
        pty.expect("shell: ");
        if signal != Some(libc::SIGSTOP) {
            assert!(!pty.is_raw() && !pty.emulator.screen().bracketed_paste());
        }
        pty.send("stty sane; fg\n");
        pty.expect("nim: pile");
        assert!(pty.is_raw());
        pty.ask(" 2", "Pile 2 has 5 sticks.");
    }
}

#[test]
fn suspended_time_is_not_time_worked() {
    let (mut pty, _) = Pty::start(&Home::new(), &[]);
    pty.ask("nimber grid 7x9", "Working.");
    pty.signal(libc::SIGSTOP);
    std::thread::sleep(Duration::from_secs(6));
    pty.signal(libc::SIGCONT);
    assert!(!pty.ask("pile 2", "Pile 2 has 5").contains("Still working"));
}

#[test]
fn long_lines_wrap_between_words() {
    let (mut pty, _) = Pty::start(&Home::new(), &[]);
    let reply = pty.ask("help impartial", "moves next.");
    assert_has(&reply, "nothing is hidden or\r\nleft to chance.");
}

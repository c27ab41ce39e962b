//! The Windows program, under Wine. `.ci/package-check` sets Wine up, names the program in
//! `NIMVOX_TEST_WINDOWS`, and runs these.

#![cfg(target_os = "linux")]

use std::process::Command;

use serde_json::json;

use crate::support::daemon::wait_for;
use crate::support::pty::Pty;
use crate::support::transcript::Transcripts;
use crate::support::{Home, assert_has, text};

fn new_home() -> Home {
    let program = std::env::var_os("NIMVOX_TEST_WINDOWS").expect("run .ci/package-check");
    Home::for_program(vec!["wine".into(), program])
}

/// Wine redraws its console as it likes, so these tests read the screen and not the bytes.
#[track_caller]
fn wait_for_prompt_after(pty: &mut Pty, text: &str) -> String {
    pty.wait_until(text, |pty| {
        let screen = pty.screen();
        screen.contains(text) && screen.trim_end().ends_with("nim:")
    });
    pty.screen()
}

#[track_caller]
fn ask(pty: &mut Pty, line: &str, text: &str) -> String {
    pty.send(format!("{line}\r"));
    wait_for_prompt_after(pty, text)
}

/// The program at its first prompt. Wine's console would print the codes for colour as text.
fn start(home: &Home, speech: &str, arguments: &[&str]) -> Pty {
    let arguments = [&["--color", "never", "--speech", speech], arguments].concat();
    let mut pty = Pty::spawn(Pty::command(home, &arguments));
    wait_for_prompt_after(&mut pty, "");
    wait_until_reading(&pty);
    pty
}

/// Wine takes over the terminal only at the first read, and garbles what is typed before that.
fn wait_until_reading(pty: &Pty) {
    wait_for("Wine to read keys", || pty.is_raw());
}

#[test]
#[ignore = "needs Wine and the Windows program"]
fn under_wine_the_transcripts_are_true() {
    let greeting = |home: &Home, arguments: &[&str]| {
        let screen = start(home, "off", arguments).screen();
        let lines = screen.trim_end().trim_end_matches("nim:").lines();
        lines.map(|line| format!("{}\n", line.trim_end())).collect()
    };
    Transcripts { home: new_home, greeting, check_reply: |_, _| {} }.run(false);
}

#[test]
#[ignore = "needs Wine and the Windows program"]
fn under_wine_a_game_is_played_at_the_prompt() {
    for arguments in [&[][..], &["--plain"]] {
        let home = new_home();
        let mut pty = start(&home, "off", arguments);
        ask(&mut pty, "opponent perfect", "the script perfect");
        ask(&mut pty, "2.3", "Piles: 3, 2, 1. Your turn.");
        ask(&mut pty, "1.3", "Piles: 0, 0, 1. Your turn.");
        ask(&mut pty, "3.1", "Computer wins");
        pty.send("quit\r");
        assert_eq!(pty.wait(), 0);
    }
}

#[test]
#[ignore = "needs Wine and the Windows program"]
fn under_wine_pasted_moves_all_run_even_past_slow_moves() {
    for arguments in [&[][..], &["--plain"]] {
        for pause in ["pause = 0", "pause = 0.5"] {
            let home = new_home();
            home.write("settings.toml", pause);
            home.write("one.rhai", "fn choose(position) { [3, 1] }");
            let mut pty = start(&home, "off", arguments);
            ask(&mut pty, "opponent one.rhai", "the script one");
            pty.send("1.1\r2.1\r1.1\rhistory\r");
            pty.wait_until("every move", |pty| pty.screen().contains("6 moves so far"));
        }
    }
}

#[test]
#[ignore = "needs Wine and the Windows program"]
fn under_wine_control_v_with_nothing_to_paste_keeps_the_line() {
    let home = new_home();
    ask(&mut start(&home, "off", &[]), "2.\x163", "You took 3 from pile 2");
}

#[test]
#[ignore = "needs Wine and the Windows program"]
fn under_wine_an_error_at_the_start_waits_for_enter() {
    // Wine makes a console for the program alone, as a double click does.
    let home = new_home();
    let mut pty = Pty::spawn(Pty::command(&home, &["--wrong"]));
    pty.wait_until("how to close", |pty| pty.screen().contains("Press Enter"));
    assert_has(&pty.screen(), "--wrong");
    wait_until_reading(&pty);
    pty.send("\r");
    assert_eq!(pty.wait(), 2);
}

#[test]
#[ignore = "needs Wine and the Windows program"]
fn under_wine_control_z_and_enter_end_piped_input() {
    assert_eq!(new_home().json("2.3\r\n\x1a\r\n1.1\r\n").len(), 1);
}

#[test]
#[ignore = "needs Wine and the Windows program"]
fn under_wine_two_copies_save_under_one_name() {
    let home = new_home();
    std::thread::scope(|scope| {
        for first_move in ["1.1", "2.3"] {
            let home = &home;
            scope.spawn(move || {
                let replies = home.json(format!("{first_move}\n{}", "save same\n".repeat(200)));
                assert_eq!(replies.len(), 201);
                replies.iter().for_each(|reply| assert_eq!(reply["ok"], true, "{reply}"));
            });
        }
    });
    assert_has(&home.text("load same\nhistory"), "2 moves so far");
}

#[test]
#[ignore = "needs Wine, the Windows program, the speech model and espeak-ng"]
fn under_wine_a_sound_file_is_heard() {
    let (home, model) = (new_home(), std::env::var_os("NIMVOX_TEST_MODEL").unwrap());
    std::os::unix::fs::symlink(model, home.path().join("model")).unwrap();
    let mut espeak = Command::new("espeak-ng");
    espeak.current_dir(home.path()).env("PULSE_SERVER", home.no_sound_server());
    espeak.args(["-v", "en-us", "-s", "150", "-w", "My Move.wav", "take three from pile two"]);
    assert!(espeak.status().unwrap().success());
    let heard = home.last(r"listen .\My Move.wav");
    assert_eq!((&heard["heard"], &heard["game"]), (&json!("2.3"), &home.last("2.3")["game"]));
}

#[test]
#[ignore = "needs Wine and the Windows program"]
fn under_wine_a_slash_and_a_question_mark_ask_for_help() {
    let home = new_home();
    let (slash, help) = (home.run(&["/?"], ""), home.run(&["--help"], ""));
    assert!(slash.status.success());
    assert_has(str::from_utf8(&slash.stdout).unwrap(), "--speech");
    assert_eq!(slash.stdout, help.stdout);
}

#[test]
#[ignore = "needs Wine and the Windows program"]
fn under_wine_piped_text_may_be_windows_1252() {
    let reply = new_home().last(b"eval \"mis\xe8re \x9a\"\r\n");
    assert_has(text(&reply), "misère š");
}

#[test]
#[ignore = "needs Wine and the Windows program"]
fn under_wine_the_lack_of_speech_is_told_once() {
    for _ in 0..20 {
        let home = new_home();
        let mut pty = start(&home, "on", &[]);
        pty.wait_until("the notice", |pty| pty.screen().contains("No speech"));
        ask(&mut pty, "2.3", "Computer took");
        pty.send("quit\r");
        assert_eq!(pty.wait(), 0);
        assert_eq!(pty.screen().matches("No speech").count(), 1, "{}", pty.screen());
    }
}

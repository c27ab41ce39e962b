//! What a listener at the prompt hears of lessons: across pages, and across a restart.

#![cfg(unix)]

use crate::support::pty::Pty;
use crate::support::{Home, assert_has};

fn start(home: &Home) -> (Pty, String) {
    Pty::start(home, &["--plain"])
}

fn reach_step_5(pty: &mut Pty) -> String {
    for (line, step) in [("tour", 1), ("s", 2), ("2.3", 3), ("2.3", 4)] {
        pty.ask(line, &format!("Step {step} of 7."));
    }
    pty.ask("explain", "so that everything pairs off.")
}

#[test]
fn the_explanation_and_the_next_step_are_both_heard_whole() {
    let reply = reach_step_5(&mut start(&Home::new()).0);
    assert_has(&reply, "leaves every power paired.");
    assert_has(&reply, "Piles: 1, 4, 6.");
    assert!(!reply.contains("Type more"), "{reply}");
}

#[test]
fn a_move_after_a_long_speech_is_on_the_first_page_and_repeat_keeps_the_rest() {
    let home = Home::new();
    let speech = "for n in 1..=40 { say(`I have thought of plan ${n}.`); }";
    home.write("talker.rhai", format!("fn choose(p) {{ {speech} p.moves()[0] }}"));
    let (mut pty, _) = start(&home);
    pty.ask("opponent talker.rhai", "talker");
    pty.ask("new grid 5x7 + kayles 30 20 + cram 4x4 + nim 9 8 7 + dawson 11", "Your turn.");
    for line in ["part 2: 1.1", "repeat"] {
        let reply = pty.ask(line, "Your turn.");
        ["Type more", "Computer ", "Part 5"].into_iter().for_each(|it| assert_has(&reply, it));
        assert!(!reply.contains("plan 40."), "{reply}");
    }
    assert!((0..9).any(|_| pty.ask("more", "plan").contains("plan 40.")));
}

#[test]
fn a_step_says_a_position_that_the_player_was_not_on() {
    let home = Home::new();
    for lines in ["tour next\ntour next", "s\ntoggle 3.3\nmoves"] {
        let said = home.text(format!("tour explorer\n{lines}"));
        assert_has(said.split("Step 3 of 6.").nth(1).unwrap(), "3 squares filled");
    }
}

#[test]
fn the_tour_goes_on_after_a_restart_until_it_is_left() {
    let home = Home::new();
    let (mut pty, first) = start(&home);
    reach_step_5(&mut pty);
    pty.kill();
    let (mut pty, greeting) = start(&home);
    assert_has(&greeting, "Step 5 of 7.");
    assert_has(&greeting, "Piles: 1, 4, 6.");
    assert!(!greeting.contains("game"), "{greeting}");
    pty.ask("3.1", "Step 6 of 7.");
    pty.ask("tour next", "Step 7 of 7.");
    pty.ask("1.2", "Piles: 1, 4, 4.");
    pty.kill();

    let (mut pty, greeting) = Pty::start(&home, &["--plain", "--seed", "1"]);
    assert_eq!(greeting, first);
    pty.ask("tour", "Piles: 1, 4, 4.");
    pty.ask("resume", "left the tour");
    pty.ask("hint", "That wins");
    pty.kill();
    assert_eq!(start(&home).1, first);
}

//! Games as codes: `share` and `join`.

use serde_json::Value;

use crate::support::{Home, assert_has, text};

fn code(lines: &str) -> String {
    let reply = Home::new().last(format!("{lines}\nshare"));
    reply["code"].as_str().unwrap_or_else(|| panic!("{reply}")).into()
}

fn joined(code: &str) -> Value {
    Home::new().last(format!("join {code}"))
}

#[test]
fn every_kind_of_game_comes_back_as_it_was() {
    let starts = "nim; normal 1 2 3 4; kayles; misere kayles 9; dawson; cram 4x4; grid 1x7; \
        cram 1101/1111/0111; subtract 1,3,4 20; octal 0.137 14; chomp; wythoff; fibonacci; grundy; \
        lasker; subtract_square; mock_turtles; ruler; turning_corners; notakto; node_kayles; \
        1000000000000 999999999999; kayles 900; kayles 5 + cram 2x3 + wythoff 3 4";
    let steps = ["", "play 2", "play 1", "play 3", "play 1", "resign"];
    for start in starts.split("; ") {
        let lines = steps.map(|step| format!("{step}\nshare\n")).concat();
        let mut shared = Home::new().json(format!("opponent human\nnew {start}\n{lines}"));
        shared.retain(|reply| reply["code"].is_string());
        assert_eq!(shared.len(), steps.len(), "{start}");
        // Backwards, each code is another game, and forwards it is an answer.
        let both_ways: Vec<_> = shared.iter().rev().chain(&shared).collect();
        let join = |reply: &&Value| format!("join {}\n", reply["code"].as_str().unwrap());
        let replies = Home::new().json(both_ways.iter().map(join).collect::<String>());
        for (reply, sent) in replies.iter().zip(both_ways) {
            assert_eq!((&reply["ok"], &reply["game"]), (&true.into(), &sent["game"]), "{reply}");
        }
    }
}

/// Codes that have been given out must keep their meaning.
#[test]
fn a_code_keeps_its_meaning() {
    assert_eq!(code("status"), "5PTY-C0H6-J");
    for (code, position) in GIVEN_OUT {
        assert_eq!(joined(code)["game"]["position"], position);
    }
}

const GIVEN_OUT: [(&str, &str); 9] = [
    ("5PTY-C0H6-J", "misere nim 3 5 7"),
    ("C0RM-DVXV-52ZD-5", "normal cram 0101/0111/0111"),
    ("C1KT-MK52-0T1Z", "normal wythoff 4 10"),
    ("C0KS-JH01-MK", "normal kayles 6"),
    ("E0KS-MHJ0-93P", "normal kayles 1 4"),
    ("EGK8-01H4-G00A-V1G0-0AN", "misere kayles 5 + cram 111/111 + nim 3 4"),
    ("CRSV-DVPH-35BH-CS50-DQEY-W2K", "misere nim 899923 800000"),
    ("JS04-K4R0-PSA", "normal kayles 9"),
    ("MPJM-HR25", "normal kayles 2 3"),
];

#[test]
fn every_pin_comes_back_in_a_code_of_one_length() {
    let single = (1..=7).map(|pin| format!("pin {pin}"));
    for pins in single.chain((1..7).map(|pin| format!("pins {pin} and {}", pin + 1))) {
        let sent = code(&format!("opponent human\nnew kayles 7\nknock down {pins}"));
        assert_eq!(sent.len(), "C0KS-JH01-MK".len(), "{pins}");
        assert_has(text(&joined(&sent)), &format!("knocked down {pins}"));
    }
}

#[test]
fn a_long_game_still_has_a_short_code() {
    let lines = format!("opponent human\nnew 200 300\n{}", "1.1\n2.1\n".repeat(80));
    assert!(code(&lines).len() < 20);
    assert_has(text(&joined(&code(&lines))), "Player 2 took 1 from pile 2, leaving 220.");
    let huge = Home::new().last(format!("new {}\nshare", "999999999999 ".repeat(60)));
    assert_has(text(&huge), "too large for a code");
}

#[test]
fn a_mistyped_code_is_refused() {
    let right: Vec<_> = code("2.3").replace('-', "").chars().collect();
    let mut wrong = Vec::new();
    for at in 0..right.len() {
        let changed = |change: &dyn Fn(&mut Vec<char>)| {
            let mut symbols = right.clone();
            change(&mut symbols);
            symbols
        };
        for other in "0123456789ABCDEFGHJKMNPQRSTVWXYZ".chars() {
            wrong.push(changed(&|symbols| symbols[at] = other));
            wrong.push(changed(&|symbols| symbols.insert(at, other)));
        }
        wrong.push(changed(&|symbols| _ = symbols.remove(at)));
        wrong.push(changed(&|symbols| symbols.swap(at, at.saturating_sub(1))));
        wrong.push(right[..=at].to_vec());
    }
    wrong.retain(|symbols| *symbols != right);
    let lines = wrong.iter().map(|symbols| format!("join {}\n", String::from_iter(symbols)));
    for reply in Home::new().json(lines.collect::<String>() + "join é\njoin #\njoin ../x") {
        assert_has(text(&reply), "That code is not right");
        assert_eq!(reply["game"]["position"], "misere nim 3 5 7");
    }
}

#[test]
fn a_code_is_joined_as_it_is_heard_or_linked() {
    let shared = Home::new().last("new kayles 9\nshare this game with a friend");
    let code = shared["code"].as_str().unwrap();
    let speech = shared["speech"].as_str().unwrap();
    assert!(!speech.contains(code));
    let aloud = speech.split("Aloud: ").nth(1).unwrap().split('.').next().unwrap();
    for line in [
        format!("join {aloud}."),
        format!("join {}", code.to_lowercase().replace('-', " ")),
        format!("join file:///nimvox.html#{code}"),
        format!("please join the game with code {aloud}"),
        format!("I want to join {code}"),
        format!("join {}", text(&shared).lines().find(|line| line.contains(code)).unwrap()),
        format!("my friend sent me {code}"),
        format!("load {code}"),
        code.into(),
    ] {
        let reply = Home::new().last(&line);
        assert_eq!(reply["game"]["position"], "normal kayles 9", "{line}");
        assert_has(text(&reply), "Two people play");
    }
}

#[test]
fn an_answer_goes_on_with_the_game_in_hand() {
    let opening = "player Ann and Bob\nnew normal 2 2\n1.2";
    let bob = Home::new().json(format!("player Bob\njoin {}\n2.2\nshare", code(opening)));
    assert_has(text(&bob[1]), "Player 1 took 2 from pile 1");
    assert_has(text(&bob[1]), "Bob's turn.");
    let ann = Home::new().last(format!("{opening}\njoin {}", bob[3]["code"].as_str().unwrap()));
    assert_has(text(&ann), "Bob took the last stick. Bob wins.\nBob leads, 1 to 0.");
}

/// One person's whole run, to which lines are added.
struct Keyboard(String);

impl Keyboard {
    fn of(name: &str) -> Self {
        Self(format!("player {name}"))
    }

    fn says(&mut self, lines: &str) -> String {
        self.0 += &format!("\n{lines}");
        text(&Home::new().last(&self.0)).into()
    }

    /// Gives the line that joins the game.
    fn shares(&mut self, lines: &str) -> String {
        self.0 += &format!("\n{lines}\nshare");
        format!("join {}", Home::new().last(&self.0)["code"].as_str().unwrap())
    }
}

#[test]
fn games_by_code_are_scored_by_person_and_once() {
    let (mut ann, mut bob) = (Keyboard::of("Ann"), Keyboard::of("Bob"));
    let opening = ann.shares("opponent human Bob\nnew 1 2\n2.2");
    bob.says(&format!("{opening}\nopponent Ann\nyes"));
    assert_has(&bob.says("1.1"), "Bob took the last stick. Ann wins.\nAnn leads, 1 to 0.");
    let end = bob.shares("");
    assert_has(&ann.says(&end), "Ann leads, 1 to 0.");
    assert_has(&ann.says(&end), "no new move");
    assert_has(&bob.says("new 1 2\n2.2"), "Bob took 2");
    let end = ann.shares(&format!("{}\n1.1", bob.shares("")));
    bob.says(&format!("{end}\nnew\n{end}"));
    assert_has(&ann.says("score"), "1 win and 1 loss.\nAnn and Bob are level, 1 all.");
    assert_has(&bob.says("score"), "1 win and 1 loss.\nBob and Ann are level, 1 all.");
    assert_has(&bob.says("player"), "1 player.");
}

#[test]
fn a_code_with_no_new_move_says_so_and_changes_no_seat() {
    let (mut ann, mut bob) = (Keyboard::of("Ann"), Keyboard::of("Bob"));
    let first = ann.shares("opponent human\n1.1");
    for lines in [first.clone(), format!("new\n{first}")] {
        let reply = ann.says(&lines);
        assert_has(&reply, "your own code");
        assert_has(&reply, "Player 2's turn.");
    }
    let second = bob.shares(&format!("{first}\n2.1"));
    let reply = ann.says(&format!("{second}\n3.1\n{first}"));
    assert_has(&reply, "2 moves behind your game");
    assert_has(&reply, "Ann and player 2");
    assert_has(&ann.says("undo"), "Piles: 2, 4, 6.");
}

#[test]
fn a_friend_takes_the_computers_side() {
    let (mut ann, mut bob) = (Keyboard::of("Ann"), Keyboard::of("Bob"));
    assert_has(&ann.says("opponent hard\n2.3\nshare with Bob"), "still your turn");
    let answer = bob.shares(&format!("{}\n2.1", ann.shares("1.1")));
    assert_has(&ann.says(&answer), "Bob took 1 from pile 2");
    assert_has(&ann.says("new\nscore"), "No finished games");
    assert_has(&bob.says("opponent hard"), "Computer took");
}

#[cfg(unix)]
#[test]
fn an_answer_is_known_after_other_games_and_a_restart() {
    use crate::support::pty::Pty;
    let (home, lines) = (Home::new(), ["player Ann and Bob", "new 1 2", "2.2"]);
    let (mut pty, _) = Pty::start(&home, &["--plain"]);
    lines.iter().for_each(|line| drop(pty.ask(line, "turn.")));
    pty.ask("share", "Aloud");
    pty.ask("daily", "Your turn.");
    pty.kill();
    let answer = code(&format!("join {}\n1.1", code(&lines.join("\n"))));
    Pty::start(&home, &["--plain"]).0.ask(&format!("join {answer}"), "Ann leads, 1 to 0.");
}

#[test]
fn a_teacher_sets_a_position_or_any_challenge() {
    let position = joined(&code("explore cram 3x4"));
    assert_has(text(&position), "You play the hard computer.");
    assert_eq!(position["game"]["turn"], 1);
    for line in ["ladder open 13", "unlock challenge 13", "open challenge 13 for my class"] {
        assert_has(text(&joined(&code(line))), "Challenge 13 of");
    }
    assert!(!text(&joined(&code("ladder open 13\nplay 1"))).contains("Challenge"));
}

#[test]
fn a_code_carries_no_script_and_runs_none_of_the_users() {
    let home = Home::new();
    let own =
        "print(\"own rules\"); fn options(state) { if state[0] > 0 { [[0, 0]] } else { [] } }";
    home.write("wythoff.rhai", own);
    assert_has(&home.text("use ./wythoff.rhai\nnew wythoff 3 4\nshare"), "never carries a script");
    home.write("scripts/wythoff.rhai", own);
    let reply = home.text(format!("join {}", code("new wythoff 3 4\nopponent greedy")));
    assert_has(&reply, "You play the hard computer.");
    assert!(!reply.contains("own rules"));
}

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

const GIVEN_OUT: [(&str, &str); 1] = [("5PTY-C0H6-J", "misere nim 3 5 7")];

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

//! The cues that each reply names, and the commands about sound. Nothing is played here.

use crate::support::{Home, assert_has, text};

/// The cues of each line's reply, joined by spaces.
fn cues(lines: &str) -> Vec<String> {
    let names = |reply: &serde_json::Value| {
        let names = reply["cues"].as_array().unwrap().iter().map(|name| name.as_str().unwrap());
        names.collect::<Vec<_>>().join(" ")
    };
    Home::new().json(lines).iter().map(names).collect()
}

#[test]
fn a_game_has_cues_for_its_moves_and_its_end() {
    for (lines, expected) in [
        ("status\n2.3\nrepeat\nundo\nredo", &["", "move opponent", "", "", "move opponent"][..]),
        ("9.9\nnonsense\nmore\nboard", &["refused"; 4]),
        ("new normal 2\n1.2", &["", "move win"]),
        ("new normal 2\n1.1", &["", "move opponent loss"]),
        ("new misere 2\n1.1", &["", "move opponent win"]),
        ("new misere 2\n1.2", &["", "move loss"]),
        ("new normal 1 second", &["opponent loss"]),
        ("hint\npreview 1.1\nresign", &["", "", "loss"]),
        ("opponent human\nnew normal 2\n1.1\n1.1", &["", "", "move", "move win"]),
        ("explore 1\n1.1", &["", "move"]),
    ] {
        assert_eq!(cues(lines), expected, "{lines}");
    }
}

#[test]
fn a_game_that_ended_earlier_is_not_won_again() {
    let all = cues("new normal 1\n1.1\nstatus\nsave won\nexplore\nresume\nnew\nundo\nload won");
    assert_eq!(all.concat(), "move win");
}

#[test]
fn lessons_have_cues_for_right_and_wrong() {
    let tour = cues("tour nim\nstatus\n2.3\n2.1\n2.3");
    assert_eq!(tour, ["", "", "move", "wrong", "move right"]);

    let replies = Home::new().json(format!("drill\n{}", "none\n".repeat(4)));
    for pair in replies.windows(2) {
        let question = pair[0]["game"]["position"].as_str().unwrap();
        let is_lost = Home::new().last(format!("nimber {question}"))["outcome"] == "loss";
        assert_eq!(pair[1]["cues"][0], if is_lost { "right" } else { "wrong" }, "{question}");
    }
}

#[test]
fn tones_says_in_words_what_it_plays_in_any_game() {
    for (game, words) in [
        ("3 0 7", "3, 0, 7"),
        ("kayles 9", "9"),
        ("cram 2x3", "2 by 3 board is full"),
        ("wythoff 4 9", "9"),
        ("chomp", "Row 0: poison"),
        ("nim 2 + grid 2x2", "Part 2"),
    ] {
        let reply = Home::new().last(format!("new {game}\ntones"));
        assert_eq!(reply["cues"], serde_json::json!(["tones"]), "{game}");
        assert_has(text(&reply), words);
    }
    assert_has(&Home::new().text("tones"), "Type sounds on");
}

#[test]
fn the_setting_has_a_command_and_a_flag() {
    let home = Home::new();
    assert_has(&home.text("sounds"), "is auto");
    assert_has(&home.text("set sounds off\nsounds"), "is off");
    assert_eq!(home.last("sounds loud")["ok"], false);
    assert_has(&String::from_utf8_lossy(&home.run(&["--sounds", "on"], "sounds").stdout), "is on");
}

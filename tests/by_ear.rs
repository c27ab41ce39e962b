//! Every game can be started, learnt and played by ear, and is short to hear.

use std::process::Command;

use serde_json::Value;

use crate::support::{Home, assert_has, feed, text};

fn games(home: &Home) -> Vec<String> {
    let list = home.text("games");
    let names = list.lines().filter_map(|line| line.split_once(": ")).map(|(name, _)| name.into());
    names.filter(|name: &String| !["octal", "hex", "subtract"].contains(&name.as_str())).collect()
}

#[test]
fn every_listed_game_starts_by_name_and_has_rules_with_a_legal_move() {
    let home = Home::new();
    let games = games(&home);
    assert!(games.len() >= 10, "{games:?}");
    for game in games.iter().map(String::as_str).chain(["octal 0.16", "subtract 2,5"]) {
        let replies = home.json(format!("new {game}\nrules\nhelp {game}"));
        assert!(replies.iter().all(|reply| reply["ok"] == true), "{game}");
        assert_eq!(text(&replies[1]).contains("Nim."), game == "nim", "{game}");
        assert_eq!(text(&replies[1]).lines().nth(1), text(&replies[2]).lines().nth(1), "{game}");
        let sample = text(&replies[1]).lines().find_map(|line| line.strip_prefix("Type ")).unwrap();
        let sample = sample.rsplit("such as ").next().unwrap();
        // "2.3 to take 3" says what it does, but "go to 2" and "take 1 to 2" are whole moves.
        let is_in_words = sample.starts_with(char::is_alphabetic);
        let sample = if is_in_words { sample } else { sample.split(" to ").next().unwrap() };
        let sample = sample.trim_end_matches('.');
        let sample = sample.rsplit("as in ").next().unwrap().rsplit("such as ").next().unwrap();
        assert_eq!(home.last(format!("new {game}\n{sample}"))["ok"], true, "{game}: {sample}");
    }
}

#[test]
fn whatever_is_said_of_a_move_can_be_typed_back() {
    let home = Home::new();
    for start in ["3 1", "kayles 5 2", "octal 4.07 6", "grid 2x2", "cram 2x3 + nim 2 + kayles 4"] {
        let count = home.last(format!("moves {start}"))["moves"].as_array().unwrap().len();
        for wording in ["full", "brief"] {
            let setup = format!("set wording {wording}\nopponent human\nnew {start}\n");
            let each = |then: &dyn Fn(usize) -> String| -> String {
                (1..=count).map(|number| format!("{setup}{}\n", then(number))).collect()
            };
            let played = home.json(each(&|number| format!("play {number}\nlast")));
            let played: Vec<_> = played.iter().skip(4).step_by(5).collect();
            let typed = home.json(each(&|number| text(played[number - 1]).into()));
            for (said, typed) in played.iter().zip(typed.iter().skip(3).step_by(4)) {
                assert_eq!(typed["game"], said["game"], "{}: {}", text(said), text(typed));
            }
        }
    }
    assert_has(&home.text("take 2 from pile 3, leaving 4"), "would not leave 4");
}

#[test]
fn a_bare_number_takes_from_the_only_pile_and_a_split_names_its_pile() {
    let home = Home::new();
    let piles =
        |input: &str| home.last(format!("opponent human\n{input}"))["game"]["piles"].to_string();
    assert_eq!(piles("new 9\n3"), "[6]");
    assert_eq!(piles("new 9\none"), "[8]");
    assert_eq!(piles("new 0 9\n3"), "[0,6]");
    assert_eq!(piles("new 0 9\n2"), "[0,9]");
    assert_eq!(piles("new 4 9\n1"), "[4,9]");
    assert_has(&home.text("new octal 0.77 9 3\n1.1 at 3"), "That makes pile 3.");
}

#[test]
fn maximal_describes_one_board_of_each_shape_first() {
    let reply = Home::new().last("maximal");
    assert_has(text(&reply), "They are 5 shapes");
    let positions = reply["positions"].as_array().unwrap();
    let entries = text(&reply).lines().filter_map(|line| line.split_once(": "));
    let numbers = entries.map(|(number, rest)| {
        let number: usize = number.parse().unwrap();
        assert!(rest.ends_with(positions[number - 1].as_str().unwrap()));
        number
    });
    let mut numbers: Vec<_> = numbers.collect();
    assert!(!numbers.is_sorted());
    numbers.sort_unstable();
    assert_eq!(numbers, (1..=40).collect::<Vec<_>>());
}

#[test]
fn many_winning_moves_are_counted_and_not_all_named() {
    // Every third pile wins, by a take of all of it.
    let reply = Home::new().text(format!("moves normal {}", "4 1 1 ".repeat(13)));
    assert_has(&reply, "Moves 4, 10, 16 and 10 more win.");
    assert_has(&reply, "Leaves 39 piles, with 77 sticks in all.");
}

#[test]
fn show_takes_a_position_and_explain_draws_its_columns() {
    let home = Home::new();
    assert_has(&home.text("show cram 1x2"), " 0 # #");
    assert_has(&home.text("set pictures on\nexplain 3 5"), "  3 | 0 1 1\n  5 | 1 0 1\nsum | 1 1 0");
}

/// The replies to the moves of a few games, but for those that end one.
fn turns(game: &str, wording: &str) -> Vec<String> {
    let game = |number| format!("new {game}\n{}", format!("play {number}\nplay 1\n").repeat(12));
    let games: String = [1, 4, 9].map(game).concat();
    let replies = Home::new().json(format!("set wording {wording}\nopponent hard\n{games}"));
    let is_turn =
        |reply: &&Value| reply["played"][1].is_object() && reply["game"]["winner"].is_null();
    replies.iter().filter(is_turn).map(|reply| reply["speech"].as_str().unwrap().into()).collect()
}

#[cfg(unix)]
const PAGED: &str = "help commands, help typing, help positions, help misère, help roots, help new, \
    games, more, rules, set, scripts, maximal, census, moves, sequence kayles 300, match easy hard, \
    audit textbook, explain kayles 5 7 9 11, tour, resume, tour explorer, s, moves, resume, \
    new chomp, rules";

/// The first page of the reply to each line, and then the greeting.
#[cfg(unix)]
fn first_pages(lines: &str) -> Vec<String> {
    let home = Home::new();
    let (mut pty, greeting) = crate::support::pty::Pty::start(&home, &["--plain", "--seed", "1"]);
    let pages = lines.split(", ").map(|line| {
        pty.send(format!("{line}\r"));
        pty.expect(line);
        let mut page = pty.expect("\nnim: ");
        if page.contains("Working.") {
            page = pty.expect("\nnim: ");
        }
        page
    });
    let plain = |page: String| {
        page.trim_end_matches("nim: ")
            .split('\x1b')
            .map(|piece| {
                piece
                    .trim_start_matches(|c: char| c == '[' || c.is_ascii_digit())
                    .trim_start_matches('m')
            })
            .collect()
    };
    pages.chain([greeting]).map(plain).collect()
}

/// Each kind of reply, with its limit in seconds, its limit in words, and samples of it.
fn kinds() -> Vec<(&'static str, f64, usize, Vec<String>)> {
    let boards =
        |wording| ["grid", "cram", "cram 3x6", "chomp"].map(|game| turns(game, wording)).concat();
    vec![
        ("A Nim turn, brief", 3.5, 7, turns("nim", "brief")),
        ("A board turn, brief", 5.0, 10, boards("brief")),
        ("A board turn, full", 10.0, 23, boards("full")),
        #[cfg(unix)]
        ("A first page", 25.0, 66, first_pages(PAGED)),
        #[cfg(unix)]
        ("The first page of help or games", 15.0, 36, first_pages("help, games, h, g")[..4].into()),
    ]
}

#[test]
fn replies_have_few_words() {
    for (kind, _, most, samples) in kinds() {
        assert!(samples.len() > 3, "{kind}");
        for sample in samples {
            assert!(sample.split_whitespace().count() <= most, "{kind}: {sample}");
        }
    }
}

#[test]
#[ignore = "needs espeak-ng"]
fn replies_are_short_to_hear() {
    let seconds = |text: &String| {
        let mut espeak = Command::new("espeak-ng");
        espeak.arg("--stdout");
        // One channel of 16 bits at 22,050 Hz.
        feed(espeak, text.replace("\r\n", " ").as_bytes()).stdout.len() as f64 / 44_100.0
    };
    for (kind, limit, _, samples) in kinds() {
        let times = samples.iter().map(|sample| (seconds(sample), sample));
        let (longest, sample) = times.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        println!("| {kind} | {longest:.1} |");
        assert!(longest > 1.0 && longest <= limit, "{kind}: {longest} s: {sample}");
    }
}

#[test]
fn a_scripted_move_is_told_in_the_past_tense_and_typed_back_so() {
    let home = Home::new();
    for (start, order, told) in [
        ("chomp", "eat row 1, column 2", "Player 1 ate row 1, column 2."),
        ("wythoff", "take 2 from both piles", "Player 1 took 2 from both piles, leaving 5 and 8."),
        ("grundy 9", "split 9 into 2 and 7", "Player 1 split 9 into 7 and 2."),
        ("mock turtles", "turn coins 9, 1 and 3", "Player 1 turned coins 1, 3 and 9."),
        ("ruler", "turn coins 5 and 6", "Player 1 turned coins 5 to 6."),
        ("ruler", "turn coins 6, 7 and 8", "Player 1 turned coins 6 to 8."),
        ("node kayles", "1.1", "Player 1 chose row 1, column 1."),
        (
            "octal 0.77 9",
            "split 9 into 6 and 2",
            "Player 1 took 1 from pile 1, splitting it into 6 and 2.",
        ),
    ] {
        let after = |line: &str| home.last(format!("opponent human\nnew {start}\n{line}"));
        let played = after(order);
        assert!(text(&played).starts_with(told), "{}", text(&played));
        for line in [told, told.trim_start_matches("Player 1 ")] {
            assert_eq!(after(line)["game"], played["game"], "{line}");
        }
    }
    assert_eq!(home.last("new ruler\nturn coins 6 and 8")["ok"], false);
}

#[test]
fn scripted_piles_coins_and_boards_are_told_as_what_they_are() {
    let home = Home::new();
    for (lines, words) in [
        ("new wythoff", "Piles: 7, 10."),
        ("new wythoff\npile 2", "Pile 2 has 10 sticks."),
        ("new wythoff\n1.20", "pile 1 has only 7 sticks"),
        ("new subtract square", "One pile of 29."),
        ("opponent human\nnew grundy 9\nplay 2\nplay 1", "Parts: 6, 2, 1."),
        ("new ruler", "Heads at 3, 6 and 8; tails at 1, 2, 4, 5 and 7."),
        ("new ruler", "such as turn coin 3."),
        ("new notakto", "Notakto, 3 by 3."),
        ("new cram 2x3 + nim 1", "Part 1: Cram, 2 by 3, full."),
        ("help echo", "characters, words, both or off"),
    ] {
        assert_has(&home.text(lines), words);
    }
}

#[test]
fn a_first_drill_in_cram_is_short_to_hear() {
    let replies = Home::new().json(format!("drill cram 1\n{}", "skip\n".repeat(30)));
    let boards: Vec<_> = replies
        .iter()
        .filter_map(|reply| text(reply).lines().find(|l| l.contains("filled")))
        .collect();
    assert_eq!(boards.len(), 31);
    for board in boards {
        assert!(board.split_whitespace().count() <= 18, "{board}");
    }
}

#[test]
fn a_result_is_heard_as_the_number_that_it_is() {
    for (code, heard) in [
        ("1.0e-7", "Result: 1 times 10 to the power of minus 7."),
        ("-1.0 / 0.0", "Result: minus infinity."),
        ("0.0 / 0.0", "Result: not a number."),
        ("print(1.0 / 8.0)", "0.125."),
        ("throw -2.5e30", "minus 2.5 times 10 to the power of 30."),
    ] {
        let speech = Home::new().last(format!("eval {code}"))["speech"].take();
        assert!(speech.as_str().unwrap().ends_with(heard), "{speech}");
    }
}

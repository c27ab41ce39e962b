//! Positions that can be held in the head: pins that keep their numbers, squares with letters, and
//! states in words.

use serde_json::Value;

use crate::support::{Home, assert_has, text};

fn after(lines: &str) -> Value {
    Home::new().last(format!("opponent human\n{lines}"))
}

#[track_caller]
fn assert_replies(setup: &str, pairs: &[(&str, &str)]) {
    for (lines, words) in pairs {
        assert_has(text(&after(&format!("{setup}\n{lines}"))), words);
    }
}

/// The numbers in "Standing: pins 1 and 2; 5; 8 to 10."
fn standing(reply: &Value) -> Vec<u64> {
    let row = text(reply).split("Standing: ").nth(1).unwrap_or_default();
    let groups = row.split('.').next().unwrap().split(';').filter_map(|group| {
        let numbers: Vec<u64> = group.split(' ').filter_map(|word| word.parse().ok()).collect();
        Some(*numbers.first()?..=*numbers.last()?)
    });
    groups.flatten().collect()
}

#[test]
fn pins_keep_their_numbers_through_moves_undo_and_saves() {
    for stride in [1, 3, 5, 7, 11] {
        let (mut pins, mut lines) = (Vec::from_iter(1..=13), String::new());
        let mut expected = Vec::new();
        while pins.len() > 2 {
            let pin: u64 = pins[stride * expected.len() % pins.len()];
            let is_pair = expected.len() % 2 == 1 && pins.contains(&(pin + 1));
            lines += &match is_pair {
                true => format!("knock down pins {pin} and {}\n", pin + 1),
                false => format!("knock down pin {pin}\n"),
            };
            pins.retain(|&other| other != pin && (!is_pair || other != pin + 1));
            expected.push(pins.clone());
        }
        let undoing = "undo\n".repeat(expected.len());
        let replies = Home::new()
            .json(format!("opponent human\nnew kayles 13\n{lines}save a\nnew\nload a\n{undoing}"));
        let rows: Vec<_> = replies.iter().map(standing).collect();
        assert_eq!(rows[2..][..expected.len()], expected, "{lines}");
        expected.insert(0, (1..=13).collect());
        expected.reverse();
        assert_eq!(rows[rows.len() - expected.len()..], expected, "{lines}");
    }
}

#[test]
fn a_pin_is_named_by_its_number_or_its_place() {
    assert_replies(
        "new kayles 10\nknock down pins 3 and 4\nknock down pin 1",
        &[
            ("status", "pins 2; 5 to 10."),
            ("knock down pin 9", "pins 2; 5 to 8; 10."),
            ("knock down 9", "down pin 9."),
            ("the first pin", "down pin 2."),
            ("hit the last two pins", "down pins 9 and 10."),
            ("take 2 starting at pin 6", "down pins 6 and 7."),
            ("take pin 5 from pile 2", "down pin 5."),
            ("take the second pin from pile 2", "down pin 6."),
            ("2.2 at 4", "down pins 8 and 9."),
            ("pile 2", "pins 5 to 10."),
            ("pin 4", "Pin 4 is down already"),
            ("pin 11", "no pin 11"),
            ("pins 5 and 7", "side by side"),
            ("take 1", "Which pins?"),
            ("is pin 9 standing", "5 to 10"),
            ("explore this", "pins 2; 5 to 10."),
            ("history", "from pins 1 to 10"),
        ],
    );
    assert_replies("new kayles 4 2", &[("s", "pins 1 to 4; 6 and 7.")]);
}

#[test]
fn numbered_pins_leave_the_notation_as_it_was() {
    let reply = after("new kayles 10\nknock down pins 3 and 4\nknock down pin 5");
    assert_eq!(reply["played"][0]["move"], "2.1");
    assert_eq!(reply["game"]["position"], "normal kayles 2 5");
}

#[test]
fn a_square_is_named_by_a_letter_and_a_number() {
    for (start, line, typed) in [
        ("new grid 3x4", "c1", "0.2"),
        ("new grid 3x4", "C 1", "0.2"),
        ("new grid 3x4", "r1 c2", "1.2"),
        ("new grid 1x30", "r1", "0.17"),
        ("new grid 1x30", "ab1", "0.27"),
        ("new cram 3x4", "a1 b1", "0.0 0.1"),
        ("new cram 3x4", "b2-b3", "1.1 2.1"),
        ("new cram 3x4", "put a domino on c2 and d2", "1.2 1.3"),
        ("new cram 3x4", "c1 down", "0.2 1.2"),
        ("new cram 3x4", "what if I play a1 and a2", "preview 0.0 1.0"),
        ("new chomp", "I ate d2", "1.3"),
        ("new nim 3 + grid 2x2", "part 2: b2", "part 2: 1.1"),
        ("explore grid 3x4", "toggle d3", "toggle 2.3"),
        ("explore grid 3x4", "flip d3", "toggle 2.3"),
        ("new grid 3x4", "what is in column c", "column 2"),
    ] {
        let meant = after(&format!("{start}\n{typed}"));
        assert_eq!(meant["ok"], true, "{typed}");
        assert_eq!(after(&format!("{start}\n{line}")), meant, "{line}");
    }
    for lines in ["new 9\nc2", "new 9\na1", "new grid 2x2\na0", "new grid 2x2\nc1"] {
        assert_eq!(after(lines)["ok"], false, "{lines}");
    }
}

#[test]
fn lettered_replies_number_no_row_and_can_be_typed_back() {
    for game in ["grid", "cram", "chomp", "notakto", "node_kayles", "turning_corners"] {
        let setup = format!("set squares letters\nnew {game}");
        let lines = "play 2\nstatus\nmoves\nhint\nlast\nhistory\nrow 1\npreview 1\nz9\nreview";
        let told = Home::new().text(format!("opponent human\n{setup}\n{lines}")).to_lowercase();
        assert!(!told.contains("column") && !told.contains("row 0"), "{told}");
        let played = after(&format!("{setup}\nplay 2"));
        let said = text(&played).lines().next().unwrap();
        assert_eq!(after(&format!("{setup}\n{said}")), played, "{said}");
    }
}

#[test]
fn a_square_and_its_neighbours_are_told() {
    assert_replies(
        "set squares letters\nnew cram 3x4\nb1 b2",
        &[
            ("is c1 free", "c1 is free."),
            ("Is b1 free?", "b1 is taken."),
            ("is c1 empty", "c1 is free."),
            ("is row 0, column 1 taken", "b1 is taken."),
            ("what is around c1", "Left: b1 is taken.\nRight: d1 is free.\nBelow: c2 is free."),
            ("square e1", "squares are a1 to d3"),
        ],
    );
    assert_replies("new chomp", &[("what is on a1", "Row 0, column 0 shows poison.")]);
}

#[test]
fn a_scripted_state_is_told_in_words() {
    assert_replies(
        "",
        &[
            ("new fibonacci 20\n4", "took 4, leaving 16.\nOne pile of 16. Take at most 8."),
            ("new fibonacci 5000\n4\ns", "One pile of 4996. Take at most 8."),
            ("new fibonacci 5000\n4\ntake 2, leaving 4994", "One pile of 4994."),
            ("new fibonacci 14 8 + nim 2", "Fibonacci, a pile of 14, with at most 8 to take."),
            ("new chomp 3x5\n1.3\nreview", "with rows of 5, 5 and 5."),
            ("new chomp 3x5\npreview 1.3", "rows of 5, 3 and 3."),
            ("new notakto\npreview 1.1", "at row 1, column 1."),
            ("moves wythoff 1 2", "Leaves piles 0, 2."),
            ("moves ruler 2", "heads at 1"),
        ],
    );
}

#[test]
fn the_21_game_takes_1_to_3_from_21() {
    for (line, rule) in [
        ("the 21 game", "misere"),
        ("let's play the twenty-one game", "misere"),
        ("new 21 game", "misere"),
        ("play the 21 game, last stick wins", "normal"),
    ] {
        assert_eq!(after(line)["game"]["position"], format!("{rule} subtract 1,2,3 21"), "{line}");
    }
    assert_replies("", &[("what is the 21 game", "Take 1, 2 or 3"), ("new 21", "Nim.")]);
}

#[test]
fn research_commands_come_only_when_asked_for() {
    assert!(!Home::new().text("help").contains("quotient"));
    assert_replies("", &[("help research", "quotient"), ("help commands", "quotient")]);
}

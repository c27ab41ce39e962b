//! Scripted games by ear: their hooks, and their moves typed back as they are said.

use serde_json::Value;

use crate::support::{Home, assert_has, text};

/// Takes 1 or 2 from a heap, with this body for `describe`.
fn heap_game(describe: &str) -> String {
    let options = "fn options(s) { [[s[0] - 1], [s[0] - 2]].filter(|to| to[0] >= 0) }";
    format!("{options}\nfn describe(from, to) {{ let n = from[0] - to[0]; {describe} }}")
}

/// The reply to a line in a game between two people.
fn reply(home: &Home, start: &str, line: &str) -> Value {
    home.last(format!("opponent human\nnew {start}\n{line}"))
}

#[track_caller]
fn assert_plays(home: &Home, start: &str, line: &str, expected: &str) {
    let reply = reply(home, start, line);
    assert_eq!(reply["played"][0]["move"], expected, "{start}; {line}: {reply}");
}

#[test]
fn every_bundled_game_has_rules_and_a_start_that_the_opener_wins() {
    let home = Home::new();
    let games = "wythoff chomp grundy lasker subtract_square fibonacci mock_turtles ruler \
                 turning_corners notakto node_kayles";
    for game in games.split(' ') {
        let replies = home.json(format!("new {game}\nnimber\nrules"));
        assert_eq!(replies[1]["outcome"], "win", "{game}");
        assert!(!text(&replies[2]).contains("Its script"), "{game}");
    }
}

#[test]
fn every_move_that_is_said_can_be_typed_back() {
    let home = Home::new();
    home.write(
        "scripts/mute.rhai",
        "fn options(s) { if s == [1] { [[], [-1, 2], split([]), split([[], [3]])] } else { [] } }",
    );
    home.write("scripts/odd.rhai", heap_game("`You took part ${n}, leaving it in part 9...`"));
    for start in [
        "wythoff 2 3",
        "chomp 3 2",
        "nim 2 + lasker 4 + grundy 5",
        "mute 1",
        "odd 5 + odd 4",
        "fibonacci 5",
        "mock_turtles 2 3",
        "ruler 2 4",
        "turning_corners 2 2",
        "notakto 2x2 + node_kayles 1x2",
    ] {
        let count = home.last(format!("new {start}\nmoves"))["moves"].as_array().unwrap().len();
        for number in 1..=count {
            let played = reply(&home, start, &format!("play {number}"));
            let said = text(&played).lines().next().unwrap().split(" That makes").next().unwrap();
            assert_plays(&home, start, said, played["played"][0]["move"].as_str().unwrap());
        }
    }
}

#[test]
fn moves_have_short_forms() {
    let home = Home::new();
    for (start, line, expected) in [
        ("wythoff 3 5", "2.3", "become 3 2"),
        ("wythoff 3 5", "Take two from both piles.", "become 1 3"),
        ("wythoff 3 5", "play take 2 from both piles", "become 1 3"),
        ("wythoff 3 5", "leave 2, 4", "become 2 4"),
        ("lasker 7", "3", "become 4"),
        ("subtract square 9", "take 9", "become 0"),
        ("fibonacci 20", "1.3", "become 17 6"),
        ("mock_turtles 5", "0.5", "become empty"),
        ("mock_turtles 5", "0.5 0.2 0.1", "become 1 2"),
        ("ruler 5", "0.3 0.5", "become 3 4"),
        ("turning_corners 2 2", "2.0 1.2", "become 1 0 1 2 2 0"),
        ("node_kayles 1x2", "0.1", "become 1 2 0"),
        ("chomp 3x5", "1.2", "become 5 2 2"),
        ("chomp 3x5", "row 2 column 0", "become 5 5"),
        ("grundy 9 + grundy 4", "split 9 into 7 and 2", "part 1: become 7 + 2"),
        (
            "grundy 9000000000",
            "split 9000000000 into 8999999000 and 1000",
            "become 8999999000 + 1000",
        ),
        ("nim 3 + chomp 2 2", "part 2: 1.1", "part 2: become 2 1"),
    ] {
        assert_plays(&home, start, line, expected);
    }
    for (start, line, words) in [
        ("wythoff 3 5", "take 2 from both piles, leaving 1, 2", "not a legal move"),
        ("subtract_square 9", "3", "Cannot take 3: from pile 1 you may take 1, 4 or 9;"),
        ("subtract_square 99", "3", "you may take 1, 4, 9, 16 and so on;"),
        ("fibonacci 17 6", "7", "Cannot take 7: from pile 1 you may take 1 to 6;"),
        ("grundy 9", "1.2", "No move here only takes sticks from pile 1; try split"),
        ("wythoff 3 5", "3.1", "There is no pile 3: the piles are 1 to 2;"),
        ("wythoff 0 5", "1.1", "Pile 1 is empty;"),
        ("chomp 3x5", "0.0", "poison"),
        ("chomp 3x5", "3.0", "rows are 0 to 2"),
        ("nim 3 + wythoff 3 5", "take 1 from pile 1", "starts with its part"),
        ("lasker 4 + lasker 4", "take 1 from 4", "Which one?"),
    ] {
        let refused = reply(&home, start, line);
        assert_eq!(refused["ok"], false);
        assert_has(text(&refused), words);
    }
}

#[test]
fn a_description_may_begin_with_a_command_which_keeps_its_meaning() {
    let home = Home::new();
    home.write("scripts/mine.rhai", heap_game(r#"if n == 1 { "status" } else { "undo 2 knots" }"#));
    assert_plays(&home, "mine 5", "undo 2 knots", "become 3");
    assert_plays(&home, "mine 5", "status, leaving 4", "become 4");
    assert_has(text(&reply(&home, "mine 5", "status")), "Mine 5");
}

#[test]
fn chomp_is_a_board() {
    let home = Home::new();
    let said = home.text("new chomp 3 3 1\nrow 2\ncolumn 0\nshow chomp 2 1");
    assert_has(&said, "Row 2: chocolate at column 0.");
    assert_has(&said, "Column 0: poison at row 0; chocolate at rows 1 and 2.");
    assert_has(&said, " 0 p c\n 1 c .\nc is chocolate, p is poison");
}

#[test]
fn only_a_save_may_use_a_hooks_name_for_something_else() {
    let home = Home::new();
    let script = "fn rules() { [1, 2] } fn start(n) { n } fn square(a, b) { a * b }
        fn squares(n) { [square(n, n)] }
        fn options(s) { rules().filter(|n| n <= s[0]).map(|n| [start(s[0]) - n * squares(1)[0]]) }";
    home.write("old.rhai", script);
    assert_has(&home.text("use old.rhai"), "start has the wrong parameters");
    home.write_save("old", "normal old 7", script);
    assert_has(&home.text("load old\nrules"), "rules must return a string");
    let replies = home.json("load old\nstatus\nbecome 6\nshow\nsave again\nnimber old 5");
    assert!(replies.iter().all(|reply| reply["ok"] == true), "{replies:?}");
    assert_eq!(replies[5]["nimber"], 2);
}

#[test]
fn a_faulty_board_is_played_by_its_numbers_and_row_says_why() {
    let home = Home::new();
    home.write("scripts/mine.rhai", heap_game("()") + "\nfn squares(s) { [[1]] }");
    assert_plays(&home, "mine 5", "2", "become 3");
    assert_has(text(&reply(&home, "mine 5", "row 0")), "rows of strings");
    assert_eq!(home.text("new mine 5\n2").matches("rows of strings").count(), 1);
}

#[test]
fn a_game_in_the_users_folder_works_by_name_and_comes_before_a_bundled_one() {
    let home = Home::new();
    home.write("scripts/My Game.rhai", format!("//! One or two.\n{}", heap_game("()")));
    home.write("scripts/lasker.rhai", heap_game("()"));
    assert_eq!(home.last("nimber my_game 5")["nimber"], 2);
    assert_eq!(home.last("nimber lasker 3")["nimber"], 0);
    assert_has(&home.text("games"), "my_game: One or two.");
}

/// Coins on a strip slide left by 1 or 2, to an empty square.
const COINS: &str = "fn options(s) {
        let next = [];
        for (from, at) in s { for to in max(from - 2, 0)..from {
            if to !in s { let t = s; t[at] = to; next.push(t); }
        } }
        next
    }
    fn describe(from, to) {
        let at = from.index_of(|x| x !in to);
        `slide the coin on ${from[at]} to ${to[at]}`
    }";

#[test]
fn a_move_is_found_from_any_wording_that_fits_only_it() {
    let home = Home::new();
    home.write("scripts/coins.rhai", COINS);
    for line in [
        "slide 10 to 8",
        "Slide ten to eight, please.",
        "10 to 8",
        "move 10 to 8",
        "play 10 to 8",
        "move the coin from 10 to 8",
        "slide from 10 to 8",
        "slide to 8 from 10",
        "I slid the piece at 10 onto square 8",
        "coin 10 to 8",
        "slide 10 8",
        "slide 10 down to 8",
        "10 -> 8",
        "slide to 8",
        "slide the coin to 8",
    ] {
        assert_plays(&home, "coins 3 7 10", line, "become 3 7 8");
    }
    assert_plays(&home, "coins 8 10", "slide 10", "become 8 9");
    assert_plays(&home, "nim 2 + coins 10", "part 2: slide 10 to 8", "part 2: become 8");
    assert_plays(&home, "wythoff 3 5", "take 2 from both", "become 1 3");
    assert_plays(&home, "grundy 9", "split into 2 and 7", "become 7 + 2");
    assert_plays(&home, "mock_turtles 5", "turn 5 and 2", "become 2");
}

#[test]
fn a_wording_that_fits_two_moves_or_none_is_never_played() {
    let home = Home::new();
    home.write("scripts/coins.rhai", COINS);
    for (start, line, is_asked) in [
        ("coins 3 10", "slide 10", true),
        ("coins 9 10", "slide to 8", true),
        ("coins 10 + coins 10", "slide 10 to 8", true),
        ("coins 3 10", "slide 8 to 10", false),
        ("coins 3 10", "slide 10 to 7", false),
        ("coins 3 10", "slide 8", false),
        ("coins 3 10", "slide from 8", false),
        ("coins 3 10", "slide to 10", false),
        ("coins 3 10", "slide from 8 to 10", false),
        ("coins 3 10", "jump 10 to 8", false),
        ("coins 3 10", "do not slide 10 to 8", false),
        ("coins 3 10", "10.8", false),
        ("wythoff 3 5", "take 2", false),
        ("coins 3 10", "slide the coin on 10 eight squares", false),
        ("coins 3 10", "move 10 8 squares", false),
        ("coins 3 10", "slide 10 9 places", false),
        ("coins 1 10", "slide 1 square", false),
        ("wythoff 5 8", "take 2 and 2", false),
        ("wythoff 5 8", "take 1 and 2", false),
        ("grundy 9", "split 9 into two", false),
        ("grundy 9", "split into 2", false),
    ] {
        let reply = reply(&home, start, line);
        assert!(reply["played"][0].is_null(), "{line}: {reply}");
        assert_eq!(text(&reply).contains("Which one?"), is_asked, "{line}: {reply}");
    }
}

#[test]
fn a_games_file_in_place_of_its_name_is_explained() {
    let home = Home::new();
    home.write("Strip.rhai", COINS);
    for line in ["nimber Strip.rhai 8", "nimber strip 8", "new strip.rhai", "sequence strip 5"] {
        assert_has(&home.text(line), "use Strip.rhai");
    }
    assert_has(&home.text("use Strip.rhai\nnimber Strip.rhai 8"), "not by its file; try strip.");
}

#[test]
fn a_scripts_words_can_be_previewed_and_judged() {
    let home = Home::new();
    home.write("scripts/coins.rhai", COINS);
    let edges = r#"if n == 1 { "remove the top row" } else { "nibble the left column" }"#;
    home.write("scripts/edges.rhai", heap_game(edges));
    for (start, line, words) in [
        ("coins 3 10", "what if I slide the coin on 10 to 8", "Preview: slide the coin on 10 to 8"),
        ("coins 3 10", "what if I slide 10 to 8", "Preview: slide the coin on 10 to 8"),
        ("coins 3 10", "what if I move 10 to 8?", "Preview: slide the coin on 10 to 8"),
        ("mock_turtles 3 6 8", "what if I turn over coins 3 and 8", "Preview: turn coins 3 and 8"),
        ("mock_turtles 3 6 8", "what if I turn over 8", "Preview: turn coin 8"),
        ("edges 5", "what if I remove the top row", "Preview: remove the top row"),
        ("edges 5", "preview remove the top row", "Preview: remove the top row"),
        ("edges 5", "preview nibble the left column", "Preview: nibble the left column"),
        ("edges 5", "judge remove the top row", "No. If you remove the top row"),
        ("edges 5", "judge nibble the left column", "Yes. If you nibble the left column"),
    ] {
        let reply = reply(&home, start, line);
        assert!(text(&reply).contains(words), "{line}: {reply}");
    }
}

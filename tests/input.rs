//! Ways of typing, ways of saving a file, and ways of running the program.

use std::io::{Read, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Home, assert_has, text};

#[test]
fn every_spelling_of_a_move_is_the_same_move() {
    let spellings = [
        "2.3",
        "2,3",
        "2 3",
        "2:3",
        " 2 . 3 ",
        "2.3.",
        "Take three from pile two.",
        "pile 2 take 3",
        "two point three",
        "take 3 sticks from pile to",
        "too three",
        "I take 3 sticks from the second pile",
        "２．３",
        "2\u{a0}3",
        "2\t3",
    ];
    let lines = spellings.map(|spelling| format!("new\n{spelling}\n")).concat();
    let replies = Home::new().json(format!("opponent human\n{lines}"));
    for (spelling, reply) in spellings.iter().zip(replies.iter().skip(2).step_by(2)) {
        assert_eq!(reply["game"]["piles"], json!([3, 2, 7]), "{spelling}");
    }
    assert_eq!(replies.len(), 1 + 2 * spellings.len());
    let piles = |lines: &str| {
        Home::new().last(format!("opponent human\nnew 1 20\n{lines}"))["game"]["piles"].clone()
    };
    assert_eq!(piles("2.10"), json!([1, 10]));
    assert_eq!(piles("take a stick from pile won"), json!([0, 20]));
    assert_eq!(piles("take all from pile 2"), json!([1, 0]));
    assert_eq!(piles("take for from pile to"), json!([1, 16]));
}

#[test]
fn a_file_reads_alike_however_it_was_saved() {
    let clean = "# A game.\nnew misère 3 4 15\n\n3.10\nstatus\n";
    let wide = |order: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).encode_utf16().flat_map(order).collect()
    };
    let home = Home::new();
    let expected = home.text(clean);
    assert_has(&expected, "You took 10 from pile 3");
    for variant in [
        format!("\u{feff}{clean}").into_bytes(),
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        clean.replace(' ', "\t").into(),
        clean.replace(' ', "\u{a0}").into(),
        clean.replace('3', "３").into(),
        clean.trim_end().into(),
        clean.to_uppercase().into(),
        wide(u16::to_le_bytes),
        wide(u16::to_be_bytes),
    ] {
        assert_eq!(home.text(&variant), expected, "{variant:?}");
    }
}

#[test]
fn the_habits_of_windows_work() {
    let home = Home::new();
    assert_eq!(home.text(b"nimber mis\xe8re 1 1\r\n"), home.text("nimber misère 1 1\n"));
    assert_eq!(home.run(&["/?"], "").stdout, home.run(&["--help"], "").stdout);
}

#[test]
fn an_unreadable_line_is_refused_and_the_rest_runs() {
    let mut input = b"2.\xff3\n2.3\x1b[2J\n2\x003\n".to_vec();
    input.extend([&b"1"[..].repeat(300_000), &b"\nstatus"[..]].concat());
    let replies = Home::new().json(&input);
    for (reply, cause) in replies.iter().zip(["ÿ", "control character", "control character", "256"])
    {
        assert_has(text(reply), cause);
        assert_eq!((&reply["ok"], &reply["game"]), (&json!(false), &replies[4]["game"]));
    }
    let start = json!({"position": "misere nim 3 5 7", "rule": "misere", "piles": [3, 5, 7], "turn": 1, "winner": null});
    assert_eq!(replies[4]["game"], start);
}

#[test]
fn exit_status_tells_failures_from_bad_flags() {
    let home = Home::new();
    let status = |arguments: &[&str], input| home.run(arguments, input).status.code().unwrap();
    assert_eq!(status(&["nimber", "3", "4", "5", "--json"], ""), 0);
    assert_eq!(status(&["nimber", "-3"], ""), 1);
    assert_eq!(status(&[], "9.9\nstatus"), 1);
    assert_eq!(status(&[], "quit\n9.9"), 0);
    assert_eq!(status(&[], "eval fn f() {"), 1);
    for flags in [&["--wrong"][..], &["--seed", "x"], &["--threads", "0"], &["--speech", "loud"]] {
        assert_eq!(status(flags, ""), 2);
    }
    assert_eq!(
        home.path().read_dir().unwrap().count(),
        0,
        "only the prompt stores anything unasked"
    );
}

#[test]
fn a_closed_pipe_is_quiet() {
    let home = Home::new();
    let mut command = home.command(&[]);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(b"moves 50000").unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn large_numbers_are_exact_and_long_lists_are_cut() {
    let pile = i64::MAX;
    let output = Home::new().run(
        &["--json"],
        format!("nimber {pile} 1\nmoves {pile} {pile} {pile}\nsequence kayles {pile}"),
    );
    let output = String::from_utf8(output.stdout).unwrap();
    let lines: Vec<_> = output.lines().collect();
    assert_has(lines[0], r#""nimber":9223372036854775806"#);
    assert!(lines[1].ends_with(r#""total":27670116110564327421}"#));
    for (line, list) in lines[1..].iter().zip(["moves", "values"]) {
        assert_eq!(
            serde_json::from_str::<Value>(line).unwrap()[list].as_array().unwrap().len(),
            100_000
        );
    }
    let replies = Home::new().json(format!("new {0}\nnew {0} 1", "1 ".repeat(10_000)));
    assert_eq!((&replies[0]["ok"], &replies[1]["ok"]), (&json!(true), &json!(false)));
}

#[test]
fn undo_rewinds_the_dice_and_queries_leave_them_alone() {
    let played = |lines: &str| {
        Home::new().last(format!("opponent easy\nnew 500 600 700\n{lines}"))["played"].clone()
    };
    let first = played("1.1");
    assert_eq!(first[1]["player"], 2);
    assert_eq!(played("1.1\n2.1\nundo\nundo\n1.1"), first);
    assert_eq!(played("eval random(1, 9)\nmatch easy easy 4\nhint\ndrill\nresume\n1.1"), first);
    assert_ne!(played("new\n1.1"), first);
}

#[test]
fn a_search_that_cannot_fit_says_so_and_hard_does_not_guess() {
    let replies = Home::new().json(
        "set memory 1\nopponent hard\nnew misere octal 0.31011 100000\n1.1\n1.1\nopponent easy",
    );
    assert_has(text(&replies[3]), "opponent easy");
    assert_eq!(replies[3]["played"], json!([{"player": 1, "move": "1.1"}]));
    assert_eq!((&replies[3]["ok"], &replies[3]["game"]["turn"]), (&json!(false), &json!(2)));
    assert_has(text(&replies[4]), "not your turn");
    assert_eq!(replies[5]["game"]["turn"], 1);
}

#[test]
fn exports_hold_the_values_and_never_replace_other_files() {
    let home = Home::new();
    home.write("notes.csv", "mine");
    let replies = home.json(
        "sequence kayles 9 to My Values.csv\nsequence kayles 4 to \"My Values.csv\"\n\
         sequence kayles 90 to plot.SVG\nsequence kayles 4 to notes.csv\nsequence kayles 4 to x.doc",
    );
    assert_eq!(
        replies.iter().map(|reply| reply["ok"] == true).collect::<Vec<_>>(),
        [true, true, true, false, false]
    );
    assert_eq!(home.read("My Values.csv"), "heap,nimber\n0,0\n1,1\n2,2\n3,3\n4,1\n");
    assert_eq!(home.read("notes.csv"), "mine");
    assert_has(&home.read("plot.SVG"), "The largest is 8, first at heap 27.");
    assert_eq!(home.read("plot.SVG").matches("h.01").count(), 91);
}

#[test]
fn the_man_page_and_completions_name_the_commands() {
    for flags in [&["--man"][..], &["--completions", "bash"], &["--completions", "powershell"]] {
        let page = String::from_utf8(Home::new().run(flags, "").stdout).unwrap();
        ["maximal", "audit", "threads"].iter().for_each(|word| assert_has(&page, word));
    }
}

#[test]
fn colour_comes_only_when_wanted() {
    let colored = |flags| Home::new().run(flags, "9.9").stdout.contains(&0x1b);
    assert!(colored(&["--color", "always"]));
    assert!(!colored(&[]) && !colored(&["--color", "always", "--json"]));
}

//! Settings, saves, scores and the running game: nothing that was confirmed is lost.

#![cfg(unix)]

use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use crate::support::pty::Pty;
use crate::support::{Home, assert_has, text};

fn start(home: &Home) -> (Pty, String) {
    Pty::start(home, &["--plain"])
}

/// The number that follows the last `label`.
fn number_after(text: &str, label: &str) -> Option<u64> {
    let (_, rest) = text.rsplit_once(label)?;
    rest.split_once('.')?.0.parse().ok()
}

#[test]
fn every_confirmed_move_survives_200_kills() {
    let home = Home::new();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(7);
    let (mut pty, _) = start(&home);
    pty.ask("opponent human", "Two people");
    let mut left = 1_000_000;
    pty.ask(&format!("new {left}"), "turn");
    for round in 0..200 {
        let (mark, sent) = (pty.bytes.len(), random.random_range(1..30));
        // Some rounds begin a game afresh, which replaces the journal instead of adding to it.
        let restart = if round % 5 == 0 { "new this\r" } else { "" };
        pty.send(format!("{restart}{}", "1.1\r".repeat(sent as usize)));
        if round % 2 == 1 {
            pty.expect("leaving ");
        }
        std::thread::sleep(Duration::from_micros(random.random_range(0..3000)));
        pty.kill();
        let confirmed =
            number_after(&String::from_utf8_lossy(&pty.bytes[mark..]), "leaving ").unwrap_or(left);
        let greeting;
        (pty, greeting) = start(&home);
        assert!(greeting.starts_with("Resuming"), "{greeting}");
        let found = number_after(&greeting, "pile of ").unwrap();
        assert!((left - sent..=confirmed).contains(&found), "round {round}: {found}, {confirmed}");
        left = found;
    }
    assert!(left <= 1_000_000 - 100, "every other round has a confirmed move");
}

#[test]
fn a_resumed_game_has_its_opponent_dice_and_undo() {
    let answer = |interrupted: bool| {
        let home = Home::new();
        let (mut pty, _) = Pty::start(&home, &["--plain", "--seed", "5"]);
        for line in ["opponent easy", "new 900 900 900", "1.1", "2.1", "undo"] {
            pty.ask(line, "You");
        }
        if interrupted {
            pty.kill();
            assert!(!Pty::start(&home, &["--plain", "--seed", "5"]).1.contains("Resuming"));
            pty = start(&home).0;
        }
        [pty.ask("3.1", "Your turn"), pty.ask("undo", "Your turn"), pty.ask("undo", "Your turn")]
    };
    assert_eq!(answer(true), answer(false));
}

#[test]
fn a_torn_last_entry_costs_only_itself() {
    let home = Home::new();
    let whole = include_str!("data/version-1/running/game-1.jsonl");
    home.write("running/game-1.jsonl", format!("{whole}{{\"keep\":2,\"mov"));
    let (mut pty, greeting) = start(&home);
    assert_has(&greeting, "Piles: 3, 2, 1. Your turn.");
    pty.ask("opponent human", "Two people");
    pty.kill();
    assert_has(&start(&home).1, "Piles: 3, 2, 1. Player 1's turn.");
}

#[test]
fn two_instances_keep_both_games_and_all_scores() {
    let home = Home::new();
    let mut both = [start(&home).0, start(&home).0];
    for pty in &mut both {
        pty.send("opponent hard\r");
        pty.send("new 2\r1.1\r".repeat(20));
    }
    for (pty, pile) in both.iter_mut().zip([71, 72]) {
        pty.ask(&format!("new {pile}"), &format!("pile of {pile}."));
    }
    drop(both);
    let (mut first, second) = (start(&home), start(&home));
    let mut piles =
        [&first.1, &second.1].map(|greeting| number_after(greeting, "pile of ").unwrap());
    piles.sort_unstable();
    assert_eq!(piles, [71, 72]);
    first.0.ask("score", "Against hard: 40 wins and 0 losses.");
}

#[test]
fn trouble_writing_costs_one_notice() {
    let blocked = Home::new();
    let mut in_a_file = Pty::command(&blocked, &["--plain", "--speech", "off"]);
    in_a_file.env("NIMVOX_HOME", blocked.write("file", "").join("home"));
    // With a file size limit of 0, every write fails as on a full disk.
    let mut full = Pty::command(&blocked, &["--plain", "--speech", "off"]);
    let shell = ["/bin/sh", "-c", "ulimit -f 0; exec \"$@\"", "sh"];
    full.get_argv_mut().splice(..0, shell.map(Into::into));
    for command in [in_a_file, full] {
        let mut pty = Pty::spawn(command);
        pty.expect("nim: ");
        for (line, reply) in [
            ("new 2", "Your turn"),
            ("1.1", "You win"),
            ("set rate 9", "this run only"),
            ("score", "1 win"),
        ] {
            pty.ask(line, reply);
        }
        assert_eq!(String::from_utf8_lossy(&pty.bytes).matches("Cannot write").count(), 1);
    }
}

#[test]
fn damaged_and_newer_files_are_named_and_left_alone() {
    let files = ["settings.toml", "progress.json", "running/game-1.jsonl", "saves/old.jsonl"];
    let newer =
        ["version = 2\nrate = 5\n", "{\"version\":4}", "{\"version\":2}\n", "{\"version\":2}\n"];
    for (contents, word) in [(["\0\u{1}junk"; 4], "damaged"), (newer, "newer")] {
        let home = Home::new();
        files.iter().zip(contents).for_each(|(file, contents)| drop(home.write(file, contents)));
        let (mut pty, greeting) = start(&home);
        files[..3].iter().for_each(|file| assert_has(&greeting, file));
        assert_eq!(greeting.matches(word).count(), 3);
        for (line, reply) in [
            ("set rate 9", "this run only"),
            ("resign", "wins"),
            ("new", "turn"),
            ("load old", word),
            ("save old", word),
        ] {
            pty.ask(line, reply);
        }
        assert_eq!(files.map(|file| home.read(file)), contents);
    }
}

#[test]
fn settings_are_kept_with_their_comments_and_flags_override_them() {
    let home = Home::new();
    home.write("settings.toml", "# Mine.\nRate = 10 # gently\n");
    let (mut pty, _) = start(&home);
    for line in ["set rate 30", "set opponent hard", "set start kayles 5", "set threads 3"] {
        pty.ask(line, "is now");
    }
    pty.kill();
    let expected = "version = 1\n# Mine.\nRate = 30 # gently\nopponent = \"hard\"\nstart = \"normal kayles 5\"\nthreads = 3\n";
    assert_eq!(home.read("settings.toml"), expected);
    let (mut pty, greeting) = Pty::start(&home, &["--threads", "1"]);
    ["Kayles", "hard computer"].iter().for_each(|part| assert_has(&greeting, part));
    pty.ask("set threads", "is 1.");
    // A piped run starts the same for everyone, and stores nothing.
    let piped = home.json("set rate 50\nopponent");
    assert_eq!(piped[1]["game"]["piles"], json!([3, 5, 7]));
    assert_has(text(&piped[1]), "medium");
    assert_eq!(home.read("settings.toml"), expected);
}

#[test]
fn settings_read_alike_however_saved_and_a_wrong_line_costs_only_itself() {
    let clean = "version = 1\nrate = 30\nwording = \"brief\"\npictures = true\npause = 0.5\n";
    let listed = |contents: &[u8]| {
        let home = Home::new();
        home.write("settings.toml", contents);
        let output = home.run(&["set"], "");
        (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
    };
    let expected = listed(clean.as_bytes());
    ["rate: 30.", "wording: brief.", "pictures: on.", "pause: 0.5"]
        .iter()
        .for_each(|part| assert_has(&expected.0, part));
    let notepad = format!("\u{feff}{}", clean.to_uppercase().replace('\n', "\r\n"));
    let wide: Vec<u8> = notepad.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for variant in [
        notepad.into_bytes(),
        wide,
        clean.replace('"', "").into(),
        clean.replace(" =", "\u{a0}=").into(),
        clean.replace("\"brief\"", "“brief”").into(),
    ] {
        assert_eq!(listed(&variant), expected);
    }
    assert_has(&listed(br#"voice = "C:\Users" # mine"#).0, r"C:\Users");
    for unclosed in ["start = [1, 3", "start = '''1 3", "[speech", "what is this"] {
        let (settings, notice) = listed(format!("{unclosed}\n{clean}rate = 5\n").as_bytes());
        assert_eq!((&settings, notice.lines().count()), (&expected.0, 2), "{notice}");
        ["line 1", "line 7"].iter().for_each(|part| assert_has(&notice, part));
    }
    assert_has(&listed(b"start = [1, 3, 5]").0, "start: 1 3 5.");
    let (settings, notices) =
        listed(format!("volume = loud\nrat = 3\nstart = \"0\"\n{clean}").as_bytes());
    assert_eq!(settings, expected.0);
    ["line 1", "0 to 100", "line 2", "there is rate", "line 3"]
        .iter()
        .for_each(|part| assert_has(&notices, part));
}

#[test]
fn a_named_game_goes_on_as_it_would_have() {
    let home = Home::new();
    let whole = home.json("opponent easy\nnew 900 900 second\n1.1\nsave My Game\n2.1");
    let again = home.json("load\nload my game\nundo\nredo\n2.1\nsave ../escape");
    assert_has(text(&again[0]), "my game");
    assert_eq!(again[2]["game"]["piles"], json!([3, 5, 7]));
    assert_eq!(again[4], whole[4]);
    assert_eq!(again[5]["ok"], false);
}

#[test]
fn a_save_outlives_its_scripts() {
    let home = Home::new();
    let game =
        home.write("count.rhai", "fn options(s) { if s[0] > 0 { [[s[0] - 1]] } else { [] } }");
    let policy = home.write("first.rhai", "fn choose(p) { p.moves()[0] }");
    assert_eq!(
        home.last("use count.rhai\nopponent first.rhai\nnew count 9\nbecome 8\nsave x")["ok"],
        true
    );
    [game, policy].into_iter().for_each(|file| std::fs::remove_file(file).unwrap());
    let replies = home.json("load x\nbecome 6\nopponent hard");
    assert_has(text(&replies[0]), "first.rhai");
    assert_eq!((&replies[0]["ok"], &replies[1]["game"]["turn"]), (&json!(true), &json!(2)));
    assert_eq!(replies[2]["game"]["position"], "normal count 5");
}

/// These files never change: every later release must open them.
#[test]
fn version_1_files_open_whole() {
    let home = Home::new();
    let samples = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/version-1");
    for file in
        ["settings.toml", "progress.json", "history.txt", "running/game-1.jsonl", "saves/sum.jsonl"]
    {
        home.write(file, std::fs::read(format!("{samples}/{file}")).unwrap());
    }
    let (mut pty, greeting) = Pty::start(&home, &[]);
    assert!(greeting.starts_with("Resuming your game after 2 moves."), "{greeting}");
    ["hard computer", "Piles: 3, 2, 1. Your turn."]
        .iter()
        .for_each(|part| assert_has(&greeting, part));
    pty.ask("\x1b[A", "Nimber 6.");
    let score = pty.ask("score", "Drills: 7 of 9 right, level 3.");
    assert_has(&score, "Against hard: 2 wins, 1 win with hint or undo and 4 losses.");
    let settings = home.text("set");
    for part in [
        "speech: off",
        "rate: minus 20",
        "volume: 80",
        "voice: en-GB",
        "wording: brief",
        "pictures: on",
        "color: never",
        "opponent: greedy",
        "start: normal kayles 10",
        "pause: 0.25",
        "memory: 512",
        "threads: 1",
        "script-time: 20",
        "script-memory: 64",
    ] {
        assert_has(&settings, part);
    }
    let loaded = home.last("load sum");
    assert_has(text(&loaded), "script greedy");
    let position = "normal kayles 2 3 + grid 00/11 + halve 2 + halve 2";
    assert_eq!(
        loaded["game"],
        json!({"position": position, "rule": "normal", "turn": null, "winner": 2})
    );
}

/// The file was written by release e6fc68b, and holds the scripts as that release bundled them.
#[test]
fn a_version_1_save_of_the_bundled_games_loads_and_plays() {
    let home = Home::new();
    home.write("saves/scripted.jsonl", include_str!("data/version-1/saves/scripted.jsonl"));
    let replies = home.json(
        "load scripted\nnimber\npart 1: become 4 + 3\ntake 9 from 12\npart 3: become 1 0\n\
         part 4: become 3 1 1\nsave again\nnew 1\nload again",
    );
    assert!(replies.iter().all(|reply| reply["ok"] == true), "{replies:?}");
    assert_eq!(
        replies[0]["game"]["position"],
        "normal grundy 7 + subtract_square 12 + wythoff 1 3 + chomp 3 3 2 + grundy 2"
    );
    assert_eq!(replies[1]["nimber"], 5);
    assert_eq!(
        replies[8]["game"]["position"],
        "normal grundy 4 + subtract_square 3 + wythoff 1 0 + chomp 3 1 1 + grundy 2 + grundy 3"
    );
}

//! Opponents that remember, `train` and `forget`.

use std::path::PathBuf;

use serde_json::Value;

use crate::support::{Home, assert_has, text};

/// Counts its games, and says the count at each move.
const COUNTER: &str = r#"
fn choose(position) { say(`games ${recall("games") ?? 0}.`); position.moves()[0] }
fn game_over(won) { remember("games", (recall("games") ?? 0) + 1); }
"#;

fn with_counter() -> Home {
    let home = Home::new();
    home.write("counter.rhai", COUNTER);
    home
}

/// What the counter says in a new run.
fn games(home: &Home) -> u64 {
    let said = home.text("opponent counter.rhai\n1.1\n");
    said.split_once("games ").unwrap().1.split_once('.').unwrap().0.parse().unwrap()
}

fn memory_file(home: &Home) -> PathBuf {
    let paths = home.path().join("memories").read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.into_iter().find(|path| path.extension().unwrap() == "jsonl").unwrap()
}

fn mistakes(reply: &Value) -> u64 {
    reply["mistakes"].as_u64().unwrap()
}

#[test]
fn the_learners_lose_most_of_their_mistakes() {
    for name in ["menace", "q_learner"] {
        let lines = format!("audit {name}\ntrain {name} against medium 4000\naudit {name}\n");
        let [before, trained, after] = &Home::new().json(lines)[..] else { panic!() };
        assert!(mistakes(after) < mistakes(before) / 2, "{name}: {before} {after}");
        let curve: Vec<f64> = serde_json::from_value(trained["curve"].clone()).unwrap();
        assert!(curve.len() == 10 && curve[9] > curve[0] + 0.2, "{curve:?}");
        assert_eq!(trained["cues"][0], "curve");
    }
}

#[test]
fn the_tree_search_finds_the_wins_of_small_games() {
    for start in ["1 2 3", "kayles 4", "misere cram 2x3"] {
        assert_eq!(mistakes(&Home::new().last(format!("audit tree_search on {start}\n"))), 0);
    }
}

#[test]
fn the_lesson_in_the_manual_works_as_written() {
    let manual = include_str!("../docs/scripting.md");
    let lesson = manual.split("## An opponent that learns").nth(1).unwrap();
    let lesson = lesson.split("\n### ").next().unwrap();
    let (home, mut script, mut replies) = (Home::new(), String::new(), Vec::new());
    for (index, piece) in lesson.split("```").enumerate() {
        if index % 2 == 1 {
            script += piece.strip_prefix("rhai").unwrap();
            home.write("learner.rhai", &script);
        }
        let typed = piece.split('`').skip(1).step_by(2).filter(|line| line.contains(" learner."));
        replies.extend(typed.map(|line| home.last(line)));
    }
    assert!(replies.iter().all(|reply| reply["ok"] == true), "{replies:?}");
    let [before, trained, after, _, forgot] = &replies[..] else { panic!("{replies:?}") };
    assert!(mistakes(before) > 100 && mistakes(after) < mistakes(before) / 4, "{after}");
    assert_has(text(trained), "Half of the gain");
    assert_has(text(forgot), "Learner forgot");
}

#[test]
fn only_training_stores_the_memory_when_piped() {
    let home = with_counter();
    home.text("train counter.rhai 7\n");
    let stored = std::fs::read(memory_file(&home)).unwrap();
    let said = home.text("match counter.rhai easy 2 on 2\naudit counter.rhai on 2\n");
    assert_has(&said, "games 7.");
    assert_has(&home.text("opponent counter.rhai\nresign\nnew\n1.1\n"), "games 8.");
    assert_eq!(std::fs::read(memory_file(&home)).unwrap(), stored);

    assert_eq!(home.last("opponent counter.rhai\neval recall(\"games\")\n")["value"], 7);

    home.write("counter.rhai", format!("// Edited.\n{COUNTER}"));
    assert_eq!(games(&home), 7);
    home.text("train counter.rhai against itself 2\n");
    assert_eq!(games(&home), 11);
}

#[test]
fn every_kind_of_value_comes_back_from_the_file() {
    let home = Home::new();
    let script = r#"
        fn values() {
            [-7, 0.1 + 0.2, 1e300, 1.0 / 0.0, true, 'é', "a\n\"b", [[], [1, ()]], #{ float: #{} }, blob(2, 9)]
        }
        fn choose(position) {
            for value in values() { if recall(value) != value { say(`lost ${value}`); } }
            let move = position.moves()[0];
            if recall(position) != move { say("lost a move"); }
            if recall(move)?.piles != position.piles { say("lost a position"); }
            remember(position, move);
            remember(move, position);
            move
        }
        fn game_over(won) { for value in values() { remember(value, value); } }"#;
    home.write("all.rhai", script);
    assert_eq!(home.text("train all.rhai 1 on 1\n").matches("lost ").count(), 12);
    assert!(!home.text("train all.rhai 1 on 1\n").contains("lost "));
    assert_has(&home.text("eval remember(1, || 2)\n"), "A memory can hold");
}

#[test]
fn undo_and_redo_keep_the_memory_in_step_with_the_game() {
    let home = with_counter();
    let after = |lines: &str| home.text(format!("opponent counter.rhai\n{lines}\nnew 3 3\n1.1\n"));
    assert_has(&after("resign\nundo"), "games 0.");
    assert_has(&after("resign\nundo\nredo"), "games 1.");
    assert_has(&after("new 1\n1.1\nundo\n1.1"), "games 1.");
}

#[test]
fn game_over_has_the_games_this_and_its_name_is_for_nothing_else() {
    let home = Home::new();
    home.write(
        "new.rhai",
        "fn choose(p) { this.n = (this.n ?? 0) + 1; [1, 1] } fn game_over(won) { say(`${won} ${this.n}`) }",
    );
    assert_has(&home.text("opponent new.rhai\nnew 5\n1.1\n1.1\n1.1\n"), "true 2");
    assert_has(&home.text("opponent new.rhai\nnew 5\n1.1\nresign\n"), "true 1");
    home.write("old.rhai", "fn recall(n) { [1, n] } fn choose(p) { recall(1) }");
    assert_eq!(home.last("match old.rhai easy 4 on 5\n")["forfeits"][0], 0);
    home.write("two.rhai", "fn choose(p) { [1, 1] } fn game_over(won, extra) {}");
    assert_has(&home.text("opponent two.rhai"), "game_over has the wrong parameters");
}

#[test]
fn forget_empties_the_memory_and_undo_brings_it_back() {
    let home = with_counter();
    assert_has(&home.text("train counter.rhai 3\nforget counter.rhai\nundo\n"), "memory back");
    assert_eq!(games(&home), 3);
    home.text("forget counter.rhai\nundo\nredo\n");
    assert_eq!(games(&home), 0);
    assert_has(&home.text("forget hard\n"), "Only a script can learn");
}

#[test]
fn two_copies_lose_none_of_each_others_games() {
    let home = Home::new();
    home.write("counter.rhai", COUNTER);
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| home.text("train counter.rhai 600\n".repeat(3)));
        }
    });
    assert_eq!(games(&home), 3600);
}

#[test]
fn a_damaged_file_is_named_and_kept_and_a_resaved_one_is_read() {
    let home = with_counter();
    home.text("train counter.rhai 3\n");
    let path = memory_file(&home);
    let sound = std::fs::read_to_string(&path).unwrap();
    let name = path.file_name().unwrap().to_str().unwrap();
    let newer = sound.replace("\"version\":1", "\"version\":99");
    for damaged in ["", "nonsense", &sound[..sound.len() - 4], &format!("{sound}[1]\n"), &newer] {
        std::fs::write(&path, damaged).unwrap();
        for line in ["train counter.rhai 1", "forget counter.rhai", "match counter.rhai easy 1"] {
            assert_has(&home.text(line), name);
        }
        assert_eq!(std::fs::read_to_string(&path).unwrap(), damaged);
    }
    let resaved = format!("\u{feff}{}", sound.trim_end().replace('\n', "\r\n"));
    for readable in [resaved, format!("{sound}[\"games\",9")] {
        std::fs::write(&path, readable).unwrap();
        home.text("train counter.rhai 1\n");
        assert_eq!(games(&home), 4);
    }
}

#[test]
fn the_memory_stops_at_the_limit_and_what_was_learnt_is_kept() {
    let home = Home::new();
    let hoarder = r#"fn choose(p) { let text = ""; text.pad(99999, 'x'); remember(random(1, 1 << 60), text); p.random_move() }"#;
    home.write("hoarder.rhai", hoarder);
    let reply = home.last("set script-memory 1\ntrain hoarder.rhai 100\n");
    assert_has(text(&reply), "may remember only 1 megabyte");
    assert!(reply["ok"] == false && reply["entries"] == 10, "{reply}");
}

#[test]
fn the_curve_is_exported_and_a_bad_path_costs_no_games() {
    let home = with_counter();
    home.write("mine.csv", "notes\n");
    assert_eq!(home.last("train counter.rhai 25 to mine.csv\n")["ok"], false);
    assert_eq!(games(&home), 0);

    let reply = home.last("train menace against easy 25 on 1 2 to curve.csv\n");
    let table = home.read("curve.csv");
    let cells =
        |line: &str| line.split(',').map(|cell| cell.parse().unwrap()).collect::<Vec<f64>>();
    let rows: Vec<_> = table.lines().skip(1).map(cells).collect();
    assert_eq!((rows.len(), rows[0][0], rows[9][1]), (10, 1.0, 25.0));
    assert_eq!(rows.iter().map(|row| row[2]).sum::<f64>(), reply["wins"].as_f64().unwrap());

    home.write("a&b.rhai", COUNTER);
    home.text("train a&b.rhai 10 to curve.svg\n");
    assert_has(&home.read("curve.svg"), "A&amp;b played 10 games against medium");
}

#[cfg(unix)]
#[test]
fn the_prompt_stores_each_game_and_control_c_keeps_what_was_learnt() {
    let home = with_counter();
    let (mut pty, _) = crate::support::pty::Pty::start(&home, &["--plain"]);
    pty.ask("opponent counter.rhai", "counter");
    pty.ask("resign", "resign");
    assert_eq!(games(&home), 1);
    pty.ask("undo", "Your turn");
    assert_eq!(games(&home), 0);

    pty.ask("train menace 100000000", "Working");
    pty.send("\x03");
    pty.expect("It now remembers");
    pty.kill();
    assert_has(&home.text("forget menace\n"), "Menace forgot");
}

#[test]
fn names_and_numbers_may_come_in_any_natural_order() {
    let home = with_counter();
    for line in
        ["train counter.rhai for 3 games against easy", "train counter.rhai against easy, 3"]
    {
        assert_has(&home.text(line), "played 3 games against easy");
    }
    let reply = home.last("tournament counter.rhai, easy and hard 2");
    assert_eq!(reply["names"], serde_json::json!(["counter", "easy", "hard"]));
    assert_eq!(games(&home), 6);
}

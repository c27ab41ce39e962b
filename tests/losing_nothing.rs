//! Failed writes, interrupted loads and edited settings lose nothing.

#![cfg(unix)]

use std::os::unix::fs::PermissionsExt;

use crate::support::pty::Pty;
use crate::support::{Home, assert_has, text};

const HALVE: &str = "fn options(s) { if s[0] > 1 { [[s[0] / 2]] } else { [] } }";

fn start(home: &Home) -> (Pty, String) {
    Pty::start(home, &["--plain"])
}

#[test]
fn seeded_starts_never_take_the_place_of_an_unfinished_game() {
    let home = Home::new();
    start(&home).0.ask("new 777", "pile of 777");
    let first = home.read("running/game-1.jsonl");
    for _ in 0..22 {
        Pty::start(&home, &["--plain", "--seed", "1"]).0.ask("new 50", "pile of 50");
    }
    assert_eq!(home.read("running/game-1.jsonl"), first);
    assert_has(&home.read("running/game-23.jsonl"), "nim 50");
    assert_has(&start(&home).1, "pile of 50");
}

#[test]
fn a_result_that_could_not_be_written_is_written_later() {
    for (later, wins) in [("new 2\r1.1\rquit\r", "2 wins"), ("quit\r", "1 win"), ("\x04", "1 win")]
    {
        let home = Home::new();
        let (mut pty, _) = start(&home);
        let obstacle = home.path().join("progress.lock");
        std::fs::create_dir(&obstacle).unwrap();
        pty.ask("new 2", "Your turn");
        pty.ask("1.1", "Cannot write");
        std::fs::remove_dir(obstacle).unwrap();
        pty.send(later);
        pty.wait();
        start(&home).0.ask("score", wins);
    }
}

#[test]
fn a_load_that_is_stopped_or_too_slow_does_not_blame_the_file() {
    let home = Home::new();
    home.write("halve.rhai", HALVE);
    home.text("use halve.rhai\nnew halve 20\nsave slow");
    home.write(
        "saves/slow.jsonl",
        home.read("saves/slow.jsonl").replace("(s) {", "(s) { loop {} "),
    );
    let late = home.last("set script-time 0.05\nload slow");
    assert_has(text(&late), "0.05 seconds");
    assert!(!text(&late).contains("damaged"));
    let (mut pty, _) = start(&home);
    pty.ask("set script-time 100", "is now");
    pty.send("load slow\r");
    pty.expect("This save runs its own script for halve.");
    pty.expect("Working.");
    pty.send("\x03");
    pty.expect("Stopped. The game is unchanged.");
    // Saving runs nothing of the save that it replaces.
    pty.ask("save slow", "replacing the earlier one");
}

#[test]
fn a_full_history_survives_a_failed_write() {
    let home = Home::new();
    let lines: String = (0..1000).map(|n| format!("nimber {n} 1000\n")).collect();
    let old = format!("#V2\n{lines}");
    home.write("history.txt", &old);
    let mut limited = Pty::command(&home, &["--speech", "off"]);
    let shell = ["/bin/sh", "-c", "ulimit -f 4; exec \"$@\"", "sh"];
    limited.get_argv_mut().splice(..0, shell.map(Into::into));
    let mut pty = Pty::spawn(limited);
    pty.expect("nim: ");
    pty.ask("nimber 6", "Nimber 6");
    assert!(home.read("history.txt") == old);
    Pty::start(&home, &[]).0.ask("nimber 7", "Nimber 7");
    assert!(home.read("history.txt") == old.replace("nimber 0 1000\n", "") + "nimber 7\n");
}

#[test]
fn a_history_is_recalled_past_a_stray_byte_and_named_if_it_cannot_be() {
    let home = Home::new();
    let file = home.write("history.txt", b"#V2\nnimber \xff\nnimber 6\n");
    Pty::start(&home, &[]).0.ask("\x1b[A", "Nimber 6");
    std::fs::remove_file(&file).unwrap();
    std::fs::create_dir(file).unwrap();
    let (mut pty, _) = Pty::start(&home, &[]);
    assert_has(&pty.ask("nimber 6", "Nimber 6"), "history.txt");
    assert!(!pty.ask("nimber 7", "Nimber 7").contains("history.txt"));
}

#[test]
fn each_setting_that_is_not_stored_gives_the_cause() {
    let home = Home::new();
    let (mut pty, _) = start(&home);
    let file = home.write("settings.toml", "");
    std::fs::set_permissions(&file, PermissionsExt::from_mode(0o444)).unwrap();
    for line in ["set rate 5", "set rate 6", "speech off"] {
        assert_has(&pty.ask(line, "this run only"), "permission");
    }
    std::fs::remove_file(file).unwrap();
    home.write("settings.toml", "version = 9");
    for line in ["set rate 5", "set rate 6"] {
        assert_has(&pty.ask(line, "this run only"), "newer");
    }
}

#[test]
fn folders_and_files_are_private_to_their_owner() {
    let home = Home::new();
    let mode = |name| home.path().join(name).metadata().unwrap().permissions().mode() & 0o777;
    let run = |variable, folder| {
        let mut command = home.command(&["save", "mine"]);
        command.env_remove("NIMVOX_HOME").env("XDG_CONFIG_HOME", home.path().join("config"));
        assert!(command.env(variable, home.path().join(folder)).output().unwrap().status.success());
    };
    run("NIMVOX_HOME", "new");
    assert_eq!(["new", "new/saves", "new/saves/mine.jsonl"].map(mode), [0o700, 0o700, 0o600]);

    for folder in ["old/nimvox", "shared"].map(|name| home.path().join(name)) {
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::set_permissions(folder, PermissionsExt::from_mode(0o755)).unwrap();
    }
    run("XDG_DATA_HOME", "old");
    run("NIMVOX_HOME", "shared");
    assert_eq!(["old/nimvox", "shared", "shared/saves"].map(mode), [0o700, 0o755, 0o700]);
}

#[test]
fn settings_are_written_through_a_link_to_a_missing_file() {
    let home = Home::new();
    std::os::unix::fs::symlink("real.toml", home.path().join("settings.toml")).unwrap();
    start(&home).0.ask("set rate 5", "is now");
    assert_eq!(home.read("real.toml"), "version = 1\nrate = 5\n");
}

#[test]
fn valid_toml_is_read_as_toml_and_a_skipped_line_stops_nothing() {
    let home = Home::new();
    let top = "version = 1\nstart = [\n  1, # one\n  0x3,\n]\nwhat is this\n'pause' = 5e-1\n";
    let tables = "\n# Theirs.\n[other]\nrate = 77\nversion = 9\n[script]\nmemory = 64\n";
    home.write("settings.toml", format!("{top}{tables}"));
    let (mut pty, greeting) = start(&home);
    for part in ["Piles: 1, 3.", "line 6 of", "line 11 of", "under the table"] {
        assert_has(&greeting, part);
    }
    assert_eq!(greeting.matches("Skipped").count(), 3);
    pty.ask("set rate", "is 0.");
    pty.ask("set pause", "is 0.5");
    pty.ask("set script-memory", "is 64");
    for line in ["set rate 9", "set script-memory 32", "set start 2 4"] {
        assert!(!pty.ask(line, "is now").contains("this run only"));
    }
    let top = "version = 1\nstart = \"misere nim 2 4\" # one\nwhat is this\n'pause' = 5e-1\n";
    assert_eq!(
        home.read("settings.toml"),
        format!("{top}rate = 9\n{}", tables.replace("64", "32"))
    );
}

#[test]
fn a_start_with_a_scripted_game_opens_in_the_next_run() {
    let home = Home::new();
    let script = home.write("halve.rhai", HALVE);
    let (mut pty, _) = start(&home);
    pty.ask("use halve.rhai", "halve");
    pty.ask("set start halve 20", "is now");
    pty.kill();
    std::fs::remove_file(script).unwrap();
    let (mut pty, greeting) = start(&home);
    assert!(!greeting.contains("Skipped"), "{greeting}");
    pty.ask("become 10", "Your turn");
    let piped = home.run(&["nimber", "halve", "4"], "");
    assert_eq!((piped.status.code(), &piped.stderr[..]), (Some(1), &b""[..]));
}

/// Makes writing fail, by putting a file in the place of a folder, until the guard is dropped.
fn block(home: &Home, folder: &str) -> impl Drop {
    let (path, away) = (home.path().join(folder), home.path().join(format!("{folder}-away")));
    std::fs::create_dir_all(&path).unwrap();
    std::fs::rename(&path, &away).unwrap();
    home.write(folder, "");
    scopeguard::guard((), move |()| {
        std::fs::remove_file(&path).unwrap();
        std::fs::rename(away, path).unwrap();
    })
}

#[test]
fn moves_that_could_not_be_written_are_written_once_they_can_be() {
    for (is_blocked_from_start, ending) in [(false, "quit\r"), (false, "\x04"), (true, "")] {
        let home = Home::new();
        let blocked = is_blocked_from_start.then(|| block(&home, "running"));
        let (mut pty, _) = start(&home);
        pty.ask("opponent human", "Two people");
        pty.ask("new 50", "turn");
        let blocked = blocked.unwrap_or_else(|| block(&home, "running"));
        pty.ask("1.7", "leaving 43");
        drop(blocked);
        if ending.is_empty() {
            let journal = home.path().join("running/game-1.jsonl");
            let pause = || std::thread::sleep(std::time::Duration::from_millis(50));
            assert!((0..400).inspect(|_| pause()).any(|_| journal.exists()));
            pty.kill();
        } else {
            pty.send(ending);
            pty.wait();
        }
        assert_has(&start(&home).1, "pile of 43");
    }
    let home = Home::new();
    let _blocked = block(&home, "running");
    let (mut pty, _) = start(&home);
    pty.ask("1.1", "Your turn");
    pty.send("quit\r");
    pty.expect("The latest play could not be saved.");
}

#[test]
fn nul_bytes_in_the_last_line_are_a_torn_write() {
    let journal = include_str!("data/version-1/running/game-1.jsonl");
    for torn in ["\0\0\0", "[1,\0\0", "\0\0,2]\n"] {
        let home = Home::new();
        home.write("running/game-1.jsonl", format!("{journal}{torn}"));
        assert_has(&start(&home).1, "Piles: 3, 2, 1. Your turn.");

        let entries = home.last("train menace 5")["entries"].as_u64().unwrap();
        let files = home.path().join("memories").read_dir().unwrap();
        let file = files.flatten().next().unwrap().path().with_extension("jsonl");
        let whole = std::fs::read_to_string(&file).unwrap();
        std::fs::write(&file, format!("{whole}{torn}")).unwrap();
        assert!(home.last("train menace 1")["entries"].as_u64().unwrap() >= entries);
        assert!(!std::fs::read(&file).unwrap().contains(&0));
        std::fs::write(&file, format!("{whole}\0\n[1,2]\n")).unwrap();
        assert_has(text(&home.last("train menace 1")), "damaged");
    }
}

#[test]
fn undo_takes_back_a_score_reset_and_keeps_another_instances_games() {
    let home = Home::new();
    let [mut first, mut second] = [start(&home).0, start(&home).0];
    let win = |pty: &mut Pty| [("new 2", "turn"), ("1.1", "You win")].map(|(a, b)| pty.ask(a, b));
    win(&mut first);
    win(&mut second);
    first.ask("score reset", "2 wins");
    win(&mut second);
    first.ask("undo", "The score is back.");
    start(&home).0.ask("score", "3 wins");
    first.ask("redo", "The score is reset.");
    start(&home).0.ask("score", "No finished games");
    first.ask("undo", "The score is back.");
    first.ask("undo", "Took back 2 moves.");
    first.ask("score", "2 wins");
}

#[test]
fn undo_takes_back_a_save_over_an_earlier_one_in_its_turn() {
    let home = Home::new();
    home.text("new 9\nsave x");
    let earlier = home.read("saves/x.jsonl");
    for (lines, last, is_back) in [
        ("1.1\nsave x\nundo", "The earlier save of x is back.", true),
        ("save x\n1.1\nundo\nundo", "The earlier save", true),
        ("save x\nnew 4\nundo\nundo", "The earlier save", true),
        ("explore 4\n1.1\nsave x\nundo\nredo\nundo", "The earlier save", true),
        ("save x\nundo\nredo", "The later save of x is back.", false),
        ("1.1\nundo\nsave x\nredo", "Redid 2 moves.", false),
        ("save x\nexplore 4\n1.1\nundo", "4", false),
    ] {
        home.write("saves/x.jsonl", &earlier);
        assert_has(text(&home.last(lines)), last);
        assert_eq!(home.read("saves/x.jsonl") == earlier, is_back, "{lines}");
    }
    let (mut pty, _) = start(&home);
    pty.ask("save x", "Undo takes that back.");
    let blocked = block(&home, "saves");
    pty.ask("undo", "Cannot write");
    drop(blocked);
    pty.ask("undo", "The earlier save");
}

#[test]
fn a_loaded_or_resumed_policy_has_its_this() {
    // The first can be written down. The others must be made again.
    for extra in ["1.5", "p.moves()[0]", "|| 1"] {
        let home = Home::new();
        let script = format!(
            "fn choose(p) {{
                this.turns = (this.turns ?? 0) + 1;
                this.extra = {extra};
                print(`turn ${{this.turns}}`);
                [1, this.turns]
            }}"
        );
        home.write("count.rhai", script);
        let (mut pty, _) = start(&home);
        pty.ask("opponent count.rhai", "count");
        for line in ["new 99", "1.1", "1.1", "1.1"] {
            pty.ask(line, "Your turn");
        }
        pty.ask("save x", "Saved");
        pty.kill();
        assert_eq!(home.read("saves/x.jsonl").contains("\"this\""), extra == "1.5");
        let loaded = home.last("load x\n1.1");
        assert_eq!(loaded["played"][1]["move"], "1.4");
        assert_eq!(text(&loaded).matches("turn ").count(), 1);
        let (mut pty, _) = start(&home);
        pty.ask("1.1", "Computer took 4");
        pty.ask("undo", "Your turn");
        pty.ask("undo", "Your turn");
        pty.ask("1.1", "Computer took 3");
    }
}

#[test]
fn a_save_cannot_pass_a_script_off_as_a_level() {
    let home = Home::new();
    for (file, name) in [("mine.rhai", "mine"), ("hard.rhai", "hard.rhai")] {
        home.write(file, "print(`running`); fn choose(p) { p.moves()[0] }");
        home.text(format!("opponent {file}\nnew 2\nsave x"));
        let save = home.read("saves/x.jsonl").replace(&format!("\"{name}\""), "\"hard\"");
        home.write("saves/x.jsonl", save);
        let replies = home.json("load x\n1.1\nscore");
        let first = text(&replies[0]).lines().next().unwrap();
        assert!(first.starts_with("This save runs the opponent /") && first.contains(file));
        assert_has(text(&replies[0]), &format!("You play the script {name}."));
        assert_has(text(&replies[2]), &format!("Against {name}: 1 win"));
    }
}

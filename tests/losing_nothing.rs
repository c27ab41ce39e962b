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
    for line in ["load slow\r", "save slow\r"] {
        pty.send(line);
        pty.expect("Working.");
        pty.send("\x03");
        pty.expect("Stopped. The game is unchanged.");
    }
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

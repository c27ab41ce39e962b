//! The names of saves, and paths, as people type them.

#![cfg(unix)]

use serde_json::{Value, json};

use crate::support::pty::Pty;
use crate::support::{Home, assert_has, feed, text};

fn saves(home: &Home) -> Vec<String> {
    let entries = home.path().join("saves").read_dir().unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

fn loaded(home: &Home, name: &str) -> Value {
    home.last(format!("load {name}"))["game"]["piles"][0].clone()
}

/// A save whose file has exactly this name.
fn plant(home: &Home, name: &str, pile: u64) {
    let other = Home::new();
    other.text(format!("new {pile}\nsave x"));
    home.write(&format!("saves/{name}.jsonl"), other.read("saves/x.jsonl"));
}

#[test]
fn each_spelling_of_a_name_is_the_same_save() {
    for (first, second, file) in [
        ("İzmir", "I\u{307}zmir", "izmir"),
        ("नमस्ते", "नमस्ते", "नमस्ते"),
        ("Sam’s", "sam's", "sam's"),
        ("Cafe\u{301}", "café", "café"),
        ("\u{1112}\u{1161}\u{11ab}", "한", "한"),
        ("as Monday", "monday", "monday"),
        ("this game as “Sam’s game”", "As Sam's game.", "sam's game"),
        ("\"as if\"", "\"as if\"", "as if"),
        ("my game", "My Game", "my game"),
    ] {
        let home = Home::new();
        let reply = home.last(format!("save {first}\nnew 9\nsave {second}"));
        assert_has(text(&reply), "replacing");
        assert_eq!(saves(&home), [format!("{file}.jsonl")]);
        assert_eq!([loaded(&home, first), loaded(&home, second)], [9, 9]);
    }
    assert_eq!(Home::new().last("save as")["ok"], false);
}

#[test]
fn saves_under_the_first_releases_names_still_load() {
    let (home, decomposed) = (Home::new(), "\u{1112}\u{1161}\u{11ab}");
    plant(&home, "as monday", 11);
    plant(&home, decomposed, 12);
    assert_eq!(["as Monday", "한"].map(|name| loaded(&home, name)), [11, 12]);
    plant(&home, "monday", 13);
    assert_eq!(["as Monday", "Monday"].map(|name| loaded(&home, name)), [11, 13]);
    // Other systems may treat the two spellings as one file.
    if cfg!(target_os = "linux") {
        plant(&home, "한", 14);
        assert_eq!([decomposed, "한"].map(|name| loaded(&home, name)), [12, 14]);
    }
}

fn with_scripts() -> Home {
    let home = Home::new();
    home.write("me/My Things/U\u{308}ber first.rhai", "fn choose(p) { p.moves()[0] }");
    home.write("me/My Things/count.rhai", "fn options(s) { if s[0] > 0 { [[0]] } else { [] } }");
    home.write("me/My Things/sum up.rhai", "40 + 2");
    home
}

#[test]
fn every_command_reads_a_path_alike() {
    let home = with_scripts();
    for line in [
        "run ~/My Things/sum up.rhai 1",
        "run ~/My Things/sum up",
        r"run ~/My\ Things/sum\ up.rhai",
        "run \"~/My Things/sum up.rhai\"",
        "use ~/My Things/count.rhai",
        "opponent ~/My Things/Über first.rhai",
        "set opponent '~/My Things/Über first'",
        "match ~/My Things/Über first.rhai easy 2",
        "audit ~/My Things/Über first.rhai on 1 2",
        "sequence kayles 1 to ~/My Things/k 1.csv",
    ] {
        let mut command = home.command(&["--json"]);
        command.env("HOME", home.path().join("me"));
        let reply: Value = serde_json::from_slice(&feed(command, line.as_bytes()).stdout).unwrap();
        assert_eq!(reply["ok"], json!(true), "{line}: {reply}");
    }
    assert_eq!(home.read("me/My Things/k 1.csv"), "heap,nimber\n0,0\n1,1\n");
    assert_has(text(&home.last("run me/My Things/not here.rhai")), "not here.rhai");
}

#[test]
fn tab_completes_a_path_with_a_tilde_or_a_space() {
    let home = with_scripts();
    let mut command = Pty::command(&home, &["--speech", "off"]);
    command.env("HOME", home.path().join("me"));
    let mut pty = Pty::spawn(command);
    pty.expect("nim: ");
    pty.ask("run ~/My\tsum u\t", "42");
    pty.ask("run \"~/My T\ts\t", "42");
    pty.ask("opponent me/My \tÜ\t", "You play the script");
    pty.ask("sequence kayles 3 to ~\tM\tout.csv", "Saved 4");
    pty.ask("sequence kayles 4 to ~/My Things/o\t", "replacing");
}

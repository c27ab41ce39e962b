//! What programs and stored files of earlier releases rely on. The short forms are checked beside the
//! command table, and the first format's files in `keeping.rs`.

use serde_json::Value;

use crate::support::{Home, assert_has};

/// Does the new value have all that the old one had? An object may gain fields.
fn keeps(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(name, old)| new.get(name).is_some_and(|new| keeps(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| keeps(new, old))
        }
        _ => new == old,
    }
}

/// Each line of the file is a typed line and the reply of release e6fc68b, less its wording, from one
/// run under seed 1.
#[test]
fn the_json_of_the_first_release_is_all_still_there() {
    let released = include_str!("data/version-1/replies.jsonl").lines();
    let released: Vec<(String, Value)> =
        released.map(|line| serde_json::from_str(line).unwrap()).collect();
    let lines: String = released.iter().map(|(line, _)| format!("{line}\n")).collect();
    let replies = Home::new().json(lines);
    assert_eq!(replies.len(), released.len());
    for ((line, old), new) in released.iter().zip(&replies) {
        assert!(keeps(new, old), "{line}\nwas {old}\nis {new}");
        assert!(new["text"].is_string() && new["speech"].is_string(), "{line}");
    }
}

#[test]
fn a_stored_memory_opens_whole() {
    let home = Home::new();
    home.write("scripts/keeper.rhai", "fn choose(position) { position.random_move() }");
    home.write(
        "memories/keeper-1da27d320b9a.jsonl",
        include_str!("data/version-2/memories/keeper-1da27d320b9a.jsonl"),
    );
    let recalled =
        |key: &str| home.last(format!("opponent keeper\neval recall({key})\n"))["value"].clone();
    assert_eq!(recalled(r#""games""#), 3);
    assert_eq!(recalled("nim([1])"), "1.1");
    assert_eq!(recalled("[1, 'a']"), serde_json::json!({ "share": 0.1, "seen": [true, null] }));
    assert_has(&home.text("forget keeper\n"), "forgot 3 things");
}

#[cfg(unix)]
#[test]
fn the_stored_rules_of_the_start_open() {
    let home = Home::new();
    home.write("start.json", include_str!("data/version-2/start.json"));
    home.write("settings.toml", include_str!("data/version-2/settings.toml"));
    let (mut pty, greeting) = crate::support::pty::Pty::start(&home, &["--plain"]);
    assert_has(&greeting, "Halve");
    pty.ask("nimber", "Nimber 3");
}

//! What must hold for any input at all. The property tests and the fuzzer share these.

use std::path::Path;

use nimvox::{Position, Session};
use serde_json::Value;

/// A position that parses prints as itself, and so does a move in it.
pub fn notation(position: &str, chosen: &str) {
    let Ok(position) = position.parse::<Position>().inspect_err(|error| drop(error.to_string()))
    else {
        return;
    };
    assert_eq!(position.to_string().parse::<Position>().unwrap(), position);
    if let Ok(chosen) = position.parse_move(chosen).inspect_err(|error| drop(error.to_string())) {
        assert_eq!(position.parse_move(&chosen.to_string()).unwrap(), chosen);
        assert_ne!(position.after(&chosen).unwrap(), position);
    }
}

/// Commands that could rightly search for hours, list a great deal or touch files.
const LEFT_OUT: [&str; 20] = [
    "nimber", "moves", "explain", "explore", "sequence", "period", "census", "maximal", "hint",
    "review", "opponent", "run", "eval", "use", "match", "audit", "scripts", "pick", "set", "load",
];

fn is_left_out(line: &str) -> bool {
    let plain = |c: char| {
        char::from_u32(c as u32 - if ('\u{ff01}'..='\u{ff5e}').contains(&c) { 0xfee0 } else { 0 })
    };
    let letters = line
        .chars()
        .filter_map(plain)
        .flat_map(char::to_lowercase)
        .skip_while(|c| !c.is_alphabetic());
    let word: String = letters.take_while(char::is_ascii_alphabetic).take(3).collect();
    line.contains(char::is_alphabetic)
        && word != "s"
        && LEFT_OUT.iter().any(|name| name.starts_with(&word))
}

fn send(session: &mut Session, line: &str) -> Option<Value> {
    let reply = session.send(line)?;
    assert!(!reply.text().contains("a bug in nimvox"), "{line:?} panicked");
    assert!(!reply.text().contains(|c: char| c.is_control() && c != '\n'), "{line:?}");
    Some(serde_json::from_str(&reply.json()).unwrap())
}

fn state(session: &mut Session) -> [Option<Value>; 2] {
    ["history", "score"].map(|line| send(session, line))
}

/// No line panics, and one that is refused changes nothing.
pub fn lines<'a>(lines: impl IntoIterator<Item = &'a str>) {
    let mut session = Session::with_seed(1);
    session.send("opponent human");
    session.send("set script-time 0.2");
    let mut before = state(&mut session);
    // These few are known to be quick.
    let allowed =
        |line: &&str| !is_left_out(line) || matches!(*line, "explore" | "resume" | "pick 3");
    for line in lines.into_iter().filter(allowed) {
        let refused = send(&mut session, line).is_none_or(|reply| reply["ok"] == false);
        let after = state(&mut session);
        assert!(!refused || after == before, "{line:?} was refused, yet changed something");
        before = after;
    }
}

/// A file opens or is refused as a save, and as settings, and is never changed by being read.
pub fn file(home: &Path, bytes: &[u8]) {
    let (save, settings) = (home.join("saves/x.jsonl"), home.join("settings.toml"));
    std::fs::create_dir_all(home.join("saves")).unwrap();
    std::fs::write(&settings, bytes).unwrap();
    assert_eq!(send(&mut Session::with_home(home, Some(1)), "set").unwrap()["ok"], true);

    std::fs::write(&settings, "script-time = 0.2\nmemory = 4").unwrap();
    std::fs::write(&save, bytes).unwrap();
    let mut session = Session::with_home(home, Some(1));
    let before = state(&mut session);
    let loaded = send(&mut session, "load x").unwrap();
    if loaded["text"].as_str().unwrap().starts_with("Loaded") {
        send(&mut session, "undo");
    } else {
        assert_eq!(send(&mut session, "save x").unwrap()["ok"], false);
    }
    assert_eq!(state(&mut session), before);
    assert_eq!(std::fs::read(&save).unwrap(), bytes);
}

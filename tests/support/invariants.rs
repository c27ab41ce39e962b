//! What must hold for any input at all. The property tests and the fuzzer share these.

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use nimvox::{Canceller, ErrorKind, Position, Session, Solver};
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

/// Runs work, and cancels whatever it is doing every few milliseconds.
fn hurried<T>(canceller: Canceller, work: impl FnOnce() -> T) -> T {
    let (running, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            while ended.recv_timeout(Duration::from_millis(10)) == Err(RecvTimeoutError::Timeout) {
                canceller.cancel();
            }
        });
        let _running = running;
        work()
    })
}

/// An answer, or `None` if it was out of reach, cancelled, or refused by a scripted game.
fn in_reach<T>(result: Result<T, nimvox::Error>) -> Option<T> {
    let expected = [ErrorKind::Unsolved, ErrorKind::Cancelled, ErrorKind::Script];
    result.inspect_err(|error| assert!(expected.contains(&error.kind()), "{error}")).ok()
}

/// Whichever of the solver's answers are in reach agree, and every level makes a legal move.
pub fn solving(text: &str) {
    let solver = Solver::new();
    solver.set_memory(1 << 20);
    solver.set_threads(2);
    let Ok(position) = solver.parse(text) else { return };
    hurried(solver.canceller(), || {
        let wins = in_reach(solver.is_win(&position));
        let nimber = if position.is_misere() { Solver::misere_nimber } else { Solver::nimber };
        if let Some((wins, nimber)) = wins.zip(in_reach(nimber(&solver, &position))) {
            assert_eq!(wins, nimber != 0);
        }
        if position.is_over().unwrap_or(true) {
            return;
        }
        if let Some((wins, found)) = wins.zip(in_reach(solver.winning_move(&position))) {
            assert_eq!(wins, found.is_some());
        }
        for level in ["easy", "medium", "hard"] {
            let chosen = in_reach(solver.player(level, 1).unwrap().choose(&position));
            let Some(after) = chosen.and_then(|chosen| in_reach(position.after(&chosen))) else {
                continue;
            };
            if level == "hard" && wins == Some(true) {
                assert_ne!(in_reach(solver.is_win(&after)), Some(true));
            }
        }
    });
}

/// Could this line read or write a file, lift the budget, or swallow the lines after it?
fn is_left_out(line: &str) -> bool {
    const BUILT_IN: [&str; 9] =
        ["easy", "medium", "hard", "human", "greedy", "perfect", "monte_carlo", "losing", "chomp"];
    let narrow = |c: char| {
        char::from_u32(c as u32 - if ('\u{ff01}'..='\u{ff5e}').contains(&c) { 0xfee0 } else { 0 })
    };
    let letters = || line.chars().filter_map(narrow).flat_map(char::to_lowercase);
    let from_first = letters().skip_while(|c| !c.is_alphabetic());
    let start: String = from_first.take_while(char::is_ascii_alphabetic).take(3).collect();
    let may_be = |name: &str| start != "s" && name.starts_with(&start);
    let holds = |part| letters().filter(|c| c.is_alphabetic()).collect::<String>().contains(part);
    let words: Vec<_> = line.split(' ').collect();
    match words[..] {
        _ if !line.contains(char::is_alphabetic) => false,
        _ if holds("csv") => true,
        ["tournament", first, second, third, "2", "on", ..] => {
            [first, second, third].iter().any(|name| !BUILT_IN.contains(name))
        }
        _ if holds("tourn") => true,
        ["opponent" | "use" | "run", name] | ["audit", name, "on", ..] => !BUILT_IN.contains(&name),
        ["match", first, second, ..] => !BUILT_IN.contains(&first) || !BUILT_IN.contains(&second),
        _ if start == "lis" => true,
        _ if may_be("sequence") => start != "seq" || holds("to"),
        _ => ["opponent", "run", "eval", "use", "match", "audit", "scripts", "set"]
            .into_iter()
            .any(may_be),
    }
}

fn send(session: &mut Session, line: &str) -> Option<Value> {
    let reply = session.send(line)?;
    assert_ne!(reply.error_kind(), Some(ErrorKind::Internal), "{line:?} panicked");
    assert!(!reply.text().contains(|c: char| c.is_control() && c != '\n'), "{line:?}");
    Some(serde_json::from_str(&reply.json()).unwrap())
}

fn state(session: &mut Session) -> [Option<Value>; 2] {
    ["history", "score"].map(|line| send(session, line))
}

/// No line panics, and one that is refused changes nothing.
pub fn lines<'a>(lines: impl IntoIterator<Item = &'a str>) {
    let mut session = Session::with_seed(1);
    for setting in ["set script-time 0.2", "set memory 4", "set threads 2"] {
        session.send(setting);
    }
    let mut before = state(&mut session);
    let mut against_computer = true;
    for line in lines.into_iter().filter(|line| !is_left_out(line)) {
        let reply = hurried(session.canceller(), || send(&mut session, line));
        if line.starts_with("opponent ") {
            against_computer = line != "opponent human";
        }
        // A line stands even if the computer's answer to it is cancelled or out of reach.
        let refused = reply.as_ref().is_none_or(|reply| {
            reply["ok"] == false && !(against_computer && reply["game"]["turn"] == 2)
        });
        let after = state(&mut session);
        assert!(
            !refused || after == before,
            "{line:?} was refused, yet changed something: {reply:?}"
        );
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
    // Saving runs nothing, so it may replace a save whose fault only playing it would show.
    let is_loaded = loaded["text"].as_str().unwrap().contains("Loaded");
    if is_loaded || send(&mut session, "save x").unwrap()["ok"] == true {
        send(&mut session, "undo");
    }
    assert_eq!(state(&mut session), before);
    assert_eq!(std::fs::read(&save).unwrap(), bytes);
}

/// A file is refused as sound, or is read and then needs the model, which this folder lacks.
pub fn sound(home: &Path, bytes: &[u8]) {
    let file = home.join("x.wav");
    std::fs::write(&file, bytes).unwrap();
    let mut session = Session::with_home(home, Some(1));
    let before = state(&mut session);
    let reply = send(&mut session, &format!("listen {}", file.display())).unwrap();
    let text = reply["text"].as_str().unwrap();
    assert!(text.contains("x.wav") || text.contains("model is not installed"), "{text}");
    assert_eq!(reply["ok"], false);
    assert_eq!(state(&mut session), before);
}

/// A file is refused as a script's memory and kept, or is read, added to, and read again.
pub fn memory(home: &Path, bytes: &[u8]) {
    const NAME: &str = "keeper-1da27d320b9a.jsonl";
    const KEEPER: &str = r#"fn choose(position) {
        remember("copies", [recall("games"), recall([1, 'a']), recall(position)].len());
        "1.1"
    }"#;
    let file = home.join("memories").join(NAME);
    for (path, bytes) in [(&file, bytes), (&home.join("scripts/keeper.rhai"), KEEPER.as_bytes())] {
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    let reply = |lines: &str| {
        let mut session = Session::with_home(home, Some(1));
        lines.lines().filter_map(|line| send(&mut session, line)).last().unwrap()
    };
    let trained = reply("train keeper against easy 1 on 1");
    if trained["text"].as_str().unwrap().contains(NAME) {
        assert_eq!(std::fs::read(&file).unwrap(), bytes);
    } else {
        assert_eq!(trained["ok"], true, "{trained}");
        assert_eq!(reply("opponent keeper\neval recall(\"copies\")")["value"], 3);
    }
}

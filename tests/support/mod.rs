//! What the tests of the whole program share.

#![allow(dead_code, reason = "each benchmark and each platform uses a part")]

#[cfg(target_os = "linux")]
pub mod daemon;
pub mod invariants;
pub mod modules;
#[cfg(target_os = "linux")]
pub mod orca;
pub mod pty;
#[cfg(target_os = "linux")]
pub mod pulse;
pub mod transcript;
#[cfg(unix)]
pub mod view;

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_nimvox");

/// An empty folder that is both `NIMVOX_HOME` and the working folder.
pub struct Home {
    folder: TempDir,
    /// The words that start the program.
    program: Vec<OsString>,
}

impl Home {
    pub fn new() -> Self {
        Self::for_program(vec![PROGRAM.into()])
    }

    pub fn for_program(program: Vec<OsString>) -> Self {
        Self { folder: TempDir::new().unwrap(), program }
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }

    /// A save, not yet played, that carries the script of the game that it is named after.
    pub fn write_save(&self, game: &str, start: &str, script: &str) {
        let head = serde_json::json!({
            "version": 1, "start": start, "opener": 1, "seed": 1, "games": { game: script },
        });
        let moves = r#"{"keep":0,"moves":[],"opponent":"human","aided":false,"over":false}"#;
        self.write(&format!("saves/{game}.jsonl"), format!("{head}\n{moves}\n"));
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path().join(name)).unwrap()
    }

    /// A value for `PULSE_SERVER` that keeps sound away from the real speakers on Linux.
    pub fn no_sound_server(&self) -> String {
        format!("unix:{}", self.path().join("no-pulse").display())
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(&self.program[0]);
        command.args(&self.program[1..]);
        command.args(arguments).current_dir(self.path()).env("NIMVOX_HOME", self.path());
        command.env("PULSE_SERVER", self.no_sound_server());
        command
    }

    pub fn run(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Output {
        feed(self.command(arguments), input.as_ref())
    }

    /// What piped lines print under seed 1.
    pub fn text(&self, input: impl AsRef<[u8]>) -> String {
        String::from_utf8(self.run(&["--seed", "1"], input).stdout).unwrap()
    }

    /// The objects that piped lines give under seed 1.
    pub fn json(&self, input: impl AsRef<[u8]>) -> Vec<Value> {
        let output = String::from_utf8(self.run(&["--seed", "1", "--json"], input).stdout).unwrap();
        output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The last object that piped lines give.
    pub fn last(&self, input: impl AsRef<[u8]>) -> Value {
        self.json(input).pop().unwrap()
    }
}

pub fn feed(mut command: Command, input: &[u8]) -> Output {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        // The program may leave before it has read everything.
        scope.spawn(move || stdin.write_all(input).is_ok());
        child.wait_with_output().unwrap()
    })
}

/// A reply's text, from its object.
pub fn text(object: &Value) -> &str {
    object["text"].as_str().unwrap()
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

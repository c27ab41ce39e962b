//! Settings, saves and trouble with files.

use std::path::Path;

use super::errors::{Worded, io_cause};
use super::reply::{Reply, Tone};
use super::text::{Text, notation};
use super::words::{self, and, counted, quoted, signed};
use crate::machine::system;
use crate::message::Storage;
use crate::store::export::Exported;
use crate::store::settings::{Key, MAX_THREADS, Settings, Stored};
use crate::store::{BadLine, LineFault, SaveName, StoreError};

fn value(settings: &Settings, key: Key) -> Text {
    notation(match (key, settings.get(key)) {
        (Key::Pause | Key::ScriptTime, Stored::Number(number)) => counted(number, "second"),
        (Key::Memory | Key::ScriptMemory, Stored::Number(number)) => counted(number, "megabyte"),
        (_, Stored::Number(number)) => signed(number),
        (_, Stored::Switch(on)) => if on { "on" } else { "off" }.into(),
        (Key::Start, Stored::Text(text)) => text.replace("misere", "misère"),
        (_, Stored::Text(text)) => text,
    })
}

/// What a setting takes, and one value that works.
pub(super) fn allowed(key: Key) -> (String, &'static str) {
    let in_browser = |most| (format!("megabytes from 1 to {most} in a browser"), "256");
    let (words, example) = match key {
        Key::Speech | Key::Sounds => ("on, off or auto", "on"),
        Key::Rate => ("a whole number from minus 100 to 100, faster or slower", "30"),
        Key::Volume => ("a whole number from 0 to 100, louder, quieter or default", "80"),
        Key::Voice => ("a voice's name, a language code, or default", "default"),
        Key::Model => ("the folder of the model for listen, or default", "default"),
        Key::Wording => ("brief or full", "brief"),
        Key::Echo => ("characters, words, both or off", "words"),
        Key::Pictures => ("on or off", "on"),
        Key::Squares => ("numbers or letters", "letters"),
        Key::Color => ("auto, always or never", "never"),
        Key::Opponent => ("easy, medium, hard, human or a script", "hard"),
        Key::Start => ("random, or a position with a move to make", "3 4 5"),
        Key::Pause => ("seconds from 0 to 60", "1"),
        Key::Memory if let Some(most) = system::MAX_SOLVER_MEMORY => return in_browser(most),
        Key::ScriptMemory if let Some(most) = system::MAX_SCRIPT_MEMORY => return in_browser(most),
        Key::Memory | Key::ScriptMemory => ("megabytes from 1 to 1048576", "1024"),
        Key::Threads if MAX_THREADS == 1 => ("only auto or 1 in a browser", "auto"),
        Key::Threads => return (format!("auto or a whole number from 1 to {MAX_THREADS}"), "2"),
        Key::ScriptTime => ("seconds, from a hundredth to 86400", "20"),
    };
    (words.into(), example)
}

pub(super) fn storage(message: &Storage) -> Reply {
    match message {
        Storage::Settings(settings) => {
            let lines = Key::all().map(|key| say!("{}: {}.", key.name(), value(settings, key)));
            say!("{} settings.", Key::all().count())
                + Reply::entries(lines)
                + say!("Change one as in set rate 30.")
        }
        Storage::Setting(settings, key) => {
            let (name, takes) = (key.name(), allowed(*key).0);
            say!("The {name} setting is {}.\nIt takes {takes}.", value(settings, *key))
        }
        Storage::SettingChanged { settings, key, stored } => changed(settings, *key, stored),
        Storage::BadLines(bad) => bad_lines(bad),
        Storage::Trouble(error) => trouble(error),
        Storage::LeftUnsaved => say!("The latest play could not be saved.").toned(Tone::Notice),
        Storage::Saved { name, replaced, is_set_aside } => {
            let game = if *is_set_aside { "the game that is set aside" } else { "the game" };
            let note = if *replaced { ", replacing the earlier one" } else { "" };
            say!("Saved {game} as {}{note}.", notation(name.as_str()))
                + say!("Undo takes that back.").when(*replaced)
        }
        Storage::SaveRestored { name, is_redo } => {
            let which = if *is_redo { "later" } else { "earlier" };
            say!("The {which} save of {} is back.", notation(name.as_str()))
        }
        Storage::AboutToRun { rules, opponent } => about_to_run(rules, opponent.as_deref()),
        Storage::Loaded { name, moves } => {
            say!("Loaded {}, after {}.", notation(name.as_str()), counted(moves, "move"))
        }
        Storage::Saves(names) => saves(names),
    }
}

fn about_to_run(rules: &[String], opponent: Option<&Path>) -> Reply {
    let rules = (!rules.is_empty())
        .then(|| text!("its own script for {}", and(rules.iter().map(notation))));
    let opponent = opponent.map(|file| text!("the opponent {}", words::path(file)));
    say!("This save runs {}.", and(rules.into_iter().chain(opponent)))
}

fn changed(settings: &Settings, key: Key, stored: &Result<bool, StoreError>) -> Reply {
    // For speech, the engine's own state is the answer.
    say!("The {} setting is now {}.", key.name(), value(settings, key)).when(key != Key::Speech)
        + match stored {
            Ok(true) => say!("It applies when nimvox is next launched with no game to resume.")
                .when(matches!(key, Key::Opponent | Key::Start)),
            Ok(false) => say!("It lasts for this run only, as this is not the prompt.")
                .when(key != Key::Speech),
            Err(StoreError::Write(file, kind)) => say!(
                "It lasts for this run only, as {} cannot be written: {}.",
                words::path(file),
                io_cause(*kind)
            )
            .toned(Tone::Notice),
            Err(error) => {
                say!("It lasts for this run only.\n{}", error.words()).toned(Tone::Notice)
            }
        }
}

fn bad_lines(bad: &[BadLine]) -> Reply {
    const MOST: usize = 10;
    let rest = say!("Skipped {} more.", bad.len().saturating_sub(MOST)).toned(Tone::Notice);
    bad.iter().take(MOST).map(bad_line).sum::<Reply>() + rest.when(bad.len() > MOST)
}

fn bad_line(bad: &BadLine) -> Reply {
    let fault = match &bad.fault {
        LineFault::NotASetting => "it is not a new name, an equals sign and a value".into(),
        LineFault::UnknownName { name, nearest: Some(nearest) } => {
            text!("there is no setting {}, but there is {nearest}", quoted(name))
        }
        LineFault::UnknownName { name, .. } => text!("there is no setting {}", quoted(name)),
        LineFault::InTable(table) => {
            text!(
                "it is under the table {}, and settings belong above the first table",
                quoted(table)
            )
        }
        LineFault::WrongValue(key) => {
            let (takes, example) = allowed(*key);
            text!("{} takes {takes}; try {}", key.name(), quoted(example))
        }
    };
    say!("Skipped line {} of {}: {}.", bad.line, words::path(&bad.path), fault).toned(Tone::Notice)
}

fn trouble(error: &StoreError) -> Reply {
    let consequence = match error {
        StoreError::Write(..) | StoreError::NoHome => "Play goes on, but may not be saved.",
        _ => "Play goes on without it.",
    };
    say!("{}\n{consequence}", error.words()).toned(Tone::Notice)
}

fn saves(names: &[SaveName]) -> Reply {
    if names.is_empty() {
        return say!("No saved games. Type save and a name to keep this one.");
    }
    say!("{}.", counted(names.len(), "saved game"))
        + Reply::entries(names.iter().map(|name| say!("{}.", notation(name.as_str()))))
        + say!("Type load and a name to open one.")
}

pub(super) fn saved(what: &str, file: &Exported) -> Reply {
    let is_gone = file.replaced && file.kept.is_none();
    let note = if is_gone { ", replacing an earlier export" } else { "" };
    let kept = file.kept.iter().map(|kept| {
        say!("The earlier file may hold your own work, so it is kept as {}.", words::path(kept))
    });
    say!("Saved {what} to {}{note}.", words::path(&file.path)) + kept.sum()
}

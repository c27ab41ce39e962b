//! Running and listing scripts.

use std::path::Path;

use super::reply::{Reply, Tone};
use super::storage::saved;
use super::text::{notation, script_output};
use super::words::{self, counted};
use crate::game::ScriptedGame;
use crate::message::Script;
use crate::script::{Listing, ScriptKind};

/// Of what policies print over many games, only this many lines are told.
const LINES_TOLD: usize = 40;

pub(super) fn script(message: &Script) -> Reply {
    match message {
        Script::Printed(printed) => lines(&printed.lines()),
        Script::Finished { output, printed } => {
            let result = match &output.text {
                Some(text) => say!("Result: {}", script_output(text)),
                None => say!("Done.").when(printed.is_empty()),
            };
            (lines(printed) + result).with("value", &output.json)
        }
        Script::Exported { output, printed, file, rows } => {
            (lines(printed) + saved(&counted(rows, "row"), file)).with("value", &output.json)
        }
        Script::NoLayout(fault) => {
            say!("This game is shown only as numbers. {}", notation(fault)).toned(Tone::Notice)
        }
        Script::GameAdded { game, is_stale } => game_added(game, *is_stale),
        Script::Listing { own, bundled } => listing(own, bundled),
        Script::Copied(path, kind) => copied(path, *kind),
        Script::NotTheCopy(name) => {
            say!("This is not the copy in this folder; for that, name it {}.rhai", notation(name))
                .toned(Tone::Notice)
        }
        // Code for an editor is neither paged nor spoken.
        Script::Definitions(code) => {
            say!("// The script API, for an editor.") + Reply::of(code).toned(Tone::Picture)
        }
        Script::OpponentMissing(error) => say!(
            "The opponent's script cannot be used. {}\nPut it back, or choose another, as in opponent hard.",
            notation(error)
        )
        .toned(Tone::Notice),
    }
}

fn lines(printed: &[String]) -> Reply {
    Reply::entries(printed.iter().map(|line| Reply::of(script_output(line))))
}

/// The start of what policies printed over many games.
pub(super) fn first_lines(printed: &[String]) -> Reply {
    say!("The scripts said:").when(!printed.is_empty())
        + lines(&printed[..printed.len().min(LINES_TOLD)])
        + say!("The rest of that is left out.").when(printed.len() > LINES_TOLD)
}

fn game_added(game: &ScriptedGame, stale: bool) -> Reply {
    let name = &notation(game.name());
    let stale_notice = say!(
        "What is already open keeps the old rules. To change over, type new {} and its numbers.",
        name
    );
    let speed = match game.rules().slow_line() {
        None => say!("It runs compiled."),
        Some(line) => {
            say!("Line {line} cannot be compiled, so any state that reaches it is slower.")
        }
    };
    say!("{} is now a game.\nUse it like any other, as in nimber {} and its numbers.", name, name)
        + speed
        + stale_notice.toned(Tone::Notice).when(stale)
}

fn listing(own: &[Listing], bundled: &[Listing]) -> Reply {
    let entry = |whose: &str, script: &Listing| {
        let kind = match script.kind {
            ScriptKind::Policy => "opponent",
            ScriptKind::Exploration => "exploration",
            ScriptKind::Game => "game",
        };
        let space = if script.summary.is_empty() { "" } else { " " };
        say!("{}, {whose} {kind}.{space}{}", notation(&script.name), notation(&script.summary))
    };
    let own_entries = own.iter().map(|script| entry("your", script));
    let article = |script: &Listing| if script.kind == ScriptKind::Game { "a" } else { "an" };
    say!("{}.", counted(own.len() + bundled.len(), "script"))
        + Reply::entries(
            own_entries.chain(bundled.iter().map(|script| entry(article(script), script))),
        )
        + say!("Type scripts copy and a name to get one to edit.")
}

fn copied(path: &Path, kind: ScriptKind) -> Reply {
    let command = match kind {
        ScriptKind::Policy => "opponent",
        ScriptKind::Exploration => "run",
        ScriptKind::Game => "use",
    };
    let path = words::path(path);
    say!("Wrote {} in this folder.\nEdit it, then type {command} {}", &path, &path)
}

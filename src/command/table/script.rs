//! Commands that run scripts.

use super::Handler::Act;
use super::{Command, command};
use crate::command::{compete, script, train};
use crate::player::Level;
use crate::script::ScriptKind;

fn levels() -> Vec<&'static str> {
    Level::ALL.map(Level::name).into()
}

pub const COMMANDS: &[Command] = &[
    command("run", Act(script::run), "Runs a script, and can save its value as a file.")
        .takes(
            "FILE [ARGS] [to FILE]",
            "a script, any words to pass to it, and then perhaps to and a file",
            "run losing",
        )
        .script(ScriptKind::Exploration)
        .reads(|line| line.script().last_file().words_as_typed())
        .takes_any_text(),
    command(
        "eval",
        Act(script::eval),
        "Runs a line of rhai. Its variables and functions last until you quit.",
    )
    .takes("CODE", "rhai code", "eval 6 * 7")
    .reads(|line| line.any_text())
    .takes_any_text(),
    command("use", Act(script::use_game), "Adds the game that a script defines.")
        .takes("FILE", "a script that defines options", "use wythoff")
        .script(ScriptKind::Game)
        .reads(|line| line.only_script())
        .takes_any_text(),
    command("match", Act(compete::contest), "Plays two levels or scripts against each other.")
        .takes(
            "A B [GAMES] [on POSITION|random] [to FILE.csv]",
            "two opponents, then perhaps a number of games, then perhaps on and a position, \
         then perhaps to and a CSV file",
            "match easy hard 100",
        )
        .choices(levels)
        .script(ScriptKind::Policy)
        .reads(|line| line.script().script().file().games().on()),
    command(
        "tournament",
        Act(compete::tournament),
        "Plays a match between every two of some levels or scripts, and ranks them.",
    )
    .takes(
        "A B C ... [GAMES] [on POSITION|random] [to FILE.csv]",
        "two or more opponents, then perhaps a number of games, then perhaps on and a \
         position, then perhaps to and a CSV file",
        "tournament easy medium hard",
    )
    .choices(levels)
    .script(ScriptKind::Policy)
    .reads(|line| line.scripts(compete::MAX_POLICIES).file().games().on()),
    command(
        "audit",
        Act(compete::audit),
        "Finds the positions in which a level or a script throws a win away.",
    )
    .takes(
        "POLICY [on POSITION] [to FILE.csv]",
        "an opponent, then perhaps on and a position, then perhaps to and a CSV file",
        "audit textbook",
    )
    .choices(levels)
    .script(ScriptKind::Policy)
    .reads(|line| line.script().file().on()),
    command(
        "train",
        Act(train::train),
        "Plays games, keeps what a script stores with remember, and tells how it improved.",
    )
    .takes(
        "POLICY [against B] GAMES [on POSITION|random] [to FILE]",
        "a script, then perhaps against and an opponent or itself, and a number of games",
        "train menace against medium 500",
    )
    .choices(|| [levels(), vec!["itself"]].concat())
    .script(ScriptKind::Policy)
    .reads(|line| line.script().against().file().games().on()),
    command("forget", Act(train::forget), "Empties a script's memory. Undo takes that back.")
        .takes("POLICY", "a script", "forget menace")
        .script(ScriptKind::Policy)
        .needs_full_name()
        .reads(|line| line.only_script()),
    command(
        "scripts",
        Act(script::scripts),
        "Lists the scripts, copies one out, or prints the API for an editor.",
    )
    .takes(
        "[copy NAME|definitions]",
        "copy and a name, or definitions, or nothing",
        "scripts copy greedy",
    )
    .reads(|line| line.word(&["definitions"]).word_and_text("copy"))
    .takes_any_text(),
];

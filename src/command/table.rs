//! The one list of commands. Matching, completion, help and the manual all come from it.

use super::{Effected, ask, explore, hear, keep, learn, play, script};
use crate::app::{Answered, App, Watch};
use crate::reply::{Refusal, help};
use crate::script::{Kind, bundled};
use crate::store::settings::Key;
use crate::text::{fold, nearest, split_word};
use Run::{Act, Hear, Override, Terminal};

#[derive(Clone, Copy)]
pub(super) enum Run {
    /// Only listens, and so is answered at any time.
    Hear(fn(&Watch, &str) -> Answered),
    Act(fn(&mut App, &str) -> Answered),
    /// Makes the opponent's thinking pointless, and so stops it.
    Override(fn(&mut App, &str) -> Answered),
    Terminal(fn(&mut App, &str) -> Effected),
}

pub struct Command {
    pub name: &'static str,
    pub summary: &'static str,
    /// What may follow the name, as a manual writes it and as it is said. Both are empty if nothing may.
    pub usage: &'static str,
    pub takes: &'static str,
    pub example: &'static str,
    /// Forms that keep their meaning whatever commands are added.
    pub short: &'static [&'static str],
    /// Words that Tab offers after the name.
    choices: &'static [&'static str],
    script: Option<Kind>,
    pub(super) run: Run,
}

const fn command(name: &'static str, run: Run, summary: &'static str) -> Command {
    Command {
        name,
        summary,
        usage: "",
        takes: "",
        example: name,
        short: &[],
        choices: &[],
        script: None,
        run,
    }
}

impl Command {
    const fn takes(self, usage: &'static str, takes: &'static str, example: &'static str) -> Self {
        Self { usage, takes, example, ..self }
    }

    const fn short(self, short: &'static [&'static str]) -> Self {
        Self { short, ..self }
    }

    const fn choices(self, choices: &'static [&'static str]) -> Self {
        Self { choices, ..self }
    }

    const fn script(self, kind: Kind) -> Self {
        Self { script: Some(kind), ..self }
    }

    const fn asks(self, example: &'static str) -> Self {
        self.takes("[POSITION]", "a position, or nothing for the current one", example)
            .choices(GAMES)
    }
}

const GAMES: &[&str] =
    &["nim", "grid", "cram", "kayles", "dawson", "octal", "subtract", "misere", "normal"];
const LEVELS: &[&str] = &["easy", "medium", "hard"];

/// By group.
#[rustfmt::skip]
pub static COMMANDS: [(&str, &[Command]); 7] = [
    ("Hear", &[
        command("status", Hear(hear::status), "Says whose turn it is and what the position is.")
            .short(&["s", "st", "sta", "stat", "statu"]),
        command("pile", Hear(hear::pile), "Says how many sticks one pile has.")
            .takes("N", "a pile's number, from 1", "pile 2"),
        command("row", Hear(hear::row), "Reads one row of a board.")
            .takes("N", "a row's number, from 0", "row 1"),
        command("column", Hear(hear::column), "Reads one column of a board.")
            .takes("N", "a column's number, from 0", "column 1"),
        command("last", Hear(hear::last), "Says the last move of each side.").short(&["l"]),
        command("history", Hear(hear::history), "Lists the moves so far."),
        command("repeat", Hear(hear::repeat), "Says the last reply again.").short(&["r"]),
        command("more", Hear(hear::more), "Goes on with a long list."),
        command("show", Hear(hear::show), "Draws the position."),
    ]),
    ("Play", &[
        command("new", Override(play::new), "Starts a game. Alone, it restarts the last setup.")
            .takes("[POSITION|this|random] [first|second]", "a position, this or random, and then second if the opponent is to open", "new 3 4 5 second")
            .choices(&["this", "random", "second", "first", "misere", "normal", "grid", "cram", "kayles", "dawson"]),
        command("opponent", Override(play::opponent), "Chooses whom you play, from the next move.")
            .takes("[easy|medium|hard|human|SCRIPT]", "easy, medium, hard, human or a script", "opponent hard")
            .choices(&["easy", "medium", "hard", "human"]).script(Kind::Policy),
        command("preview", Act(play::preview), "Says what a move would take and leave, without playing it.")
            .takes("MOVE", "a move", "preview 2.3"),
        command("play", Act(play::play), "Makes a move by its number in the list of moves.")
            .takes("N", "a number from the list of moves", "play 3"),
        command("hint", Act(|app, _| app.hint()), "Suggests the best move."),
        command("undo", Override(|app, _| app.undo()), "Goes back to your previous turn, or takes back a new, load or resign.")
            .short(&["u"]),
        command("redo", Act(|app, _| app.redo()), "Reverses an undo."),
        command("retry", Act(play::retry), "Asks the opponent again after it was stopped or failed."),
        command("resign", Override(|app, _| app.resign()), "Gives up the game."),
        command("score", Act(play::score), "Says your wins and losses against each opponent.")
            .takes("[reset]", "the word reset, or nothing", "score").choices(&["reset"]),
    ]),
    ("Ask", &[
        command("nimber", Act(ask::nimber), "Gives a position's nimber and says who wins.").asks("nimber kayles 70"),
        command("moves", Act(ask::moves), "Lists the legal moves, with their values unless you are playing.")
            .asks("moves 1 2 3").short(&["m"]),
        command("explain", Act(ask::explain), "Says why a position has its value, and how to win.").asks("explain 3 5 7"),
        command("sequence", Act(ask::sequence), "Gives the nimbers of heaps 0 to a limit, or saves them as a CSV table or an SVG plot.")
            .takes("GAME N [to FILE]", "a heap game and the last heap, and then perhaps to and a file", "sequence kayles 30")
            .choices(&["kayles", "dawson", "octal", "subtract"]),
        command("period", Act(ask::period), "Proves the period of an octal or subtraction game.")
            .takes("GAME [N]", "a heap game, and perhaps the largest heap to look at", "period kayles")
            .choices(&["kayles", "dawson", "octal", "subtract"]),
        command("census", Act(ask::census), "Counts a board's positions by nimber.")
            .takes("[grid|cram] [RxC]", "a board's size", "census 4x4").choices(&["grid", "cram"]),
        command("maximal", Act(ask::maximal), "Lists a board's positions with the largest nimber.")
            .takes("[grid|cram] [RxC]", "a board's size", "maximal 4x4").choices(&["grid", "cram"]),
    ]),
    ("Explore", &[
        command("explore", Override(explore::explore), "Sets the game aside and opens a position with no opponent.")
            .takes("[POSITION|this]", "a position, this, or nothing for the L shape", "explore grid 3x3").choices(GAMES),
        command("toggle", Act(explore::toggle), "Fills or empties one square.")
            .takes("R.C", "a row and a column, from 0", "toggle 1.2"),
        command("fill", Act(|app, _| explore::set_all(app, true)), "Fills every square."),
        command("clear", Act(|app, _| explore::set_all(app, false)), "Empties every square."),
        command("restore", Act(explore::restore), "Returns to the position that explore opened."),
        command("pick", Act(explore::pick), "Explores one of the positions that maximal listed.")
            .takes("N", "a number from the list that maximal gives", "pick 1"),
        command("resume", Act(|app, _| app.resume()), "Returns to your game from exploring, a tour or a drill."),
        command(FULL_NAME_ONLY, Terminal(explore::board), "Opens a view to walk with the arrow keys or a mouse. Escape closes it."),
    ]),
    ("Learn", &[
        command("help", Hear(learn::help), "Lists the commands, or explains a command or an idea.")
            .takes("[TOPIC]", "a command or a topic", "help mex").short(&["h", "?"]),
        command("rules", Hear(learn::rules), "Gives the rules of Nim, the controls and the levels."),
        command("tour", Act(learn::tour), "Teaches Nim or the explorer, step by step.")
            .takes("[nim|explorer|next|stop]", "nim or explorer, and once inside, next or stop", "tour nim")
            .choices(&["nim", "explorer", "next", "stop"]),
        command("review", Act(learn::review), "Lists the moves of the game that threw a win away."),
        command("drill", Act(learn::drill), "Asks you for winning moves, in positions that get harder.")
            .takes("[stop]", "the word stop, or nothing", "drill").choices(&["stop"]),
    ]),
    ("Script", &[
        command("run", Act(script::run), "Runs a script.")
            .takes("FILE [ARGS]", "a script, and any words to pass to it", "run losing").script(Kind::Exploration),
        command("eval", Act(script::eval), "Runs a line of rhai. Its variables and functions last until you quit.")
            .takes("CODE", "rhai code", "eval 6 * 7"),
        command("use", Act(script::use_game), "Adds the game that a script defines.")
            .takes("FILE", "a script that defines options", "use wythoff").script(Kind::Game),
        command("match", Act(script::contest), "Plays two levels or scripts against each other.")
            .takes("A B [GAMES] [on POSITION|random]", "two opponents, then perhaps a number of games, then perhaps on and a position", "match easy hard 100")
            .choices(LEVELS).script(Kind::Policy),
        command("audit", Act(script::audit), "Finds the positions in which a level or a script throws a win away.")
            .takes("POLICY [on POSITION]", "an opponent, then perhaps on and a position", "audit textbook").choices(LEVELS).script(Kind::Policy),
        command("scripts", Act(script::scripts), "Lists the scripts, copies one out, or prints the API for an editor.")
            .takes("[copy NAME|definitions]", "copy and a name, or definitions, or nothing", "scripts copy greedy")
            .choices(&["copy", "definitions"]),
    ]),
    ("Keep", &[
        command("set", Terminal(keep::set), "Lists the settings, or changes one.")
            .takes("[NAME [VALUE]]", "a setting's name and a value", "set rate 30"),
        command("speech", Terminal(keep::speech), "Says which engine speaks, or turns speech on or off.")
            .takes("[on|off|auto]", "on, off or auto", "speech off").choices(&["on", "off", "auto"]),
        command("save", Act(keep::save), "Keeps the game under a name.").takes("NAME", "a name", "save monday"),
        command("load", Override(keep::load), "Opens a saved game. Alone, it lists them.")
            .takes("[NAME]", "a saved game's name", "load monday"),
        command("quit", Terminal(keep::quit), "Leaves. An unfinished game is resumed next time.").short(&["q"]),
    ]),
];

/// It takes over the screen, which nobody should meet by accident.
const FULL_NAME_ONLY: &str = "board";

pub(super) fn all() -> impl Iterator<Item = &'static Command> {
    COMMANDS.iter().flat_map(|(_, commands)| *commands)
}

/// An exact name, then a reserved short form, then a unique prefix.
pub(super) fn resolve(word: &str) -> Result<&'static Command, Refusal> {
    if let Some(exact) = all().find(|command| command.name == word || command.short.contains(&word))
    {
        return Ok(exact);
    }
    match all().filter(|command| command.name.starts_with(word)).collect::<Vec<_>>()[..] {
        [only] if only.name == FULL_NAME_ONLY => Err(Refusal::TypeInFull(only.name)),
        [only] => Ok(only),
        [] => {
            let nearest = match word {
                "exit" | "bye" => Some("quit"),
                "restart" | "start" => Some("new"),
                "easy" | "medium" | "hard" | "human" | "level" => Some("opponent"),
                "settings" => Some("set"),
                "how" | "what" => Some("help"),
                _ => nearest(word, all().map(|command| command.name)),
            };
            Err(Refusal::UnknownCommand { word: word.into(), nearest })
        }
        ref many => {
            let candidates = many.iter().map(|command| command.name).collect();
            Err(Refusal::Ambiguous { word: word.into(), candidates })
        }
    }
}

impl Command {
    /// Words that may follow the name.
    pub fn choices_after(&self) -> Vec<&'static str> {
        match self.name {
            "set" => Key::all().map(Key::name).collect(),
            "help" => {
                all().map(|c| c.name).chain(help::TOPICS.iter().map(|topic| topic.0[0])).collect()
            }
            _ => self.choices.into(),
        }
    }
}

/// The words that could finish the last word of a line, after the text before that word.
pub fn completions(before: &str, start: &str) -> Vec<String> {
    let words = match fold(split_word(before).0).as_str() {
        "" => all().map(|command| command.name).collect(),
        first => resolve(first).map(Command::choices_after).unwrap_or_default(),
    };
    let scripts = bundled().into_iter().filter(|script| script_kind(before) == Some(script.kind));
    let words = words.into_iter().map(String::from).chain(scripts.map(|script| script.name));
    words.filter(|word| fold(word).starts_with(&fold(start))).collect()
}

fn script_kind(line: &str) -> Option<Kind> {
    resolve(&fold(split_word(line).0)).ok()?.script
}

/// May a script's path follow the start of this line?
pub fn takes_script(line: &str) -> bool {
    script_kind(line).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every form in the file has been promised. A new command that would take one away must
    /// reserve it for its old owner with `short`; the file only ever gains lines.
    #[test]
    fn every_short_form_keeps_its_meaning() {
        let lines = all().map(|command| {
            let prefixes = (1..=command.name.len()).map(|end| &command.name[..end]);
            let mut forms: Vec<_> = prefixes.chain(command.short.iter().copied()).collect();
            forms.retain(|form| resolve(form).is_ok_and(|found| found.name == command.name));
            forms.sort_unstable();
            forms.dedup();
            forms.join(" ")
        });
        let promised = include_str!("../../tests/data/short-forms.txt");
        assert_eq!(lines.collect::<Vec<_>>(), promised.lines().collect::<Vec<_>>());
    }

    #[test]
    fn no_form_of_a_command_is_taken_for_a_move() {
        for command in all() {
            assert!(command.example.starts_with(command.name), "{}", command.name);
            assert!(!crate::game::is_move(command.example), "{}", command.example);
        }
    }

    #[test]
    fn tab_offers_commands_and_then_their_words() {
        assert_eq!(completions("", "Sta"), ["status"]);
        assert_eq!(completions("opp ", "h"), ["hard", "human"]);
        assert_eq!(completions("set ", "script"), ["script-time", "script-memory"]);
    }
}

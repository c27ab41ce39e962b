//! A line in; a reply and effects out.

mod ask;
mod explore;
mod hear;
mod keep;
mod learn;
#[cfg(test)]
mod manual;
mod play;
mod script;
mod table;

use std::panic::{AssertUnwindSafe, catch_unwind};

pub use table::{COMMANDS, completions, takes_script};

use crate::app::{Answered, App, Desk, Watch};
use crate::game::is_move;
use crate::reply::{self, Refusal, Reply};
use crate::store::settings::{Color, Mode, Voice};
use crate::text::{TextError, check_line, fold, split_word, trim};
use table::{Command, Run, resolve};

/// What only the terminal can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    Quit,
    OpenBoard,
    /// Change to this mode, if there is one, and say which engine is in use.
    Speech(Option<Mode>),
    Voice(Voice),
    Color(Color),
}

type Effected = Result<(Reply, Option<Effect>), Refusal>;

pub struct Outcome {
    pub ok: bool,
    pub reply: Reply,
    pub effect: Option<Effect>,
    /// The state of play just after the command.
    pub desk: Desk,
    /// Did Ctrl-C, or the like, end it?
    pub stopped: bool,
}

impl Outcome {
    fn new(watch: &Watch, told: Reply, result: Effected) -> Self {
        let (ok, stopped) = (result.is_ok(), result.as_ref().is_err_and(Refusal::is_stop));
        let (reply, effect) = result.unwrap_or_else(|refusal| (refusal.reply(), None));
        Self { ok, reply: watch.deliver(told + reply), effect, desk: watch.desk(), stopped }
    }
}

/// A line as it was read, or why it could not be.
pub type Input = Result<String, TextError>;

enum Line<'a> {
    Blank,
    Move,
    Command(&'static Command, &'a str),
}

fn classify(line: &str) -> Result<Line<'_>, Refusal> {
    let line = trim(line);
    if line.is_empty() || line.starts_with('#') {
        return Ok(Line::Blank);
    }
    check_line(line).map_err(Refusal::Line)?;
    if is_move(line) {
        return Ok(Line::Move);
    }
    let (word, rest) = split_word(line);
    let word = fold(word);
    // Dictation adds punctuation.
    let bare =
        Some(word.trim_end_matches(['.', ',', ':', '!', '?'])).filter(|bare| !bare.is_empty());
    let command = resolve(bare.unwrap_or(&word))?;
    let is_filler = command.takes.is_empty() && matches!(words(rest).as_str(), "" | "please");
    Ok(Line::Command(command, if is_filler { "" } else { rest }))
}

impl Command {
    /// Fills in this command's own usage where its arguments were at fault.
    fn checked(&self, arguments: &str, run: impl FnOnce() -> Effected) -> Effected {
        let usage = Refusal::Usage(self.name, self.takes, self.example);
        if self.takes.is_empty() && !arguments.is_empty() {
            return Err(usage);
        }
        run().map_err(|refusal| match refusal {
            Refusal::Arguments(Some(error @ (TextError::Negative | TextError::TooLarge))) => {
                Refusal::Number(error, self.example)
            }
            Refusal::Arguments(_) => usage,
            other => other,
        })
    }
}

fn plain(answer: Answered) -> Effected {
    answer.map(|reply| (reply, None))
}

/// `None` for a line that asks for no reply.
fn dispatch(app: &mut App, line: &str) -> Option<Effected> {
    if let Some(code) = app.code.take() {
        return script::more_code(app, code, line).map(plain);
    }
    if let Some(answer) = learn::answer(app, line) {
        return Some(plain(answer));
    }
    let (command, arguments) = match classify(line) {
        Ok(Line::Blank) => return None,
        Ok(Line::Move) => return Some(plain(play::typed_move(app, line))),
        Ok(Line::Command(command, arguments)) => (command, arguments),
        Err(refusal) => return Some(Err(refusal)),
    };
    let result = command.checked(arguments, || {
        let (reply, effect) = match command.run {
            Run::Hear(run) => (run(&app.watch, arguments)?, None),
            Run::Act(run) | Run::Override(run) => (run(app, arguments)?, None),
            Run::Terminal(run) => run(app, arguments)?,
        };
        Ok((reply + app.lesson_saw(command.name)?, effect))
    });
    app.code.is_none().then_some(result)
}

fn finish(app: &mut App, work: impl FnOnce(&mut App) -> Option<Effected>) -> Option<Outcome> {
    let result =
        catch_unwind(AssertUnwindSafe(|| work(app))).unwrap_or(Some(Err(Refusal::Internal)));
    app.watch.end();
    result.map(|result| Outcome::new(&app.watch, app.watch.take_told(), result))
}

/// Runs one line, after [`Watch::begin`]. Blank lines, comments and unfinished code have no outcome.
pub fn execute(app: &mut App, input: &Input) -> Option<Outcome> {
    finish(app, |app| match input {
        Ok(line) => dispatch(app, line),
        Err(error) => {
            app.code = None;
            Some(Err(Refusal::Line(error.clone())))
        }
    })
}

/// Runs what is left of an unfinished `eval`, so that its error is heard.
pub fn end_of_input(app: &mut App) -> Option<Outcome> {
    finish(app, |app| app.code.take().map(|code| plain(script::evaluate(app, &code))))
}

pub fn forget_code(app: &mut App) -> Option<Outcome> {
    app.code = None;
    finish(app, |_| None)
}

/// Lets the opponent move, if the game is waiting for it.
pub fn proceed(app: &mut App) -> Option<Outcome> {
    finish(app, |app| {
        (app.study().is_none() && app.game().awaits_policy()).then(|| plain(app.proceed()))
    })
}

/// One line from a shell's words. A script's arguments keep the spaces that the shell kept.
pub fn join_words(words: &[&str]) -> String {
    let runs = words
        .first()
        .is_some_and(|first| resolve(&fold(first)).is_ok_and(|found| found.name == "run"));
    let quote = |word: &&str| match word.contains(char::is_whitespace) || word.is_empty() {
        true if runs && !word.contains('"') => format!("\"{word}\""),
        _ => word.to_string(),
    };
    words.iter().map(quote).collect::<Vec<_>>().join(" ")
}

/// What to do with a line that is typed while another is still running.
pub enum Meanwhile {
    Ignore,
    Answer(Box<Outcome>),
    /// Stop the work first.
    Interrupt,
    Wait,
}

/// Does this line leave the prompt, so that nothing more should be read until it has run?
pub fn leaves_prompt(line: &str) -> bool {
    matches!(classify(line), Ok(Line::Command(command, "")) if matches!(command.name, "quit" | "board"))
}

pub fn only_listens(line: &str) -> bool {
    matches!(classify(line), Ok(Line::Command(Command { run: Run::Hear(_), .. }, _)))
}

pub fn meanwhile(watch: &Watch, input: &Input) -> Meanwhile {
    let thinking = watch.is_thinking();
    let line = input.as_ref().map_err(|error| Refusal::Line(error.clone()));
    let result = match line.and_then(|line| classify(line)) {
        Ok(Line::Blank) => return Meanwhile::Ignore,
        Ok(Line::Move) if thinking => Err(Refusal::NotYourTurn { thinking }),
        Ok(Line::Move) => return Meanwhile::Wait,
        Ok(Line::Command(command, arguments)) => match command.run {
            Run::Hear(run) => command.checked(arguments, || {
                let busy =
                    (command.name == "status" && !thinking).then(reply::waiting::still_working);
                plain(Ok(run(watch, arguments)? + busy.unwrap_or_default()))
            }),
            _ if command.name == "play" && thinking => Err(Refusal::NotYourTurn { thinking }),
            _ if command.name == "quit" => return Meanwhile::Interrupt,
            Run::Override(_) if thinking => return Meanwhile::Interrupt,
            _ => return Meanwhile::Wait,
        },
        Err(refusal) => Err(refusal),
    };
    Meanwhile::Answer(Box::new(Outcome::new(watch, Reply::default(), result)))
}

/// Folded arguments without the full stop that dictation adds.
fn words(arguments: &str) -> String {
    fold(arguments).trim_end_matches('.').into()
}

const MISUSED: Refusal = Refusal::Arguments(None);

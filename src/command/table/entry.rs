//! All that the table says of one command.

use indexmap::IndexSet;

use crate::app::App;
use crate::command::typed::Typed;
use crate::english::Arguments;
use crate::game::Ruleset;
use crate::message::listen::Spoken;
use crate::message::{CommandHelp, Message, Refusal, Snapshot, Stake};
use crate::script::ScriptKind;
use crate::text::TextError;
use crate::tutor::Skill;

#[derive(Clone, Copy)]
pub(in crate::command) enum Handler {
    /// Changes nothing, and so is answered at any time.
    Look(fn(&Snapshot, &Arguments) -> Result<Message, Refusal>),
    Act(Action<()>),
    /// It only looks where it can, and otherwise acts: to ask a script, or to write a file.
    LookOrAct(Glance, Action<()>),
    /// The same, and it may give a line that it has heard.
    Listen(Glance, Action<Option<Spoken>>),
}

type Action<T> = fn(&mut App, &Arguments) -> Result<T, Refusal>;
/// `None` where looking is not enough.
type Glance = fn(&Snapshot, &Arguments) -> Option<Result<Message, Refusal>>;
/// How the rest of a typed line is read.
type Form = for<'a> fn(Typed<'a>) -> Typed<'a>;

/// What a command that acts does when it is typed during other work.
#[derive(Clone, Copy)]
pub(in crate::command) enum WhileBusy {
    Waits,
    /// It is refused while the opponent thinks, and otherwise waits.
    NeedsTurn,
    /// It makes the opponent's thinking pointless, and otherwise waits.
    StopsOpponent,
    StopsAnything,
}

pub struct Command {
    pub help: CommandHelp,
    pub(in crate::command) run: Handler,
    pub(in crate::command) reads: Form,
    pub(in crate::command) while_busy: WhileBusy,
    /// Words that Tab offers after the name, besides those of its usage.
    pub(super) choices: fn() -> Vec<&'static str>,
    /// The kind of script whose name may follow.
    pub(in crate::command) script: Option<ScriptKind>,
    pub(in crate::command) practises: Option<Skill>,
    /// It ends the prompt or takes over the screen.
    pub(in crate::command) takes_terminal: bool,
    /// Nobody should meet it by accident.
    pub(super) needs_full_name: bool,
    /// Almost any words could follow it, so in speech only its phrases count.
    pub(in crate::command) takes_any_text: bool,
    /// What would be lost if it were misheard.
    pub(in crate::command) stake: Option<Stake>,
    /// An open question stays open after this command.
    pub(in crate::command) keeps_question: bool,
}

pub(super) const fn command(name: &'static str, run: Handler, summary: &'static str) -> Command {
    Command {
        help: CommandHelp { name, summary, usage: "", takes: "", example: name, short: &[] },
        run,
        reads: |line| line,
        while_busy: WhileBusy::Waits,
        choices: Vec::new,
        script: None,
        practises: None,
        takes_terminal: false,
        needs_full_name: false,
        takes_any_text: false,
        stake: None,
        keeps_question: false,
    }
}

impl Command {
    pub(super) const fn takes(
        self,
        usage: &'static str,
        takes: &'static str,
        example: &'static str,
    ) -> Self {
        Self { help: CommandHelp { usage, takes, example, ..self.help }, ..self }
    }

    pub(super) const fn short(self, short: &'static [&'static str]) -> Self {
        Self { help: CommandHelp { short, ..self.help }, ..self }
    }

    pub(super) const fn while_busy(self, while_busy: WhileBusy) -> Self {
        Self { while_busy, ..self }
    }

    pub(super) const fn choices(self, choices: fn() -> Vec<&'static str>) -> Self {
        Self { choices, ..self }
    }

    pub(super) const fn script(self, kind: ScriptKind) -> Self {
        Self { script: Some(kind), ..self }
    }

    pub(super) const fn practises(self, skill: Skill) -> Self {
        Self { practises: Some(skill), ..self }
    }

    pub(super) const fn asks(self, example: &'static str) -> Self {
        self.takes("[POSITION]", "a position, or nothing for the current one", example)
            .reads(|line| line.position())
    }

    pub(super) const fn reads(self, reads: Form) -> Self {
        Self { reads, ..self }
    }

    pub(super) const fn takes_terminal(self) -> Self {
        Self { takes_terminal: true, ..self }
    }

    pub(super) const fn needs_full_name(self) -> Self {
        Self { needs_full_name: true, ..self }
    }

    pub(super) const fn takes_any_text(self) -> Self {
        Self { takes_any_text: true, ..self }
    }

    pub(super) const fn stake(self, stake: Stake) -> Self {
        Self { stake: Some(stake), ..self }
    }

    pub(super) const fn keeps_question(self) -> Self {
        Self { keeps_question: true, ..self }
    }

    /// Words that may follow the name: those in lower case in its usage, and any others.
    pub fn choices_after(&self) -> Vec<&'static str> {
        let usage = self.help.usage;
        let is_word = |word: &&str| word.starts_with(char::is_lowercase) && *word != "to";
        let named = usage
            .split(['[', ']', '|'])
            .filter_map(|form| form.split(char::is_uppercase).next())
            .map(str::trim);
        let games = usage.contains("POSITION").then(position_words).unwrap_or_default();
        let words: IndexSet<_> =
            named.filter(is_word).chain((self.choices)()).chain(games).collect();
        words.into_iter().collect()
    }

    /// The answer, if it can be had by looking.
    pub(in crate::command) fn look(
        &self,
        now: &Snapshot,
        arguments: &Arguments,
    ) -> Option<Result<Message, Refusal>> {
        match self.run {
            Handler::Look(look) => Some(look(now, arguments)),
            Handler::LookOrAct(look, _) | Handler::Listen(look, _) => look(now, arguments),
            Handler::Act(_) => None,
        }
    }

    /// Fills in this command's own usage where its arguments were at fault.
    pub(in crate::command) fn with_usage(&self, refusal: Refusal) -> Refusal {
        let CommandHelp { name, takes, example, .. } = self.help;
        let usage = |stray, example| Refusal::Usage { name, takes, example, stray };
        match refusal {
            Refusal::Arguments(Some(TextError::NotANumber(word))) => {
                usage(Some(word), example.into())
            }
            Refusal::Arguments(Some(error)) => Refusal::Number(error, example),
            Refusal::Arguments(None) => usage(None, example.into()),
            Refusal::Missing(legal) => usage(None, format!("{name} {legal}")),
            other => other,
        }
    }
}

pub(super) fn position_words() -> Vec<&'static str> {
    Ruleset::native_names().chain(["misere", "normal"]).collect()
}

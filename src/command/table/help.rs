//! Help on commands, ideas and games.

use super::{COMMANDS, Command, all, resolve};
use crate::app::{App, CommandResult};
use crate::command::{bare, settings};
use crate::english::Arguments;
use crate::game::{Fault, GraphGame, NoGames, NotationError, Position, Registry, Ruleset};
use crate::message::{GameRules, GlossaryWord, Help, Message, Refusal, Snapshot, Topic};
use crate::script::{ScriptKind, bundled};
use crate::store::settings::Key;
use crate::text::{nearest, split_word};

/// All that may follow `help`, but for scripted games.
pub fn subjects() -> Vec<&'static str> {
    let commands = all().map(|command| command.help.name);
    commands
        .chain(Topic::own_names())
        .chain(["commands", "research"])
        .chain(Ruleset::native_names())
        .collect()
}

fn rules_of(position: &Position, is_in_hand: bool) -> Result<Message, Fault> {
    let mut games = Vec::new();
    for (index, part) in position.parts().iter().enumerate() {
        let is_told = |(told, _): &(usize, _)| position.parts()[*told].name() == part.name();
        if !games.iter().any(is_told) {
            let own = part.script().map(|game| game.rules().in_words()).transpose()?;
            games.push((index, own.flatten()));
        }
    }
    let sample = position.example().map(|chosen| chosen.described()).transpose()?;
    Ok(Help::Rules(GameRules { position: position.clone(), games, sample, is_in_hand }).into())
}

/// `None` where a script must be asked.
pub fn rules_at_once(snapshot: &Snapshot, _: &Arguments) -> Option<Result<Message, Refusal>> {
    let position = snapshot.position();
    (!position.has_script()).then(|| Ok(rules_of(position, true)?))
}

pub fn rules(app: &mut App, _: &Arguments) -> CommandResult {
    app.reply(rules_of(app.position(), true)?)
}

/// `None` if these words name no game.
fn game(words: &str, games: &dyn Registry) -> Option<Result<Message, Refusal>> {
    let name = split_word(words).0;
    let scripted = games.find(name);
    if scripted.is_none() && !Ruleset::native_names().any(|native| native == name) {
        return None;
    }
    let about = || -> Result<Message, Fault> {
        let own_rules = scripted.transpose()?.map(|game| game.rules().in_words()).transpose()?;
        Ok(Help::Game { name: name.into(), own_rules: own_rules.flatten() }.into())
    };
    Some(match Position::parse_start(words, games) {
        Ok(start) => rules_of(&start.with_pins_numbered(), false).map_err(Refusal::from),
        Err(error) if name != words || matches!(error, NotationError::Fault(_)) => {
            Err(error.into())
        }
        Err(_) => about().map_err(Refusal::from),
    })
}

fn subject(arguments: &Arguments) -> String {
    bare(arguments.word().or(arguments.position()).unwrap_or_default())
}

/// Is this group of commands listed only on request?
fn is_research(group: &str) -> bool {
    matches!(group, "Ask" | "Explore" | "Script")
}

/// `None` where the words may name a scripted game.
pub fn help_at_once(_: &Snapshot, arguments: &Arguments) -> Option<Result<Message, Refusal>> {
    let word = subject(arguments);
    let groups = |is_wanted: fn(&str) -> bool| {
        let names = |commands: &[Command]| commands.iter().map(|each| each.help.name).collect();
        let wanted = COMMANDS.iter().filter(|(group, _)| is_wanted(group));
        wanted.map(|(group, commands)| (*group, names(commands))).collect()
    };
    match word.as_str() {
        "" => return Some(Ok(Help::Overview(groups(|group| !is_research(group))).into())),
        "research" => return Some(Ok(Help::Commands(groups(is_research)).into())),
        "commands" | "all" => return Some(Ok(Help::Commands(groups(|_| true)).into())),
        _ => {}
    }
    let topic = Topic::find(|name| name == word).map(Help::Topic);
    let command = resolve(&word).ok().map(|command| Help::Command(&command.help));
    let meaning = GlossaryWord::named(&word).map(Help::Meaning);
    let reply = |help: Help| Ok(help.into());
    // Alone, the name of a game on graphs may be a script's, as it is after `new`.
    if GraphGame::named(&word).is_some() {
        return None;
    }
    // A topic comes first, since "nim sum" begins with a game's name.
    topic.map(reply).or_else(|| game(&word, &NoGames)).or(command.or(meaning).map(reply))
}

pub fn help(app: &mut App, arguments: &Arguments) -> CommandResult {
    let word = subject(arguments);
    let begun =
        Topic::find(|name| name.starts_with(&word)).map(|topic| Ok(Help::Topic(topic).into()));
    let found = game(&word, &app.host).or_else(|| game(&word.replace(' ', "_"), &app.host));
    if found.is_none()
        && begun.is_none()
        && let Some(key) = Key::parse(&word)
    {
        return settings::tell(app, key);
    }
    let unknown =
        || Refusal::UnknownTopic { nearest: nearest(&word, subjects()), word: word.clone() };
    app.reply(found.or(begun).ok_or_else(unknown)??)
}

pub fn games(app: &mut App, _: &Arguments) -> CommandResult {
    let (names, mut listed) = (app.host.names(), app.host.user_scripts());
    listed.extend(bundled());
    let listing = |name: String| {
        let about = listed.iter().find(|each| each.is_game(&name));
        let summary = about.map(|about| about.summary.clone()).unwrap_or_default();
        crate::script::Listing { name, kind: ScriptKind::Game, summary }
    };
    app.reply(Help::Games(names.into_iter().map(listing).collect()))
}

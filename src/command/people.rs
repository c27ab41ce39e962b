//! `player`, `share` and `join`, and a friend as the opponent.

use super::{MISUSED, records};
use crate::app::{App, CommandResult};
use crate::english::{Argument, Arguments, Question, Request};
use crate::message::Refusal;
use crate::player::{Level, Opponent, PersonName};

fn person(name: &str) -> Result<PersonName, Refusal> {
    PersonName::new(name).map_err(|_| Refusal::BadPersonName)
}

pub fn player(app: &mut App, arguments: &Arguments) -> CommandResult {
    match (&arguments.words()[..], arguments.file()) {
        ([], None) => app.list_players(),
        ([], Some(_)) => records::players(app, arguments),
        ([name], None) => app.set_player(&person(name)?, None),
        ([name, friend], None) => app.set_player(&person(name)?, Some(&person(friend)?)),
        _ => Err(MISUSED),
    }
}

/// A level or a script comes before a player of the same name, who is then `human NAME`.
pub fn choose_opponent(app: &mut App, name: &str, friend: Option<&str>) -> CommandResult {
    if let Some(friend) = friend {
        return app.play_friend(&person(friend)?);
    }
    let names = app.published.get().names;
    match (app.find_opponent(name), PersonName::new(name)) {
        (Ok(Opponent::Human(_)), _) => app.play_human(),
        (Ok(opponent), _) => app.set_opponent(opponent),
        (Err(_), Ok(friend)) if !names.is_script(name) && names.is_player(name) => {
            app.play_friend(&friend)
        }
        // It may as well be a script's name, mistyped.
        (Err(Refusal::Script(error)), Ok(friend))
            if error.is_not_found() && app.player().is_some() && !name.contains('.') =>
        {
            let words = ["human".into(), friend.to_string()].map(Argument::Word);
            app.published
                .set_question(Some(Question::Confirm(Request::command("opponent", words))));
            Err(Refusal::MayBeFriend(friend))
        }
        (Err(refusal), _) => Err(refusal),
    }
}

pub fn share(app: &mut App, arguments: &Arguments) -> CommandResult {
    app.share(match arguments.word() {
        Some("friend") => Some(Opponent::HUMAN),
        Some("class") if app.game().opponent.is_human() => Some(Opponent::Level(Level::Hard)),
        word => word.and_then(Opponent::built_in),
    })
}

pub fn join(app: &mut App, arguments: &Arguments) -> CommandResult {
    app.join(arguments.word().ok_or(MISUSED)?)
}

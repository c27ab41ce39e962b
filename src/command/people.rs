//! `player`, `share` and `join`, and a friend as the opponent.

use super::{MISUSED, records};
use crate::app::{App, CommandResult};
use crate::english::{Argument, Arguments, Question, Request};
use crate::machine::clock;
use crate::message::Refusal;
use crate::player::{Level, Opponent, PersonName, Rivals, Seats, Side};

pub fn person(name: &str) -> Result<PersonName, Refusal> {
    PersonName::new(name).map_err(|_| Refusal::BadPersonName)
}

pub fn player(app: &mut App, arguments: &Arguments) -> CommandResult {
    if arguments.file().is_some() {
        return records::players(app, arguments);
    }
    match arguments.words()[..] {
        [] => app.list_players(),
        ["export"] => Err(Refusal::WhichFile),
        ["remove", name] => app.remove_player(&person(name)?),
        ["rename", old, new] => app.rename_player(&person(old)?, &person(new)?),
        ["rename", new] => match app.player().cloned() {
            Some(old) => app.rename_player(&old, &person(new)?),
            None => app.set_player(&person(new)?, None),
        },
        ["add", name] => app.set_player(&person(name)?, None),
        [name] => change_player(app, person(name)?),
        [name, friend] => app.set_player(&person(name)?, Some(&person(friend)?)),
        _ => Err(MISUSED),
    }
}

/// Where a new player would be stored, it asks first about a name that is nearly someone's.
fn change_player(app: &mut App, name: PersonName) -> CommandResult {
    let Some(alike) = app.player_like(&name).filter(|_| app.autosave.is_enabled) else {
        return app.set_player(&name, None);
    };
    let words = ["add".into(), name.to_string()].map(Argument::Word);
    app.published.set_question(Some(Question::Confirm(Request::command("player", words))));
    Err(Refusal::MayBePlayer { name, alike })
}

/// The side of the player whom a sentence names, if it names one.
pub fn named_side(app: &App, arguments: &Arguments) -> Result<Option<Side>, Refusal> {
    match arguments.words()[..] {
        ["player", name, ..] => app.side_of(&person(name)?).map(Some),
        _ => Ok(None),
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
            if error.is_not_found()
                && (app.player().is_some() || app.game().opponent.away().is_some())
                && !name.contains('.') =>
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
    let opponent = match arguments.words()[..] {
        ["puzzle"] if !app.game().is_puzzle() => return app.share_daily(clock::today()),
        ["friend"] => Some(Opponent::HUMAN),
        ["friend", name] => {
            let names = Rivals { own: None, friend: Some(person(name)?) };
            if names.friend.as_ref() == app.player() {
                return Err(Refusal::OwnOpponent);
            }
            Some(Opponent::Human(Seats { names, away: None }))
        }
        ["class"] if app.game().opponent.is_human() => Some(Opponent::Level(Level::Hard)),
        _ => arguments.word().and_then(Opponent::built_in),
    };
    app.share(opponent)
}

pub fn join(app: &mut App, arguments: &Arguments) -> CommandResult {
    app.join(arguments.word().ok_or(MISUSED)?)
}

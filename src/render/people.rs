//! Players, and the codes that they share.

use super::errors::Worded;
use super::moves::who;
use super::reply::Reply;
use super::score;
use super::text::{Text, notation};
use super::words::counted;
use crate::english::spelling_word;
use crate::message::{People, Style};
use crate::player::{Game, Opponent, PersonName};
use crate::store::code::CodeError;

pub(super) fn people(message: &People, style: Style) -> Reply {
    match message {
        People::List { names, playing } => list(names, playing.as_ref()),
        People::Named(name) => say!("Hello, {name}. The progress so far is yours."),
        People::Welcomed { name, alike } => {
            let other = alike.iter().map(|it| say!("If you meant {it}, type player {it}."));
            say!("Hello, {name}. You are a new player.") + other.sum()
        }
        People::Playing(name) => say!("{name} is playing."),
        People::NotStored => say!("It lasts for this run only, as this is not the prompt."),
        People::HowToNameFriend => say!("To name player 2, say my friend is, and the name."),
        People::Lead(rivals, tally) => score::lead(&rivals.own, &rivals.other, *tally),
        People::Forfeited(series, opponent) => {
            let ended = series.filter(|series| series.is_over());
            say!("The game that you left was lost, so it counts as a loss.")
                + ended.map(|series| score::series_standing(series, opponent)).unwrap_or_default()
                + say!("Undo takes that back.").when(!style.brief)
        }
        People::ForfeitUndone => say!("The loss is taken back."),
        People::Code(code, game) => shared(code, game, style),
        People::Joined(None) => say!("Joined the game."),
        People::Joined(Some(side)) => say!("Joined the game, as {}.", who(side)),
        People::HowToAnswer => say!("Move, then type share to answer.").when(!style.brief),
    }
}

fn list(names: &[PersonName], playing: Option<&PersonName>) -> Reply {
    let entry = |name| say!("{name}{}.", if Some(name) == playing { ", playing now" } else { "" });
    let reply = match names.len() {
        0 => say!("Nobody has given a name yet. Say my name is, and your name."),
        count => {
            say!("{}.", counted(count, "player"))
                + Reply::entries(names.iter().map(entry))
                + say!("To change, type player and a name.")
        }
    };
    reply.with("players", names).with("player", playing)
}

/// Engines run a code's letters together as words, so it is spoken only in its spelled form.
fn shared(code: &str, game: &Game, style: Style) -> Reply {
    let symbol = |c: char| spelling_word(c).map_or(c.to_string(), String::from);
    let group = |group: &str| group.chars().map(symbol).collect::<Vec<_>>().join(", ");
    let spelled = code.split('-').map(group).collect::<Vec<_>>().join("; ");
    let effect = match (game.challenge(), &game.opponent) {
        _ if game.turn().is_none() => say!("Whoever joins hears how the game ended."),
        (Some(number), _) if game.events().len() == 0 => {
            say!("Whoever joins starts challenge {number}.")
        }
        (_, Opponent::Human(_)) => say!("Your friend joins, moves, and shares a code back."),
        (_, opponent) => {
            let level = if let Opponent::Level(level) = opponent { level.name() } else { "hard" };
            say!("Whoever joins plays the {level} computer from here.")
                + say!("To play each other, type share friend.").when(!style.brief)
        }
    };
    let reply = say!("To open this game, type join and its code.").noted(code)
        + say!("Aloud: {spelled}.")
        + effect;
    reply.with("code", code)
}

impl Worded for CodeError {
    fn words(&self) -> Text {
        match self {
            Self::Mistyped => {
                text!(
                    "That code is not right, so nothing has changed. Check each letter and digit."
                )
            }
            Self::Unknown => {
                text!("That code holds no game that this nimvox knows; try a newer one.")
            }
            Self::OwnScript(game) => text!(
                "A code never carries a script, and {} is your own; type save, and send that file.",
                notation(game)
            ),
            Self::TooLarge => {
                text!("This game is too large for a code; type save, and send that file.")
            }
            Self::Rules(fault) => text!("{}", notation(fault)),
        }
    }
}

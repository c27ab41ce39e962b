//! `set`, and its shorthands `speech` and `sounds`.

use super::{MISUSED, words};
use crate::app::{App, CommandResult};
use crate::game::Position;
use crate::message::{Effect, Refusal, Storage};
use crate::player::Opponent;
use crate::store::settings::Key;
use crate::text::{nearest, split_word, unquote};

/// A setting's name, in one word or two or cut short, and the value after it.
fn split_setting(arguments: &str) -> Result<(Key, &str), Refusal> {
    let (first, rest) = split_word(arguments);
    let (second, after) = split_word(rest);
    let word = words(first);
    let prefixed: Vec<_> = Key::all().filter(|key| key.name().starts_with(&word)).collect();
    let (key, value) =
        match (Key::parse(&format!("{word} {second}")), Key::parse(&word), &prefixed[..]) {
            (Some(key), ..) => (key, after),
            (_, Some(key), _) | (_, _, &[key]) => (key, rest),
            _ if matches!(word.as_str(), "brief" | "full")
                && matches!(words(rest).as_str(), "" | "on") =>
            {
                (Key::Wording, first)
            }
            _ if word == "brief" && words(rest) == "off" => (Key::Wording, "full"),
            (.., []) => {
                let nearest = nearest(&word, Key::all().map(Key::name));
                return Err(Refusal::UnknownSetting { word, nearest });
            }
            (.., many) => {
                return Err(Refusal::Ambiguous {
                    word,
                    candidates: many.iter().map(|key| key.name()).collect(),
                });
            }
        };
    Ok(match split_word(value) {
        ("=" | "to", value) if !value.is_empty() => (key, value),
        _ => (key, value),
    })
}

fn change(app: &mut App, key: Key, value: &str) -> CommandResult {
    let mut settings = app.settings().clone();
    settings.set(key, unquote(value)).ok_or(Refusal::WrongValue(key))?;
    match key {
        Key::Opponent => {
            settings.opponent = match app.find_opponent(&settings.opponent)? {
                Opponent::Script { address, .. } => address,
                built_in => built_in.name().into(),
            };
        }
        Key::Start if !settings.starts_at_random() => {
            let start = Position::parse_start(&settings.start, &app.host)?;
            if start.is_over()? {
                return Err(Refusal::NoMovesLeft);
            }
            app.store_start_rules(&start)?;
            settings.start = start.to_string();
        }
        Key::Model if let Some(typed) = &settings.model => {
            // The next run may start in another folder.
            let folder = app.files.absolute(&app.path(typed)).ok();
            let folder = folder.and_then(|folder| folder.into_os_string().into_string().ok());
            settings.model = Some(folder.ok_or(Refusal::WrongValue(key))?);
        }
        _ => {}
    }
    match key {
        Key::Speech => app.send(Effect::Speech(Some(settings.speech))),
        Key::Rate | Key::Volume | Key::Voice => app.send(Effect::Voice(settings.voice.clone())),
        Key::Sounds => app.send(Effect::Sounds(settings.sounds)),
        Key::Color => app.send(Effect::Color(settings.color)),
        Key::Echo => app.send(Effect::Echo(settings.echo)),
        _ => {}
    }
    app.apply(settings, key);
    Ok(())
}

pub fn set(app: &mut App, arguments: &str) -> CommandResult {
    if arguments.is_empty() {
        return app.reply(Storage::Settings(app.settings().clone()));
    }
    match split_setting(arguments)? {
        (Key::Voice, "") => {
            app.send(Storage::Setting(app.settings().clone(), Key::Voice));
            app.reply(Effect::ListVoices)
        }
        (key, "") => app.reply(Storage::Setting(app.settings().clone(), key)),
        (key, value) => change(app, key, value),
    }
}

pub fn speech(app: &mut App, arguments: &str) -> CommandResult {
    if arguments.is_empty() {
        return app.reply(Effect::Speech(None));
    }
    change(app, Key::Speech, arguments).map_err(|_| MISUSED)
}

pub fn sounds(app: &mut App, arguments: &str) -> CommandResult {
    if arguments.is_empty() {
        return app.reply(Storage::Setting(app.settings().clone(), Key::Sounds));
    }
    change(app, Key::Sounds, arguments).map_err(|_| MISUSED)
}

//! `set`, and its shorthands `speech` and `sounds`.

use super::MISUSED;
use crate::app::{App, CommandResult};
use crate::english::{Arguments, to_notation};
use crate::game::Position;
use crate::message::{Effect, Refusal, Storage};
use crate::player::Opponent;
use crate::store::settings::Key;

fn change(app: &mut App, key: Key, value: &str) -> CommandResult {
    let mut settings = app.settings().clone();
    settings.set(key, value).ok_or(Refusal::WrongValue(key))?;
    match key {
        Key::Opponent => {
            settings.opponent = match app.find_opponent(&settings.opponent)? {
                Opponent::Script { address, .. } => address,
                built_in => built_in.name().into(),
            };
        }
        Key::Start if !settings.starts_at_random() => {
            let start = Position::parse_start(&to_notation(&settings.start), &app.host)?;
            if start.is_over()? {
                return Err(Refusal::NoMovesLeft);
            }
            // The next run may not be told to `use` its games.
            app.autosave.home_if_enabled().map_or(Ok(()), |home| home.store_start_rules(&start))?;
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

pub fn tell(app: &App, key: Key) -> CommandResult {
    app.send(Storage::Setting(app.settings().clone(), key));
    if key == Key::Voice { app.reply(Effect::ListVoices) } else { Ok(()) }
}

pub fn set(app: &mut App, arguments: &Arguments) -> CommandResult {
    let (words, number) = (arguments.words(), arguments.number().map(|number| number.to_string()));
    let Some(key) = words.first().and_then(|name| Key::parse(name)) else {
        return app.reply(Storage::Settings(app.settings().clone()));
    };
    match words.get(1).copied().or(number.as_deref()) {
        Some(value) => change(app, key, value),
        None => tell(app, key),
    }
}

pub fn speech(app: &mut App, arguments: &Arguments) -> CommandResult {
    match arguments.word() {
        Some(value) => change(app, Key::Speech, value).map_err(|_| MISUSED),
        None => app.reply(Effect::Speech(None)),
    }
}

pub fn sounds(app: &mut App, arguments: &Arguments) -> CommandResult {
    match arguments.word() {
        Some(value) => change(app, Key::Sounds, value).map_err(|_| MISUSED),
        None => tell(app, Key::Sounds),
    }
}

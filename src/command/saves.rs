//! `save`, `load` and `quit`: keeping a game for later.

use crate::app::{App, CommandResult};
use crate::english::{Arguments, Question};
use crate::message::{Effect, Play, Refusal, Storage};
use crate::store::SaveName;

pub fn save(app: &mut App, arguments: &Arguments) -> CommandResult {
    let Some(name) = arguments.word() else {
        app.published.set_question(Some(Question::NameOfSave));
        return Err(Refusal::WhatName);
    };
    let name = SaveName::new(name)?;
    let replaced = app.home()?.save(&name, app.game(), &app.host)?;
    app.reply(Storage::Saved { name, replaced, is_set_aside: app.exploration().is_some() })
}

pub fn load(app: &mut App, arguments: &Arguments) -> CommandResult {
    let Some(name) = arguments.word() else {
        return app.reply(Storage::Saves(app.home()?.saves()));
    };
    let name = SaveName::new(name)?;
    let game = app.home()?.load(&name, &app.host)?;
    app.load_game(game, name)
}

pub fn quit(app: &mut App, _: &Arguments) -> CommandResult {
    app.autosave.store_progress();
    app.send(Play::Goodbye);
    app.reply(Effect::Quit)
}

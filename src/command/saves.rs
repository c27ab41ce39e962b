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
    app.save_game(SaveName::new(name)?)
}

pub fn load(app: &mut App, arguments: &Arguments) -> CommandResult {
    let Some(name) = arguments.word() else {
        return app.reply(Storage::Saves(app.home()?.saves()));
    };
    app.load_game(SaveName::new(name)?)
}

pub fn quit(app: &mut App, _: &Arguments) -> CommandResult {
    app.store_before_leaving();
    app.send(Play::Goodbye);
    app.reply(Effect::Quit)
}

//! Commands that run and list scripts.

use std::path::PathBuf;

use super::{MISUSED, words};
use crate::app::{App, CommandResult};
use crate::game::Part;
use crate::message::{Refusal, Script};
use crate::script::{bundled, bundled_source};
use crate::store::create_new;
use crate::text::{nearest, split_word, unquote};

fn split_all(mut text: &str) -> Vec<String> {
    let mut found = Vec::new();
    while !text.is_empty() {
        let (word, rest) = split_word(text);
        found.push(word.into());
        text = rest;
    }
    found
}

/// A script's name and what follows it. Without quotes, a path with spaces ends where it names a
/// file. If it has a folder, its `.rhai` may be left off.
pub(super) fn split_script<'a>(app: &App, text: &'a str) -> (&'a str, &'a str) {
    let (word, rest) = split_word(text);
    let has_folder = word.contains(std::path::is_separator);
    let is_file = |name: &str| {
        app.files.is_file(&app.path(name))
            || has_folder && app.files.is_file(&app.path(&format!("{name}.rhai")))
    };
    let ends = text.match_indices(char::is_whitespace).map(|(at, _)| at).chain([text.len()]);
    let mut longer = ends.take(16).filter(|&end| end > word.len() && text.starts_with(word));
    // A missing file is named in full when it is refused.
    let is_missing =
        |end: &usize| has_folder && !word.ends_with(".rhai") && text[..*end].ends_with(".rhai");
    match longer.clone().find(|&end| is_file(&text[..end])).or_else(|| longer.find(is_missing)) {
        Some(end) if !is_file(word) => (&text[..end], text[end..].trim_start()),
        _ => (word, rest),
    }
}

pub fn run(app: &mut App, arguments: &str) -> CommandResult {
    let (name, rest) = split_script(app, arguments);
    if name.is_empty() {
        return Err(MISUSED);
    }
    app.mention_copy(name);
    let output = app.host.run(name, split_all(rest), app.position())?;
    app.reply(Script::Finished { output, printed: app.outbox.take_printed() })
}

pub fn eval(app: &mut App, code: &str) -> CommandResult {
    if code.is_empty() {
        return Err(MISUSED);
    }
    let output = app.host.eval(code, app.position())?;
    app.reply(Script::Finished { output, printed: app.outbox.take_printed() })
}

pub fn use_game(app: &mut App, arguments: &str) -> CommandResult {
    if arguments.is_empty() {
        return Err(MISUSED);
    }
    app.mention_copy(unquote(arguments));
    let game = app.host.use_game(unquote(arguments))?;
    let is_stale = |part: &Part| {
        let old = part.scripted().map(|part| &part.game).filter(|old| old.name() == game.name());
        old.is_some_and(|old| old.rules().script_text() != game.rules().script_text())
    };
    let stale =
        [app.position(), app.game().start()].iter().any(|open| open.parts().iter().any(is_stale));
    app.reply(Script::GameAdded { game, is_stale: stale })
}

fn copy(app: &App, name: &str) -> CommandResult {
    let (name, all) = (name.trim_end_matches(".rhai"), bundled());
    let Some((listing, source)) =
        all.iter().find(|script| script.name == name).zip(bundled_source(name))
    else {
        let nearest =
            nearest(name, all.iter().map(|script| script.name.as_str())).map(String::from);
        return Err(Refusal::UnknownBundled { word: name.into(), nearest });
    };
    let path = PathBuf::from(format!("{name}.rhai"));
    create_new(&*app.files, &path, source)?;
    app.reply(Script::Copied(path, listing.kind))
}

pub fn scripts(app: &mut App, arguments: &str) -> CommandResult {
    match split_word(&words(arguments)) {
        ("", _) => app.reply(Script::Listing { own: app.host.user_scripts(), bundled: bundled() }),
        ("definitions", "") => app.reply(Script::Definitions(app.host.definitions())),
        ("copy", name) if !name.is_empty() => copy(app, &name.replace(' ', "_")),
        _ => Err(MISUSED),
    }
}

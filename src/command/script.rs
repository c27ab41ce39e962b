//! Commands that run and list scripts.

use std::path::PathBuf;

use super::{MISUSED, bare, sheet};
use crate::app::{App, CommandResult};
use crate::english::Arguments;
use crate::game::Part;
use crate::message::{Refusal, Script, UnfitValue};
use crate::script::{ScriptError, ScriptValue, bundled, bundled_source, definitions};
use crate::store::create_new;
use crate::text::nearest;

pub fn run(app: &mut App, arguments: &Arguments) -> CommandResult {
    let [name, ref rest @ ..] = arguments.words()[..] else { return Err(MISUSED) };
    app.mention_copy(name);
    let args = rest.iter().map(|&word| word.into()).collect();
    let Some(path) = arguments.file() else { return run_showing(app, || app.host.run(name, args)) };
    let file = app.export_terms(path)?;
    let (output, sheet) = app.outbox.showing(|| app.host.run_for_export(name, args)).0?;
    let sheet = sheet.ok_or(UnfitValue::NoRows)?;
    let file = sheet::export(app, name, &sheet, file)?;
    let (rows, printed) = (sheet.rows().len(), app.outbox.take_printed());
    app.reply(Script::Exported { output, printed, file, rows })
}

fn run_showing(app: &App, run: impl FnOnce() -> Result<ScriptValue, ScriptError>) -> CommandResult {
    let (output, is_any_shown) = app.outbox.showing(run);
    let output = output?;
    if is_any_shown && output.text.is_none() {
        return Ok(());
    }
    app.reply(Script::Finished { output, printed: app.outbox.take_printed() })
}

pub fn eval(app: &mut App, arguments: &Arguments) -> CommandResult {
    run_code(app, arguments.word().ok_or(MISUSED)?)
}

pub fn run_code(app: &mut App, code: &str) -> CommandResult {
    run_showing(app, || app.host.eval(code))
}

pub fn use_game(app: &mut App, arguments: &Arguments) -> CommandResult {
    let name = arguments.word().ok_or(MISUSED)?;
    app.mention_copy(name);
    let game = app.host.use_game(name)?;
    let is_stale = |part: &Part| {
        let old = part.script().filter(|old| old.name() == game.name());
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

pub fn scripts(app: &mut App, arguments: &Arguments) -> CommandResult {
    match arguments.words()[..] {
        [] => app.reply(Script::Listing { own: app.host.user_scripts(), bundled: bundled() }),
        ["definitions"] => app.reply(Script::Definitions(definitions())),
        ["copy", name] => copy(app, &bare(name).replace(' ', "_")),
        _ => Err(MISUSED),
    }
}

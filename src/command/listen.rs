//! Commands that are spoken into the microphone, or read from a sound file.

use super::{heard, words};
use crate::app::{App, CommandResult, ListenRequest};
use crate::message::listen::{Fault, Listening, Spoken};
use crate::message::{Activity, Effect, Message, Refusal, Snapshot};

/// Closing the microphone never waits for other work.
pub fn off(_: &Snapshot, arguments: &str) -> Option<Result<Message, Refusal>> {
    matches!(words(arguments).as_str(), "off" | "stop").then(|| Ok(Effect::StopListening.into()))
}

fn request(app: &App) -> Result<ListenRequest, Refusal> {
    let named = app.settings().model.as_deref().map(|typed| app.path(typed));
    Ok(ListenRequest {
        is_usual_folder: named.is_none(),
        model: named.map_or_else(|| app.home().map(|home| home.model()), Ok)?,
        snapshot: app.published.get(),
        control: app.solver.control().clone(),
        outbox: app.outbox.clone(),
    })
}

pub fn listen(app: &mut App, arguments: &str) -> CommandResult {
    let (listener, request) = (app.listener.clone().ok_or(Fault::NoTerminal)?, request(app)?);
    let word = words(arguments);
    if word == "install" {
        return Ok(listener.install(&request)?);
    }
    app.published.set_activity(Activity::Listening);
    let spoken = match word.as_str() {
        "on" => return Ok(listener.listen_on_enter(&request)?),
        "always" => return Ok(listener.listen_always(&request)?),
        "" | "please" => listener.hear_microphone(&request),
        _ => match app.path(arguments) {
            file if app.files.exists(&file) || word.contains(['.', '/', '\\']) => {
                listener.hear_file(&file, &request)
            }
            _ => Err(Fault::NoSuchWord(arguments.into())),
        },
    };
    app.published.set_activity(Activity::Idle);
    // If the heard line's refusal were returned, the typed line would be read again as a sentence.
    obey(app, Ok(spoken?)).or_else(|refusal| app.reply(refusal))
}

/// Says what was heard, and runs it or asks about it.
pub fn obey(app: &mut App, spoken: Result<Spoken, Fault>) -> CommandResult {
    let spoken = spoken?;
    app.send(Listening::Heard(spoken.clone()));
    match spoken {
        Spoken::Sure(line) => heard::run(app, &line),
        Spoken::Doubtful(line) => heard::ask_about(app, &line),
    }
}

//! Commands that are spoken into the microphone, or read from a sound file.

use super::MISUSED;
use crate::app::{App, ListenRequest};
use crate::english::Arguments;
use crate::message::listen::{ListenFault, Spoken};
use crate::message::{Activity, Effect, Message, Refusal, Snapshot};

/// Closing the microphone never waits for other work.
pub fn off(_: &Snapshot, arguments: &Arguments) -> Option<Result<Message, Refusal>> {
    matches!(arguments.words()[..], ["off" | "stop"]).then(|| Ok(Effect::StopListening.into()))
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

/// Gives the line that was heard, if one was.
pub fn listen(app: &mut App, arguments: &Arguments) -> Result<Option<Spoken>, Refusal> {
    let (listener, request) = (app.listener.clone().ok_or(ListenFault::NoTerminal)?, request(app)?);
    if arguments.words() == ["install"] {
        return Ok(listener.install(&request).map(|()| None)?);
    }
    app.published.set_activity(Activity::Listening);
    let spoken = match arguments.words()[..] {
        ["on"] => listener.listen_on_enter(&request).map(|()| None),
        ["always"] => listener.listen_always(&request).map(|()| None),
        [] => listener.hear_microphone(&request).map(Some),
        [file] => listener.hear_file(&app.path(file), &request).map(Some),
        _ => return Err(MISUSED),
    };
    app.published.set_activity(Activity::Idle);
    Ok(spoken?)
}

//! Carrying out what a line means, and asking about it where that is not sure.

use super::read::Line;
use super::table::{self, Handler};
use super::{play, situation};
use crate::app::{App, CommandResult};
use crate::english::{self, Arguments, Doubt, Question, Request, Unclear};
use crate::message::listen::{Confidence, Listening, Spoken};
use crate::message::{Dialogue, Refusal, Stake, Suggestions};

pub(super) fn run(app: &mut App, line: Line) -> CommandResult {
    let refusal = match line {
        Line::Blank => return Ok(()),
        Line::Request(request) => return carry_out(app, request),
        Line::PerhapsMove(said, otherwise) => {
            let is_move = said.find_described(app.position()).is_some();
            return run(app, if is_move { Line::Request(Request::Move(said)) } else { *otherwise });
        }
        Line::Unclear(why) => Refusal::Unclear(why, suggestions(app)),
        Line::Refused(refusal) => refusal,
    };
    app.published.set_question(None);
    Err(refusal)
}

fn suggestions(app: &App) -> Suggestions {
    situation::suggestions(&app.published.get(), app.example())
}

fn carry_out(app: &mut App, request: Request) -> CommandResult {
    let question = app.published.question();
    if !matches!(request, Request::Command(name, _) if table::named(name).keeps_question) {
        app.published.set_question(None);
    }
    match (request, question) {
        (Request::Move(said), _) => app.play(play::find_move(app, &said, None)?),
        (Request::Command(name, arguments), _) => run_command(app, name, &arguments),
        (Request::Answer(true), Some(Question::Confirm(request))) => carry_out(app, request),
        (Request::Answer(false), Some(_)) => app.reply(Dialogue::Declined),
        (Request::Answer(_), _) => Err(Refusal::Unclear(Unclear::NoQuestion, suggestions(app))),
        (Request::Courtesy(courtesy), _) => {
            app.reply(Dialogue::Courtesy(courtesy, suggestions(app)))
        }
        (Request::Offer(request, doubt), _) => {
            let refusal = match &*request {
                Request::Move(said) if doubt == Doubt::OnlyAsked => {
                    Refusal::MayPlay(Box::new(play::find_move(app, said, None)?.described()?))
                }
                _ => Refusal::Offer(request.to_string(), doubt),
            };
            app.published.set_question(Some(Question::Confirm(*request)));
            Err(refusal)
        }
    }
}

fn run_command(app: &mut App, name: &str, arguments: &Arguments) -> CommandResult {
    let command = table::named(name);
    let result = match (command.look(&app.published.get(), arguments), command.run) {
        (Some(answer), _) => answer.and_then(|answer| app.reply(answer)),
        (None, Handler::Act(act) | Handler::LookOrAct(_, act)) => act(app, arguments),
        (None, Handler::Listen(_, listen)) => {
            return listen(app, arguments)?.map_or(Ok(()), |spoken| obey(app, spoken));
        }
        (None, Handler::Look(_)) => Ok(()),
    };
    result.map_err(|refusal| command.with_usage(refusal))?;
    command.practises.map_or(Ok(()), |skill| app.practised(skill))
}

/// Says what was heard and carries it out, unless it may have been misheard at some cost.
pub(super) fn obey(app: &mut App, spoken: Spoken) -> CommandResult {
    app.send(Listening::Heard(spoken.clone()));
    let Spoken { request, confidence } = spoken;
    let question = match (confidence, stake(app, &request)) {
        (Confidence::Doubtful, _) => Dialogue::DidYouMean(request.to_string()),
        (_, Some(stake)) => Dialogue::AreYouSure(stake),
        (Confidence::Likely, None) if ends_or_rewinds(app, &request) => {
            Dialogue::DidYouMean(request.to_string())
        }
        _ => return carry_out(app, request),
    };
    app.published.set_question(Some(Question::Confirm(request)));
    app.reply(question)
}

/// What the request would put an end to just now.
fn stake(app: &App, request: &Request) -> Option<Stake> {
    let Request::Command(name, arguments) = request else { return None };
    let game = app.game();
    let only_lists =
        arguments.has("list") || arguments.has("streak") || *name == "load" && arguments.is_empty();
    table::named(name).stake.filter(|stake| match stake {
        Stake::Game => !only_lists && !game.is_over() && game.events().len() > 0,
        Stake::Result => !game.is_over() && app.exploration().is_none(),
        Stake::Session => true,
    })
}

fn ends_or_rewinds(app: &App, request: &Request) -> bool {
    let position = app.position();
    match request {
        Request::Move(said) => said
            .find(position)
            .is_ok_and(|chosen| matches!(position.after(&chosen).is_over(), Ok(true))),
        Request::Command(..) => english::is_serious(request),
        _ => false,
    }
}

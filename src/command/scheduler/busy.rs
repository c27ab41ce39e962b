//! What becomes of a line while another is running.

use crate::command::read::{Line, read};
use crate::command::situation::suggestions;
use crate::command::table::{self, Command, Handler, WhileBusy};
use crate::english::{Arguments, Question, Request, SaidMove};
use crate::message::{Message, Refusal, Snapshot};

/// The command that the line runs, at once or as a yes to it.
fn command<'a>(line: &'a Line, now: &'a Snapshot) -> Option<(&'static Command, &'a Arguments)> {
    match (line, &now.question) {
        (
            Line::Request(Request::Answer(true)),
            Some(Question::Confirm(Request::Command(name, arguments))),
        )
        | (Line::Request(Request::Command(name, arguments)), _) => {
            Some((table::named(name), arguments))
        }
        _ => None,
    }
}

/// Will this line need the terminal when its turn comes?
pub fn takes_terminal(line: &Line, now: &Snapshot) -> bool {
    command(line, now).is_some_and(|(command, _)| command.takes_terminal)
}

pub fn only_looks(line: &Line, now: &Snapshot) -> bool {
    command(line, now).is_some_and(|(command, _)| !matches!(command.run, Handler::Act(_)))
}

pub enum BusyAction {
    Ignore,
    Answer(Box<Message>),
    StopTheWork,
    Wait,
}

pub fn while_busy(line: &Line, now: &Snapshot) -> BusyAction {
    let refuse = |refusal: Refusal| BusyAction::Answer(Box::new(refusal.into()));
    let rule = match (line, command(line, now)) {
        (_, Some((command, arguments))) => match command.look(now, arguments) {
            Some(Ok(answer)) => return BusyAction::Answer(Box::new(answer)),
            Some(Err(refusal)) => return refuse(command.with_usage(refusal)),
            None => command.while_busy,
        },
        (Line::Blank, _) => return BusyAction::Ignore,
        (Line::Refused(refusal), _) => return refuse(refusal.clone()),
        (Line::Unclear(why), _) => {
            return refuse(Refusal::Unclear(why.clone(), suggestions(now, None)));
        }
        (Line::Request(Request::Move(_)) | Line::PerhapsMove(..), _) => WhileBusy::NeedsTurn,
        (Line::Request(_), _) => WhileBusy::Waits,
    };
    match (rule, now.is_thinking()) {
        (WhileBusy::NeedsTurn, true) => refuse(Refusal::NotYourTurn { thinking: true }),
        (WhileBusy::StopsOpponent, true) | (WhileBusy::StopsAnything, _) => BusyAction::StopTheWork,
        _ => BusyAction::Wait,
    }
}

/// Stands for any move among the plans, and for any arguments after a command's name.
const ANY: &str = "*";

/// What would become of a move and of each command, for a page whose worker cannot be asked.
pub fn busy_plans(now: &Snapshot) -> impl Iterator<Item = (String, BusyAction)> {
    let of = |request| while_busy(&Line::Request(request), now);
    let commands = table::all().map(move |command| {
        let name = command.help.name;
        match of(Request::command(name, [])) {
            BusyAction::StopTheWork => (format!("{name} {ANY}"), BusyAction::StopTheWork),
            action => (name.into(), action),
        }
    });
    commands.chain([(ANY.into(), of(Request::Move(SaidMove::read("1.1", now.position()))))])
}

/// The keys among those plans that fit a line. Only its kind is read, so `now` may be of any game.
pub fn busy_key(line: &str, now: &Snapshot) -> Vec<String> {
    match read(&Ok(line.into()), now) {
        Line::Request(Request::Move(_)) => vec![ANY.into()],
        Line::Request(request @ Request::Command(name, _)) => {
            vec![request.to_string(), format!("{name} {ANY}")]
        }
        _ => Vec::new(),
    }
}

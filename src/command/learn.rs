//! Help, tours, reviews and drills.

use super::table::{self, COMMANDS, Command};
use super::{MISUSED, words};
use crate::app::{Answered, App, Guess, Watch};
use crate::reply::help::{self, TOPICS};
use crate::reply::{Refusal, learn};
use crate::text::{nearest, number};
use crate::tutor::{self, Course, Tour};

pub fn help(_: &Watch, arguments: &str) -> Answered {
    let word = words(arguments);
    if matches!(word.as_str(), "" | "commands" | "me" | "please") {
        let names = |commands: &[Command]| commands.iter().map(|command| command.name).collect();
        return Ok(help::overview(&COMMANDS.map(|(group, commands)| (group, names(commands)))));
    }
    let topic = |fits: &dyn Fn(&str) -> bool| {
        TOPICS.iter().find(|(names, _)| names.iter().any(|name| fits(name)))
    };
    let command = table::all().find(|command| command.name == word).or(table::resolve(&word).ok());
    let topic =
        topic(&|name| name == word).or(topic(&|name| command.is_none() && name.starts_with(&word)));
    match (topic, command) {
        (Some((_, text)), _) => Ok(help::topic(text)),
        (_, Some(Command { name, summary, takes, example, short, .. })) => {
            let idea = TOPICS.iter().find(|(names, _)| names[0].strip_suffix('s') == Some(name));
            let idea = idea.map(|(_, text)| help::topic(text)).unwrap_or_default();
            Ok(help::command(name, summary, takes, example, short) + idea)
        }
        _ => {
            let names = table::all()
                .map(|command| command.name)
                .chain(TOPICS.iter().map(|topic| topic.0[0]));
            Err(Refusal::UnknownTopic { nearest: nearest(&word, names), word })
        }
    }
}

pub fn rules(watch: &Watch, _: &str) -> Answered {
    Ok(help::rules(watch.desk().position()))
}

pub fn tour(app: &mut App, arguments: &str) -> Answered {
    let exploring_board = app.study().is_some_and(|study| study.position().board().is_some());
    let course = match (words(arguments).as_str(), app.tour()) {
        ("", Some(tour)) => return app.take_step(tour),
        ("next" | "skip", _) => return app.next_step(),
        ("stop" | "end" | "quit", _) => return app.leave_lesson(),
        ("", None) if exploring_board => Course::Explorer,
        ("" | "nim", _) => Course::Nim,
        ("explorer" | "explore" | "nimbers" | "grid", _) => Course::Explorer,
        _ => return Err(MISUSED),
    };
    Ok(learn::tour_opened(course) + app.take_step(Tour::start(course))?)
}

pub fn drill(app: &mut App, arguments: &str) -> Answered {
    match words(arguments).as_str() {
        "" => Ok(app.drill()),
        "stop" | "end" | "quit" => app.leave_lesson(),
        _ => Err(MISUSED),
    }
}

/// The reply to a line that only means something in a lesson.
pub fn answer(app: &mut App, line: &str) -> Option<Answered> {
    let in_drill = app.in_drill();
    if !in_drill && app.tour().is_none() {
        return None;
    }
    match words(line).as_str() {
        // Dictation may write "nun".
        "none" | "nun" | "no" | "no move" if in_drill => Some(app.drill_answer(Guess::NoMove)),
        "next" | "skip" | "pass" | "i don't know" if in_drill => {
            Some(app.drill_answer(Guess::Pass))
        }
        "next" | "skip" => Some(app.next_step()),
        "stop" => Some(app.leave_lesson()),
        other => app.lesson_number(number(other).ok()?),
    }
}

pub fn review(app: &mut App, _: &str) -> Answered {
    Ok(learn::review(app.game(), &tutor::review(app.game(), &app.solver)?))
}

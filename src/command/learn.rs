//! Tours, reviews, drills and the ladder.

use super::MISUSED;
use super::arguments::explored_board;
use super::coach::strategy;
use crate::app::{App, CommandResult, Guess, Seek};
use crate::english::Arguments;
use crate::game::{Position, is_graph_word};
use crate::message::{Ladder, Refusal, Teaching};
use crate::tutor::{Challenge, Course, Drill, Tour};

pub const TOUR_WORDS: &[&str] = &[
    "nim",
    "explorer",
    "kayles",
    "wythoff",
    "chomp",
    "cram",
    "fibonacci",
    "subtract",
    "this",
    "next",
    "simpler",
    "progress",
    "stop",
];
pub const DRILL_WORDS: &[&str] = &["easy", "medium", "hard", "none", "skip", "stop"];

pub fn tour(app: &mut App, arguments: &Arguments) -> CommandResult {
    let word = arguments.word().or(arguments.position());
    let course = match (word, arguments.number(), app.tour()) {
        (None, Some(answer), _) => return app.lesson_number(answer).unwrap_or(Err(MISUSED)),
        (_, Some(_), _) => return Err(MISUSED),
        (None, _, Some(tour)) => return app.take_step(tour),
        (Some("next"), ..) => return app.skip_step(),
        (Some("stop"), ..) => return app.leave_lesson(),
        (Some("simpler"), ..) => return app.simplify_step(),
        (Some("progress"), _, tour) => {
            return app.reply(Teaching::Progress(tour.ok_or(Refusal::NotInLesson)?));
        }
        (Some("this"), ..) => {
            let Some(course) = Course::named(app.position().parts()[0].name()) else {
                app.send(Teaching::NoTour);
                return strategy(app, &Arguments::default());
            };
            course
        }
        (Some(name), ..) => Course::named(name).ok_or(MISUSED)?,
        (None, ..) if explored_board(app).is_some() => Course::Explorer,
        (None, ..) if app.resume_tour() => return Ok(()),
        _ => Course::Nim,
    };
    app.send(Teaching::TourOpened(course));
    app.take_step(Tour::start(course))
}

pub fn drill(app: &mut App, arguments: &Arguments) -> CommandResult {
    let level = match (arguments.word(), arguments.number(), arguments.position()) {
        (Some("stop"), None, None) => return app.leave_lesson(),
        (Some("none"), None, None) => return app.drill_answer(Guess::NoMove),
        (Some("skip"), None, None) => return app.drill_answer(Guess::Pass),
        (None, None, None) if app.drill().is_some() => {
            return app.reply(Teaching::Question(app.position().clone()));
        }
        (Some("easy"), None, _) => Some(1),
        (Some("medium"), None, _) => Some(4),
        (Some("hard"), None, _) => Some(8),
        (None, level, _) => level,
        _ => return Err(MISUSED),
    };
    let game = arguments.rule_and_position().1;
    // In `drill hackenbush path 9`, the number is the graph's and no level.
    let size = arguments.number().filter(|_| game.rsplit(' ').next().is_some_and(is_graph_word));
    let level = level.filter(|_| size.is_none());
    let start = match (arguments.position(), game.as_str()) {
        (Some(text), _) if game.split(' ').any(is_graph_word) => {
            let size = size.map(|size| size.to_string()).unwrap_or_default();
            Some(Position::parse(&format!("{text} {size}"), &app.host)?)
        }
        (None, _) => app.drill().and_then(Drill::start).cloned(),
        (Some(rule), "") => Some(Position::parse_start(&format!("{rule} nim"), &app.host)?),
        (Some(_), game) if game.contains(' ') || game.starts_with(char::is_numeric) => {
            return Err(MISUSED);
        }
        (Some(game), _) => Some(Position::parse_start(game, &app.host)?),
    };
    app.start_drill(Drill::new(start, level).ok_or(MISUSED)?)
}

pub fn ladder(app: &mut App, arguments: &Arguments) -> CommandResult {
    match (arguments.word(), arguments.number()) {
        (Some("list"), None) => app.reply(Ladder::List(app.progress().ladder.clone())),
        (Some("open"), Some(number)) => {
            app.open_challenge(Challenge::numbered(number).ok_or(Refusal::NoSuchChallenge)?)
        }
        (_, None) => app.climb(),
        (None, Some(number)) => {
            app.start_challenge(Challenge::numbered(number).ok_or(Refusal::NoSuchChallenge)?)
        }
        _ => Err(MISUSED),
    }
}

pub fn review(app: &mut App, arguments: &Arguments) -> CommandResult {
    if app.game().move_count() > 0 {
        app.note_daily_help();
    }
    let step = match (arguments.word(), arguments.number()) {
        (None, None) => return app.review(),
        (None, Some(mistake)) => return app.go_to_mistake(mistake),
        (Some("move"), Some(moves)) => Seek::To(moves),
        (Some("start"), None) => Seek::To(0),
        (Some("next"), None) => Seek::Next,
        (Some("back"), None) => Seek::Back,
        (Some("end"), None) => Seek::End,
        _ => return Err(MISUSED),
    };
    app.step_through(step)
}

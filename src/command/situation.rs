//! What the state of play means for reading a line, and what is worth saying in it.

use crate::english::{Context, Moment};
use crate::game::Move;
use crate::message::{Mode, Snapshot, Suggestions};
use crate::player::{Level, Opponent};
use crate::tutor::{Goal, Lesson};

pub fn context(now: &Snapshot) -> Context<'_> {
    let mut moments = match (&now.mode, &now.game.opponent) {
        (Mode::Learning(Lesson::Drill(..), _), _) => vec![Moment::Drill],
        (Mode::Learning(Lesson::Tour(tour), _), _) => match tour.goal() {
            Goal::Number(_) => vec![Moment::Tour, Moment::TourQuiz],
            _ => vec![Moment::Tour],
        },
        (Mode::Exploring(_), _) if now.is_replaying => vec![Moment::Replay],
        (Mode::Exploring(_), _) => vec![Moment::Exploring],
        (Mode::Playing, Opponent::Level(level)) if !now.game.is_puzzle() => match level {
            Level::Easy => vec![Moment::Easy],
            Level::Medium => vec![Moment::Medium],
            Level::Hard => vec![Moment::Hard],
        },
        _ => Vec::new(),
    };
    moments.extend(now.game.opponent.rivals().map(|_| Moment::Friends));
    moments.extend(now.is_speech_off.then_some(Moment::SpeechOff));
    let has_board = now.position().parts().iter().any(|it| it.appearance().board_size().is_some());
    moments.extend(has_board.then_some(Moment::Board));
    moments.extend(now.position().has_graph().then_some(Moment::Graph));
    moments.extend(now.position().has_pins().then_some(Moment::Pins));
    moments.extend(now.style.letters.then_some(Moment::Letters));
    Context::new(now.position(), moments, &*now.names)
}

/// Two or three things to say. `legal` is a move that could be made, if one is known.
pub fn suggestions(now: &Snapshot, legal: Option<Move>) -> Suggestions {
    let (has_move, lines): (_, &[_]) = match &now.mode {
        Mode::Learning(Lesson::Drill(..), _) => (false, &["hint", "skip", "stop"]),
        Mode::Learning(Lesson::Tour(_), _) => {
            (false, &["hint", "I don't understand", "tour", "skip", "stop"])
        }
        Mode::Exploring(_) if now.is_replaying => (false, &["next", "back", "resume"]),
        Mode::Exploring(_) => (true, &["status", "resume"]),
        Mode::Playing if now.game.is_over() => (false, &["new game", "review", "score"]),
        Mode::Playing if now.is_thinking() => (false, &["status", "undo"]),
        Mode::Playing if now.game.awaits_policy() => (false, &["retry", "undo"]),
        Mode::Playing => (true, &["hint", "rules"]),
    };
    Suggestions { legal: legal.filter(|_| has_move).map(Box::new), lines }
}

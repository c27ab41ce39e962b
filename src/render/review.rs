//! Going back over a game.

use super::family::Tense;
use super::ideas::{ideas, leaves, punishment};
use super::lesson::winning_answer;
use super::loops::holding;
use super::moves::{action, who};
use super::position::phrase;
use super::reply::Reply;
use super::words::{and, counted};
use crate::game::Outcome;
use crate::message::{Review, Style};
use crate::player::{Actor, Ending, Game, Side};
use crate::tutor::{Blunder, Strategy};

pub(super) fn review(message: &Review, style: Style) -> Reply {
    match message {
        Review::Mistakes(game, blunders, missed) => {
            mistakes(game, blunders, missed.as_deref(), style)
        }
        Review::LostFromStart(game) => lost_from_start(game),
        Review::BeforeMistake { number, by, played } => say!(
            "Back before mistake {number}.\n{} {} here.",
            who(by),
            action(&played.chosen, Tense::Past)
        ),
        Review::HowToRetry => {
            say!("Try another move, or type new this to play from here.\nType resume to leave.")
                .when(!style.brief)
        }
        Review::AtStart { count } => say!("The start, with {} to come.", counted(count, "move")),
        Review::AfterMove { number, count, by, played, thrown } => {
            say!("Move {number} of {count}.\n{} {}.", who(by), action(&played.chosen, Tense::Past))
                + thrown.iter().map(|thrown| say!("That threw a {thrown} away.")).sum()
        }
        Review::HowToStep => say!("Type next or back to step, and resume to leave."),
    }
}

fn lost_from_start(game: &Game) -> Reply {
    let order = if game.opener() == Side::Player { "second" } else { "first" };
    if game.opponent.is_human() {
        return say!("Against best play, this game is won from its start by whoever goes {order}.");
    }
    // Otherwise `new` would not give the same start again, or would leave a series.
    let can_restart = game.drawn_from.is_none() && game.series().is_none();
    say!(
        "Against best play, this game was lost from its start.\nTry going {order}{}.",
        if can_restart { format!(": type new {order}") } else { String::new() }
    )
}

fn mistakes(game: &Game, blunders: &[Blunder], missed: Option<&[Strategy]>, style: Style) -> Reply {
    if game.events().newest_first().all(|event| event.played().is_none()) {
        return say!("No moves have been made yet, so there is nothing to review.");
    }
    if blunders.is_empty() {
        return say!("No move threw a win away.")
            + say!("But even a won game is drawn if it goes round in circles.")
                .when(game.ending() == Some(Ending::Drawn))
            + say!("Type review start to step through the game.").when(!style.brief);
    }
    let who = |side| who(&Actor::new(side, &game.opponent));
    let entries = (1..).zip(blunders).map(|(mistake, blunder)| {
        let Blunder { number, position, played, better, .. } = blunder;
        say!(
            "Mistake {mistake}. Move {number}{}.\n{} {}.\nThat left {}.",
            position.as_ref().map(|at| text!(", with {}", phrase(at))).unwrap_or_default(),
            who(played.side),
            action(&played.chosen, Tense::Past),
            leaves(&blunder.played_leaves),
        ) + punishment(&blunder.played_leaves)
            + match blunder.thrown {
                Outcome::Win => winning_answer(better, &blunder.better_leaves),
                Outcome::Draw | Outcome::Loss => holding(better),
            }
    });
    let thrown = |side| {
        let counts = [Outcome::Win, Outcome::Draw].into_iter().filter_map(|thrown| {
            let is_it = |it: &&Blunder| it.played.side == side && it.thrown == thrown;
            let count = blunders.iter().filter(is_it).count();
            (count > 0).then(|| counted(count, &thrown.to_string()))
        });
        let counts: Vec<_> = counts.collect();
        say!("{} threw away {}.", who(side), and(&counts)).when(!counts.is_empty())
    };
    let own = blunders.iter().position(|blunder| blunder.played.side == Side::Player);
    thrown(Side::Player)
        + thrown(Side::Opponent)
        + Reply::entries(entries)
        + missed.map(ideas).unwrap_or_default()
        + say!("Type review {} to try it again.", own.unwrap_or(0) + 1).when(!style.brief)
}

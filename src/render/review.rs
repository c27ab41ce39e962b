//! Going back over a game.

use super::explain::left;
use super::family::Tense;
use super::lesson::winning_answer;
use super::moves::{action, who};
use super::position::phrase;
use super::reply::Reply;
use super::words::counted;
use crate::message::{Review, Style};
use crate::player::{Actor, Game, Side};
use crate::tutor::Blunder;

pub(super) fn review(message: &Review, style: Style) -> Reply {
    match message {
        Review::Mistakes(game, blunders) => mistakes(game, blunders, style),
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
        Review::AfterMove { number, count, by, played, is_mistake } => {
            say!("Move {number} of {count}.\n{} {}.", who(by), action(&played.chosen, Tense::Past))
                + say!("That threw a win away.").when(*is_mistake)
        }
        Review::HowToStep => say!("Type next or back to step, and resume to leave."),
    }
}

fn mistakes(game: &Game, blunders: &[Blunder], style: Style) -> Reply {
    if game.events().newest_first().all(|event| event.played().is_none()) {
        return say!("No moves have been made yet, so there is nothing to review.");
    }
    if blunders.is_empty() {
        return say!("No move threw a win away.")
            + say!("Type review start to step through the game.").when(!style.brief);
    }
    let who = |side| who(&Actor::new(side, &game.opponent));
    let entries = (1..).zip(blunders).map(|(mistake, blunder)| {
        let Blunder { number, position, played, winning, .. } = blunder;
        say!(
            "Mistake {mistake}. Move {number}{}.\n{} {}.\nThat left {}.",
            position.as_ref().map(|at| text!(", with {}", phrase(at))).unwrap_or_default(),
            who(played.side),
            action(&played.chosen, Tense::Past),
            left(blunder.played_leaves),
        ) + winning_answer(winning, blunder.winning_leaves)
    });
    let thrown = |side| {
        let count = blunders.iter().filter(|blunder| blunder.played.side == side).count();
        say!("{} threw away {}.", who(side), counted(count, "win")).when(count > 0)
    };
    let own = blunders.iter().position(|blunder| blunder.played.side == Side::Player);
    thrown(Side::Player)
        + thrown(Side::Opponent)
        + Reply::entries(entries)
        + say!("Type review {} to try it again.", own.unwrap_or(0) + 1).when(!style.brief)
}

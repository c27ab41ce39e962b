//! Exploring, where there is no opponent.

use super::family::board::square;
use super::loops;
use super::moves::example;
use super::position::{introduction, summary};
use super::reply::Reply;
use crate::game::Rule;
use crate::message::{Explore, QuickValue, Style};

fn value(value: QuickValue, rule: Rule) -> Reply {
    let fate = |wins| if wins { "wins" } else { "loses" };
    match value {
        QuickValue::Over => {
            say!("Nimber 0: no move is left, so the player to move {}.", fate(rule == Rule::Misere))
        }
        QuickValue::Solved { nimber, wins } if wins != nimber.is_zero() => {
            say!("Nimber {nimber}: the player to move {}.", fate(wins))
        }
        QuickValue::Solved { nimber, wins } => {
            say!("Nimber {nimber}, but under misère the player to move {}.", fate(wins))
        }
        QuickValue::Outcome { wins } => say!("Under misère the player to move {}.", fate(wins)),
        QuickValue::Infinite(outcome) => {
            say!("No finite nimber: the player to move {}.", loops::fate(outcome))
        }
        QuickValue::Verdict(outcome) => say!("The player to move {}.", loops::fate(outcome)),
        QuickValue::Unsolved => say!("Its nimber needs a longer search: type nimber."),
        QuickValue::Hidden => say!("Your turn."),
    }
}

pub(super) fn explore(message: &Explore, style: Style) -> Reply {
    match message {
        Explore::Opened(position) => {
            say!("Exploring, with no opponent.") + introduction(position, style)
        }
        Explore::Standing(position, known) => {
            summary(position, "", style) + value(*known, position.rule())
        }
        Explore::NextSteps(_) if style.brief => Reply::default(),
        Explore::NextSteps(chosen) => {
            chosen.iter().map(|chosen| say!("{}.", example(chosen))).sum::<Reply>()
                + say!("Try moves or explain. Type resume to go back to your game.")
        }
        Explore::Toggled { square: at, filled } => {
            say!("{} is now {}.", square(*at).capital(), if *filled { "filled" } else { "empty" })
        }
        Explore::AllSet { filled: true } => say!("Filled every square."),
        Explore::AllSet { filled: false } => say!("Cleared every square."),
        Explore::Restored => say!("Back to where you began exploring."),
        Explore::Picked { number, count } => say!("Maximal position {number} of {count}."),
        Explore::Undone => say!("Took back the last change."),
        Explore::Redone => say!("Made the change again."),
    }
}

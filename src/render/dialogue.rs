//! Questions to the player, and why a sentence changed nothing.

use super::moves::typed;
use super::reply::Reply;
use super::text::{Text, notation};
use super::words::{or, quoted};
use crate::english::{Courtesy, Doubt, Unclear};
use crate::message::{Dialogue, Stake, Suggestions};

fn things_to_say(Suggestions { legal, lines }: &Suggestions) -> Text {
    match legal {
        Some(legal) => {
            text!("You can say {}, or a move such as {}.", lines.join(", "), typed(legal))
        }
        None => text!("You can say {}.", or(lines.iter())),
    }
}

pub(super) fn dialogue(message: &Dialogue) -> Reply {
    match message {
        Dialogue::AreYouSure(Stake::Game) => say!("Leave the game in progress? Yes or no."),
        Dialogue::AreYouSure(Stake::Result) => say!("Give up this game? Yes or no."),
        Dialogue::AreYouSure(Stake::Session) => say!("Close the program? Yes or no."),
        Dialogue::DidYouMean(line) => say!("Did you mean {}? Yes or no.", notation(line)),
        Dialogue::Declined => say!("Nothing has changed."),
        Dialogue::Courtesy(Courtesy::Thanks, _) => say!("You are welcome."),
        Dialogue::Courtesy(Courtesy::Hello, next) => say!("Hello. {}", things_to_say(next)),
        Dialogue::Courtesy(Courtesy::Chat, next) => {
            say!("Ready when you are. {}", things_to_say(next))
        }
        Dialogue::Courtesy(Courtesy::Lost, next) => Reply::of(things_to_say(next)),
    }
}

pub(super) fn offer(line: &str, doubt: &Doubt) -> Text {
    let why = match doubt {
        Doubt::OnlyAsked => text!("That was a question, so nothing has changed."),
        Doubt::StrayWords(words) => text!("{} was not understood.", quoted(words)),
        Doubt::SoundAlike(word, number) => text!("Is {} the number {number}?", quoted(word)),
        Doubt::Range => text!("A position cannot hold a range of numbers."),
        Doubt::Nearest => text!("That was not clear."),
    };
    text!("{} For {}, say yes.", why, notation(line))
}

pub(super) fn unclear(why: &Unclear, next: &Suggestions) -> Text {
    let why = match why {
        Unclear::Negation => return text!("Nothing has changed. Say what you do want."),
        Unclear::Choice => return text!("That is a choice, so nothing has changed. Say just one."),
        Unclear::NoQuestion => text!("No question is waiting for a yes or a no."),
        Unclear::NotUnderstood(Some(word)) => text!("{} was not understood.", quoted(word)),
        Unclear::NotUnderstood(None) => text!("That was not understood."),
    };
    text!("{} {}", why, things_to_say(next))
}

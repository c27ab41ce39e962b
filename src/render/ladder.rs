//! The ladder's challenges in words.

use super::position::{headline, introduction};
use super::reply::{Reply, Tone};
use super::text::marked;
use crate::message::{Ladder, Style};
use crate::player::Game;
use crate::tutor::{Challenge, Idea, LadderProgress};

struct Words {
    title: &'static str,
    /// Heard before the game, with notation in backticks.
    tip: &'static str,
    /// Heard after a win.
    lesson: &'static str,
}

fn words(challenge: Challenge) -> Words {
    let (title, tip, lesson) = match challenge.idea() {
        Idea::EqualPiles => (
            "two piles",
            "Make the piles equal, and keep them so.",
            "From two equal piles you can copy every move, so the last stick is yours.",
        ),
        Idea::PairsCancel => (
            "the odd pile out",
            "Two of these piles cancel each other.",
            "A pair of equal piles never changes who wins: answer in one what is done in the other.",
        ),
        Idea::OneTwoThree => (
            "one, two, three",
            "Leave piles of 1, 2 and 3.",
            "From 1, 2 and 3, any move lets the other side leave just two equal piles.",
        ),
        Idea::OneEvenOdd => (
            "neighbours",
            "Leave 1, an even number, and the number after it.",
            "Piles of 1, 4, 5 or 1, 6, 7 are safe to leave: any move lets you make a smaller such set, or a pair.",
        ),
        Idea::NimSum => (
            "the nim-sum",
            "Split each pile into fours, twos and ones, at most one of each.\nLeave them all in pairs.",
            "What does not pair off is the nim-sum. Leave 0: every move spoils it, and you can always mend it.",
        ),
        Idea::LargestUnpaired => (
            "choosing the pile",
            "Count eights too. Take from a pile that holds the largest unpaired number.",
            "That pile can always be cut down to the nim-sum of all the others, which leaves 0.",
        ),
        Idea::OddSingles => (
            "the misère endgame",
            "The rule has changed! Leave an odd number of single sticks.",
            "Single sticks go one a turn, so an odd number gives the other side the last.",
        ),
        Idea::StopCopying => (
            "when to stop copying",
            "Keep the piles equal, until only one is above 1.",
            "Under misère, copy until only one pile is above 1. Then leave just one stick.",
        ),
        Idea::MisereNim => (
            "all of Nim",
            "Leave a nim-sum of 0, until only one pile is above 1.",
            "A nim-sum of 0, and at the end an odd number of single sticks: that is the whole strategy.",
        ),
        Idea::MultiplesOfFour => (
            "three at most",
            "Leave a multiple of 4.",
            "Whatever is taken, you can make it up to 4, all the way down to 0.",
        ),
        Idea::Remainders => (
            "remainders",
            "Divide each pile by 4, and make the remainders equal.",
            "Here a pile plays like a Nim pile the size of its remainder. That size is called its nimber.",
        ),
        Idea::WorkUpwards => (
            "working upwards",
            "Take 1, 4, 9 or 16. It is safe to leave 0, 2 or 5; find more.",
            "A number is safe if no move leads from it to a safe one: 0, 2, 5, 7, 10, 12, 15.",
        ),
        Idea::KaylesHalves => (
            "down the middle",
            "Leave two equal groups of pins.",
            "When a row can be split into equal halves, split it, and then copy each move in the other half.",
        ),
        Idea::KaylesNimbers => (
            "size is not value",
            "Groups of 1, 2, 3 and 4 pins have nimbers 1, 2, 3 and 1.\nPair off the nimbers.",
            "In Kayles, 4 is worth only 1. Take the nim-sum of the nimbers, not of the sizes.",
        ),
        Idea::WythoffOneTwo => (
            "both at once",
            "You may also take the same from both piles. Leave 1 and 2.",
            "From 1 and 2, any move leaves one pile or two equal ones, and you take all that is left.",
        ),
        Idea::WythoffPairs => (
            "the safe pairs",
            "Leave 3 and 5, or 4 and 7, or 6 and 10.",
            "Each safe pair starts at the smallest number not yet used, and its gap is one more than the last.",
        ),
        Idea::ChompTwoRows => (
            "one step",
            "Bites go down and right. Keep the top row one longer.",
            "Any bite spoils a step of one square, and you can always restore it, until only the poison is left.",
        ),
        Idea::ChompArms => (
            "two arms",
            "Leave only the top row and the left column.",
            "Two equal arms are two equal Nim piles: copy each bite in the other arm.",
        ),
        Idea::GridRow => (
            "an old friend",
            "Leave two equal pieces.",
            "One row of the grid is a pile of Kayles, so the same split wins.",
        ),
        Idea::GridCentre => (
            "the centre",
            "Take the centre, then answer each move on the opposite side of it.",
            "With the centre gone, every move has an opposite that is still free, so you never run out.",
        ),
        Idea::CramCentre => (
            "the middle pair",
            "Now only pairs may go. Take the middle one, then play opposite each move.",
            "Only the middle pair is its own opposite. Once it is gone, you can answer every move.",
        ),
        Idea::CramStrips => (
            "islands",
            "Strips of 2, 3, 4 and 5 have nimbers 1, 1, 2 and 0.",
            "Pieces that do not touch are separate games, so their nimbers pair off like Nim piles.",
        ),
        Idea::Twins => (
            "twins",
            "Two of these parts cancel each other.",
            "When the last move wins, any game plus its twin has nimber 0, since every move can be copied.",
        ),
        Idea::GameAsPile => (
            "a pile in disguise",
            "Kayles 5 has nimber 4. Match it.",
            "When the last move wins, each of these games plays like one Nim pile. That is the Sprague-Grundy theorem.",
        ),
        Idea::ThreeGames => (
            "three games at once",
            "Ask for each part's nimber, as in nimber kayles 5.",
            "When the last move wins, leave the parts' nimbers with a nim-sum of 0, whatever the games.",
        ),
    };
    Words { title, tip, lesson }
}

/// Which challenge it is.
pub(super) fn heading(challenge: Challenge) -> Reply {
    let title = words(challenge).title;
    say!("Challenge {} of {}: {title}.", challenge.number(), Challenge::COUNT)
}

/// Where a game is first met, its kind of move is told here or in the tip.
pub(super) fn opening(challenge: Challenge, game: &Game, style: Style) -> Reply {
    let game = match challenge.idea() {
        Idea::MultiplesOfFour | Idea::KaylesHalves | Idea::GridRow => {
            introduction(game.start(), Style { brief: false, ..style })
        }
        _ => Reply::of(headline(game.start())),
    };
    heading(challenge)
        + say!("Every challenge is against the hard computer.").when(challenge.number() == 1)
        + game
        + Reply::of(marked(words(challenge).tip))
}

/// "Ladder: 3 of 25 challenges won, 2 without help."
pub(super) fn standing(progress: &LadderProgress) -> Reply {
    let won = progress.won().count();
    let help = match progress.won().filter(|&each| progress.is_won_unaided(each)).count() {
        unaided if unaided == won => String::new(),
        unaided => format!(", {unaided} without help"),
    };
    say!("Ladder: {won} of {} challenges won{help}.", Challenge::COUNT)
}

fn what_next(progress: &LadderProgress) -> Reply {
    let helped = Challenge::all().find(|&challenge| !progress.is_won_unaided(challenge));
    match (progress.next(), helped) {
        (Some(next), _) => say!("Type ladder for challenge {}.", next.number()),
        (_, Some(helped)) => say!("Now win them without help: type ladder {}.", helped.number()),
        (None, None) => say!("Type ladder and a number to play one again."),
    }
}

pub(super) fn ladder(message: &Ladder) -> Reply {
    let top = || say!("You have won all {} challenges!", Challenge::COUNT).toned(Tone::Success);
    match message {
        Ladder::Won { challenge, progress } => {
            say!("Challenge {} is won.\n{}", challenge.number(), words(*challenge).lesson)
                + top().when(progress.next().is_none())
                + what_next(progress)
        }
        Ladder::Climbed(progress) => top() + what_next(progress),
        Ladder::Offered(progress) => what_next(progress),
        Ladder::List(progress) => {
            let entries = progress.won().map(|challenge| {
                let help = if progress.is_won_unaided(challenge) { "" } else { ", with help" };
                say!("{}: {}{help}.", challenge.number(), words(challenge).title)
            });
            standing(progress) + Reply::entries(entries) + what_next(progress)
        }
        Ladder::CannotBeWon => say!("Type undo to go back, or new to start the challenge again."),
        Ladder::Left => say!("Challenges are against Hard, so this is now an ordinary game."),
    }
}

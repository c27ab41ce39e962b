//! Why a command failed, with a form that works.

use super::dialogue::{offer, unclear};
use super::errors::{Worded, move_with_example, move_with_suggestions, text_with_example};
use super::family::Tense;
use super::family::game_name;
use super::moves::action;
use super::position::phrase;
use super::reply::{Reply, Tone};
use super::storage::allowed;
use super::text::{Text, marked, notation};
use super::words::{counted, or, quoted};
use crate::game::MAX_STICKS;
use crate::machine::system::STOP_KEY;
use crate::message::Refusal;
use crate::player::{PersonName, PolicyError, Series};
use crate::store::export::{MAX_DRAWN_EDGES, MAX_DRAWN_VERTICES};
use crate::tutor::Challenge;

impl Refusal {
    pub fn reply(&self) -> Reply {
        let reply = Reply::of(self.words()).toned(Tone::Error);
        if matches!(self, Self::Listen(_)) { reply.with_heard(None) } else { reply }
    }
}

fn unknown(kind: &str, word: &str, nearest: Option<&str>, otherwise: &'static str) -> Text {
    match nearest {
        Some(nearest) => {
            text!("There is no {kind} {}; did you mean {}?", quoted(word), notation(nearest))
        }
        None => text!("There is no {kind} {}; {}.", quoted(word), marked(otherwise)),
    }
}

fn opponent_failure(error: &PolicyError) -> Text {
    let cure = match error {
        PolicyError::Faulty(_) => "Mend the script and type retry, or choose another opponent.",
        _ => "It will not guess. Type opponent easy for a level that needs no search, or retry.",
    };
    text!("Computer could not move. {}\n{cure}", error.words())
}

impl Worded for Refusal {
    fn words(&self) -> Text {
        match self {
            Self::Opponent(_) if self.is_stop() => {
                text!(
                    "Stopped before the computer moved.\nType retry, undo, or opponent easy for a quicker level."
                )
            }
            _ if self.is_stop() => text!("Stopped. The game is unchanged."),
            Self::Line(error @ crate::text::TextError::MayBeCut(_)) => {
                text_with_example(error, "a shorter line, or piping it in")
            }
            Self::Line(error) => text_with_example(error, "a plain move such as 2.3, or help"),
            Self::Number(error, example) => text_with_example(error, example),
            Self::Usage { name, takes, example, stray } => {
                let usage = match *takes {
                    "" => text!("The {name} command takes nothing after it; type just {name}."),
                    _ => text!("The {name} command takes {takes}; try {}.", notation(example)),
                };
                stray
                    .as_ref()
                    .map_or(usage.clone(), |word| text!("{} does not fit. {}", quoted(word), usage))
            }
            Self::Arguments(_) | Self::Missing(_) => {
                text!("That command cannot take those words; try help.")
            }
            Self::UnknownCommand { word, nearest } => {
                unknown("command", word, *nearest, "type a move such as `2.3`, or help")
            }
            Self::Ambiguous { word, candidates } => {
                text!("Does {} mean {}?", quoted(word), or(candidates))
            }
            Self::Unclear(why, next) => unclear(why, next),
            Self::Offer(line, doubt) => offer(line, doubt),
            Self::MayPlay(chosen) => {
                text!("You may {}. To play it, say yes.", action(chosen, Tense::Plain))
            }
            Self::WhatName => text!("Under what name?"),
            Self::TypeInFull("listen") => text!("To use the microphone, type listen in full."),
            Self::TypeInFull(name) => {
                text!("That takes over the screen, so type {name} in full.")
            }
            Self::UnknownTopic { word, nearest } => {
                unknown("help on", word, *nearest, "type help for the topics")
            }
            Self::UnknownSetting { word, nearest } => {
                unknown("setting", word, *nearest, "type set to list them")
            }
            Self::UnknownBundled { word, nearest } => {
                unknown("bundled script", word, nearest.as_deref(), "type scripts to list them")
            }
            Self::UnknownOpponent { word, nearest } => unknown("opponent", word, Some(nearest), ""),
            Self::WrongValue(key) => {
                let (name, (takes, example)) = (key.name(), allowed(*key));
                text!("The {name} setting takes {takes}; try set {name} {example}.")
            }
            Self::Notation(error) => error.words(),
            Self::Move(error, legal) => move_with_suggestions(error, legal),
            Self::Solve(error) => error.words(),
            Self::Script(error) => notation(error),
            Self::Store(error) => error.words(),
            Self::Listen(fault) => fault.words(),
            Self::Opponent(error) => opponent_failure(error),
            Self::Policy(error, None) => error.words(),
            Self::Policy(error, Some(at)) => {
                text!("{}\nThat was with {}.", error.words(), phrase(at))
            }
            Self::GameOver => text!("The game is over; type new to play again, or undo."),
            Self::ExplorationOver => text!("No move is left; type undo or restore."),
            Self::NoMovesLeft => {
                text!("No move can be made in that position; try another, such as 3 4 5.")
            }
            Self::NotYourTurn { thinking: true } => {
                text!(
                    "It is not your turn: the computer is still thinking. Wait, or press {STOP_KEY}."
                )
            }
            Self::NotYourTurn { thinking: false } => {
                text!("It is not your turn; type retry to let the computer move, or undo.")
            }
            Self::NothingToUndo => text!("There is nothing to undo."),
            Self::NothingToRedo => text!("There is nothing to redo."),
            Self::NothingToJudge => {
                text!(
                    "There is no move to judge yet. Make one, preview one, or name one after judge."
                )
            }
            Self::NothingPreviewed => {
                text!("No move is waiting. Say the move, or preview it first.")
            }
            Self::NothingToRetry => {
                text!("There is nothing to retry: it is not the computer's turn.")
            }
            Self::NothingToRepeat => text!("Nothing has been said yet; try status."),
            Self::NothingMore => text!("There is no more to list."),
            Self::NoSuchEntry { count, list } => text!(
                "There is no such number: {list} lists {}, counted from 1.",
                counted(count, "choice")
            ),
            Self::OutOfRange(error, example) => move_with_example(error, Some(example)),
            Self::NoPiles => text!("This position has no piles; try status."),
            Self::NoGraph => text!("This position has no graph; try status."),
            Self::OnlyGraphsAsSvg => text!(
                "Only a graph can be drawn to a file, and only as SVG; try {}.",
                notation("show hackenbush to bush.svg")
            ),
            Self::GraphTooLargeToDraw => text!(
                "That graph is too large to draw: the limit is {MAX_DRAWN_VERTICES} vertices and {MAX_DRAWN_EDGES} edges."
            ),
            Self::NoBoard => text!("This position has no board; type explore to open one."),
            Self::WhichPart(example) => {
                text!("In which part? Say so first, as in {}.", notation(example))
            }
            Self::EditInGame => {
                text!("A game cannot be edited; type explore first, which sets it aside.")
            }
            Self::NotExploring => text!("You are not exploring; type explore to begin."),
            Self::AlreadyInGame => text!("You are in your game already; type status to hear it."),
            Self::NotInGame => {
                text!("That is for a game, and yours is set aside; type resume first.")
            }
            Self::BadPersonName => text!(
                "A name starts with a letter, has at most {} characters, and is not a level; try player Ada.",
                PersonName::MAX_LENGTH
            ),
            Self::MayBePlayer { name, alike } => {
                text!("If you meant {alike}, type player {alike}. To add {name}, say yes.")
            }
            Self::NoPlayer(name) => text!("No player is called {name}; type player for the list."),
            Self::NameTaken(name) => {
                text!("{name} has progress of their own here; choose another name.")
            }
            Self::PlayingNow(name) => text!(
                "{name} is playing. Change player first, or type player rename and the right name."
            ),
            Self::NotSeated(name) => {
                text!("{name} is not in this game; to play them, type opponent {name}.")
            }
            Self::WhichFile => text!("That needs a file's name, as in player to class.csv."),
            Self::WhoAreYou => text!("First give your own name: say my name is, and your name."),
            Self::OwnOpponent => text!("Two players need two different names."),
            Self::MayBeFriend(name) => {
                text!(
                    "No script or player is called {name}. To play a friend of that name, say yes."
                )
            }
            Self::Code(error) => error.words(),
            Self::NotReached { next } => {
                text!(
                    "You have not reached that one yet; type ladder for challenge {next}.\nTo skip ahead, type ladder open and its number."
                )
            }
            Self::NoSuchChallenge => text!(
                "The challenges are numbered 1 to {}; type ladder for the next one.",
                Challenge::COUNT
            ),
            Self::NoSuchMistake { count: 0 } => {
                text!("No move threw a win away; type review start to step through the game.")
            }
            Self::NoSuchMistake { count } => {
                text!(
                    "The game has {}, counted from 1; try review {count}.",
                    counted(count, "mistake")
                )
            }
            Self::NoSuchStep { is_before: true, .. } => {
                text!("This is the start of the game; type next, or resume to leave.")
            }
            Self::NoSuchStep { count, .. } => {
                text!(
                    "The game has only {}; type review back, or review start.",
                    counted(count, "move")
                )
            }
            Self::SeriesLength => {
                text!("A series has 1 to {} games; try new best of 5.", Series::LONGEST)
            }
            Self::NotInLesson => {
                text!("No tour or drill is under way; type tour or drill to begin.")
            }
            Self::NoPeriod(game) => text!(
                "{} has no code or subtraction set, so no periodicity theorem applies; try period kayles.",
                game_name(game)
            ),
            Self::NeedsLetters(command, game, numbers) => {
                super::errors::needs_letters(command, game, numbers)
            }
            Self::Unfit(why) => super::sheet::unfit(*why),
            Self::TooManyGames(limit) => {
                text!("The number of games must be from 1 to {limit}; try 100.")
            }
            Self::TooManyPolicies(limit) => {
                text!("A tournament has at most {limit} opponents; try it in groups.")
            }
            Self::CannotLearn(name) => {
                text!("Only a script can learn, and {name} is not one; try menace.")
            }
            Self::HumanPolicy => {
                text!(
                    "Only levels and scripts can be tested, not a human; try easy, medium or hard."
                )
            }
            Self::CodeTooLong => {
                text!(
                    "That unfinished code is too long, and was dropped; put it in a file and type run."
                )
            }
            Self::TooMuchForBrowser => text!(
                "That needed more memory, or went deeper, than this browser allows, so it was ended. Your game is safe."
            ),
            Self::NoTerminal => {
                text!(
                    "The board needs the prompt in a terminal that can move its cursor; try show."
                )
            }
            Self::NoScreen => {
                text!(
                    "The board shows no graph or braces. It shows a scripted game only by its squares, or as piles of up to {MAX_STICKS} sticks. Type moves, then play and a number."
                )
            }
            Self::Internal => {
                text!(
                    "That hit a bug in nimvox, and was abandoned; please report the line that you typed."
                )
            }
        }
    }
}

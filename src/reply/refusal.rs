//! Why a command failed.

use std::fmt::{self, Display};

use super::errors::{move_with_example, policy_failure, text_with_example};
use super::keep::allowed;
use super::position::{game_name, phrase};
use super::words::{counted, or, quoted};
use super::{Reply, Tone};
use crate::game::{Fault, Move, MoveError, NotationError, Position};
use crate::player::PolicyError;
use crate::script::ScriptError;
use crate::solver::{Halt, SolveError};
use crate::store::StoreError;
use crate::store::settings::Key;
use crate::text::TextError;

#[derive(Clone, Debug)]
pub enum Refusal {
    Line(TextError),
    /// With a form of the command that works.
    Number(TextError, &'static str),
    /// The arguments do not fit. With the command's name, what follows it, and an example.
    Usage(&'static str, &'static str, &'static str),
    /// Stands for `Usage` or `Number` until the command is known.
    Arguments(Option<TextError>),
    UnknownCommand {
        word: String,
        nearest: Option<&'static str>,
    },
    Ambiguous {
        word: String,
        candidates: Vec<&'static str>,
    },
    TypeInFull(&'static str),
    UnknownTopic {
        word: String,
        nearest: Option<&'static str>,
    },
    UnknownSetting {
        word: String,
        nearest: Option<&'static str>,
    },
    UnknownBundled {
        word: String,
        nearest: Option<String>,
    },
    UnknownOpponent {
        word: String,
        nearest: &'static str,
    },
    WrongValue(Key),
    Notation(NotationError),
    /// With a legal move.
    Move(MoveError, Option<Box<Move>>),
    Solve(SolveError),
    Script(ScriptError),
    Store(StoreError),
    /// The opponent could not move.
    Opponent(PolicyError),
    /// A match or an audit could not go on, at this position if it is known.
    Policy(PolicyError, Option<Position>),
    GameOver,
    StudyOver,
    NoMovesLeft,
    NotYourTurn {
        thinking: bool,
    },
    NothingToUndo,
    NothingToRedo,
    NothingToRetry,
    NothingToRepeat,
    NothingMore,
    NoSuchEntry {
        count: u128,
        list: &'static str,
    },
    /// A number is out of range, with a form of the command that works.
    OutOfRange(MoveError, &'static str),
    NoPiles,
    NoBoard,
    WhichPart,
    EditInGame,
    NotExploring,
    AlreadyInGame,
    NotInGame,
    NotInLesson,
    NoPeriod(String),
    NormalPlayOnly,
    TooManyGames(u64),
    HumanPolicy,
    CodeTooLong,
    NoTerminal,
    NoScreen,
    /// A bug, caught before it could end the program.
    Internal,
}

impl Refusal {
    /// Did it come from Ctrl-C?
    pub fn is_stop(&self) -> bool {
        let stopped = |fault: &Fault| fault.downcast_ref().is_some_and(ScriptError::is_stop);
        match self {
            Self::Script(error) => error.is_stop(),
            Self::Solve(error)
            | Self::Opponent(PolicyError::Solve(error))
            | Self::Policy(PolicyError::Solve(error), _) => match error {
                SolveError::Fault(fault) => stopped(fault),
                _ => matches!(error, SolveError::Halt(Halt::Stopped)),
            },
            _ => false,
        }
    }

    pub fn reply(&self) -> Reply {
        say!("{self}").toned(Tone::Error)
    }
}

fn unknown(kind: &str, word: &str, nearest: Option<&str>, otherwise: &str) -> String {
    match nearest {
        Some(nearest) => format!("There is no {kind} {}; did you mean {nearest}?", quoted(word)),
        None => format!("There is no {kind} {}; {otherwise}.", quoted(word)),
    }
}

fn opponent_failure(error: &PolicyError) -> String {
    let cure = match error {
        PolicyError::Faulty(_) => "Mend the script and type retry, or choose another opponent.",
        _ => "It will not guess. Type opponent easy for a level that needs no search, or retry.",
    };
    format!("Computer could not move. {}\n{cure}", policy_failure(error))
}

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let words: &str = match self {
            Self::Opponent(_) if self.is_stop() => {
                "Stopped before the computer moved.\nType retry, undo, or opponent easy for a quicker level."
            }
            _ if self.is_stop() => "Stopped. The game is unchanged.",
            Self::Line(error) => &text_with_example(error, "a plain move such as 2.3, or help"),
            Self::Number(error, example) => &text_with_example(error, example),
            Self::Usage(name, "", _) => {
                &format!("The {name} command takes nothing after it; type just {name}.")
            }
            Self::Usage(name, takes, example) => {
                &format!("The {name} command takes {takes}; try {example}.")
            }
            Self::Arguments(_) => "That command cannot take those words; try help.",
            Self::UnknownCommand { word, nearest } => {
                &unknown("command", word, *nearest, "type a move such as 2.3, or help")
            }
            Self::Ambiguous { word, candidates } => {
                &format!("Does {} mean {}?", quoted(word), or(candidates))
            }
            Self::TypeInFull(name) => {
                &format!("That takes over the screen, so type {name} in full.")
            }
            Self::UnknownTopic { word, nearest } => {
                &unknown("help on", word, *nearest, "type help for the topics")
            }
            Self::UnknownSetting { word, nearest } => {
                &unknown("setting", word, *nearest, "type set to list them")
            }
            Self::UnknownBundled { word, nearest } => {
                &unknown("bundled script", word, nearest.as_deref(), "type scripts to list them")
            }
            Self::UnknownOpponent { word, nearest } => {
                &unknown("opponent", word, Some(nearest), "")
            }
            Self::WrongValue(key) => {
                let (name, (takes, example)) = (key.name(), allowed(*key));
                &format!("The {name} setting takes {takes}; try set {name} {example}.")
            }
            Self::Notation(error) => &error.to_string(),
            Self::Move(error, example) => {
                &move_with_example(error, example.as_deref().map(Move::to_string).as_deref())
            }
            Self::Solve(error) => &error.to_string(),
            Self::Script(error) => &error.to_string(),
            Self::Store(error) => &error.to_string(),
            Self::Opponent(error) => &opponent_failure(error),
            Self::Policy(error, None) => &policy_failure(error),
            Self::Policy(error, Some(at)) => {
                &format!("{}\nThat was with {}.", policy_failure(error), phrase(at))
            }
            Self::GameOver => "The game is over; type new to play again, or undo.",
            Self::StudyOver => "No move is left; type undo or restore.",
            Self::NoMovesLeft => {
                "No move can be made in that position; try another, such as 3 4 5."
            }
            Self::NotYourTurn { thinking: true } => {
                "It is not your turn: the computer is still thinking. Wait, or press Control C."
            }
            Self::NotYourTurn { thinking: false } => {
                "It is not your turn; type retry to let the computer move, or undo."
            }
            Self::NothingToUndo => "There is nothing to undo.",
            Self::NothingToRedo => "There is nothing to redo.",
            Self::NothingToRetry => "There is nothing to retry: it is not the computer's turn.",
            Self::NothingToRepeat => "Nothing has been said yet; try status.",
            Self::NothingMore => "There is no more to list.",
            Self::NoSuchEntry { count, list } => &format!(
                "There is no such number: {list} lists {}, counted from 1.",
                counted(count, "choice")
            ),
            Self::OutOfRange(error, example) => &move_with_example(error, Some(example)),
            Self::NoPiles => "This position has no piles; try status.",
            Self::NoBoard => "This position has no board; type explore to open one.",
            Self::WhichPart => {
                "In which part? Say so first, as in row part 2: 1 or pile part 2: 1."
            }
            Self::EditInGame => "A game cannot be edited; type explore first, which sets it aside.",
            Self::NotExploring => "You are not exploring; type explore to begin.",
            Self::AlreadyInGame => "You are in your game already; type status to hear it.",
            Self::NotInGame => "That is for a game, and yours is set aside; type resume first.",
            Self::NotInLesson => "No tour or drill is under way; type tour or drill to begin.",
            Self::NoPeriod(game) => &format!(
                "{} is not an octal or subtraction game, so the periodicity theorem does not apply; try period kayles.",
                game_name(game)
            ),
            Self::NormalPlayOnly => {
                "That lists nimbers, which are normal-play values; leave out misère."
            }
            Self::TooManyGames(limit) => {
                &format!("A match has 1 to {limit} games; try match easy hard 100.")
            }
            Self::HumanPolicy => {
                "Only levels and scripts can be tested, not a human; try easy, medium or hard."
            }
            Self::CodeTooLong => {
                "That unfinished code is past the size limit for a script, and was dropped."
            }
            Self::NoTerminal => {
                "The board needs the prompt in a terminal that can move its cursor; try show."
            }
            Self::NoScreen => "The board has no picture of a scripted game; try moves.",
            Self::Internal => {
                "That hit a bug in nimvox, and was abandoned; please report the line that you typed."
            }
        };
        f.write_str(words)
    }
}

macro_rules! refusals_from {
    ($($error:ty => $make:expr,)*) => {$(
        impl From<$error> for Refusal {
            fn from(error: $error) -> Self {
                $make(error)
            }
        }
    )*};
}

refusals_from! {
    NotationError => Self::Notation,
    SolveError => Self::Solve,
    ScriptError => Self::Script,
    StoreError => Self::Store,
    TextError => |error| Self::Arguments(Some(error)),
    MoveError => |error| Self::Move(error, None),
    Fault => |fault| Self::Solve(SolveError::Fault(fault)),
    Halt => |halt| Self::Solve(SolveError::Halt(halt)),
}

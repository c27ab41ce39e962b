//! What a line means.

use std::fmt;

use super::moves::SaidMove;
use crate::game::Rule;

/// It displays as it would be typed.
#[derive(Clone, Debug)]
pub enum Request {
    Move(SaidMove),
    /// By its name in the command table.
    Command(&'static str, Arguments),
    /// Yes or no, to the open question.
    Answer(bool),
    /// It is done only after a yes.
    Offer(Box<Self>, Doubt),
    Courtesy(Courtesy),
}

/// Why a request is only offered.
#[derive(Clone, Debug, PartialEq)]
pub enum Doubt {
    /// The line was a question about it.
    OnlyAsked,
    /// The line means it only without these words.
    StrayWords(String),
    /// The line means it if this word is this number.
    SoundAlike(String, u64),
    /// The line has such words as "1 to 10" for a position.
    Range,
    /// It is the nearest thing to what the line says.
    Nearest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Courtesy {
    Thanks,
    Hello,
    /// A remark that asks for nothing.
    Chat,
    /// The player does not know what to say.
    Lost,
}

/// What the next line may answer.
#[derive(Clone, Debug)]
pub enum Question {
    /// Yes carries this out.
    Confirm(Request),
    /// The rest of a move, which then goes to this command, or else is played.
    RestOfMove {
        half: SaidMove,
        command: Option<&'static str>,
    },
    NameOfSave,
}

#[derive(Clone, Debug)]
pub enum Argument {
    /// One of the command's own words, or a name or a value as it was typed.
    Word(String),
    /// A word that is no name, among arguments that have names: "against", "on" or "random".
    Link(&'static str),
    /// In notation. It may be only a game, or only a rule.
    Position(String),
    Part(u64),
    Number(u64),
    Square(u64, u64),
    BestOf(u64),
    Move(SaidMove),
    /// A path, as it was typed.
    File(String),
}

/// What follows a command's name.
#[derive(Clone, Debug, Default)]
pub struct Arguments {
    pub list: Vec<Argument>,
    /// The position before it was put into notation, if it followed the command's name.
    pub typed_position: String,
}

macro_rules! first {
    ($arguments:expr, $pattern:pat => $value:expr) => {
        $arguments
            .list
            .iter()
            .find_map(|each| if let $pattern = each { Some($value) } else { None })
    };
}

impl Arguments {
    pub fn of(list: Vec<Argument>) -> Self {
        Self { list, typed_position: String::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub fn words(&self) -> Vec<&str> {
        let words = self.list.iter().filter_map(|each| match each {
            Argument::Word(word) => Some(word.as_str()),
            _ => None,
        });
        words.collect()
    }

    pub fn word(&self) -> Option<&str> {
        first!(self, Argument::Word(word) => word.as_str())
    }

    pub fn has(&self, word: &str) -> bool {
        self.words().contains(&word)
    }

    pub fn has_link(&self, word: &str) -> bool {
        self.list.iter().any(|each| matches!(each, Argument::Link(link) if *link == word))
    }

    pub fn position(&self) -> Option<&str> {
        first!(self, Argument::Position(notation) => notation.as_str())
    }

    /// The rule that the position names, and the rest of it. Two different rules both stay in it.
    pub fn rule_and_position(&self) -> (Option<Rule>, String) {
        let words = self.position().unwrap_or_default().split_whitespace();
        let rule = words.clone().find_map(Rule::parse);
        let rest = words.filter(|word| rule.is_none() || Rule::parse(word) != rule);
        (rule, rest.collect::<Vec<_>>().join(" "))
    }

    pub fn part(&self) -> Option<u64> {
        first!(self, Argument::Part(number) => *number)
    }

    pub fn number(&self) -> Option<u64> {
        first!(self, Argument::Number(number) => *number)
    }

    pub fn square(&self) -> Option<(u64, u64)> {
        first!(self, Argument::Square(row, column) => (*row, *column))
    }

    pub fn best_of(&self) -> Option<u64> {
        first!(self, Argument::BestOf(games) => *games)
    }

    pub fn said_move(&self) -> Option<&SaidMove> {
        first!(self, Argument::Move(said) => said)
    }

    pub fn file(&self) -> Option<&str> {
        first!(self, Argument::File(path) => path.as_str())
    }
}

impl Request {
    pub fn command(name: &'static str, arguments: impl IntoIterator<Item = Argument>) -> Self {
        Self::Command(name, Arguments::of(arguments.into_iter().collect()))
    }

    pub fn offered(self, doubt: Doubt) -> Self {
        match self {
            // That says less than any other doubt.
            Self::Offer(..) if doubt == Doubt::Nearest => self,
            Self::Offer(request, _) => Self::Offer(request, doubt),
            request => Self::Offer(Box::new(request), doubt),
        }
    }

    /// Would it only ask for the rest?
    pub fn is_half(&self) -> bool {
        match self {
            Self::Move(said) => said.is_half(),
            Self::Command(_, arguments) => arguments.said_move().is_some_and(SaidMove::is_half),
            _ => false,
        }
    }
}

impl fmt::Display for Argument {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Word(text) | Self::Position(text) => f.write_str(text),
            Self::Link(word) => f.write_str(word),
            Self::Part(number) => write!(f, "part {number}:"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Square(row, column) => write!(f, "{row}.{column}"),
            Self::BestOf(games) => write!(f, "best of {games}"),
            Self::Move(said) => said.fmt(f),
            Self::File(path) => write!(f, "to {path}"),
        }
    }
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Move(said) => said.fmt(f),
            Self::Command(name, arguments) => {
                f.write_str(name)?;
                arguments.list.iter().try_for_each(|argument| write!(f, " {argument}"))
            }
            Self::Answer(is_yes) => f.write_str(if *is_yes { "yes" } else { "no" }),
            Self::Offer(request, _) => write!(f, "{request}?"),
            Self::Courtesy(Courtesy::Thanks) => f.write_str("thank you"),
            Self::Courtesy(Courtesy::Hello) => f.write_str("hello"),
            Self::Courtesy(Courtesy::Chat) => f.write_str("good game"),
            Self::Courtesy(Courtesy::Lost) => f.write_str("I am lost"),
        }
    }
}

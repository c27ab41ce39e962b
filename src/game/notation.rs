//! Positions to text and back.

use std::fmt;

use super::shape::BoardKind;
use super::{CustomGame, HeapGame, MAX_PILES, NotationError, Part, Position, Registry, Rule};
use super::{board, custom, heaps, nim};
use crate::text::{Token, fold, nearest, split_word, tokens};

/// A game's name and parameters, with the text that follows them.
pub(super) enum Head<'a> {
    Family(Family, &'a str),
    Board(BoardKind, &'a str),
}

type HeadParser = fn(&str) -> Result<Head<'_>, NotationError>;

const GAMES: [(&str, HeadParser); 7] = [
    ("nim", nim::head),
    ("grid", board::grid),
    ("cram", board::cram),
    ("kayles", heaps::kayles),
    ("dawson", heaps::dawson),
    ("octal", heaps::octal),
    ("subtract", heaps::subtract),
];

/// Does this word already mean something where a game's name could stand?
pub fn is_reserved(name: &str) -> bool {
    let keywords = ["misere", "normal", "this", "random", "first", "second", "plus", "empty", "on"];
    GAMES.iter().any(|(game, _)| *game == name)
        || keywords.contains(&name)
        || !matches!(tokens(name).first(), Some(Token::Word(_)))
}

/// A game in which one number makes a position, so that it has a sequence of values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Family {
    Nim,
    Heaps(HeapGame),
    Custom(CustomGame),
}

impl Family {
    /// The game at the start of the text, and the rest, folded.
    pub fn parse(text: &str, games: &dyn Registry) -> Result<(Self, String), NotationError> {
        let text = fold(text);
        let (name, _) = split_word(&text);
        match head(&text, games)? {
            Head::Family(family, rest) => Ok((family, rest.into())),
            Head::Board(..) => Err(NotationError::NotHeaps(name.into())),
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Nim => "nim",
            Self::Heaps(game) => game.name(),
            Self::Custom(game) => game.name(),
        }
    }
}

fn head<'a>(text: &'a str, games: &dyn Registry) -> Result<Head<'a>, NotationError> {
    let (name, rest) = split_word(text);
    let name = name.trim_end_matches([',', ':']);
    if name.is_empty() {
        return Err(NotationError::EmptyPart);
    }
    if let Some((_, parse)) = GAMES.iter().find(|(game, _)| *game == name) {
        return parse(rest);
    }
    if let Some(game) = games.find(name) {
        return Ok(Head::Family(Family::Custom(game.map_err(NotationError::Fault)?), rest));
    }
    let custom = games.names();
    let known = GAMES.iter().map(|(game, _)| *game).chain(custom.iter().map(String::as_str));
    let nearest = nearest(name, known.chain(["misere", "normal"])).map(String::from);
    Err(NotationError::UnknownGame { name: name.into(), nearest })
}

/// At least one number, refusing spellings that people could mean in two ways.
pub(super) fn number_list<'a>(game: &str, text: &'a str) -> Result<Vec<Token<'a>>, NotationError> {
    for word in text.split(' ') {
        if word.trim_end_matches('.').contains('.') {
            return Err(NotationError::Fraction(word.into()));
        }
        if word.split(',').skip(1).any(|group| group.len() == 3 && group.starts_with('0')) {
            return Err(NotationError::Thousands);
        }
    }
    let mut words = tokens(text);
    words.retain(|word| *word != Token::Word("and"));
    match words.len() {
        0 => Err(NotationError::NoNumbers(game.into())),
        1..=MAX_PILES => Ok(words),
        _ => Err(NotationError::TooManyPiles),
    }
}

fn parse_part(text: &str, games: &dyn Registry) -> Result<Part, NotationError> {
    let head = match tokens(text)[..] {
        [] | [Token::Word(_), ..] => head(text, games)?,
        [_, Token::Word("/" | "x" | "by"), ..] => Head::Board(BoardKind::Grid, text),
        _ => Head::Family(Family::Nim, text),
    };
    let piles = |name: &str, text: &str| -> Result<Vec<u64>, NotationError> {
        Ok(number_list(name, text)?.into_iter().map(Token::natural).collect::<Result<_, _>>()?)
    };
    Ok(match head {
        Head::Board(kind, rest) => Part::Board(kind, board::parse_shape(rest)?),
        Head::Family(Family::Nim, rest) => Part::Nim(piles("nim", rest)?),
        Head::Family(Family::Heaps(game), rest) => {
            Part::Heaps(game.clone(), piles(game.name(), rest)?)
        }
        Head::Family(Family::Custom(game), rest) => {
            Part::Custom(game.clone(), game.parse_state(rest)?)
        }
    })
}

impl Rule {
    /// The rule that this folded word names.
    pub fn parse(word: &str) -> Option<Self> {
        match word.trim_end_matches([',', ':', '.']) {
            "misere" => Some(Self::Misere),
            "normal" => Some(Self::Normal),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Misere => "misere",
            Self::Normal => "normal",
        }
    }
}

impl Position {
    pub fn parse(text: &str, games: &dyn Registry) -> Result<Self, NotationError> {
        let text = fold(text).replace('+', " + ");
        let mut rule = None;
        let mut words = Vec::new();
        for word in text.trim_end_matches('.').split_whitespace() {
            match Rule::parse(word) {
                Some(named) if rule.is_some_and(|rule| rule != named) => {
                    return Err(NotationError::BothRules);
                }
                Some(named) => rule = Some(named),
                None => words.push(word),
            }
        }
        if words.is_empty() {
            return Err(NotationError::Empty);
        }
        let parts = words.split(|word| matches!(*word, "+" | "plus"));
        let parts = parts.map(|words| parse_part(&words.join(" "), games));
        Self::new(parts.collect::<Result<_, _>>()?, rule)
    }
}

impl Part {
    /// The game as it is written, such as `nim` or `octal 0.16`.
    pub fn name(&self) -> &str {
        match self {
            Self::Nim(_) => "nim",
            Self::Heaps(game, _) => game.name(),
            Self::Board(BoardKind::Grid, _) => "grid",
            Self::Board(BoardKind::Cram, _) => "cram",
            Self::Custom(game, _) => game.name(),
        }
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())?;
        match self {
            Self::Nim(piles) | Self::Heaps(_, piles) => {
                piles.iter().try_for_each(|pile| write!(f, " {pile}"))
            }
            Self::Board(_, shape) => f.write_str(" ").and_then(|()| board::write_shape(f, *shape)),
            Self::Custom(_, state) => custom::write_state(f, state),
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.rule().name())?;
        for (index, part) in self.parts().iter().enumerate() {
            write!(f, "{}{part}", if index == 0 { " " } else { " + " })?;
        }
        Ok(())
    }
}

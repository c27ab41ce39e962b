//! Legal moves: listing them, and reading one against a position.

use std::fmt;

use super::shape::{Shape, Square};
use super::take::{Request, Take};
use super::{CustomGame, Fault, MoveError, Part, Position, State, board, custom, nim};
use crate::text::{Token, fold, tokens};

/// A move within one part, with all that is needed to word it and to take it back.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Take(Take),
    /// A pair is in reading order.
    Remove(Square, Option<Square>),
    Become {
        game: CustomGame,
        from: State,
        to: Vec<State>,
    },
}

impl Step {
    pub fn squares(&self) -> Vec<Square> {
        match *self {
            Self::Remove(first, second) => [first].into_iter().chain(second).collect(),
            _ => Vec::new(),
        }
    }

    /// The board with this step's squares flipped.
    pub fn toggled(&self, shape: Shape) -> Shape {
        let flip = |bits, square| bits ^ shape.bit(square);
        shape.with_bits(self.squares().into_iter().fold(shape.bits(), flip))
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Take(take) => take.fmt(f),
            Self::Remove(first, second) => {
                write!(f, "{}.{}", first.row, first.column)?;
                second.map_or(Ok(()), |square| write!(f, " {}.{}", square.row, square.column))
            }
            Self::Become { to, .. } if to.is_empty() => f.write_str("become nothing"),
            Self::Become { to, .. } => to.iter().enumerate().try_for_each(|(index, state)| {
                f.write_str(if index == 0 { "become" } else { " +" })?;
                custom::write_state(f, state)
            }),
        }
    }
}

/// A move that is legal in the position that it came from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// From 0, and `None` where there is only one part.
    part: Option<usize>,
    step: Step,
}

impl Move {
    /// The index of the part that the move is in.
    pub fn part(&self) -> usize {
        self.part.unwrap_or(0)
    }

    pub fn in_sum(&self) -> bool {
        self.part.is_some()
    }

    pub fn step(&self) -> &Step {
        &self.step
    }

    /// The words that an outside game has for the move.
    pub fn description(&self) -> Result<Option<String>, Fault> {
        match &self.step {
            Step::Become { game, from, to } => game.rules().describe(from, to),
            _ => Ok(None),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(part) = self.part {
            write!(f, "part {}: ", part + 1)?;
        }
        self.step.fmt(f)
    }
}

/// Consecutive moves that can be counted and indexed without being listed.
enum Run {
    One(Step),
    /// Every take from a Nim pile.
    Counts {
        pile: usize,
        has: u64,
    },
    /// Every way to leave `rest` as two heaps, mirror images once.
    Splits {
        pile: usize,
        count: u64,
        rest: u64,
    },
}

impl Run {
    fn len(&self) -> u64 {
        match *self {
            Self::One(_) => 1,
            Self::Counts { has, .. } => has,
            Self::Splits { rest, .. } => rest / 2,
        }
    }

    fn step(&self, index: u64) -> Step {
        let nth = index + 1;
        match *self {
            Self::One(ref step) => step.clone(),
            Self::Counts { pile, has } => Step::Take(Take::end(pile, has, nth)),
            Self::Splits { pile, count, rest } => {
                Step::Take(Take { pile, count, left: nth, beyond: rest - nth })
            }
        }
    }
}

/// The legal moves of a position in their fixed order. There may be more than 2^64.
pub struct Moves<'a> {
    position: &'a Position,
    /// By part; empty for the built-in games.
    custom: Vec<Vec<Step>>,
}

impl Moves<'_> {
    fn runs(&self) -> impl Iterator<Item = (usize, Run)> {
        self.position.parts().iter().enumerate().flat_map(|(index, part)| {
            let runs: Box<dyn Iterator<Item = Run>> = match part {
                Part::Nim(piles) => {
                    Box::new(piles.iter().enumerate().map(|(pile, &has)| Run::Counts { pile, has }))
                }
                Part::Heaps(game, heaps) => {
                    Box::new(heaps.iter().enumerate().flat_map(|(pile, &has)| {
                        let takes =
                            game.rule().takes().iter().take_while(move |(count, _)| *count <= has);
                        takes.flat_map(move |&(count, digit)| {
                            let rest = has - count;
                            let end =
                                if rest == 0 { digit.leaves_none() } else { digit.leaves_one() };
                            let end =
                                end.then(|| Run::One(Step::Take(Take::end(pile, has, count))));
                            end.into_iter().chain(digit.leaves_two().then_some(Run::Splits {
                                pile,
                                count,
                                rest,
                            }))
                        })
                    }))
                }
                Part::Board(kind, shape) => Box::new(board::steps(*kind, *shape).map(Run::One)),
                Part::Custom(..) => Box::new(self.custom[index].iter().cloned().map(Run::One)),
            };
            runs.map(move |run| (index, run))
        })
    }

    pub fn count(&self) -> u128 {
        self.runs().map(|(_, run)| u128::from(run.len())).sum()
    }

    /// The move at this index, from 0.
    pub fn get(&self, mut index: u128) -> Option<Move> {
        for (part, run) in self.runs() {
            match index.checked_sub(run.len().into()) {
                Some(further) => index = further,
                None => return Some(self.position.in_part(part, run.step(index as u64))),
            }
        }
        None
    }

    pub fn iter(&self) -> impl Iterator<Item = Move> {
        self.runs().flat_map(move |(part, run)| {
            (0..run.len()).map(move |index| self.position.in_part(part, run.step(index)))
        })
    }

    /// A few moves that include the smallest take from each pile, and every other kind of move.
    pub fn smallest(&self) -> impl Iterator<Item = Move> {
        let runs = self.runs().filter(|(_, run)| run.len() > 0);
        runs.map(|(part, run)| self.position.in_part(part, run.step(0)))
    }
}

/// Is this line meant as a move, legal or not? `pile 2` alone is a command.
pub fn is_move(line: &str) -> bool {
    let line = fold(line);
    let words = tokens(&line);
    match words[..] {
        [] => false,
        [Token::Word("take" | "remove" | "become" | "part" | "square" | "from"), ..] => true,
        [Token::Word("pile" | "heap" | "row" | "column"), _, _, ..] => true,
        [Token::Word("i" | "please"), Token::Word("take" | "remove"), ..] => true,
        [Token::Word(_), ..] => false,
        // These could be the start of a command's name.
        [_] => !matches!(line.as_str(), "to" | "too" | "for"),
        _ => true,
    }
}

impl Position {
    pub fn moves(&self) -> Result<Moves<'_>, Fault> {
        let mut custom = Vec::new();
        for (index, part) in self.parts().iter().enumerate() {
            if let Part::Custom(game, state) = part {
                custom.resize_with(index, Vec::new);
                custom.push(game.steps(state)?);
            }
        }
        Ok(Moves { position: self, custom })
    }

    /// A step that is legal in one part, as a move of the whole.
    pub fn in_part(&self, part: usize, step: Step) -> Move {
        Move { part: (self.parts().len() > 1).then_some(part), step }
    }

    /// The index of the part that is numbered, which a position of one part does not need.
    pub fn find_part(&self, number: Option<u64>) -> Result<usize, MoveError> {
        let parts = self.parts().len();
        match number {
            None if parts == 1 => Ok(0),
            None => Err(MoveError::WhichPart { parts }),
            Some(part) if (1..=parts as u64).contains(&part) => Ok(part as usize - 1),
            Some(part) => Err(MoveError::NoPart { part, parts }),
        }
    }

    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let text = fold(text);
        let words = tokens(&text);
        let (number, words) = match words[..] {
            [Token::Word("part"), number, ref rest @ ..] => (Some(number.natural()?), rest),
            _ => (None, &words[..]),
        };
        let index = self.find_part(number)?;
        let step = match &self.parts()[index] {
            part @ (Part::Nim(piles) | Part::Heaps(_, piles)) => {
                part.take(Request::parse(words, piles)?)?
            }
            Part::Board(kind, shape) => {
                board::check(*kind, *shape, &board::parse_squares(*shape, words)?)?
            }
            Part::Custom(game, state) => game.parse_step(state, words)?,
        };
        Ok(self.in_part(index, step))
    }

    /// The move that takes from the end of a pile, counted from 1.
    pub fn take(&self, pile: u64, count: u64) -> Result<Move, MoveError> {
        let index = self.find_part(None)?;
        Ok(self.in_part(index, self.parts()[index].take(Request { pile, count, at: None })?))
    }

    /// A move that may have come from another position, as a move of this one.
    pub fn check(&self, other: &Move) -> Result<Move, MoveError> {
        let index = self.find_part(other.part.map(|part| part as u64 + 1))?;
        let step = match (&self.parts()[index], &other.step) {
            (part, Step::Take(take)) => part.take((*take).into())?,
            (Part::Board(kind, shape), Step::Remove(..)) => {
                board::check(*kind, *shape, &other.step.squares())?
            }
            (Part::Custom(game, state), Step::Become { to, .. }) => game.step_to(state, to)?,
            (part, _) => return Err(part.unreadable()),
        };
        Ok(self.in_part(index, step))
    }
}

impl Part {
    fn take(&self, request: Request) -> Result<Step, MoveError> {
        match self {
            Self::Nim(piles) => nim::check(piles, request).map(Step::Take),
            Self::Heaps(game, heaps) => game.check(heaps, request).map(Step::Take),
            _ => Err(self.unreadable()),
        }
    }

    /// The error for a move of another game's kind.
    fn unreadable(&self) -> MoveError {
        match self {
            Self::Nim(_) | Self::Heaps(..) => MoveError::UnreadableTake,
            Self::Board(..) => MoveError::UnreadableSquares,
            Self::Custom(..) => MoveError::UnreadableBecome,
        }
    }
}

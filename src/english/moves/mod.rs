//! A line as a move. Whether it is legal is for the game to say.
//!
//! Notation is read by `game`. Other words are reduced to terms (`terms.rs`), which are read as a
//! take (`take.rs`) or as squares (`squares.rs`). A move on a graph may hold names, and so is read
//! from the words themselves (`vertices.rs`).
//!
//! A scripted game's own words for its moves come
//! before either (`described.rs`), and some of those words after both (`shortened.rs`).

mod described;
mod lettered;
mod options;
mod piles;
mod pins;
mod shortened;
mod squares;
mod take;
mod terms;
mod vertices;

use std::fmt;

pub use lettered::lettered_square;
pub(super) use lettered::terms_in;
pub(super) use piles::one_pile;
pub(super) use squares::{one_line, one_square};
use terms::Term::{self, *};
use terms::extract;
pub(super) use terms::terms;
pub(super) use vertices::one_vertex;
pub use vertices::vertex_label;

use super::sentence::Sentence;
use super::verbs::is_past_tense;
use super::words::{Kind, Word, as_typed, without_thanks};
use crate::game::{self, Move, MoveError, Position, WantedMove, WantedStep};
use crate::text::fold;

/// What the terms of a move come to in one part of a sum.
#[derive(Clone, Debug)]
enum Outcome {
    Whole(WantedStep),
    /// What is known so far, and the question for the rest.
    Half(Vec<Term>, MoveError),
    Refused(MoveError),
}

/// A move as it was said. It displays as it would be typed.
#[derive(Clone, Debug)]
pub struct SaidMove {
    part: Option<u64>,
    outcome: Outcome,
    /// The line, then without its polite words, then in regular spelling, for a script's descriptions to match.
    texts: Vec<String>,
}

impl SaidMove {
    /// The line, if it is a move in notation.
    pub fn in_notation(line: &str, position: &Position) -> Option<Self> {
        let WantedMove { part, step } = WantedMove::parse(line).ok()?;
        let is_placed = part.is_some() || position.parts().len() == 1;
        is_placed.then(|| Self { part, outcome: Outcome::Whole(step), texts: vec![fold(line)] })
    }

    /// Any line. If it is no move, `find` says why.
    pub fn read(line: &str, position: &Position) -> Self {
        Self::in_notation(line, position).unwrap_or_else(|| {
            let sentence = Sentence::read(line);
            let mut said = Self::of(sentence.as_ref().map_or(&[], |read| &read.words), position);
            said.texts[0] = fold(line);
            said
        })
    }

    pub(super) fn of(words: &[Word], position: &Position) -> Self {
        let (part, rest) = part_by_game(without_mover(words), position);
        let (part, outcome) = options::read(without_mover(words), position)
            .or_else(|| vertices::read(part, &rest, position))
            .unwrap_or_else(|| match terms_in(&rest, position) {
                Ok(terms) => read_terms(part, terms, position),
                Err(error) => (None, Outcome::Refused(error)),
            });
        let start = words.iter().take_while(|word| word.is_of("filler")).count();
        let core = without_thanks(&words[start..]);
        let regular: Vec<_> = core.iter().map(|word| word.text.as_str()).collect();
        let mut texts = vec![fold(&as_typed(words)), fold(&as_typed(core)), regular.join(" ")];
        texts.dedup();
        Self { part, outcome, texts }
    }

    /// The index of the part that it is meant for.
    pub fn part_in(&self, position: &Position) -> Option<usize> {
        position.find_part(self.part).ok()
    }

    pub fn is_whole(&self) -> bool {
        matches!(self.outcome, Outcome::Whole(_))
    }

    pub fn is_half(&self) -> bool {
        matches!(self.outcome, Outcome::Half(..))
    }

    /// Did all its words make sense together, even if as half a move or as one that cannot be made?
    pub fn is_understood(&self) -> bool {
        use MoveError::{NotAMove, Number, UnknownWord, UnreadableSquares, UnreadableTake};
        let Outcome::Refused(error) = &self.outcome else { return true };
        !matches!(
            error,
            MoveError::UnreadableOnGraph
                | MoveError::NotInBraces
                | UnknownWord(_)
                | Number(_)
                | NotAMove
                | UnreadableSquares
                | UnreadableTake
        )
    }

    /// The legal move that it means. A scripted game is asked for its moves.
    pub fn find(&self, position: &Position) -> Result<Move, MoveError> {
        self.find_described(position).unwrap_or_else(|| self.find_by_terms(position))
    }

    fn find_by_terms(&self, position: &Position) -> Result<Move, MoveError> {
        match &self.outcome {
            Outcome::Whole(step) => {
                position.find_move(&WantedMove { part: self.part, step: step.clone() })
            }
            Outcome::Half(_, error) | Outcome::Refused(error) => Err(error.clone()),
        }
    }

    /// `None` unless it is in a scripted game's own words.
    pub fn find_described(&self, position: &Position) -> Option<Result<Move, MoveError>> {
        // Words that also make a move in another part of a sum need their part named.
        let is_legal_in = |part: &game::Part| match &self.outcome {
            Outcome::Half(terms, MoveError::WhichPart { .. }) => {
                matches!(in_part(terms, part), Some(Outcome::Whole(step)) if part.find_step(&step).is_ok())
            }
            _ => false,
        };
        let mut others = position.parts().iter().filter(|part| part.script().is_none());
        let is_notation = matches!(self.outcome, Outcome::Whole(WantedStep::Become(_)))
            && self.texts[0].contains("become");
        if !position.has_script() || is_notation || others.any(is_legal_in) {
            return None;
        }
        let is_whole = self.is_whole();
        let in_full = |text: &String| described::find(text, position, is_whole).transpose();
        self.texts.iter().find_map(in_full).or_else(|| self.find_shortened(position))
    }

    /// `None` unless it has some of the words of a scripted move. If it is also a legal take, that
    /// is the move, or else one more that it fits.
    fn find_shortened(&self, position: &Position) -> Option<Result<Move, MoveError>> {
        if self.is_half() && position.parts().iter().any(|part| part.script().is_none()) {
            return None;
        }
        let mut moves = match described::fitting(&self.texts, position) {
            Ok(moves) if moves.is_empty() => return None,
            Ok(moves) => moves,
            Err(error) => return Some(Err(error)),
        };
        // "From which pile?" can be answered in a word, but only suits a game that speaks so.
        let names_a_place = |chosen: &Move| {
            let words = chosen.step().description().unwrap_or_default();
            ["pile", "heap", "row"].iter().any(|place| words.contains(place))
        };
        match self.find_by_terms(position) {
            Ok(take) if moves.contains(&take) => return None,
            Ok(take) => moves.insert(0, take),
            Err(_) if self.is_half() && moves.len() > 1 && names_a_place(&moves[0]) => return None,
            Err(_) => {}
        }
        Some(Move::only(&moves))
    }

    /// The move with the answer to its question, unless the words are no answer.
    pub(super) fn completed(&self, answer: &[Word], position: &Position) -> Option<Self> {
        let Outcome::Half(known, question) = &self.outcome else { return None };
        let answer = without_thanks(answer);
        let said = match answer {
            [word] if let Some(number) = word.sounds_like() => vec![Number(number)],
            _ => terms_in(answer, position).ok()?.into_iter().filter(|term| *term != Is).collect(),
        };
        let labelled = |noun: Term| match said[..] {
            [place] | [place, One] if place.describes() => vec![place, noun],
            [Number(number)] | [Label, Number(number)] => vec![noun, Number(number)],
            _ => said.clone(),
        };
        let rest = match *question {
            MoveError::WhichPile { .. } => [vec![From], labelled(Pile)].concat(),
            MoveError::HowMany { .. } => [vec![Take], said].concat(),
            MoveError::WhichPart { .. } => labelled(Part),
            MoveError::WhichRow => labelled(Row),
            MoveError::WhichColumn => labelled(Column),
            MoveError::WhichOrder(a, b) => match labelled(Pile)[..] {
                [Ordinal(1), Pile] => vec![Number(a), Number(b)],
                [Ordinal(2), Pile] => vec![Number(b), Number(a)],
                [Pile, Number(pile)] if pile == a => vec![Number(a), Number(b)],
                [Pile, Number(pile)] if pile == b => vec![Number(b), Number(a)],
                _ => return None,
            },
            _ => return None,
        };
        let (part, outcome) = read_terms(self.part, [known.clone(), rest].concat(), position);
        let texts = vec![format!("{} {}", self.texts[0], as_typed(answer))];
        // An answer that is read as a second pile, say, completes nothing.
        let is_stuck = matches!(&outcome, Outcome::Half(_, still)
            if std::mem::discriminant(still) == std::mem::discriminant(question));
        Some(Self { part, outcome, texts }).filter(|said| said.is_understood() && !is_stuck)
    }
}

impl fmt::Display for SaidMove {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.outcome {
            Outcome::Whole(step @ (WantedStep::Pairs(_) | WantedStep::Take(_))) => {
                WantedMove { part: self.part, step: step.clone() }.fmt(f)
            }
            _ => f.write_str(self.texts.last().map_or("", String::as_str)),
        }
    }
}

/// A reply names who moved before it says the move: "You took 2", or "Player 1: 2 from 3".
fn without_mover(words: &[Word]) -> &[Word] {
    let length = match words {
        [who, ..] if who.is("you|computer") => 1,
        [player, number, ..] if player.is("player") && number.number().is_some() => 2,
        _ => return words,
    };
    match &words[length..] {
        [colon, rest @ ..] if colon.is(":") => rest,
        rest @ [verb, ..] if is_past_tense(&verb.text) || words[length - 1].marks == ":" => rest,
        _ => words,
    }
}

/// The number of the one part of a sum that passes the test.
fn only_part(position: &Position, test: impl Fn(&game::Part) -> bool) -> Option<u64> {
    let mut found = (1..).zip(position.parts()).filter(|(_, part)| test(part));
    let (number, _) = found.next()?;
    (found.next().is_none() && position.parts().len() > 1).then_some(number)
}

/// The part that is named by its game, as in "take 2 from the Nim pile", and the other words.
fn part_by_game(words: &[Word], position: &Position) -> (Option<u64>, Vec<Word>) {
    let named = |(at, word): (usize, &Word)| {
        Some((at, only_part(position, |part| part.name() == word.text)?))
    };
    match words.iter().enumerate().find_map(named) {
        Some((at, part)) => (Some(part), [&words[..at], &words[at + 1..]].concat()),
        None => (None, words.to_vec()),
    }
}

/// The legal move that a text means, in notation or in words.
pub fn parse_move(text: &str, position: &Position) -> Result<Move, MoveError> {
    let in_words = || {
        position.lay_out();
        SaidMove::read(text, position)
    };
    SaidMove::in_notation(text, position).unwrap_or_else(in_words).find(position)
}

fn in_part(terms: &[Term], part: &game::Part) -> Option<Outcome> {
    match part.appearance().board_size() {
        Some(size) => squares::read(terms, size),
        None if part.appearance().graph().is_some() => vertices::from_terms(terms),
        None if part.as_tree().is_some() => None,
        None => take::read(terms, part),
    }
}

/// The part that the terms name, if it is not known already, and what the rest come to.
fn read_terms(
    part: Option<u64>,
    mut terms: Vec<Term>,
    position: &Position,
) -> (Option<u64>, Outcome) {
    let part = part.or_else(|| {
        extract(&mut terms, |terms| match *terms {
            [In | From, Part, Number(part), ..] | [In | From, Ordinal(part), Part, ..] => {
                Some((3, part))
            }
            [Part, Number(part), ..] | [Ordinal(part), Part, ..] => Some((2, part)),
            _ => None,
        })
    });
    let names_pin = terms.windows(2).any(|pair| matches!(pair, [Stick | Sticks, Number(_)]));
    let part = part.or_else(|| only_part(position, |part| names_pin && part.pins().is_some()));
    let unreadable = |part: &game::Part| match part.appearance().board_size() {
        _ if part.script().is_some() => MoveError::NotAMove,
        _ if part.as_tree().is_some() => MoveError::NotInBraces,
        Some(_) => MoveError::UnreadableSquares,
        None if part.appearance().graph().is_some() => MoveError::UnreadableOnGraph,
        None => MoveError::UnreadableTake,
    };
    let outcome = match position.find_part(part).map(|index| &position.parts()[index]) {
        Ok(part) => in_part(&terms, part).unwrap_or_else(|| Outcome::Refused(unreadable(part))),
        Err(_) if position.parts().iter().all(|part| in_part(&terms, part).is_none()) => {
            Outcome::Refused(MoveError::NotAMove)
        }
        Err(question @ MoveError::WhichPart { .. }) => Outcome::Half(terms, question),
        Err(error) => Outcome::Refused(error),
    };
    (part, outcome)
}

/// Is it meant as a move, even if it is not understood?
pub fn begins_as_move(sentence: &Sentence) -> bool {
    match &sentence.words[..] {
        [first, ..] if first.is_numeric() || first.is("take|remove|become|leave|part|from") => true,
        [first, _, ..] if first.is("took|removed|left|rows|columns|square|split") => true,
        [first, second, _, ..] if first.is("pile|heap|row|column") => second.is_numeric(),
        [first, second, ..] => first.is("i|please") && second.is("take|remove"),
        _ => false,
    }
}

/// Is the sentence about a move: has it two words of those that moves are made of?
pub fn is_about_a_move(sentence: &Sentence) -> bool {
    let all = sentence.words.chunks(1).flat_map(terms).flatten();
    all.filter(|term| matches!(term, Take | Pile | Row | Number(_))).count() > 1
}

/// Could this word be part of what is asked for, as a number or the word "pile" could?
pub fn is_detail(word: &Word) -> bool {
    let names_a_place = |term: &Term| matches!(term, Pile | Row | Column | Part);
    word.kind != Kind::Plain
        || terms(std::slice::from_ref(word)).is_ok_and(|terms| terms.iter().any(names_a_place))
}

/// Do the words hold a verb, or something else that only a move has?
pub fn is_clearly_a_move(words: &[Word], position: &Position) -> bool {
    let is_clear = |term: &Term| term.is_verb() || matches!(term, Point | From);
    terms_in(words, position).is_ok_and(|terms| terms.iter().any(is_clear))
        || position.has_graph() && words.iter().any(vertices::is_graph_verb)
}

//! The words of a move, each reduced to the part that it plays.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::english::vocabulary::{entries, variant};
use crate::english::words::{Kind, Word};
use crate::game::MoveError;
use crate::text::{Token, check_no_ellipsis, tokens};
use Term::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
pub enum Term {
    Number(u64),
    Ordinal(u64),
    /// The word in "the last one".
    One,
    /// The word in "pile number two".
    Label,

    Take,
    /// As `Take`, but a pile that is its object goes whole.
    Remove,
    Empty,
    Leave,
    Reduce,
    Make,
    Split,
    /// Any move: "play", "choose".
    Play,
    /// A move that only a board has: "place", "eat".
    Place,

    Pile,
    Piles,
    Row,
    Column,
    Part,
    Stick,
    Sticks,
    Square,

    All,
    Both,
    Half,
    Remaining,
    Last,
    Middle,
    Largest,
    Smallest,
    /// A pile that is pointed at, and so must be asked for: "that", "the same".
    Vague,
    Top,
    Bottom,
    Left,
    Right,
    Up,
    Down,

    From,
    /// As `From`, but not before a bare number, as "take off two" shows.
    Off,
    In,
    To,
    Into,
    By,
    With,
    At,
    And,
    But,
    Until,
    Is,
    Point,
}

impl Term {
    pub fn is_verb(self) -> bool {
        matches!(self, Take | Remove | Empty | Leave | Reduce | Make | Split | Play | Place)
    }

    /// Can it pick out one pile, row or column, from before the noun?
    pub fn describes(self) -> bool {
        matches!(
            self,
            Ordinal(_) | Last | Middle | Largest | Smallest | Vague | Top | Bottom | Left | Right
        )
    }
}

fn listed(word: &str) -> Option<Term> {
    static TERMS: LazyLock<FxHashMap<&str, Term>> =
        LazyLock::new(|| entries("terms").map(|(word, name)| (word, variant(name))).collect());
    TERMS.get(word).copied()
}

fn term(word: &Word) -> Option<Term> {
    match word.kind {
        Kind::Number(number) => Some(Number(number)),
        Kind::Ordinal(place) => Some(Ordinal(place)),
        Kind::Notation | Kind::Sign => None,
        Kind::Plain if word.is("none|nothing|nought") => Some(Number(0)),
        Kind::Plain if word.is("single") => Some(Number(1)),
        Kind::Plain => listed(&word.text).or(word.is_of("stick").then_some(Sticks)),
    }
}

/// The terms of such a word as `2.3`, `3,4`, `pile2` or `3-stick`.
fn in_notation(word: &Word) -> Result<Vec<Term>, MoveError> {
    let text = word.text.trim_end_matches('!');
    let is_hyphen =
        |token: &Token| *token == Token::Word("-") && text.ends_with(char::is_alphabetic);
    let term = |token: Token| match token {
        Token::Word(piece) if !piece.contains("..") => {
            listed(piece).ok_or_else(|| MoveError::UnknownWord(piece.into()))
        }
        number => Ok(Number(number.natural()?)),
    };
    let pieces = tokens(text).into_iter().filter(|token| !is_hyphen(token));
    let mut found = pieces.map(term).collect::<Result<Vec<_>, _>>()?;
    if matches!(found[..], [Number(_), Number(_)]) && text.contains(['.', ':']) {
        found.insert(1, Point);
    }
    Ok(found)
}

/// Does the move need a number where a word such as "to" or "for" stands? `found` has the terms
/// before it, and `rest` begins with the word.
fn needs_number(found: &[Term], before: Option<&Word>, rest: &[Word]) -> bool {
    let next = rest.get(1);
    let next_term = next.and_then(term);
    let is_adjacent =
        before.is_some_and(|word| term(word).is_some() || word.is("away|to|only|just"));
    match (found, rest) {
        // It is one of a bare pair.
        ([], [_, next]) => before.is_none() && next.number().or(next.sounds_like()).is_some(),
        ([Number(_)], [_]) => {
            is_adjacent || before.is_some_and(|word| word.sounds_like().is_some())
        }
        _ if next.is_some_and(|next| next.is("me|us|now|the|my|a|an") || next.is_numeric()) => {
            false
        }
        ([.., Number(_) | All], _) => false,
        _ if matches!(next_term, Some(Stick | Sticks | From | Point)) => true,
        _ if !is_adjacent => false,
        ([.., before, Pile | Row | Column], _) if before.describes() => false,
        ([.., Pile | Row | Column | Part | Label | Point | But | By | To | At], _) => true,
        ([.., Take | Remove | Leave | Play | And], _) => !next_term.is_some_and(Term::is_verb),
        ([.., Stick | Sticks], _) => {
            before.is_some_and(|word| word.is("pin|pins")) && !next_term.is_some_and(Term::is_verb)
        }
        _ => false,
    }
}

/// Do the words begin with a number that counts nothing after it?
fn is_bare_number(words: &[Word]) -> bool {
    let is_counted = |word| matches!(term(word), Some(Pile | Piles | Row | Stick | Sticks));
    words.first().is_some_and(|first| first.number().is_some())
        && !words.get(1).is_some_and(is_counted)
}

/// The error names the first word that has no place in a move.
pub fn terms(words: &[Word]) -> Result<Vec<Term>, MoveError> {
    let mut found = Vec::new();
    for (at, word) in words.iter().enumerate() {
        let (before, rest) = (at.checked_sub(1).map(|at| &words[at]), &words[at..]);
        let next = rest[1..].iter().find(|next| !next.is("the|its|just|only|a|my"));
        let next_term = next.and_then(term);
        let has_pile = found.iter().any(|term| matches!(term, Pile | Row | One));
        let unknown = || Err(MoveError::UnknownWord(word.name()));
        match (word.text.as_str(), word.sounds_like()) {
            (_, Some(number)) if needs_number(&found, before, rest) => found.push(Number(number)),
            ("to", _) if found.is_empty() && next_term == Some(Pile) => {}
            ("of", _) if found.last() == Some(&Off) => {}
            // "Take each from pile one" counts nothing, as "take both" does.
            ("each", _) if found.last() == Some(&Take) && next_term == Some(From) => {
                return unknown();
            }
            // Someone else's move is not ours to make.
            ("you" | "your", _) => return unknown(),
            // "Take to three" names nothing that could be brought to three.
            ("to", _) if before.is_some_and(|verb| term(verb) == Some(Take)) => return unknown(),
            ("to", _) if next.is_some_and(|next| next.is("have|be")) && has_pile => {
                found.push(Until)
            }
            ("to", _) if next_term.is_some_and(Term::is_verb) => {}
            ("to", _)
                if next_term.is_some()
                    || next.is_some_and(|w| w.is_numeric() || w.sounds_like().is_some()) =>
            {
                found.push(To);
            }
            ("a" | "another", _) if next_term == Some(Stick) => found.push(Number(1)),
            ("that" | "this", _) if next_term == Some(Pile) => found.push(Vague),
            ("go", _) if next.is_some_and(|next| next.is("with|for")) => found.push(Play),
            ("with", _) if found.last() == Some(&Play) => {}
            ("make", _) if next_term == Some(Play) => {}
            ("left", _) if before.is_some_and(|word| word.is("i|we")) => found.push(Leave),
            ("lose", _) if found.is_empty() && before.is_none() => found.push(Take),
            // "From the seven" , "the seven down to two" and "make the seven a six" name a pile by its size.
            ("the", _)
                if is_bare_number(&rest[1..])
                    && (matches!(found.last(), Some(From | Off))
                        || rest.get(2).is_some_and(|after| after.is("down|to|into|a"))
                            && rest.len() > 3) =>
            {
                found.extend([Pile, With]);
            }
            ("change" | "turn", _) if found.is_empty() && rest.iter().any(|w| w.is("to|into")) => {
                found.push(Reduce)
            }
            ("into", _) if found.first() == Some(&Reduce) => found.push(To),
            ("drop", _) if matches!(next_term, Some(Stick | Sticks)) => found.push(Take),
            ("trim" | "cut", _) if rest.get(2).is_some_and(|w| w.is("off")) => found.push(Take),
            ("lose" | "loses", _) if has_pile || found.ends_with(&[Both, Piles]) => {
                found.push(Take)
            }
            ("goes", _) if !found.is_empty() => found.push(Place),
            ("break", _) if next_term == Some(Off) => found.push(Take),
            ("say", _) if before.is_some_and(|word| word.is("us|will")) => found.push(Play),
            ("drop", _) if next_term == Some(Square) => found.push(Place),
            ("of", _) if next.is_some_and(|next| next.is("it|them")) => {}
            ("have", _) if has_pile && !before.is_some_and(|word| word.is("i|will|me")) => {
                found.push(With)
            }
            ("so", _) if found.iter().any(|term| term.is_verb()) => found.push(Until),
            ("of", _) if found.last() == Some(&Pile) => found.push(With),
            ("lower", _) if matches!(next_term, Some(Left | Right)) => found.push(Bottom),
            ("too", _) if rest.len() == 1 => {}
            _ if word.kind == Kind::Notation => found.extend(in_notation(word)?),
            _ => match term(word) {
                Some(term) => found.push(term),
                None if word.is_of("filler") || word.is_of("idle") => {}
                None => {
                    return check_no_ellipsis(&word.text)
                        .map_or_else(|e| Err(e.into()), |()| unknown());
                }
            },
        }
    }
    Ok(found)
}

/// Takes out the first run of terms that `read` accepts. It is given the terms from each place
/// on, and gives the run's length and its meaning.
pub fn extract<T>(
    terms: &mut Vec<Term>,
    read: impl Fn(&[Term]) -> Option<(usize, T)>,
) -> Option<T> {
    let (at, (length, meaning)) =
        (0..terms.len()).find_map(|at| Some((at, read(&terms[at..])?)))?;
    terms.drain(at..at + length);
    Some(meaning)
}

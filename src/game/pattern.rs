//! Positions with letters in place of numbers, such as `wythoff 10 n` or `cram mxn`.
//!
//! The letters are filled in as text, which is then read as any position is, so every family has them.

use std::fmt::{self, Write};

use super::error::{LetterError, NotationError};
use super::heap_code::code_family;
use super::notation::HeapSeries;
use super::position::Position;
use super::rule::Rule;
use super::scripted_rules::Registry;

/// A letter, and the numbers that it stands for in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LetterRange {
    pub letter: char,
    pub first: u64,
    pub last: u64,
}

/// A letter is given by its place among the ranges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Symbol {
    Fixed(char),
    Number(usize),
    /// A board's rows or columns.
    Side(usize),
    /// One digit of a code or of a board's row.
    Digit {
        letter: usize,
        radix: u32,
    },
}

impl Symbol {
    fn letter(self) -> Option<usize> {
        match self {
            Self::Fixed(_) => None,
            Self::Number(letter) | Self::Side(letter) | Self::Digit { letter, .. } => Some(letter),
        }
    }
}

#[derive(Clone, Debug)]
pub struct PositionPattern {
    text: String,
    ranges: Vec<LetterRange>,
    /// The parts of the sum.
    parts: Vec<Vec<Symbol>>,
}

fn is_mark(c: char) -> bool {
    !c.is_alphanumeric() && c != '_'
}

/// Finds some letters in notation.
struct Letters(Vec<char>);

impl Letters {
    fn place(&self, c: char) -> Option<usize> {
        self.0.iter().position(|&letter| letter == c)
    }

    fn is_numeric(&self, text: &str) -> bool {
        !text.is_empty() && text.chars().all(|c| c.is_ascii_digit() || self.0.contains(&c))
    }

    fn is_one_number(&self, text: &str) -> bool {
        self.is_numeric(text) && (text.len() == 1 || !text.contains(&self.0[..]))
    }

    fn replace(&self, text: &str, symbol: impl Fn(usize) -> Symbol) -> Vec<Symbol> {
        text.chars().map(|c| self.place(c).map_or(Symbol::Fixed(c), &symbol)).collect()
    }

    /// `n + 1` would be read as a sum with a Nim pile, which its writer hardly meant.
    fn check_no_addition(&self, text: &str) -> Result<(), LetterError> {
        let ends_number = |c: char| is_mark(c) || c == 'x' && self.place(c).is_none();
        for (at, _) in text.match_indices('+') {
            let left = text[..at].trim_end().rsplit(ends_number).next().unwrap_or_default();
            let right = text[at + 1..].trim_start().split(is_mark).next().unwrap_or_default();
            let both = format!("{left}+{right}");
            if self.is_numeric(left) && self.is_numeric(right) && both.contains(&self.0[..]) {
                return Err(LetterError::Arithmetic(both));
            }
        }
        Ok(())
    }

    /// What stands between two marks: a number, a size or a name.
    fn in_term(&self, term: &str) -> Result<Vec<Symbol>, LetterError> {
        let mut sizes = term.match_indices('x').map(|(at, _)| [&term[..at], &term[at + 1..]]);
        if let Some(sides) = sizes.find(|sides| sides.iter().all(|side| self.is_one_number(side))) {
            Ok(sides.map(|side| self.replace(side, Symbol::Side)).join(&Symbol::Fixed('x')))
        } else if self.is_one_number(term) {
            Ok(self.replace(term, Symbol::Number))
        } else if self.is_numeric(term) {
            Err(LetterError::Arithmetic(term.into()))
        } else {
            Ok(term.chars().map(Symbol::Fixed).collect())
        }
    }

    /// A code, or a board's rows, if the word is one.
    fn in_digits(&self, word: &str, radix: u32) -> Option<Vec<Symbol>> {
        let symbol = |c: char| match c.is_digit(radix) || ".![]/".contains(c) {
            true => Some(Symbol::Fixed(c)),
            false => self.place(c).map(|letter| Symbol::Digit { letter, radix }),
        };
        let mut symbols: Vec<_> = word.chars().map(symbol).collect::<Option<_>>()?;
        // Alone after the point of an octal code, a letter is all of its digits.
        if let [.., Symbol::Fixed('.'), last] = &mut symbols[..]
            && let Symbol::Digit { letter, radix: 10 } = *last
        {
            *last = Symbol::Number(letter);
        }
        word.contains(['.', '/']).then_some(symbols)
    }

    fn in_part(&self, text: &str) -> Result<Vec<Symbol>, LetterError> {
        let mut words: Vec<_> = text.split_whitespace().collect();
        // As in a sequence of heaps, a code needs no name.
        let family = words.first().and_then(|code| code_family(&code.replace(&self.0[..], "0")));
        words.splice(..0, family);
        let (mut symbols, mut radix) = (Vec::new(), 10);
        for word in words {
            if let Some(digits) = self.in_digits(word, radix) {
                symbols.extend(digits);
            } else {
                for marked in word.split_inclusive(is_mark) {
                    let term = marked.trim_end_matches(is_mark);
                    symbols.extend(self.in_term(term)?);
                    symbols.extend(marked[term.len()..].chars().map(Symbol::Fixed));
                }
            }
            symbols.push(Symbol::Fixed(' '));
            radix = if word == "hex" { 16 } else { 10 };
        }
        symbols.pop();
        Ok(symbols)
    }
}

fn is_empty_board(part: &[Symbol], values: &[u64]) -> bool {
    part.iter().any(|symbol| matches!(symbol, Symbol::Side(letter) if values[*letter] == 0))
}

impl PositionPattern {
    /// From folded text that names no rule. There must be `count` letters.
    pub fn parse(text: &str, ranges: &[LetterRange], count: usize) -> Result<Self, NotationError> {
        if ranges.len() != count {
            return Err(LetterError::Count(count).into());
        }
        if text.split(' ').any(|word| Rule::parse(word).is_some()) {
            return Err(NotationError::BothRules);
        }
        let letters = Letters(ranges.iter().map(|range| range.letter).collect());
        let text =
            if letters.place('x').is_some() { text.into() } else { text.replace(" x ", "x") };
        letters.check_no_addition(&text)?;
        let parts = text.split('+').map(|part| letters.in_part(part));
        let parts: Vec<_> = parts.collect::<Result<_, _>>()?;
        for (place, &range) in ranges.iter().enumerate() {
            if letters.place(range.letter) != Some(place) {
                return Err(LetterError::Twice(range.letter).into());
            } else if !parts.iter().flatten().any(|symbol| symbol.letter() == Some(place)) {
                return Err(LetterError::Unused(range.letter).into());
            } else if range.first > range.last {
                return Err(LetterError::Backwards(range.first, range.last).into());
            }
        }
        Ok(Self { text, ranges: ranges.into(), parts })
    }

    pub fn ranges(&self) -> &[LetterRange] {
        &self.ranges
    }

    /// The game, if the pattern is one heap of it and no more, as `kayles n` is.
    pub(super) fn heaps(&self, games: &dyn Registry) -> Option<HeapSeries> {
        let [part] = &self.parts[..] else { return None };
        let [game @ .., Symbol::Fixed(' '), Symbol::Number(_)] = &part[..] else { return None };
        let fixed = |symbol: &Symbol| if let Symbol::Fixed(c) = symbol { Some(*c) } else { None };
        let game: String = game.iter().map(fixed).collect::<Option<_>>()?;
        let (series, rest) = HeapSeries::parse(&game, games).ok()?;
        rest.is_empty().then_some(series)
    }

    /// Do these values leave nothing but boards with no rows or no columns?
    pub(super) fn has_only_empty_boards(&self, values: &[u64]) -> bool {
        self.parts.iter().all(|part| is_empty_board(part, values))
    }

    /// A board with no rows or no columns is a finished game.
    fn filled_in(&self, values: &[u64], rule: Option<Rule>) -> Result<String, LetterError> {
        let mut text = String::from(rule.map_or("", Rule::name));
        for (index, part) in self.parts.iter().enumerate() {
            text.push_str(if index == 0 { " " } else { " + " });
            if is_empty_board(part, values) {
                text.push_str("nim 0");
                continue;
            }
            for &symbol in part {
                match symbol {
                    Symbol::Fixed(c) => text.push(c),
                    Symbol::Number(letter) | Symbol::Side(letter) => {
                        _ = write!(text, "{}", values[letter]);
                    }
                    Symbol::Digit { letter, radix } => {
                        let value = u32::try_from(values[letter]).ok();
                        let digit = value.and_then(|value| char::from_digit(value, radix));
                        text.push(digit.ok_or(LetterError::NotADigit)?);
                    }
                }
            }
        }
        Ok(text)
    }

    /// The position for a value of each letter, under this rule or else its usual one.
    pub fn position(
        &self,
        values: &[u64],
        rule: Option<Rule>,
        games: &dyn Registry,
    ) -> Result<Position, NotationError> {
        let text = self.filled_in(values, rule).map_err(NotationError::from);
        text.and_then(|text| Position::parse(&text, games)).map_err(|cause| match cause {
            NotationError::Fault(_) | NotationError::UnknownGame { .. } => cause,
            _ => {
                let letters = self.ranges.iter().map(|range| range.letter);
                LetterError::At(letters.zip(values.iter().copied()).collect(), cause.into()).into()
            }
        })
    }
}

impl fmt::Display for PositionPattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

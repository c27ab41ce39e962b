//! One group of a phrase, and the places in a sentence where it is met.

use super::slots::Slot;
use crate::english::context::Context;
use crate::english::request::Argument;
use crate::english::vocabulary::{list, variant};
use crate::english::words::Word;

/// Some of a sentence's words, as a bit for each, with the values of the slots among them.
#[derive(Clone, Default)]
pub struct Taken {
    pub words: u64,
    /// Each with its first word.
    pub values: Vec<(Slot, usize, Argument)>,
}

impl Taken {
    pub fn and(&self, other: &Self) -> Self {
        let values = [&self.values[..], &other.values[..]].concat();
        Self { words: self.words | other.words, values }
    }

    /// The word after the last.
    fn end(&self) -> usize {
        (u64::BITS - self.words.leading_zeros()) as usize
    }
}

enum Piece {
    Word(&'static str),
    List(Group),
    Slot(Slot),
}

/// Any one of its entries, each of which is some pieces in order.
pub struct Group(Vec<Vec<Piece>>);

impl Group {
    pub fn parse(text: &'static str) -> Self {
        Self::of(text.split('|'))
    }

    fn of(entries: impl Iterator<Item = &'static str>) -> Self {
        let piece = |text: &'static str| match (
            text.as_bytes()[0],
            text.trim_matches(['<', '>', '{', '}']),
        ) {
            (b'<', name) => Piece::List(Self::of(list(name).iter().copied())),
            (b'{', name) => Piece::Slot(variant(name)),
            _ => Piece::Word(text),
        };
        Self(entries.map(|entry| entry.split('_').map(piece).collect()).collect())
    }

    pub fn places(&self, words: &[Word], context: &Context) -> Vec<Taken> {
        (0..words.len()).flat_map(|at| self.starting_at(at, words, context)).collect()
    }

    fn starting_at(&self, at: usize, words: &[Word], context: &Context) -> Vec<Taken> {
        let Some(word) = words.get(at) else { return Vec::new() };
        let may_start = |entry: &&Vec<Piece>| !matches!(entry[0], Piece::Word(w) if w != word.text);
        self.0.iter().filter(may_start).flat_map(|entry| met(entry, at, words, context)).collect()
    }
}

/// Each way in which these pieces are met from this word on. Links may stand between them.
fn met(pieces: &[Piece], at: usize, words: &[Word], context: &Context) -> Vec<Taken> {
    let Some((first, rest)) = pieces.split_first() else { return vec![Taken::default()] };
    let taken = |length: usize, values| Taken { words: ((1 << length) - 1) << at, values };
    let starts = match first {
        Piece::List(group) => group.starting_at(at, words, context),
        Piece::Word(text) => Vec::from_iter(
            words.get(at).filter(|word| word.text == *text).map(|_| taken(1, vec![])),
        ),
        &Piece::Slot(slot) => {
            let read = slot.read(words, at, context).into_iter();
            read.map(|(length, value)| taken(length, vec![(slot, at, value)])).collect()
        }
    };
    let mut found = Vec::new();
    for start in starts {
        let end = start.end();
        let links =
            words[end..].iter().take_while(|word| !rest.is_empty() && word.is_of("link")).count();
        let ends = (end..=end + links).flat_map(|next| met(rest, next, words, context));
        found.extend(ends.map(|taken| start.and(&taken)));
    }
    found
}

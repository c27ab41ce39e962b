//! Moves that take from a pile, as Nim and the heap games share them.

use std::fmt;

use super::error::MoveError;
use super::family::{StepKind, total};
use super::heap_rule::Cut;
use crate::text::{Token, ordinal};

/// A legal take. `left` stays in the pile, and what is split off goes after the last pile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Take {
    /// From 0.
    pub pile: usize,
    pub count: u64,
    pub left: u64,
    /// The sizes of up to two new piles, then zeros.
    split_off: [u64; 2],
}

impl Take {
    /// A take from the end of a pile that holds `has`.
    pub fn end(pile: usize, has: u64, count: u64) -> Self {
        Self { pile, count, left: has - count, split_off: [0; 2] }
    }

    /// A take from anywhere in a pile.
    pub fn cut(pile: usize, Cut { count, leaves: [left, split_off @ ..] }: Cut) -> Self {
        Self { pile, count, left, split_off }
    }

    pub(super) fn as_cut(self) -> Cut {
        Cut { count: self.count, leaves: [self.left, self.split_off[0], self.split_off[1]] }
    }

    /// Where the take starts and where the second new pile does, counting the pile's tokens from 1.
    fn place(self) -> Place {
        match self.split_off {
            [0, _] => Place::End,
            [_, 0] => Place::At(self.left + 1),
            [middle, _] => Place::AtAndCut(self.left + 1, self.left + self.count + middle + 1),
        }
    }

    pub fn splits(self) -> bool {
        self.split_off[0] > 0
    }

    pub fn new_piles(self) -> impl Iterator<Item = u64> + Clone {
        self.split_off.into_iter().filter(|&size| size > 0)
    }

    /// What stays in the pile, then each new pile.
    pub fn leaves(self) -> impl Iterator<Item = u64> + Clone {
        [self.left].into_iter().chain(self.new_piles())
    }

    pub(super) fn apply(self, piles: &mut Vec<u64>) {
        piles[self.pile] = self.left;
        piles.extend(self.new_piles());
    }

    pub(super) fn revert(self, piles: &mut Vec<u64>) {
        piles[self.pile] = self.count + self.leaves().sum::<u64>();
        piles.truncate(piles.len() - self.new_piles().count());
    }
}

impl StepKind for Take {
    const EXPECTED: MoveError = MoveError::UnreadableTake;

    fn taken_and_left(&self) -> (i128, u64) {
        (self.count.into(), self.leaves().sum())
    }

    /// A run of Nim's takes more and more. The heap games follow their own runs.
    fn along_run(&self, index: u128) -> Self {
        Self { count: self.count + index as u64, left: self.left - index as u64, ..*self }
    }
}

impl fmt::Display for Take {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.pile + 1, self.count)?;
        match self.place() {
            Place::At(start) => write!(f, " at {start}"),
            Place::AtAndCut(start, cut) => write!(f, " at {start} and {cut}"),
            Place::End | Place::Leaving(_) => Ok(()),
        }
    }
}

/// Where in its pile a take is. Tokens count from 1.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    End,
    /// It starts at this token.
    At(u64),
    /// It starts at the first of these tokens, and the pile is also split before the second.
    AtAndCut(u64, u64),
    /// It splits the pile into these two or three heaps, then zeros.
    Leaving([u64; 3]),
}

/// A take as someone asked for it, counting from 1. It may not be legal.
#[derive(Clone, Copy)]
pub(super) struct Request {
    pub pile: u64,
    pub count: u64,
    pub place: Place,
}

impl From<Take> for Request {
    fn from(take: Take) -> Self {
        Self { pile: take.pile as u64 + 1, count: take.count, place: take.place() }
    }
}

/// The words before "into", and the heaps that are named after it.
fn split_at_into<'a, 'b>(
    words: &'a [Token<'b>],
) -> Result<(&'a [Token<'b>], Option<[u64; 3]>), MoveError> {
    let Some(into) = words.iter().position(|&word| word == Token::Word("into")) else {
        return Ok((words, None));
    };
    let is_filler = |word: &&Token| {
        matches!(word, Token::Word("and" | "piles" | "heaps" | "of" | "sticks" | "please"))
    };
    let heaps = words[into + 1..].iter().filter(|word| !is_filler(word));
    let leaves = match heaps.map(|heap| heap.natural()).collect::<Result<Vec<_>, _>>()?[..] {
        ref heaps if heaps.contains(&0) => return Err(MoveError::UnreadableSplit),
        [first, second] => [first, second, 0],
        [first, second, third] => [first, second, third],
        _ => return Err(MoveError::UnreadableSplit),
    };
    Ok((&words[..into], Some(leaves)))
}

/// The index and size of a pile that is not empty.
fn find_pile(piles: &[u64], pile: u64) -> Result<(usize, u64), MoveError> {
    let index = usize::try_from(pile).ok().and_then(|pile| pile.checked_sub(1));
    match index.and_then(|index| Some((index, *piles.get(index)?))) {
        None => Err(MoveError::NoPile { pile, piles: piles.len() }),
        Some((_, 0)) => Err(MoveError::EmptyPile { pile }),
        Some(found) => Ok(found),
    }
}

/// The number of the pile that is not empty, if there is just one.
pub(super) fn only_pile(piles: &[u64]) -> Option<u64> {
    let mut live = (1..).zip(piles).filter(|(_, has)| **has > 0).map(|(pile, _)| pile);
    live.next().filter(|_| live.next().is_none())
}

/// "A stick from the second pile" as "1 stick from the pile 2".
fn plain_order<'a>(words: &[Token<'a>]) -> Vec<Token<'a>> {
    let mut words = words.to_vec();
    for at in 1..words.len() {
        match (words[at - 1], words[at]) {
            (Token::Word("a"), Token::Word("stick" | "token")) => words[at - 1] = Token::Number(1),
            (Token::Word(word), pile @ Token::Word("pile" | "heap")) => {
                if let Some(number) = ordinal(word) {
                    (words[at - 1], words[at]) = (pile, Token::Number(number));
                }
            }
            _ => {}
        }
    }
    words
}

impl Request {
    /// The index and size of the pile, if it holds enough.
    pub fn locate(self, piles: &[u64]) -> Result<(usize, u64), MoveError> {
        let Self { pile, count, .. } = self;
        match find_pile(piles, pile)? {
            (_, has) if count > has => Err(MoveError::TooMany { pile, count, has }),
            found => Ok(found),
        }
    }

    /// What the take leaves of a pile that holds `has`, which is at least its count.
    pub fn cut(self, has: u64) -> Result<Cut, MoveError> {
        let Self { pile, count, place } = self;
        let rest = has - count;
        let before = |start: u64| {
            let before = start.checked_sub(1).filter(|&before| before <= rest);
            before.ok_or(MoveError::BadStart { pile, count, last: rest + 1 })
        };
        let leaves = match place {
            Place::End => [rest, 0, 0],
            Place::At(start) => [before(start)?, rest - before(start)?, 0],
            Place::AtAndCut(start, cut) => match (before(start)?, cut.saturating_sub(1)) {
                (left, kept) if 0 < kept && kept < left => [kept, left - kept, rest - left],
                (left, kept) if left + count < kept && kept < has => {
                    [left, kept - left - count, has - kept]
                }
                _ => return Err(MoveError::BadCut { pile, cut }),
            },
            Place::Leaving(leaves) if total(&leaves) == rest.into() => leaves,
            Place::Leaving(_) => return Err(MoveError::WrongTotal { pile, rest }),
        };
        Ok(Cut::new(count, leaves))
    }

    /// "Split 9 into 6 and 2" takes 1 from a pile of 9, unless pile number 9 holds 8.
    fn by_sizes(size: u64, leaves: [u64; 3], piles: &[u64]) -> Option<Self> {
        let kept = u64::try_from(total(&leaves)).ok().filter(|&kept| kept < size)?;
        let pile = piles.iter().position(|&has| has == size)? as u64 + 1;
        let is_a_number = find_pile(piles, size).is_ok_and(|(_, has)| has == kept);
        (!is_a_number).then_some(Self { pile, count: size - kept, place: Place::Leaving(leaves) })
    }

    /// A number belongs to the word before it. Bare numbers are the pile, then the count.
    pub fn parse(words: &[Token], piles: &[u64]) -> Result<Self, MoveError> {
        const PILE: usize = 0;
        const COUNT: usize = 1;
        const AT: usize = 2;
        const CUT: usize = 3;
        let mut slots = [None; 4];
        let mut bare = Vec::new();
        let (mut label, mut all) = (None, false);
        let (words, leaves) = split_at_into(words)?;
        let words = &plain_order(words);
        let only_splits = words.first() == Some(&Token::Word("split"));
        for (index, &word) in words.iter().enumerate() {
            match word {
                // "The pile of 3" gives a size, which only a sentence can.
                Token::Word("of")
                    if matches!(words[..index], [.., Token::Word("pile" | "heap")]) =>
                {
                    return Err(MoveError::UnreadableTake);
                }
                Token::Word("pile" | "heap" | "from") => label = Some(PILE),
                Token::Word("take" | "remove") => label = Some(COUNT),
                Token::Word("at") => label = Some(if slots[AT].is_some() { CUT } else { AT }),
                Token::Word("and") if matches!(words[..index], [.., Token::Word("at"), _]) => {
                    label = Some(CUT);
                }
                Token::Word("split" | "splitting" | "it") if only_splits || leaves.is_some() => {}
                Token::Word("all" | "everything") => (label, all) = (None, true),
                Token::Word(
                    "point" | "dot" | "comma" | "colon" | "period" | "stick" | "sticks" | "token"
                    | "tokens" | "the" | "number" | "and" | "starting" | "please" | "i" | "of"
                    | "out",
                ) => {}
                Token::Word("both") if label == Some(PILE) => return Err(MoveError::SeveralPiles),
                Token::Word(word) => return Err(MoveError::UnknownWord(word.into())),
                number => {
                    let counted = matches!(
                        words.get(index + 1),
                        Some(Token::Word("stick" | "sticks" | "token" | "tokens"))
                    );
                    match label.take().or(counted.then_some(COUNT)) {
                        Some(slot) if slots[slot].is_none() => {
                            slots[slot] = Some(number.natural()?)
                        }
                        Some(_) => return Err(MoveError::UnreadableTake),
                        None => bare.push(number.natural()?),
                    }
                }
            }
        }
        if let (true, [None, None, None, None], &[size], Some(leaves)) =
            (only_splits && !all, slots, &bare[..], leaves)
            && let Some(request) = Self::by_sizes(size, leaves, piles)
        {
            return Ok(request);
        }
        let (pile, count) = match (slots[PILE], slots[COUNT], &bare[..]) {
            (pile, count, []) => (pile, count),
            (None, None, &[pile]) => (Some(pile), None),
            (None, None, &[pile, count]) | (Some(pile), None, &[count]) => {
                (Some(pile), Some(count))
            }
            (None, Some(first), &[second]) => return Err(MoveError::WhichOrder(first, second)),
            _ => return Err(MoveError::UnreadableTake),
        };
        let pile = pile.or(only_pile(piles)).ok_or(MoveError::WhichPile { count })?;
        let (_, has) = find_pile(piles, pile)?;
        let place = match (slots[AT], slots[CUT], leaves) {
            (None, None, None) if !only_splits => Place::End,
            (Some(start), None, None) => Place::At(start),
            (Some(start), Some(cut), None) => Place::AtAndCut(start, cut),
            (None, None, Some(leaves)) => Place::Leaving(leaves),
            _ => return Err(MoveError::UnreadableSplit),
        };
        let count = match (count.or(only_splits.then_some(0)), all) {
            (Some(count), false) => count,
            (None, true) => has,
            (None, false) => return Err(MoveError::HowMany { pile }),
            (Some(_), true) => return Err(MoveError::UnreadableTake),
        };
        Ok(Self { pile, count, place })
    }
}

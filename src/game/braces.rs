//! The notation of stars and braces: `*3` is a Nim pile, and `{*2, *3}` a game with those options.

use std::fmt;
use std::sync::Arc;

use super::error::{NotationError, TreeError};
use super::uncompared::Uncompared;
use crate::text::number;

/// How many braces may be open at once. Reading and dropping a tree recurse this deep.
pub const MAX_TREE_DEPTH: usize = 100;
/// The most characters in one tree, as it is written back.
pub const MAX_TREE_TEXT: usize = 20_000;
/// The largest pile inside braces, where the solver goes through its moves one by one.
pub const MAX_TREE_PILE: u64 = 1000;

/// It has at least one option. Trees that differ only in the order of their options are equal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GameTree {
    text: Arc<str>,
    /// The most moves that it can last.
    pub(super) length: i64,
    options: Uncompared<Arc<[TermSum]>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum SumTerm {
    Pile(u64),
    Tree(GameTree),
}

/// One option: at least one term, with the piles first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TermSum(Vec<SumTerm>);

impl SumTerm {
    fn length(&self) -> u64 {
        match self {
            Self::Pile(size) => *size,
            Self::Tree(tree) => tree.length.unsigned_abs(),
        }
    }

    /// Piles by their size, and then trees by their length.
    fn rank(&self) -> (bool, u64, &str) {
        match self {
            Self::Pile(size) => (false, *size, ""),
            Self::Tree(tree) => (true, self.length(), &tree.text),
        }
    }
}

impl TermSum {
    /// Does this folded text begin as a sum of terms does?
    pub fn begins(text: &str) -> bool {
        text.starts_with(['*', '{'])
    }

    /// Reads folded text such as `*2 + {*2, *3}`.
    pub fn parse(text: &str) -> Result<Self, NotationError> {
        let mut reader = TreeReader { rest: text };
        let sum = reader.sum(0)?;
        if reader.rest.trim().is_empty() { Ok(sum) } else { Err(reader.stray().into()) }
    }

    pub fn terms(&self) -> &[SumTerm] {
        &self.0
    }

    /// Its size, if it is one pile.
    pub fn pile(&self) -> Option<u64> {
        if let [SumTerm::Pile(size)] = self.0[..] { Some(size) } else { None }
    }

    pub(super) fn length(&self) -> u64 {
        self.0.iter().map(SumTerm::length).sum()
    }
}

struct TreeReader<'a> {
    rest: &'a str,
}

impl TreeReader<'_> {
    /// Passes over this mark, if it comes next.
    fn skip(&mut self, mark: char) -> bool {
        self.rest.trim_start().strip_prefix(mark).inspect(|rest| self.rest = rest).is_some()
    }

    /// The error for whatever comes next.
    fn stray(&self) -> TreeError {
        let rest = self.rest.trim_start();
        let word = rest.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        match rest.chars().next() {
            None => TreeError::Unclosed,
            Some('*' | '{' | '0'..='9') => TreeError::NothingBetween,
            Some('|') => TreeError::Partisan,
            Some(mark) if word.is_empty() => TreeError::Stray(mark.into()),
            Some(_) => TreeError::Stray(word.into()),
        }
    }

    /// `depth` is the number of braces that are open.
    fn sum(&mut self, depth: usize) -> Result<TermSum, NotationError> {
        let mut terms = vec![self.term(depth)?];
        while self.skip('+') {
            terms.push(self.term(depth)?);
        }
        terms.sort_by(|a, b| a.rank().cmp(&b.rank()));
        Ok(TermSum(terms))
    }

    /// As in the books, a star alone is a pile of 1, and a pile in braces needs no star.
    fn term(&mut self, depth: usize) -> Result<SumTerm, NotationError> {
        if self.skip('{') {
            return self.options(depth + 1);
        }
        let has_star = self.skip('*');
        let text = self.rest.trim_start();
        let after = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let size = match &text[..text.len() - after.len()] {
            "" if has_star => 1,
            "" if text.starts_with([',', '}', '+']) => return Err(TreeError::MissingOption.into()),
            "" => return Err(self.stray().into()),
            digits => number(digits)?,
        };
        if depth > 0 && size > MAX_TREE_PILE {
            return Err(TreeError::LargePile.into());
        }
        self.rest = after;
        Ok(SumTerm::Pile(size))
    }

    /// What follows an opening brace, up to the one that closes it.
    fn options(&mut self, depth: usize) -> Result<SumTerm, NotationError> {
        if depth > MAX_TREE_DEPTH {
            return Err(TreeError::TooDeep.into());
        }
        if self.skip('}') {
            return Ok(SumTerm::Pile(0));
        }
        let mut options = vec![self.sum(depth)?];
        while self.skip(',') {
            options.push(self.sum(depth)?);
        }
        if !self.skip('}') {
            return Err(self.stray().into());
        }
        Ok(SumTerm::Tree(GameTree::new(options)?))
    }
}

impl GameTree {
    fn new(mut options: Vec<TermSum>) -> Result<Self, TreeError> {
        options.sort_by(|TermSum(a), TermSum(b)| {
            let by_terms = || a.iter().map(SumTerm::rank).cmp(b.iter().map(SumTerm::rank));
            a.len().cmp(&b.len()).then_with(by_terms)
        });
        options.dedup();
        let written: Vec<_> = options.iter().map(TermSum::to_string).collect();
        let text = format!("{{{}}}", written.join(", "));
        if text.len() > MAX_TREE_TEXT {
            return Err(TreeError::TooLong);
        }
        let length = 1 + options.iter().map(TermSum::length).max().unwrap_or(0) as i64;
        Ok(Self { text: text.into(), length, options: Uncompared(options.into()) })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn options(&self) -> &[TermSum] {
        &self.options.0
    }
}

impl fmt::Display for TermSum {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(index, term)| {
            f.write_str(if index == 0 { "" } else { " + " })?;
            match term {
                SumTerm::Pile(size) => write!(f, "*{size}"),
                SumTerm::Tree(tree) => f.write_str(&tree.text),
            }
        })
    }
}

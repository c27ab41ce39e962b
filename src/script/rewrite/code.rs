//! Questions about the tokens of code that is known to parse. A place is the index of a token.
//!
//! In `tree[0].children.push(1)`, the *root* is `tree` and three *links* follow it. A root with only
//! fields and indexes after it is a *path*.

use std::ops;

use rhai::Token::{self, *};

use super::Tokens;

pub struct Code {
    pub tokens: Tokens,
    /// For a bracket, the place of the other of its pair. For any other token, its own place.
    partners: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Link<'a> {
    Field(&'a str),
    Index,
    Method(&'a str),
}

/// How tightly an operator holds what is beside it. 0 for a token that is no operator.
pub fn strength(token: &Token) -> u8 {
    match token {
        Bang | UnaryMinus | UnaryPlus => u8::MAX - 1,
        Period | Elvis | DoubleColon => u8::MAX,
        _ => token.precedence().map_or(0, u8::from),
    }
}

pub fn assigns(token: &Token) -> bool {
    *token == Equals || token.is_op_assignment()
}

/// Is it a name or a literal?
fn is_value(token: &Token) -> bool {
    matches!(
        token,
        Identifier(_) | Reserved(_) | IntegerConstant(_) | FloatConstant(_) | CharConstant(_)
    ) || matches!(token, StringConstant(_) | InterpolatedString(_) | True | False | Unit)
}

impl Code {
    pub fn new(tokens: Tokens) -> Self {
        let (mut partners, mut open) = (Vec::from_iter(0..tokens.len()), Vec::new());
        for (at, (token, _)) in tokens.iter().enumerate() {
            match token {
                LeftParen | LeftBracket | QuestionBracket | LeftBrace | MapStart => open.push(at),
                RightParen | RightBracket | RightBrace => {
                    partners.swap(at, open.pop().unwrap_or(at))
                }
                _ => {}
            }
        }
        Self { tokens, partners }
    }

    pub fn at(&self, at: usize) -> &Token {
        self.tokens.get(at).map_or(&EOF, |(token, _)| token)
    }

    pub fn before(&self, at: usize) -> &Token {
        self.at(at.wrapping_sub(1))
    }

    /// The place after this token, or after the brackets that it opens.
    pub fn past(&self, at: usize) -> usize {
        self.partners.get(at).map_or(at, |&partner| partner.max(at)) + 1
    }

    /// The first place from here, and in no further brackets, with such a token or a closing bracket.
    pub fn find(&self, mut at: usize, is_wanted: impl ops::Fn(&Token) -> bool) -> usize {
        while self.partners.get(at).is_some_and(|&partner| partner >= at) && !is_wanted(self.at(at))
        {
            at = self.past(at);
        }
        at
    }

    /// rhai reserves a few names, such as `this` and `type_of`.
    pub fn name(&self, at: usize) -> Option<&str> {
        if let Identifier(name) | Reserved(name) = self.at(at) { Some(name) } else { None }
    }

    /// A name that is the start of an expression, and whether it is called.
    fn first_name(&self, at: usize) -> Option<(&str, bool)> {
        let is_first = !matches!(self.before(at), Period | Elvis | DoubleColon | Fn)
            && !matches!(self.at(at + 1), DoubleColon | Bang);
        Some((self.name(at).filter(|_| is_first)?, matches!(self.at(at + 1), LeftParen | Unit)))
    }

    pub fn root(&self, at: usize) -> Option<&str> {
        self.first_name(at).and_then(|(name, is_called)| (!is_called).then_some(name))
    }

    pub fn called_function(&self, at: usize) -> Option<&str> {
        self.first_name(at).and_then(|(name, is_called)| is_called.then_some(name))
    }

    /// The link that begins here, and the place after it.
    pub fn link(&self, at: usize) -> Option<(Link<'_>, usize)> {
        match (self.at(at), self.at(at + 2)) {
            (LeftBracket, _) => Some((Link::Index, self.past(at))),
            (Period, LeftParen | Unit) => {
                Some((Link::Method(self.name(at + 1)?), self.past(at + 2)))
            }
            (Period, _) => Some((Link::Field(self.name(at + 1)?), at + 2)),
            _ => None,
        }
    }

    pub fn is_link(&self, at: usize) -> bool {
        matches!(self.at(at), Period | Elvis | LeftBracket | QuestionBracket)
    }

    /// The place after the fields and indexes that begin here.
    pub fn past_fields(&self, mut at: usize) -> usize {
        while let Some((Link::Field(_) | Link::Index, next)) = self.link(at) {
            at = next;
        }
        at
    }

    /// The place after the path that begins here, if no other link follows it.
    pub fn path_end(&self, at: usize) -> Option<usize> {
        self.root(at).map(|_| self.past_fields(at + 1)).filter(|&end| !self.is_link(end))
    }

    /// Is this the rest of a string in backticks, after the code in one pair of its braces?
    pub fn resumes_text(&self, at: usize) -> bool {
        *self.before(at) == RightBrace
            && matches!(self.before(self.partners[at - 1]), InterpolatedString(_))
    }

    /// Where the operand that ends before this place begins, for an operator of this strength. It
    /// goes back no further than a block or a map.
    pub fn operand_start(&self, mut at: usize, of: u8) -> usize {
        loop {
            at = match self.before(at) {
                RightParen | RightBracket => self.partners[at - 1],
                RightBrace if self.resumes_text(at) => self.partners[at - 1],
                token if is_value(token) || strength(token) > of => at - 1,
                _ => return at,
            };
        }
    }

    /// Is it certain that no operand, such as a block, goes on past this place from before it?
    pub fn is_fresh_start(&self, at: usize) -> bool {
        *self.before(at) != RightBrace || is_value(self.at(at))
    }

    /// The variables from outside that a closure names, if one begins here. One that it defines for
    /// itself may be among them.
    pub fn captures(&self, at: usize) -> impl Iterator<Item = &str> {
        let before = self.before(at);
        let wants_value =
            matches!(before, LeftParen | LeftBracket | Comma | Equals | Colon | Return);
        let body = match self.at(at) {
            Pipe if wants_value => Some(self.find(at + 1, |token| *token == Pipe) + 1),
            Or if wants_value => Some(at + 1),
            _ => None,
        };
        body.into_iter().flat_map(move |body| {
            let end = self.find(body, |token| matches!(token, Comma | SemiColon));
            let is_parameter = move |name| (at..body).any(|at| self.name(at) == Some(name));
            (body..end).filter_map(|at| self.root(at)).filter(move |name| !is_parameter(*name))
        })
    }
}

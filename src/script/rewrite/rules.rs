//! What is rewritten, and to what. Each rule is tried at a place. If it fits, it writes what should
//! stand there, and gives the place at which to go on.

use std::collections::BTreeSet;
use std::ops::Range;

use rhai::Position;
use rhai::Token::{self, *};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Tokens;
use super::code::{Code, Link, assigns, strength};
use super::support::{
    COPY, FIELD, FIELD_UNLESS_FOREIGN, IS_UNSET, LOOP_COPY, LOST, TAKE, is_array_property,
};
use crate::script::api;
use crate::text::nearest;

/// Functions that take far less time than a copy of their first argument.
const QUICK: &[&str] = &["contains", "get", "is_empty", "len", "pick", "type_of"];
/// Methods that are given a function, and leave their array or map as it is.
const SEARCHING: &[&str] = &[
    "all",
    "filter",
    "find",
    "find_map",
    "index_of",
    "map",
    "order",
    "order_by",
    "reduce",
    "reduce_rev",
    "some",
    "zip",
];
/// Other methods of rhai's that change nothing, and whose result may be searched.
const LISTING: &[&str] = &["extract", "get", "keys", "order_desc", "to_chars", "values"];
/// Methods that change their array or map, and give nothing.
const CHANGING: &[&str] = &[
    "append",
    "chop",
    "clear",
    "dedup",
    "insert",
    "mixin",
    "pad",
    "push",
    "reverse",
    "set",
    "sort",
    "sort_by",
    "sort_desc",
    "splice",
    "truncate",
];
/// Methods that change it, and give a value.
const REMOVING: &[&str] = &["drain", "pop", "remove", "retain", "shift", "shuffle"];
/// With one of these, a script may meet maps whose fields it does not name.
const BRINGING_MAPS: &[&str] = &["parse_json", "recall"];
/// How many of a script's fields are compared with one that may be misspelt.
const MOST_COMPARED: usize = 200;

struct Rewriter<'a> {
    code: &'a Code,
    is_alone: bool,
    functions: FxHashSet<&'a str>,
    /// The names that are set as fields, and all strings, since any may be a key.
    fields: BTreeSet<&'a str>,
    /// The fields that are set by name, any of which may hold a closure that hides a method.
    methods: FxHashSet<&'a str>,
    captured: FxHashSet<&'a str>,
    has_foreign_maps: bool,
    /// From the start of each `key in table` to the place of its `in`.
    lookups: FxHashMap<usize, usize>,
    written: Tokens,
    is_changed: bool,
}

/// `None` if nothing needs to change.
pub fn apply(code: &Code, is_alone: bool) -> Option<Tokens> {
    let mut rewriter = Rewriter::new(code, is_alone);
    rewriter.write(0..code.tokens.len());
    rewriter.is_changed.then_some(rewriter.written)
}

fn name(name: &str) -> Token {
    Identifier(Box::new(name.into()))
}

fn string(text: &str) -> Token {
    StringConstant(Box::new(text.into()))
}

fn compares(token: &Token) -> bool {
    [EqualsTo, LessThan].iter().any(|like| strength(like) == strength(token))
}

impl<'a> Rewriter<'a> {
    fn new(code: &'a Code, is_alone: bool) -> Self {
        let (functions, fields, methods, captured, lookups, written) = Default::default();
        let mut this = Self {
            code,
            is_alone,
            functions,
            fields,
            methods,
            captured,
            has_foreign_maps: false,
            lookups,
            written,
            is_changed: false,
        };
        for at in 0..code.tokens.len() {
            this.captured.extend(code.captures(at));
            match (code.before(at), code.at(at), code.at(at + 1)) {
                // A function for one type is written as `fn Position.name()`.
                (before, Identifier(name), _)
                    if *before == Fn || *before == Period && *code.at(at.wrapping_sub(3)) == Fn =>
                {
                    this.functions.insert(name);
                }
                (_, Identifier(name), Colon) | (Period | Elvis, Identifier(name), Equals) => {
                    this.fields.insert(name);
                    this.methods.insert(name);
                }
                (_, StringConstant(name), _) => _ = this.fields.insert(name),
                (_, Identifier(name), _) if BRINGING_MAPS.contains(&name.as_str()) => {
                    this.has_foreign_maps = true;
                }
                (_, Import, _) => this.has_foreign_maps = true,
                (_, In | NotIn, _) => {
                    this.lookups.insert(code.operand_start(at, strength(&In)), at);
                }
                _ => {}
            }
        }
        this
    }

    /// Is this one of these methods, with no function or field of the script's own to hide it?
    fn is_one_of(&self, method: &str, methods: &[&str]) -> bool {
        methods.contains(&method)
            && !self.functions.contains(method)
            && !self.methods.contains(method)
    }

    fn write(&mut self, range: Range<usize>) {
        let rules = [
            Self::searched_while_captured,
            Self::quick_call,
            Self::test_for_unset,
            Self::first_value,
            Self::change_of_property,
            Self::change_of_result,
            Self::change_of_loop_variable,
            Self::compared_field,
        ];
        let mut at = range.start;
        while at < range.end {
            let next = self.lookup(at).or_else(|| rules.iter().find_map(|rule| rule(self, at)));
            self.is_changed |= next.is_some();
            at = next.unwrap_or_else(|| self.keep(at));
        }
    }

    fn keep(&mut self, at: usize) -> usize {
        self.written.push(self.code.tokens[at].clone());
        at + 1
    }

    /// Writes new tokens, starting where the token at this place stood.
    fn add(&mut self, at: usize, tokens: &[Token]) {
        let position = self.code.tokens[at].1;
        self.written.extend(tokens.iter().map(|token| (token.clone(), position)));
    }

    /// The end of a path that rhai would copy, to pass it to a function.
    fn copied_path_end(&self, at: usize) -> Option<usize> {
        let is_captured = self.captured.contains(self.code.root(at)?);
        self.code.path_end(at).filter(|&end| end > at + 1 || is_captured)
    }

    /// `key in this.table` becomes `this.table.contains(key)`, as a method copies nothing.
    fn lookup(&mut self, at: usize) -> Option<usize> {
        let (code, operator) = (self.code, self.lookups.remove(&at)?);
        let end = self.copied_path_end(operator + 1)?;
        let is_whole = code.is_fresh_start(at)
            && !matches!(code.before(at), For | In | NotIn)
            && strength(code.at(end)) <= strength(&In);
        if !is_whole || at == operator || !self.is_one_of("contains", QUICK) {
            return None;
        }
        if *code.at(operator) == NotIn {
            self.add(at, &[Bang]);
        }
        let first = self.written.len();
        self.write(operator + 1..end);
        self.written[first..].iter_mut().for_each(|(_, position)| *position = code.tokens[at].1);
        self.add(at, &[Period, name("contains"), LeftParen]);
        self.write(at..operator);
        self.written.push((RightParen, Position::NONE));
        Some(end)
    }

    /// `len(this.table)` becomes `this.table.len()`, likewise.
    fn quick_call(&mut self, at: usize) -> Option<usize> {
        let code = self.code;
        let function = code.called_function(at).filter(|name| self.is_one_of(name, QUICK))?;
        let end = self.copied_path_end(at + 2)?;
        let is_whole = *code.at(at + 1) == LeftParen && matches!(code.at(end), Comma | RightParen);
        // A link after the call would run while the variable is held.
        if !is_whole || !self.is_alone || code.is_link(code.past(at + 1)) {
            return None;
        }
        self.write(at + 2..end);
        self.add(at, &[Period, name(function), LeftParen]);
        Some(end + usize::from(*code.at(end) == Comma))
    }

    /// `this.table == ()` becomes a method too.
    fn test_for_unset(&mut self, at: usize) -> Option<usize> {
        let (code, end) = (self.code, self.copied_path_end(at)?);
        let is_whole = strength(code.before(at)) < strength(&EqualsTo)
            && strength(code.at(end + 2)) <= strength(&EqualsTo);
        if !is_whole || !matches!((code.at(end), code.at(end + 1)), (EqualsTo | NotEqualsTo, Unit))
        {
            return None;
        }
        if *code.at(end) == NotEqualsTo {
            self.add(at, &[Bang]);
        }
        self.keep(at);
        self.write(at + 1..end);
        self.add(end, &[Period, name(IS_UNSET), Unit]);
        Some(end + 2)
    }

    /// In `this.table = this.table ?? #{}`, the table is moved out and back.
    fn first_value(&mut self, at: usize) -> Option<usize> {
        let (code, end) = (self.code, self.copied_path_end(at)?);
        let length = end - at;
        let (again, after) = (end + 1, end + 1 + length);
        // A call in an index may give another answer the second time.
        let is_same = |offset| {
            let token = code.at(at + offset);
            token == code.at(again + offset) && !matches!(token, LeftParen | Unit)
        };
        let is_assigned = *code.at(end) == Equals && !matches!(code.before(at), Let | Const);
        if !is_assigned || *code.at(after) != DoubleQuestion || !(0..length).all(is_same) {
            return None;
        }
        // A weaker operator could fail, or read the path, while that is empty.
        let is_weaker = |token: &Token| (1..strength(&DoubleQuestion)).contains(&strength(token));
        if is_weaker(code.at(code.find(after, |token| *token == SemiColon || is_weaker(token)))) {
            return None;
        }
        self.written.extend_from_slice(&code.tokens[at..after]);
        self.add(after - 1, &[Period, name(TAKE), Unit]);
        Some(after)
    }

    /// rhai holds a variable until its last link is done, so in
    /// `position.moves().filter(|m| position.after(m).is_win())` the closure could not use it. The
    /// links are taken from a copy instead, unless they may be meant to change it.
    fn searched_while_captured(&mut self, at: usize) -> Option<usize> {
        let code = self.code;
        let root = code.root(at).filter(|&root| root != "this")?;
        let mut place = code.past_fields(at + 1);
        let Some((Link::Method(first), _)) = code.link(place) else { return None };
        let lists_moves = self.is_one_of(first, &["moves", "winning_moves"]);
        let mut is_needed = false;
        while let Some((link, next)) = code.link(place) {
            if let Link::Method(method) = link {
                let mut argument = place + 3;
                while argument < next {
                    // A variable may hold a closure, even one from an earlier line of `eval`.
                    is_needed |= code.captures(argument).any(|name| name == root)
                        || SEARCHING.contains(&method)
                            && code.path_end(argument).is_some()
                            && (lists_moves
                                || method != "index_of" && self.captured.contains(root));
                    argument = code.find(argument, |token| *token == Comma) + 1;
                }
            }
            place = next;
        }
        let is_ours = || first != "shuffle" && api::functions().any(|function| function == first);
        let only_reads = || {
            self.is_one_of(first, SEARCHING)
                || self.is_one_of(first, LISTING)
                || is_ours() && !self.functions.contains(first)
        };
        if !is_needed || !only_reads() {
            return None;
        }
        self.add(at, &[name(COPY), LeftParen, name(root), RightParen]);
        Some(at + 1)
    }

    /// `position.piles[0] -= 1` would change a copy. It becomes `position["piles"][0] -= 1`, which
    /// is the same for a map, and an error for a position.
    fn change_of_property(&mut self, at: usize) -> Option<usize> {
        let code = self.code;
        let (Link::Field(property), next) = code.link(at)? else { return None };
        let end =
            Some(next).filter(|_| is_array_property(property)).map(|at| code.past_fields(at))?;
        let is_change = match code.link(end) {
            Some((Link::Method(method), after)) => {
                let start = code.operand_start(at, strength(&Bang));
                let is_statement =
                    matches!(code.before(start), SemiColon | LeftBrace | RightBrace | EOF)
                        && *code.at(after) == SemiColon;
                self.is_one_of(method, CHANGING) || is_statement && self.is_one_of(method, REMOVING)
            }
            _ => end > next && assigns(code.at(end)),
        };
        is_change.then(|| self.add(at, &[LeftBracket, string(property), RightBracket]))?;
        Some(next)
    }

    /// `recall(key).push(1)` changes a copy too, so an error follows it.
    fn change_of_result(&mut self, at: usize) -> Option<usize> {
        let code = self.code;
        let (Link::Method(method), next) = code.link(at)? else { return None };
        if !self.is_one_of(method, CHANGING) || !matches!(code.before(at), RightParen | Unit) {
            return None;
        }
        // Parentheses around a path alone make no copy.
        let start = code.operand_start(at, strength(&Bang));
        if *code.at(start) == LeftParen && code.path_end(start + 1) == Some(at - 1) {
            return None;
        }
        self.keep(at);
        self.write(at + 1..next);
        self.add(at, &[Period, name(LOST), LeftParen, string(method), RightParen]);
        Some(next)
    }

    /// So does `for pile in piles { pile -= 1; }`, a loop that does nothing else.
    fn change_of_loop_variable(&mut self, at: usize) -> Option<usize> {
        let code = self.code;
        let variable = code.name(at + 1).filter(|_| *code.at(at) == For)?;
        let body = code.path_end(at + 3).filter(|&end| *code.at(end) == LeftBrace)?;
        let (mut place, end, mut changes) = (body + 1, code.past(body) - 1, 0);
        while place < end {
            let after = code.past_fields(place + 1);
            let is_change = assigns(code.at(after))
                || matches!(code.link(after), Some((Link::Method(method), _)) if self.is_one_of(method, CHANGING));
            place = match code.at(place) {
                LeftBrace | RightBrace | Else | SemiColon => place + 1,
                If => code.find(place, |token| *token == LeftBrace),
                _ if is_change && code.root(place) == Some(variable) => {
                    changes += 1;
                    code.find(place, |token| *token == SemiColon)
                }
                _ => return None,
            };
        }
        (changes > 0).then(|| self.written.extend_from_slice(&code.tokens[at..=body]))?;
        self.add(body, &[name(LOOP_COPY), LeftParen, string(variable), RightParen, SemiColon]);
        Some(body + 1)
    }

    /// A field that a map lacks is nothing, which makes a comparison false. If the script never sets
    /// a field of that name, the map is asked whether it has one.
    fn compared_field(&mut self, at: usize) -> Option<usize> {
        let code = self.code;
        let (Link::Field(field), next) = code.link(at)? else { return None };
        if code.is_link(next) || self.fields.contains(field) {
            return None;
        }
        let start = code.operand_start(at, strength(&Bang));
        let (is_left, is_right) = (compares(code.at(next)), compares(code.before(start)));
        let may_be_unset = is_left && *code.at(next + 1) == Unit
            || is_right && *code.before(start - 1) == Unit
            || *code.at(next) == DoubleQuestion;
        let is_compared = is_left || is_right || matches!(code.at(next), In | NotIn);
        // An array has these as properties, but a map only as methods.
        let is_of_array = matches!(field, "len" | "is_empty") && *code.before(at - 1) != Period;
        if !is_compared || may_be_unset || is_of_array {
            return None;
        }
        let near = nearest(field, self.fields.iter().copied().take(MOST_COMPARED));
        if near.is_none() && api::properties().any(|property| property == field) {
            return None;
        }
        // One argument, since more tokens would push what follows out of its column.
        let asked = format!("{field} {}", near.unwrap_or_default());
        let function = if self.has_foreign_maps { FIELD_UNLESS_FOREIGN } else { FIELD };
        let call = [name(function), LeftParen, string(&asked), RightParen];
        self.keep(at);
        self.add(at + 1, &call);
        Some(next)
    }
}

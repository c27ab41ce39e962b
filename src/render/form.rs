//! A misère canonical form in words, in braces, in Conway's short notation and as JSON.
//!
//! A form holds each game once, but writing it out repeats them. So every writer has a limit, and
//! gives `None` past it.

use serde_json::Value;

use super::misere::letter;
use super::reply::Reply;
use super::text::{Text, unspoken};
use super::words::{and, counted, or};
use crate::game::{MAX_LIST, MAX_TREE_DEPTH, MAX_TREE_PILE, MAX_TREE_TEXT};
use crate::solver::{CanonicalForm, FormNode};

/// The most games that get a letter, and the most options and piles that are said in all.
const MOST_NAMED: usize = 8;
const MOST_SAID: usize = 40;
/// In characters. Braces that would be longer are written with sums, where that is shorter.
const EASY_LENGTH: usize = 60;
const MOST_PRINTED: usize = 400;

/// A game as a rest that is no sum, and the piles beside it from the largest down.
fn as_sum(form: &CanonicalForm, mut node: FormNode) -> (FormNode, Vec<u64>) {
    let mut piles = Vec::new();
    while let FormNode::Game(place) = node
        && let Some((rest, size)) = form.games[place].as_sum
    {
        piles.push(size);
        node = rest;
    }
    piles.reverse();
    (node, piles)
}

/// `room` is how many more piles and games may be written.
fn as_json(form: &CanonicalForm, node: FormNode, depth: usize, room: &mut usize) -> Option<Value> {
    *room = room.checked_sub(1)?;
    match node {
        FormNode::Pile(size) => Some(size.into()),
        FormNode::Game(_) if depth == MAX_TREE_DEPTH => None,
        FormNode::Game(place) => {
            let options = form.games[place].options.iter();
            options.map(|&option| as_json(form, option, depth + 1, room)).collect()
        }
    }
}

/// Notation that can be typed back.
fn in_braces(
    form: &CanonicalForm,
    node: FormNode,
    with_sums: bool,
    depth: usize,
) -> Option<String> {
    let (rest, piles) = if with_sums { as_sum(form, node) } else { (node, Vec::new()) };
    let pile = |size: u64| (depth == 0 || size <= MAX_TREE_PILE).then(|| format!("*{size}"));
    let mut text = match rest {
        FormNode::Pile(size) => pile(size)?,
        FormNode::Game(_) if depth == MAX_TREE_DEPTH => return None,
        FormNode::Game(place) => {
            let mut text = String::new();
            for &option in &form.games[place].options {
                text += if text.is_empty() { "{" } else { ", " };
                text += &in_braces(form, option, with_sums, depth + 1)?;
                if text.len() >= MAX_TREE_TEXT {
                    return None;
                }
            }
            text + "}"
        }
    };
    for size in piles {
        text = format!("{text} + {}", pile(size)?);
    }
    Some(text)
}

/// As On Numbers and Games writes it: the options side by side, a subscript plus for a game of one
/// option, and a subscript number for a pile that is added. So `2₂1` is `{*1, *2 + *2}`.
fn in_short(form: &CanonicalForm, node: FormNode, depth: usize) -> Option<String> {
    let digit =
        |zero: char, size: u64| (size < 10).then(|| char::from_u32(zero as u32 + size as u32))?;
    let (rest, piles) = as_sum(form, node);
    let mut text = match rest {
        FormNode::Pile(size) => digit('0', size)?.to_string(),
        FormNode::Game(_) if depth == MAX_TREE_DEPTH => return None,
        FormNode::Game(place) => {
            let (options, mut text) = (&form.games[place].options, String::new());
            for &option in options.iter().rev() {
                text += &in_short(form, option, depth + 1)?;
                if text.len() > MOST_PRINTED {
                    return None;
                }
            }
            match options.len() {
                1 => text + "₊",
                _ if depth == 0 && piles.is_empty() => text,
                _ => format!("({text})"),
            }
        }
    };
    for size in piles {
        text.push(digit('₀', size)?);
    }
    Some(text)
}

/// Says a form one game at a time, with a letter for each, so that nothing heard is nested.
struct Telling<'a> {
    form: &'a CanonicalForm,
    /// The places of the games that have letters.
    named: Vec<usize>,
    said: usize,
}

impl Telling<'_> {
    /// "game B plus a pile of 2", or "piles of 4 and 2 together".
    fn game(&mut self, node: FormNode) -> Text {
        let (rest, piles) = as_sum(self.form, node);
        self.said += 1 + piles.len();
        let place = match rest {
            FormNode::Pile(size) => {
                return text!("piles of {} together", and([size].into_iter().chain(piles)));
            }
            FormNode::Game(place) => place,
        };
        let name = letter(self.named.iter().position(|&it| it == place).unwrap_or_else(|| {
            self.named.push(place);
            self.named.len() - 1
        }));
        match piles[..] {
            [] => text!("game {name}"),
            [size] => text!("game {name} plus a pile of {size}"),
            _ => text!("game {name} plus piles of {}", and(piles)),
        }
    }

    /// "a pile of 1, 2 or 3; or game B".
    fn options(&mut self, place: usize) -> Text {
        let (mut piles, mut others) = (Vec::new(), Vec::new());
        for &option in &self.form.games[place].options {
            match option {
                FormNode::Pile(size) => piles.push(size),
                FormNode::Game(_) => others.push(self.game(option)),
            }
        }
        self.said += piles.len();
        let piles = (!piles.is_empty()).then(|| text!("a pile of {}", or(piles)));
        Text::join(piles.into_iter().chain(others), "; or ")
    }

    fn whole(mut self, root: usize) -> Option<Reply> {
        let mut lines = vec![match self.form.games[root].as_sum {
            Some(_) => say!("It equals {}.", self.game(FormNode::Game(root))),
            None => say!("A move leaves {}.", self.options(root)),
        }];
        while self.named.len() <= MOST_NAMED && self.said <= MOST_SAID {
            let Some(&place) = self.named.get(lines.len() - 1) else {
                return Some(Reply::passages(lines));
            };
            let name = letter(lines.len() - 1);
            lines.push(say!("In game {name}, a move leaves {}.", self.options(place)));
        }
        None
    }
}

fn in_words(form: &CanonicalForm) -> Reply {
    let root = match form.root {
        FormNode::Pile(0) => return say!("Under misère it equals the finished game, a pile of 0."),
        FormNode::Pile(size) => return say!("Under misère it equals a Nim pile of {size}."),
        FormNode::Game(root) => root,
    };
    let told = Telling { form, named: Vec::new(), said: 0 }.whole(root);
    say!(
        "Under misère its simplest form has {}, and lasts at most {}.",
        counted(form.games[root].options.len(), "option"),
        counted(form.birthday(), "move")
    ) + told.unwrap_or_else(|| {
        say!(
            "It is too large to say, with {} besides Nim piles.",
            counted(form.games.len(), "different game")
        )
    })
}

pub(super) fn form(form: &CanonicalForm) -> Reply {
    let braces = in_braces(form, form.root, false, 0).filter(|text| text.len() <= EASY_LENGTH);
    let braces = braces.or_else(|| in_braces(form, form.root, true, 0));
    let short = in_short(form, form.root, 0);
    // These repeat the words, and so are not spoken.
    let written = |lead: &str, text: &Option<String>, most: usize| {
        let text = text.as_ref().filter(|text| text.chars().count() <= most);
        text.map(|text| Reply::of(unspoken(format_args!("{lead} {text}")))).unwrap_or_default()
    };
    (in_words(form)
        + written("Written", &braces, MOST_PRINTED)
        + written("In Conway's notation,", &short, EASY_LENGTH).when(!form.games.is_empty()))
    .with("form", as_json(form, form.root, 0, &mut { MAX_LIST }))
    .with("notation", braces)
    .with("symbol", short)
    .with("birthday", form.birthday())
}

//! Phrases: what a sentence must hold to mean a command.
//!
//! A phrase is some groups, which may be met in any order. Every word of the sentence must belong to
//! a group, or be one that `words.toml` lets any sentence hold. So
//! `rate|speed <raise> [<speech>] => rate faster` fits "please turn up the speech rate", if "turn"
//! is among the command's extras, and gives the command the arguments `rate faster`.
//!
//! | Written | Means |
//! |---|---|
//! | `a\|b_c` | The word a, or b and then c |
//! | `<name>` | Any entry of that list in `words.toml` |
//! | `{name}` | That slot of `slots.rs`, whose value is added to the arguments |
//! | `[group]` | It may be there. Without a slot, it may be there many times |
//! | `!group` | It may not be there, apart from the required groups |
//! | `@name` | Only at that `Moment`. Such a phrase comes before moves and all other phrases |
//! | `=> words` last | These words come first in the arguments. A game among them yields to one that is named |
//! | `?` | The phrase only tells, though its command may do more |
//! | `~` | It has a range where a position belongs, so its command is only offered |
//! | `=` | No other word may be there but "please" |

mod group;
mod slots;

use super::context::{Context, Moment};
use super::request::{Argument, Arguments};
use super::vocabulary::variant;
use super::words::Word;
use crate::game::Ruleset;
use group::{Group, Taken};
use slots::Slot;

#[derive(Default)]
pub struct Phrase {
    /// Each with whether it is required.
    groups: Vec<(Group, bool)>,
    idle: Vec<Group>,
    barred: Vec<Group>,
    arguments: Vec<&'static str>,
    is_exact: bool,
    pub moment: Option<Moment>,
    pub only_tells: bool,
    pub is_offer: bool,
}

/// How a sentence fits a phrase.
pub struct Fit<'a> {
    pub arguments: Arguments,
    /// The words in required groups and slots, and then in any group. More is a closer fit.
    pub closeness: (u32, u32),
    /// The words that no group took, apart from fillers.
    pub others: Vec<&'a Word>,
}

/// Could this word be a number that the words beside it would then go with, as in "3 for 5"?
fn may_be_number(words: &[Word], at: usize) -> bool {
    let (word, before) = (&words[at], at.checked_sub(1).map(|at| &words[at]));
    let follows = |list| before.is_some_and(|before| before.is(list));
    let is_after_number = before.is_some_and(Word::is_numeric);
    word.sounds_like().is_some()
        && match words.get(at + 1) {
            Some(next) if next.is_numeric() && word.is("for") => {
                is_after_number || follows("of|with|new|piles")
            }
            Some(next) if next.is_numeric() => {
                !(word.is("to") && follows("up|down|back|go|it|them"))
            }
            Some(next) => is_after_number && next.is("by|x|plus|and"),
            None => is_after_number && !word.is("too"),
        }
}

impl Phrase {
    /// `extras` are groups that it may also hold.
    pub fn parse(text: &'static str, extras: &'static str) -> Self {
        let (groups, arguments) = text.split_once("=>").unwrap_or((text, ""));
        let mut phrase =
            Self { arguments: arguments.split_whitespace().collect(), ..Self::default() };
        let extras = if groups.split(' ').any(|group| group == "=") { "" } else { extras };
        for group in groups.split_whitespace().chain(extras.split_whitespace()) {
            match (group.split_at(1), group.trim_matches(['[', ']'])) {
                (("?", ""), _) => phrase.only_tells = true,
                (("~", ""), _) => phrase.is_offer = true,
                (("=", ""), _) => phrase.is_exact = true,
                (("@", name), _) => phrase.moment = Some(variant(name)),
                (("!", group), _) => phrase.barred.push(Group::parse(group)),
                (("[", _), group) if !group.contains('{') => phrase.idle.push(Group::parse(group)),
                ((first, _), group) => phrase.groups.push((Group::parse(group), first != "[")),
            }
        }
        phrase
    }

    /// The closest way in which the words fit it.
    pub fn fit<'a>(&self, words: &'a [Word], context: &Context) -> Option<Fit<'a>> {
        if self.moment.is_some_and(|moment| !context.moments.contains(&moment)) {
            return None;
        }
        let mut ways = vec![Taken::default()];
        for (group, is_required) in &self.groups {
            ways = add(&ways, &group.places(words, context), *is_required);
            ways.first()?;
        }
        let places = |groups: &[Group]| -> Vec<_> {
            groups.iter().flat_map(|group| group.places(words, context)).collect()
        };
        let (idle, barred) = (places(&self.idle), places(&self.barred));
        let fit = |way: Taken| {
            let is_apart = |other: &&Taken| other.words & way.words == 0;
            let all = idle.iter().filter(is_apart).fold(way.words, |all, taken| all | taken.words);
            let rest = (0..words.len()).filter(|at| all >> at & 1 == 0);
            let is_filler = |word: &Word| match self.is_exact {
                true => word.is("please"),
                false => {
                    word.is_of("filler")
                        || word.is("too") && std::ptr::eq(word, &words[words.len() - 1])
                }
            };
            let others: Vec<_> =
                rest.clone().map(|at| &words[at]).filter(|w| !is_filler(w)).collect();
            let is_allowed = |word: &&Word| word.is_of("telling") || word.is_of("asking");
            let fits = others.iter().all(|word| !self.is_exact && is_allowed(word))
                && !rest.clone().any(|at| may_be_number(words, at))
                && !barred.iter().any(|taken| is_apart(&taken));
            let closeness = (way.words.count_ones(), all.count_ones());
            fits.then(|| Fit { arguments: self.arguments_with(way), closeness, others })
        };
        ways.into_iter().filter_map(fit).max_by_key(|fit| fit.closeness)
    }

    /// A rule, a game and its sizes make one position.
    fn arguments_with(&self, mut way: Taken) -> Arguments {
        let has_game = way.values.iter().any(|(slot, ..)| *slot == Slot::Game);
        let argument = |&word: &&str| match Ruleset::native_names().any(|name| name == word) {
            true => (!has_game).then(|| Argument::Position(word.into())),
            false => Some(Argument::Word(word.into())),
        };
        let mut found: Vec<_> = self.arguments.iter().filter_map(argument).collect();
        way.values.sort_by_key(|(slot, at, _)| (*slot, *at));
        for (.., value) in way.values {
            match (found.last_mut(), value) {
                (Some(Argument::Position(start)), Argument::Position(more)) => {
                    *start += &format!(" {more}")
                }
                (_, value) => found.push(value),
            }
        }
        Arguments::of(found)
    }
}

/// Every way to add one of the places to each way so far. An optional slot is filled only once.
fn add(ways: &[Taken], places: &[Taken], is_required: bool) -> Vec<Taken> {
    let is_filled = |way: &Taken, place: &Taken| {
        place.values.iter().any(|(slot, ..)| way.values.iter().any(|(other, ..)| other == slot))
    };
    let mut found = if is_required { Vec::new() } else { ways.to_vec() };
    for way in ways {
        let is_free = |place: &&Taken| {
            place.words & way.words == 0 && (is_required || !is_filled(way, place))
        };
        found.extend(places.iter().filter(is_free).map(|place| way.and(place)));
    }
    // This bounds the work. Only a sentence that repeats its words over and over reaches it.
    found.truncate(256);
    found
}

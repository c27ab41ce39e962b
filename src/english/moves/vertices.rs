//! A move on a graph, by the numbers or the names of one vertex or two: "take Ada", "cut the edge
//! from 2 to 5".

use super::Outcome;
use super::terms::Term;
use crate::english::words::{Kind, Word, as_typed, read_words};
use crate::game::{FIRST_VERTEX, GraphGame, GraphPart, MoveError, Position, WantedStep};

/// The most words in a name.
const LONGEST_NAME: usize = 8;

/// The vertex that some words name.
struct Mention {
    label: String,
    /// Its name is also a word of moves, as "a" and "to" are.
    is_doubtful: bool,
}

pub fn is_graph_verb(word: &Word) -> bool {
    word.is_of("graph_verb")
}

fn is_spare(word: &Word) -> bool {
    ["graph_verb", "graph_noun", "graph_link", "filler"].iter().any(|list| word.is_of(list))
}

/// How many words the name or the number at the start takes up, and its label.
fn label_at(words: &[Word], graph: &GraphPart) -> Option<(usize, String)> {
    let first = words.first().filter(|first| !first.typed.is_empty())?;
    let is_whole = |&length: &usize| words.get(length).is_none_or(|next| !next.typed.is_empty());
    let named = |length: usize| {
        let typed = as_typed(&words[..length]);
        // A sign is no part of what is said, so it may not join two names into a third.
        let has_no_end_sign = length == 1 || words[length - 1].kind != Kind::Sign;
        graph.origin().by_name(&typed).filter(|_| has_no_end_sign).map(|_| (length, typed))
    };
    let lengths = (1..=words.len().min(LONGEST_NAME)).rev().filter(is_whole);
    let by_name = lengths.filter(|_| graph.origin().has_names()).find_map(named);
    let is_ground = first.is("ground") && graph.game() == GraphGame::Hackenbush;
    let ground = is_ground.then(|| (1, graph.origin().label(FIRST_VERTEX)));
    by_name.or(ground).or_else(|| Some((1, first.number()?.to_string())))
}

/// The two ends in such a word as `2-5` or `Ada>Bo`.
fn joined_ends(word: &Word, graph: &GraphPart) -> Option<[String; 2]> {
    let is_label =
        |label: &str| label.parse::<u64>().is_ok() || graph.origin().by_name(label).is_some();
    word.typed.match_indices(['-', '–', '>', ',', '.']).find_map(|(at, mark)| {
        let ends =
            [&word.typed[..at], word.typed[at + mark.len()..].trim_start_matches(['-', '>'])];
        ends.iter().all(|end| is_label(end)).then(|| ends.map(String::from))
    })
}

fn leads_to_vertex(words: &[Word], graph: &GraphPart) -> bool {
    words.split_first().is_some_and(|(to, rest)| to.is("to") && vertex_at(rest, graph).is_some())
}

/// As `label_at`, after any "the" or "vertex".
fn vertex_at(words: &[Word], graph: &GraphPart) -> Option<(usize, String)> {
    // "The Hague" is a whole name.
    let whole = label_at(words, graph);
    let after_noun = || {
        let (noun, rest) = words.split_first()?;
        let (length, label) = label_at(rest, graph).filter(|_| noun.is("the|vertex|node"))?;
        Some((1 + length, label))
    };
    [after_noun(), whole].into_iter().flatten().max_by_key(|(length, _)| *length)
}

/// `None` if some word has no place in a move on this graph.
fn labels(mut words: &[Word], graph: &GraphPart) -> Option<Vec<String>> {
    let (mut found, mut is_loop) = (Vec::new(), false);
    while let [first, rest @ ..] = words {
        let is_grammar = first.is("a|the|i")
            && rest.first().is_some_and(|next| next.is_of("graph_noun") || is_graph_verb(next));
        let length = match (label_at(words, graph), joined_ends(first, graph)) {
            (Some((length, label)), _) if !is_grammar => {
                found.push(Mention { label, is_doubtful: length == 1 && is_spare(first) });
                length
            }
            (_, Some(ends)) => {
                found.extend(ends.map(|label| Mention { label, is_doubtful: false }));
                1 + rest.iter().take_while(|word| word.typed.is_empty()).count()
            }
            _ if is_spare(first) || first.is("-|>") => 1,
            // "Go back to 1" is a move, and "go back 1" is not.
            _ if first.is("back") && graph.token().is_some() && leads_to_vertex(rest, graph) => 1,
            _ => return None,
        };
        is_loop |= first.is("loop");
        words = &words[length..];
    }
    let wanted = if graph.game().moves_on_edges() && !is_loop { 2 } else { 1 };
    while found.len() > wanted
        && let Some(at) = found.iter().position(|mention| mention.is_doubtful)
    {
        found.remove(at);
    }
    let labels: Vec<_> = found.into_iter().map(|mention| mention.label).collect();
    match &labels[..] {
        [] | [_, _, _, ..] => None,
        [only] if is_loop => Some(vec![only.clone(); 2]),
        _ => Some(labels),
    }
}

/// The part that is named by its number, and the other words.
fn split_part(words: &[Word]) -> (Option<u64>, Vec<Word>) {
    let named =
        |(at, two): (usize, &[Word])| Some((at, two[1].number().filter(|_| two[0].is("part"))?));
    match words.windows(2).enumerate().find_map(named) {
        Some((at, part)) => (Some(part), [&words[..at], &words[at + 2..]].concat()),
        None => (None, words.into()),
    }
}

/// The part and the move, if the words are one on a graph. In a sum they need their part, unless
/// they name a vertex or an edge as such and fit only one.
pub(super) fn read(
    part: Option<u64>,
    words: &[Word],
    position: &Position,
) -> Option<(Option<u64>, Outcome)> {
    let graphs =
        (1..).zip(position.parts()).filter_map(|(at, it)| Some((at, it.appearance().graph()?)));
    graphs.clone().next()?;
    let (numbered, words) = split_part(words);
    let part = part.or(numbered);
    let mut fitting = graphs
        .filter(|(number, _)| part.is_none_or(|part| part == *number))
        .filter_map(|(number, graph)| Some((number, WantedStep::Vertices(labels(&words, graph)?))));
    let (number, step) = fitting.next()?;
    let parts = position.parts().len();
    if part.is_some() || parts == 1 {
        return Some((part, Outcome::Whole(step)));
    }
    let is_plain = super::terms(&words).is_ok() && !words.iter().any(|word| word.is("token"));
    match fitting.next() {
        _ if is_plain => None,
        None => Some((Some(number), Outcome::Whole(step))),
        Some(_) => Some((None, Outcome::Refused(MoveError::WhichPart { parts }))),
    }
}

/// The same from terms, as when a move's part was given after the rest.
pub(super) fn from_terms(terms: &[Term]) -> Option<Outcome> {
    let is_spare = |term: &Term| {
        term.is_verb() || matches!(term, Term::From | Term::To | Term::And | Term::Point)
    };
    let label =
        |term: &Term| if let Term::Number(number) = term { Some(number.to_string()) } else { None };
    let labels: Vec<_> =
        terms.iter().filter(|term| !is_spare(term)).map(label).collect::<Option<_>>()?;
    matches!(labels.len(), 1 | 2).then_some(Outcome::Whole(WantedStep::Vertices(labels)))
}

/// How many words name the vertex at the start, in any graph of the position, and its label.
pub fn one_vertex(words: &[Word], position: &Position) -> Option<(usize, String)> {
    let mut graphs = position.parts().iter().filter_map(|part| part.appearance().graph());
    graphs.find_map(|graph| vertex_at(words, graph))
}

/// The label that is all of this text.
pub fn vertex_label(text: &str, position: &Position) -> Option<String> {
    let words = read_words(text);
    let found = one_vertex(&words, position).filter(|(length, _)| *length == words.len());
    found.map(|(_, label)| label)
}

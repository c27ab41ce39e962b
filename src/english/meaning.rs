//! A whole sentence as a move or a command, with every word used.

use super::commands::{Harm, harm_of, is_command, phrases};
use super::context::Context;
use super::moves::{SaidMove, is_clearly_a_move};
use super::phrase::{Fit, Phrase};
use super::request::{Argument, Doubt, Request};
use super::sentence::Sentence;
use super::verbs::past_tense;
use super::vocabulary::variant;
use super::words::{Word, read_words};
use crate::game::Position;

pub fn as_whole(sentence: &Sentence, context: &Context) -> Option<Request> {
    as_command(sentence, context, true).or_else(|| match as_move(sentence, context) {
        Some((request, true)) => Some(request),
        half => as_command(sentence, context, false).or(half.map(|(request, _)| request)),
    })
}

/// A move or a question about one, and whether the move is whole.
pub fn as_move(sentence: &Sentence, context: &Context) -> Option<(Request, bool)> {
    let position = context.position;
    let supposed = sentence.words.iter().rposition(|word| word.is_of("supposing"));
    let mut words = sentence.words[supposed.map_or(0, |at| at + 1)..].to_vec();
    let is_judged = sentence.asks_verdict();
    let is_asked = supposed.is_some() || sentence.only_asks();
    if supposed.is_some() {
        // As in "if I take two from pile one, what would that leave?"
        words.truncate(words.iter().position(|word| word.is_of("asking")).unwrap_or(words.len()));
    }
    if is_asked || is_judged {
        words.retain(|word| !word.is_of("asking") && !word.is_of("weighing") && !word.is("you"));
        // As in "what would two from pile one leave?"
        words.pop_if(|last| last.is("leave"));
    }
    // "May I take two from pile one?" asks to make the move, and not only to preview it.
    let is_bare = words.len() == sentence.words.len() && !sentence.has_question_order();
    let asks_leave = supposed.is_none() && (is_bare || sentence.asks_leave());
    let is_clear = is_clearly_a_move(&words, position);
    let is_put_forward =
        sentence.puts_forward() && names_no_position(sentence, &mut words, position);
    let said = SaidMove::of(&words, position);
    let is_whole = said.is_whole();
    let is_move = !is_asked && !is_judged || supposed.is_some() || is_clear;
    let is_understood = said.is_understood() && (is_move || is_put_forward && is_whole);
    // The command asks for the rest of a move, and knows a script's own words.
    let is_begun = is_put_forward
        && words.iter().any(Word::is_numeric)
        && (is_understood || position.has_script() && begins_with_verb(&words));
    let may_be_described = supposed.is_some()
        && position.has_script()
        && begins_with_verb(&words)
        && words.iter().filter(|word| !word.is_of("filler")).count() > 1
        && !sentence.has_negation_or_choice();
    let is_begun = is_begun || may_be_described && !is_understood;
    let request = match is_asked || is_judged {
        _ if !is_understood && !is_begun => return None,
        true if is_judged && (is_whole || is_begun) => {
            let bad = sentence.has("blundering").then(|| Argument::Word("bad".into()));
            Request::command("judge", bad.into_iter().chain([Argument::Move(said)]))
        }
        true if asks_leave && is_whole => Request::Move(said).offered(Doubt::OnlyAsked),
        // "Which pin should I hit?" puts no move forward.
        true if !is_whole && !is_begun && supposed.is_none() => return None,
        true => Request::command("preview", [Argument::Move(said)]),
        false => Request::Move(said),
    };
    Some((request, is_whole))
}

fn begins_with_verb(words: &[Word]) -> bool {
    let first = words.iter().find(|word| !word.is_of("filler"));
    first.is_some_and(|verb| past_tense(&verb.text).is_some())
}

/// Numbers alone are a take in "is 2 good", and pins in "would 5 and 6 win", where this adds the
/// noun. In "is 3 5 winning" and "is 8 safe" they are a position.
fn names_no_position(sentence: &Sentence, words: &mut Vec<Word>, position: &Position) -> bool {
    let is_number = |word: &&Word| word.number().is_some();
    let count = words.iter().filter(is_number).count();
    if count == 0 || !words.iter().all(|w| is_number(&w) || w.is_of("filler") || w.is("move")) {
        return true;
    }
    let is_move =
        (count == 1 || position.has_pins()) && !sentence.words.iter().any(|word| word.is("safe"));
    if is_move {
        words.retain(|word| is_number(&word) || word.is("and"));
        words.splice(..0, read_words(if position.has_pins() { "pin" } else { "take" }));
    }
    is_move
}

/// Sizes with no game are Nim's in a command. A question such as "is 3 and 5 safe" is about the game
/// in hand, and has no answer if that is not one game of piles.
pub fn in_game_in_hand(mut request: Request, said: &[Word], context: &Context) -> Option<Request> {
    let position = context.position;
    let means_nim = said.iter().any(|word| word.is_of("of_nim")) || position.is_nim();
    if let Request::Command("nimber" | "explain", arguments) = &mut request
        && let Some(Argument::Position(sizes)) = arguments.list.last_mut()
        && sizes.chars().all(|c| c.is_ascii_digit() || matches!(c, ' ' | ','))
        && !means_nim
    {
        let part = position.only_part().filter(|part| part.appearance().pile_sizes().is_some())?;
        *sizes = format!("{} {} {}", position.rule().name(), part.name(), sizes.replace(", ", " "));
    }
    Some(request)
}

/// The command whose phrases fit most closely, unless two fit as well. The phrases are either those
/// for this moment, or those for any.
fn as_command(sentence: &Sentence, context: &Context, for_moment: bool) -> Option<Request> {
    let fits = phrases().iter().filter(|(_, phrase)| phrase.moment.is_some() == for_moment);
    let mut found: Vec<_> = fits
        .filter_map(|(name, phrase)| {
            let fit = phrase.fit(&sentence.words, context)?;
            let (closeness, request) = (fit.closeness, request(sentence, name, phrase, fit)?);
            Some((closeness, in_game_in_hand(request, &sentence.words, context)?))
        })
        .collect();
    let closest = found.iter().map(|(closeness, _)| *closeness).max()?;
    found.retain(|(closeness, _)| *closeness == closest);
    found.dedup_by_key(|(_, request)| request.to_string());
    found.pop().filter(|_| found.is_empty()).map(|(_, request)| request)
}

fn request(sentence: &Sentence, name: &'static str, phrase: &Phrase, fit: Fit) -> Option<Request> {
    let has = |test: fn(&Word) -> bool| fit.others.iter().any(|word| test(word));
    let is_how_to = |pair: &[Word]| pair[0].is("how") && pair[1].is("do|can|to|would|should");
    let is_asked = sentence.is_question || has(|word| word.is_of("asking"));
    if !is_command(name) {
        return Some(Request::Courtesy(variant(name))).filter(|_| fit.others.is_empty());
    }
    if name != "help" && has(|word| word.is("how")) && sentence.words.windows(2).any(is_how_to) {
        return Some(Request::command("help", [Argument::Word(name.into())]));
    }
    let (is_order, request) = (fit.others.is_empty(), Request::Command(name, fit.arguments));
    match harm_of(name) {
        _ if phrase.is_offer => Some(request.offered(Doubt::Range)),
        harm if harm == Harm::None || phrase.only_tells => Some(request),
        Harm::Slight if is_order && sentence.asks_leave() => Some(request),
        _ if is_asked => Some(request.offered(Doubt::OnlyAsked)),
        // Otherwise it is a remark, such as "that is hard".
        _ => is_order.then_some(request),
    }
}

//! A whole sentence as a move or a command, with every word used.

use super::commands::{Harm, harm_of, is_command, phrases};
use super::context::Context;
use super::moves::{SaidMove, is_clearly_a_move};
use super::phrase::{Fit, Phrase};
use super::request::{Argument, Doubt, Request};
use super::sentence::Sentence;
use super::vocabulary::variant;
use super::words::Word;

pub fn as_whole(sentence: &Sentence, context: &Context) -> Option<Request> {
    as_command(sentence, context, true).or_else(|| match as_move(sentence, context) {
        Some((request, true)) => Some(request),
        half => as_command(sentence, context, false).or(half.map(|(request, _)| request)),
    })
}

/// A move or a question about one, and whether the move is whole.
pub fn as_move(sentence: &Sentence, context: &Context) -> Option<(Request, bool)> {
    let supposed = sentence.words.iter().rposition(|word| word.is_of("supposing"));
    let mut words = sentence.words[supposed.map_or(0, |at| at + 1)..].to_vec();
    let is_asked = supposed.is_some() || sentence.only_asks();
    if supposed.is_some() {
        // As in "if I take two from pile one, what would that leave?"
        words.truncate(words.iter().position(|word| word.is_of("asking")).unwrap_or(words.len()));
    }
    if is_asked {
        words.retain(|word| !word.is_of("asking") && !word.is_of("weighing") && !word.is("you"));
        // As in "what would two from pile one leave?"
        words.pop_if(|last| last.is("leave"));
    }
    // "May I take two from pile one?" asks to make the move, and not only to preview it.
    let is_bare = words.len() == sentence.words.len() && !sentence.has_question_order();
    let asks_leave = supposed.is_none() && (is_bare || sentence.asks_leave());
    let is_move = !is_asked || supposed.is_some() || is_clearly_a_move(&words);
    let said = Some(SaidMove::of(&words, context.position))
        .filter(|said| is_move && said.is_understood())?;
    let is_whole = said.is_whole();
    let request = match is_asked {
        true if is_whole && sentence.has("blundering") => {
            Request::command("judge", [Argument::Word("bad".into()), Argument::Move(said)])
        }
        true if is_whole && sentence.has("judging") => {
            Request::command("judge", [Argument::Move(said)])
        }
        true if asks_leave && is_whole => Request::Move(said).offered(Doubt::OnlyAsked),
        // "Which pin should I hit?" puts no move forward.
        true if !is_whole && supposed.is_none() => return None,
        true => Request::command("preview", [Argument::Move(said)]),
        false => Request::Move(said),
    };
    Some((request, is_whole))
}

/// The command whose phrases fit most closely, unless two fit as well. The phrases are either those
/// for this moment, or those for any.
fn as_command(sentence: &Sentence, context: &Context, for_moment: bool) -> Option<Request> {
    let fits = phrases().iter().filter(|(_, phrase)| phrase.moment.is_some() == for_moment);
    let mut found: Vec<_> = fits
        .filter_map(|(name, phrase)| {
            let fit = phrase.fit(&sentence.words, context)?;
            Some((fit.closeness, request(sentence, name, phrase, fit)?))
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

//! Sentences of two clauses: a request beside a remark, or a move that is then corrected.

use super::commands::{Harm, harm, harm_of, is_command};
use super::context::Context;
use super::meaning::{as_move, as_whole};
use super::moves::is_detail;
use super::request::Request;
use super::sentence::Sentence;
use super::words::Word;

/// What the sentence means by the grammar. It runs no script, so any thread may call it.
pub fn understand(sentence: &Sentence, context: &Context) -> Option<Request> {
    (as_whole(sentence, context))
        .or_else(|| after_a_correction(sentence, context))
        .or_else(|| beside_a_remark(sentence, context, as_whole))
}

/// "Three from pile one, sorry, I mean two from pile one."
fn after_a_correction(sentence: &Sentence, context: &Context) -> Option<Request> {
    let words = &sentence.words;
    let last = words.iter().rposition(|word| word.is("mean|meant|no|make"))?;
    let start = words[..last].iter().rposition(|word| !word.is("i|no|wait|sorry|actually"))? + 1;
    let end = match &words[last..] {
        [make, that, ..] if make.is("make") && that.is("that") => last + 2,
        [no, wait, ..] if no.is("no") && wait.is("wait") => last + 2,
        [word, ..] if !word.is("make") => last + 1,
        _ => return None,
    };
    let has_both = words[..start].iter().any(is_detail) && words.len() > end + 1;
    let read = |words| as_move(&Sentence::of(words)?, context);
    read(&words[..start]).filter(|_| has_both && !sentence.only_asks())?;
    read(&words[end..]).and_then(|(meant, is_whole)| is_whole.then_some(meant))
}

/// Does this clause leave the request beside it as it is?
fn is_remark(remark: &Sentence, request: &Request, comes_last: bool, context: &Context) -> bool {
    let (words, own) = (&remark.words, as_whole(remark, context));
    if matches!(own, Some(Request::Courtesy(_))) && !remark.has_doubt() {
        return true;
    }
    let is_order = |other: &Request| harm(other) != Harm::None;
    let is_another_order = match &own {
        Some(other) => is_order(other) && other.to_string() != request.to_string(),
        // A command whose arguments were refused is no remark.
        None => is_command(&words[0].text) && harm_of(&words[0].text) != Harm::None,
    };
    let is_clause = own.is_some() || words.len() > 1 && words.iter().any(Word::is_idle);
    let has_detail = words.iter().any(|word| is_detail(word) || context.names_game(word))
        || matches!(request, Request::Move(_)) && words[0].is("take|remove|leave|from");
    let is_harmless = match request {
        // It might be about the position, as in "nimber 3 4 5, with a pass allowed".
        Request::Command(_, arguments) if arguments.position().is_some() => {
            !comes_last && !remark.has_doubt()
        }
        // Too many ways of taking a move back have no word in common.
        Request::Move(_) if comes_last => words[0].is_of("reason") && !remark.has_doubt(),
        _ if harm(request) == Harm::Serious => !remark.has_doubt(),
        _ => harm(request) == Harm::None || !remark.has("doubt"),
    };
    is_clause && is_harmless && !has_detail && !is_another_order
}

/// "My finger slipped, so take that back", or "I am new here. What are the rules?"
/// `meaning` reads the clause that is no remark.
pub fn beside_a_remark(
    sentence: &Sentence,
    context: &Context,
    meaning: fn(&Sentence, &Context) -> Option<Request>,
) -> Option<Request> {
    let words = &sentence.said;
    let breaks =
        (1..words.len()).filter(|&at| words[at - 1].ends_clause() || words[at].is_of("reason"));
    let read = |main: &Sentence, remark: &Sentence, remark_is_last| {
        let request = meaning(main, context)?;
        let is_whole = !request.is_half() && !matches!(request, Request::Courtesy(_));
        (is_whole && is_remark(remark, &request, remark_is_last, context)).then_some(request)
    };
    breaks.into_iter().find_map(|at| {
        let (first, second) = (Sentence::of(&words[..at])?, Sentence::of(&words[at..])?);
        match (read(&second, &first, false), read(&first, &second, true)) {
            (Some(last), Some(earlier))
                if harm(&last) == Harm::None && harm(&earlier) != Harm::None =>
            {
                Some(earlier)
            }
            (last, earlier) => last.or(earlier),
        }
    })
}

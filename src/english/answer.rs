//! A line as the answer to a question.

use std::sync::LazyLock;

use super::commands::is_command;
use super::context::Context;
use super::meaning::as_whole;
use super::phrase::Phrase;
use super::request::{Argument, Question, Request};
use super::sentence::Sentence;
use super::words::{Kind, as_typed, without_thanks};

/// `Some(true)` for a yes.
fn yes_or_no(sentence: &Sentence, context: &Context) -> Option<bool> {
    static ANSWERS: LazyLock<[(Phrase, bool); 2]> = LazyLock::new(|| {
        let no = Phrase::parse("<no> [<no>|is|wait|sorry]", "");
        [(no, false), (Phrase::parse("<yes> [<yes>|is|right]", ""), true)]
    });
    let fits = |phrase: &Phrase| {
        phrase.fit(&sentence.words, context).is_some_and(|fit| fit.others.is_empty())
    };
    ANSWERS
        .iter()
        .find(|(phrase, _)| !sentence.is_question && fits(phrase))
        .map(|(_, is_yes)| *is_yes)
}

/// `None` if the sentence is no answer, and so means what it would at any time. A brief yes or no is
/// an answer even to no question.
pub fn answer(
    sentence: &Sentence,
    question: Option<&Question>,
    context: &Context,
) -> Option<Request> {
    let is_brief = question.is_some() || sentence.words.len() <= 2;
    if let Some(is_yes) = yes_or_no(sentence, context).filter(|_| is_brief) {
        return Some(Request::Answer(is_yes));
    }
    let words = without_thanks(&sentence.words);
    let first = words.first().filter(|_| !sentence.is_question)?;
    let alone = as_whole(sentence, context).filter(|alone| !matches!(alone, Request::Courtesy(_)));
    match question? {
        Question::Confirm(_) => None,
        Question::RestOfMove { half, command } => {
            let is_another_move = matches!(&alone, Some(Request::Move(said)) if said.is_whole())
                && (words.len() > 1 || first.kind == Kind::Notation);
            if is_another_move || is_command(&first.text) && !first.is("pile|row|column|last") {
                return None;
            }
            let said = half.completed(words, context.position)?;
            Some(match command {
                Some(name) => Request::command(name, [Argument::Move(said)]),
                None => Request::Move(said),
            })
        }
        Question::NameOfSave => {
            let lead = words.iter().take_while(|word| word.is("as|call|name|it")).count();
            let means_more = alone.is_some() || is_command(&first.text);
            let is_name = (1..=4).contains(&(words.len() - lead)) && (lead > 0 || !means_more);
            is_name.then(|| Request::command("save", [Argument::Word(as_typed(&words[lead..]))]))
        }
    }
}

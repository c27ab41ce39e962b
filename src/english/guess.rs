//! Sentences that the grammar does not fit: what they probably mean, or why they are not understood.

use super::commands::{self, Harm, harm};
use super::context::Context;
use super::examples::{is_in_examples, is_in_group, likeliest};
use super::meaning::{as_whole, in_game_in_hand};
use super::moves::{is_about_a_move, terms};
use super::remarks::{beside_a_remark, understand};
use super::request::{Doubt, Request};
use super::sentence::Sentence;
use super::words::{Kind, Word, as_typed, read_words};

/// The chance above which a command is worth offering.
const WORTH_OFFERING: f32 = 0.35;

/// The chance above which a command is carried out.
fn enough_for(harm: Harm) -> f32 {
    match harm {
        Harm::None => 0.45,
        Harm::Slight => 0.6,
        Harm::Serious => 0.85,
    }
}

/// Why a sentence changed nothing.
#[derive(Clone, Debug)]
pub enum Unclear {
    Negation,
    Choice,
    /// It is a yes or a no, and nothing has been asked that it answers.
    NoQuestion,
    /// With the first word that is not known, if there is one.
    NotUnderstood(Option<String>),
}

/// The words that give a rule, a game or numbers. Whatever stands among numbers is kept with them.
fn details(words: &[Word], context: &Context) -> Vec<Word> {
    // "First" is too often no number, unless it counts what follows.
    let is_figure = |&at: &usize| match words[at].kind {
        Kind::Ordinal(_) => words.get(at + 1).is_some_and(|next| next.is_of("counted")),
        kind => kind != Kind::Plain,
    };
    let figures = (0..words.len()).find(is_figure).zip((0..words.len()).rfind(is_figure));
    let is_detail = |&(at, word): &(usize, &Word)| {
        figures.is_some_and(|(first, last)| {
            (first..=last).contains(&at)
                || at + 1 == first && (word.is_of("counted") || word.is("to|for"))
                || at == last + 1 && word.is_of("counted")
        }) || context.names_game(word)
            || word.is("normal|misere")
    };
    words.iter().enumerate().filter(is_detail).map(|(_, word)| word.clone()).collect()
}

/// The request of the examples that the sentence is most like, with the sentence's own details, and
/// its chance.
fn most_like(sentence: &Sentence, context: &Context) -> Option<(Request, f32)> {
    let (group, chance) = likeliest(&sentence.said);
    let (name, mut details) = (read_words(group), details(&sentence.words, context));
    details.retain(|detail| !name.iter().any(|word| word.text == detail.text));
    // A word that is new to the group might change what the details mean.
    let is_usual =
        |word: &&Word| word.is_idle() || context.names_game(word) || is_in_group(word, group);
    let new_word = details.first().and(sentence.words.iter().find(|word| !is_usual(word)));
    let request = as_whole(&Sentence::of(&[name, details].concat())?, context)?;
    let request = in_game_in_hand(request, &sentence.words, context)?;
    Some(match new_word {
        Some(word) => (request.offered(Doubt::StrayWords(word.name())), chance),
        None => (request, chance),
    })
}

fn is_known(word: &Word) -> bool {
    let is_in_phrases =
        || commands::TEXT.split(|c: char| !c.is_alphabetic()).any(|own| own == word.text);
    word.is_numeric()
        || word.is_idle()
        || word.is_of("everyday")
        || is_in_examples(word)
        || terms(std::slice::from_ref(word)).is_ok()
        || is_in_phrases()
}

/// What a sentence of known words means, if it is clearly like the examples of one request.
pub fn by_examples(sentence: &Sentence, context: &Context) -> Option<Request> {
    let harmless = |clause: &Sentence, context: &Context| {
        clearly_like(clause, context).filter(|request| harm(request) != Harm::Serious)
    };
    clearly_like(sentence, context).or_else(|| beside_a_remark(sentence, context, harmless))
}

fn clearly_like(sentence: &Sentence, context: &Context) -> Option<Request> {
    let (request, chance) = most_like(sentence, context)?;
    let is_in_doubt = match harm(&request) {
        Harm::None => false,
        Harm::Slight => {
            sentence.forbids()
                || sentence.has("choice")
                || sentence.words[0].is("how|what|which")
                    && !sentence.words.iter().any(|w| w.is("about"))
                || sentence.has_question_order() && sentence.is_question && !sentence.asks_leave()
        }
        Harm::Serious => sentence.has_doubt(),
    };
    let is_clear = chance >= enough_for(harm(&request)) && !is_in_doubt;
    let is_used = |word: &Word| {
        word.is_idle() || word.is_of("everyday") || is_in_examples(word) || context.names_game(word)
    };
    (is_clear && sentence.words.iter().all(is_used)).then_some(request)
}

/// The command that the sentence means if a word such as "for" is a number. It is only offered,
/// unless the sentence means nothing without that number.
pub fn with_sound_alikes(sentence: &Sentence, context: &Context) -> Option<Request> {
    let mut numbered = sentence.clone();
    let mut changed = Vec::new();
    for (at, word) in numbered.words.iter_mut().enumerate() {
        let is_beside_number = sentence.words[at.saturating_sub(1)..]
            .iter()
            .take(3)
            .any(|w| w.is_numeric() || w.is("by"));
        if let Some(number) =
            word.sounds_like().filter(|_| is_beside_number || at + 1 == sentence.words.len())
        {
            changed.push((at, Doubt::SoundAlike(word.name(), number)));
            (word.text, word.kind) = (number.to_string(), Kind::Number(number));
        }
    }
    changed.first()?;
    let request =
        as_whole(&numbered, context).filter(|request| matches!(request, Request::Command(..)))?;
    Some(
        match changed
            .into_iter()
            .find(|(at, _)| as_whole(&numbered.without(*at), context).is_some())
        {
            Some((_, doubt)) => request.offered(doubt),
            None => request,
        },
    )
}

/// An offer of the nearest request, or why there is none.
pub fn nearest(sentence: &Sentence, context: &Context) -> Result<Request, Unclear> {
    let is_about_play =
        is_about_a_move(sentence) || sentence.words.iter().any(|w| commands::is_command(&w.text));
    let (known, unknown): (Vec<_>, Vec<_>) =
        sentence.said.iter().cloned().partition(|word| context.names_game(word) || is_known(word));
    let is_worth_it =
        |request: &Request| !request.is_half() && !matches!(request, Request::Courtesy(_));
    let like = |sentence: &Sentence| {
        most_like(sentence, context)
            .filter(|(_, chance)| *chance >= WORTH_OFFERING)
            .map(|(request, _)| request)
    };
    let without_unknown = || {
        let rest = Sentence::of(&known).filter(|_| matches!(unknown.len(), 1..=2))?;
        let request = understand(&rest, context).or_else(|| like(&rest)).filter(is_worth_it)?;
        Some(request.offered(Doubt::StrayWords(as_typed(&unknown))))
    };
    let without_one = || {
        sentence.words.iter().enumerate().find_map(|(at, word)| {
            let is_stray = !word.is_numeric() && !word.is_of("negation") && !word.is_of("choice");
            let request = is_stray.then(|| as_whole(&sentence.without(at), context))?;
            Some(request.filter(is_worth_it)?.offered(Doubt::StrayWords(word.name())))
        })
    };
    let offer = match unknown[..] {
        [] => like(sentence)
            .filter(is_worth_it)
            .map(|r| r.offered(Doubt::Nearest))
            .or_else(without_one),
        _ => without_unknown(),
    };
    let only = sentence.said.first().filter(|_| sentence.said.len() == 1);
    offer.ok_or_else(|| match unknown.first().or(only) {
        _ if is_about_play && sentence.has("negation") => Unclear::Negation,
        _ if is_about_play && sentence.has("choice") => Unclear::Choice,
        first => Unclear::NotUnderstood(first.map(Word::name)),
    })
}

//! From the likeliest transcriptions to one line, a doubt or a refusal.
//!
//! Transcriptions that mean the same line add up their chances. The likeliest line is accepted only
//! if it is likely in itself, is not far behind the likeliest words that mean nothing, and is well
//! ahead of every other line. Whether a move is legal plays no part.

use std::collections::{HashMap, HashSet};

use super::search::Transcription;
use super::{Heard, WAKE_PHRASE, Wake};
use crate::command::SpeechReader;
use crate::english::{Request, example_sentence, numbers_heard};
use crate::message::listen::{Confidence, ListenFault, Spoken};

/// A line must score this much, less an allowance for each word.
const LEAST_SCORE: f32 = -3.0;
const WORD_ALLOWANCE: f32 = 0.5;
/// It may score less by this share of its lead over all other words, and must score more by this
/// share of what it is behind. At most `FULL_LEAD` counts.
const LEAD_SHARE: f32 = 0.4;
const FULL_LEAD: f32 = 2.0;
/// How far a line may be behind words that mean nothing. Commands are odd English, so they often are.
const MOST_BEHIND: f32 = 1.6;
/// It may be this much further behind for each word that it shares with them.
const SHARED_WORD: f32 = 0.25;
/// How far it must be ahead of the next line.
const LEAST_LEAD: f32 = 1.0;
/// A line that misses the first two tests by no more than this is still worth asking about.
const DOUBT: f32 = 1.2;
/// Added for a line that is more often a piece of what was said, or a slip, than all of it.
const SELDOM_SAID: f32 = -1.5;
/// A transcription that scores this much needs no second hearing.
const CLEAR_SCORE: f32 = -1.0;
/// Added to what was heard after the prompt of pairs, if the likeliest words before it held no number.
const NO_NUMBER_BEFORE: f32 = -1.3;
/// That counts twice if those words scored this much.
const FAIR_SCORE: f32 = -3.0;
/// How many times as likely the wake phrase must be as words that begin in another way.
const WAKE_ODDS: f32 = 4.0;
/// Transcriptions this far behind the best change no verdict, and are not parsed.
const NEGLIGIBLE: f32 = 5.0;

/// What the model writes for a short command, and nobody would say alone.
const MISSPELLINGS: [(&[&str], &str); 2] =
    [(&["ando", "endo", "and do"], "undo"), (&["int", "hit", "hind"], "hint")];

/// If the likeliest words hold one of these, no near alternative may stand in for them.
const HEDGES: [&str; 17] = [
    "not",
    "no",
    "never",
    "don't",
    "can't",
    "didn't",
    "or",
    "if",
    "should",
    "shouldn't",
    "how",
    "why",
    "maybe",
    "wait",
    "cancel",
    "stop",
    "kidding",
];

pub struct Expectation<'a> {
    pub wake: Wake,
    /// Is a lone number or a casual "no thanks" to be expected?
    pub awaits_answer: bool,
    pub reader: SpeechReader<'a>,
}

/// All the transcriptions that mean one line, or that are the same meaningless words.
struct Candidate {
    request: Option<Request>,
    /// The request as it would be typed.
    line: Option<String>,
    /// Those of the likeliest transcription.
    words: String,
    score: f32,
}

/// Are the likeliest words unclear, and few enough to be a pair of numbers?
pub fn could_be_pair(found: &[Transcription]) -> bool {
    found.first().is_some_and(|best| {
        let words = plain_words(after_wake_phrase(&best.text).unwrap_or(&best.text));
        best.score < CLEAR_SCORE && (1..=3).contains(&words.len())
    })
}

/// Could more words make this text a pair of numbers, or is it one?
pub fn could_begin_pair(text: &str) -> bool {
    let numbers = numbers_heard(after_wake_phrase(text).unwrap_or(text));
    WAKE_PHRASE.starts_with(text.trim())
        || numbers.len() <= 2 && numbers.iter().all(Option::is_some)
}

/// Adds the pairs of digits among what was heard `again`, after the prompt of pairs. That prompt makes
/// numbers of other words too, so they count for less unless a number was heard before.
pub fn add_pairs(found: &mut Vec<Transcription>, again: Vec<Transcription>) {
    let is_pair = |found: &Transcription| {
        let words = after_wake_phrase(&found.text).unwrap_or(&found.text);
        matches!(numbers_heard(words)[..], [Some(0..10), Some(0..10)])
    };
    let change = match found.first() {
        Some(best) if numbers_heard(&best.text).iter().any(Option::is_some) => 0.0,
        Some(best) if best.score > FAIR_SCORE => 2.0 * NO_NUMBER_BEFORE,
        _ => NO_NUMBER_BEFORE,
    };
    let pairs = again.into_iter().filter(is_pair);
    found.extend(pairs.map(|pair| Transcription { score: pair.score + change, ..pair }));
}

/// Does the wake phrase clearly begin the utterance? It need only be likelier than "Simon said".
pub fn is_addressed(found: &[Transcription]) -> bool {
    let weight = |text: &str| match plain_words(text).first() {
        _ if after_wake_phrase(text).is_some() => 1.0,
        Some(first) if plain_words(WAKE_PHRASE)[0].eq_ignore_ascii_case(first) => -1.0,
        _ => -WAKE_ODDS,
    };
    found.iter().map(|t| weight(&t.text) * t.score.exp()).sum::<f32>() > 0.0
}

pub fn decide(found: &[Transcription], context: &Expectation) -> Heard {
    let candidates = candidates(found, context);
    let Some(likeliest) = candidates.first() else { return Err(ListenFault::Silence) };
    let not_understood = || match &*likeliest.words {
        "" if !is_addressed(found) => Err(ListenFault::Silence),
        words => match context.reader.read_loosely(words).filter(|_| likeliest.score > LEAST_SCORE)
        {
            Some(request) if !is_loop(words) => {
                Ok(Spoken { request, confidence: Confidence::Likely })
            }
            _ => Err(ListenFault::NotUnderstood(words.into())),
        },
    };
    let mut lines = candidates.iter().filter_map(|each| Some((each, each.request.clone()?)));
    let Some((best, request)) = lines.next() else { return not_understood() };
    let (said, meant) = (plain_words(&likeliest.words), plain_words(&best.words));
    if said.iter().any(|word| HEDGES.contains(word) && !meant.contains(word)) {
        return not_understood();
    }
    // A model that is lost repeats itself, so only one repeated word earns an allowance.
    let word_count = meant.len().min(meant.iter().collect::<HashSet<_>>().len() + 1);
    let other = candidates.iter().find(|other| other.line != best.line);
    let lead =
        other.map_or(FULL_LEAD, |other| best.score - other.score).clamp(-FULL_LEAD, FULL_LEAD);
    let least = LEAST_SCORE - WORD_ALLOWANCE * word_count as f32 - LEAD_SHARE * lead;
    let shared = meant.iter().filter(|word| said.contains(word)).collect::<HashSet<_>>().len();
    let most_behind = MOST_BEHIND + SHARED_WORD * shared as f32;
    let shortfall = least.max(likeliest.score - most_behind) - best.score;
    let has_rival = lines.next().is_some_and(|(next, _)| best.score - next.score < LEAST_LEAD);
    // "Undo" is always a near alternative to "undo your laces".
    let drops_words =
        meant.iter().all(|w| said.contains(w)) && said.iter().any(|w| !meant.contains(w));
    let confidence = match () {
        () if shortfall > DOUBT => return not_understood(),
        () if shortfall > 0.0 || has_rival || drops_words => Confidence::Doubtful,
        () if likeliest.line == best.line && is_deliberate(&request, &meant) => Confidence::Certain,
        () => Confidence::Likely,
    };
    Ok(Spoken { request, confidence })
}

/// "Undo that" is said on purpose, and so is the sentence that `help` gives. "Let's go back" may
/// be said to someone else.
fn is_deliberate(request: &Request, words: &[&str]) -> bool {
    let Request::Command(name, _) = request else { return true };
    let words = words.strip_prefix(&["please"]).unwrap_or(words);
    let is_example = |example: &str| plain_words(&example.to_lowercase()) == words;
    words.first() == Some(name) || example_sentence(name).is_some_and(is_example)
}

/// Likeliest first.
fn candidates(found: &[Transcription], context: &Expectation) -> Vec<Candidate> {
    let mut said: Vec<_> =
        found.iter().filter_map(|t| Some((context.words(&t.text)?, t.score))).collect();
    said.sort_by(|a, b| b.1.total_cmp(&a.1));
    let floor = said.first().map_or(0.0, |(_, score)| score - NEGLIGIBLE);
    let mut lines = HashMap::new();
    let mut candidates: Vec<Candidate> = Vec::new();
    for (words, mut score) in said.into_iter().take_while(|(_, score)| *score > floor) {
        let request = lines.entry(words.clone()).or_insert_with(|| context.request(&words)).clone();
        if !context.awaits_answer && request.as_ref().is_some_and(is_seldom_said) {
            score += SELDOM_SAID;
        }
        let line = request.as_ref().map(Request::to_string);
        let is_same = |other: &&mut Candidate| {
            other.line == line
                && (line.is_some() || plain_words(&other.words) == plain_words(&words))
        };
        match candidates.iter_mut().find(is_same) {
            Some(same) => same.score = (same.score.exp() + score.exp()).ln(),
            None => candidates.push(Candidate { request, line, words, score }),
        }
    }
    candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
    candidates
}

/// One number is more often half of a pair, and "nimber forty-eight" is "nimber four two eight".
fn is_seldom_said(request: &Request) -> bool {
    let line = request.to_string();
    request.is_half() || line.strip_prefix("nimber ").unwrap_or(&line).parse::<u64>().is_ok()
}

/// A model that is lost writes one sentence over and over.
fn is_loop(words: &str) -> bool {
    let sentences: Vec<_> = words.split_terminator(['.', '?', '!']).map(str::trim).collect();
    sentences.windows(3).any(|three| three[0] == three[1] && three[1] == three[2])
}

impl Expectation<'_> {
    /// The text without the wake phrase and the full stop. `None` if it lacks a required wake phrase.
    fn words(&self, text: &str) -> Option<String> {
        let text = after_wake_phrase(text).or((self.wake == Wake::Optional).then_some(text))?;
        let words = text.trim_start_matches([' ', ',', '.', '!', '?', '-']);
        let words = words.trim_end_matches([',', '.', '!']).to_ascii_lowercase();
        let meant = MISSPELLINGS.iter().find(|(written, _)| written.contains(&&*words));
        Some(meant.map_or(words, |(_, meant)| (*meant).into()))
    }

    fn request(&self, words: &str) -> Option<Request> {
        let request = self.reader.read(words).filter(|_| !is_loop(words))?;
        let is_stray_answer = matches!(request, Request::Answer(_)) && request.to_string() != words;
        (self.awaits_answer || !is_stray_answer).then_some(request)
    }
}

fn after_wake_phrase(text: &str) -> Option<&str> {
    WAKE_PHRASE.split(' ').try_fold(text, |rest, word| {
        let (start, rest) = rest.trim_start_matches([' ', ',']).split_at_checked(word.len())?;
        (start.eq_ignore_ascii_case(word) && !rest.starts_with(char::is_alphanumeric))
            .then_some(rest)
    })
}

fn plain_words(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '\'')
        .filter(|word| !word.is_empty())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::super::tests::{now, told};
    use super::*;

    fn heard(wake: Wake, awaits_answer: bool, found: &[(&str, f32)]) -> String {
        let now = now();
        let found: Vec<_> =
            found.iter().map(|&(text, score)| Transcription { text: text.into(), score }).collect();
        told(decide(&found, &Expectation { wake, awaits_answer, reader: SpeechReader::new(&now) }))
    }

    fn unasked(found: &[(&str, f32)]) -> String {
        heard(Wake::Optional, false, found)
    }

    #[test]
    fn spellings_of_one_line_add_up_and_a_close_rival_makes_a_doubt() {
        let found = [(" Two three.", -1.5), (" Two four.", -2.0), (" 2.3", -1.5)];
        assert_eq!(unasked(&found[..2]), "doubt: 2.3");
        assert_eq!(unasked(&found), "2.3");
    }

    #[test]
    fn a_line_must_be_likely_and_near_the_free_words() {
        let beside = |score| unasked(&[(" Andrew.", -0.5), (" Undo.", score)]);
        assert_eq!(beside(-2.0), "undo");
        assert_eq!(beside(-3.0), "doubt: undo");
        assert_eq!(beside(-4.0), "not understood: andrew");
        assert_eq!(unasked(&[(" Undo.", -4.5)]), "doubt: undo");
        assert_eq!(unasked(&[("", -1.0)]), "Silence");
    }

    #[test]
    fn a_faint_line_is_helped_by_its_lead_and_by_shared_words() {
        assert_eq!(unasked(&[(" Undo.", -4.0)]), "undo");
        assert_eq!(unasked(&[(" Undo.", -4.0), (" Andrew.", -4.1)]), "doubt: undo");
        let found =
            [(" Take two from the rest pile.", -1.0), (" Take two from the last pile.", -3.5)];
        assert_eq!(unasked(&found), "3.2");
        assert_eq!(unasked(&[(" Ando.", -1.0)]), "undo");
    }

    #[test]
    fn what_is_seldom_said_counts_for_less_and_a_loop_for_nothing() {
        for (seldom, usual, line) in
            [(" Nimber 48.", " Nimber 4 2 8.", "nimber 4 2 8"), (" Take two.", " Two four.", "2.4")]
        {
            assert_eq!(unasked(&[(seldom, -1.0), (usual, -1.2)]), line);
        }
        assert!(unasked(&[(" Undo. Undo. Undo.", -1.0)]).starts_with("not understood"));
    }

    #[test]
    fn no_alternative_drops_a_word_or_a_negation() {
        let negated = unasked(&[(" Don't undo.", -1.0), (" Do undo.", -1.1)]);
        assert_eq!(negated, "not understood: don't undo");
        assert_eq!(unasked(&[(" Undo laces.", -1.0), (" Undo.", -1.1)]), "doubt: undo");
    }

    #[test]
    fn short_answers_count_for_more_after_a_question() {
        let found = [(" Two.", -1.0), (" Two three.", -2.2)];
        assert_eq!(heard(Wake::Optional, true, &found), "2");
        assert_eq!(unasked(&found), "doubt: 2.3");
        assert_eq!(heard(Wake::Optional, true, &[(" No thanks.", -1.0)]), "no");
        assert_eq!(unasked(&[(" No thanks.", -1.0)]), "not understood: no thanks");
        assert_eq!(unasked(&[(" No.", -1.0)]), "no");
    }

    #[test]
    fn a_second_hearing_mends_half_a_pair_but_makes_none_of_a_word() {
        let twice = |first: &str| {
            let one = |text: &str, score| vec![Transcription { text: text.into(), score }];
            let mut found = one(first, -1.2);
            add_pairs(&mut found, one(" Two three.", -2.2));
            unasked(&found.iter().map(|t| (&*t.text, t.score)).collect::<Vec<_>>())
        };
        assert_eq!(twice(" Two tree."), "2.3");
        assert_eq!(twice(" Poetry."), "not understood: poetry");
        assert!(
            [" Two", " Two, 3.", " Simon", " Simon says two"].into_iter().all(could_begin_pair)
        );
        assert!(![" Tree", " Two three four"].into_iter().any(could_begin_pair));
    }

    #[test]
    fn only_a_deliberate_command_is_certain() {
        let confidence = |found: &[(&str, f32)]| {
            let (now, each) =
                (now(), |&(text, score): &(&str, f32)| Transcription { text: text.into(), score });
            let expectation = Expectation {
                wake: Wake::Optional,
                awaits_answer: false,
                reader: SpeechReader::new(&now),
            };
            match decide(&found.iter().map(each).collect::<Vec<_>>(), &expectation) {
                Ok(spoken) => Some(spoken.confidence),
                _ => None,
            }
        };
        for words in [" Undo.", " Please undo that.", " Take that back.", " New game."] {
            assert_eq!(confidence(&[(words, -1.0)]), Some(Confidence::Certain), "{words}");
        }
        for words in [" Let's go back.", " I want to play again.", " I need a new one."] {
            assert_eq!(confidence(&[(words, -1.0)]), Some(Confidence::Likely), "{words}");
        }
        assert_eq!(confidence(&[(" Andrew.", -0.5), (" Undo.", -2.0)]), Some(Confidence::Likely));
        let taken_back = [(" Take two from pile three, cancel.", -1.0), (" 3.2", -1.2)];
        assert_eq!(confidence(&taken_back), None);
    }

    #[test]
    fn the_wake_phrase_is_taken_off() {
        for wake in [Wake::Optional, Wake::Required] {
            assert_eq!(heard(wake, false, &[(" Simon says, undo.", -1.0)]), "undo");
            assert_eq!(heard(wake, false, &[(" Simon Says.", -1.0)]), "not understood: ");
        }
        let addressed =
            |text: &str| is_addressed(&[Transcription { text: text.into(), score: -1.0 }]);
        assert!(addressed(" simon, says two"));
        let beside = |rival: &str| {
            let found = [(" Simon says undo.", -1.0), (rival, -2.0)];
            is_addressed(&found.map(|(text, score)| Transcription { text: text.into(), score }))
        };
        assert!(beside(" Simon said undo.") && !beside(" Someone says undo."));
        assert!(![" Undo. Simon says", " Simon saysundo", " Simon", ""].into_iter().any(addressed));
    }
}

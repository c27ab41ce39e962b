//! What a line means. Nothing is run to find out, so any thread may ask.
//!
//! The first of these that fits is taken: a move in notation, the answer to an open question, a
//! typed command, a sentence, and a typed command with a name that is not known.

use super::table::{Command, resolve};
use super::typed::{Certainty, Typed};
use super::{bare, situation};
use crate::english::{self, Context, Request, SaidMove, Sentence, Unclear};
use crate::game::NotationError;
use crate::message::{Refusal, Snapshot};
use crate::text::{TextError, check_line, split_word, trim};

/// A line as it came, or why it could not be had.
pub type Input = Result<String, TextError>;

/// What a line means.
pub enum Line {
    Blank,
    Request(Request),
    /// A move if a script describes one in these words, and otherwise the other.
    PerhapsMove(SaidMove, Box<Self>),
    Unclear(Unclear),
    Refused(Refusal),
}

type AsTyped = Result<(Request, Certainty), Refusal>;

pub fn read(input: &Input, now: &Snapshot) -> Line {
    let line = match input.as_deref().map(trim) {
        Ok(line) if line.is_empty() || line.starts_with('#') => return Line::Blank,
        Ok(line) => check_line(line).map(|()| line),
        Err(error) => Err(error.clone()),
    };
    match line {
        Ok(line) => read_text(line, now, &situation::context(now)),
        Err(error) => Line::Refused(Refusal::Line(error)),
    }
}

fn as_typed(command: &'static Command, rest: &str, now: &Snapshot, context: &Context) -> AsTyped {
    let typed = (command.reads)(Typed::new(rest, &now.names, context));
    let (arguments, certainty) = typed.finish().map_err(|refusal| command.with_usage(refusal))?;
    Ok((Request::Command(command.help.name, arguments), certainty))
}

fn as_answer(line: &str, now: &Snapshot, context: &Context) -> Option<Request> {
    let question = now.question.as_ref()?;
    english::answer(&Sentence::read(line)?, Some(question), context)
}

fn as_sentence(sentence: &Sentence, context: &Context) -> Option<Request> {
    (english::understand(sentence, context))
        .or_else(|| english::answer(sentence, None, context))
        .or_else(|| english::with_sound_alikes(sentence, context))
}

fn read_text(line: &str, now: &Snapshot, context: &Context) -> Line {
    let position = now.position();
    let in_notation = SaidMove::in_notation(line, position).map(Request::Move);
    if let Some(request) = in_notation.or_else(|| as_answer(line, now, context)) {
        return Line::Request(request);
    }
    let (first, rest) = split_word(line);
    let command = resolve(&bare(first));
    let name = command.as_ref().map_or("", |command| command.help.name);
    // On a graph, "Max" may be a vertex as well as the start of `maximal`, and "pick 5" is a move.
    let is_reserved = |command: &&Command| {
        name != "pick" && (name == bare(first) || command.help.short.contains(&&*bare(first)))
    };
    if position.has_graph() && command.as_ref().is_ok_and(|command| !is_reserved(command)) {
        let said = SaidMove::read(line, position);
        if said.is_whole() {
            return Line::Request(Request::Move(said));
        }
    }
    let typed = match command.and_then(|command| as_typed(command, rest, now, context)) {
        Ok((request, Certainty::Sure)) => return Line::Request(request),
        // No sentence has a letter and its range.
        Err(refusal @ Refusal::Notation(NotationError::Letters(_))) => {
            return Line::Refused(refusal);
        }
        typed => typed,
    };
    let sentence = Sentence::read(line);
    let understood = sentence.as_ref().and_then(|sentence| as_sentence(sentence, context));
    // After `play`, a script's words for a move come before any sentence.
    let own_words = if name == "play" { Some(rest) } else { understood.is_none().then_some(line) };
    let meant = match (understood, sentence) {
        (Some(request), _) => Line::Request(request),
        (None, Some(sentence)) => as_last_resort(line, &sentence, name, typed, context),
        (None, None) => typed.map_or_else(Line::Refused, |(request, _)| Line::Request(request)),
    };
    match own_words.filter(|_| position.has_script()) {
        Some(words) => Line::PerhapsMove(SaidMove::read(words, position), Box::new(meant)),
        None => meant,
    }
}

/// For a line that the grammar does not fit. `name` is the command that its first word could be.
fn as_last_resort(
    line: &str,
    sentence: &Sentence,
    name: &str,
    typed: AsTyped,
    context: &Context,
) -> Line {
    let is_full_name = bare(split_word(line).0) == name;
    let is_typed = is_full_name && !sentence.is_prose();
    // Only the script can tell whether these are its words for a move.
    let may_be_described = is_full_name
        && matches!(name, "judge" | "preview")
        && context.position.has_script()
        && Sentence::read(split_word(line).1).is_some_and(|rest| !rest.begins_idly());
    match typed {
        Ok((request, Certainty::UnlessSentence)) => return Line::Request(request),
        Ok((request, _)) if may_be_described => return Line::Request(request),
        _ if !is_typed && let Some(request) = english::by_examples(sentence, context) => {
            return Line::Request(request);
        }
        _ => {}
    }
    let nearest = || english::nearest(sentence, context).map_or_else(Line::Unclear, Line::Request);
    if english::begins_as_move(sentence) {
        return match sentence.has_negation_or_choice() {
            true => nearest(),
            false => Line::Request(Request::Move(SaidMove::read(line, context.position))),
        };
    }
    // "A" and "so" are the start of `audit` and `sounds`, but more often begin a sentence.
    let is_cut_short = !is_full_name && line.contains(char::is_whitespace);
    match typed {
        _ if sentence.is_prose() || sentence.begins_idly() && is_cut_short => nearest(),
        Err(Refusal::UnknownCommand { nearest: None, .. }) => nearest(),
        Err(refusal) => Line::Refused(refusal),
        Ok((request, _)) => Line::Request(request),
    }
}

/// Reads the transcriptions of one utterance. Speech is more often stray talk than typing is, so it
/// may hold no short form of a command, and no name or code that the grammar does not know.
pub struct SpeechReader<'a>(&'a Snapshot, Context<'a>);

impl<'a> SpeechReader<'a> {
    pub fn new(now: &'a Snapshot) -> Self {
        Self(now, situation::context(now))
    }

    /// What the words mean by the grammar. A scripted game is asked for its moves.
    pub fn read(&self, words: &str) -> Option<Request> {
        let Self(now, context) = self;
        let (position, (first, rest)) = (now.position(), split_word(words));
        let typed = || {
            let command =
                resolve(&bare(first)).ok().filter(|found| found.help.name == bare(first))?;
            let is_plain = rest.is_empty() || !command.takes_any_text;
            let (request, certainty) =
                as_typed(command, rest, now, context).ok().filter(|_| is_plain)?;
            (certainty == Certainty::Sure).then_some(request)
        };
        let described = || {
            let said = SaidMove::read(words, position);
            said.find_described(position)?.is_ok().then_some(Request::Move(said))
        };
        (as_answer(words, now, context))
            .or_else(|| as_sentence(&Sentence::read(words)?, context))
            .or_else(typed)
            .or_else(described)
            .filter(|request| !matches!(request, Request::Courtesy(_)))
    }

    /// What other words mean, as a courtesy or by their likeness to the examples.
    pub fn read_loosely(&self, words: &str) -> Option<Request> {
        let sentence = Sentence::read(words).filter(|_| self.read(words).is_none())?;
        // "No moves have been made" is like a request for the moves, and is one of our own replies.
        let may_be_like = !sentence.has_negation_or_choice();
        english::understand(&sentence, &self.1)
            .or_else(|| english::by_examples(&sentence, &self.1).filter(|_| may_be_like))
    }
}

/// One line from a shell's words. A script's arguments keep the spaces that the shell kept.
pub fn join_words(words: &[&str]) -> String {
    let command = words.first().and_then(|first| resolve(&bare(first)).ok());
    let keeps_words = command.is_some_and(|command| command.help.name == "run");
    let quote = |word: &&str| match word.contains(char::is_whitespace) || word.is_empty() {
        true if keeps_words && !word.contains('"') => format!("\"{word}\""),
        _ => word.to_string(),
    };
    words.iter().map(quote).collect::<Vec<_>>().join(" ")
}

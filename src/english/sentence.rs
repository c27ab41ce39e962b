//! A line's words, and whether they ask a question.

use super::words::{Kind, Word, read_words};

/// No sentence that means a command is longer. It also lets a `u64` hold a set of words.
const MOST_WORDS: usize = 48;

#[derive(Clone)]
pub struct Sentence {
    pub(super) said: Vec<Word>,
    /// The same, less the "could you" of a request.
    pub(super) words: Vec<Word>,
    /// By its word order or its question mark. "Could you undo that?" is a request, and is not one.
    pub(super) is_question: bool,
}

impl Sentence {
    /// `None` for a line with no words, or too many.
    pub fn read(line: &str) -> Option<Self> {
        (line.len() <= 20 * MOST_WORDS).then(|| Self::of(&read_words(line)))?
    }

    pub(super) fn of(said: &[Word]) -> Option<Self> {
        let has_mark = said.iter().any(|word| word.marks.contains('?'));
        let mut words = said.to_vec();
        let is_question = !remove_request(&mut words) && (has_mark || has_question_order(&words));
        (1..=MOST_WORDS).contains(&words.len()).then(|| Self {
            said: said.to_vec(),
            words,
            is_question,
        })
    }

    /// Has it a word of the list that has this name?
    pub(super) fn has(&self, list: &str) -> bool {
        self.words.iter().any(|word| word.is_of(list))
    }

    /// Does it only ask about what it names?
    pub(super) fn only_asks(&self) -> bool {
        self.is_question || self.has("asking")
    }

    /// Does it ask whether something is good or bad?
    pub(super) fn asks_verdict(&self) -> bool {
        let [first, .., last] = &self.words[..] else { return false };
        let is_asked = self.only_asks() || self.has("supposing") || first.is("would|will");
        is_asked && (self.has("judging") || self.has("blundering"))
            || first.is("is|would") && last.is("ok|okay|fine")
    }

    /// Does it offer something to be weighed, as "is 2 good" and "what about 2" do, and "which is
    /// good" does not?
    pub(super) fn puts_forward(&self) -> bool {
        match self.words.iter().position(|word| word.is("what|which|who|how|where")) {
            Some(at) => self.words.get(at + 1).is_some_and(|next| next.is("about")),
            None => self.asks_verdict(),
        }
    }

    /// Does it say "may I"? That asks for the thing more often than about it.
    pub(super) fn asks_leave(&self) -> bool {
        let may_i = |pair: &[Word]| pair[0].is("can|could|may|might|shall") && pair[1].is("i|we");
        self.words.windows(2).any(may_i)
    }

    pub(super) fn without(&self, at: usize) -> Self {
        let mut shorter = self.clone();
        shorter.words.remove(at);
        shorter
    }

    /// Could its first word begin a sentence without being meant as a command, as "a" and "so" do?
    pub fn begins_idly(&self) -> bool {
        self.words[0].is_idle()
    }

    /// Is it running text, and not a command with a wrong name or number after it?
    pub fn is_prose(&self) -> bool {
        let is_plain = |word: &Word| matches!(word.kind, Kind::Plain | Kind::Ordinal(_));
        self.words.len() > 2
            && self.words.iter().all(is_plain)
            && self.words[..self.words.len() - 1].iter().any(Word::is_idle)
    }

    pub(super) fn has_question_order(&self) -> bool {
        has_question_order(&self.words)
    }

    /// Does it say what not to do, as "don't switch" does, and "I don't hear you" does not?
    pub(super) fn forbids(&self) -> bool {
        let negation = self.words.iter().position(|word| word.is_of("negation"));
        negation.is_some_and(|at| {
            self.words.get(at + 1).is_some_and(|next| next.is("want|need"))
                || !self.words[..at].iter().any(|word| word.is("i|you|it|that|this|is"))
        })
    }

    pub fn has_negation_or_choice(&self) -> bool {
        self.has("negation") || self.has("choice")
    }

    /// Could one of its words take back the rest, or put it off?
    pub fn has_doubt(&self) -> bool {
        self.only_asks() || self.has_negation_or_choice() || self.has("doubt")
    }
}

/// Takes out the "could you" that begins a polite request, and says whether there was one.
fn remove_request(words: &mut Vec<Word>) -> bool {
    let says_please = words.iter().any(|word| word.text == "please");
    let is_request = |three: &[Word]| match (three[0].text.as_str(), three[1].text.as_str()) {
        ("can" | "could" | "may" | "would" | "will", "i" | "we" | "you") if says_please => true,
        // This may ask what the computer would do, or will.
        ("would" | "will", "you") | (_, "we") if three[2].is("take|pick") => false,
        ("can" | "could" | "may" | "shall", "we") => !three[2].is("resign|concede|give"),
        ("can" | "could" | "may", "i") => three[2].is("have|get"),
        ("can" | "could" | "would" | "will", "you") => !three[2].is("like|want|resign|concede"),
        _ => false,
    };
    let opening = words.iter().take_while(|word| word.is_of("filler")).count();
    let may_begin = |at: usize| at < opening || at > 0 && words[at - 1].ends_clause();
    let at =
        words.windows(3).enumerate().position(|(at, three)| may_begin(at) && is_request(three));
    at.map(|at| words.drain(at..at + 2)).is_some()
}

fn has_question_order(words: &[Word]) -> bool {
    let verbs = "is|are|was|were|am|do|does|did|has|can|could|may|would|will|shall|should|must";
    words.first().is_some_and(|first| first.is("is|are|was|were|does|did|has"))
        || words.len() > 1 && words[0].is("have") && words[1].is("i|we|you|they")
        || words.windows(2).any(|pair| pair[0].is(verbs) && pair[1].is("i|we|you"))
}

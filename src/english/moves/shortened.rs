//! A scripted game's move in only some of the script's words: "slide 10 to 8", "to 8 from 10" or
//! "coin 10" for "slide the coin on 10 to 8".
//!
//! Each number keeps its part in the move, which the words before it tell. So "slide to 10" does not
//! fit that one.

use crate::english::verbs::past_tense;
use crate::english::vocabulary::list;
use crate::text::Token::{self, Number, Word};

/// Words and numbers, either as they were said or as a script describes a move.
#[derive(Default)]
pub struct Wording<'w> {
    /// Every word, in its regular form.
    words: Vec<&'w str>,
    numbers: Vec<Labelled<'w>>,
    /// The words after the last number.
    ending: Vec<&'w str>,
}

struct Labelled<'w> {
    /// The words since the number before.
    label: Vec<&'w str>,
    number: i64,
    /// The place of the first number of its list. Numbers that "and" joins have no order.
    rank: usize,
    follows_and: bool,
}

fn is(word: &str, kind: &str) -> bool {
    list(kind).contains(&word)
}

/// Does the word make the number after it a place?
fn is_direction(word: &&str) -> bool {
    *word == "to" || is(word, "source")
}

/// One form for a verb's tenses, a noun and its plural, and words that mean the same in a move.
fn regular(word: &str, is_first: bool) -> &str {
    match word {
        "take" | "took" | "remove" | "removed" if is_first => "took",
        _ if is_first && let Some(past) = past_tense(word) => past,
        "into" | "onto" | ">" | "→" => "to",
        "heap" | "heaps" | "stack" | "stacks" => "pile",
        _ => word.strip_suffix('s').filter(|stem| stem.len() > 2).unwrap_or(word),
    }
}

impl<'w> Wording<'w> {
    pub fn new(tokens: &[Token<'w>]) -> Self {
        let (mut this, mut is_joined) = (Self::default(), false);
        for (at, &token) in tokens.iter().enumerate() {
            match token {
                Word("and") => is_joined = true,
                Word("the" | "an") => {}
                // Before a number it is a column.
                Word("a") if !matches!(tokens.get(at + 1), Some(Number(_))) => {}
                Word("-") if tokens.get(at + 1) == Some(&Word(">")) => {}
                Word(word) if is(word, "direction") && tokens.get(at + 1) == Some(&Word("to")) => {}
                Word(word) => {
                    let word = regular(word, at == 0);
                    this.words.push(word);
                    this.ending.push(word);
                }
                Number(number) => this.add(number, std::mem::take(&mut is_joined)),
                Token::Huge => this.ending.push(""),
            }
        }
        this
    }

    fn add(&mut self, number: i64, is_joined: bool) {
        let (label, mut rank) = (std::mem::take(&mut self.ending), self.numbers.len());
        let first = self.numbers.iter().rposition(|it| !it.label.is_empty()).unwrap_or(0);
        if let Some(head) = self.numbers.get(first)
            && is_joined
            && label.iter().all(|word| head.label.contains(word))
        {
            rank = head.rank;
            self.numbers[first..].iter_mut().for_each(|it| it.rank = rank);
        }
        self.numbers.push(Labelled { label, number, rank, follows_and: is_joined });
    }

    /// Bare numbers are notation, and could stand for any part of a move.
    pub fn has_words(&self) -> bool {
        !self.words.is_empty()
    }

    /// A number with no words of its own has those of the one before.
    fn label(&self, at: usize) -> &[&'w str] {
        let labels = self.numbers[..=at].iter().map(|it| &it.label[..]);
        labels.rev().find(|label| !label.is_empty()).unwrap_or_default()
    }

    /// Can these words come before the number at this place?
    fn allows(&self, said: &[&str], at: usize) -> bool {
        let (label, mut is_of_another) = (self.label(at), false);
        let is_source = |word: &&str| is(word, "source");
        for word in said {
            let word = if is(word, "any_verb") { self.words.first().unwrap_or(word) } else { word };
            if label.contains(word) {
                is_of_another = false;
            } else if is_source(word) {
                // "Slide coin 10 to 8" has no word for where the coin starts.
                let is_start = self.words.contains(&"to") && !self.words.iter().any(is_source);
                if label.contains(&"to") || !is_start && !label.iter().any(is_source) {
                    return false;
                }
                is_of_another = false;
            } else if *word == "to" || !self.words.contains(word) && !is(word, "any_thing") {
                return false;
            } else if self.words.contains(word) {
                is_of_another |= !self.ending.contains(word) || is(word, "pile");
            }
        }
        !is_of_another
    }

    /// The places of these numbers, if they come in this order.
    fn places<'s>(&self, said: impl Iterator<Item = &'s Labelled<'s>>) -> Option<Vec<usize>> {
        let (mut found, mut rank) = (Vec::new(), 0);
        for said in said {
            // "6 and 8" is not "6 to 8".
            let is_listed = said.follows_and && !said.label.contains(&"to");
            let at = self.numbers.iter().enumerate().position(|(at, own)| {
                // Nor is "2 and 1" "2 from pile 1".
                let names_place = |word: &&str| *word == "pile" || is(word, "source");
                let is_apart = own.rank > rank && own.label.iter().any(names_place);
                own.number == said.number
                    && !(is_listed && said.label.is_empty() && is_apart)
                    && !(is_listed && own.label.contains(&"to"))
                    && own.rank >= rank
                    && !found.contains(&at)
                    && self.allows(&said.label, at)
            })?;
            rank = self.numbers[at].rank;
            found.push(at);
        }
        Some(found)
    }

    /// Could it be how many pieces this move leaves, as in "split 9 into two"?
    fn counts_pieces(&self, said: &Labelled) -> bool {
        let Some(last) = self.numbers.last() else { return false };
        let pieces = self.numbers.iter().filter(|it| it.rank == last.rank).count();
        pieces > 1
            && said.number == pieces as i64
            && said.label.last() == Some(&"to")
            && self.label(last.rank).contains(&"to")
    }

    /// Is its last number an amount, as in "slide 10 two squares"?
    fn ends_in_amount(&self) -> bool {
        let is_bare = |last: &Labelled| !last.follows_and && !last.label.iter().any(is_direction);
        self.numbers.last().is_some_and(is_bare)
            && self.ending.first().is_some_and(|&word| word != "over" && is(word, "any_thing"))
    }

    /// If what was said fits this description, whether it has the whole of each list that it names.
    pub fn fit(&self, said: &Wording) -> Option<bool> {
        let is_own = |word: &&str| self.words.contains(word);
        let says_enough = match (&said.numbers[..], &self.numbers[..]) {
            ([], []) => said.words.iter().any(|word| is_own(word) && !is(word, "filler")),
            ([], _) => said.words.first() == self.words.first(),
            _ => said.words.iter().any(|word| is_own(word) || is(word, "any_verb")),
        };
        let mut own = self.words.iter();
        let is_idle =
            |word: &&str| !is_own(word) && (is(word, "any_thing") || is(word, "any_verb"));
        let mut ending = said.ending.iter().filter(|word| !is_idle(word));
        if !says_enough || !ending.all(|word| own.any(|own| own == word)) {
            return None;
        }
        let has_direction = said.words.iter().any(is_direction);
        let has_any_order = has_direction && said.numbers.iter().all(|it| !it.label.is_empty());
        if said.numbers.last().is_some_and(|last| self.counts_pieces(last)) {
            return None;
        }
        let backwards = || self.places(said.numbers.iter().rev()).filter(|_| has_any_order);
        let places = self.places(said.numbers.iter()).or_else(backwards)?;
        let ends_in_place =
            places.last().is_some_and(|&at| self.label(at).iter().any(is_direction));
        if ends_in_place && said.ends_in_amount() && !is_own(&said.ending[0]) {
            return None;
        }
        let is_in_named_list = |rank| places.iter().any(|&at| self.numbers[at].rank == rank);
        Some(self.numbers.iter().filter(|it| is_in_named_list(it.rank)).count() == places.len())
    }
}

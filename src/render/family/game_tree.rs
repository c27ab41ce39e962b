//! Games that are given by their options, in words.

use super::{PartWords, StepWords, Tense, and_then};
use crate::game::{GameTree, SumTerm, TermSum, ToOption};
use crate::render::reply::Reply;
use crate::render::text::{Text, notation};
use crate::render::words::{counted, or};

/// In characters. Longer notation cannot be followed by ear.
const MOST_SAID: usize = 40;

fn in_brief(tree: &GameTree) -> Text {
    match tree.text() {
        text if text.len() <= MOST_SAID => notation(text),
        _ => text!("a game of {}", counted(tree.options().len(), "option")),
    }
}

fn option(sum: &TermSum) -> Text {
    let term = |term: &SumTerm| match term {
        SumTerm::Pile(size) => notation(format_args!("*{size}")),
        SumTerm::Tree(tree) => in_brief(tree),
    };
    match sum.terms() {
        terms if terms.len() > 4 => text!("a sum of {} games", terms.len()),
        terms => Text::join(terms.iter().map(term), " plus "),
    }
}

fn can_be_said(step: &ToOption) -> bool {
    step.option().to_string().len() <= MOST_SAID
}

impl PartWords for GameTree {
    const EXAMPLES: &str = "";
    const GAMES: &[(&str, &str)] = &[];

    fn rules(&self) -> Text {
        "On your turn, move to one of the options in the braces. A star and a number is a Nim pile."
            .into()
    }

    fn after_move(&self, _: bool) -> Text {
        match self.options() {
            [only] => text!("One option: {}.", option(only)),
            all if self.text().len() <= MOST_SAID => {
                text!("Options: {}.", or(all.iter().map(option)))
            }
            all => text!("{} options.", all.len()),
        }
    }

    fn after_move_in_sum(&self, _: bool) -> Option<Text> {
        Some(text!("{}.", in_brief(self).capital()))
    }

    fn as_number(&self) -> Option<i64> {
        None
    }

    fn phrase(&self) -> Text {
        in_brief(self)
    }

    fn bare_phrase(&self) -> Text {
        in_brief(self)
    }

    fn summary(&self, then: &str) -> Reply {
        and_then(self.after_move(false), then)
    }

    fn status(&self, turn: &str, brief: bool) -> Reply {
        if brief {
            return self.summary(turn);
        }
        let options = (1..).zip(self.options());
        say!("{turn}")
            + Reply::entries(options.map(|(number, sum)| say!("Option {number}: {}.", option(sum))))
    }

    fn how_to_move(&self) -> Option<Text> {
        Some("A move is one of its options.".into())
    }
}

impl StepWords for ToOption {
    fn action(&self, tense: Tense) -> Text {
        match can_be_said(self) {
            true => text!("{} to {}", tense.verb("move", "moved"), notation(self.option())),
            false => text!("{} to option {}", tense.verb("move", "moved"), self.index + 1),
        }
    }

    fn briefly(&self) -> Text {
        self.action(Tense::Plain)
    }

    fn split_off(&self) -> (usize, &'static str) {
        (self.option().terms().len() - 1, "part")
    }

    fn caption(&self) -> Text {
        self.action(Tense::Plain)
    }

    fn typed_in_words(&self) -> Option<Text> {
        Some(self.action(Tense::Plain))
    }

    fn example(&self, typed: &Text, _: bool) -> Option<Text> {
        Some(text!("Type a move as it is said, such as {}", typed))
    }
}

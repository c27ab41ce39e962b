//! Scripted games in words.

use super::{PartWords, StepWords, Tense, and_then, game_name, layout, lettered, piles};
use crate::english::{past_tense, plain_tokens};
use crate::game::shape::Square;
use crate::game::{Become, Family, Outline, Scripted, State};
use crate::render::reply::Reply;
use crate::render::text::{Text, notation};
use crate::render::words::{and, commas, counted, signed};
use crate::text::split_word;

fn state(state: &[i64]) -> String {
    if state.is_empty() { "the empty state".into() } else { commas(state.iter().map(signed)) }
}

/// As part of a sentence, if its script gives squares or piles.
fn in_words(part: &Scripted) -> Option<Text> {
    Some(match part.outline()? {
        Outline::Squares(squares) if squares.is_counted_by(&part.state) => {
            match &part.state[..=part.state.iter().rposition(|&length| length > 0).unwrap_or(0)] {
                [only] => text!("one row of {only}"),
                lengths => text!("rows of {}", and(lengths)),
            }
        }
        Outline::Squares(squares) => layout::phrase(squares),
        Outline::Piles(sizes, None) => piles::with_article(sizes).into(),
        Outline::Piles(sizes, Some(most)) => {
            text!("{}, with at most {most} to take", piles::with_article(sizes))
        }
    })
}

impl PartWords for Scripted {
    const EXAMPLES: &str =
        "Scripted games: wythoff 3 5, `chomp 3x5`, grundy 20 and more, which games lists.";
    const GAMES: &[(&str, &str)] = &[];

    /// For a script that gives none of its own.
    fn rules(&self) -> Text {
        "Its script decides the moves; type moves to hear them.".into()
    }

    fn after_move(&self, brief: bool) -> Text {
        let Some(squares) = self.layout() else {
            return match self.outline() {
                Some(Outline::Piles(sizes, None)) => piles::sentence(sizes, brief),
                Some(Outline::Piles(sizes, Some(most))) => {
                    text!("{} Take at most {most}.", piles::sentence(sizes, brief))
                }
                _ if brief => text!("Now {}.", state(&self.state)),
                _ => text!("{}.", self.phrase()),
            };
        };
        match squares.rows() {
            _ if brief => Text::default(),
            [row] => layout::only_row(row),
            // Squares are known to run out only where the state counts them, row by row.
            _ if squares.is_counted_by(&self.state) => {
                text!("{} left.", counted(self.state.iter().sum::<i64>(), "square"))
            }
            _ => Text::default(),
        }
    }

    fn title(&self) -> Text {
        let name = game_name(self.name());
        match self.layout().filter(|squares| squares.rows().len() > 1) {
            Some(squares) => text!("{}, {} by {}", name, squares.rows().len(), squares.columns()),
            None => name,
        }
    }

    fn after_move_in_sum(&self, _: bool) -> Option<Text> {
        Some(text!("{}.", self.phrase()))
    }

    fn as_number(&self) -> Option<i64> {
        let [number] = self.state[..] else { return None };
        self.layout().is_none().then_some(number)
    }

    fn phrase(&self) -> Text {
        match in_words(self) {
            Some(words) => text!("{}, {}", game_name(self.name()), words),
            None => text!("{} {}", game_name(self.name()), state(&self.state)),
        }
    }

    fn bare_phrase(&self) -> Text {
        in_words(self).unwrap_or_else(|| self.phrase())
    }

    fn summary(&self, then: &str) -> Reply {
        match self.layout() {
            Some(squares) => layout::rows(squares) + Reply::of(then),
            None => and_then(self.after_move(false), then),
        }
    }

    fn status(&self, turn: &str, brief: bool) -> Reply {
        match self.layout() {
            _ if brief => self.summary(turn),
            Some(squares) => say!("{turn}") + layout::rows(squares),
            None => say!("{turn}\n{}", self.after_move(false)),
        }
    }

    fn how_to_move(&self) -> Option<Text> {
        None
    }
}

pub fn own_words(description: &Option<String>) -> Option<Text> {
    description.as_ref().map(|own| notation(own.trim_end_matches('.')))
}

/// A script gives a move as an order. One whose verb is not known is quoted as it is.
fn in_tense(description: &str, tense: Tense) -> Text {
    let order = description.trim_end_matches('.');
    let (verb, rest) = split_word(order);
    match (tense, past_tense(verb)) {
        (Tense::Plain, _) => notation(order),
        (Tense::Past, Some(past)) => notation(format!("{past} {rest}").trim_end()),
        (Tense::Past, None) => text!("moved: {}", notation(order)),
    }
}

/// A move with what it leaves, so that it can mean no other.
pub fn in_full(description: &Option<String>, left: &[State], tense: Tense) -> Text {
    let states: Vec<_> = left.iter().map(|each| state(each)).collect();
    let left = if states.is_empty() { "nothing".into() } else { states.join(" plus ") };
    match description {
        Some(own) => text!("{}, leaving {left}", in_tense(own, tense)),
        None => text!("{} {left}", tense.verb("leave", "left")),
    }
}

/// Does it end by naming the pieces of a split, as "split 9 into 7 and 2" does?
fn names_pieces(description: &str, pieces: &[State]) -> bool {
    let words = plain_tokens(description);
    let numbers: Vec<_> = words.iter().filter_map(|word| word.integer().ok()).collect();
    pieces.len() > 1
        && pieces.iter().all(|one| one.len() == 1)
        && numbers.ends_with(&pieces.concat())
}

/// A script's words for a move at these squares, which it can name only by row and column.
fn at_squares(words: Text, squares: &[Square]) -> Text {
    let (printed, names) = (words.printed(), lettered::list(squares));
    let only = |at: &Square| format!("row {}, column {}", at.row, at.column);
    match (squares, printed.find(" row")) {
        ([at], _) if printed.contains(&only(at)) => {
            words.or_lettered(printed.replacen(&only(at), &names, 1))
        }
        ([_, ..], Some(end)) if printed.contains("column") => {
            words.or_lettered(format!("{} {names}", &printed[..end]))
        }
        _ => words,
    }
}

impl StepWords for Become {
    /// On a board, the numbers of a state mean little to a listener.
    fn action(&self, tense: Tense) -> Text {
        match &self.said().description {
            Some(own) if !self.said().squares.is_empty() || names_pieces(own, &self.to) => {
                at_squares(in_tense(own, tense), &self.said().squares)
            }
            Some(own) if let Some(left @ [_, ..]) = self.said().piles_left.as_deref() => {
                text!("{}, leaving {}", in_tense(own, tense), and(left))
            }
            description => in_full(description, &self.to, tense),
        }
    }

    fn briefly(&self) -> Text {
        let own = own_words(&self.said().description);
        own.map_or_else(|| self.action(Tense::Plain), |own| at_squares(own, &self.said().squares))
    }

    fn split_off(&self) -> (usize, &'static str) {
        (self.to.len().saturating_sub(1), "part")
    }

    fn typed_in_words(&self) -> Option<Text> {
        let in_full = || in_full(&self.said().description, &self.to, Tense::Plain);
        let said = self.said();
        Some(match &said.short_form {
            Some(short) if said.short_form == said.typed_squares() => {
                notation(short).or_lettered(lettered::typed(&said.squares))
            }
            Some(short) => at_squares(notation(short), &said.squares),
            None => in_full(),
        })
    }

    fn caption(&self) -> Text {
        self.action(Tense::Plain)
    }

    fn example(&self, typed: &Text, _: bool) -> Option<Text> {
        let at = self.said().typed_squares();
        let is_square = at.is_some() && at == self.said().short_form;
        (!is_square).then(|| text!("Type a move as it is said, such as {}", typed))
    }
}

//! The words and the picture that all games of piles share.

use std::ops::RangeInclusive;

use super::{FEW, MOST_DRAWN, PartWords, StepWords, Tense, and_then, game_name, pins};
use crate::game::{PileFamily, Take};
use crate::render::reply::Reply;
use crate::render::text::Text;
use crate::render::words::{and, capital, commas, counted};

pub trait PileWords: PileFamily {
    const EXAMPLES: &str;

    const GAMES: &[(&str, &str)];

    fn rules(&self) -> Text;

    fn allowed_takes(&self) -> Option<Text>;
}

fn sticks_in_all(piles: &[u64]) -> String {
    let sticks: u128 = piles.iter().map(|&pile| u128::from(pile)).sum();
    format!("{} in all", counted(sticks, "stick"))
}

fn named(piles: &[u64]) -> String {
    match piles {
        // "Pile 5" would sound like the fifth pile.
        [only] => format!("pile of {only}"),
        _ if piles.len() <= FEW => format!("piles {}", commas(piles)),
        _ => format!("{} piles, with {}", piles.len(), sticks_in_all(piles)),
    }
}

pub(super) fn with_article(piles: &[u64]) -> String {
    format!("{}{}", if piles.len() == 1 { "a " } else { "" }, named(piles))
}

pub(super) fn sentence(piles: &[u64], brief: bool) -> Text {
    let colon = if brief { "" } else { ":" };
    match piles {
        // "Piles: 5" would sound like five piles.
        [only] => text!("One pile of {only}."),
        _ if piles.len() <= FEW => text!("Piles{colon} {}.", commas(piles)),
        _ => text!("Piles{colon} {} of them, with {}.", piles.len(), sticks_in_all(piles)),
    }
}

/// "Sticks" is said once, for the first pile that has any.
fn each(piles: &[u64]) -> impl Iterator<Item = String> {
    let first = piles.iter().position(|&has| has > 0);
    piles.iter().enumerate().map(move |(index, &has)| match (index + 1, has) {
        (number, 0) => format!("pile {number} is empty"),
        (number, _) if Some(index) == first => {
            format!("pile {number} has {}", counted(has, "stick"))
        }
        (number, _) => format!("pile {number} has {has}"),
    })
}

fn sticks(count: u64) -> String {
    let drawn = count.min(MOST_DRAWN as u64) as usize;
    let fives: Vec<_> = (0..drawn).step_by(5).map(|at| "|".repeat((drawn - at).min(5))).collect();
    match count - drawn as u64 {
        0 => fives.join(" "),
        more => format!("{} and {more} more", fives.join(" ")),
    }
}

pub fn draw(piles: &[u64]) -> Vec<String> {
    let width = piles.len().min(MOST_DRAWN).to_string().len();
    let rows =
        (1..).zip(piles).map(|(number, &count)| format!("{number:width$}: {}", sticks(count)));
    let more = piles.len().checked_sub(MOST_DRAWN).filter(|&more| more > 0);
    rows.take(MOST_DRAWN)
        .chain(more.map(|more| format!("and {}", counted(more, "more pile"))))
        .collect()
}

impl<F: PileWords> PartWords for F {
    const EXAMPLES: &str = <F as PileWords>::EXAMPLES;
    const GAMES: &[(&str, &str)] = <F as PileWords>::GAMES;

    fn rules(&self) -> Text {
        PileWords::rules(self)
    }

    fn after_move(&self, brief: bool) -> Text {
        self.pins().map_or_else(|| sentence(self.sizes(), brief), pins::sentence)
    }

    fn after_move_in_sum(&self, _: bool) -> Option<Text> {
        Some(text!("{}.", self.phrase()))
    }

    fn as_number(&self) -> Option<i64> {
        None
    }

    fn phrase(&self) -> Text {
        if let Some(row) = self.pins() {
            return text!("{}, {}", game_name(self.name()), pins::standing(row));
        }
        let pause = if self.sizes().len() > FEW { "," } else { "" };
        text!("{}{pause} {}", game_name(self.name()), named(self.sizes()))
    }

    fn bare_phrase(&self) -> Text {
        self.pins().map_or_else(|| with_article(self.sizes()), pins::standing).into()
    }

    fn summary(&self, then: &str) -> Reply {
        and_then(self.after_move(false), then)
    }

    fn status(&self, turn: &str, brief: bool) -> Reply {
        match self.sizes() {
            _ if let Some(row) = self.pins() => pins::status(row, turn),
            many if many.len() > FEW / 2 => {
                let lines = each(many).map(|words| say!("{}.", capital(&words)));
                say!("{turn}\n{}.", counted(many.len(), "pile")) + Reply::entries(lines)
            }
            _ if brief => self.summary(turn),
            piles => say!("{turn}\n{}.", capital(&commas(each(piles)))),
        }
    }

    fn how_to_move(&self) -> Option<Text> {
        self.allowed_takes()
    }
}

impl StepWords for Take {
    fn action(&self, tense: Tense) -> Text {
        let (verb, count, pile) = (tense.verb("take", "took"), self.count, self.pile + 1);
        match count {
            _ if let Some(fallen) = self.pins() => {
                text!("{} down {}", tense.verb("knock", "knocked"), pins::group(&fallen))
            }
            0 => text!("split pile {pile} into {}", and(self.leaves())),
            _ if self.splits() => {
                text!("{verb} {count} from pile {pile}, splitting it into {}", and(self.leaves()))
            }
            _ => text!("{verb} {count} from pile {pile}"),
        }
    }

    fn briefly(&self) -> Text {
        if let Some(fallen) = self.pins() {
            pins::group(&fallen).into()
        } else if self.splits() {
            self.action(Tense::Plain)
        } else {
            text!("{} from {}", self.count, self.pile + 1)
        }
    }

    fn split_off(&self) -> (usize, &'static str) {
        (if self.pins().is_some() { 0 } else { self.new_piles().count() }, "pile")
    }

    fn typed_in_words(&self) -> Option<Text> {
        self.pins().map(|_| self.action(Tense::Plain))
    }

    fn caption(&self) -> Text {
        let leaves = || text!("leaves {}", and(self.leaves()));
        let detail = self.pins().map_or_else(leaves, |fallen| pins::group(&fallen).into());
        text!("pile {}, take {}, {}", self.pile + 1, self.count, detail)
    }

    fn result(&self) -> Option<String> {
        match self.left {
            _ if self.pins().is_some() => None,
            0 => Some("emptying it".into()),
            left => (!self.splits()).then(|| format!("leaving {left}")),
        }
    }

    fn needs_no_mover(&self) -> bool {
        !self.splits() && self.pins().is_none()
    }

    fn is_typed_as_said(&self) -> bool {
        !self.splits()
    }

    fn example(&self, typed: &Text, in_sum: bool) -> Option<Text> {
        if self.pins().is_some() {
            return Some(text!("Type a move as it is said, such as {}", typed));
        }
        let (sticks, pile) = (counted(self.count, "stick"), self.pile + 1);
        (!self.splits() && !in_sum)
            .then(|| text!("Type {} to take {sticks} from pile {pile}", typed))
    }
}

pub fn pile(number: u64, has: u64, standing: Option<&RangeInclusive<u64>>) -> Reply {
    match has {
        _ if let Some(standing) = standing => say!("Pile {number} is {}.", pins::group(standing)),
        0 => say!("Pile {number} is empty."),
        _ => say!("Pile {number} has {}.", counted(has, "stick")),
    }
}

#[cfg(test)]
mod tests {
    use super::draw;

    #[test]
    fn piles_that_are_not_drawn_are_counted() {
        assert_eq!(draw(&[1; 30]).last().unwrap(), "30: |");
        assert_eq!(draw(&[1; 31]).last().unwrap(), "and 1 more pile");
        assert_eq!(draw(&[1; 32]).last().unwrap(), "and 2 more piles");
    }
}

//! Octal, hexadecimal and subtraction games in words.

use super::piles::PileWords;
use super::{StepWords, Tense};
use crate::game::heap_rule::{Base, Digit, HeapRule};
use crate::game::{CodeError, Family, Heaps, MAX_CYCLE, PileFamily};
use crate::render::text::{Text, notation};
use crate::render::words::{commas, or, quoted};

impl PileWords for Heaps {
    const EXAMPLES: &str = "Heap games: kayles 10, dawson 12, `octal 0.16 20`, `hex 0.3F 20`, and `subtract 1,3,4 20`.";
    const GAMES: &[(&str, &str)] = &[
        ("kayles", "Knock down 1 pin of a row, or 2 that are side by side."),
        ("dawson", "Dawson's chess, as rows that split."),
        ("octal", "A game of piles given by a code, as in new `octal 0.16`."),
        ("hex", "The same, with splits in three, as in new `hex 0.3F`."),
        ("subtract", "Take one of the amounts that you list, as in new `subtract 1,3,4`."),
    ];

    fn rules(&self) -> Text {
        let has_code = self.name().split(' ').next().is_some_and(Self::takes_code);
        let named = self.allowed_takes().filter(|_| !has_code);
        let takes = named.unwrap_or_else(|| by_code(&self.game.rule));
        let split = self.runs().into_iter().flatten().find(|run| run.first.splits());
        match split.map(|run| run.first).filter(|_| self.pins().is_none()) {
            Some(take) => {
                text!("{}\n{} would {}.", takes, notation(take), take.action(Tense::Plain))
            }
            None => takes,
        }
    }

    fn allowed_takes(&self) -> Option<Text> {
        Some(match self.name() {
            _ if self.pins().is_some() => {
                "Knock down 1 pin, or 2 that are side by side. Pins keep their numbers.".into()
            }
            "kayles" => "Take 1 or 2 from anywhere in a pile, which may split it.".into(),
            "dawson" => {
                "Take 1 that is alone, 2 from the end of a pile, or 3 from anywhere.".into()
            }
            name if name.starts_with("subtract") => {
                text!("Take {} from one pile.", takes(&self.game.rule))
            }
            _ if self.game.rule.digits().leaves_three() => {
                "Some moves split a pile in three: say into, then the three sizes.".into()
            }
            _ => return None,
        })
    }
}

/// A sentence for each take of a code, up to the end of its first cycle.
fn by_code(rule: &HeapRule) -> Text {
    let (first, cycle) = (rule.first_unlisted(), rule.cycle().len() as u64);
    let sentence = |(count, digit): (u64, Digit)| {
        let differ = if digit.is_unequal() { " The piles left must differ." } else { "" };
        let ways = [(2, "two"), (3, "three")].into_iter().filter(|way| digit.leaves(way.0));
        let pieces = or(ways.map(|way| way.1));
        let left = what_is_left(digit);
        match count {
            0 => text!("A pile may be split in {} with nothing taken.{differ}", pieces),
            _ if count < first => text!("A take of {count} must {}.{differ}", left),
            _ if cycle == 1 => text!("A take of {count} or more must {}.{differ}", left),
            _ => {
                let takes = commas([count, count + cycle, count + 2 * cycle]);
                text!("A take of {takes} and so on must {}.{differ}", left)
            }
        }
    };
    Text::join(rule.takes_in(0..=first + cycle - 1).map(sentence), "\n")
}

/// What a take with this digit must do: "empty the pile or leave some in one pile".
pub fn what_is_left(digit: Digit) -> Text {
    let ways = [
        (digit.leaves_none(), "empty the pile"),
        (digit.leaves_one(), "leave some in one pile"),
        (digit.leaves_two(), "split the pile in two"),
        (digit.leaves_three(), "split the pile in three"),
    ];
    or(ways.iter().filter(|(is_allowed, _)| *is_allowed).map(|(_, way)| way))
}

/// The takes that a rule allows, to follow the word "take".
pub fn takes(rule: &HeapRule) -> Text {
    let allowed = rule.takes_in(0..=u64::MAX).map(|(take, _)| take);
    let barred = rule.listed().iter().filter(|&&(take, digit)| take > 0 && digit == Digit::BARRED);
    let barred: Vec<_> = barred.map(|(take, _)| take).collect();
    let allows_the_rest = !rule.cycle().is_empty() && !rule.cycle().contains(&Digit::BARRED);
    match rule.finite_takes() {
        Some([]) => "nothing at all".into(),
        Some(takes) => or(takes.iter().map(|(take, _)| take)),
        None if allows_the_rest && barred.is_empty() => "1 or more".into(),
        None if allows_the_rest => text!("any number but {}", or(barred)),
        None => text!("{} and so on", commas(allowed.take(4))),
    }
}

/// What is wrong with a code, and a position that works.
pub fn code_cause_and_example(base: Base, error: &CodeError) -> (Text, String) {
    let (kind, one, wholes, largest, name, usual) = match base {
        Base::Octal => ("octal", "An octal", "0 or 4", "7", "octal", "0.77"),
        Base::Hexadecimal => {
            ("hexadecimal", "A hexadecimal", "0, 4, 8 or C", "9 and A to F", "hex", "0.3F")
        }
    };
    let (cause, code) = match error {
        CodeError::Malformed(code) if code.is_empty() => {
            (text!("The {kind} code is missing"), usual)
        }
        CodeError::Malformed(code) => (
            text!("{one} code is {wholes}, a point and digits, which {} is not", quoted(code)),
            usual,
        ),
        CodeError::Digit(digit) => {
            let digit = quoted(&digit.to_string());
            (text!("{one} code has digits 0 to {largest}, not {}", digit), usual)
        }
        CodeError::StrayMark => ("An exclamation mark goes once, after a digit".into(), "4!.0"),
        CodeError::Brackets => {
            ("The digits that repeat go in one pair of brackets, at the end".into(), "0.1[07]")
        }
        CodeError::LongCycle => (text!("At most {MAX_CYCLE} digits may repeat"), "0.1[07]"),
    };
    (cause, format!("{name} {code} 10"))
}

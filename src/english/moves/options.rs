//! A move that names what it leaves as a game in braces does: "move to *2", "star 2" or "option 1".

use super::Outcome;
use crate::english::words::Word;
use crate::game::{MoveError, Part, Position, TermSum, WantedStep};

const LINKS: &str = "move|moved|go|to|leave|left|become|choose|chose|pick|play|in|the|:";

enum Named {
    /// From 1.
    Numbered(u64),
    Written(TermSum),
}

impl Named {
    fn read(words: &[&Word]) -> Option<Self> {
        if let [noun, number] = words
            && noun.is("option|choice")
        {
            return number.number().map(Self::Numbered);
        }
        let text = words.iter().map(|word| match word.text.as_str() {
            "star" => "*",
            "plus" => "+",
            other => other,
        });
        let text = text.collect::<Vec<_>>().join(" ");
        // A star alone is more likely a slip than a pile of 1.
        (TermSum::begins(&text) && text != "*")
            .then(|| TermSum::parse(&text).ok().map(Self::Written))?
    }

    fn step_in(&self, part: &Part) -> Option<WantedStep> {
        let option = match self {
            Self::Written(sum) => sum,
            Self::Numbered(number) => {
                part.as_tree()?.options().get(usize::try_from(*number).ok()?.checked_sub(1)?)?
            }
        };
        Some(WantedStep::BecomeSum(option.clone())).filter(|step| part.find_step(step).is_ok())
    }
}

/// The part's number and the move, or `None` for words of any other kind.
pub(super) fn read(words: &[Word], position: &Position) -> Option<(Option<u64>, Outcome)> {
    let mut words: Vec<_> =
        words.iter().filter(|word| !word.is(LINKS) && !word.is_of("filler")).collect();
    let at = words.windows(2).position(|pair| pair[0].is("part") && pair[1].number().is_some());
    let number = at.and_then(|at| words.drain(at..at + 2).next_back()?.number());
    let named = Named::read(&words)?;
    let parts = (1..).zip(position.parts());
    let mut meant = parts.filter(|(own, _)| number.is_none_or(|number| number == *own));
    let mut fitting = meant.clone().filter_map(|(own, part)| Some((own, named.step_in(part)?)));
    let count = position.parts().len();
    match (fitting.next(), fitting.next()) {
        (Some((own, step)), None) => Some(((count > 1).then_some(own), Outcome::Whole(step))),
        (Some(_), Some(_)) => Some((None, Outcome::Refused(MoveError::InSeveralParts))),
        (None, _) => meant
            .any(|(_, part)| part.as_tree().is_some())
            .then_some((number, Outcome::Refused(MoveError::NotInBraces))),
    }
}

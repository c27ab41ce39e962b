//! A row of Kayles whose pins keep their numbers.

use std::ops::RangeInclusive;

use super::FEW;
use crate::game::PinRow;
use crate::render::reply::Reply;
use crate::render::text::Text;
use crate::render::words::{capital, counted};

/// The longest row that is drawn as one.
pub const MOST_PINS_DRAWN: u64 = 40;

/// "5", "5 and 6" or "5 to 10".
fn numbers(pins: &RangeInclusive<u64>) -> String {
    match (pins.start(), pins.end()) {
        (low, high) if low == high => low.to_string(),
        (low, high) if low + 1 == *high => format!("{low} and {high}"),
        (low, high) => format!("{low} to {high}"),
    }
}

/// "pin 5" or "pins 5 to 10".
pub fn group(pins: &RangeInclusive<u64>) -> String {
    format!("pin{} {}", if pins.start() == pins.end() { "" } else { "s" }, numbers(pins))
}

/// "pins 1 and 2; 5; 8 to 10".
pub fn standing(row: PinRow) -> String {
    match &row.groups()[..] {
        [] => "no pins".into(),
        [only] => group(only),
        many if many.len() > FEW => format!("{} pins in {} groups", row.standing(), many.len()),
        many => format!("pins {}", many.iter().map(numbers).collect::<Vec<_>>().join("; ")),
    }
}

pub(super) fn sentence(row: PinRow) -> Text {
    text!("Standing: {}.", standing(row))
}

pub(super) fn status(row: PinRow, turn: &str) -> Reply {
    let groups = row.groups();
    if groups.len() <= FEW / 2 {
        return say!("{turn}\n{}", sentence(row));
    }
    say!("{turn}\n{} of pins.", counted(groups.len(), "group"))
        + Reply::entries(groups.iter().map(|pins| say!("{}.", capital(&group(pins)))))
}

/// The pins under their numbers, unless the row is too long.
pub fn draw(row: PinRow) -> Option<Vec<String>> {
    let line = |mark: &dyn Fn(u64) -> String| {
        (1..=row.last())
            .map(|pin| format!("{:>1$}", mark(pin), pin.to_string().len() + 1))
            .collect()
    };
    let mark = |pin| if row.find(pin).is_ok() { "|" } else { "." }.into();
    (row.last() <= MOST_PINS_DRAWN).then(|| vec![line(&|pin| pin.to_string()), line(&mark)])
}

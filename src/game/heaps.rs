//! Octal and subtraction games, Kayles and Dawson's chess among them.

use std::sync::Arc;

use super::heap_rule::{Digit, HeapRule};
use super::notation::{Family, Head};
use super::take::{Request, Take};
use super::{MoveError, NotationError};
use crate::text::{number, split_word};

/// A heap rule under the name that it is written with.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HeapGame {
    name: Arc<str>,
    rule: HeapRule,
}

impl HeapGame {
    /// Such as `kayles` or `octal 0.16`.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn rule(&self) -> &HeapRule {
        &self.rule
    }

    pub(super) fn check(&self, heaps: &[u64], request: Request) -> Result<Take, MoveError> {
        let (index, has) = request.locate(heaps)?;
        let Request { pile, count, at } = request;
        let takes = self.rule.takes();
        let Some(&(_, digit)) = takes.iter().find(|(take, _)| *take == count) else {
            let allowed = takes.iter().map(|&(take, _)| take).collect();
            return Err(MoveError::CountNotAllowed { count, allowed });
        };
        let rest = has - count;
        let left = at.map_or(Some(rest), |at| at.checked_sub(1).filter(|&left| left <= rest));
        let left = left.ok_or(MoveError::BadStart { pile, count, last: rest + 1 })?;
        // A take from the near end leaves the same heap as one from the far end.
        let left = if left == 0 { rest } else { left };
        let allowed = match (left, rest - left) {
            (0, _) => digit.leaves_none(),
            (_, 0) => digit.leaves_one(),
            _ => digit.leaves_two(),
        };
        if !allowed {
            return Err(MoveError::CannotLeave { pile, count, digit });
        }
        Ok(Take { pile: index, count, left, beyond: rest - left })
    }
}

fn named<'a>(name: &str, rule: HeapRule, rest: &'a str) -> Result<Head<'a>, NotationError> {
    Ok(Head::Family(Family::Heaps(HeapGame { name: name.into(), rule }), rest))
}

/// The rule of a code, and the code's usual spelling.
fn parse_code(code: &str) -> Result<(HeapRule, String), NotationError> {
    let (whole, places) = match code.split_once('.') {
        Some(("" | "0", places)) if !places.is_empty() => ("0", places),
        Some(("4", places)) => ("4", places),
        _ => return Err(NotationError::OctalCode(code.into())),
    };
    let digit = |c: char| {
        let value = c.to_digit(8).and_then(|value| Digit::new(value as u8));
        value.ok_or(NotationError::OctalDigit(c))
    };
    let digits: Vec<_> =
        whole.chars().chain(places.chars()).map(digit).collect::<Result<_, _>>()?;
    let places = places.trim_end_matches('0');
    Ok((HeapRule::new((0..).zip(digits)), format!("{whole}.{places:0<1}")))
}

pub(super) fn kayles(rest: &str) -> Result<Head<'_>, NotationError> {
    named("kayles", parse_code("0.77")?.0, rest)
}

pub(super) fn dawson(rest: &str) -> Result<Head<'_>, NotationError> {
    named("dawson", parse_code("0.137")?.0, rest)
}

pub(super) fn octal(text: &str) -> Result<Head<'_>, NotationError> {
    let (code, rest) = split_word(text);
    let (rule, code) = parse_code(code)?;
    named(&format!("octal {code}"), rule, rest)
}

pub(super) fn subtract(text: &str) -> Result<Head<'_>, NotationError> {
    let end = text.match_indices(' ').map(|(at, _)| at).find(|&at| !text[..at].ends_with(','));
    let (list, rest) = text.split_at(end.unwrap_or(text.len()));
    if list.is_empty() {
        return Err(NotationError::NoTakes);
    }
    let mut takes = Vec::new();
    for take in list.split(',') {
        match number(take)? {
            0 => return Err(NotationError::ZeroTake),
            take => takes.push((take, Digit::SUBTRACT)),
        }
    }
    let rule = HeapRule::new(takes);
    let list: Vec<_> = rule.takes().iter().map(|(take, _)| take.to_string()).collect();
    named(&format!("subtract {}", list.join(",")), rule, rest.trim_start())
}

//! Nim: take any number from one pile.

use super::notation::{Family, Head};
use super::take::{Request, Take};
use super::{MoveError, NotationError};

pub(super) fn head(rest: &str) -> Result<Head<'_>, NotationError> {
    Ok(Head::Family(Family::Nim, rest))
}

pub(super) fn check(piles: &[u64], request: Request) -> Result<Take, MoveError> {
    let (pile, has) = request.locate(piles)?;
    if request.count == 0 {
        return Err(MoveError::ZeroCount { pile: request.pile });
    }
    if request.at.is_some() {
        return Err(MoveError::NoSplitting);
    }
    Ok(Take::end(pile, has, request.count))
}

//! The library's one error type.

use crate::message::Refusal;
use crate::player::PolicyError;
use crate::solver::SolveError;

/// Why something was refused. It displays as a sentence that names the cause.
#[derive(Clone, Debug, derive_more::Display)]
pub struct Error(Box<Refusal>);

/// The broad kind of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text is not a position.
    Notation,
    /// The move is not legal, or there is none to make.
    Move,
    /// The answer is beyond the memory budget or another limit, or a loop leaves none.
    Unsolved,
    /// A script could not be loaded, or failed.
    Script,
    /// A [`Canceller`](crate::Canceller) ended the call.
    Cancelled,
    /// A bug in nimvox, which abandoned the work.
    Internal,
    /// A [`Session`](crate::Session) refused a line for any other reason.
    Command,
}

impl ErrorKind {
    pub(super) fn of(refusal: &Refusal) -> Self {
        match refusal {
            _ if refusal.is_stop() => Self::Cancelled,
            Refusal::Internal => Self::Internal,
            Refusal::NoPeriod(_) => Self::Unsolved,
            Refusal::Notation(_) | Refusal::Line(_) => Self::Notation,
            Refusal::Move(..) => Self::Move,
            Refusal::Script(_) => Self::Script,
            Refusal::Solve(error) => Self::of_search(error),
            Refusal::Policy(error, _) | Refusal::Opponent(error) => match error {
                PolicyError::NoMove => Self::Move,
                PolicyError::Faulty(_) => Self::Script,
                PolicyError::Solve(error) => Self::of_search(error),
            },
            _ => Self::Command,
        }
    }

    fn of_search(error: &SolveError) -> Self {
        if matches!(error, SolveError::Fault(_) | SolveError::WrongCanonical(_)) {
            Self::Script
        } else {
            Self::Unsolved
        }
    }
}

impl Error {
    pub(super) fn new(refusal: impl Into<Refusal>) -> Self {
        Self(Box::new(refusal.into()))
    }

    /// The broad kind of failure.
    pub fn kind(&self) -> ErrorKind {
        ErrorKind::of(&self.0)
    }
}

impl std::error::Error for Error {}

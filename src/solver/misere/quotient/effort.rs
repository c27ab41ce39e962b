//! The limits within which a quotient is sought. An infinite quotient always reaches one of them.

use crate::solver::{Control, Halt};

/// Why a quotient was not finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::From)]
pub enum Unfinished {
    #[from]
    Halt(Halt),
    /// The steps allowed ran out.
    OutOfSteps,
    /// Ever more copies of one generator kept behaving differently, as in an infinite quotient.
    NoRepeat,
    /// There are more elements or generators than the tables can number.
    TooLarge,
}

/// The most work that a quotient may take.
#[derive(Clone, Copy)]
pub struct Allowance {
    /// A step takes a few nanoseconds. Counting steps makes the work stop at the same place on
    /// every machine.
    pub steps: u64,
    /// How many copies of one generator may behave differently before a repeat.
    pub copies: usize,
}

/// Counts work and memory against an allowance.
pub struct Effort<'a> {
    pub control: &'a Control,
    /// In bytes.
    pub memory: u64,
    pub allowed: Allowance,
    pub spent: u64,
    next_check: u64,
}

/// Steps between checks for a stop.
const CHECK_EVERY: u64 = 1 << 18;

impl<'a> Effort<'a> {
    pub fn new(control: &'a Control, memory: u64, allowed: Allowance) -> Self {
        Self { control, memory, allowed, spent: 0, next_check: 0 }
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), Unfinished> {
        self.spent += steps as u64;
        if self.spent >= self.next_check {
            self.control.check()?;
            if self.spent > self.allowed.steps {
                return Err(Unfinished::OutOfSteps);
            }
            self.next_check = (self.spent + CHECK_EVERY).min(self.allowed.steps);
        }
        Ok(())
    }

    /// Fails if `bytes` in all are more than is allowed.
    pub fn hold(&self, bytes: u64) -> Result<(), Unfinished> {
        if bytes > self.memory { Err(Halt::OutOfMemory { needed: None }.into()) } else { Ok(()) }
    }
}

//! Who wins, and what a position is worth where play may go on for ever.

use std::iter::Sum;

use derive_more::Display;
use serde::{Serialize, Serializer};

use super::nimber::Nimber;

/// How best play ends for one side, from worst to best. It displays as its name in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display)]
#[display(rename_all = "snake_case")]
pub enum Outcome {
    Loss,
    Draw,
    Win,
}

impl Outcome {
    /// Where there is known to be no draw.
    pub fn decisive(is_win: bool) -> Self {
        if is_win { Self::Win } else { Self::Loss }
    }

    /// For the other side.
    pub fn reversed(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

/// The generalised Sprague-Grundy value. A game that always ends has its nimber. In JSON an infinite
/// one is null.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Worth {
    Finite(Nimber),
    /// With the finite nimbers that its moves leave, in rising order.
    Infinite(Vec<Nimber>),
}

impl Worth {
    pub fn finite(&self) -> Option<Nimber> {
        if let Self::Finite(nimber) = self { Some(*nimber) } else { None }
    }

    /// For the player to move, under normal play.
    pub fn outcome(&self) -> Outcome {
        match self {
            Self::Finite(nimber) => Outcome::decisive(!nimber.is_zero()),
            Self::Infinite(reached) if reached.contains(&Nimber::ZERO) => Outcome::Win,
            Self::Infinite(_) => Outcome::Draw,
        }
    }

    /// The worth of the two side by side. A move changes only one, so two infinite games reach
    /// nothing finite.
    pub fn plus(self, other: Self) -> Self {
        match (self, other) {
            (Self::Finite(a), Self::Finite(b)) => Self::Finite(a ^ b),
            (Self::Infinite(_), Self::Infinite(_)) => Self::Infinite(Vec::new()),
            (Self::Finite(rest), Self::Infinite(mut reached))
            | (Self::Infinite(mut reached), Self::Finite(rest)) => {
                reached.iter_mut().for_each(|nimber| *nimber = *nimber ^ rest);
                reached.sort_unstable();
                Self::Infinite(reached)
            }
        }
    }
}

impl Sum for Worth {
    fn sum<I: Iterator<Item = Self>>(worths: I) -> Self {
        worths.fold(Self::Finite(Nimber::ZERO), Self::plus)
    }
}

impl Serialize for Worth {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.finite().serialize(serializer)
    }
}

//! An option of a position, while the search decides whether it loses.

use super::fact::MisereFact;
use super::forest::{Change, Forest, Id, Members};
use super::memo::SumKey;
use super::summary::{SumTotals, times};
use crate::solver::board::Geometry;
use crate::solver::control::Halt;

/// One option of a position, as the question that settles it.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub key: SumKey,
    /// The squares that stay on the board, as they lie.
    pub squares: u64,
    /// The squares that the move removed.
    pub removed: u64,
    /// Where the key is in the memo.
    pub place: usize,
    /// How the members change, and a game that a board move adds beside that.
    pub change: Change,
    pub added: Id,
    /// The option loses if the nimber of `key` is this.
    pub goal: u32,
    /// The pile that the option was asked about.
    pub beside: u32,
    pub fact: MisereFact,
    /// The part of the guess at its work that is due to the members.
    pub cost: i32,
}

impl Candidate {
    /// Asks whether some squares and a sum lose beside a pile. `members` lists the sum, and is
    /// called only if its product is too long for a key.
    ///
    /// The largest pile is always the one left out of the key, so that G + 2 beside 0 and G beside
    /// 2 are one question.
    #[inline(always)]
    pub fn new(
        (geometry, forest): (&Geometry, &Forest),
        squares: u64,
        sum: &SumTotals,
        beside: u32,
        members: impl FnOnce() -> Members,
    ) -> Result<Self, Halt> {
        let (kept, goal) = if sum.largest.size > beside {
            (forest.known_pile(beside).1, sum.largest.size | beside & 1)
        } else {
            (sum.largest, beside)
        };
        let goal = goal ^ u32::from(sum.odd);
        let key = match SumKey::by_product(geometry, squares, times(sum.product, kept.prime.into()))
        {
            Some(key) => key,
            None => {
                let members = exchange_piles(forest, members(), beside, goal);
                SumKey::by_id(geometry, squares, forest.sum(&members)?)
            }
        };
        Ok(Self {
            key,
            squares,
            removed: 0,
            place: 0,
            change: Change::default(),
            added: Id::EMPTY,
            goal,
            beside,
            fact: MisereFact::default(),
            cost: sum_cost(squares != 0, sum, beside),
        })
    }

    /// The members in the key, given those of the position that the move was made in.
    pub fn members(&self, forest: &Forest, before: &[Id]) -> Members {
        let mut members = forest.after(before, self.change);
        forest.insert(&mut members, self.added);
        exchange_piles(forest, members, self.beside, self.goal)
    }

    pub fn is_settled(&self) -> bool {
        self.fact.settles(self.goal)
    }

    /// The option's own nimber, if a fact about its key gives it.
    #[inline(always)]
    pub fn nimber(&self, fact: MisereFact) -> Option<u32> {
        let distance = fact.nimber()? ^ self.goal;
        // With another pile left out, the key is a different game. Its fact then decides only the two
        // sizes that differ by a pile of 1.
        (self.goal ^ self.beside < 2 || distance < 2).then_some(self.beside ^ distance)
    }
}

/// Takes the pile `goal` out of a sum and puts the pile `beside` in, where they differ.
fn exchange_piles(forest: &Forest, members: Members, beside: u32, goal: u32) -> Members {
    if beside ^ goal < 2 {
        return members;
    }
    let [member, left] = [goal, beside].map(|size| forest.known_pile(size).0);
    forest.after(&members, Change { member, left })
}

/// The cost of the members of a sum, and of the pile beside it, in the units of `order`.
#[inline(always)]
fn sum_cost(has_squares: bool, sum: &SumTotals, beside: u32) -> i32 {
    let with_pile = |count: u32| (count.min(1 << 20) + beside) as i32;
    let (length, moves) = (with_pile(sum.length), with_pile(sum.moves));
    if has_squares {
        96 * length + 20 * moves + 74 * i32::from(sum.largest.size.max(beside) > 1)
    } else {
        // Most sums that lose under misère lose in normal play too.
        150 * length + 20 * moves + 340 * i32::from(sum.nimber != beside) + 156
    }
}

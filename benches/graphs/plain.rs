//! The yardstick for Node Kayles: connected parts, a memo keyed by the set of vertices, and the mex.

use std::hash::Hash;
use std::ops::{BitAnd, BitOr, Not, Shl};

use rustc_hash::FxHashMap;

/// A set of vertices. The narrowest that will do is used, so as not to slow the yardstick.
trait Bits:
    Copy
    + Eq
    + Hash
    + From<bool>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + Shl<usize, Output = Self>
{
    /// Removes the lowest member and gives it.
    fn pop(&mut self) -> Option<usize>;
}

impl Bits for u64 {
    fn pop(&mut self) -> Option<usize> {
        let lowest = (*self != 0).then(|| self.trailing_zeros() as usize);
        *self &= self.wrapping_sub(1);
        lowest
    }
}

impl Bits for u128 {
    fn pop(&mut self) -> Option<usize> {
        let lowest = (*self != 0).then(|| self.trailing_zeros() as usize);
        *self &= self.wrapping_sub(1);
        lowest
    }
}

struct Plain<B> {
    /// Each vertex with its neighbours.
    near: Vec<B>,
    memo: FxHashMap<B, u8>,
}

impl<B: Bits> Plain<B> {
    fn solve(count: usize, edges: &[(usize, usize)]) -> u8 {
        let mut near: Vec<B> = (0..count).map(|vertex| B::from(true) << vertex).collect();
        for &(one, other) in edges {
            near[one] = near[one] | B::from(true) << other;
            near[other] = near[other] | B::from(true) << one;
        }
        let all = near.iter().fold(B::from(false), |all, &set| all | set);
        Self { near, memo: FxHashMap::default() }.sum(all)
    }

    fn sum(&mut self, mut left: B) -> u8 {
        let mut sum = 0;
        while let Some(first) = { left }.pop() {
            let mut part = B::from(true) << first;
            let mut waiting = part;
            while let Some(vertex) = waiting.pop() {
                let new = self.near[vertex] & left & !part;
                (part, waiting) = (part | new, waiting | new);
            }
            left = left & !part;
            sum ^= self.nimber(part);
        }
        sum
    }

    fn nimber(&mut self, part: B) -> u8 {
        if let Some(&nimber) = self.memo.get(&part) {
            return nimber;
        }
        let (mut moves, mut seen) = (part, 0u64);
        while let Some(vertex) = moves.pop() {
            seen |= 1 << self.sum(part & !self.near[vertex]);
        }
        let nimber = seen.trailing_ones() as u8;
        self.memo.insert(part, nimber);
        nimber
    }
}

/// The nimber of a graph of up to 128 vertices.
pub fn node_kayles(count: usize, edges: &[(usize, usize)]) -> u8 {
    if count <= 64 { Plain::<u64>::solve(count, edges) } else { Plain::<u128>::solve(count, edges) }
}

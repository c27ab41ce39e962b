//! A question about three piece values and a slack, and how it is read one bit at a time.
//!
//! A [`DigitState`] stands for all x, y, z and u in its four progressions. It *reaches* (G, v) if some of
//! them have x + y + z + u = G and x ⊕ y ⊕ z = v. Given the lowest bits of G and v, there are four
//! choices for the lowest bits of x, y and z. Each leaves the same kind of question about the
//! halves of all the numbers, with any carry moved into u. Halving keeps every progression small,
//! so only finitely many states ever arise.

use rustc_hash::FxHashSet;

/// The numbers `first`, `first + step`, `first + 2 step` and so on. With step 0 it is one number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Progression {
    pub first: i32,
    pub step: i32,
}

impl Progression {
    /// The whole numbers that are half of a member less `low`, if there are any.
    pub fn halved(self, low: i32) -> Option<Self> {
        let (first, step) = (self.first - low, self.step);
        match (first % 2 == 0, step % 2 == 0) {
            (true, true) => Some(Self { first: first / 2, step: step / 2 }),
            (true, false) => Some(Self { first: first / 2, step }),
            (false, false) => Some(Self { first: (first + step) / 2, step }),
            (false, true) => None,
        }
    }

    fn has_zero(self) -> bool {
        self.first == 0 || self.first < 0 && self.step > 0 && self.first % self.step == 0
    }
}

/// The values that one piece may have. A piece that is not there has only 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PieceValues {
    pub values: Progression,
    /// Whether its value must differ from those of the other pieces with this mark, and the bits
    /// read so far have not made it differ.
    pub is_twin: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DigitState {
    pub pieces: [PieceValues; 3],
    pub slack: Progression,
}

impl DigitState {
    /// The states that follow the lowest bits of G and v, each with its pieces' lowest bits.
    pub fn next(self, sum_bit: i32, xor_bit: i32) -> impl Iterator<Item = (Self, [i32; 3])> {
        (0..4).filter_map(move |choice| {
            let bits = [choice & 1, choice >> 1, (choice & 1) ^ (choice >> 1) ^ xor_bit];
            let slack = self.slack.halved(sum_bit - bits.iter().sum::<i32>())?;
            let mut pieces = self.pieces;
            for (index, piece) in pieces.iter_mut().enumerate() {
                let is_like =
                    |other: usize| self.pieces[other].is_twin && bits[other] == bits[index];
                piece.is_twin &= is_like((index + 1) % 3) || is_like((index + 2) % 3);
                piece.values = piece.values.halved(bits[index])?;
            }
            Some((Self { pieces, slack }, bits))
        })
    }

    /// Piece values that reach (`sum`, `xor`). `failed` holds questions that were tried in vain, and
    /// is of no use once one has succeeded.
    pub fn reach(self, sum: u64, xor: u64, failed: &mut Failed) -> Option<[u64; 3]> {
        let least: i64 = self.pieces.iter().map(|piece| i64::from(piece.values.first)).sum();
        if i128::from(least) + i128::from(self.slack.first) > sum.into() {
            return None;
        }
        let differ = self.pieces.iter().all(|piece| !piece.is_twin);
        if (sum, xor, least) == (0, 0, 0) && differ && self.slack.has_zero() {
            return Some([0; 3]);
        }
        if !failed.insert((self, sum, xor)) {
            return None;
        }
        self.next((sum & 1) as i32, (xor & 1) as i32).find_map(|(next, bits)| {
            let halves = next.reach(sum >> 1, xor >> 1, failed)?;
            Some([0, 1, 2].map(|index| halves[index] << 1 | bits[index] as u64))
        })
    }
}

pub type Failed = FxHashSet<(DigitState, u64, u64)>;

//! Nim in closed form (Bouton, 1901), and the arithmetic of nimbers.

use crate::game::Rule;

pub fn sum(piles: &[u64]) -> u64 {
    piles.iter().fold(0, |sum, pile| sum ^ pile)
}

/// The smallest number that is missing.
pub fn mex(values: impl IntoIterator<Item = u64>) -> u64 {
    let (mut small, mut large) = (0u64, Vec::new());
    for value in values {
        if value < 64 { small |= 1 << value } else { large.push(value - 64) }
    }
    if small != u64::MAX {
        return small.trailing_ones().into();
    }
    let mut seen = vec![false; large.len()];
    for &value in large.iter().filter(|&&value| value < large.len() as u64) {
        seen[value as usize] = true;
    }
    64 + seen.iter().take_while(|&&seen| seen).count() as u64
}

/// The nim-sum, except that it is flipped when no pile is above 1.
pub fn misere_value(piles: impl IntoIterator<Item = u64>) -> u64 {
    let (sum, largest) = piles.into_iter().fold((0, 0), |(sum, top), n| (sum ^ n, n.max(top)));
    sum ^ u64::from(largest <= 1)
}

/// For each pile in turn, what a winning move there leaves, if there is one.
pub fn winning_sizes(piles: &[u64], rule: Rule) -> impl Iterator<Item = Option<u64>> {
    let total = sum(piles);
    let large = piles.iter().filter(|&&pile| pile > 1).count();
    piles.iter().map(move |&pile| {
        let endgame = rule == Rule::Misere && large == usize::from(pile > 1);
        Some(total ^ pile ^ u64::from(endgame)).filter(|&left| left < pile)
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn mex_ignores_order_and_repeats() {
        assert_eq!(super::mex(vec![]), 0);
        assert_eq!(super::mex(vec![4, 1, 0, 1, 2]), 3);
        assert_eq!(super::mex((0..70).rev().chain([71])), 70);
        assert_eq!(super::mex(0..64), 64);
        assert_eq!(super::mex((0..66).chain([u64::MAX])), 66);
    }
}

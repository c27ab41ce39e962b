//! Sets of small numbers, as bits.

pub fn has(set: &[u64], member: usize) -> bool {
    set[member / 64] >> (member % 64) & 1 != 0
}

#[inline(always)]
pub fn insert(set: &mut [u64], member: usize) {
    set[member / 64] |= 1 << (member % 64);
}

pub fn unite(set: &mut [u64], other: &[u64]) {
    set.iter_mut().zip(other).for_each(|(word, other)| *word |= other);
}

pub fn is_subset(set: &[u64], of: &[u64]) -> bool {
    set.iter().zip(of).all(|(word, of)| word & !of == 0)
}

/// The members, in ascending order.
pub fn members(words: impl IntoIterator<Item = u64>) -> impl Iterator<Item = usize> {
    let each = |(index, word): (usize, u64)| ones(word).map(move |bit| index * 64 + bit);
    words.into_iter().enumerate().flat_map(each)
}

/// The indices of the set bits, lowest first.
#[inline(always)]
pub fn ones(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        index
    })
}

//! The arithmetic of Wythoff's game (Wythoff, 1907) and of Fibonacci Nim (Whinihan, 1963).

use crate::game::Rule;

/// Wythoff's safe pair whose piles differ by `gap`. The smaller is the gap times the golden ratio,
/// rounded down. Misère play changes only the first two pairs.
pub fn safe_pair(gap: u64, rule: Rule) -> [u64; 2] {
    let smaller = match (gap, rule) {
        (0, Rule::Misere) => 2,
        (1, Rule::Misere) => 0,
        _ => (gap + (5 * u128::from(gap).pow(2)).isqrt() as u64) / 2,
    };
    [smaller, smaller + gap]
}

pub fn is_safe_pair([first, second]: [u64; 2], rule: Rule) -> bool {
    safe_pair(first.abs_diff(second), rule)[0] == first.min(second)
}

/// The number as a sum of Fibonacci numbers, each the largest that still fits: 20 is 13, 5 and 2.
pub fn fibonacci_parts(mut number: u64) -> Vec<u64> {
    let mut parts = Vec::new();
    while number > 0 {
        let (mut part, mut next) = (1, 2);
        while next <= number {
            (part, next) = (next, part + next);
        }
        parts.push(part);
        number -= part;
    }
    parts
}

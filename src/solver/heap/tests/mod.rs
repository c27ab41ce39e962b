//! What the tests share: notation, and a brute force that uses nothing from the solver.

mod codes;
mod limits;
mod methods;
mod moves;
mod periods;
mod values;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{HeapSolver, PeriodSearch};
use crate::game::heap_rule::{Digit, HeapRule};
use crate::game::{HeapSeries, NoGames};
use crate::solver::control::{Budget, Control};

const AMPLE: Budget = Budget { memory: 1 << 30, threads: 1 };
const LARGEST_HEAP: u64 = i64::MAX as u64;

/// The rule of any code.
fn octal(code: &str) -> HeapRule {
    let (series, _) = HeapSeries::parse(&format!("hex {code}"), &NoGames).unwrap();
    series.heap_rule().unwrap().clone()
}

fn subtract(takes: impl IntoIterator<Item = u64>) -> HeapRule {
    HeapRule::new(takes.into_iter().map(|take| (take, Digit::SUBTRACT)))
}

fn seeded(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

/// A code with up to this many digits after the point.
fn random_code(random: &mut Xoshiro256PlusPlus, digits: usize) -> String {
    let start = if random.random_ratio(1, 5) { "4." } else { "0." };
    let len = random.random_range(1..=digits);
    start.chars().chain((0..len).map(|_| random.random_range('0'..='7'))).collect()
}

/// Every code from `0.000` to `4.777`.
fn short_codes() -> impl Iterator<Item = String> {
    [0, 4].into_iter().flat_map(|first| (0..512).map(move |rest| format!("{first}.{rest:03o}")))
}

fn nimber(solver: &mut HeapSolver, heap: u64) -> u32 {
    solver.nimber(heap, AMPLE.with(&Control::default())).unwrap().try_into().unwrap()
}

fn period(solver: &mut HeapSolver, up_to: Option<u64>) -> PeriodSearch {
    solver.period(up_to, AMPLE.with(&Control::default())).unwrap()
}

/// The nimbers of the first `len` heaps, from the definition.
fn brute_force(rule: &HeapRule, len: usize) -> Vec<u32> {
    let mut values: Vec<u32> = Vec::new();
    let mut size = 2;
    for heap in 0..len {
        let mut reached = vec![false; size];
        for (take, digit) in rule.takes_in(0..=heap as u64) {
            let (rest, unequal, digit) = (heap - take as usize, digit.is_unequal(), digit.value());
            if rest == 0 && digit & 1 != 0 {
                reached[0] = true;
            }
            if rest > 0 && digit & 2 != 0 {
                reached[values[rest] as usize] = true;
            }
            if digit & 4 != 0 {
                for piece in (1..rest / 2 + 1).filter(|piece| !unequal || 2 * piece != rest) {
                    reached[(values[piece] ^ values[rest - piece]) as usize] = true;
                }
            }
            for a in 1..if digit & 8 != 0 { rest / 3 + 1 } else { 0 } {
                for (b, c) in (a..(rest - a) / 2 + 1).map(|b| (b, rest - a - b)) {
                    if !unequal || a != b && b != c {
                        reached[(values[a] ^ values[b] ^ values[c]) as usize] = true;
                    }
                }
            }
        }
        let mex = reached.iter().position(|&reached| !reached).unwrap();
        size = size.max(2 * (mex + 1).next_power_of_two());
        values.push(mex as u32);
    }
    values
}

/// Asks for the last heap first, so that the table is built in one go.
#[track_caller]
fn assert_values(solver: &mut HeapSolver, expected: &[u32], name: &str) {
    for (heap, &value) in expected.iter().enumerate().rev() {
        assert_eq!(nimber(solver, heap as u64), value, "{name}, heap {heap}");
    }
}

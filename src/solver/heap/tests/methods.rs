//! Each fast method is exact under any colouring, not only the one that `plan` would choose.

use super::*;
use crate::solver::control::Halt;
use crate::solver::heap::colouring::Colouring;
use crate::solver::heap::job::{FastJob, MARGIN, TakesByKind};
use crate::solver::heap::memory::MemoryAccount;
use crate::solver::heap::rare::RareHeaps;
use crate::solver::heap::vector::Instructions;
use crate::solver::heap::{direct, shared, sieve};

type Method = fn(FastJob<u16>) -> Result<Option<usize>, Halt>;

/// Runs a method under random colourings, with bounds up to `1 << bits` and bytes for each value.
fn check(method: Method, seed: u64, bits: u32, bytes: u64) {
    let (random, control) = (&mut seeded(seed), &Control::default());
    let mut codes: Vec<_> = (0..8).map(|_| random_code(random, 5) + "4").collect();
    codes.extend(
        ["0.6", "0.106", "0.007", "4.7", "4!.0", "0.6!", "0.4!4", "4!.07!"].map(String::from),
    );
    for (case, code) in codes.iter().enumerate() {
        let (rule, len) = (octal(code), 1400);
        let expected: Vec<_> =
            brute_force(&rule, len).into_iter().map(|value| value as u16).collect();
        let largest = usize::from(*expected.iter().max().unwrap());
        let least_bound = (largest + 2).next_power_of_two();
        let bound = least_bound.max(1 << random.random_range(0..=bits));
        let flips = Colouring::flips(rule.listed());
        let flip = flips[random.random_range(0..flips.len())];
        let colouring = Colouring::new(random.random_range(1..least_bound), flip, bound);
        let budget = Budget { memory: bytes * colouring.bound() as u64, threads: 1 }.with(control);

        let mut cells = expected[..MARGIN as usize + code.len()].to_vec();
        let mut rare =
            RareHeaps::new(colouring, &cells, &mut MemoryAccount::new(budget, 0)).unwrap();
        let mut witnesses = Vec::new();
        while cells.len() < len {
            let account = &mut MemoryAccount::new(budget, 0);
            let job = FastJob {
                len: len.min(cells.len() + random.random_range(1..700)),
                cells: &mut cells,
                limit: largest + 1,
                takes: TakesByKind::new(&rule, account).unwrap(),
                rare: &mut rare,
                witnesses: &mut witnesses,
                instructions: Instructions::new(case % 2 == 0),
                account,
            };
            assert_eq!(method(job), Ok(None), "{code} {colouring:?}");
        }
        assert_eq!(cells, expected, "{code} {colouring:?}");
    }
}

#[test]
fn the_sieve_is_exact() {
    check(sieve::extend, 3, 10, AMPLE.memory);
}

#[test]
fn the_sieve_is_exact_when_rare_pieces_do_not_fit_its_planes() {
    check(sieve::extend, 4, 0, 1200);
}

#[test]
fn the_direct_method_is_exact() {
    check(direct::extend, 5, 14, AMPLE.memory);
}

#[test]
fn the_shared_method_is_exact() {
    check(shared::extend, 9, 10, AMPLE.memory);
}

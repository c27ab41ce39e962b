//! Hexadecimal codes, digits that repeat, unequal splits, all-but sets and squares.

use super::*;
use crate::solver::heap::Period;

/// A code of up to three digits and up to three that repeat, each below `base`, some unequal.
fn any_code(random: &mut Xoshiro256PlusPlus, base: u8) -> String {
    let marks = random.random_ratio(1, 3);
    let whole = if random.random_ratio(1, 5) { random.random_range(0..base) & 12 } else { 0 };
    let repeated = if random.random_ratio(1, 2) { 0 } else { random.random_range(1..=3) };
    let once = random.random_range(usize::from(repeated == 0)..=3);
    let mut digit = |value: Option<u8>| {
        let value = value.unwrap_or_else(|| random.random_range(0..base));
        format!("{value:x}{}", if marks && random.random_ratio(1, 2) { "!" } else { "" })
    };
    let whole = digit(Some(whole));
    let [once, repeated] =
        [once, repeated].map(|len| String::from_iter((0..len).map(|_| digit(None))));
    if repeated.is_empty() {
        format!("{whole}.{once}")
    } else {
        format!("{whole}.{once}[{repeated}]")
    }
}

fn value(solver: &mut HeapSolver, heap: u64) -> u64 {
    solver.nimber(heap, AMPLE.with(&Control::default())).unwrap()
}

/// Checks that the move to a smaller value is legal, and leaves that value.
#[track_caller]
fn check_move(solver: &mut HeapSolver, rule: &HeapRule, heap: u64, target: u64) {
    let cut = solver.move_to(heap, target, AMPLE.with(&Control::default())).unwrap();
    let cut = cut.unwrap_or_else(|| panic!("{rule:?}: no move from {heap} to {target}"));
    let (digit, heaps) = (rule.digit(cut.count), cut.heaps());
    assert_eq!(cut.count + heaps.iter().sum::<u64>(), heap, "{rule:?} {cut:?}");
    assert!(digit.value() >> heaps.len() & 1 == 1, "{rule:?} {cut:?}");
    assert!(heaps.is_sorted_by(|a, b| a < b || a == b && !digit.is_unequal()), "{rule:?} {cut:?}");
    assert_eq!(heaps.iter().fold(0, |sum, &heap| sum ^ value(solver, heap)), target, "{rule:?}");
}

/// Checks values and moves up to `len`. If the first `proof` heaps prove a period, the later values
/// come from it, and the largest heaps must have their moves too.
fn check(rule: &HeapRule, proof: u64, len: usize) -> Option<Period> {
    let (expected, mut solver) = (brute_force(rule, len), HeapSolver::new(rule.clone()));
    let search = period(&mut solver, Some(proof));
    assert_values(&mut solver, &expected, &format!("{rule:?}"));
    assert_eq!(period(&mut solver, Some(proof)), search, "{rule:?}");
    let huge = [1_000_003, 1 << 40, LARGEST_HEAP].into_iter().filter(|_| search.proven.is_some());
    for heap in [7, 30, len as u64 - 1].into_iter().chain(huge) {
        let own = value(&mut solver, heap);
        for target in [0, 1, own / 3, own.saturating_sub(2), own.saturating_sub(1)] {
            if target < own {
                check_move(&mut solver, rule, heap, target);
            }
        }
    }
    search.proven
}

#[test]
fn random_codes_agree_with_the_brute_force() {
    let random = &mut seeded(21);
    for (base, cases, proof, len) in [(4, 300, 200, 700), (8, 150, 100, 300), (16, 100, 60, 140)] {
        let proofs: Vec<_> =
            (0..cases).filter_map(|_| check(&octal(&any_code(random, base)), proof, len)).collect();
        assert!(proofs.iter().any(|proof| proof.saltus == 0), "{base}");
        assert!(proofs.iter().any(|proof| proof.saltus > 0), "{base}");
    }
}

#[test]
#[ignore = "slow"]
fn proofs_hold_against_a_long_brute_force() {
    for code in (0..256).map(|digits| format!("0.{digits:02x}")) {
        check(&octal(&code), 300, 1200);
    }
    let random = &mut seeded(22);
    for (base, cases, proof, len) in [(4, 600, 500, 3000), (8, 400, 250, 900), (16, 200, 130, 400)]
    {
        for _ in 0..cases {
            check(&octal(&any_code(random, base)), proof, len);
        }
    }
}

#[test]
fn every_all_but_set_has_a_proven_period() {
    let random = &mut seeded(23);
    for _ in 0..100 {
        let rule = HeapRule::all_but((0..4).map(|_| random.random_range(1..=12)));
        assert!(check(&rule, 700, 1500).is_some(), "{rule:?}");
    }
    let mut solver = HeapSolver::new(HeapRule::all_but([1, 1 << 50]));
    assert_eq!(value(&mut solver, (1 << 50) - 1), (1 << 49) - 1);
}

/// Kenyon's game, Lasker's Nim and Nim.
#[test]
fn classic_arithmetic_periods_are_proven() {
    for (code, preperiod, length, saltus) in
        [("0.3f", 0, 6, 3), ("4.[3]", 1, 4, 4), ("0.[3]", 0, 1, 1)]
    {
        let proven = period(&mut HeapSolver::new(octal(code)), None).proven;
        assert_eq!(proven, Some(Period { period: length, preperiod, saltus }), "{code}");
    }
}

/// A take of 40 changes nothing before heap 40, and spoils the pattern after it.
#[test]
fn a_pattern_that_will_fail_is_seen_but_not_proven() {
    let mut solver = HeapSolver::new(octal(&format!("0.3f{}f", "0".repeat(37))));
    let search = period(&mut solver, Some(39));
    assert_eq!(search.proven, None);
    assert_eq!(search.seen, Some(Period { period: 6, preperiod: 0, saltus: 3 }));
}

#[test]
fn grundys_game_and_subtract_a_square_agree_with_the_brute_force() {
    for (rule, len) in [(octal("4!.0"), 6000), (octal("0.4!"), 3000), (HeapRule::squares(), 40_000)]
    {
        assert_eq!(check(&rule, 100, len), None);
    }
}

/// From Tomek Czajka's tables.
#[test]
#[ignore = "slow"]
fn grundys_game_has_its_published_largest_value() {
    let mut solver = HeapSolver::new(octal("4!.0"));
    let values = (0..=1 << 21).rev().map(|heap| (value(&mut solver, heap), heap));
    assert_eq!(values.max_by_key(|&(value, _)| value), Some((231, 763_622)));
}

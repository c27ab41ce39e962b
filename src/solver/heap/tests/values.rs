//! Nimbers, against published figures and the brute force.

use super::*;
use crate::solver::heap::job::Extension;
use crate::solver::heap::memory::MemoryAccount;
use crate::solver::heap::plain::PlainMethod;
use crate::solver::heap::values::{Values, with_cells};
use crate::solver::heap::vector::Instructions;

#[test]
fn kayles_and_dawson_match_the_oeis() {
    let a002186 =
        [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4, 1, 2, 7, 1, 4, 3, 2, 1, 4, 6, 7, 4, 1, 2, 8];
    let a002187 =
        [0, 1, 1, 2, 0, 3, 1, 1, 0, 3, 3, 2, 2, 4, 0, 5, 2, 2, 3, 3, 0, 1, 1, 3, 0, 2, 1, 1];
    assert_values(&mut HeapSolver::new(octal("0.77")), &a002186, "Kayles");
    assert_values(&mut HeapSolver::new(octal("0.137")), &a002187, "Dawson's chess");
}

#[test]
fn subtract_a_square_matches_the_oeis() {
    let a014586 =
        [0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 3, 2, 3, 4, 5];
    let squares = subtract((1..5000).map(|root| root * root));
    assert_values(&mut HeapSolver::new(squares), &a014586, "squares");
}

/// Computed with ogsolve 0.0.7.
#[test]
fn large_heaps_match_ogsolve() {
    for (code, value) in [("0.16", 5), ("0.354", 14), ("0.106", 5)] {
        assert_eq!(nimber(&mut HeapSolver::new(octal(code)), 100_000), value, "{code}");
    }
}

/// Computed with ogsolve 0.0.7.
#[test]
#[ignore = "slow"]
fn very_large_heaps_match_ogsolve() {
    for (code, heap, value) in [
        ("0.007", 100_000, 565),
        ("0.6", 1_000_000, 180),
        ("0.376", 1_000_000, 64),
        ("0.16", 10_000_000, 5),
        ("0.106", 10_000_000, 0),
        ("0.354", 10_000_000, 26),
    ] {
        assert_eq!(nimber(&mut HeapSolver::new(octal(code)), heap), value, "{code}");
    }
}

#[track_caller]
fn check_both_paths(code: &str, len: usize) {
    let expected = brute_force(&octal(code), len);
    for wide in [false, true] {
        let mut solver = HeapSolver::with_instructions(octal(code), Instructions::new(wide));
        assert_values(&mut solver, &expected, code);
    }
}

#[test]
fn hard_codes_match_the_brute_force() {
    for code in ["0.6", "0.106", "0.376", "0.007", "0.104"] {
        check_both_paths(code, 4000);
    }
}

#[test]
fn random_codes_match_the_brute_force() {
    let random = &mut seeded(1);
    for _ in 0..25 {
        check_both_paths(&random_code(random, 6), 1200);
    }
}

#[test]
#[ignore = "slow"]
fn every_short_code_matches_the_brute_force() {
    short_codes().for_each(|code| check_both_paths(&code, 6000));
}

#[test]
fn rising_questions_get_the_same_answers() {
    let mut solver = HeapSolver::new(octal("0.16"));
    for (heap, value) in (0..).zip(brute_force(&octal("0.16"), 3000)) {
        assert_eq!(nimber(&mut solver, heap), value, "heap {heap}");
    }
}

#[test]
fn long_codes_match_the_brute_force() {
    let zeros = "0".repeat(300);
    for code in [format!("0.6{zeros}7"), format!("0.{zeros}61"), format!("4.{}", "3".repeat(280))] {
        check_both_paths(&code, 1500);
    }
}

#[test]
fn subtraction_sets_match_the_brute_force() {
    let random = &mut seeded(2);
    for _ in 0..100 {
        let largest = [8, 40, 2000][random.random_range(0..3)];
        let rule =
            subtract((0..random.random_range(0..6)).map(|_| random.random_range(1..=largest)));
        assert_values(
            &mut HeapSolver::new(rule.clone()),
            &brute_force(&rule, 1500),
            &format!("{rule:?}"),
        );
    }
}

#[test]
fn a_huge_take_plays_no_part_in_smaller_heaps() {
    let mut solver = HeapSolver::new(subtract([1, 1_000_000_000_000, LARGEST_HEAP]));
    for heap in [5, 1_000_000, 999_999_999_999, 0] {
        assert_eq!(u64::from(nimber(&mut solver, heap)), heap % 2);
    }
    assert!(solver.memory() < 1000);
}

#[test]
fn a_period_of_the_smaller_takes_ends_at_the_next_take() {
    let rule = subtract([1, 2, 900]);
    let (mut solver, expected) = (HeapSolver::new(rule.clone()), brute_force(&rule, 5000));
    for heap in [899, 900, 800, 4999] {
        assert_eq!(nimber(&mut solver, heap as u64), expected[heap], "heap {heap}");
    }
}

#[test]
fn values_outgrow_a_byte() {
    let mut solver = HeapSolver::new(subtract(1..=1000));
    assert_eq!(nimber(&mut solver, 1000), 1000);
    assert_eq!(u64::from(nimber(&mut solver, LARGEST_HEAP)), LARGEST_HEAP % 1001);
}

#[test]
fn values_outgrow_two_bytes() {
    let control = Control::default();
    let account = &mut MemoryAccount::new(AMPLE.with(&control), 0);
    let (nim, len) = (subtract(1..70_000), 65_538);
    let mut values = Values::U16((0..=u16::MAX).collect());
    let mut plain = PlainMethod::default();
    for reached in [65_536, len] {
        with_cells!(&mut values, cells => plain.extend(nim.listed(), Extension { cells, len, account }))
            .unwrap();
        assert_eq!(values.len(), reached);
        assert_eq!(values.widen(len, account).is_ok(), reached < len);
    }
    assert_eq!(values.get(65_537), 65_537);
}

#[test]
#[ignore = "slow"]
fn a_table_outgrows_two_bytes() {
    assert_eq!(nimber(&mut HeapSolver::new(subtract(1..=66_000)), 66_000), 66_000);
}

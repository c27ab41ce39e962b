//! Moves to a given nimber.

use super::*;
use crate::game::heap_rule::Cut;

fn move_to(solver: &mut HeapSolver, heap: u64, target: u32) -> Option<Cut> {
    solver.move_to(heap, target.into(), AMPLE.with(&Control::default())).unwrap()
}

/// Every move, by take, with one that does not split before the splits.
fn cuts(rule: &HeapRule, heap: u64) -> Vec<Cut> {
    let mut cuts = Vec::new();
    for &(count, digit) in rule.listed().iter().filter(|(take, _)| *take <= heap) {
        let rest = heap - count;
        if digit.value() & if rest == 0 { 1 } else { 2 } != 0 {
            cuts.push(Cut { count, leaves: [rest, 0, 0] });
        }
        if digit.value() & 4 != 0 {
            cuts.extend((1..=rest / 2).map(|a| Cut { count, leaves: [a, rest - a, 0] }));
        }
    }
    cuts
}

#[test]
fn the_move_is_the_first_with_that_value_whatever_is_known() {
    let random = &mut seeded(8);
    for _ in 0..150 {
        let code = random_code(random, 4);
        let (rule, values) = (octal(&code), brute_force(&octal(&code), 300));
        let mut warm = HeapSolver::new(rule.clone());
        period(&mut warm, Some(400));
        for heap in [0, 1, 2, 3, 4, 5, random.random_range(6..300), 299] {
            let mut cold = HeapSolver::new(rule.clone());
            let value = |cut: &Cut| values[cut.leaves[0] as usize] ^ values[cut.leaves[1] as usize];
            let cuts = cuts(&rule, heap);
            for target in (0..20).chain([u32::MAX]) {
                let expected = cuts.iter().copied().find(|cut| value(cut) == target);
                assert_eq!(move_to(&mut cold, heap, target), expected, "{code} {heap} to {target}");
                assert_eq!(move_to(&mut warm, heap, target), expected, "{code} {heap} to {target}");
            }
        }
    }
}

#[test]
fn the_largest_heap_has_a_move_to_every_smaller_value() {
    for rule in [octal("0.77"), octal("0.137"), octal("4.7"), subtract([1, 3, 4])] {
        let mut solver = HeapSolver::new(rule);
        for heap in LARGEST_HEAP - 40..=LARGEST_HEAP {
            let value = nimber(&mut solver, heap);
            for target in 0..value {
                let Cut { count, leaves: [before, ..] } =
                    move_to(&mut solver, heap, target).unwrap();
                assert_eq!(
                    nimber(&mut solver, before) ^ nimber(&mut solver, heap - count - before),
                    target
                );
            }
            assert_eq!(move_to(&mut solver, heap, value), None);
            assert_eq!(move_to(&mut solver, heap, 99), None);
        }
    }
}

//! Small budgets and stops.

use std::thread;

use super::*;
use crate::solver::control::Halt;

#[test]
fn any_budget_gives_the_right_value_or_a_refusal() {
    // Each code has a heap, and a number of bytes from which that heap must not be refused.
    for (code, heap, enough) in [
        ("0.6", 2000, 6000),
        ("0.007", 2000, 6000),
        ("0.e!8", 200, 150_000),
        ("0.1[07]", 200, 150_000),
        ("0.303[3]", 200, 150_000),
    ] {
        let expected = brute_force(&octal(code), heap + 1);
        for memory in [0, 1, 100, 1000, 2500, 6000, 20_000, 60_000, 150_000] {
            let mut solver = HeapSolver::new(octal(code));
            match solver
                .nimber(heap as u64, Budget { memory, threads: 1 }.with(&Control::default()))
            {
                Ok(value) => assert_eq!(value, u64::from(expected[heap])),
                Err(halt) => assert!(matches!(halt, Halt::OutOfMemory { .. }) && memory < enough),
            }
            assert!(solver.memory() <= memory, "{code} in {memory} bytes");
            assert_values(&mut solver, &expected, code);
        }
    }
}

#[test]
fn a_period_answers_for_a_heap_that_could_never_fit() {
    let budget = Budget { memory: 2000, threads: 1 };
    let value =
        HeapSolver::new(octal("0.77")).nimber(1_000_000_000_000, budget.with(&Control::default()));
    // The same as heap 76, by the period of 12.
    assert_eq!(value, Ok(1));
}

#[test]
fn without_a_period_the_refusal_says_what_is_needed() {
    let budget = Budget { memory: 100_000, threads: 1 };
    let mut solver = HeapSolver::new(subtract([1, 1 << 40]));
    let refusal = solver.nimber(1 << 41, budget.with(&Control::default()));
    assert!(matches!(refusal, Err(Halt::OutOfMemory { needed: Some(bytes) }) if bytes > 1 << 41));
    assert!(solver.memory() <= budget.memory);
}

#[test]
fn a_stop_keeps_the_values_and_spoils_nothing() {
    for code in ["0.6", "0.007", "0.376"] {
        let mut solver = HeapSolver::new(octal(code));
        for heap in [300, 1500, 3000] {
            let control = Control::default();
            thread::scope(|scope| {
                scope.spawn(|| {
                    while control.progress().heap < heap {
                        thread::yield_now();
                    }
                    control.stop();
                });
                assert_eq!(solver.nimber(100_000_000, AMPLE.with(&control)), Err(Halt::Stopped));
            });
            assert!(solver.nimber(heap - 1, AMPLE.with(&control)).is_ok());
        }
        assert_values(&mut solver, &brute_force(&octal(code), 3500), code);
    }
}

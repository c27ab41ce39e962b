//! What scripts cost as their data grows, in bytes and in calls.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::allocator::{bytes_allocated, bytes_held};
use super::*;
use crate::game::{Rules, Scripted, ScriptedGame, State};
use crate::solver::Budget;

/// Makes `this` about 3 megabytes at the first move.
const TABLE: &str = "if this.is_empty() { this.table = []; this.table.pad(200000, 0); }";

/// The bytes that work allocates in all, and those that it still holds.
fn cost<T>(work: impl FnOnce() -> T) -> (u64, isize, T) {
    let (allocated, held) = (bytes_allocated(), bytes_held());
    let result = work();
    (bytes_allocated() - allocated, bytes_held() - held, result)
}

/// Each move, with the memory before it, as a game keeps them.
fn play(rig: &Rig, policy: &ScriptPolicy, moves: usize) -> Vec<(Memory, Move)> {
    let mut memory = None;
    (0..moves).map(|_| (memory.clone(), rig.ask(policy, "9999", &mut memory).unwrap())).collect()
}

/// The same moves as a match plays them, keeping no earlier memory.
fn play_on(rig: &Rig, policy: &ScriptPolicy, moves: usize) -> Memory {
    let mut memory = None;
    (0..moves).for_each(|_| drop(rig.ask(policy, "9999", &mut memory).unwrap()));
    memory
}

#[test]
fn a_move_of_a_match_costs_the_same_however_large_this_is() {
    with(AMPLE, |rig| {
        let policy = rig.policy(&format!("fn choose(p) {{ {TABLE} this.table[7] += 1; [1, 1] }}"));
        let (allocated, held, _game) = cost(|| play_on(&rig, &policy, 200));
        assert!(allocated < 10 << 20 && held < 4 << 20, "{allocated} {held}");

        let log = "fn choose(p) { if this.is_empty() { this.log = [] } this.log.push(p); [1, 1] }";
        let policy = rig.policy(log);
        let [short, long] = [1000, 4000].map(|moves| cost(|| play_on(&rig, &policy, moves)).0);
        assert!(long < 5 * short, "{short} {long}");
    });
}

#[test]
fn every_earlier_this_comes_back_exactly_and_silently() {
    with(AMPLE, |rig| {
        let steps = [
            "random(1, 99)",
            "parse_int(`${(timestamp().elapsed * 1e9).to_int() % 97}`)",
            "current().piles[0]",
            "{ for n in 0..3000 {} 3 }",
        ];
        for (step, size) in steps.into_iter().flat_map(|step| [0, 500].map(|size| (step, size))) {
            let policy = rig.policy(&format!(
                "fn choose(p) {{
                    if this.a == () {{ this.a = [1]; this.a.pad({size}, 0);
                                       let n = 0; this.next = || {{ n += 1; n }}; }}
                    let next = this.next;
                    let count = this.a[0] + next.call();
                    this.a[0] += {step};
                    say(count);
                    [1, count]
                }}"
            ));
            rig.host.set_current(&rig.position("5"));
            let game = play(&rig, &policy, 30);
            rig.host.set_current(&rig.position("6"));
            rig.take_printed();
            for (before, chosen) in game.iter().rev().chain(&game) {
                rig.ask(&policy, "1", &mut before.clone()).unwrap_err();
                assert_eq!(&rig.ask(&policy, "9999", &mut before.clone()).unwrap(), chosen);
                assert_eq!(rig.take_printed().len(), 2, "{step}");
            }
        }
    });
}

#[test]
fn this_outlasts_an_edit() {
    with(AMPLE, |rig| {
        let adding = |n| {
            rig.policy(&format!(
                "fn choose(p) {{ {TABLE} this.table[0] += {n}; [1, this.table[0]] }}"
            ))
        };
        let before = play(&rig, &adding(1), 4).pop().unwrap().0;
        assert_eq!(rig.ask(&adding(10), "99", &mut { before }).unwrap().to_string(), "1.13");
    });
}

#[test]
fn all_of_this_counts_against_the_limit() {
    with(SMALL, |rig| {
        for more in ["blob(500000)", "{ let s = \"\"; s.pad(500000, 'x'); s }"] {
            let code = format!("fn choose(p) {{ this[`${{this.len()}}`] = {more}; [1, 1] }}");
            let (policy, mut memory) = (rig.policy(&code), None);
            let moves = (0..20).take_while(|_| rig.ask(&policy, "9", &mut memory).is_ok()).count();
            assert!((6..=8).contains(&moves), "{moves}");
        }
        let deep = "fn choose(p) { for n in 0..600 { this.a = [take(this.a)] } [1, 1] }";
        assert_says(&rig.fault(deep), "cannot be kept");
    });
}

#[test]
fn the_copies_for_undo_keep_to_the_limit_and_going_back_further_is_refused() {
    with(Limits { memory: 10 << 20, ..AMPLE }, |rig| {
        let code = format!("fn choose(p) {{ {TABLE} this.table[0] += 1; [1, this.table[0]] }}");
        let policy = rig.policy(&code);
        let (_, held, game) = cost(|| play(&rig, &policy, 20));
        assert!(held < 11 << 20, "{held}");
        let after_undo = |moves: usize| rig.ask(&policy, "99", &mut game[20 - moves].0.clone());
        assert_eq!(after_undo(3).unwrap().to_string(), "1.18");
        let Err(PolicyError::Faulty(refusal)) = after_undo(4) else { panic!("it was kept") };
        assert!(refusal.to_string().contains("too large to keep"), "{refusal}");
    });
}

#[test]
fn a_definition_costs_the_same_however_many_came_before() {
    for line in ["fn f@(x) { x + @ }", "let v@ = [@]", "const C@ = @", "let c@ = || k + @"] {
        with(AMPLE, move |rig| {
            rig.value("let k = 1");
            let define = |numbers: std::ops::Range<u32>| {
                cost(|| numbers.for_each(|n| drop(rig.value(&line.replace('@', &n.to_string()))))).0
            };
            let (first, _, last) = (define(0..200), define(200..1000), define(1000..1200));
            assert!(last < 2 * first, "{line}: {first} {last}");
        });
    }
}

#[test]
fn variables_that_a_line_does_not_name_still_count_and_exist() {
    with(SMALL, |rig| {
        rig.value("let a = blob(3 << 20); let n = 1; fn bump() { n += 1 }");
        assert_says(&rig.failure("let b = blob(2 << 20);"), "script-memory");
        assert_says(&rig.failure("bump()"), "outer variable n");
        assert_eq!(rig.value("bump!();"), "");
        assert_eq!(rig.value("n"), "2");
        assert_eq!(rig.value(r#"is_def_var("N".to_lower())"#), "true");
        rig.value("a = 0;");
        rig.value("let b = blob(2 << 20);");
    });
}

/// Take from 1 to `most`. It notes its calls, and the most bytes that are held at one.
struct Watched {
    most: i64,
    /// Are heaps counted down from this, so that a smaller number is further from the end?
    top: Option<i64>,
    calls: AtomicUsize,
    peak: AtomicUsize,
    base: isize,
}

impl Rules for Watched {
    fn options(&self, state: &[i64]) -> Result<Vec<Vec<State>>, Fault> {
        self.calls.fetch_add(1, Ordering::Relaxed);
        self.peak.fetch_max((bytes_held() - self.base).max(0) as usize, Ordering::Relaxed);
        let flip = |n| self.top.map_or(n, |top| top - n);
        let heap = flip(state[0]);
        Ok((1..=heap.min(self.most)).map(|take| vec![vec![flip(heap - take)]]).collect())
    }
}

/// The nimber of a heap, the calls of `options` and the peak of memory.
fn solve(heap: i64, most: i64, flipped: bool, memory: u64) -> (u64, usize, usize) {
    let (top, base) = (flipped.then_some(heap), bytes_held());
    let rules = Arc::new(Watched { most, top, calls: 0.into(), peak: 0.into(), base });
    let game = ScriptedGame::new("watched", rules.clone());
    let part = Scripted::new(game, vec![if flipped { 0 } else { heap }]);
    let position = Position::single(part.into(), crate::game::Rule::Normal);
    let nimber = Solver::new(Budget { memory, threads: 1 }).nimber(&position).unwrap();
    (nimber.0, rules.calls.load(Ordering::Relaxed), rules.peak.load(Ordering::Relaxed))
}

#[test]
fn the_nimber_of_a_heap_takes_about_the_memory_of_its_sequence() {
    let (nimber, calls, peak) = solve(1000, 1000, false, 1 << 30);
    assert!((nimber, calls) == (1000, 1001) && peak < 1 << 20, "{nimber} {calls} {peak}");
    let (nimber, calls, peak) = solve(1000, 1000, true, 1 << 30);
    assert!(nimber == 1000 && calls <= 2002 && peak < 4 << 20, "{nimber} {calls} {peak}");
    // These values take 8.5 megabytes, which leaves no room for a path of 55,000 states.
    assert_eq!(solve(55_001, 1, false, 9 << 20).0, 1);
}

#[test]
fn a_move_costs_the_same_however_large_the_memory_is() {
    with(AMPLE, |rig| {
        let policy = rig.policy("fn choose(p) { remember(1, (recall(1) ?? 0) + 1); [1, 1] }");
        let [small, large] = [10, 100_000].map(|entries| {
            let mut memory = Remembered::default();
            (0..entries).for_each(|key| memory.set(&key.to_string(), Some("0")));
            let memory = Arc::new(memory);
            cost(|| policy.with_memory(memory.clone(), || play(&rig, &policy, 50))).0
        });
        assert!(large <= small, "{small} {large}");
    });
}

//! Running script code within its time, memory and stack, and until it is stopped.
//!
//! rhai's own limits miss callbacks, closures and maps, and its size limits make every `push`
//! walk the whole array. So the clock and the allocator's count are read instead.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use super::allocator::{held, weigh};
use super::{Host, Outcome, Problem, diagnose};
use crate::player::Dice;
use crate::solver::{SolveError, Solver};

/// The stack that a thread needs to run scripts. Little of it is usually touched, but freeing a
/// chain of closures takes over twice their memory in a release build, so it is four times the
/// default memory limit.
pub const STACK: usize = 512 << 20;
/// How many scripts may be waiting on one another.
const MAX_NESTING: usize = 32;
/// Operations between full checks, while the script holds little.
const STRIDE: isize = 256;
/// Growth in bytes that brings on a full check.
const GROWTH: isize = 1 << 20;
/// Operations allowed past a limit, in the hope of reaching a variable: rhai keeps the position
/// of an error raised there, but loses that of a termination.
const GRACE: u8 = 16;
/// The most that a script is charged for an answer that the solver already had.
const LOOK_UP: Duration = Duration::from_millis(1);

/// What one call of `choose`, `options` or `describe`, or one `run` or `eval`, may use. The
/// built-in solver's searches are not counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub time: Duration,
    /// In bytes.
    pub memory: u64,
}

/// One running script.
pub(super) struct Frame {
    pub host: Host,
    /// `None` in the rules of a game, whose answers are memoised.
    pub dice: Option<Dice>,
    pub args: Vec<String>,
    limits: Limits,
    /// Set at the first full check, so that a short call never reads the clock.
    started: Option<Instant>,
    excused: Duration,
    /// The allocator's count when the script holds nothing.
    base: isize,
    /// An address near the start of the stack.
    stack: usize,
    /// Never cleared, since `try` and some of rhai's own functions swallow errors.
    tripped: Option<Problem>,
    grace: u8,
}

thread_local! {
    static FRAMES: RefCell<Vec<Frame>> = const { RefCell::new(Vec::new()) };
    // What each operation looks at, copied out of the top frame.
    static FUEL: Cell<isize> = const { Cell::new(0) };
    static MARK: Cell<isize> = const { Cell::new(0) };
    static TRIPPED: Cell<bool> = const { Cell::new(false) };
}

fn stack_address() -> usize {
    let local = 0u8;
    std::ptr::from_ref(std::hint::black_box(&local)).addr()
}

impl Frame {
    fn used(&mut self) -> u64 {
        // Freeing what others allocated earns no credit.
        if held().wrapping_sub(self.base) < 0 {
            self.base = held();
        }
        held().wrapping_sub(self.base) as u64
    }

    /// An operation can take as long as its data is large, so more data means more checks.
    fn schedule(&mut self) {
        let used = self.used();
        let room = self.limits.memory.saturating_sub(used).min(GROWTH as u64);
        MARK.set(held().wrapping_add(room as isize));
        FUEL.set(if self.tripped.is_some() { 0 } else { STRIDE / (1 + used as isize / GROWTH) });
        TRIPPED.set(self.tripped.is_some());
    }

    fn exceeded(&mut self) -> Option<Problem> {
        let elapsed = self.started.get_or_insert_with(Instant::now).elapsed();
        if self.host.solver().control().check().is_err() {
            Some(Problem::Stopped)
        } else if self.used() > self.limits.memory {
            Some(Problem::Memory(self.limits.memory))
        } else if elapsed.saturating_sub(self.excused) > self.limits.time {
            Some(Problem::Time(self.limits.time))
        } else {
            (self.stack.abs_diff(stack_address()) > STACK / 4).then_some(Problem::Recursion)
        }
    }

    fn must_end(&mut self) -> bool {
        if self.tripped.is_none() {
            self.tripped = self.exceeded();
        } else if held().wrapping_sub(MARK.get()) > GROWTH {
            self.grace = 0;
        } else {
            self.grace = self.grace.saturating_sub(1);
        }
        self.schedule();
        self.grace == 0
    }
}

/// Looks at the running script. `look` must not run script code.
pub(super) fn with_frame<T>(look: impl FnOnce(&mut Frame) -> T) -> Result<T, Problem> {
    FRAMES.with_borrow_mut(|frames| frames.last_mut().map(look).ok_or(Problem::Crashed))
}

/// Asked before every operation.
#[inline]
pub(super) fn must_end() -> bool {
    let fuel = FUEL.get() - 1;
    FUEL.set(fuel);
    (fuel <= 0 || held().wrapping_sub(MARK.get()) > 0)
        && with_frame(Frame::must_end).unwrap_or(false)
}

/// Has the running script passed a limit?
#[inline]
pub(super) fn is_tripped() -> bool {
    TRIPPED.get()
}

/// Fails the running script, whatever it does with the error.
pub(super) fn trip<T>(problem: Problem) -> Outcome<T> {
    let first = with_frame(|frame| {
        let first = frame.tripped.get_or_insert(problem).clone();
        frame.schedule();
        first
    })?;
    Err(first.into())
}

/// Refuses, before it is allocated, what would take the script past its memory.
pub(super) fn reserve(bytes: u64) -> Outcome<()> {
    let (used, limit) = with_frame(|frame| (frame.used(), frame.limits.memory))?;
    if used.saturating_add(bytes) > limit { trip(Problem::Memory(limit)) } else { Ok(()) }
}

/// Asks the solver, whose searches have a budget of their own. The script pays for holding the
/// answer, and for the time of one from the memo, or an endless loop around that could outlast the
/// limit a thousandfold.
pub(super) fn solve<T: Clone>(ask: impl FnOnce(&Solver) -> Result<T, SolveError>) -> Outcome<T> {
    let (solver, start) = with_frame(|frame| {
        let now = Instant::now();
        frame.started.get_or_insert(now);
        (frame.host.solver().clone(), now)
    })?;
    let (before, progress) = (held(), solver.control().progress());
    let answer = ask(&solver);
    let growth = held().wrapping_sub(before).wrapping_sub(weigh(&answer));
    let searched = solver.control().progress().positions != progress.positions;
    with_frame(|frame| {
        frame.base = frame.base.wrapping_add(growth);
        frame.excused += start.elapsed().saturating_sub(LOOK_UP * u32::from(!searched));
    })?;
    // Any amount of time has just passed in one operation.
    FUEL.set(0);
    Ok(answer.map_err(Problem::from)?)
}

/// Runs script code. A failure comes with its position, where rhai gives one.
pub(super) fn run<T>(
    host: &Host,
    dice: Option<&mut Dice>,
    args: Vec<String>,
    work: impl FnOnce() -> Outcome<T>,
) -> Result<T, (rhai::Position, Problem)> {
    let stopped = || host.solver().control().check().is_err();
    let nowhere = |problem| (rhai::Position::NONE, problem);
    if stopped() {
        return Err(nowhere(Problem::Stopped));
    }
    FRAMES.with_borrow_mut(|frames| {
        if frames.len() == MAX_NESTING {
            return Err(nowhere(Problem::Nesting));
        }
        let mut frame = Frame {
            host: host.clone(),
            dice: dice.as_deref().cloned(),
            args,
            limits: host.limits(),
            started: None,
            excused: Duration::ZERO,
            base: held(),
            stack: frames.first().map_or_else(stack_address, |first| first.stack),
            tripped: None,
            grace: GRACE,
        };
        frame.schedule();
        frames.push(frame);
        Ok(())
    })?;
    let result = catch_unwind(AssertUnwindSafe(work));
    let frame = FRAMES.with_borrow_mut(|frames| {
        let frame = frames.pop();
        if let Some(outer) = frames.last_mut() {
            outer.schedule();
            // One operation of the outer script has just stood for any number of ours.
            FUEL.set(0);
        }
        frame
    });
    let (drawn, tripped) = frame.map_or((None, None), |frame| (frame.dice, frame.tripped));
    if let (Some(dice), Some(drawn)) = (dice, drawn) {
        *dice = drawn;
    }
    let result = match result {
        Ok(result) => result.map_err(|error| diagnose::diagnose(*error)),
        Err(_) => Err(nowhere(Problem::Crashed)),
    };
    match (result, tripped) {
        _ if stopped() => Err(nowhere(Problem::Stopped)),
        (Err((position, _)), Some(problem)) => Err((position, problem)),
        (Ok(_), Some(problem)) => Err(nowhere(problem)),
        (result, None) => result,
    }
}

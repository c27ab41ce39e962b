//! Running script code within its time, memory and stack, and until it is stopped.
//!
//! rhai's own limits miss callbacks, closures and maps, and its size limits make every `push`
//! walk the whole array. So the clock and the allocator's count are read instead.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::time::Duration;

use super::allocator::{bytes_held, clone_bytes};
use super::context::{HostContext, Limits};
use super::error::{Problem, RhaiResult, Trace};
use super::memory::SharedMemory;
use super::stack;
use crate::machine::clock::thread_time;
use crate::machine::threads;
use crate::player::Dice;
use crate::solver::{SolveError, Solver};

/// How many scripts may be waiting on one another.
const MAX_NESTING: usize = 32;
/// Operations between full checks, while the script holds little.
const CHECK_INTERVAL: isize = 256;
/// Growth in bytes that brings on a full check.
const GROWTH: isize = 1 << 20;
/// How many operations may run after a limit is passed, so that the script can reach a variable.
/// rhai records the position of an error raised there, but not that of a termination.
const GRACE: u8 = 16;
/// The most time that counts against a script for an answer that the solver already had.
const LOOK_UP: Duration = Duration::from_millis(1);

/// What a call is given besides its code.
#[derive(Default)]
pub(super) struct CallSetup<'a> {
    pub dice: Option<&'a mut Dice>,
    pub args: rhai::Array,
    pub memory: Option<SharedMemory>,
    /// What the same call has already taken, before it was given up as compiled code.
    pub time_spent: Duration,
}

/// One running script.
pub(super) struct RunningScript {
    pub host: Rc<dyn HostContext>,
    /// `None` in the rules of a game, whose answers are memoised.
    pub dice: Option<Dice>,
    pub args: rhai::Array,
    /// `None` where nothing may be remembered.
    pub memory: Option<SharedMemory>,
    pub limits: Limits,
    /// Is the memory limit all that this computer allows, so that no setting can raise it?
    is_memory_capped: bool,
    /// The thread's time at the first full check, so that a short call never reads the clock.
    started: Option<Duration>,
    time_spent: Duration,
    /// Time in the solver's searches, which does not count against the limit.
    solver_time: Duration,
    /// The allocator's count when the script holds nothing.
    base: isize,
    /// An address near the start of the stack.
    stack: usize,
    /// The first limit that was passed. It is never cleared, since `try` and some of rhai's own
    /// functions swallow errors.
    failure: Option<Problem>,
    grace: u8,
    /// Is it waiting for a policy, which then has only what is left of its limits?
    is_asking: bool,
}

thread_local! {
    static FRAMES: RefCell<Vec<RunningScript>> = const { RefCell::new(Vec::new()) };
    // What each operation looks at, copied out of the top frame.
    static OPERATIONS_LEFT: Cell<isize> = const { Cell::new(0) };
    static NEXT_CHECK_BYTES: Cell<isize> = const { Cell::new(0) };
    static OUTSIDE_CALLS: Cell<u64> = const { Cell::new(0) };
    static FAILED: Cell<bool> = const { Cell::new(false) };
}

fn stack_address() -> usize {
    let local = 0u8;
    std::ptr::from_ref(std::hint::black_box(&local)).addr()
}

impl RunningScript {
    fn out_of_memory(&self) -> Problem {
        let limit = self.limits.memory;
        if self.is_memory_capped { Problem::MostMemory(limit) } else { Problem::Memory(limit) }
    }

    pub fn used(&mut self) -> u64 {
        // Freeing memory that others allocated must not raise the script's limit.
        if bytes_held().wrapping_sub(self.base) < 0 {
            self.base = bytes_held();
        }
        bytes_held().wrapping_sub(self.base) as u64
    }

    /// An operation can take as long as its data is large, so more data means more checks.
    fn plan_next_check(&mut self) {
        let used = self.used();
        let bytes_left = self.limits.memory.saturating_sub(used).min(GROWTH as u64);
        NEXT_CHECK_BYTES.set(bytes_held().wrapping_add(bytes_left as isize));
        OPERATIONS_LEFT.set(if self.failure.is_some() {
            0
        } else {
            CHECK_INTERVAL / (1 + used as isize / GROWTH)
        });
        FAILED.set(self.failure.is_some());
    }

    /// If a policy that this script asked has passed a limit, the same problem with this script's
    /// own limit in it.
    pub fn as_own_limit(&self, problem: &Problem) -> Option<Problem> {
        match problem {
            Problem::Time(_) | Problem::SlowToParse(_) => Some(Problem::Time(self.limits.time)),
            Problem::Memory(_) | Problem::MostMemory(_) => Some(self.out_of_memory()),
            Problem::Nesting | Problem::EndlessAsking => Some(Problem::EndlessAsking),
            _ => None,
        }
    }

    fn time_used(&mut self) -> Duration {
        let now = thread_time();
        let elapsed = now.saturating_sub(*self.started.get_or_insert(now));
        elapsed.saturating_sub(self.solver_time) + self.time_spent
    }

    fn limits_left(&mut self) -> Limits {
        Limits {
            time: self.limits.time.saturating_sub(self.time_used()),
            memory: self.limits.memory.saturating_sub(self.used()),
        }
    }

    fn exceeded(&mut self) -> Option<Problem> {
        if self.host.solver().control().is_stopped() {
            Some(Problem::Stopped)
        } else if self.used() > self.limits.memory {
            Some(self.out_of_memory())
        } else if self.time_used() > self.limits.time {
            Some(Problem::Time(self.limits.time))
        } else {
            (self.stack.abs_diff(stack_address()) > stack::recursion_allowed())
                .then_some(Problem::Recursion)
        }
    }

    fn must_end(&mut self) -> bool {
        if self.failure.is_none() {
            self.failure = self.exceeded();
        } else if bytes_held().wrapping_sub(NEXT_CHECK_BYTES.get()) > GROWTH {
            self.grace = 0;
        } else {
            self.grace = self.grace.saturating_sub(1);
        }
        self.plan_next_check();
        self.grace == 0
    }
}

/// Looks at the running script. `look` must not run script code.
pub(super) fn with_frame<T>(look: impl FnOnce(&mut RunningScript) -> T) -> Result<T, Problem> {
    FRAMES.with_borrow_mut(|frames| frames.last_mut().map(look).ok_or(Problem::Crashed))
}

/// As `with_frame`, for a check of the limits. The chore comes first, since it may show a scripted
/// game and so run script code.
fn after_chore<T>(look: impl FnOnce(&mut RunningScript) -> T) -> Result<T, Problem> {
    threads::do_chore();
    with_frame(look)
}

/// The host of the running script.
pub(super) fn host() -> Result<Rc<dyn HostContext>, Problem> {
    with_frame(|frame| frame.host.clone())
}

/// Is a script running on this thread?
pub(super) fn is_running() -> bool {
    FRAMES.with_borrow(|frames| !frames.is_empty())
}

/// Asked before every operation.
#[inline]
pub(super) fn must_end() -> bool {
    let left = OPERATIONS_LEFT.get() - 1;
    OPERATIONS_LEFT.set(left);
    (left <= 0 || bytes_held().wrapping_sub(NEXT_CHECK_BYTES.get()) > 0)
        && after_chore(RunningScript::must_end).unwrap_or(false)
}

/// How often scripts on this thread have spoken or asked the solver.
pub(super) fn outside_calls() -> u64 {
    OUTSIDE_CALLS.get()
}

pub(super) fn note_outside_call() {
    OUTSIDE_CALLS.set(OUTSIDE_CALLS.get() + 1);
}

/// Has the running script passed a limit?
#[inline]
pub(super) fn has_failed() -> bool {
    FAILED.get()
}

/// Fails the running script, whatever it does with the error.
pub(super) fn fail<T>(problem: Problem) -> RhaiResult<T> {
    let first = with_frame(|frame| {
        let first = frame.failure.get_or_insert(problem).clone();
        frame.plan_next_check();
        first
    })?;
    Err(first.into())
}

/// Checks the limits now, for work that runs no operation of the script.
pub(super) fn check() -> RhaiResult<()> {
    after_chore(|frame| frame.failure.clone().or_else(|| frame.exceeded()))?.map_or(Ok(()), fail)
}

/// Says that parsing was the cause, if the running script has just run out of time.
pub(super) fn blame_parsing() {
    FRAMES.with_borrow_mut(|frames| {
        if let Some(frame) = frames.last_mut()
            && let Some(Problem::Time(limit)) = frame.failure
        {
            frame.failure = Some(Problem::SlowToParse(limit));
        }
    });
}

/// Runs work whose scripts share the running script's time and memory.
pub(super) fn asking<T>(work: impl FnOnce() -> T) -> RhaiResult<T> {
    check()?;
    with_frame(|frame| frame.is_asking = true)?;
    let answer = work();
    with_frame(|frame| frame.is_asking = false)?;
    Ok(answer)
}

/// Refuses, before it is allocated, what would take the script past its memory.
pub(super) fn reserve(bytes: u64) -> RhaiResult<()> {
    let refusal = with_frame(|frame| {
        (frame.used().saturating_add(bytes) > frame.limits.memory).then(|| frame.out_of_memory())
    })?;
    refusal.map_or(Ok(()), fail)
}

/// Counts against the running script what it holds from earlier calls.
pub(super) fn charge(bytes: u64) -> RhaiResult<()> {
    if bytes > 0 {
        reserve(bytes)?;
        with_frame(|frame| {
            frame.base = frame.base.wrapping_sub(bytes as isize);
            frame.plan_next_check();
        })?;
    }
    Ok(())
}

/// Does work whose memory is not the script's. It must not run script code.
pub(super) fn uncounted<T>(work: impl FnOnce() -> T) -> Result<T, Problem> {
    let before = bytes_held();
    let answer = work();
    with_frame(|frame| frame.base = frame.base.wrapping_add(bytes_held().wrapping_sub(before)))?;
    Ok(answer)
}

/// Asks the solver, whose searches have a budget of their own and do not count against the script.
/// The answer's memory does count. So does the time of an answer from the memo, or an endless loop
/// of such questions could run far past the time limit.
pub(super) fn solve<T: Clone>(ask: impl FnOnce(&Solver) -> Result<T, SolveError>) -> RhaiResult<T> {
    note_outside_call();
    let (solver, start) = with_frame(|frame| {
        let now = thread_time();
        frame.started.get_or_insert(now);
        (frame.host.solver().clone(), now)
    })?;
    let (before, progress) = (bytes_held(), solver.control().progress());
    let answer = ask(&solver);
    let growth = bytes_held().wrapping_sub(before).wrapping_sub(clone_bytes(&answer));
    let searched = solver.control().progress().positions != progress.positions;
    let time = thread_time().saturating_sub(start).saturating_sub(LOOK_UP * u32::from(!searched));
    FRAMES.with_borrow_mut(|frames| {
        let askers = frames.iter().rev().skip(1).take_while(|frame| frame.is_asking).count();
        for frame in frames.iter_mut().rev().take(1 + askers) {
            frame.base = frame.base.wrapping_add(growth);
            frame.solver_time += time;
        }
    });
    // One operation has just taken any amount of time, so check at the next.
    OPERATIONS_LEFT.set(0);
    Ok(answer.map_err(Problem::from)?)
}

/// A problem and its place, where rhai gives one.
pub(super) type Failure = (Trace, Problem);

/// Runs script code within the limits.
pub(super) fn run<T>(
    host: &Rc<dyn HostContext>,
    CallSetup { dice, args, memory, time_spent }: CallSetup,
    work: impl FnOnce() -> Result<T, Failure>,
) -> Result<T, Failure> {
    let stopped = || host.solver().control().check().is_err();
    let nowhere = |problem| (Trace::new(), problem);
    if stopped() {
        return Err(nowhere(Problem::Stopped));
    }
    let allowed = stack::memory_allowed().ok_or_else(|| nowhere(Problem::NoStack))?;
    FRAMES.with_borrow_mut(|frames| {
        if frames.len() == MAX_NESTING {
            return Err(nowhere(Problem::Nesting));
        }
        let asker = frames.last_mut().filter(|outer| outer.is_asking);
        let limits = asker.map_or_else(|| host.limits(), RunningScript::limits_left);
        let mut frame = RunningScript {
            host: host.clone(),
            dice: dice.as_deref().cloned(),
            args,
            memory,
            limits: Limits { memory: limits.memory.min(allowed), ..limits },
            is_memory_capped: allowed < limits.memory,
            started: None,
            time_spent,
            solver_time: Duration::ZERO,
            base: bytes_held(),
            stack: frames.first().map_or_else(stack_address, |first| first.stack),
            failure: None,
            grace: GRACE,
            is_asking: false,
        };
        frame.plan_next_check();
        frames.push(frame);
        Ok(())
    })?;
    let result = catch_unwind(AssertUnwindSafe(work));
    let frame = FRAMES.with_borrow_mut(|frames| {
        let frame = frames.pop();
        if let Some(outer) = frames.last_mut() {
            outer.plan_next_check();
            // The outer script may have waited any length of time, so check its next operation.
            OPERATIONS_LEFT.set(0);
        }
        frame
    });
    let (drawn, failure) = frame.map_or((None, None), |frame| (frame.dice, frame.failure));
    if let (Some(dice), Some(drawn)) = (dice, drawn) {
        *dice = drawn;
    }
    let result = result.unwrap_or_else(|_| Err(nowhere(Problem::Crashed)));
    match (result, failure) {
        _ if stopped() => Err(nowhere(Problem::Stopped)),
        (Err((trace, _)), Some(problem)) => Err((trace, problem)),
        (Ok(_), Some(problem)) => Err(nowhere(problem)),
        (result, None) => result,
    }
}

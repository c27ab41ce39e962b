//! The plain part of rhai, compiled, for the hooks that the solver calls on every state.
//!
//! rhai is the judge of meaning. A compiled call gives what rhai would, or it *gives up* and rhai runs
//! the call from its start: on an overflow, a bad index, a `throw`, a limit, or a statement outside
//! the plain part. Compiled code has no effects, so giving up costs only time. `script/tests/compiled.rs`
//! runs generated programs and the bundled games both ways.
//!
//! There is one known difference. After `a.push(SOME_CONSTANT)`, rhai refuses to change that item of
//! `a`, as if it were the constant itself. Compiled code changes it.
//!
//! `lower` turns rhai's syntax tree into the instructions of `code`, and `machine` runs them on the
//! values of `value`. `operators`, `builtins` and `prelude.rhai` repeat rhai's library, and `answer`
//! hands the result to the solver.

mod answer;
mod builtins;
mod code;
mod lower;
mod machine;
mod operators;
mod value;

pub use builtins::gcd;

use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering};

use rhai::{AST, Dynamic};

use self::code::{Bytecode, REGISTERS};
use self::lower::{Compiler, STATE};
use self::machine::Registers;
pub(super) use self::value::Watch;
use self::value::{Heap, PlainValue};
use crate::game::{OptionList, State};

/// A heap of up to this many items, besides the constants, is kept for the next call.
const KEPT_ITEMS: usize = 1 << 15;
/// The work of starting a call, so that the watch also hears of many short ones.
const CALL_WORK: usize = 64;

/// What a thread keeps between calls, so that a call allocates only its answer.
struct Workspace {
    /// The script whose constants are in place.
    script: u64,
    registers: Registers,
    items: Vec<PlainValue>,
    fuel: i64,
}

thread_local! {
    /// It is taken out for a call, since the watch may run another.
    static WORKSPACE: Cell<Option<Box<Workspace>>> = const { Cell::new(None) };
}

pub(super) struct CompiledGame {
    id: u64,
    code: Bytecode,
    /// Where each hook's code starts.
    options: usize,
    canonical: usize,
    /// The first line that is outside the plain part. A call that reaches it is given up.
    pub obstacle: Option<usize>,
}

impl CompiledGame {
    /// `constant` gives those of the script's top level.
    pub fn new(ast: &AST, constant: &dyn Fn(&str) -> Option<Dynamic>) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let mut compiler = Compiler::new(ast, constant);
        let (options, canonical) = (compiler.hook("options"), compiler.hook("canonical"));
        let (code, obstacle) = compiler.finish();
        Self { id: NEXT.fetch_add(1, Ordering::Relaxed), code, options, canonical, obstacle }
    }

    /// `None` if the call is given up.
    pub fn options(&self, state: &[i64], watch: Watch) -> Option<OptionList> {
        self.call(self.options, state, watch, answer::options)
    }

    /// `None` if the call is given up, and `Some(None)` if it gives `()`.
    pub fn canonical(&self, state: &[i64], watch: Watch) -> Option<Option<Vec<State>>> {
        self.call(self.canonical, state, watch, answer::states)
    }

    fn call<T>(
        &self,
        start: usize,
        state: &[i64],
        watch: Watch,
        read: fn(&mut Heap, PlainValue) -> Option<T>,
    ) -> Option<T> {
        let ready = WORKSPACE.take().filter(|space| space.script == self.id);
        let mut space = ready.unwrap_or_else(|| self.workspace());
        let mut heap = Heap { items: std::mem::take(&mut space.items), fuel: space.fuel, watch };
        let mut run = || {
            heap.spend(CALL_WORK)?;
            space.registers[STATE] = heap.new_array(state.iter().map(|&number| number.into()))?;
            let value = machine::run(&self.code, start, &mut space.registers, &mut heap)?;
            read(&mut heap, value)
        };
        let answer = run();
        heap.items.truncate(self.code.items.len());
        heap.items.shrink_to(2 * self.code.items.len() + KEPT_ITEMS);
        (space.items, space.fuel) = (heap.items, heap.fuel);
        WORKSPACE.set(Some(space));
        answer
    }

    fn workspace(&self) -> Box<Workspace> {
        let mut registers = Registers([PlainValue::UNIT; REGISTERS]);
        for (register, constant) in registers.0.iter_mut().rev().zip(&self.code.constants) {
            *register = *constant;
        }
        Box::new(Workspace { script: self.id, registers, items: self.code.items.clone(), fuel: 0 })
    }
}

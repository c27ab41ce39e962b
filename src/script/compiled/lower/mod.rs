//! Turning rhai's syntax tree into instructions.
//!
//! Every function and closure is written out where it is called, so a name is looked up only once and
//! each variable is a fixed register. Only a function that calls itself makes a call at run time.
//! A statement that cannot be compiled becomes `GiveUp`, which costs nothing until it is reached.

mod calls;
mod chains;
mod expressions;
mod functions;
mod statements;

use std::rc::Rc;

use rhai::{AST, Dynamic, ImmutableString, Position};
use rustc_hash::FxHashMap;

use self::functions::{Closure, Functions, Instance};
use super::code::{Bytecode, Op, REGISTERS, Register, Target, UNUSED};
use super::value::PlainValue;

/// Where a hook finds its argument.
pub(super) const STATE: Register = 1;
/// The most statements and expressions to compile. Written out, functions can multiply.
const MAX_WORK: usize = 30_000;
/// How deeply they may nest, which bounds the compiler's own stack.
const MAX_NESTING: usize = 200;

/// The statement is outside the plain part of rhai.
struct NotPlain;

type Lowered<T = ()> = Result<T, NotPlain>;

#[derive(Clone, Copy, PartialEq)]
enum Access {
    /// An intermediate value, which is used once.
    Temporary,
    Variable,
    /// It may not be changed here: a literal, or the first argument of a built-in function.
    Borrowed,
    Constant,
}

#[derive(Clone, Copy)]
struct Slot {
    register: Register,
    access: Access,
}

/// What a name or an argument stands for. Ranges and closures exist only while compiling.
#[derive(Clone)]
enum Operand {
    Value(Slot),
    /// Its start, the number after its last, and whether it was written with `..=`.
    Range(Register, Register, bool),
    Closure(Rc<Closure>),
}

impl Operand {
    fn slot(&self) -> Lowered<Slot> {
        if let Self::Value(slot) = self { Ok(*slot) } else { Err(NotPlain) }
    }
}

pub(super) struct Compiler<'a> {
    functions: Functions,
    script_constant: &'a dyn Fn(&str) -> Option<Dynamic>,
    named_constants: FxHashMap<ImmutableString, Operand>,
    code: Bytecode,
    /// The place of each label.
    labels: Vec<usize>,
    /// The first free register, and the most that have been in use.
    free: Register,
    most_used: Register,
    /// The functions that are being written out, from the outermost.
    instances: Vec<Instance>,
    /// Each use of a variable so far, with whether it changes it.
    uses: Vec<(Register, bool)>,
    /// How many lists of arguments enclose this place.
    argument_depth: usize,
    /// The variables whose methods are running.
    receivers: Vec<Register>,
    work: usize,
    nesting: usize,
    /// The script's line that is being compiled, and the first that could not be.
    line: usize,
    obstacle: Option<usize>,
}

impl<'a> Compiler<'a> {
    pub fn new(ast: &AST, script_constant: &'a dyn Fn(&str) -> Option<Dynamic>) -> Self {
        Self {
            functions: Functions::of(ast),
            script_constant,
            named_constants: FxHashMap::default(),
            code: Bytecode::default(),
            labels: Vec::new(),
            free: STATE + 1,
            most_used: STATE + 1,
            instances: Vec::new(),
            uses: Vec::new(),
            argument_depth: 0,
            receivers: Vec::new(),
            work: 0,
            nesting: 0,
            line: 1,
            obstacle: None,
        }
    }

    /// Compiles a function of one state, if there is one, and gives the place where it starts.
    pub fn hook(&mut self, name: &str) -> usize {
        let start = self.code.ops.len();
        if let Some(function) = self.functions.find(name, 1) {
            self.or_give_up(|compiler| {
                let result = compiler.allocate(1)?;
                let state = Operand::Value(Slot { register: STATE, access: Access::Temporary });
                compiler.call_function(&function, None, &[state], result)?;
                compiler.emit(Op::Finish(result))
            });
        }
        self.code.ops.push(Op::GiveUp);
        start
    }

    /// The code, and the first line that is outside the plain part.
    pub fn finish(mut self) -> (Bytecode, Option<usize>) {
        for target in self.code.ops.iter_mut().filter_map(Op::target) {
            *target = self.labels[usize::from(*target)] as Target;
        }
        (self.code, self.obstacle)
    }

    /// Compiles something, or else `GiveUp` in its place. Says whether it was compiled.
    fn or_give_up(&mut self, lower: impl FnOnce(&mut Self) -> Lowered) -> bool {
        let (start, free, nesting) = (self.code.ops.len(), self.free, self.nesting);
        let (instances, receivers) = (self.instances.len(), self.receivers.len());
        let argument_depth = self.argument_depth;
        let inside = self.instances.last().map(|it| (it.names.len(), it.loops.len()));
        if lower(self).is_ok() {
            return true;
        }
        self.obstacle = Some(self.obstacle.map_or(self.line, |line| line.min(self.line)));
        (self.free, self.nesting, self.argument_depth) = (free, nesting, argument_depth);
        self.instances.truncate(instances);
        self.receivers.truncate(receivers);
        if let (Some(instance), Some((names, loops))) = (self.instances.last_mut(), inside) {
            instance.names.truncate(names);
            instance.loops.truncate(loops);
        }
        self.code.ops.truncate(start);
        self.code.ops.push(Op::GiveUp);
        false
    }

    /// Compiles one node of the tree, within the compiler's limits.
    fn node<T>(&mut self, at: Position, lower: impl FnOnce(&mut Self) -> Lowered<T>) -> Lowered<T> {
        let outer_line = self.line;
        if !self.instance().function.is_prelude {
            self.line = at.line().unwrap_or(self.line);
        }
        self.work += 1;
        self.nesting += 1;
        if self.work > MAX_WORK || self.nesting > MAX_NESTING {
            return Err(NotPlain);
        }
        let lowered = lower(self)?;
        self.nesting -= 1;
        self.line = outer_line;
        Ok(lowered)
    }

    /// Frees the registers that `lower` allocates.
    fn scoped<T>(&mut self, lower: impl FnOnce(&mut Self) -> Lowered<T>) -> Lowered<T> {
        let free = self.free;
        let lowered = lower(self)?;
        self.free = free;
        Ok(lowered)
    }

    fn instance(&mut self) -> &mut Instance {
        self.instances.last_mut().expect("all code is in a function")
    }

    fn emit(&mut self, op: Op) -> Lowered {
        self.code.ops.push(op);
        // Half of the places are spare, for the `GiveUp` of each statement that is still open.
        i16::try_from(self.code.ops.len()).map(drop).map_err(|_| NotPlain)
    }

    fn label(&mut self) -> Lowered<Target> {
        self.labels.push(0);
        (self.labels.len() - 1).try_into().map_err(|_| NotPlain)
    }

    fn place(&mut self, label: Target) {
        self.labels[usize::from(label)] = self.code.ops.len();
    }

    fn label_here(&mut self) -> Lowered<Target> {
        self.label().inspect(|&label| self.place(label))
    }

    /// The first of this many free registers.
    fn allocate(&mut self, count: u16) -> Lowered<Register> {
        if usize::from(self.free) + usize::from(count) + self.code.constants.len() > REGISTERS {
            return Err(NotPlain);
        }
        self.free += count;
        self.most_used = self.most_used.max(self.free);
        Ok(self.free - count)
    }

    fn temporary(&mut self) -> Lowered<Slot> {
        Ok(Slot { register: self.allocate(1)?, access: Access::Temporary })
    }

    fn constant(&mut self, value: impl Into<PlainValue>) -> Lowered<Register> {
        let (value, constants) = (value.into(), &mut self.code.constants);
        let at = constants.iter().position(|&known| known == value).unwrap_or(constants.len());
        if at == constants.len() {
            if at + usize::from(self.most_used) >= REGISTERS {
                return Err(NotPlain);
            }
            constants.push(value);
        }
        Ok((REGISTERS - 1 - at) as Register)
    }

    fn assign(&mut self, to: Register, from: Slot) -> Lowered {
        match from.access {
            _ if to == UNUSED => Ok(()),
            Access::Temporary => self.emit(Op::Move { to, from: from.register }),
            _ => self.emit(Op::Copy { to, from: from.register }),
        }
    }

    fn assign_constant(&mut self, to: Register, value: impl Into<PlainValue>) -> Lowered {
        let register = self.constant(value)?;
        self.assign(to, Slot { register, access: Access::Temporary })
    }

    /// Notes that a value is changed in place.
    fn change(&mut self, slot: Slot) -> Lowered<Register> {
        self.uses.push((slot.register, true));
        let may_change = matches!(slot.access, Access::Temporary | Access::Variable);
        if may_change { Ok(slot.register) } else { Err(NotPlain) }
    }
}

//! Running compiled code.

use std::cmp::Ordering;
use std::ops::{Index, IndexMut};

use super::builtins::BUILTINS;
use super::code::{Bytecode, Op, Operands, REGISTERS, Recursion, Register, Target, walk};
use super::operators::{self, bools, floats};
use super::value::{Heap, PlainValue, place};

/// Deeper calls are left to rhai, which counts up to three for each of ours and stops at 2,000.
const MAX_DEPTH: usize = 600;
/// The most registers that recursion may set aside.
const MAX_SET_ASIDE: usize = 1 << 15;

pub(super) struct Registers(pub [PlainValue; REGISTERS]);

// The remainder changes no register, and spares a check of the bounds.
impl Index<Register> for Registers {
    type Output = PlainValue;

    fn index(&self, register: Register) -> &PlainValue {
        &self.0[usize::from(register) % REGISTERS]
    }
}

impl IndexMut<Register> for Registers {
    fn index_mut(&mut self, register: Register) -> &mut PlainValue {
        &mut self.0[usize::from(register) % REGISTERS]
    }
}

impl Registers {
    /// Applies an operator, by one function for two integers and another for anything else.
    #[inline(always)]
    fn apply(
        &mut self,
        Operands { to, a, b }: Operands,
        ints: impl FnOnce(i64, i64) -> Option<i64>,
        others: impl FnOnce(PlainValue, PlainValue) -> Option<PlainValue>,
    ) -> Option<()> {
        self[to] = match self[a].ints(self[b]) {
            Some((a, b)) => ints(a, b)?.into(),
            None => {
                std::hint::cold_path();
                let b = self[b].share();
                others(self[a], b)?
            }
        };
        Some(())
    }

    /// Starts a turn of a loop.
    #[inline(always)]
    fn turn(&mut self, first: Register, item: PlainValue) {
        self[first + walk::ITEM] = item;
        self[first + walk::INDEX] = self[first + walk::TURNS].bits.into();
        self[first + walk::TURNS].bits += 1;
    }
}

/// The recursive calls that have not returned, each with the place that it returns to.
#[derive(Default)]
struct Calls<'a> {
    waiting: Vec<(&'a Recursion, usize)>,
    set_aside: Vec<PlainValue>,
    depth: usize,
}

// These move only a few registers, for which loops are quicker than copying slices.
impl<'a> Calls<'a> {
    fn enter(&mut self, call: &'a Recursion, next: usize, registers: &mut Registers) -> Option<()> {
        self.waiting.push((call, next));
        self.set_aside.extend((call.parameters..call.arguments).map(|own| registers[own]));
        for at in 0..call.count {
            registers[call.parameters + at] = registers[call.arguments + at];
        }
        self.depth += call.depth;
        (self.depth <= MAX_DEPTH && self.set_aside.len() <= MAX_SET_ASIDE).then_some(())
    }

    /// `None` if this function was not called by itself.
    fn leave(&mut self, function: u16, registers: &mut Registers) -> Option<usize> {
        let (call, next) = self.waiting.pop_if(|(call, _)| call.function == function)?;
        let result = registers[call.result];
        for own in (call.parameters..call.arguments).rev() {
            registers[own] = self.set_aside.pop()?;
        }
        registers[call.to] = result;
        self.depth -= call.depth;
        Some(next)
    }
}

/// Jumps back, and counts the instructions between as work.
#[inline(always)]
fn repeat(heap: &mut Heap, next: usize, target: Target) -> Option<usize> {
    heap.spend(next - usize::from(target)).map(|()| target.into())
}

/// The value of the code that starts at `next`, or `None` if it is given up.
pub(super) fn run(
    code: &Bytecode,
    mut next: usize,
    registers: &mut Registers,
    heap: &mut Heap,
) -> Option<PlainValue> {
    let (ops, mut calls) = (&code.ops[..], Calls::default());
    let only_ints = |_, _| None;
    loop {
        let op = ops.get(next)?;
        next += 1;
        match *op {
            Op::Copy { to, from } => registers[to] = registers[from].share(),
            Op::Move { to, from } => registers[to] = registers[from],
            Op::Add(it) => {
                registers.apply(it, i64::checked_add, |a, b| operators::add(heap, a, b))?
            }
            Op::Increase(it) => {
                registers.apply(it, i64::checked_add, |a, b| operators::increase(heap, a, b))?;
            }
            Op::Subtract(it) => {
                registers.apply(it, i64::checked_sub, |a, b| floats(a, b, |a, b| a - b))?;
            }
            Op::Multiply(it) => {
                registers.apply(it, i64::checked_mul, |a, b| floats(a, b, |a, b| a * b))?;
            }
            Op::Divide(it) => {
                registers.apply(it, i64::checked_div, |a, b| floats(a, b, |a, b| a / b))?;
            }
            Op::Remainder(it) => {
                registers.apply(it, i64::checked_rem, |a, b| floats(a, b, |a, b| a % b))?;
            }
            Op::Power(it) => {
                let power = |a: i64, b: i64| a.checked_pow(b.try_into().ok()?);
                registers.apply(it, power, |a, b| floats(a, b, f64::powf))?;
            }
            Op::And(it) => {
                registers.apply(it, |a, b| Some(a & b), |a, b| bools(a, b, |a, b| a & b))?
            }
            Op::Or(it) => {
                registers.apply(it, |a, b| Some(a | b), |a, b| bools(a, b, |a, b| a | b))?
            }
            Op::Xor(it) => {
                registers.apply(it, |a, b| Some(a ^ b), |a, b| bools(a, b, |a, b| a ^ b))?
            }
            Op::ShiftLeft(it) => {
                registers.apply(it, |a, b| Some(operators::shift_left(a, b)), only_ints)?;
            }
            Op::ShiftRight(it) => {
                registers.apply(it, |a, b| Some(operators::shift_right(a, b)), only_ints)?;
            }
            Op::Min(it) => {
                registers[it.a].share();
                let others = |a, b| operators::extreme(heap, a, b, Ordering::Less);
                registers.apply(it, |a, b| Some(a.min(b)), others)?;
            }
            Op::Max(it) => {
                registers[it.a].share();
                let others = |a, b| operators::extreme(heap, a, b, Ordering::Greater);
                registers.apply(it, |a, b| Some(a.max(b)), others)?;
            }
            Op::Get(Operands { to, a, b }) => {
                let (array, index) = (registers[a], registers[b]);
                registers[to] = match array.length() {
                    Some(length) => {
                        *heap.items.get(array.places().start + place(length, index.int()?)?)?
                    }
                    None => operators::get_bit(array, index)?,
                };
            }
            Op::Set(Operands { to, a, b }) => {
                let (index, item) = (registers[a], registers[b].share());
                let array = &mut registers[to];
                match array.length() {
                    Some(length) => {
                        *heap.write(array)?.get_mut(place(length, index.int()?)?)? = item
                    }
                    None => *array = operators::with_bit(*array, index, item)?,
                }
            }
            Op::Array { to, first, length } => {
                let items =
                    code.lists.get(first.into()..usize::from(first) + usize::from(length))?;
                registers[to] =
                    heap.new_array(items.iter().map(|&item| registers[item].share()))?;
            }
            Op::Length { to, array } => registers[to] = (registers[array].length()? as i64).into(),
            Op::Push { array, item } => {
                let item = registers[item].share();
                heap.push(&mut registers[array], item)?;
            }
            Op::Builtin { function, this, operands: Operands { to, a, b } } => {
                let (a, b) = (registers[a].share(), registers[b].share());
                let (.., function) = BUILTINS.get(usize::from(function))?;
                heap.spend(registers[this].length().unwrap_or(0))?;
                registers[to] = function(heap, &mut registers[this], a, b)?;
            }
            Op::Jump(target) => next = target.into(),
            Op::JumpIf { flag, is, target } => {
                if registers[flag].bool()? == is {
                    next = jump(target);
                }
            }
            Op::Compare { test, a, b, target } => {
                let passes = match registers[a].ints(registers[b]) {
                    Some((a, b)) => operators::passes(test, a.cmp(&b)),
                    None => operators::compare(heap, test, registers[a], registers[b])?,
                };
                if passes {
                    next = jump(target);
                }
            }
            Op::Repeat(target) => next = repeat(heap, next, target)?,
            Op::StartRange(first) => {
                let [from, end, step] =
                    [walk::SOURCE, walk::END, walk::STEP].map(|at| registers[first + at].int());
                registers[first + walk::END] = operators::turns(from?, end?, step?)?.into();
            }
            Op::NextNumber(first, target) => {
                if registers[first + walk::TURNS].bits < registers[first + walk::END].bits {
                    let number = registers[first + walk::SOURCE].bits;
                    registers[first + walk::SOURCE].bits += registers[first + walk::STEP].bits;
                    registers.turn(first, number.into());
                    next = repeat(heap, next, target)?;
                }
            }
            Op::NextItem(first, target) => {
                let items = heap.read(registers[first + walk::SOURCE])?;
                if let Some(&item) = items.get(registers[first + walk::TURNS].bits as usize) {
                    registers.turn(first, item);
                    next = repeat(heap, next, target)?;
                }
            }
            Op::Recur(call, target) => {
                calls.enter(code.recursions.get(usize::from(call))?, next, registers)?;
                next = repeat(heap, next, target)?;
            }
            Op::Return { function } => next = calls.leave(function, registers).unwrap_or(next),
            Op::Finish(result) => return Some(registers[result]),
            Op::GiveUp => return None,
        }
    }
}

/// Keeps a conditional jump a branch, which the processor can predict. As a conditional move, it
/// would hold up every later instruction.
#[inline(always)]
fn jump(target: Target) -> usize {
    std::hint::black_box(());
    target.into()
}

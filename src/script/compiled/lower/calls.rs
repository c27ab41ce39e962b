//! Finding what a call means. A script's own function comes before a built-in one.

use rhai::FnCallExpr;

use super::super::builtins::{BUILTINS, Needs};
use super::super::code::{Op, Operands, Register, test};
use super::super::value::PlainValue;
use super::expressions::{arithmetic, is_condition};
use super::{Access, Compiler, Lowered, NotPlain, Operand, Slot};

impl Compiler<'_> {
    /// Is it a call of the built-in function that has this name?
    pub(super) fn is_builtin(&mut self, call: &FnCallExpr, name: &str) -> bool {
        call.name == name && !call.is_qualified() && self.own(name, call.args.len()).is_none()
    }

    pub(super) fn call(&mut self, call: &FnCallExpr, to: Register) -> Lowered {
        if call.is_qualified() || call.capture_parent_scope {
            return Err(NotPlain);
        }
        if is_condition(call) {
            return self.truth(to, |it, target| it.jump_on_operator(call, false, target));
        }
        let mut operands = self.operands(&call.args)?;
        if let Some(function) = self.own(&call.name, operands.len()) {
            return self.call_function(&function, None, &operands, to);
        }
        let (this, arguments) = operands.split_first_mut().ok_or(NotPlain)?;
        match this {
            Operand::Value(slot) if slot.access == Access::Variable => {
                // Whether `push(a, 1)` changes a depends on whether a closure has captured it.
                slot.access = Access::Borrowed;
                // If one has, the function is given a copy, which the closure cannot change.
                if arguments.iter().any(|it| matches!(it, Operand::Closure(_))) {
                    let copy = self.allocate(1)?;
                    self.assign(copy, *slot)?;
                    slot.register = copy;
                }
            }
            // Unlike `f.call(x)`, `call(f, x)` may pass x by reference.
            Operand::Closure(_) => return Err(NotPlain),
            _ => {}
        }
        self.builtin(&call.name, this, arguments, to)
    }

    pub(super) fn method(
        &mut self,
        name: &str,
        this: &Operand,
        arguments: &[Operand],
        to: Register,
    ) -> Lowered {
        match self.own(name, arguments.len()) {
            Some(function) => self.call_function(&function, Some(this.slot()?), arguments, to),
            None => self.builtin(name, this, arguments, to),
        }
    }

    pub(super) fn builtin(
        &mut self,
        name: &str,
        this: &Operand,
        arguments: &[Operand],
        to: Register,
    ) -> Lowered {
        let this = match (this, name, arguments) {
            (Operand::Value(this), ..) => *this,
            (Operand::Closure(closure), ..) => {
                return self.use_closure(closure, name, arguments, to);
            }
            (&Operand::Range(start, end, _), "contains", [Operand::Value(number)]) => {
                return self.truth(to, |it, target| {
                    let (a, too_high) = (number.register, test::EQUAL | test::GREATER);
                    it.emit(Op::Compare { test: test::CASE | test::LESS, a, b: start, target })?;
                    it.emit(Op::Compare { test: test::CASE | too_high, a, b: end, target })
                });
            }
            _ => return Err(NotPlain),
        };
        let ending = match arguments.iter().find(|argument| argument.slot().is_err()) {
            Some(Operand::Closure(_)) => "with_closure",
            Some(_) if matches!(arguments[0], Operand::Range(..)) => "with_range",
            Some(_) => return Err(NotPlain),
            None if self.native(name, this, arguments, to)? => return Ok(()),
            None => "plain",
        };
        let mut arguments = arguments.to_vec();
        if let Some(&Operand::Range(start, end, is_inclusive)) = arguments.first() {
            let least = self.constant(i64::from(is_inclusive))?;
            let number = |register| Operand::Value(Slot { register, access: Access::Borrowed });
            arguments.splice(..1, [start, end, least].map(number));
        }
        let function = self.functions.in_prelude(&format!("{name}_{ending}"), arguments.len());
        self.call_function(&function.ok_or(NotPlain)?, Some(this), &arguments, to)
    }

    /// Compiles a function that is an instruction or is written in Rust, and says if it is either.
    fn native(
        &mut self,
        name: &str,
        this: Slot,
        arguments: &[Operand],
        to: Register,
    ) -> Lowered<bool> {
        let registers = self.registers(arguments)?;
        match (name, &registers[..], arithmetic(name)) {
            (_, &[b], Some(operator)) => {
                self.emit(operator(Operands { to, a: this.register, b }))?
            }
            ("len", [], _) => self.emit(Op::Length { to, array: this.register })?,
            ("push", &[item], _) => {
                let array = self.change(this)?;
                self.emit(Op::Push { array, item })?;
                self.assign_constant(to, PlainValue::UNIT)?;
            }
            _ => {
                let is_it = |it: &(_, _, _, _)| (it.0, it.1) == (name, registers.len());
                let Some(function) = BUILTINS.iter().position(is_it) else { return Ok(false) };
                match BUILTINS[function].2 {
                    Needs::NoConstant if this.access == Access::Constant => return Err(NotPlain),
                    Needs::Prelude if !self.instance().function.is_prelude => return Err(NotPlain),
                    Needs::Changing => drop(self.change(this)?),
                    _ => {}
                }
                let unit = self.constant(PlainValue::UNIT)?;
                let [a, b] = [0, 1].map(|at| registers.get(at).copied().unwrap_or(unit));
                let (function, this) = (function as u8, this.register);
                self.emit(Op::Builtin { function, this, operands: Operands { to, a, b } })?;
            }
        }
        Ok(true)
    }
}

//! Expressions, as values and as conditions.
//!
//! An operand that is a variable is read in its own register, when the instruction runs. rhai reads
//! some operands earlier and some later, so none may change a variable that another uses.

use std::ops::{Range, RangeInclusive};

use rhai::{Dynamic, Expr, FnCallExpr, FnPtr, ImmutableString};

use super::super::code::{Op, Operands, Register, Target, UNUSED, test};
use super::super::value::PlainValue;
use super::{Access, Compiler, Lowered, NotPlain, Operand, Slot};

pub(super) fn arithmetic(operator: &str) -> Option<fn(Operands) -> Op> {
    Some(match operator {
        "+" => Op::Add,
        "-" => Op::Subtract,
        "*" => Op::Multiply,
        "/" => Op::Divide,
        "%" => Op::Remainder,
        "**" => Op::Power,
        "&" => Op::And,
        "|" => Op::Or,
        "^" => Op::Xor,
        "<<" => Op::ShiftLeft,
        ">>" => Op::ShiftRight,
        "min" => Op::Min,
        "max" => Op::Max,
        _ => return None,
    })
}

fn comparison(operator: &str) -> Option<u8> {
    Some(match operator {
        "<" => test::LESS,
        "<=" => test::LESS | test::EQUAL,
        "==" => test::EQUAL,
        "!=" => test::LESS | test::GREATER,
        ">=" => test::GREATER | test::EQUAL,
        ">" => test::GREATER,
        _ => return None,
    })
}

/// Is it an operator that is compiled as jumps?
pub(super) fn is_condition(call: &FnCallExpr) -> bool {
    call.name == "!" || comparison(&call.name).is_some()
}

impl Compiler<'_> {
    /// `to` must be a register that the expression does not read.
    pub(super) fn expression(&mut self, expression: &Expr, to: Register) -> Lowered {
        self.node(expression.position(), |it| it.scoped(|it| it.compute(expression, to)))
    }

    fn compute(&mut self, expression: &Expr, to: Register) -> Lowered {
        if let Some(ready) = self.ready(expression)? {
            return self.assign(to, ready.slot()?);
        }
        match expression {
            Expr::Array(items, _) => {
                let slots =
                    self.operands(items)?.iter().map(Operand::slot).collect::<Lowered<Vec<_>>>()?;
                let [first, length] = [self.code.lists.len(), slots.len()].map(u16::try_from);
                let (Ok(first), Ok(length)) = (first, length) else { return Err(NotPlain) };
                self.code.lists.extend(slots.iter().map(|slot| slot.register));
                self.emit(Op::Array { to, first, length })
            }
            Expr::Stmt(block) => self.block(block.statements(), to),
            Expr::FnCall(call, _) => self.call(call, to),
            Expr::Dot(..) | Expr::Index(..) => self.chain(expression, to),
            Expr::And(..) | Expr::Or(..) => {
                self.truth(to, |it, target| it.jump_if(expression, false, target))
            }
            Expr::Coalesce(choices, _) => {
                let a = if to == UNUSED { self.allocate(1)? } else { to };
                let (b, target) = (self.constant(PlainValue::UNIT)?, self.label()?);
                for (index, choice) in choices.iter().enumerate() {
                    if index > 0 {
                        self.emit(Op::Compare { test: test::LESS | test::GREATER, a, b, target })?;
                    }
                    self.expression(choice, a)?;
                }
                self.place(target);
                Ok(())
            }
            _ => Err(NotPlain),
        }
    }

    /// A literal or a name, which needs no instruction.
    pub(super) fn ready(&mut self, expression: &Expr) -> Lowered<Option<Operand>> {
        match expression {
            Expr::ThisPtr(_) => self.name(&"this".into()).map(Some),
            Expr::Variable(parts, ..) if parts.2.is_empty() => self.name(&parts.1).map(Some),
            Expr::Variable(parts, ..) if parts.2.to_string() == "global" => {
                self.named_constant(&parts.1).map(Some)
            }
            Expr::DynamicConstant(value, _) => self.literal(value).map(Some),
            Expr::IntegerConstant(number, _) => self.literal(&(*number).into()).map(Some),
            Expr::FloatConstant(number, _) => self.literal(&(**number).into()).map(Some),
            Expr::BoolConstant(truth, _) => self.literal(&(*truth).into()).map(Some),
            Expr::Unit(_) => self.literal(&Dynamic::UNIT).map(Some),
            _ => Ok(None),
        }
    }

    fn name(&mut self, name: &ImmutableString) -> Lowered<Operand> {
        let names = &self.instance().names;
        let Some((_, meaning)) = names.iter().rfind(|(known, _)| known == name).cloned() else {
            return self.named_constant(name);
        };
        self.uses.extend(meaning.slot().map(|slot| (slot.register, false)));
        Ok(meaning)
    }

    fn named_constant(&mut self, name: &ImmutableString) -> Lowered<Operand> {
        if let Some(known) = self.named_constants.get(name) {
            return Ok(known.clone());
        }
        let mut meaning = self.literal(&(self.script_constant)(name).ok_or(NotPlain)?)?;
        if let Operand::Value(slot) = &mut meaning {
            slot.access = Access::Constant;
        }
        self.named_constants.insert(name.clone(), meaning.clone());
        Ok(meaning)
    }

    pub(super) fn literal(&mut self, value: &Dynamic) -> Lowered<Operand> {
        if value.is_shared() {
            return Err(NotPlain);
        }
        if let Some(function) = value.read_lock::<FnPtr>() {
            return self.closure_of(&function, Vec::new()).map(Operand::Closure);
        }
        let bounds = match value.read_lock::<RangeInclusive<i64>>() {
            Some(range) => Some(*range.start()..range.end().checked_add(1).ok_or(NotPlain)?),
            None => value.read_lock::<Range<i64>>().map(|range| range.clone()),
        };
        if let Some(Range { start, end }) = bounds {
            return Ok(Operand::Range(
                self.constant(start)?,
                self.constant(end)?,
                value.is::<RangeInclusive<i64>>(),
            ));
        }
        let known = self.code.items.len();
        let value = PlainValue::of(value, &mut self.code.items);
        // A literal is stored again each time that its function is written out.
        self.work += (self.code.items.len() - known) / 256;
        let register = self.constant(value.ok_or(NotPlain)?)?;
        Ok(Operand::Value(Slot { register, access: Access::Borrowed }))
    }

    pub(super) fn operand(&mut self, expression: &Expr) -> Lowered<Operand> {
        self.node(expression.position(), |it| {
            if let Some(ready) = it.ready(expression)? {
                return Ok(ready);
            }
            if let Some(closure) = it.closure(expression)? {
                return Ok(Operand::Closure(closure));
            }
            if let Expr::FnCall(call, _) = expression
                && matches!(call.name.as_str(), ".." | "..=")
            {
                return it.range(call);
            }
            let slot = it.temporary()?;
            it.scoped(|it| it.compute(expression, slot.register))?;
            Ok(Operand::Value(slot))
        })
    }

    fn range(&mut self, call: &FnCallExpr) -> Lowered<Operand> {
        let [mut start, mut end] = self.pair(call)?;
        match &call.args[..] {
            [Expr::Unit(_), Expr::Unit(_)] => return Err(NotPlain),
            [Expr::Unit(_), _] => start = self.constant(0)?,
            [_, Expr::Unit(_)] => end = self.constant(i64::MAX)?,
            _ => {}
        }
        // `Or` copies each end, and gives up unless it is an integer.
        let (first, zero) = (self.allocate(2)?, self.constant(0)?);
        self.emit(Op::Or(Operands { to: first, a: start, b: zero }))?;
        self.emit(Op::Or(Operands { to: first + 1, a: end, b: zero }))?;
        if call.name == "..=" {
            let b = self.constant(1)?;
            self.emit(Op::Add(Operands { to: first + 1, a: first + 1, b }))?;
        }
        Ok(Operand::Range(first, first + 1, call.name == "..="))
    }

    /// Operands whose order does not matter.
    pub(super) fn operands<'e>(
        &mut self,
        expressions: impl IntoIterator<Item = &'e Expr>,
    ) -> Lowered<Vec<Operand>> {
        let (outer, start) = (self.free, self.uses.len());
        let (mut operands, mut ends) = (Vec::new(), Vec::new());
        self.argument_depth += 1;
        for expression in expressions {
            operands.push(self.operand(expression)?);
            ends.push(self.uses.len() - start);
        }
        self.argument_depth -= 1;
        let (uses, mut begin) = (&self.uses[start..], 0);
        for end in ends {
            let others = || uses[..begin].iter().chain(&uses[end..]);
            let mut changed =
                uses[begin..end].iter().filter(|&&(it, changes)| changes && it < outer);
            if changed.any(|(register, _)| others().any(|(other, _)| other == register)) {
                return Err(NotPlain);
            }
            begin = end;
        }
        Ok(operands)
    }

    /// The registers of values, with two for a range.
    pub(super) fn registers(&self, operands: &[Operand]) -> Lowered<Vec<Register>> {
        let mut registers = Vec::new();
        for operand in operands {
            match *operand {
                Operand::Range(start, end, _) => registers.extend([start, end]),
                _ => registers.push(operand.slot()?.register),
            }
        }
        Ok(registers)
    }

    fn pair(&mut self, call: &FnCallExpr) -> Lowered<[Register; 2]> {
        let [a, b] = &self.operands(&call.args)?[..] else { return Err(NotPlain) };
        Ok([a.slot()?.register, b.slot()?.register])
    }

    /// A condition as a value, from code that jumps if it is false.
    pub(super) fn truth(
        &mut self,
        to: Register,
        jump_if_false: impl FnOnce(&mut Self, Target) -> Lowered,
    ) -> Lowered {
        let (otherwise, end) = (self.label()?, self.label()?);
        jump_if_false(self, otherwise)?;
        self.assign_constant(to, true)?;
        self.emit(Op::Jump(end))?;
        self.place(otherwise);
        self.assign_constant(to, false)?;
        self.place(end);
        Ok(())
    }

    /// Jumps if a condition `is` true, or false.
    pub(super) fn jump_if(&mut self, condition: &Expr, is: bool, target: Target) -> Lowered {
        let lower = |it: &mut Self| match condition {
            Expr::FnCall(call, _) if is_condition(call) => it.jump_on_operator(call, is, target),
            Expr::And(parts, _) | Expr::Or(parts, _) => {
                // One part that has this value settles the whole.
                let settling = matches!(condition, Expr::Or(..));
                let (past, (last, others)) = (it.label()?, parts.split_last().ok_or(NotPlain)?);
                for part in others {
                    it.jump_if(part, settling, if settling == is { target } else { past })?;
                }
                it.jump_if(last, is, target)?;
                it.place(past);
                Ok(())
            }
            Expr::BoolConstant(truth, _) if *truth == is => it.emit(Op::Jump(target)),
            Expr::BoolConstant(..) => Ok(()),
            _ => {
                let flag = it.operand(condition)?.slot()?.register;
                it.emit(Op::JumpIf { flag, is, target })
            }
        };
        self.node(condition.position(), |it| it.scoped(lower))
    }

    pub(super) fn jump_on_operator(
        &mut self,
        call: &FnCallExpr,
        is: bool,
        target: Target,
    ) -> Lowered {
        let Some(test) = comparison(&call.name) else {
            return self.jump_if(call.args.first().ok_or(NotPlain)?, !is, target);
        };
        let [a, b] = self.pair(call)?;
        self.emit(Op::Compare { test: if is { test } else { test ^ test::ANY }, a, b, target })
    }
}

//! Blocks, assignments and control flow. Each statement has a value, which goes to `to`.

use std::sync::LazyLock;

use rhai::{
    ASTFlags, Engine, Expr, FlowControl, Ident, OptimizationLevel, RangeCase, Stmt,
    SwitchCasesCollection,
};
use rustc_hash::FxHashMap;

use super::super::code::{Op, Operands, Register, Target, UNUSED, test, walk};
use super::super::value::PlainValue;
use super::expressions::arithmetic;
use super::{Access, Compiler, Lowered, NotPlain, Operand, Slot};

/// rhai keeps only the hash of a case of a `switch`. These are the likely cases by their hashes,
/// which are learnt by parsing a `switch` that has them all.
static CASES: LazyLock<FxHashMap<u64, PlainValue>> = LazyLock::new(|| {
    let words = [("true", true.into()), ("false", false.into()), ("()", PlainValue::UNIT)];
    let numbers = (-64..=512).map(|number: i64| (number.to_string(), number.into()));
    let all: Vec<_> = numbers.chain(words.map(|(word, value)| (word.into(), value))).collect();
    let arms: String = all.iter().map(|(case, _)| format!("{case} => 0,")).collect();
    let mut parser = Engine::new_raw();
    parser.set_optimization_level(OptimizationLevel::None);
    let ast = parser.compile(format!("switch x {{ {arms} }}")).unwrap_or_default();
    let [Stmt::Switch(parts, _)] = ast.statements() else { return FxHashMap::default() };
    parts.1.cases.iter().map(|(&hash, case)| (hash, all[case.blocks[0]].1)).collect()
});

/// Where `break` and `continue` go.
#[derive(Clone, Copy)]
pub(super) struct Loop {
    next: Target,
    end: Target,
    to: Register,
    argument_depth: usize,
}

impl Compiler<'_> {
    pub(super) fn block(&mut self, statements: &[Stmt], to: Register) -> Lowered {
        if statements.is_empty() {
            return self.assign_constant(to, PlainValue::UNIT);
        }
        let (free, names, line) = (self.free, self.instance().names.len(), self.line);
        for (index, statement) in statements.iter().enumerate() {
            let to = if index + 1 == statements.len() { to } else { UNUSED };
            let lower = |it: &mut Self| it.statement(statement, to);
            if !self.or_give_up(|it| it.node(statement.position(), lower)) {
                break;
            }
        }
        self.instance().names.truncate(names);
        (self.free, self.line) = (free, line);
        Ok(())
    }

    fn statement(&mut self, statement: &Stmt, to: Register) -> Lowered {
        if let Stmt::Var(parts, flags, _) = statement {
            self.declare(&parts.0, &parts.1, flags.contains(ASTFlags::CONSTANT))?;
            return self.assign_constant(to, PlainValue::UNIT);
        }
        self.scoped(|it| match statement {
            Stmt::Noop(_) => it.assign_constant(to, PlainValue::UNIT),
            Stmt::Expr(expression) => it.expression(expression, to),
            Stmt::FnCall(call, _) => it.call(call, to),
            Stmt::Block(block) => it.block(block.statements(), to),
            Stmt::Assignment(parts) => {
                let operator = match parts.0.get_op_assignment_info() {
                    Some((.., "+")) => Some(Op::Increase as fn(Operands) -> Op),
                    Some((.., operator)) => Some(arithmetic(operator).ok_or(NotPlain)?),
                    None => None,
                };
                it.store(&parts.1.lhs, operator, &parts.1.rhs)?;
                it.assign_constant(to, PlainValue::UNIT)
            }
            Stmt::If(flow, _) => it.choice(flow, to),
            Stmt::Switch(parts, _) => it.switch(&parts.0, &parts.1, to),
            Stmt::While(flow, _) => it.while_loop(flow, to),
            Stmt::Do(flow, flags, _) => it.do_loop(flow, flags.contains(ASTFlags::NEGATED), to),
            Stmt::For(parts, _) => it.for_loop(&parts.0, parts.1.as_ref(), &parts.2, to),
            Stmt::BreakLoop(value, flags, _) => {
                let inner = *it.instance().loops.last().ok_or(NotPlain)?;
                let is_break = flags.contains(ASTFlags::BREAK);
                let (to, target) =
                    if is_break { (inner.to, inner.end) } else { (UNUSED, inner.next) };
                it.leave(value.as_deref(), to, target, inner.argument_depth)
            }
            // This is `throw`, whose error rhai will raise.
            Stmt::Return(_, flags, _) if flags.contains(ASTFlags::BREAK) => it.emit(Op::GiveUp),
            Stmt::Return(value, ..) => {
                let function = it.instance();
                let (to, end, depth) = (function.result, function.end, function.argument_depth);
                it.leave(value.as_deref(), to, end, depth)
            }
            _ => Err(NotPlain),
        })
    }

    fn declare(&mut self, name: &Ident, value: &Expr, is_constant: bool) -> Lowered {
        let meaning = match self.closure(value)? {
            Some(closure) => Operand::Closure(closure),
            None => {
                let register = self.allocate(1)?;
                self.expression(value, register)?;
                let access = if is_constant { Access::Constant } else { Access::Variable };
                Operand::Value(Slot { register, access })
            }
        };
        self.instance().names.push((name.name.clone(), meaning));
        Ok(())
    }

    /// Jumps out with a value. It may not cut short a list of arguments, whose order is not rhai's.
    fn leave(
        &mut self,
        value: Option<&Expr>,
        to: Register,
        target: Target,
        depth: usize,
    ) -> Lowered {
        if depth != self.argument_depth {
            return Err(NotPlain);
        }
        match value {
            Some(value) => self.expression(value, to)?,
            None => self.assign_constant(to, PlainValue::UNIT)?,
        }
        self.emit(Op::Jump(target))
    }

    fn choice(&mut self, flow: &FlowControl, to: Register) -> Lowered {
        let (otherwise, end) = (self.label()?, self.label()?);
        self.jump_if(&flow.expr, false, otherwise)?;
        self.block(flow.body.statements(), to)?;
        if to != UNUSED || !flow.branch.is_empty() {
            self.emit(Op::Jump(end))?;
        }
        self.place(otherwise);
        self.block(flow.branch.statements(), to)?;
        self.place(end);
        Ok(())
    }

    /// Single values are tried first, then ranges, and then the default.
    fn switch(&mut self, value: &Expr, cases: &SwitchCasesCollection, to: Register) -> Lowered {
        let a = self.allocate(1)?;
        self.expression(value, a)?;
        let arms = cases.expressions.iter().map(|_| self.label()).collect::<Lowered<Vec<_>>>()?;
        let (differs, end) = (test::CASE | test::LESS | test::GREATER, self.label()?);
        let mut ranges: Vec<_> = cases.ranges.iter().map(RangeCase::index).collect();
        for (hash, case) in &cases.cases {
            let Some(&value) = CASES.get(hash) else {
                // Each range is listed here too. Any other case is one that is not known.
                for arm in &case.blocks {
                    ranges.swap_remove(ranges.iter().position(|it| it == arm).ok_or(NotPlain)?);
                }
                continue;
            };
            let (b, target) = (self.constant(value)?, self.label()?);
            self.emit(Op::Compare { test: differs, a, b, target })?;
            for &arm in &case.blocks {
                self.jump_if(&cases.expressions[arm].lhs, true, arms[arm])?;
            }
            self.place(target);
        }
        for range in &cases.ranges {
            let (start, last, too_high) = match range {
                RangeCase::ExclusiveInt(it, _) => (it.start, it.end, test::GREATER | test::EQUAL),
                RangeCase::InclusiveInt(it, _) => (*it.start(), *it.end(), test::GREATER),
            };
            let target = self.label()?;
            for (test, bound) in [(test::LESS, start), (too_high, last)] {
                let b = self.constant(bound)?;
                self.emit(Op::Compare { test: test | test::CASE, a, b, target })?;
            }
            self.jump_if(&cases.expressions[range.index()].lhs, true, arms[range.index()])?;
            self.place(target);
        }
        self.assign_constant(to, PlainValue::UNIT)?;
        self.emit(Op::Jump(cases.def_case.map_or(end, |arm| arms[arm])))?;
        for (arm, label) in cases.expressions.iter().zip(arms) {
            self.place(label);
            let line = self.line;
            self.or_give_up(|it| it.expression(&arm.rhs, to));
            self.line = line;
            self.emit(Op::Jump(end))?;
        }
        self.place(end);
        Ok(())
    }

    /// Compiles a loop's body, and gives the labels for the caller to place.
    fn body(&mut self, flow: &FlowControl, next: Target, to: Register) -> Lowered<Target> {
        let (end, argument_depth) = (self.label()?, self.argument_depth);
        self.instance().loops.push(Loop { next, end, to, argument_depth });
        self.block(flow.body.statements(), UNUSED)?;
        self.instance().loops.pop();
        Ok(end)
    }

    /// Ends a loop, whose value is `()` unless `break` gives another.
    fn end_loop(&mut self, end: Target, to: Register) -> Lowered {
        self.assign_constant(to, PlainValue::UNIT)?;
        self.place(end);
        Ok(())
    }

    fn while_loop(&mut self, flow: &FlowControl, to: Register) -> Lowered {
        let (start, next, done) = (self.label_here()?, self.label()?, self.label()?);
        if !matches!(flow.expr, Expr::Unit(_)) {
            self.jump_if(&flow.expr, false, done)?;
        }
        let end = self.body(flow, next, to)?;
        self.place(next);
        self.emit(Op::Repeat(start))?;
        self.place(done);
        self.end_loop(end, to)
    }

    /// In rhai, `continue` passes over the condition.
    fn do_loop(&mut self, flow: &FlowControl, is_until: bool, to: Register) -> Lowered {
        let (start, next, done) = (self.label_here()?, self.label()?, self.label()?);
        let end = self.body(flow, next, to)?;
        self.jump_if(&flow.expr, is_until, done)?;
        self.place(next);
        self.emit(Op::Repeat(start))?;
        self.place(done);
        self.end_loop(end, to)
    }

    fn for_loop(
        &mut self,
        item: &Ident,
        index: Option<&Ident>,
        flow: &FlowControl,
        to: Register,
    ) -> Lowered {
        let first = self.allocate(walk::SIZE)?;
        let source = self.scoped(|it| it.start_walk(&flow.expr, first))?;
        self.assign_constant(first + walk::TURNS, 0)?;
        let next = self.label()?;
        self.emit(Op::Jump(next))?;
        let (start, names) = (self.label_here()?, self.instance().names.len());
        // The items of a constant stay constant.
        let access = source.filter(|&it| it == Access::Constant).unwrap_or(Access::Variable);
        let variables = [(index, walk::INDEX, Access::Variable), (Some(item), walk::ITEM, access)];
        for (name, at, access) in variables {
            let meaning = Operand::Value(Slot { register: first + at, access });
            self.instance().names.extend(name.map(|name| (name.name.clone(), meaning)));
        }
        let end = self.body(flow, next, to)?;
        self.instance().names.truncate(names);
        self.place(next);
        self.emit(if source.is_some() {
            Op::NextItem(first, start)
        } else {
            Op::NextNumber(first, start)
        })?;
        self.end_loop(end, to)
    }

    /// Fills a loop's registers. Gives the access to its array, or `None` for a range.
    fn start_walk(&mut self, source: &Expr, first: Register) -> Lowered<Option<Access>> {
        let operands = match source {
            Expr::FnCall(call, _) if self.is_builtin(call, "range") && call.args.len() > 1 => {
                self.operands(&call.args)?
            }
            _ => match self.operand(source)? {
                Operand::Value(array) => {
                    return self.assign(first + walk::SOURCE, array).map(|()| Some(array.access));
                }
                range => vec![range],
            },
        };
        let mut numbers = self.registers(&operands)?;
        if numbers.len() == 2 {
            numbers.push(self.constant(1)?);
        }
        if numbers.len() != 3 || matches!(operands[1..], [Operand::Range(..)]) {
            return Err(NotPlain);
        }
        for (at, from) in [walk::SOURCE, walk::END, walk::STEP].into_iter().zip(numbers) {
            self.emit(Op::Copy { to: first + at, from })?;
        }
        self.emit(Op::StartRange(first)).map(|()| None)
    }
}

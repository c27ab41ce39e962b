//! Writing out functions and closures where they are called.

use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use rhai::{
    AST, ASTNode, Engine, Expr, FnPtr, ImmutableString, Module, OptimizationLevel, ScriptFuncDef,
    Stmt,
};
use rustc_hash::FxHashMap;

use super::super::code::{Op, Recursion, Register, Target, UNUSED};
use super::statements::Loop;
use super::{Access, Compiler, Lowered, NotPlain, Operand, Slot};

/// How many functions may be written out within one another.
const MAX_INSTANCES: usize = 32;

type Definitions = FxHashMap<ImmutableString, Vec<Arc<ScriptFuncDef>>>;

static PRELUDE: LazyLock<Definitions> = LazyLock::new(|| {
    let mut parser = Engine::new_raw();
    parser.set_optimization_level(OptimizationLevel::None).set_max_expr_depths(0, 0);
    definitions(&parser.compile(include_str!("../prelude.rhai")).expect("the prelude parses"))
});

fn definitions(ast: &AST) -> Definitions {
    let mut all = Definitions::default();
    ast.iter_fn_def().for_each(|it| all.entry(it.name.clone()).or_default().push(it.clone()));
    all
}

pub(super) struct Function {
    definition: Arc<ScriptFuncDef>,
    body: Vec<Stmt>,
    pub is_prelude: bool,
}

pub(super) struct Functions {
    script: Definitions,
    /// Those whose bodies have been read.
    read: Vec<Rc<Function>>,
}

impl Functions {
    pub fn of(ast: &AST) -> Self {
        Self { script: definitions(ast), read: Vec::new() }
    }

    pub fn find(&mut self, name: &str, parameters: usize) -> Option<Rc<Function>> {
        let named = self.script.get(name)?.iter().filter(|it| it.params.len() == parameters);
        // One for a particular type of `this` comes first, so that `call_function` refuses it.
        let definition = named.max_by_key(|it| it.this_type.is_some())?.clone();
        Some(self.read(definition, false))
    }

    pub fn in_prelude(&mut self, name: &str, parameters: usize) -> Option<Rc<Function>> {
        let definition = PRELUDE.get(name)?.iter().find(|it| it.params.len() == parameters)?;
        Some(self.read(definition.clone(), true))
    }

    /// rhai shows a function's statements only to a walk of a whole tree.
    fn read(&mut self, definition: Arc<ScriptFuncDef>, is_prelude: bool) -> Rc<Function> {
        if let Some(known) = self.read.iter().find(|it| Arc::ptr_eq(&it.definition, &definition)) {
            return known.clone();
        }
        let (mut alone, mut body) = (Module::new(), Vec::new());
        alone.set_script_fn(definition.clone());
        AST::new([], alone).walk(&mut |path| {
            if let [ASTNode::Stmt(statement)] = path {
                body.push((*statement).clone());
            }
            true
        });
        let function = Rc::new(Function { definition, body, is_prelude });
        self.read.push(function.clone());
        function
    }
}

/// A closure's first parameters are the variables that it captures.
pub(super) struct Closure {
    function: Rc<Function>,
    captured: Vec<Operand>,
}

impl Closure {
    /// rhai refuses to call or pass it while a method of a variable that it captures is running.
    fn is_locked(&self, receivers: &[Register]) -> bool {
        self.captured.iter().any(|it| it.slot().is_ok_and(|it| receivers.contains(&it.register)))
    }

    /// Whether it sorts numbers upwards or downwards, if it is `|a, b| a - b` or the like.
    fn is_rising(&self) -> Option<bool> {
        let call = match &self.function.body[..] {
            [Stmt::FnCall(call, _)] => call,
            [Stmt::Expr(only)] => match &**only {
                Expr::FnCall(call, _) => call,
                _ => return None,
            },
            _ => return None,
        };
        let parameters = &self.function.definition.params;
        let [Expr::Variable(a, ..), Expr::Variable(b, ..)] = &call.args[..] else { return None };
        let place = |name| parameters.iter().position(|parameter| parameter == name);
        let (first, second) = (place(&a.1)?, place(&b.1)?);
        let is_plain = self.captured.is_empty() && a.2.is_empty() && b.2.is_empty();
        match call.name.as_str() {
            _ if !is_plain || parameters.len() != 2 || first == second => None,
            "-" | "<" => Some(first < second),
            ">" => Some(first > second),
            _ => None,
        }
    }
}

/// A function that is being written out.
pub(super) struct Instance {
    pub function: Rc<Function>,
    /// What is in scope, from the oldest.
    pub names: Vec<(ImmutableString, Operand)>,
    pub loops: Vec<Loop>,
    pub result: Register,
    pub end: Target,
    pub argument_depth: usize,
    start: Target,
    parameters: Register,
    /// The closure that each parameter stands for, if any. `None` if it cannot call itself.
    closures: Option<Vec<Option<*const Closure>>>,
    calls_itself: bool,
}

impl Compiler<'_> {
    /// A function of the script, or of the prelude from within that.
    pub(super) fn own(&mut self, name: &str, parameters: usize) -> Option<Rc<Function>> {
        match self.instance().function.is_prelude {
            true => self.functions.in_prelude(name, parameters),
            false => self.functions.find(name, parameters),
        }
    }

    /// The closure that an expression makes. One that captures is parsed as a block, which shares
    /// the variables and then curries them.
    pub(super) fn closure(&mut self, expression: &Expr) -> Lowered<Option<Rc<Closure>>> {
        let call = match expression {
            Expr::DynamicConstant(value, _) => {
                let function = value.read_lock::<FnPtr>();
                return function.map(|it| self.closure_of(&it, Vec::new())).transpose();
            }
            Expr::Stmt(block) => match block.statements() {
                [Stmt::Share(_), Stmt::FnCall(call, _)] => call,
                [Stmt::Share(_), Stmt::Expr(last)] => match &**last {
                    Expr::FnCall(call, _) => call,
                    last => return self.closure(last),
                },
                _ => return Ok(None),
            },
            _ => return Ok(None),
        };
        let [Expr::DynamicConstant(value, _), names @ ..] = &call.args[..] else {
            return Err(NotPlain);
        };
        let captured = names.iter().map(|name| self.ready(name)?.ok_or(NotPlain));
        let captured = captured.collect::<Lowered<_>>()?;
        self.closure_of(&*value.read_lock::<FnPtr>().ok_or(NotPlain)?, captured).map(Some)
    }

    pub(super) fn closure_of(
        &mut self,
        pointer: &FnPtr,
        captured: Vec<Operand>,
    ) -> Lowered<Rc<Closure>> {
        // A function that is passed by name may mean a built-in one, depending on its arguments.
        if !pointer.is_anonymous() {
            return Err(NotPlain);
        }
        let name = pointer.fn_name();
        let all =
            if self.instance().function.is_prelude { &PRELUDE } else { &self.functions.script };
        let parameters = all.get(name).and_then(|it| it.first()).ok_or(NotPlain)?.params.len();
        let function = self.own(name, parameters).ok_or(NotPlain)?;
        // rhai's optimiser curries constants in advance.
        let constants = pointer.curry().iter().map(|value| self.literal(value));
        let captured = constants.chain(captured.into_iter().map(Ok)).collect::<Lowered<_>>()?;
        Ok(Rc::new(Closure { function, captured }))
    }

    /// A method of a closure: `call`, or one of those that only the prelude has.
    pub(super) fn use_closure(
        &mut self,
        closure: &Closure,
        name: &str,
        mut arguments: &[Operand],
        to: Register,
    ) -> Lowered {
        let wanted =
            closure.function.definition.params.len().saturating_sub(closure.captured.len());
        match name {
            "call" => {}
            _ if !self.instance().function.is_prelude => return Err(NotPlain),
            "is_rising" => return self.assign_constant(to, closure.is_rising() == Some(true)),
            "is_falling" => return self.assign_constant(to, closure.is_rising() == Some(false)),
            "visit" if wanted + 1 == arguments.len() => arguments = &arguments[..wanted],
            "visit" => {}
            _ => return Err(NotPlain),
        }
        if wanted != arguments.len() || closure.is_locked(&self.receivers) {
            return Err(NotPlain);
        }
        let parameters = closure.function.definition.params.iter().cloned();
        let names = parameters.zip(closure.captured.iter().cloned()).collect();
        self.write_out(&closure.function, names, arguments, None, to)
    }

    pub(super) fn call_function(
        &mut self,
        function: &Rc<Function>,
        this: Option<Slot>,
        arguments: &[Operand],
        to: Register,
    ) -> Lowered {
        if function.definition.this_type.is_some() {
            return Err(NotPlain);
        }
        if let Some(mut this) = this {
            if this.access == Access::Temporary {
                this.access = Access::Variable;
            }
            let names = vec![("this".into(), Operand::Value(this))];
            return self.write_out(function, names, arguments, None, to);
        }
        let closure =
            |it: &Operand| if let Operand::Closure(it) = it { Some(Rc::as_ptr(it)) } else { None };
        let closures = Some(arguments.iter().map(closure).collect());
        let is_same = |it: &Instance| Rc::ptr_eq(&it.function, function) && it.closures == closures;
        match self.instances.iter().rposition(is_same) {
            Some(outer) => self.recur(outer, arguments, to),
            None => self.write_out(function, Vec::new(), arguments, closures, to),
        }
    }

    /// Copies the arguments that are values to new registers, and gives what each parameter means.
    fn pass(&mut self, arguments: &[Operand]) -> Lowered<Vec<Operand>> {
        let pass = |argument: &Operand| {
            if let Operand::Closure(closure) = argument {
                let is_locked = closure.is_locked(&self.receivers);
                return if is_locked { Err(NotPlain) } else { Ok(argument.clone()) };
            }
            let register = self.allocate(1)?;
            self.assign(register, argument.slot()?)?;
            Ok(Operand::Value(Slot { register, access: Access::Variable }))
        };
        arguments.iter().map(pass).collect()
    }

    fn write_out(
        &mut self,
        function: &Rc<Function>,
        mut names: Vec<(ImmutableString, Operand)>,
        arguments: &[Operand],
        closures: Option<Vec<Option<*const Closure>>>,
        to: Register,
    ) -> Lowered {
        if self.instances.len() == MAX_INSTANCES {
            return Err(NotPlain);
        }
        let free = self.free;
        let result = if to == UNUSED { self.allocate(1)? } else { to };
        let (parameters, all) = (self.free, &function.definition.params);
        names.extend(all[all.len() - arguments.len()..].iter().cloned().zip(self.pass(arguments)?));
        let (start, end) = (self.label_here()?, self.label()?);
        self.instances.push(Instance {
            function: function.clone(),
            names,
            loops: Vec::new(),
            result,
            end,
            argument_depth: self.argument_depth,
            start,
            parameters,
            closures,
            calls_itself: false,
        });
        self.block(&function.body, result)?;
        self.place(end);
        self.free = free;
        match self.instances.pop() {
            Some(Instance { calls_itself: true, .. }) => self.emit(Op::Return { function: start }),
            _ => Ok(()),
        }
    }

    /// Calls the function that is being written out at this place in `instances`.
    fn recur(&mut self, outer: usize, arguments: &[Operand], to: Register) -> Lowered {
        let (first, depth) = (self.free, self.instances.len() - outer);
        self.pass(arguments)?;
        self.instances[outer].calls_itself = true;
        let Instance { start, parameters, result, .. } = self.instances[outer];
        let count = std::mem::replace(&mut self.free, first) - first;
        let index = self.code.recursions.len().try_into().map_err(|_| NotPlain)?;
        let call =
            Recursion { function: start, parameters, arguments: first, count, result, to, depth };
        self.code.recursions.push(call);
        self.emit(Op::Recur(index, start))
    }
}

//! A compiled script whose functions the host calls.

use rhai::{AST, CallFnOptions, Dynamic, Engine, FuncArgs, Scope};

use super::source::Source;
use super::{Entry, Host, Outcome, Problem, ScriptError, engine, guard, kept};
use crate::player::Dice;

pub(super) struct Program {
    pub source: Source,
    pub host: Host,
    ast: AST,
    engine: Engine,
    /// What the top level left behind.
    scope: Scope<'static>,
}

impl Program {
    /// Runs the top level, once. `dice` are for its constants.
    pub fn load(
        host: &Host,
        source: Source,
        needs: Entry,
        dice: Option<&mut Dice>,
    ) -> Result<Self, ScriptError> {
        let ast = engine::compile(Some(&source.file), &source.text)?;
        let mut scope = Scope::new();
        let engine = engine::engine(&scope);
        let mut program = Self { source, host: host.clone(), ast, engine, scope: Scope::new() };
        if !program.defines(needs)? {
            return Err(program.error(needs, Problem::Missing(needs)));
        }
        if !program.ast.statements().is_empty() {
            let top_level = || {
                program.engine.run_ast_with_scope(&mut scope, &program.ast)?;
                kept::copy(&scope)
            };
            program.scope =
                guard::run(host, dice, Vec::new(), top_level).map_err(|(at, problem)| {
                    ScriptError::at(Some(&program.source.file), at, problem).knowing(&scope)
                })?;
            program.engine = engine::engine(&program.scope);
        }
        Ok(program)
    }

    /// A function with the right name and the wrong parameters is an error.
    pub fn defines(&self, entry: Entry) -> Result<bool, ScriptError> {
        let named = || self.ast.iter_functions().filter(|function| function.name == entry.name());
        if named().any(|function| function.params.len() == entry.parameters()) {
            Ok(true)
        } else if named().next().is_some() {
            Err(self.error(entry, Problem::Parameters(entry)))
        } else {
            Ok(false)
        }
    }

    /// An error that has no better position than the function's.
    pub fn error(&self, entry: Entry, problem: Problem) -> ScriptError {
        ScriptError::at(Some(&self.source.file), self.start_of(entry), problem)
    }

    fn start_of(&self, entry: Entry) -> rhai::Position {
        let function = self.ast.iter_fn_def().find(|function| function.name == entry.name());
        function.map_or(rhai::Position::NONE, |function| function.body.start_position())
    }

    /// Runs `work`, which calls `entry`, within the limits.
    pub fn guarded<T>(
        &self,
        entry: Entry,
        dice: Option<&mut Dice>,
        work: impl FnOnce() -> Outcome<T>,
    ) -> Result<T, ScriptError> {
        guard::run(&self.host, dice, Vec::new(), work).map_err(|(at, problem)| {
            let at = at.or_else(self.start_of(entry));
            ScriptError::at(Some(&self.source.file), at, problem).knowing(&self.scope)
        })
    }

    /// Only for use inside `guarded`.
    pub fn call(
        &self,
        entry: Entry,
        this: Option<&mut Dynamic>,
        args: impl FuncArgs,
    ) -> Outcome<Dynamic> {
        let mut options = CallFnOptions::new().eval_ast(false);
        options.this_ptr = this;
        self.engine
            .call_fn_with_options(options, &mut Scope::new(), &self.ast, entry.name(), args)
            .map(Dynamic::flatten)
    }
}

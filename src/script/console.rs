//! Code that runs for its result: `run` and `eval`.

use rhai::{AST, Dynamic, Scope, Stmt};

use super::source::Source;
use super::{Entry, Host, Output, Problem, ScriptError, engine, guard, kept};
use crate::player::Dice;

pub(super) struct Console {
    dice: Dice,
    variables: Scope<'static>,
    functions: AST,
}

impl Console {
    pub fn new(dice: Dice) -> Self {
        Self { dice, variables: Scope::new(), functions: AST::empty() }
    }

    /// A file starts with nothing defined and leaves nothing behind.
    pub fn run(
        &mut self,
        host: &Host,
        source: &Source,
        args: Vec<String>,
    ) -> Result<Output, ScriptError> {
        let file = Some(source.file.as_str());
        let ast = engine::compile(file, &source.text)?;
        let defines =
            |entry: &Entry| ast.iter_functions().any(|function| function.name == entry.name());
        let entry = [Entry::Choose, Entry::Options].into_iter().find(defines);
        let only_defines =
            ast.statements().iter().all(|statement| matches!(statement, Stmt::Var(..)));
        if let Some(entry) = entry.filter(|_| only_defines) {
            return Err(Problem::NothingToRun(entry).into());
        }
        let mut scope = Scope::new();
        let engine = engine::engine(&scope);
        let work = || Ok(Output::new(&engine.eval_ast_with_scope::<Dynamic>(&mut scope, &ast)?));
        guard::run(host, Some(&mut self.dice), args, work)
            .map_err(|(at, problem)| ScriptError::at(file, at, problem).knowing(&scope))
    }

    /// Works on copies, which are kept only if all goes well.
    pub fn eval(&mut self, host: &Host, code: &str) -> Result<Output, ScriptError> {
        let mut ast = self.functions.merge(&engine::compile(None, code)?);
        let engine = engine::engine(&self.variables);
        let mut scope = Scope::new();
        let work = || {
            scope = kept::copy(&self.variables)?;
            let value = engine.eval_ast_with_scope::<Dynamic>(&mut scope, &ast)?;
            Ok((Output::new(&value), kept::copy(&scope)?))
        };
        let (output, variables) = guard::run(host, Some(&mut self.dice), Vec::new(), work)
            .map_err(|(at, problem)| ScriptError::at(None, at, problem).knowing(&scope))?;
        ast.clear_statements();
        (self.variables, self.functions) = (variables, ast);
        Ok(output)
    }
}

//! Code that runs for its result: `run` and `eval`.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use rhai::{AST, Dynamic, Scope, Stmt};

use super::context::HostContext;
use super::engine::{self, Variables};
use super::error::{Entry, Problem, RhaiResult, ScriptError};
use super::file::ScriptFile;
use super::guard::{self, CallSetup};
use super::imports::{self, Loader};
use super::lasting::{self, Survey};
use super::library::{Definitions, Import};
use super::loaded::{LoadedScript, LoadedScripts};
use super::memory::{SharedMemory, WorkingMemory};
use super::output::ScriptValue;
use super::stack::on_deep_stack;
use crate::player::Dice;

pub(super) struct EvalState {
    dice: Dice,
    /// For trying `remember` by hand while no policy is loaded. It is never stored.
    memory: SharedMemory,
    variables: Arc<Variables>,
    /// What the variables hold.
    bytes: u64,
    /// The words of all code that mentioned `global`, which may name constants through it.
    qualified: BTreeSet<String>,
    functions: AST,
    /// The same functions. A line adds its own here first, so that neither list is copied for it.
    trial: AST,
    imports: Vec<Import>,
}

pub(super) fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

impl EvalState {
    pub fn new(dice: Dice) -> Self {
        let (memory, variables, qualified, imports) = Default::default();
        Self {
            dice,
            memory,
            variables,
            bytes: 0,
            qualified,
            functions: AST::empty(),
            trial: AST::empty(),
            imports,
        }
    }

    /// A file starts with nothing defined and leaves only its functions and constants, which go
    /// to `keep` even if it fails.
    pub fn run(
        &mut self,
        host: &Rc<dyn HostContext>,
        script: &ScriptFile,
        args: Vec<String>,
        keep: impl FnOnce(LoadedScript),
    ) -> Result<ScriptValue, ScriptError> {
        let file = Some(script.name.as_str());
        let ast = engine::compile(file, &script.text)?;
        let defines =
            |entry: &Entry| ast.iter_functions().any(|function| function.name == entry.name());
        let entry = [Entry::Choose, Entry::Options].into_iter().find(defines);
        let only_defines = ast
            .statements()
            .iter()
            .all(|statement| matches!(statement, Stmt::Var(..) | Stmt::Import(..)));
        if let Some(entry) = entry.filter(|_| only_defines) {
            return Err(Problem::NothingToRun(entry).into());
        }
        let (mut scope, mut imports) = (Scope::new(), Vec::new());
        let work = || {
            imports = Loader::default().imports_of(&ast)?;
            let engine = imports::top_level_engine(&imports);
            Ok(ScriptValue::new(&engine.eval_ast_with_scope::<Dynamic>(&mut scope, &ast)?))
        };
        let memory = Some(WorkingMemory::copy_of(&script.address));
        let setup = CallSetup { dice: Some(&mut self.dice), args, memory, ..CallSetup::default() };
        let result = engine::run(host, setup, work).map_err(|(trace, problem)| {
            ScriptError::traced(file, trace, problem).with_outer(|name| scope.contains(name))
        });
        if ast.has_functions() {
            let constants = scope.into_iter().filter(|(_, value, _)| value.is_read_only());
            let variables: Variables =
                constants.map(|(name, value, _)| (name, (true, value))).collect();
            let (file, functions) = (script.name.clone(), ast.shared_lib().clone());
            let left = Definitions { file, functions, variables: variables.into(), imports };
            keep(LoadedScript::after_run(&script.stem, left));
        }
        result
    }

    /// The variables that the code can reach: those that it names, unless it looks names up as it
    /// runs or lends its scope to a function.
    fn reached_by<'a>(&'a self, code: &'a str) -> BTreeSet<&'a str> {
        let lends_scope = code.match_indices('!').any(|(at, _)| {
            code[..at].ends_with(char::is_alphanumeric) && !code[at..].starts_with("!=")
        });
        if lends_scope || code.contains("is_def_var") {
            self.variables.keys().map(String::as_str).collect()
        } else {
            words(code).filter(|&word| self.variables.contains_key(word)).collect()
        }
    }

    /// Works on copies of the variables that the code can reach, which are kept only if all goes
    /// well. Those that closures share are changed in place, and put back after a failure.
    pub fn eval(
        &mut self,
        host: &Rc<dyn HostContext>,
        code: &str,
        loaded: &LoadedScripts,
    ) -> Result<ScriptValue, ScriptError> {
        let ast = engine::compile(None, code)?;
        let defined = ast.clone_functions_only();
        self.trial.combine(ast);
        if words(code).any(|word| word == "global") {
            self.qualified.extend(words(code).map(String::from));
        }
        let mut engine = engine::engine(&self.variables, self.qualified.iter().map(String::as_str));
        let (mut scope, mut cells, mut dice) = (Scope::new(), Vec::new(), self.dice.clone());
        loaded.offer(&mut engine);
        let work = || -> RhaiResult<_> {
            let added = Loader::default().imports_of(&self.trial)?;
            let is_kept = |old: &&Import| added.iter().all(|new| new.alias != old.alias);
            let imports: Vec<_> =
                self.imports.iter().filter(is_kept).chain(&added).cloned().collect();
            imports::offer(&mut engine, &imports);
            for name in self.reached_by(code) {
                match &self.variables[name] {
                    (true, value) => scope.push_constant_dynamic(name, value.clone()),
                    (false, value) => scope.push_dynamic(name, value.clone()),
                };
            }
            let before = Survey::of(scope.iter_raw().map(|(.., value)| value))?;
            cells.extend(before.cells.into_iter().map(|cell| (cell.flatten_clone(), cell)));
            let others = self.bytes.saturating_sub(before.bytes);
            guard::charge(others)?;
            let value = engine.eval_ast_with_scope::<Dynamic>(&mut scope, &self.trial)?;
            let (changed, bytes) = engine::variables(&scope)?;
            Ok((ScriptValue::new(&value), changed, others + bytes, imports))
        };
        let policy = loaded.policy_for(code);
        let memory = Some(policy.map_or_else(|| self.memory.clone(), WorkingMemory::copy_of));
        let result = engine::run(
            host,
            CallSetup { dice: Some(&mut dice), memory, ..CallSetup::default() },
            work,
        );
        drop(engine);
        self.dice = dice;
        self.trial.clear_statements();
        match result {
            Ok((output, changed, bytes, imports)) => {
                Arc::make_mut(&mut self.variables).extend(changed);
                self.functions.combine(defined);
                (self.bytes, self.imports) = (bytes, imports);
                Ok(output)
            }
            Err((trace, problem)) => {
                for (contents, mut cell) in cells {
                    // Only a crash can leave a cell locked, and the crash is what is reported.
                    let _ = lasting::fill(&mut cell, contents);
                }
                if defined.has_functions() {
                    self.trial = self.functions.clone();
                }
                let exists = |name: &str| scope.contains(name) || self.variables.contains_key(name);
                Err(ScriptError::traced(None, trace, problem).with_outer(exists))
            }
        }
    }
}

impl Drop for EvalState {
    /// Variables may be nested too deeply to drop on the stack of whoever drops the host.
    fn drop(&mut self) {
        if !self.variables.is_empty() {
            on_deep_stack(|| self.variables = Arc::default());
        }
    }
}

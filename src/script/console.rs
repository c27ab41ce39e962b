//! Code that runs for its result: `run` and `eval`.

use std::rc::Rc;
use std::sync::Arc;

use rhai::{AST, Dynamic, Scope, Stmt};
use rustc_hash::FxHashSet;

use super::context::HostContext;
use super::engine::{self, Variables};
use super::error::{Entry, Problem, RhaiResult, ScriptError};
use super::file::ScriptFile;
use super::guard::{self, CallSetup};
use super::imports::{self, Loader};
use super::lasting::{self, Survey};
use super::library::{Definitions, Import, with_imported_functions};
use super::loaded::{LoadedScript, LoadedScripts};
use super::memory::{SharedMemory, WorkingMemory};
use super::names::words;
use super::output::ScriptValue;
use crate::player::Dice;

pub(super) struct EvalState {
    dice: Dice,
    /// For trying `remember` by hand while no policy is loaded. It is never stored.
    memory: SharedMemory,
    variables: Arc<Variables>,
    /// What the variables hold.
    bytes: u64,
    /// The words of all lines so far, and of those that mentioned `global`.
    words: FxHashSet<String>,
    global_words: FxHashSet<String>,
    functions: AST,
    /// The same functions. A line adds its own here first, so that neither list is copied for it.
    trial: AST,
    imports: Vec<Import>,
}

impl EvalState {
    pub fn new(dice: Dice) -> Self {
        let (memory, variables, bytes, words, global_words, functions, trial, imports) =
            Default::default();
        Self { dice, memory, variables, bytes, words, global_words, functions, trial, imports }
    }

    /// A file starts with nothing defined and leaves only its functions and constants, which go
    /// to `keep` even if it fails. Its value goes to `read`, within its limits.
    pub fn run<T>(
        &mut self,
        host: &Rc<dyn HostContext>,
        script: &ScriptFile,
        args: Vec<String>,
        keep: impl FnOnce(Arc<LoadedScript>),
        read: fn(Dynamic) -> RhaiResult<T>,
    ) -> Result<T, ScriptError> {
        let file = Some(script.name.as_str());
        let (mut ast, mut scope, mut imports) = (AST::empty(), Scope::new(), Vec::new());
        let work = || {
            let parsed = engine::compile(file, &script.text).map_err(Problem::Inner)?;
            if let Some(entry) = only_defines(&parsed) {
                return Err(Problem::Inner(Problem::NothingToRun(entry).into()).into());
            }
            ast = parsed;
            imports = Loader::default().imports_of(&ast)?;
            let engine = imports::engine_with(&Arc::default(), &imports);
            read(engine.eval_ast_with_scope(&mut scope, &ast)?)
        };
        let memory = Some(WorkingMemory::copy_of(&script.address));
        let args = args.into_iter().map(Dynamic::from).collect();
        let setup = CallSetup { dice: Some(&mut self.dice), args, memory, ..CallSetup::default() };
        let result = engine::run(host, setup, work).map_err(|(trace, problem)| {
            with_imported_functions(ScriptError::traced(file, trace, problem), &imports)
                .with_functions(ast.shared_lib())
                .with_outer(|name| scope.contains(name))
        });
        if ast.has_functions() {
            let constants = scope.into_iter().filter(|(_, value, _)| value.is_read_only());
            let constants = constants.map(|(name, value, _)| (name, (true, value)));
            let variables = Variables(constants.collect()).into();
            let (file, functions) = (script.name.clone(), ast.shared_lib().clone());
            let left = Definitions { file, functions, variables, imports };
            keep(LoadedScript::new(&script.stem, left, None));
        }
        result
    }

    /// Works on copies of the variables that the code can reach, which are kept only if all goes
    /// well. Those that closures share are changed in place, and put back after a failure.
    pub fn eval(
        &mut self,
        host: &Rc<dyn HostContext>,
        code: &str,
        loaded: &LoadedScripts,
    ) -> Result<ScriptValue, ScriptError> {
        self.words.extend(words(code).map(String::from));
        if words(code).any(|word| word == "global") {
            self.global_words.extend(words(code).map(String::from));
        }
        let (mut scope, mut cells, mut defined) = (Scope::new(), Vec::new(), AST::empty());
        let work = || -> RhaiResult<_> {
            let ast = engine::compile(None, code).map_err(Problem::Inner)?;
            defined = ast.clone_functions_only();
            guard::uncounted(|| self.trial.combine(ast))?;
            let added = Loader::default().imports_of(&self.trial)?;
            let is_kept = |old: &&Import| added.iter().all(|new| new.alias != old.alias);
            let imports: Vec<_> =
                self.imports.iter().filter(is_kept).chain(&added).cloned().collect();
            // `Fn` can put together any name.
            let may_be_called = |name: &str| self.words.contains(name) || self.words.contains("Fn");
            let engine = guard::uncounted(|| {
                let mut engine = loaded.engine(&self.variables, &imports, may_be_called);
                engine::offer_as_global(&mut engine, &self.variables, self.global_words.iter());
                engine
            })?;
            for name in reached_by(code, &self.variables) {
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
        let setup = CallSetup { dice: Some(&mut self.dice), memory, ..CallSetup::default() };
        let result = engine::run(host, setup, work);
        self.trial.clear_statements();
        match result {
            Ok((output, mut changed, bytes, imports)) => {
                Arc::make_mut(&mut self.variables).0.extend(changed.0.drain());
                self.functions.combine(defined);
                (self.bytes, self.imports) = (bytes, imports);
                Ok(output)
            }
            Err((trace, problem)) => {
                for (contents, mut cell) in cells {
                    lasting::fill(&mut cell, contents);
                }
                let error = ScriptError::traced(None, trace, problem);
                let error = with_imported_functions(error, &self.imports);
                let error = loaded.explain(error.with_functions(self.trial.shared_lib()));
                if defined.has_functions() {
                    self.trial = self.functions.clone();
                }
                let exists = |name: &str| scope.contains(name) || self.variables.contains_key(name);
                Err(error.with_outer(exists))
            }
        }
    }
}

/// What makes this a policy or a game, if it does nothing when it is run.
fn only_defines(ast: &AST) -> Option<Entry> {
    let defines = |entry: &Entry| ast.iter_fn_def().any(|function| function.name == entry.name());
    let is_idle = ast.statements().iter().all(|it| matches!(it, Stmt::Var(..) | Stmt::Import(..)));
    [Entry::Choose, Entry::Options].into_iter().find(defines).filter(|_| is_idle)
}

/// The variables that code can reach: those that it names, unless it looks names up as it runs, or
/// lends its scope to a function, as in `bump!()`.
fn reached_by<'a>(code: &'a str, variables: &'a Variables) -> FxHashSet<&'a str> {
    let lends_scope = code.match_indices('!').any(|(at, _)| {
        code[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_')
            && !code[at..].starts_with("!=")
    });
    if lends_scope || code.contains("is_def_var") {
        variables.keys().map(String::as_str).collect()
    } else {
        words(code).filter(|&word| variables.contains_key(word)).collect()
    }
}

//! Code that runs for its result: `run` and `eval`.

use std::rc::Rc;
use std::sync::Arc;

use rhai::{AST, Dynamic, Scope, Stmt};

use super::context::HostContext;
use super::engine::{self, Variables};
use super::error::{Entry, Problem, RhaiResult, ScriptError};
use super::file::ScriptFile;
use super::guard::{self, CallSetup};
use super::imports::{self, Loader};
use super::lasting::Survey;
use super::library::{Definitions, Import};
use super::loaded::{LoadedScript, LoadedScripts};
use super::memory::{SharedMemory, WorkingMemory};
use super::output::ScriptValue;
use crate::player::Dice;

pub(super) struct EvalState {
    dice: Dice,
    /// For trying `remember` by hand while no policy is loaded. It is never stored.
    memory: SharedMemory,
    variables: Arc<Variables>,
    functions: AST,
    imports: Vec<Import>,
}

impl EvalState {
    pub fn new(dice: Dice) -> Self {
        let (memory, variables, functions, imports) = Default::default();
        Self { dice, memory, variables, functions, imports }
    }

    /// A file starts with nothing defined and leaves only its functions and constants, which go
    /// to `keep` even if it fails.
    pub fn run(
        &mut self,
        host: &Rc<dyn HostContext>,
        script: &ScriptFile,
        args: Vec<String>,
        keep: impl FnOnce(Arc<LoadedScript>),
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
            let engine = imports::engine_with(&Arc::default(), &imports);
            Ok(ScriptValue::new(&engine.eval_ast_with_scope::<Dynamic>(&mut scope, &ast)?))
        };
        let memory = Some(WorkingMemory::copy_of(&script.address));
        let setup = CallSetup { dice: Some(&mut self.dice), args, memory };
        let result = engine::run(host, setup, work).map_err(|(trace, problem)| {
            ScriptError::traced(file, trace, problem).with_outer(|name| scope.contains(name))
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

    /// Works on copies of the variables, which are kept only if all goes well. Those that closures
    /// share are changed in place, and put back after a failure.
    pub fn eval(
        &mut self,
        host: &Rc<dyn HostContext>,
        code: &str,
        loaded: &LoadedScripts,
    ) -> Result<ScriptValue, ScriptError> {
        let ast = self.functions.merge(&engine::compile(None, code)?);
        let (mut scope, mut cells) = (Scope::new(), Vec::new());
        let work = || -> RhaiResult<_> {
            let added = Loader::default().imports_of(&ast)?;
            let is_kept = |old: &&Import| added.iter().all(|new| new.alias != old.alias);
            let imports: Vec<_> =
                self.imports.iter().filter(is_kept).chain(&added).cloned().collect();
            let engine = guard::uncounted(|| loaded.engine(&self.variables, &imports))?;
            for (name, (is_constant, value)) in self.variables.iter() {
                match is_constant {
                    true => scope.push_constant_dynamic(name, value.clone()),
                    false => scope.push_dynamic(name, value.clone()),
                };
            }
            let shared = Survey::of(scope.iter_raw().map(|(.., value)| value))?.cells;
            cells.extend(shared.into_iter().map(|cell| (cell.flatten_clone(), cell)));
            let value = engine.eval_ast_with_scope::<Dynamic>(&mut scope, &ast)?;
            Ok((ScriptValue::new(&value), engine::variables(&scope)?, imports))
        };
        let policy = loaded.policy_for(code);
        let memory = Some(policy.map_or_else(|| self.memory.clone(), WorkingMemory::copy_of));
        let setup = CallSetup { dice: Some(&mut self.dice), memory, ..CallSetup::default() };
        let (output, variables, imports) =
            engine::run(host, setup, work).map_err(|(trace, problem)| {
                for (contents, mut cell) in cells {
                    // Only a crash can leave a cell locked, and the crash is what is reported.
                    if let Some(mut held) = cell.write_lock::<Dynamic>() {
                        *held = contents;
                    }
                }
                ScriptError::traced(None, trace, problem).with_outer(|name| scope.contains(name))
            })?;
        (self.variables, self.imports) = (variables.into(), imports);
        self.functions = ast.clone_functions_only();
        Ok(output)
    }
}

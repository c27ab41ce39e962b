//! A compiled script whose functions the host calls.

use std::sync::Arc;

use rhai::{AST, CallFnOptions, Dynamic, Engine, FuncArgs, Scope};

use super::context::{GetContext, Limits};
use super::engine::{self, Variables};
use super::error::{CallSite, Entry, Problem, RhaiResult, ScriptError};
use super::file::ScriptFile;
use super::guard::{self, CallSetup, Failure};
use super::imports::{self, Loader, ModuleTexts};
use super::library::{Definitions, Import};
use super::memory::WorkingMemory;
use super::stack::{self, on_deep_stack};
use crate::player::Dice;

pub(super) struct Program {
    pub script: ScriptFile,
    context: GetContext,
    ast: AST,
    engine: Engine,
    /// The variables and constants that the top level defined.
    variables: Arc<Variables>,
    imports: Vec<Import>,
    /// As they were when it was loaded.
    pub modules: ModuleTexts,
}

impl Program {
    /// Runs the top level, once. `dice` are for its constants.
    pub fn load(
        context: GetContext,
        script: ScriptFile,
        needs: Entry,
        dice: Option<&mut Dice>,
    ) -> Result<Self, ScriptError> {
        let ast = engine::compile(Some(&script.name), &script.text)?;
        let engine = imports::top_level_engine(&[]);
        let (variables, imports, modules) = Default::default();
        let mut program = Self { script, context, ast, engine, variables, imports, modules };
        // A save must open, though its script may be older than a hook whose name it uses.
        if program.script.carried.is_none() {
            program.check_parameters(needs.with_hooks())?;
        }
        if !program.defines(needs) {
            return Err(program.error(needs, Problem::Missing(needs)));
        }
        if !program.ast.statements().is_empty() {
            let mut scope = Scope::new();
            let top_level = || {
                let mut loader = Loader::new(program.script.carried.as_ref());
                let imports = loader.imports_of(&program.ast)?;
                imports::top_level_engine(&imports).run_ast_with_scope(&mut scope, &program.ast)?;
                Ok((engine::variables(&scope)?.0.into(), imports, loader.texts))
            };
            let memory =
                (needs == Entry::Choose).then(|| WorkingMemory::copy_of(&program.script.address));
            let result = program.run(CallSetup { dice, memory, ..CallSetup::default() }, top_level);
            let result = result.map_err(|(trace, problem)| {
                ScriptError::traced(Some(&program.script.name), trace, problem)
                    .with_outer(|name| scope.contains(name))
            });
            if result.is_err() {
                on_deep_stack(|| drop(scope));
            }
            (program.variables, program.imports, program.modules) = result?;
            let has_global = program.script.text.contains("global");
            let qualified = program.variables.keys().map(String::as_str).filter(|_| has_global);
            program.engine = engine::engine(&program.variables, qualified);
            imports::offer(&mut program.engine, &program.imports);
        }
        Ok(program)
    }

    /// Would loading this text now give the same program?
    pub fn is_current(&self, text: &str) -> bool {
        let is_same = |(key, text): (&String, &String)| {
            (self.context)().module(key).is_ok_and(|module| module.text == *text)
        };
        self.script.text == text && self.modules.iter().all(is_same)
    }

    pub fn limits(&self) -> Limits {
        (self.context)().limits()
    }

    pub fn definitions(&self) -> Definitions {
        Definitions {
            file: self.script.name.clone(),
            functions: self.ast.shared_lib().clone(),
            variables: self.variables.clone(),
            imports: self.imports.clone(),
        }
    }

    /// Does the script define this function, with the parameters that the host gives it?
    pub fn defines(&self, entry: Entry) -> bool {
        let wanted = (entry.name(), entry.parameters());
        self.ast.iter_functions().any(|function| (function.name, function.params.len()) == wanted)
    }

    /// Refuses a function that has one of these names and the wrong parameters.
    fn check_parameters(&self, entries: &[Entry]) -> Result<(), ScriptError> {
        let is_named = |entry: Entry| self.ast.iter_functions().any(|it| it.name == entry.name());
        match entries.iter().find(|&&entry| is_named(entry) && !self.defines(entry)) {
            Some(&wrong) => Err(self.error(wrong, Problem::Parameters(wrong))),
            None => Ok(()),
        }
    }

    /// An error that has no better position than the function's.
    pub fn error(&self, entry: Entry, problem: Problem) -> ScriptError {
        ScriptError::at(Some(&self.script.name), self.start_of(entry), problem)
    }

    fn start_of(&self, entry: Entry) -> rhai::Position {
        let function = self.ast.iter_fn_def().find(|function| function.name == entry.name());
        function.map_or(rhai::Position::NONE, |function| function.body.start_position())
    }

    fn run<T: Send>(
        &self,
        mut setup: CallSetup,
        work: impl FnOnce() -> RhaiResult<T> + Send,
    ) -> Result<T, Failure> {
        let host = (self.context)();
        let memory = setup.limits.get_or_insert_with(|| host.limits()).memory;
        // A script that is waiting for this one must stay on the same thread, to be counted.
        if stack::suits(memory) || guard::is_running() {
            return engine::run(&host, setup, work);
        }
        stack::on_stack_for(memory, || engine::run(&(self.context)(), setup, work))
    }

    /// Runs `work`, which calls `entry`, within the limits.
    pub fn guarded<T: Send>(
        &self,
        entry: Entry,
        setup: CallSetup,
        work: impl FnOnce() -> RhaiResult<T> + Send,
    ) -> Result<T, ScriptError> {
        self.run(setup, work).map_err(|(mut trace, problem)| {
            if trace.is_empty() && !matches!(problem, Problem::Inner(_)) {
                trace.push(CallSite { position: self.start_of(entry), ..CallSite::default() });
            }
            if let Some(first_call) = trace.last_mut() {
                first_call.function.get_or_insert_with(|| entry.name().into());
            }
            ScriptError::traced(Some(&self.script.name), trace, problem)
                .with_outer(|name| self.variables.contains_key(name))
        })
    }

    /// Only for use inside `guarded`.
    pub fn call(
        &self,
        entry: Entry,
        this: Option<&mut Dynamic>,
        args: impl FuncArgs,
    ) -> RhaiResult<Dynamic> {
        let mut options = CallFnOptions::new().eval_ast(false);
        options.this_ptr = this;
        self.engine
            .call_fn_with_options(options, &mut Scope::new(), &self.ast, entry.name(), args)
            .map(Dynamic::flatten)
    }
}

impl Drop for Program {
    /// Constants may be nested too deeply to drop on the stack of whoever holds this last. The
    /// engine shares them.
    fn drop(&mut self) {
        if !self.variables.is_empty() || !self.imports.is_empty() {
            on_deep_stack(|| (self.variables, self.engine) = (Arc::default(), Engine::new_raw()));
        }
    }
}

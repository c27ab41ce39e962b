//! A compiled script whose functions the host calls.

use std::time::Duration;

use rhai::{AST, CallFnOptions, Dynamic, Engine, FuncArgs, Scope};

use super::compiled::{CompiledGame, Watch};
use super::context::{GetContext, Limits};
use super::engine;
use super::error::{CallSite, Entry, Problem, RhaiResult, ScriptError};
use super::file::ScriptFile;
use super::guard::{self, CallSetup, Failure};
use super::hooks;
use super::imports::{self, Loader, ModuleTexts};
use super::library::{Definitions, with_imported_functions};
use super::memory::WorkingMemory;
use super::stack::{self, on_deep_stack};
use crate::machine::clock::thread_time;
use crate::player::Dice;

pub(super) struct Program {
    pub script: ScriptFile,
    context: GetContext,
    ast: AST,
    /// The functions that it defines for the host to call.
    entries: Vec<Entry>,
    engine: Engine,
    pub definitions: Definitions,
    /// As they were when it was loaded.
    pub modules: ModuleTexts,
    /// Did its top level leave a variable that a closure can change, or a random constant? Either
    /// ties all of its games together.
    pub keeps_state: bool,
}

impl Program {
    /// Runs the top level, once. `dice` are for its constants.
    pub fn load(
        context: GetContext,
        script: ScriptFile,
        needs: Entry,
        mut dice: Option<&mut Dice>,
    ) -> Result<Self, ScriptError> {
        let (ast, entries, definitions, modules) = Default::default();
        let engine = Engine::new_raw();
        let mut program = Self {
            script,
            context,
            ast,
            entries,
            engine,
            definitions,
            modules,
            keeps_state: false,
        };
        let (mut scope, mut loader) = (Scope::new(), Loader::new(program.script.carried.as_ref()));
        let (file, address) = (&program.script.name, &program.script.address);
        let memory = (needs == Entry::Choose).then(|| WorkingMemory::copy_of(address));
        let unthrown = dice.as_deref().cloned();
        let setup = CallSetup {
            dice: dice.as_deref_mut(),
            memory,
            args: program.script.args.clone(),
            ..CallSetup::default()
        };
        let mut functions = Default::default();
        let result = program.run(setup, || {
            let ast = engine::compile(Some(file), &program.script.text).map_err(Problem::Inner)?;
            let entries = hooks::defined(&program.script, &ast, needs).map_err(Problem::Inner)?;
            functions = ast.shared_lib().clone();
            Ok((loader.run(file, &ast, &mut scope)?, ast, entries))
        });
        let (definitions, ast, entries) = result.map_err(|(trace, problem)| {
            let error = ScriptError::traced(Some(file), trace, problem);
            let error = error.with_functions(&functions).with_outer(|name| scope.contains(name));
            on_deep_stack(|| drop(scope));
            error
        })?;
        program.keeps_state = definitions.has_cells() || dice.as_deref() != unthrown.as_ref();
        program.engine = imports::engine_with(&definitions.variables, &definitions.imports);
        engine::offer_as_global(
            &mut program.engine,
            &definitions.variables,
            definitions.variables.keys(),
        );
        (program.modules, program.definitions) = (loader.texts, definitions);
        (program.ast, program.entries) = (ast, entries);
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

    /// Does the script define this function, with the parameters that the host gives it?
    pub fn defines(&self, entry: Entry) -> bool {
        self.entries.contains(&entry)
    }

    /// An error that has no better position than the function's.
    pub fn error(&self, entry: Entry, problem: Problem) -> ScriptError {
        ScriptError::at(Some(&self.script.name), self.start_of(entry), problem)
    }

    fn start_of(&self, entry: Entry) -> rhai::Position {
        hooks::start_of(&self.ast, entry.name())
    }

    fn run<T: Send>(
        &self,
        setup: CallSetup,
        work: impl FnOnce() -> RhaiResult<T> + Send,
    ) -> Result<T, Failure> {
        let host = (self.context)();
        let memory = host.limits().memory;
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
            let error = ScriptError::traced(Some(&self.script.name), trace, problem);
            with_imported_functions(error, &self.definitions.imports)
                .with_functions(&self.definitions.functions)
                .with_outer(|name| self.definitions.variables.contains_key(name))
        })
    }

    pub fn compile_game(&self) -> CompiledGame {
        let constant = |name: &str| engine::constant(&self.definitions.variables, name);
        on_deep_stack(|| CompiledGame::new(&self.ast, &constant))
    }

    /// Runs compiled code within the limits. If it gives up, this gives the setup with which rhai is
    /// to make the same call. Half of the time is kept for that, so that rhai can name the slow line.
    pub fn watched<T>(
        &self,
        call: impl FnOnce(Watch) -> Option<T>,
    ) -> Result<T, CallSetup<'static>> {
        let (mut started, mut time_spent) = (None, Duration::ZERO);
        let answer = call(&mut |bytes| {
            let (host, now) = ((self.context)(), thread_time());
            let Limits { time, memory } = host.limits();
            time_spent = now.saturating_sub(*started.get_or_insert(now));
            host.solver().control().check().is_ok() && bytes <= memory && time_spent <= time / 2
        });
        answer.ok_or_else(|| CallSetup { time_spent, ..CallSetup::default() })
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

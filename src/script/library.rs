//! A script's functions and constants, as other code calls them: after an `import`, or in `eval`.
//!
//! rhai's own modules share their caller's table of resolved names, so a module can be given the
//! caller's `helper` in place of its own. Each function here starts with a fresh table instead.

use std::any::TypeId;
use std::sync::Arc;

use rhai::{
    Caches, Dynamic, Engine, EvalAltResult, EvalContext, FnAccess, FuncRegistration,
    GlobalRuntimeState, Map, Module, NativeCallContext, RhaiFunc, Scope,
};

use super::callback::bind;
use super::engine::{self, ForeignConstants, Variables};
use super::error::{Problem, RhaiResult, ScriptError};
use super::lasting::Survey;
use super::names::CLOSURE;

/// One `import` statement.
#[derive(Clone)]
pub(super) struct Import {
    /// As it was written in quotes.
    pub name: String,
    pub alias: String,
    pub library: Arc<Library>,
}

/// Tells whether a failed call, into one of these modules or inside it, was meant for its function.
pub(super) fn with_imported_functions(error: ScriptError, imports: &[Import]) -> ScriptError {
    imports.iter().fold(error, |error, Import { alias, library, .. }| {
        let script = library.script();
        let is_into = matches!(&*error.problem, Problem::UnknownFunction { name, .. }
            if name.split_once("::").is_some_and(|(module, _)| module == alias));
        let file = error.place.as_ref().and_then(|place| place.site.file.as_ref());
        if is_into || file == Some(&script.file) {
            error.with_functions(&script.functions)
        } else {
            error
        }
    })
}

/// A script whose top level has run.
#[derive(Clone, Default)]
pub(super) struct Definitions {
    pub file: String,
    pub functions: Arc<Module>,
    pub variables: Arc<Variables>,
    pub imports: Vec<Import>,
}

impl Definitions {
    /// Does a closure share one of its variables, or one of a module's?
    pub fn has_cells(&self) -> bool {
        let values = self.variables.values().map(|(_, value)| value);
        !Survey::of(values).is_ok_and(|survey| survey.cells.is_empty())
            || self.imports.iter().any(|import| import.library.has_cells)
    }
}

pub(super) struct Library {
    has_cells: bool,
    /// What can be written after the script's name and two colons.
    pub exports: Arc<Module>,
    /// The same functions, each taking its `this` as a first argument.
    pub methods: Arc<Module>,
    /// Held so that it outlasts the copies above.
    inside: Arc<Inside>,
}

/// What the functions of one library share.
struct Inside {
    /// What each call starts with: the script's own functions, constants and imports.
    state: GlobalRuntimeState,
    script: Definitions,
}

impl Library {
    /// `with_private` offers each `private fn` too, which an `import` may not call.
    pub fn new(script: Definitions, with_private: bool) -> Self {
        let has_cells = script.has_cells();
        let constants = Arc::new(engine::constants(&script.variables, script.variables.keys()));
        let mut state = Engine::new_raw().new_global_runtime_state();
        state.source = Some(script.file.as_str().into());
        state.tag = Dynamic::from(ForeignConstants(script.variables.clone()));
        state.lib.push(script.functions.clone());
        state.push_import("global", constants.clone());
        for import in &script.imports {
            state.push_import(&import.alias, import.library.exports.clone());
        }
        let (mut exports, mut methods) = (Module::new(), Module::new());
        for (name, value) in constants.iter_var() {
            let mut value = value.clone();
            bind(&mut value, &state);
            exports.set_var(name, value);
        }
        let inside = Arc::new(Inside { state, script });
        for (_, access, name, parameters, _) in inside.script.functions.iter_script_fn_info() {
            // A closure leaves only in a relay. If it were a native function too, `reduce` and its
            // kin would find that first, and pass the item as its first argument.
            if name.starts_with(CLOSURE) || !with_private && access == FnAccess::Private {
                continue;
            }
            let any = |count| vec![TypeId::of::<Dynamic>(); count];
            let (plain, method) = (inside.native(name, false), inside.native(name, true));
            FuncRegistration::new(name).set_into_module_raw(&mut exports, any(parameters), plain);
            FuncRegistration::new(name).set_into_module_raw(
                &mut methods,
                any(parameters + 1),
                method,
            );
        }
        exports.build_index();
        methods.build_index();
        Self { has_cells, exports: exports.into(), methods: methods.into(), inside }
    }

    pub fn script(&self) -> &Definitions {
        &self.inside.script
    }

    /// Lets an engine's code write `name::`.
    pub fn offer(&self, engine: &mut Engine, name: &str) {
        engine.register_static_module(name, self.exports.clone());
    }
}

impl Inside {
    /// One that is not a method gets an empty `this`.
    fn native(self: &Arc<Self>, name: &str, is_method: bool) -> RhaiFunc {
        let (inside, name) = (self.clone(), name.to_string());
        let func = Arc::new(move |caller: Option<NativeCallContext>, args: &mut [&mut Dynamic]| {
            let mut empty = (!is_method).then(|| Dynamic::from_map(Map::new()));
            let mut all: Vec<_> =
                empty.iter_mut().chain(args.iter_mut().map(|arg| &mut **arg)).collect();
            inside.call(&caller.ok_or(Problem::Crashed)?, &name, &mut all)
        });
        let (has_context, is_pure, is_volatile) = (true, true, true);
        if is_method {
            RhaiFunc::Method { func, has_context, is_pure, is_volatile }
        } else {
            RhaiFunc::Pure { func, has_context, is_pure, is_volatile }
        }
    }

    /// Calls a function, with the first argument as its `this`.
    fn call(
        &self,
        caller: &NativeCallContext,
        name: &str,
        args: &mut [&mut Dynamic],
    ) -> RhaiResult<Dynamic> {
        args.iter_mut().for_each(|arg| bind(arg, caller.global_runtime_state()));
        let mut state = self.state.clone();
        (state.level, state.source) = (caller.call_level(), None);
        let (mut caches, mut scope) = (Caches::new(), Scope::new());
        let mut answer =
            EvalContext::new(caller.engine(), &mut state, &mut caches, &mut scope, None)
                .call_fn_raw(name, true, true, args)
                .map_err(|mut error| {
                    self.name_file(&mut error);
                    error.set_position(caller.call_position());
                    error
                })?;
        bind(args[0], &self.state);
        bind(&mut answer, &self.state);
        Ok(answer)
    }

    /// Marks this script's functions in a chain of failed calls.
    fn name_file(&self, mut error: &mut EvalAltResult) {
        while let EvalAltResult::ErrorInFunctionCall(called, file, inner, _) = error {
            let mut own = self.script.functions.iter_script_fn_info();
            if file.is_empty() && own.any(|(_, _, name, ..)| name == called) {
                file.clone_from(&self.script.file);
            }
            error = inner;
        }
    }
}

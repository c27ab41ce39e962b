//! The scripts that `use`, `opponent` and `run` have loaded, whose functions `eval` can call.

use std::collections::BTreeMap;
use std::sync::Arc;

use rhai::{Engine, OptimizationLevel};

use super::diagnose::FORWARDER;
use super::engine::{self, Variables};
use super::error::ScriptError;
use super::library::{Definitions, Import, Library};
use super::listing::name_key;
use super::names::{CLOSURE, words};
use super::program::Program;
use super::{callback, imports};

/// How many scripts are kept.
const MAX_SCRIPTS: usize = 16;

pub(super) struct LoadedScript {
    /// What is written before two colons.
    name: String,
    /// A policy is read again whenever it is used.
    pub policy: Option<Arc<Program>>,
    /// The name and number of parameters of each.
    functions: Vec<(String, usize)>,
    library: Library,
}

impl LoadedScript {
    pub fn new(stem: &str, script: Definitions, policy: Option<Arc<Program>>) -> Arc<Self> {
        let named = script
            .functions
            .iter_script_fn_info()
            .filter(|(_, _, name, ..)| !name.starts_with(CLOSURE));
        let functions =
            named.map(|(_, _, name, parameters, _)| (name.into(), parameters)).collect();
        Arc::new(Self {
            name: name_key(stem),
            policy,
            functions,
            library: Library::new(script, true),
        })
    }

    pub fn of_policy(program: &Arc<Program>) -> Arc<Self> {
        Self::new(&program.script.stem, program.definitions.clone(), Some(program.clone()))
    }

    /// Does this code name the script, or one of its functions?
    pub fn is_named_in(&self, code: &str) -> bool {
        words(code)
            .any(|word| self.name == word || self.functions.iter().any(|(name, _)| name == word))
    }
}

/// From the oldest, with one of each name.
#[derive(Clone, Default)]
pub(super) struct LoadedScripts(pub Vec<Arc<LoadedScript>>);

impl LoadedScripts {
    pub fn add(&mut self, script: Arc<LoadedScript>) {
        self.0.retain(|old| old.name != script.name);
        if self.0.len() == MAX_SCRIPTS {
            self.0.remove(0);
        }
        self.0.push(script);
    }

    pub fn add_policy(&mut self, program: &Arc<Program>) {
        let is_same = |known: &Arc<Program>| Arc::ptr_eq(known, program);
        let known = self.0.iter().find(|old| old.policy.as_ref().is_some_and(is_same)).cloned();
        self.add(known.unwrap_or_else(|| LoadedScript::of_policy(program)));
    }

    /// Tells whether a failed call was meant for a function of one of them.
    pub fn explain(&self, error: ScriptError) -> ScriptError {
        let scripts = self.0.iter().rev().map(|script| script.library.script());
        scripts.fold(error, |error, script| error.with_functions(&script.functions))
    }

    /// The address of the policy whose memory some code sees: one that it names, or the newest.
    pub fn policy_for(&self, code: &str) -> Option<&str> {
        let policies = || self.0.iter().rev().filter(|script| script.policy.is_some());
        let is_named = |name: &str| {
            let prefix = format!("{name}::");
            let in_word = |c: char| c.is_alphanumeric() || c == '_';
            code.match_indices(prefix.as_str()).any(|(at, _)| !code[..at].ends_with(in_word))
        };
        let named = policies().find(|script| is_named(&script.name));
        Some(&named.or_else(|| policies().next())?.policy.as_ref()?.script.address)
    }

    /// An engine whose code can call each function after its script's name, or alone. Alone, it is
    /// the newest script's, and comes before a built-in one.
    ///
    /// rhai prefers only a function written in rhai, so each is given one that passes the call on,
    /// if it `may_be_called`.
    pub fn engine(
        &self,
        variables: &Arc<Variables>,
        imports: &[Import],
        may_be_called: impl Fn(&str) -> bool,
    ) -> Engine {
        let (mut engine, mut owners) = (imports::engine_with(variables, imports), BTreeMap::new());
        // What an earlier line kept may hold a function of any script.
        callback::offer(&mut engine);
        for (number, script) in self.0.iter().enumerate() {
            let LoadedScript { name, library, .. } = &**script;
            // The script's own name may be no identifier.
            library.offer(&mut engine, &format!("loaded_script_{number}"));
            let methods = format!("loaded_methods_{number}");
            engine.register_static_module(methods, library.methods.clone());
            if name != "global" && imports.iter().all(|import| import.alias != *name) {
                library.offer(&mut engine, name);
            }
            let wanted = script.functions.iter().filter(|(name, _)| may_be_called(name));
            owners.extend(wanted.map(|function| (function, number)));
        }
        let forwarder = |((name, parameters), number): (&(String, usize), usize)| {
            let list = (0..*parameters).map(|at| format!("a{at}")).collect::<Vec<_>>().join(", ");
            format!(
                "fn {name}({list}) {{
                    try {{ this; }} catch {{ return loaded_script_{number}::{name}({list}); }}
                    loaded_methods_{number}::{name}(this, {list})
                }}"
            )
        };
        let code: String = owners.into_iter().map(forwarder).collect();
        // The optimiser would remove the test for `this`.
        if let Ok(mut ast) = engine::parser(OptimizationLevel::None).compile(code) {
            engine.register_global_module(ast.set_source(FORWARDER).shared_lib().clone());
        }
        engine
    }
}

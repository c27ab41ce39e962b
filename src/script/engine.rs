//! A rhai engine with our API and guards, and no way to reach files.

use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use rhai::{
    AST, Dynamic, Engine, EvalContext, LexError, Module, OptimizationLevel, ParseErrorType,
    Position, Scope, Token,
};
use rustc_hash::FxHashMap;

use super::context::HostContext;
use super::error::{Problem, RhaiResult, ScriptError};
use super::guard::CallSetup;
use super::lasting::Survey;
use super::rewrite::TokenMap;
use super::values::{HelperOptions, ScriptPosition, Split};
use super::{api, diagnose, guard, rewrite, show, sizes, sort, stack, time};
use crate::game::Move;

/// How deeply a script's functions may call one another.
const MAX_CALLS: usize = 2000;
/// How deeply brackets and blocks may nest. rhai's default differs between debug and release.
const MAX_EXPRESSION: usize = 256;
/// rhai's optimiser cannot be stopped, and its time grows with the square of a block's length. So
/// it is not given code that has more statements than this.
const MAX_OPTIMISED: usize = 4000;

/// Safe stand-ins for those of rhai's functions that can hang, abort or panic, and what rewritten
/// code calls.
static REPLACEMENTS: LazyLock<Arc<Module>> = LazyLock::new(|| {
    let mut module = Module::new();
    module.set_native_fn("sleep", |_: i64| -> RhaiResult<()> { Err(Problem::Sleep.into()) });
    module.set_native_fn("sleep", |_: f64| -> RhaiResult<()> { Err(Problem::Sleep.into()) });
    rewrite::register(&mut module);
    show::register(&mut module);
    sizes::register(&mut module);
    sort::register(&mut module);
    time::register(&mut module);
    Arc::new(module)
});

/// A raw engine has no module resolver, so `import` finds only what `imports::engine_with` gives it.
pub(super) fn parser(optimization: OptimizationLevel) -> Engine {
    parser_with(optimization, Box::new(|token, _| token))
}

fn parser_with(optimization: OptimizationLevel, map: TokenMap) -> Engine {
    let mut engine = Engine::new_raw();
    engine.set_max_expr_depths(MAX_EXPRESSION, MAX_EXPRESSION).disable_symbol("eval");
    engine.set_optimization_level(optimization);
    // Parsing, too, can take the square of the number of names, so each token counts as an operation.
    #[allow(deprecated, reason = "rhai only means that this may change")]
    engine.on_parse_token(move |token, position, _| match guard::must_end() {
        true => Token::LexError(LexError::Runtime(String::new()).into()),
        false => map(token, position),
    });
    engine
}

/// What a top level defined, by name, with whether each is a constant.
///
/// Whatever holds copies of the values must be dropped before this is.
#[derive(Clone, Default, derive_more::Deref)]
pub(super) struct Variables(pub FxHashMap<String, (bool, Dynamic)>);

impl Drop for Variables {
    /// Closures can nest their values too deeply to drop on the stack of whoever holds this last.
    fn drop(&mut self) {
        if !self.0.is_empty() {
            stack::on_deep_stack(|| self.0.clear());
        }
    }
}

/// The variables of a scope that are not shadowed, and the bytes that they hold.
pub(super) fn variables(scope: &Scope) -> RhaiResult<(Variables, u64)> {
    let mut visible = FxHashMap::default();
    for (name, value, _) in scope {
        // The order of this loop is not promised, so rhai is asked which of two is in force.
        let in_force = if visible.contains_key(name) { scope.get(name) } else { None };
        visible.insert(name, in_force.unwrap_or(value));
    }
    // The depth is checked before anything is copied.
    let bytes = Survey::of(visible.values().copied())?.bytes;
    let copy =
        |(name, value): (&str, &Dynamic)| (name.into(), (value.is_read_only(), value.clone()));
    Ok((Variables(visible.into_iter().map(copy).collect()), bytes))
}

pub(super) fn constant(variables: &Variables, name: &str) -> Option<Dynamic> {
    variables.get(name).filter(|(constant, _)| *constant).map(|(_, value)| value.flatten_clone())
}

/// The constants that have these names, for code to write after a name and two colons.
pub(super) fn constants<'a>(
    variables: &Variables,
    names: impl Iterator<Item = &'a String>,
) -> Module {
    let mut constants = Module::new();
    for name in names {
        if let Some(value) = constant(variables, name) {
            constants.set_var(name, value);
        }
    }
    constants.build_index();
    constants
}

/// Lets an engine's code write these constants after `global::`.
pub(super) fn offer_as_global<'a>(
    engine: &mut Engine,
    variables: &Variables,
    names: impl Iterator<Item = &'a String>,
) {
    let constants = constants(variables, names);
    if !constants.is_empty() {
        engine.register_static_module("global", constants.into());
    }
}

/// The tag of a call into another script: that script's variables.
#[derive(Clone)]
pub(super) struct ForeignConstants(pub Arc<Variables>);

/// An engine whose functions can see the constants among these variables.
pub(super) fn engine(variables: &Arc<Variables>) -> Engine {
    let mut engine = parser(OptimizationLevel::Simple);
    engine
        .register_global_module(sizes::STANDARD.clone())
        .register_global_module(REPLACEMENTS.clone())
        .register_global_module(api::MODULE.clone())
        .register_type_with_name::<ScriptPosition>("Position")
        .register_type_with_name::<Move>("Move")
        .register_type_with_name::<Split>("Split")
        .register_type_with_name::<HelperOptions>("Options")
        .register_type_with_name::<Problem>("Error")
        .set_max_call_levels(MAX_CALLS + 2)
        .on_progress(|_| guard::must_end().then_some(Dynamic::UNIT))
        .on_print(api::say)
        .on_debug(|text, _, _| api::say(text));

    let variables = variables.clone();
    // rhai marks this as deprecated only to say that it may change.
    #[allow(deprecated)]
    engine.on_var(move |name, index, context| variable(name, index, context, &variables));
    engine
}

/// Called for every use of a variable. It has two jobs.
///
/// If the script has passed a limit, it raises the error here, where rhai records a position.
///
/// It also lets functions and closures see the top level's constants, from this run or an `earlier`
/// one. `index` is 0 for a name that the parser found in no enclosing scope.
fn variable(
    name: &str,
    index: usize,
    context: EvalContext,
    earlier: &Variables,
) -> RhaiResult<Option<Dynamic>> {
    if guard::has_failed() || context.call_level() > MAX_CALLS {
        return guard::fail(Problem::Recursion);
    }
    if index > 0 || context.scope().contains(name) {
        return Ok(None);
    }
    if let Some(foreign) = context.tag().read_lock::<ForeignConstants>()
        && let Some(value) = constant(&foreign.0, name)
    {
        return Ok(Some(value));
    }
    let constants = context.global_runtime_state().constants.as_ref();
    let defined = constants.and_then(|constants| constants.read().ok()?.get(name).cloned());
    Ok(defined.or_else(|| constant(earlier, name)))
}

/// Runs script code within the limits, and turns rhai's errors into ours.
pub(super) fn run<T>(
    host: &Rc<dyn HostContext>,
    setup: CallSetup,
    work: impl FnOnce() -> RhaiResult<T>,
) -> Result<T, guard::Failure> {
    guard::run(host, setup, || work().map_err(|error| diagnose::diagnose(*error)))
}

/// Only for use inside `run`, whose limits it keeps to.
pub(super) fn compile(file: Option<&str>, text: &str) -> Result<AST, ScriptError> {
    // The line end stays, so that lines keep their numbers.
    let shebang = if text.starts_with("#!") { text.find('\n').unwrap_or(text.len()) } else { 0 };
    let code = text[shebang..].trim_end();
    let is_long = code.matches([';', '}', '>']).count() > MAX_OPTIMISED;
    let level = if is_long { OptimizationLevel::None } else { OptimizationLevel::Simple };
    rewrite::parse(code, file.is_some(), |map| parser_with(level, map)).map_err(|error| {
        if guard::has_failed() {
            guard::blame_parsing();
            // The guard puts its own cause in place of this one.
            return ScriptError::at(file, Position::NONE, Problem::Stopped);
        }
        let line = error.1.line().and_then(|line| code.lines().nth(line - 1));
        if let Some(habit) = line.and_then(|line| diagnose::habit(line, error.1.position()?)) {
            return ScriptError::at(file, error.1, Problem::Foreign(habit));
        }
        let kind = match *error.0 {
            // rhai asks for a semicolon where a block is still open at the end.
            ParseErrorType::MissingToken(token, _) if token == ";" && is_unfinished(code) => {
                ParseErrorType::UnexpectedEOF
            }
            kind => kind,
        };
        ScriptError::at(file, error.1, Problem::Syntax(kind))
    })
}

/// Is the code wrong only in that it ends too soon?
pub fn is_unfinished(code: &str) -> bool {
    let parser = parser(OptimizationLevel::None);
    let with = |more: &str| parser.compile(format!("{code}\n{more}")).err();
    match with("\n ") {
        // Only an open comment can swallow a stray bracket.
        None => code.contains("/*") && with(")").is_none(),
        Some(error) => match *error.0 {
            ParseErrorType::UnexpectedEOF => true,
            // Only a string in backticks may span lines.
            ParseErrorType::BadInput(LexError::UnterminatedString) => with("`") != Some(error),
            _ => error.1.line().is_some_and(|line| line > code.split('\n').count()),
        },
    }
}

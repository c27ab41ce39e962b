//! Functions that pass from one script to another as values.
//!
//! To rhai such a value is only a name, which means whatever it means where it is called. So a
//! function given to a module would use the module's constants and helpers. Here it is replaced by a
//! relay, which carries the function with its home, and calls it there. Relays are written in rhai,
//! since a native function cannot tell `this` from a first argument.

use std::sync::{Arc, LazyLock};

use rhai::{
    Array, Dynamic, Engine, FnPtr, FuncRegistration, GlobalRuntimeState, Map, Module,
    NativeCallContext, OptimizationLevel,
};

use super::diagnose::FORWARDER;
use super::error::RhaiResult;
use super::names::RELAY;

/// With a number after its name, a relay takes that many arguments, up to this, from which `map` and
/// its kin learn what to pass. With none, it takes any number.
const MAX_ARGUMENTS: usize = 12;

/// The functions, constants and imports that a script sees.
#[derive(Clone)]
struct Home(Arc<GlobalRuntimeState>);

static RELAYS: LazyLock<Arc<Module>> = LazyLock::new(|| {
    let relay = |name: &str, count: usize| {
        let list: String = (0..count).map(|at| format!("a{at},")).collect();
        format!(
            "fn {name}(home, function, {list}) {{
                try {{ this; }} catch {{ return run_at_home(home, function, [{list}]); }}
                this.run_at_home(home, function, [{list}])
            }}"
        )
    };
    let both = |count| [relay(RELAY, count), relay(&format!("{RELAY}{count}"), count)].concat();
    let code: String = (0..=MAX_ARGUMENTS).map(both).collect();
    // The optimiser would remove the test for `this`.
    let mut parser = Engine::new_raw();
    let ast = parser.set_optimization_level(OptimizationLevel::None).compile(code);
    let mut module = Module::clone(ast.expect("the relays parse").shared_lib());
    let native = || FuncRegistration::new("run_at_home").with_purity(true).with_volatility(true);
    let plain = |caller: NativeCallContext, home: Home, function: FnPtr, args: Array| {
        home.call(&caller, &function, None, args)
    };
    let method = |caller: NativeCallContext,
                  this: &mut Dynamic,
                  home: Home,
                  function: FnPtr,
                  args: Array| { home.call(&caller, &function, Some(this), args) };
    native().set_into_module(&mut module, plain);
    native().set_into_module(&mut module, method);
    module.set_id(FORWARDER);
    module.into()
});

/// Lets an engine call what `bind` has made.
pub(super) fn offer(engine: &mut Engine) {
    engine.register_global_module(RELAYS.clone());
}

/// Ties each function in a value to the script that it is leaving.
pub(super) fn bind(value: &mut Dynamic, state: &GlobalRuntimeState) {
    let mut home = None;
    for_each_function(value, &mut |function| {
        let Some(mut relay) = relay(function, state) else { return };
        let home = home.get_or_insert_with(|| Home::of(state)).clone();
        relay.set_curry([Dynamic::from(home), function.clone().into()]);
        *function = relay;
    });
}

/// It leaves out what closures have captured, which only they can reach.
fn for_each_function(value: &mut Dynamic, visit: &mut impl FnMut(&mut FnPtr)) {
    if value.is_int() || value.is_shared() {
        return;
    }
    if let Some(mut array) = value.write_lock::<Array>() {
        return array.iter_mut().for_each(|item| for_each_function(item, visit));
    }
    if let Some(mut map) = value.write_lock::<Map>() {
        return map.values_mut().for_each(|item| for_each_function(item, visit));
    }
    if let Some(mut function) = value.write_lock::<FnPtr>() {
        visit(&mut function);
    }
}

/// `None` for a function that the script does not define: a built-in one, or a relay.
fn relay(function: &FnPtr, home: &GlobalRuntimeState) -> Option<FnPtr> {
    let defined = home.lib.iter().flat_map(|functions| functions.iter_script_fn_info());
    let named = defined.filter(|(_, _, name, ..)| *name == function.fn_name());
    let mut counts = named.filter_map(|(.., count, _)| count.checked_sub(function.curry().len()));
    let name = match (counts.next()?, counts.next()) {
        (count, None) => format!("{RELAY}{count}"),
        _ => RELAY.into(),
    };
    FnPtr::new(name).ok()
}

impl Home {
    fn of(state: &GlobalRuntimeState) -> Self {
        let mut state = state.clone();
        state.source.take_if(|source| source == FORWARDER);
        Self(state.into())
    }

    fn call(
        &self,
        caller: &NativeCallContext,
        function: &FnPtr,
        mut this: Option<&mut Dynamic>,
        mut args: Array,
    ) -> RhaiResult<Dynamic> {
        let given = args.iter_mut().chain(this.as_deref_mut());
        given.for_each(|value| bind(value, caller.global_runtime_state()));
        let mut home = GlobalRuntimeState::clone(&self.0);
        home.level = caller.call_level();
        let context = (caller.engine(), function.fn_name(), None, &home, caller.call_position());
        let mut answer = function.call_raw(&context.into(), this.as_deref_mut(), args)?;
        this.into_iter().chain([&mut answer]).for_each(|value| bind(value, &home));
        Ok(answer)
    }
}

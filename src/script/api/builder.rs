//! Registering functions, and making the values that they give.

use rhai::{Dynamic, FuncRegistration, Module, RhaiNativeFunc};

use crate::script::output;

/// Its functions are volatile, so that rhai's optimiser never calls one outside the guards.
#[derive(Default)]
pub(super) struct Api(pub Module);

impl Api {
    pub fn function<
        A: 'static,
        const N: usize,
        const X: bool,
        R: Clone + Send + Sync + 'static,
        const F: bool,
    >(
        &mut self,
        name: &str,
        function: impl RhaiNativeFunc<A, N, X, R, F> + Send + Sync + 'static,
    ) {
        FuncRegistration::new(name).with_volatility(true).set_into_module(&mut self.0, function);
    }

    pub fn property<A: 'static, R: Clone + Send + Sync + 'static, const F: bool>(
        &mut self,
        name: &str,
        get: impl RhaiNativeFunc<A, 1, false, R, F> + Send + Sync + 'static,
    ) {
        FuncRegistration::new_getter(name).with_volatility(true).set_into_module(&mut self.0, get);
    }

    /// Lets rhai print a type of ours, alone or inside an array or a string.
    pub fn printable<T: Clone + Send + Sync + 'static>(&mut self) {
        for name in ["to_string", "to_debug"] {
            let show = |value: &mut T| output::notation(&Dynamic::from(value.clone()));
            FuncRegistration::new(name).set_into_module(&mut self.0, show);
        }
    }
}

/// Every count and nimber that the program makes fits rhai's integer.
pub(super) fn integers(values: &[u64]) -> rhai::Array {
    values.iter().map(|&value| Dynamic::from_int(value as i64)).collect()
}

/// A count, or nothing.
pub(super) fn number(value: Option<u64>) -> Dynamic {
    value.map_or(Dynamic::UNIT, |value| Dynamic::from_int(value as i64))
}

pub(super) fn map<const N: usize>(fields: [(&str, Dynamic); N]) -> rhai::Map {
    fields.into_iter().map(|(name, value)| (name.into(), value)).collect()
}

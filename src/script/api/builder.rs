//! Registering a function together with its documentation.

use rhai::{Dynamic, FuncRegistration, Module, RhaiNativeFunc};

use crate::script::output;

/// One documented function, property or operator.
pub(in crate::script) struct ApiItem {
    /// As a definitions file has it.
    pub signature: &'static str,
    pub about: &'static str,
    pub example: &'static str,
    /// The example's value as `eval` shows it.
    pub result: &'static str,
}

impl ApiItem {
    pub fn is_property(&self) -> bool {
        self.signature.starts_with("fn get ")
    }

    pub fn name(&self) -> &'static str {
        let head = self.signature.split('(').next().unwrap_or_default();
        head.rsplit(' ').next().unwrap_or_default()
    }
}

/// Items under a title.
pub(in crate::script) type Group = (&'static str, Vec<ApiItem>);

#[derive(Default)]
pub(super) struct Api {
    pub module: Module,
    pub items: Vec<ApiItem>,
}

impl Api {
    /// `text` is the signature, the description, an example and its result.
    pub fn add<
        A: 'static,
        const N: usize,
        const X: bool,
        R: Clone + Send + Sync + 'static,
        const F: bool,
    >(
        &mut self,
        [signature, about, example, result]: [&'static str; 4],
        function: impl RhaiNativeFunc<A, N, X, R, F> + Send + Sync + 'static,
    ) {
        let item = ApiItem { signature, about, example, result };
        let registration = if item.is_property() {
            FuncRegistration::new_getter(item.name())
        } else {
            FuncRegistration::new(item.name())
        };
        registration.with_volatility(true).set_into_module(&mut self.module, function);
        self.items.push(item);
    }

    /// Lets rhai print a type of ours, alone or inside an array or a string.
    pub fn printable<T: Clone + Send + Sync + 'static>(&mut self) {
        for name in ["to_string", "to_debug"] {
            let show = |value: &mut T| output::notation(&Dynamic::from(value.clone()));
            FuncRegistration::new(name).set_into_module(&mut self.module, show);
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

//! The functions that scripts can call. Each is registered with its description and an example,
//! from which come the editor definitions and the reference page.

mod general;
mod moves;
mod numbers;
mod position;
mod states;

use std::sync::{Arc, LazyLock};

use rhai::{Dynamic, FuncRegistration, Module, RhaiNativeFunc};

pub(super) use general::say;
pub(super) use moves::read_move;
pub(super) use position::Operand;
pub(super) use states::{Split, read_state, write_state};

use super::{Problem, output};
use crate::game::Move;

/// One documented function, property or operator.
pub(super) struct Item {
    /// As a definitions file has it.
    pub signature: &'static str,
    pub about: &'static str,
    pub example: &'static str,
    /// The example's value as `eval` shows it.
    pub result: &'static str,
}

impl Item {
    pub fn is_property(&self) -> bool {
        self.signature.starts_with("fn get ")
    }

    pub fn name(&self) -> &'static str {
        let head = self.signature.split('(').next().unwrap_or_default();
        head.rsplit(' ').next().unwrap_or_default()
    }
}

/// Items under a title.
pub(super) type Group = (&'static str, Vec<Item>);

#[derive(Default)]
struct Api {
    module: Module,
    items: Vec<Item>,
}

impl Api {
    /// `text` is the signature, the description, an example and its result.
    fn add<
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
        let item = Item { signature, about, example, result };
        let registration = if item.is_property() {
            FuncRegistration::new_getter(item.name())
        } else {
            FuncRegistration::new(item.name())
        };
        registration.with_volatility(true).set_into_module(&mut self.module, function);
        self.items.push(item);
    }

    /// Lets rhai print a type of ours, alone or inside an array or a string.
    fn printable<T: Clone + Send + Sync + 'static>(&mut self) {
        for name in ["to_string", "to_debug"] {
            let show = |value: &mut T| output::notation(&Dynamic::from(value.clone()));
            FuncRegistration::new(name).set_into_module(&mut self.module, show);
        }
    }
}

static API: LazyLock<(Arc<Module>, Vec<Group>)> = LazyLock::new(|| {
    let mut api = Api::default();
    api.printable::<Operand>();
    api.printable::<Move>();
    api.printable::<Split>();
    api.printable::<Problem>();
    let mut group = |title, register: fn(&mut Api)| {
        register(&mut api);
        (title, std::mem::take(&mut api.items))
    };
    let groups = vec![
        group("Making positions", position::making),
        group("Looking at a position", position::looking),
        group("Solving a position", position::solving),
        group("Moves", moves::register),
        group("Nimbers", numbers::register),
        group("Chance, speech and arguments", general::register),
        group("New games", states::register),
    ];
    (Arc::new(api.module), groups)
});

pub(super) fn module() -> Arc<Module> {
    API.0.clone()
}

pub(super) fn groups() -> &'static [Group] {
    &API.1
}

fn items() -> impl Iterator<Item = &'static Item> {
    groups().iter().flat_map(|(_, items)| items)
}

pub(super) fn properties() -> impl Iterator<Item = &'static str> {
    items().filter(|item| item.is_property()).map(Item::name)
}

pub(super) fn functions() -> impl Iterator<Item = &'static str> {
    items().filter(|item| !item.is_property()).map(Item::name)
}

/// In the format of rhai's `.d.rhai` files.
pub(super) fn definitions() -> String {
    let mut text = String::from("module static;\n");
    for (title, items) in groups() {
        text += &format!("\n// {title}\n");
        for Item { signature, about, example, result } in items {
            text +=
                &format!("\n/// {about}\n///\n/// `{example}` gives `{result}`.\n{signature};\n");
        }
    }
    text
}

/// Every count and nimber that the program makes fits rhai's integer.
fn integers(values: &[u64]) -> rhai::Array {
    values.iter().map(|&value| Dynamic::from_int(value as i64)).collect()
}

//! The functions that scripts can call. Each is described in docs/script-api.md.

mod arrays;
mod builder;
mod general;
mod memory;
mod misere;
mod moves;
mod numbers;
mod opponents;
mod options;
mod patterns;
mod position;
mod reference;
mod states;

use std::sync::{Arc, LazyLock};

use rhai::Module;

use builder::Api;
pub(super) use general::say;
pub(super) use moves::read_move;
pub use reference::definitions;
pub(super) use reference::{functions, items, properties};
pub(super) use states::{read_state, read_state_into, write_state};

use super::error::Problem;
use super::values::{HelperOptions, ScriptPosition, Split};
use crate::game::Move;

pub(super) static MODULE: LazyLock<Arc<Module>> = LazyLock::new(|| {
    let mut api = Api::default();
    api.printable::<ScriptPosition>();
    api.printable::<Move>();
    api.printable::<Split>();
    api.printable::<HelperOptions>();
    api.printable::<Problem>();
    arrays::register(&mut api);
    position::register(&mut api);
    misere::register(&mut api);
    moves::register(&mut api);
    numbers::register(&mut api);
    patterns::register(&mut api);
    opponents::register(&mut api);
    general::register(&mut api);
    memory::register(&mut api);
    states::register(&mut api);
    options::register(&mut api);
    Arc::new(api.0)
});

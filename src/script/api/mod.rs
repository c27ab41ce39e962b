//! The functions that scripts can call. Each is registered with its description and an example,
//! from which come the editor definitions and the reference page.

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
mod states;

use std::sync::{Arc, LazyLock};

use rhai::Module;

pub(super) use builder::ApiItem;
use builder::{Api, Group};
pub(super) use general::say;
pub(super) use moves::read_move;
pub(super) use states::{read_state, read_state_into, write_state};

use super::error::Problem;
use super::values::{Options, ScriptPosition, Split};
use crate::game::Move;

static API: LazyLock<(Arc<Module>, Vec<Group>)> = LazyLock::new(|| {
    let mut api = Api::default();
    api.printable::<ScriptPosition>();
    api.printable::<Move>();
    api.printable::<Split>();
    api.printable::<Options>();
    api.printable::<Problem>();
    let mut group = |title, register: fn(&mut Api)| {
        register(&mut api);
        (title, std::mem::take(&mut api.items))
    };
    let groups = vec![
        group("Making positions", position::making),
        group("Looking at a position", position::looking),
        group("Solving a position", position::solving),
        group("Misère play", misere::register),
        group("Moves", moves::register),
        group("Nimbers", numbers::register),
        group("Periods and censuses", patterns::register),
        group("Other players", opponents::register),
        group("Chance, speech and arguments", general::register),
        group("Remembering", memory::register),
        group("New games", states::register),
        group("Many options at once", options::register),
    ];
    (Arc::new(api.module), groups)
});

pub(super) fn module() -> Arc<Module> {
    API.0.clone()
}

pub(super) fn groups() -> &'static [Group] {
    &API.1
}

fn items() -> impl Iterator<Item = &'static ApiItem> {
    groups().iter().flat_map(|(_, items)| items)
}

pub(super) fn properties() -> impl Iterator<Item = &'static str> {
    items().filter(|item| item.is_property()).map(ApiItem::name)
}

pub(super) fn functions() -> impl Iterator<Item = &'static str> {
    items().filter(|item| !item.is_property()).map(ApiItem::name)
}

/// In the format of rhai's `.d.rhai` files.
pub(super) fn definitions() -> String {
    let mut text = String::from("module static;\n");
    for (title, items) in groups() {
        text += &format!("\n// {title}\n");
        for ApiItem { signature, about, example, result } in items {
            text +=
                &format!("\n/// {about}\n///\n/// `{example}` gives `{result}`.\n{signature};\n");
        }
    }
    text
}

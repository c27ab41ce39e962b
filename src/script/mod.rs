//! The rhai host: its API and guards, and scripts as policies and as games.

mod allocator;
mod api;
mod bundled;
mod bundled_games;
mod callback;
mod compiled;
mod console;
mod context;
mod diagnose;
mod engine;
mod error;
mod file;
mod game;
mod guard;
mod hooks;
mod host;
mod imports;
mod lasting;
mod library;
mod listing;
mod loaded;
mod memory;
mod memory_text;
mod names;
mod output;
mod policy;
mod printed;
mod program;
mod rewrite;
mod sheet;
mod show;
mod signatures;
mod sizes;
mod sort;
mod stack;
mod this;
mod time;
mod values;

pub use allocator::CountingAllocator;
pub use api::definitions;
pub use bundled::{bundled, bundled_source};
pub use bundled_games::BundledGames;
pub use context::Limits;
pub use engine::is_unfinished;
pub use error::{
    Asked, CallFault, CallSite, Entry, Found, GivenMove, Habit, HostNote, Problem, ScriptError,
    Wanted,
};
pub use file::ScriptSources;
pub use host::Host;
pub use listing::{Listing, ScriptKind};
pub use memory::{MemoryChange, Remembered};
pub use memory_text::is_storable;
pub use output::ScriptValue;
pub use policy::ScriptPolicy;
pub use printed::Printed;
pub use sheet::{Sheet, SheetCell};
pub use stack::{on_deep_stack, on_stack_for, on_threads, spawn_deep};
pub use this::{StoredThis, is_this_lost};

#[cfg(test)]
mod tests;

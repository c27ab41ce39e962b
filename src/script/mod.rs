//! The rhai host: its API and guards, and scripts as policies and as games.

mod allocator;
mod api;
mod bundled;
mod console;
mod diagnose;
mod engine;
mod error;
mod game;
mod guard;
mod host;
mod kept;
mod output;
mod policy;
mod program;
mod said;
mod show;
mod sizes;
mod sort;
mod source;

pub use allocator::CountingAllocator;
pub use bundled::{Kind, Listing, bundled, bundled_source};
pub use error::{Attempt, Entry, Found, Habit, Note, Problem, ScriptError, Wanted};
pub use guard::{Limits, STACK};
pub use host::Host;
pub use output::Output;
pub use policy::ScriptPolicy;

/// What every function that a script can call gives back.
type Outcome<T> = Result<T, Box<rhai::EvalAltResult>>;

#[cfg(test)]
mod tests;

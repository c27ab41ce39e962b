//! All that the program asks of the machine: the time, the date, threads, a random seed and files.
//!
//! `native` and `browser` offer the same items, and the target chooses between them. Files are a
//! value that is handed in, so that either side can keep them in memory.

#[cfg(target_family = "wasm")]
mod browser;
mod files;
mod in_memory;
#[cfg(not(target_family = "wasm"))]
mod native;

#[cfg(target_family = "wasm")]
pub use browser::{clock, system, threads};
pub use files::{Draft, DraftKind, FileSource, FileStore, Files, Lock, NOT_A_FILE, is_missing};
pub use in_memory::{InMemory, MAX_IN_MEMORY};
#[cfg(not(target_family = "wasm"))]
pub use native::{clock, system, threads};

//! The machine as Linux, macOS and Windows have it.

pub mod clock;
mod disk;
mod draft;
mod in_use;
pub mod system;
pub mod threads;
mod unnamed;

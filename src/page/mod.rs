//! The web page's side of the program. `web/core` exports it to the scripts in `web/src`.
//!
//! [`PageCore`] runs in a worker, one job at a time, and tells the page what to show and to store.
//! A busy worker can hear nothing, so [`PageHelper`] stays in the page for what cannot wait.
//! Data crosses as JSON, in the shapes of `protocol.rs` and `web/src/protocol.ts`.

mod devices;
mod helper;
mod presenting;
mod protocol;
mod runner;
#[cfg(test)]
mod tests;

pub use helper::PageHelper;
pub use protocol::PageHost;
pub use runner::PageCore;

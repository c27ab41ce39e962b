//! Nim and nimbers, by ear or by eye.
//!
//! Parse a position and solve it:
//!
//! ```
//! use nimvox::Solver;
//!
//! let solver = Solver::new();
//! let position = solver.parse("kayles 7 + nim 3")?;
//! assert_eq!(solver.nimber(&position)?, 1);
//!
//! let winning = solver.winning_move(&position)?.expect("a nimber above 0 wins");
//! assert!(!solver.is_win(&position.after(&winning)?)?);
//! # Ok::<(), nimvox::Error>(())
//! ```
//!
//! Let a level or a script play:
//!
//! ```
//! use nimvox::Solver;
//!
//! let solver = Solver::new();
//! let mut hard = solver.player("hard", 1)?;
//! let chosen = hard.choose(&"misere 1 1 5".parse()?)?;
//! assert_eq!(chosen.to_string(), "3.4");
//! # Ok::<(), nimvox::Error>(())
//! ```
//!
//! Or send lines as at the prompt:
//!
//! ```
//! let mut session = nimvox::Session::with_seed(1);
//! let reply = session.send("pile 2").expect("only blank lines get no reply");
//! assert_eq!(reply.text(), "Pile 2 has 5 sticks.");
//! ```

#![deny(unsafe_code)]
#![warn(missing_docs)]
// A browser build leaves out the terminal, and so some of what only the terminal calls.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod api;
mod app;
#[cfg(not(target_family = "wasm"))]
mod audio;
mod command;
mod english;
mod game;
#[cfg(not(target_family = "wasm"))]
mod listen;
mod machine;
mod message;
#[doc(hidden)]
pub mod page;
mod player;
mod render;
mod script;
mod solver;
#[cfg(not(target_family = "wasm"))]
mod speech;
mod store;
mod sync;
#[cfg(not(target_family = "wasm"))]
mod terminal;
mod text;
mod tutor;

pub use api::{
    Canceller, Error, ErrorKind, Genus, Move, Period, Player, Position, Quotient, Reply, Session,
    Solver,
};
pub use script::CountingAllocator;
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub use terminal::main;

//! Nim and nimbers, by ear or by eye.

pub mod game;
pub mod player;
pub mod solver;
pub mod text;

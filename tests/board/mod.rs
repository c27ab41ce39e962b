//! The board view, driven by real key and mouse sequences and seen through a terminal emulator.

#![cfg(unix)]

mod listening;
mod picture;
mod playing;
mod terminal;
mod typing;

const UNDO: &str = "\x15";

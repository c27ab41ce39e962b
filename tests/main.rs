//! The tests of the whole program, as one binary so that they are built and linked once.
//!
//! `library.rs` is a second binary, since it counts every allocation in its process.

mod arbitrary;
mod board;
mod brute_force;
mod by_ear;
mod classics;
mod competing;
mod cues;
mod download;
mod exports;
mod families;
mod heap_games;
mod input;
mod keeping;
mod known_values;
mod ladder;
mod layers;
mod learning;
mod losing_nothing;
mod misere;
mod misreading;
mod names;
mod one_reading;
mod page_by_ear;
mod policy_numbers;
mod progress;
mod promises;
mod prompt;
mod screen_readers;
mod scripted_moves;
mod scripted_speed;
mod scripts;
mod sentences;
mod sounds;
mod speech;
mod support;
mod touring;
mod transcripts;
mod two_way;
mod voice;
mod windows;

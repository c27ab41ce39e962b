//! English in: a line's words, as a move or a command. All the English that nimvox reads is here.
//!
//! A line becomes words (`words.rs`). They are read as a move (`moves`), or else are fitted to the
//! phrases of each command (`phrases.toml`), or else are compared with examples (`examples.toml`).
//! Every word and sign must be used. A line with one that is not does nothing, and the word is named.

mod answer;
mod code;
mod commands;
mod context;
mod examples;
mod guess;
mod meaning;
mod moves;
mod numbers;
mod people;
mod phrase;
mod position;
mod ranges;
mod remarks;
mod request;
mod sentence;
mod verbs;
mod vocabulary;
mod words;

pub use answer::answer;
pub use code::{read_code, spelling_word};
pub use commands::{example_sentence, is_serious};
pub use context::{Context, Moment, ScriptNames};
pub use guess::{Unclear, by_examples, nearest, with_sound_alikes};
pub use moves::{SaidMove, begins_as_move, lettered_square, parse_move, vertex_label};
pub use numbers::{numbers_heard, plain_tokens};
pub use people::is_never_a_name;
pub use position::{read_position, to_notation};
pub use ranges::{read_pattern, split_ranges};
pub use remarks::understand;
pub use request::{Argument, Arguments, Courtesy, Doubt, Question, Request};
pub use sentence::Sentence;
pub use verbs::past_tense;
pub use words::{is_filler, spoken_numbers};
#[cfg(test)]
pub use {examples::example_groups, vocabulary::list};

//! Text that the model is told was said just before the sound. It then expects the same words,
//! spelt the same way.

use super::{WAKE_PHRASE, Wake};
use crate::message::Snapshot;

/// "Hint" and "Undo" are the most often misheard, so they stand twice.
const COMMANDS: [&str; 21] = [
    "Take two from pile one",
    "Take all from the last pile",
    "Whose turn is it",
    "Third heap",
    "Row zero column two",
    "Three point seven",
    "Nimber six four nine",
    "Opponent hard",
    "New game",
    "Status",
    "Hint",
    "Explain",
    "Undo",
    "Repeat",
    "Resign",
    "Help",
    "Quit",
    "Redo",
    "Hint",
    "Undo",
    "Stop listening",
];

/// After these the model tells digits apart much better, but hears them in other words too.
const PAIRS: [&str; 8] = [
    "Two seven",
    "One eight",
    "Four six",
    "Five three",
    "Nine four",
    "Three one",
    "Six two",
    "Seven five",
];

/// How many of a prompt's last sentences have the wake phrase, where it is required.
const WITH_WAKE_PHRASE: usize = 3;
/// These follow the first of those. Without them, the model hears the wake phrase in them.
const LIKE_WAKE_PHRASE: [&str; 2] = [" Someone says hello.", " Someone said so."];

pub fn commands(now: &Snapshot, wake: Wake) -> String {
    let mut sentences = COMMANDS.to_vec();
    if now.position().only_part().is_some_and(|part| part.appearance().board_size().is_some()) {
        sentences.push("Row three column four");
    }
    if now.question.is_some() {
        sentences.extend(["Yes", "No"]);
    }
    if wake == Wake::Required {
        sentences.extend(["Take all from pile three"]);
    }
    joined(&sentences, wake)
}

/// For a move that is said as two numbers.
pub fn pairs(wake: Wake) -> String {
    joined(&PAIRS, wake)
}

fn joined(sentences: &[&str], wake: Wake) -> String {
    let with_wake = if wake == Wake::Required { WITH_WAKE_PHRASE } else { 0 };
    let (plain, addressed) = sentences.split_at(sentences.len() - with_wake);
    let addressed = addressed.iter().enumerate().map(|(at, text)| {
        let rival = LIKE_WAKE_PHRASE.get(at).unwrap_or(&"");
        format!(" {WAKE_PHRASE} {}.{rival}", text.to_lowercase())
    });
    plain.iter().map(|text| format!(" {text}.")).chain(addressed).collect()
}

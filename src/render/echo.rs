//! What is said while a line is typed, as a screen reader would say it.

use super::reply::{Reply, ReplyLine};
use super::text::{Text, notation};
use super::words::{counted, symbol_name};

/// More choices than this are only counted.
const MOST_CHOICES: usize = 12;

pub const END_OF_LINE: &str = "end of line";
/// An empty line has opened in the board view.
pub const OPENED: &str = "command";

fn character(character: char) -> Text {
    match symbol_name(character) {
        Some(name) => name.into(),
        None if character.is_whitespace() => "space".into(),
        None if character.is_uppercase() => text!("capital {character}"),
        None if character.is_alphanumeric() => character.into(),
        None => text!("character {}", character as u32),
    }
}

/// Some text was typed, pasted or recalled, or is at the cursor.
pub fn typed(text: &str) -> Text {
    match text.chars().collect::<Vec<_>>()[..] {
        [] => "blank".into(),
        [only] => character(only),
        // An engine would say nothing of these.
        ref marks if !text.contains(char::is_alphanumeric) => {
            Text::join(marks.iter().take(MOST_CHOICES).map(|&mark| character(mark)), " ")
        }
        _ => notation(text.replace('\n', ", ")),
    }
}

pub fn deleted(text: &str) -> Text {
    text!("{} deleted", typed(text))
}

/// What Tab could complete the word to.
pub fn choices(all: &[String]) -> Text {
    match all.len() {
        0 => text!("no choices"),
        1 => typed(&all[0]),
        count @ 2..=MOST_CHOICES => {
            text!("{count} choices: {}", Text::join(all.iter().map(notation), ", "))
        }
        many => text!("{}; type another letter", counted(many, "choice")),
    }
}

/// A line of an earlier reply. `is_last` if there is none further that way.
pub fn reviewed(line: Option<&ReplyLine>, is_last: bool, backwards: bool) -> Reply {
    let edge = if backwards { say!("Top") } else { say!("Bottom") };
    edge.when(is_last) + line.cloned().map(Reply::from).unwrap_or_default()
}

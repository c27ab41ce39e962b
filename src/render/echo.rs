//! What is said while a line is typed, as a screen reader would say it.

use super::reply::{Reply, ReplyLine};
use super::text::{Text, notation};
use super::words::{counted, symbol_name};

/// More choices than this are only counted.
const MOST_CHOICES: usize = 12;

/// What a key did to the line, or found in it.
#[derive(Debug, PartialEq, Eq)]
pub enum Edit {
    /// Some text was typed, pasted or recalled, or is at the cursor.
    Text(String),
    Deleted(String),
    EndOfLine,
    /// An empty line has opened in the board view.
    Opened,
    /// What Tab could complete the word to.
    Choices(Vec<String>),
}

fn character(character: char) -> Text {
    match symbol_name(character) {
        Some(name) => name.into(),
        None if character.is_whitespace() => "space".into(),
        None if character.is_uppercase() => text!("capital {character}"),
        None if character.is_alphanumeric() => character.into(),
        None => text!("character {}", character as u32),
    }
}

fn typed(text: &str) -> Text {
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

pub fn edit(edit: &Edit) -> Reply {
    match edit {
        Edit::Text(text) => Reply::of(typed(text)),
        Edit::Deleted(text) => say!("{} deleted", typed(text)),
        Edit::Opened => say!("command"),
        Edit::EndOfLine => say!("end of line"),
        Edit::Choices(choices) => match choices.len() {
            0 => say!("no choices"),
            1 => Reply::of(typed(&choices[0])),
            2..=MOST_CHOICES => {
                say!(
                    "{} choices: {}",
                    choices.len(),
                    Text::join(choices.iter().map(notation), ", ")
                )
            }
            many => say!("{}; type another letter", counted(many, "choice")),
        },
    }
}

/// A line of an earlier reply. `is_last` if there is none further that way.
pub fn reviewed(line: Option<&ReplyLine>, is_last: bool, backwards: bool) -> Reply {
    let edge = if backwards { say!("Top") } else { say!("Bottom") };
    edge.when(is_last) + line.cloned().map(Reply::from).unwrap_or_default()
}

//! What a web page shows beside a reply's words: the position, tables, and the games on offer.

mod drawing;
mod tables;

use serde::Serialize;

pub use drawing::{Drawing, drawing};
pub use tables::{PageTable, table};

use super::family::game_name;
use super::reply::Reply;
use crate::message::{Answer, Message, Style};

/// Something to choose from a list, and the word by which a command knows it.
#[derive(Serialize)]
pub struct MenuEntry {
    label: String,
    word: String,
}

impl MenuEntry {
    pub fn named(word: &str) -> Self {
        Self { label: game_name(word).printed(), word: word.into() }
    }
}

/// The explorer's line on its position, or nothing if that is out of reach.
pub fn value(message: &Message, style: Style) -> Reply {
    match message {
        Message::Answer(answer @ (Answer::Value(..) | Answer::MisereOnly(..))) => {
            super::answer::answer(answer, style).with_square_names(style)
        }
        _ => Reply::default(),
    }
}

pub fn board_focused() -> Reply {
    say!("The focus is on the board. Arrows move, Enter plays, and Tab leaves it.")
}

/// A page cannot close its own tab.
pub fn farewell() -> Reply {
    say!("You can close this tab. An unfinished game will be here next time.")
}

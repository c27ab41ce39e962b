//! Text that arrives faster than anyone types: dictation, or a paste that is not marked as one.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyModifiers};

use super::tty::Tty;

/// Keys that are closer together than this are one burst.
const GAP: Duration = Duration::from_millis(15);

pub enum BoardInput {
    Event(Event),
    /// Enter is a line feed here.
    Burst(String),
}

fn character(event: &Event) -> Option<char> {
    let key = event.as_key_event()?;
    match (key.code, key.modifiers - KeyModifiers::SHIFT) {
        (KeyCode::Enter, _) | (KeyCode::Char('j'), KeyModifiers::CONTROL) => Some('\n'),
        (KeyCode::Char(character), KeyModifiers::NONE) => Some(character),
        _ => None,
    }
}

/// A colon or a digit at the start begins a typed line, which takes its keys one by one.
fn is_words(text: &str) -> bool {
    let start = text.split(':').next().unwrap_or(text);
    !start.starts_with(|first: char| first.is_ascii_digit())
        && start.chars().count() > 1
        && start.contains(char::is_alphabetic)
}

/// Reads the terminal, with the events that were read ahead to look for a burst.
#[derive(Default)]
pub struct BurstReader(VecDeque<Event>);

impl BurstReader {
    pub fn next(
        &mut self,
        tty: &mut Tty,
        time: Duration,
        is_typing: bool,
    ) -> io::Result<Option<BoardInput>> {
        if self.0.is_empty() {
            self.0.extend(tty.event(time)?);
        }
        if !is_typing {
            let mut text: String = self.0.iter().map_while(character).collect();
            let mut length = text.chars().count();
            while length > 0
                && length == self.0.len()
                && let Some(event) = tty.event(GAP)?
            {
                text.extend(character(&event).inspect(|_| length += 1));
                self.0.push_back(event);
            }
            if is_words(&text) {
                self.0.drain(..length);
                return Ok(Some(BoardInput::Burst(text)));
            }
        }
        Ok(self.0.pop_front().map(BoardInput::Event))
    }
}

//! One picture of the window: what each cell shows, and what a click on it means.

use owo_colors::Style;

use super::field::Spot;
use crate::render::board::List;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = PLAIN.bold();

/// What the mouse can point at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Spot(Spot),
    /// The mark that says a row goes on to this spot, out of sight.
    Beyond(Spot),
    Entry(List, u128),
    Play,
}

#[derive(Clone, Copy)]
pub struct CanvasCell {
    pub glyph: char,
    pub style: Style,
    target: Option<Target>,
}

const BLANK: CanvasCell = CanvasCell { glyph: ' ', style: PLAIN, target: None };

#[derive(Clone, Default)]
pub struct Canvas {
    pub width: usize,
    pub height: usize,
    pub cells: Vec<CanvasCell>,
    /// The real cursor's column and row.
    pub cursor: (usize, usize),
}

/// A script may say anything, but a character that is not one cell wide would shift its row.
fn narrow(glyph: char) -> char {
    match glyph {
        ' '..='\u{2ff}' | '\u{370}'..='\u{482}' | '\u{2010}'..='\u{2027}' => glyph,
        '\u{2500}'..='\u{259f}' => glyph,
        _ => '?',
    }
}

impl Canvas {
    pub fn new((width, height): (usize, usize)) -> Self {
        Self { width, height, cells: vec![BLANK; width * height], cursor: (0, 0) }
    }

    pub fn index(&self, (x, y): (usize, usize)) -> Option<usize> {
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }

    /// Writes as much of the text as is in the window.
    pub fn put(&mut self, (x, y): (usize, usize), text: &str, style: Style) {
        for (x, glyph) in (x..).zip(text.chars()) {
            let Some(index) = self.index((x, y)) else { break };
            (self.cells[index].glyph, self.cells[index].style) = (narrow(glyph), style);
        }
    }

    pub fn clear_line(&mut self, y: usize) {
        self.cells.iter_mut().skip(y * self.width).take(self.width).for_each(|cell| *cell = BLANK);
    }

    pub fn aim(&mut self, (x, y): (usize, usize), width: usize, target: Target) {
        for x in x..x + width {
            let Some(index) = self.index((x, y)) else { break };
            self.cells[index].target = Some(target);
        }
    }

    pub fn target(&self, at: (usize, usize)) -> Option<Target> {
        self.cells[self.index(at)?].target
    }

    pub fn place_cursor(&mut self, (x, y): (usize, usize)) {
        self.cursor = (x.min(self.width.saturating_sub(1)), y.min(self.height.saturating_sub(1)));
    }
}

/// The text in exactly this many cells.
pub fn fitted(text: &str, width: usize) -> String {
    format!("{text:width$.width$}")
}

//! Sending the terminal only the cells that changed, in a way that a screen reader will read.
//!
//! A terminal tells a reader of one change: from the first character that differs to the last.
//! After an arrow key, Orca speaks that change only if it ends at the cursor. Otherwise it speaks
//! the cursor's line after Up or Down, and a single character after Left or Right. So to have some
//! text read whole, and read again if it is the same, the blanks at its two ends are *touched*:
//! swapped between a space and a no-break space, which look alike.

use std::io::{self, Write};
use std::ops::Range;
use std::time::Duration;

use crossterm::cursor::MoveTo;
use crossterm::event::KeyCode;
use crossterm::queue;
use owo_colors::Style;

use super::canvas::{Canvas, CanvasCell, PLAIN, Target};

const NO_BREAK_SPACE: char = '\u{a0}';
/// Long enough for a terminal to report two changes apart.
const APART: Duration = Duration::from_millis(60);

/// The blanks before and after some text.
pub type Ends = [(usize, usize); 2];

/// How much of a change Orca reads, which depends on the last key.
#[derive(Clone, Copy, Default)]
pub enum OrcaExtent {
    /// After a character or Enter: from the change's first line to the cursor's line.
    #[default]
    ToCursorLine,
    /// After Tab: all of it.
    Whole,
    /// After any other key: all of it if it ends at the cursor, and otherwise nothing.
    IfEndingAtCursor,
}

impl From<KeyCode> for OrcaExtent {
    fn from(key: KeyCode) -> Self {
        match key {
            KeyCode::Char(_) | KeyCode::Enter => Self::ToCursorLine,
            KeyCode::Tab | KeyCode::BackTab => Self::Whole,
            _ => Self::IfEndingAtCursor,
        }
    }
}

#[derive(Default)]
pub struct Screen {
    pub reading: OrcaExtent,
    last: Canvas,
    /// What each cell of the terminal holds, where that is known.
    shown: Vec<Option<(char, Style)>>,
}

/// Is this a blank that may be swapped? One between two words is left for searching and copying.
fn is_spare(canvas: &Canvas, index: usize) -> bool {
    let is_text = |index| {
        canvas.cells.get(index).is_some_and(|cell: &CanvasCell| matches!(cell.glyph, '!'..='ÿ'))
    };
    let follows_text = !index.is_multiple_of(canvas.width) && is_text(index - 1);
    canvas.cells[index].glyph == ' ' && !(follows_text && is_text(index + 1))
}

impl Screen {
    pub fn target(&self, at: (usize, usize)) -> Option<Target> {
        self.last.target(at)
    }

    /// Has the next picture drawn in full.
    pub fn forget(&mut self) {
        self.shown.clear();
    }

    /// Says whether the canvas must be drawn in full, and if so makes ready for that.
    fn start(&mut self, canvas: &Canvas) -> bool {
        let is_fresh = self.shown.is_empty()
            || (canvas.width, canvas.height) != (self.last.width, self.last.height);
        if is_fresh {
            // Blanks are written too, so that a reader's offsets into the text never shift.
            self.shown = vec![None; canvas.cells.len()];
        }
        is_fresh
    }

    /// Shows a canvas whose first `lines` hold words that end at the cursor, so that a reader reads
    /// them if they are new, and nothing else. Where a change to the board would be read, it waits
    /// for a later key.
    pub fn show_for_reader(
        &mut self,
        canvas: Canvas,
        lines: usize,
        is_new: bool,
        color: bool,
    ) -> io::Result<()> {
        let (all, (x, y)) = (canvas.cells.len(), canvas.cursor);
        let (at_cursor, words) = (y * canvas.width + x, all.min(lines * canvas.width));
        let is_fresh = self.start(&canvas);
        let end = match self.reading {
            _ if is_fresh => all,
            OrcaExtent::ToCursorLine if is_new => all,
            OrcaExtent::ToCursorLine | OrcaExtent::Whole => words,
            OrcaExtent::IfEndingAtCursor => {
                if self.send(&canvas, at_cursor..all, &[], self.last.cursor, color)? && is_new {
                    std::thread::sleep(APART);
                }
                at_cursor
            }
        };
        let ends = [(0, 0), (x.saturating_sub(1), y)];
        self.send(&canvas, 0..end, if is_new { &ends } else { &[] }, canvas.cursor, color)?;
        self.last = canvas;
        Ok(())
    }

    /// Shows a canvas, and has the text of a new `reply` read.
    pub fn show(&mut self, canvas: Canvas, reply: Option<Ends>, color: bool) -> io::Result<()> {
        self.start(&canvas);
        let touched = reply.as_slice().as_flattened();
        self.send(&canvas, 0..canvas.cells.len(), touched, canvas.cursor, color)?;
        self.last = canvas;
        Ok(())
    }

    /// Brings these cells up to date, and says whether anything had to be sent.
    fn send(
        &mut self,
        canvas: &Canvas,
        cells: Range<usize>,
        touched: &[(usize, usize)],
        cursor: (usize, usize),
        color: bool,
    ) -> io::Result<bool> {
        let touched: Vec<_> = touched.iter().filter_map(|&at| canvas.index(at)).collect();
        let (mut out, mut pen, mut next) = (Vec::new(), PLAIN, None);
        for (index, cell) in cells.clone().zip(&canvas.cells[cells]) {
            let style = if color { cell.style } else { cell.style.remove_fg() };
            let was_swapped = self.shown[index].is_some_and(|(glyph, _)| glyph == NO_BREAK_SPACE);
            let is_swapped = is_spare(canvas, index) && was_swapped != touched.contains(&index);
            let glyph = if is_swapped { NO_BREAK_SPACE } else { cell.glyph };
            if self.shown[index].replace((glyph, style)) == Some((glyph, style)) {
                continue;
            }
            let (x, y) = (index % canvas.width, index / canvas.width);
            if next.replace((x + 1, y)) != Some((x, y)) {
                queue!(out, MoveTo(x as u16, y as u16))?;
            }
            if pen != style {
                write!(out, "{}{}", pen.suffix_formatter(), style.prefix_formatter())?;
                pen = style;
            }
            write!(out, "{glyph}")?;
        }
        write!(out, "{}", pen.suffix_formatter())?;
        if out.is_empty() && cursor == self.last.cursor {
            return Ok(false);
        }
        queue!(out, MoveTo(cursor.0 as u16, cursor.1 as u16))?;
        // In one write, so that the cursor is never seen on its way.
        let mut terminal = io::stdout().lock();
        terminal.write_all(&out)?;
        terminal.flush().map(|()| true)
    }
}

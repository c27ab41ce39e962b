//! The line as the editor shows it, so that a late reply can be printed above it.
//!
//! rustyline has a printer for that, but ignores it whenever it waits for the rest of something:
//! after Tab, in a search of the history, after Control X or Control V, and in a repeat count. So
//! we print the reply ourselves, and put the line and the cursor back as the editor left them.

use std::borrow::Cow;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::cursor::{MoveUp, RestorePosition, SavePosition};
use crossterm::queue;
use crossterm::terminal::{Clear, ClearType};
use rustyline::Context;
use rustyline::completion::Completer;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::Hinter;

use super::completion::candidates;
use super::echo::TypingEcho;
use super::output;
use crate::sync::lock;

/// The editor tells us when it starts to draw, but not when it has finished. It is allowed this long.
const DRAWING_TIME: Duration = Duration::from_millis(100);
/// A key that is held down delays a reply by at most this many times `DRAWING_TIME`.
const MOST_WAITS: u32 = 5;

#[derive(Default)]
struct Shown {
    /// When the editor last started to draw.
    drawn_at: Option<Instant>,
    /// Empty while no line is being edited.
    prompt: String,
    before_cursor: String,
    after_cursor: String,
}

impl Shown {
    /// Never too few, as it allows two columns for each character outside ASCII.
    fn most_rows(&self) -> usize {
        let text = [&*self.prompt, &self.before_cursor, &self.after_cursor].concat();
        let columns = |c: char| if c == '\t' { 8 } else { c.len_utf8().min(2) };
        let width = output::window_size().0;
        text.split('\n').map(|line| line.chars().map(columns).sum::<usize>() / width + 1).sum()
    }

    /// Starts a clean row. A line of several rows stays in sight as far as its cursor.
    fn erase(&self, out: &mut impl Write) -> io::Result<()> {
        let is_one_row = self.most_rows() == 1;
        write!(out, "{}", if is_one_row { "\r" } else { "\r\n" })?;
        queue!(out, Clear(ClearType::FromCursorDown))
    }

    fn draw(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { prompt, before_cursor, after_cursor, .. } = self;
        let extra_rows = (self.most_rows() - 1).min(output::window_size().1 - 1);
        if extra_rows > 0 {
            // Scrolling later would spoil the saved position.
            write!(out, "{}", "\n".repeat(extra_rows))?;
            queue!(out, MoveUp(extra_rows as u16))?;
        }
        write!(out, "{prompt}{before_cursor}")?;
        if extra_rows > 0 {
            // After a full row, the editor expects the cursor on the next.
            write!(out, " \x08")?;
        }
        if !after_cursor.is_empty() {
            queue!(out, SavePosition)?;
            write!(out, "{after_cursor}")?;
            queue!(out, RestorePosition)?;
        }
        Ok(())
    }
}

/// The editor's helper. It follows the line through the calls for hints and highlighting, and
/// gives neither: they would redraw the line on every key, and a screen reader would read it again.
#[derive(Clone)]
pub struct EditedLine {
    shown: Arc<Mutex<Shown>>,
    echo: TypingEcho,
}

impl EditedLine {
    pub fn new(echo: TypingEcho) -> Self {
        Self { shown: Arc::default(), echo }
    }

    /// Waits until the editor is not drawing, and keeps it from starting. On Windows it reads the
    /// cursor's place and then sets it, so text that is printed in between would be overwritten.
    fn between_drawings(&self) -> MutexGuard<'_, Shown> {
        for _ in 0..MOST_WAITS {
            let shown = lock(&self.shown);
            let left = shown.drawn_at.and_then(|at| DRAWING_TIME.checked_sub(at.elapsed()));
            let Some(left) = left else { return shown };
            drop(shown);
            thread::sleep(left);
        }
        lock(&self.shown)
    }

    /// Prints whole lines of text, and then the edited line again.
    pub fn print_above(&self, text: &str) -> io::Result<()> {
        let mut out = io::BufWriter::new(io::stdout().lock());
        let shown = self.between_drawings();
        shown.erase(&mut out)?;
        out.write_all(text.as_bytes())?;
        shown.draw(&mut out)?;
        out.flush()
    }

    /// The text before the cursor, and the text after it.
    pub fn halves(&self) -> (String, String) {
        let shown = lock(&self.shown);
        (shown.before_cursor.clone(), shown.after_cursor.clone())
    }

    pub fn end(&self) {
        *lock(&self.shown) = Shown::default();
        self.echo.line_ended();
    }

    fn follow(&self, line: &str, cursor: usize) {
        let (before, after) = line.split_at_checked(cursor).unwrap_or((line, ""));
        self.echo.line_drawn((line, before.len()));
        let mut shown = lock(&self.shown);
        shown.drawn_at = Some(Instant::now());
        before.clone_into(&mut shown.before_cursor);
        after.clone_into(&mut shown.after_cursor);
    }
}

impl rustyline::Helper for EditedLine {}
impl rustyline::validate::Validator for EditedLine {}

impl Highlighter for EditedLine {
    fn highlight<'l>(&self, line: &'l str, cursor: usize) -> Cow<'l, str> {
        self.follow(line, cursor);
        line.into()
    }

    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(&'s self, prompt: &'p str, _: bool) -> Cow<'b, str> {
        #[cfg(unix)]
        super::signals::note_modes();
        let mut shown = lock(&self.shown);
        shown.drawn_at = Some(Instant::now());
        prompt.clone_into(&mut shown.prompt);
        prompt.into()
    }

    fn highlight_char(&self, line: &str, cursor: usize, _: CmdKind) -> bool {
        self.follow(line, cursor);
        false
    }
}

impl Hinter for EditedLine {
    type Hint = String;

    fn hint(&self, line: &str, cursor: usize, _: &Context) -> Option<String> {
        self.follow(line, cursor);
        None
    }
}

impl Completer for EditedLine {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<Self::Candidate>)> {
        let (start, choices) = candidates(&line[..cursor]);
        self.echo.offered(&choices);
        Ok((start, choices))
    }
}

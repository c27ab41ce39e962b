//! Lines from a person: through the editor, or the terminal's own line input.

use std::io::{self, Stdin, Write};

use rustyline::config::{BellStyle, Configurer};
use rustyline::error::ReadlineError;
use rustyline::history::{FileHistory, History};
use rustyline::{
    Cmd, ColorMode, CompletionType, ConditionalEventHandler, Config, Editor, Event, EventContext,
    EventHandler, KeyCode, KeyEvent, Modifiers, RepeatCount,
};

use super::echo::KeyPurpose;
use super::edited_line::EditedLine;
use super::output::{self, Output};
use crate::command::Input;
use crate::render::prompt;
use crate::store::{Home, StoreError};
use crate::text::{LineReader, TextError, check_line, trim};

/// A terminal's own line input drops what is typed past this many bytes.
const TERMINAL_LIMIT: usize = match (cfg!(target_os = "linux"), cfg!(windows)) {
    (true, _) => 4095,
    (_, true) => 4094,
    _ => 1023,
};

/// A terminal that fails this often in one line has gone.
const MOST_FAILURES: u32 = 100;
/// What Control Z types on Windows, where with Enter it ends the input.
const END_MARK: &str = "^Z";

pub enum PromptInput {
    /// More than one if they were pasted together.
    Lines(Vec<Input>),
    Interrupt,
    End,
}

pub enum PromptReader {
    Editor {
        editor: Box<Editor<EditedLine, FileHistory>>,
        /// Where the history is kept.
        home: Option<Home>,
        line: EditedLine,
    },
    /// With `--json`, the prompt stays off standard output.
    Plain { lines: LineReader<Stdin>, json: bool },
}

/// Sees each key before the editor does.
struct Keys {
    output: Output,
}

impl ConditionalEventHandler for Keys {
    /// `None` leaves the key to the editor.
    fn handle(&self, event: &Event, _: RepeatCount, _: bool, line: &EventContext) -> Option<Cmd> {
        let (key, echo) = (*event.get(0)?, &self.output.echo);
        self.output.speaker.silence();
        echo.key_pressed(purpose(key), (line.line(), line.pos()));
        match key {
            KeyEvent(page @ (KeyCode::PageUp | KeyCode::PageDown), _) => {
                echo.review(page == KeyCode::PageUp);
                Some(Cmd::Noop)
            }
            KeyEvent(KeyCode::F(2), _) => {
                echo.read_line(line.line());
                Some(Cmd::Noop)
            }
            // The editor would take the terminal again before our signal thread had stopped us.
            #[cfg(unix)]
            key if key == KeyEvent::ctrl('Z') => {
                super::signals::suspend_job();
                Some(Cmd::Repaint)
            }
            key if cfg!(windows) && key == KeyEvent::ctrl('Z') && line.line().is_empty() => {
                Some(Cmd::Insert(1, END_MARK.into()))
            }
            _ => None,
        }
    }
}

fn purpose(key: KeyEvent) -> KeyPurpose {
    match KeyEvent::normalize(key) {
        KeyEvent(KeyCode::Tab, _) | KeyEvent(KeyCode::Char('I'), Modifiers::CTRL) => {
            KeyPurpose::Completing
        }
        KeyEvent(KeyCode::Up | KeyCode::Down, _)
        | KeyEvent(KeyCode::Char('P' | 'N' | 'R' | 'S'), Modifiers::CTRL)
        | KeyEvent(KeyCode::Char('<' | '>'), Modifiers::ALT) => KeyPurpose::Recalling,
        _ => KeyPurpose::Editing,
    }
}

fn uncut(line: String) -> Input {
    if line.len() < TERMINAL_LIMIT { Ok(line) } else { Err(TextError::MayBeCut(TERMINAL_LIMIT)) }
}

/// The editor gives up its line when the window changes size just after Control V, or on Windows
/// when that key finds no text to paste. No such failure should end the program.
fn may_go_on(error: &ReadlineError) -> bool {
    match error {
        ReadlineError::Eof | ReadlineError::Interrupted => false,
        ReadlineError::Io(error) => error.kind() != io::ErrorKind::InvalidData,
        _ => true,
    }
}

fn edit(
    editor: &mut Editor<EditedLine, FileHistory>,
    line: &EditedLine,
    in_code: bool,
) -> rustyline::Result<String> {
    #[cfg(unix)]
    let _showing = {
        let line = line.clone();
        // The codes turn bracketed paste off and on.
        super::signals::show(super::signals::ScreenCodes {
            leave: "\x1b[?2004l\r\n".into(),
            enter: "\x1b[?2004h".into(),
            redraw: Box::new(move || drop(line.print_above(""))),
        })
    };
    let mut result = editor.readline(prompt(in_code));
    let mut failures = 0;
    while result.as_ref().is_err_and(may_go_on) && failures < MOST_FAILURES {
        failures += u32::from(!matches!(result, Err(ReadlineError::Signal(_))));
        let (before, after) = line.halves();
        result = editor.readline_with_initial(prompt(in_code), (&before, &after));
    }
    line.end();
    result
}

pub fn show_prompt(in_code: bool, json: bool) -> io::Result<()> {
    if json {
        io::stderr().write_all(prompt(in_code).as_bytes())
    } else {
        output::write(prompt(in_code))
    }
}

impl PromptReader {
    pub fn plain(json: bool) -> Self {
        Self::Plain { lines: LineReader::new(io::stdin()), json }
    }

    pub fn editor(output: &Output, home: Option<Home>) -> rustyline::Result<Self> {
        let config = Config::builder()
            .max_history_size(1000)?
            .completion_type(CompletionType::List)
            // `EditedLine` follows the line through the highlighter, and adds no colour.
            .color_mode(ColorMode::Forced)
            .bell_style(BellStyle::Audible)
            // Without a timeout, a lone Escape swallows the next key.
            .keyseq_timeout(Some(50));
        let mut editor = Editor::with_config(config.build())?;
        editor.enable_synchronized_output(false);
        let line = EditedLine::new(output.echo.clone());
        editor.set_helper(Some(line.clone()));
        editor.bind_sequence(
            Event::Any,
            EventHandler::Conditional(Box::new(Keys { output: output.clone() })),
        );
        Ok(Self::Editor { editor: Box::new(editor), home, line })
    }

    /// Lets the lines of earlier runs be recalled.
    pub fn read_history(&mut self) -> Result<(), StoreError> {
        if let Self::Editor { editor, home: Some(home), .. } = self {
            // The editor's history is in memory, so adding to it cannot fail.
            home.history()?.into_iter().for_each(|old| drop(editor.add_history_entry(old)));
        }
        Ok(())
    }

    pub fn edited_line(&self) -> Option<EditedLine> {
        if let Self::Editor { line, .. } = self { Some(line.clone()) } else { None }
    }

    pub fn read(&mut self, in_code: bool) -> io::Result<PromptInput> {
        match self {
            Self::Plain { lines, json } => {
                show_prompt(in_code, *json)?;
                let line = lines.line()?;
                if line.is_none() && !*json {
                    output::write("\n")?;
                }
                Ok(line.map_or(PromptInput::End, |line| {
                    PromptInput::Lines(vec![line.and_then(uncut)])
                }))
            }
            Self::Editor { editor, line, .. } => match edit(editor, line, in_code) {
                Ok(text) if cfg!(windows) && text == END_MARK => Ok(PromptInput::End),
                Ok(text) => {
                    Ok(PromptInput::Lines(text.split('\n').map(|line| Ok(line.into())).collect()))
                }
                Err(ReadlineError::Interrupted) => Ok(PromptInput::Interrupt),
                Err(ReadlineError::Eof) => Ok(PromptInput::End),
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    Ok(PromptInput::Lines(vec![Err(TextError::NotUnicode)]))
                }
                Err(ReadlineError::Io(error)) => Err(error),
                Err(error) => Err(io::Error::other(error)),
            },
        }
    }

    /// Adds lines to the history, refused ones too.
    pub fn remember(&mut self, lines: &[Input]) -> Result<(), StoreError> {
        let Self::Editor { editor, home, .. } = self else { return Ok(()) };
        let is_kept = |line: &&String| check_line(line).is_ok() && !trim(line).is_empty();
        // The editor does not add a line that repeats the last.
        let is_added = |line: &&String| editor.history_mut().add(line).unwrap_or(false);
        let added: Vec<_> =
            lines.iter().flatten().filter(is_kept).filter(is_added).cloned().collect();
        home.as_ref().filter(|_| !added.is_empty()).map_or(Ok(()), |home| home.add_history(&added))
    }
}

//! The terminal: flags, the prompt, piped input, the board view and colour.

mod board;
mod completion;
mod echo;
mod edited_line;
mod flags;
mod input;
mod late_replies;
#[cfg(unix)]
mod modes;
mod output;
mod paste;
mod piped_run;
mod prompt;
#[cfg(unix)]
mod signals;
#[cfg(windows)]
mod windows;

use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::sync::Arc;

use crate::app::Options;
use crate::listen::VoiceInput;
use crate::machine::system;
use crate::render;
use crate::store::Home;
#[cfg(unix)]
use modes::is_waiting;
#[cfg(windows)]
use windows::is_waiting;

fn run() -> io::Result<bool> {
    let given = flags::parse();
    if let Some(text) = flags::document(&given) {
        return output::write(&text).map(|()| true);
    }
    let (command, voice) = (flags::command(&given), Arc::new(VoiceInput::default()));
    let options = Options {
        files: system::files(),
        home: Home::find(system::files()),
        seed: given.get_one("seed").copied(),
        prompt: command.is_none() && io::stdin().is_terminal(),
        json: given.get_flag("json"),
        flags: flags::settings(&given),
        plot_labels: render::plot_labels,
        listener: Some(voice.clone()),
    };
    if options.prompt {
        prompt::run(options, given.get_flag("plain"), voice).map(|()| true)
    } else {
        piped_run::run(&options, command, voice)
    }
}

/// Keeps an error on screen, if the window would close with the program.
fn hold_window() {
    #[cfg(windows)]
    if windows::has_own_window() && io::stdin().is_terminal() && io::stderr().is_terminal() {
        output::aside(&render::how_to_close());
        // With no input there is nobody to wait for.
        let _ = io::stdin().read_line(&mut String::new());
    }
}

/// The whole program.
pub fn main() -> ExitCode {
    #[cfg(unix)]
    signals::survive_file_size_limit();
    let result = crate::speech::with_run_loop(run);
    #[cfg(unix)]
    signals::wait_until_handled();
    match result {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        // Whoever closed the pipe has read all that they wanted.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            output::aside(&render::cannot_run(&error));
            hold_window();
            ExitCode::FAILURE
        }
    }
}

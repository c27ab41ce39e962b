//! Signals that end or suspend the program. Speech is silenced and the terminal is given back
//! first, and after a suspension the terminal is taken again.
//!
//! They are handled on a thread of their own, which may lock and wait as any other does.

#![allow(unsafe_code, reason = "platform calls")]

use std::sync::Mutex;
use std::{io, mem, ptr, thread};

use libc::{SIG_DFL, SIG_IGN, SIGCONT, SIGHUP, SIGQUIT, SIGTERM, SIGTSTP, SIGXFSZ, c_int};
use signal_hook::iterator::Signals;

use super::modes::{self, Modes};
use super::output;
use crate::speech::Speaker;
use crate::sync::lock;

const ENDING: [c_int; 3] = [SIGTERM, SIGHUP, SIGQUIT];
/// How many seconds a terminal that takes no output may delay the end.
const ENDING_LIMIT: u32 = 3;

/// It stays locked while a signal is handled.
static STATE: Mutex<TerminalState> =
    Mutex::new(TerminalState { speaker: None, usual: None, screen: None });

struct TerminalState {
    speaker: Option<Speaker>,
    /// The modes that the terminal had at the start, if we change them.
    usual: Option<Modes>,
    /// What is on the terminal now, and the modes that it needs.
    screen: Option<(ScreenCodes, Option<Modes>)>,
}

/// How the editor or the board view leaves the terminal, and comes back to it.
pub struct ScreenCodes {
    pub leave: String,
    pub enter: String,
    pub redraw: Box<dyn Fn() + Send>,
}

impl TerminalState {
    fn give_back(&self) {
        let Some(usual) = self.usual.filter(|_| !modes::is_in_background()) else { return };
        if let Some((screen, _)) = &self.screen {
            // A terminal that refuses has gone away.
            let _ = output::write(&screen.leave);
        }
        usual.apply();
    }

    fn take_again(&self, modes: Modes) {
        modes.apply();
        if let Some((screen, _)) = &self.screen {
            let _ = output::write(&screen.enter);
            (screen.redraw)();
        }
    }
}

fn action(signal: c_int) -> libc::sigaction {
    // SAFETY: a zeroed `sigaction` is valid, and with a null new action this only reads.
    unsafe {
        let mut action = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action);
        action
    }
}

/// Gives a signal its default action or none, until the guard is dropped.
fn replace(signal: c_int, is_ignored: bool) -> impl Drop {
    let old = action(signal);
    // SAFETY: neither action runs any code of ours.
    unsafe { libc::signal(signal, if is_ignored { SIG_IGN } else { SIG_DFL }) };
    scopeguard::guard(old, move |old| {
        // SAFETY: this puts back the action that was read above.
        unsafe { libc::sigaction(signal, &old, ptr::null_mut()) };
    })
}

/// As SIGHUP is under `nohup`. Such a signal stays ignored.
fn is_ignored(signal: c_int) -> bool {
    action(signal).sa_sigaction == SIG_IGN
}

fn raise_unhandled(signal: c_int) {
    let _default = replace(signal, false);
    // SAFETY: this call takes only an integer.
    unsafe { libc::raise(signal) };
}

fn end(signal: c_int) {
    // SAFETY: this call takes only an integer.
    unsafe { libc::alarm(ENDING_LIMIT) };
    let state = lock(&STATE);
    state.speaker.iter().for_each(Speaker::finish_at_once);
    // Nothing more may be drawn once the terminal is given back.
    let _output = state.screen.is_some().then(|| io::stdout().lock());
    state.give_back();
    raise_unhandled(signal);
}

fn suspend(whole_job: bool) {
    let state = lock(&STATE);
    state.speaker.iter().for_each(Speaker::silence_and_wait);
    let _output = state.screen.is_some().then(|| io::stdout().lock());
    let ours = state.usual.and_then(|_| Modes::current());
    state.give_back();
    // Nothing is left to restore, and no handler could run, so these end the program directly.
    let _ending = ENDING.map(|signal| replace(signal, is_ignored(signal)));
    if whole_job {
        let _others_only = replace(SIGTSTP, true);
        // SAFETY: this call takes only integers. Process 0 is our own process group.
        unsafe { libc::kill(0, SIGTSTP) };
    }
    raise_unhandled(SIGTSTP);
    if let Some(ours) = ours {
        modes::wait_for_foreground();
        state.take_again(ours);
    }
}

/// SIGSTOP cannot be caught, and the shell may have reset the terminal since.
fn resume() {
    let state = lock(&STATE);
    if let Some((_, Some(ours))) = state.screen
        && !modes::is_in_background()
        && Modes::current().is_some_and(|modes| modes.edits_lines())
    {
        state.take_again(ours);
    }
}

/// Does what Control Z does in a terminal that is not raw. It returns when the job is resumed.
pub fn suspend_job() {
    if !is_ignored(SIGTSTP) {
        suspend(true);
    }
}

/// Makes a write past `ulimit -f` fail as on a full disk. By default it would end the program.
pub fn survive_file_size_limit() {
    // SAFETY: ignoring a signal runs no code of ours.
    unsafe { libc::signal(SIGXFSZ, SIG_IGN) };
}

/// Starts handling the signals, unless that has been done.
pub fn watch(speaker: &Speaker) -> io::Result<()> {
    if lock(&STATE).speaker.replace(speaker.clone()).is_some() {
        return Ok(());
    }
    let wanted = ENDING.into_iter().chain([SIGTSTP, SIGCONT]);
    let mut signals = Signals::new(wanted.filter(|&signal| !is_ignored(signal)))?;
    let handle = move || {
        for signal in &mut signals {
            match signal {
                SIGTSTP => suspend(false),
                SIGCONT => resume(),
                _ => end(signal),
            }
        }
    };
    thread::Builder::new().name("signals".into()).spawn(handle).map(drop)
}

/// For an exit while the editor may be reading. Says whether that began a new line.
pub fn give_back_for_good() -> bool {
    let mut state = lock(&STATE);
    state.give_back();
    state.usual = None;
    state.screen.take().is_some()
}

/// Lets a signal that is being handled take effect before the program ends by itself.
pub fn wait_until_handled() {
    drop(lock(&STATE));
}

/// Turns the terminal's own line editing off until the guard is dropped. It stays off between the
/// editor's lines too, since it would cut a long line that was pasted ahead.
pub fn take_for_editor() -> impl Drop {
    modes::wait_for_foreground();
    let mut state = lock(&STATE);
    state.usual = Modes::current();
    state.usual.iter().for_each(|usual| usual.without_line_editing().apply());
    scopeguard::guard((), |()| lock(&STATE).usual.take().iter().for_each(Modes::apply))
}

/// A screen is on the terminal until this is dropped.
pub type Showing = scopeguard::ScopeGuard<(), fn(())>;

pub fn show(screen: ScreenCodes) -> Showing {
    lock(&STATE).screen = Some((screen, None));
    scopeguard::guard((), |()| lock(&STATE).screen = None)
}

/// Notes the terminal's present modes as those that the screen needs.
pub fn note_modes() {
    if let Some((_, modes @ None)) = &mut lock(&STATE).screen {
        *modes = Modes::current();
    }
}

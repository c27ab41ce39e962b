//! The state of a Unix terminal: its modes, whose job it serves, and whether input is waiting.

#![allow(unsafe_code, reason = "platform calls")]

use std::io;
use std::mem::MaybeUninit;
use std::time::Duration;

use libc::STDIN_FILENO;

#[derive(Clone, Copy)]
pub struct Modes(libc::termios);

impl Modes {
    pub fn current() -> Option<Self> {
        let mut modes = MaybeUninit::zeroed();
        // SAFETY: the pointer has room for a `termios`, which is valid when all zeros.
        unsafe {
            let is_read = libc::tcgetattr(STDIN_FILENO, modes.as_mut_ptr()) == 0;
            is_read.then(|| Self(modes.assume_init()))
        }
    }

    /// A terminal that refuses has gone away, and needs nothing more.
    pub fn apply(&self) {
        // SAFETY: the pointer is to a valid `termios`.
        unsafe { libc::tcsetattr(STDIN_FILENO, libc::TCSANOW, &self.0) };
    }

    pub fn edits_lines(&self) -> bool {
        self.0.c_lflag & libc::ICANON != 0
    }

    pub fn without_line_editing(mut self) -> Self {
        self.0.c_lflag &= !libc::ICANON;
        (self.0.c_cc[libc::VMIN], self.0.c_cc[libc::VTIME]) = (1, 0);
        self
    }
}

/// Does the terminal belong to another job, such as the shell?
pub fn is_in_background() -> bool {
    // SAFETY: these calls take and give only integers.
    let (owner, own) = unsafe { (libc::tcgetpgrp(STDIN_FILENO), libc::getpgrp()) };
    owner > 0 && owner != own
}

/// The system stops a background job that makes this call, until it is brought forward.
pub fn wait_for_foreground() {
    // SAFETY: this call takes only an integer.
    unsafe { libc::tcdrain(STDIN_FILENO) };
}

/// What has happened to the input, as `POLL` flags, after waiting up to this long for something.
fn poll(time: Duration) -> libc::c_short {
    let mut input = libc::pollfd { fd: STDIN_FILENO, events: libc::POLLIN, revents: 0 };
    // SAFETY: the pointer is to one valid `pollfd`, and the count says one.
    unsafe { libc::poll(&mut input, 1, time.as_millis() as libc::c_int) };
    input.revents
}

/// Has anything been typed that nobody has read yet?
pub fn is_waiting() -> bool {
    poll(Duration::ZERO) != 0
}

/// Waits until there is input or the time is up. crossterm's own wait spins for ever on a terminal
/// that has hung up, and overlooks what is left of a long burst of input.
pub fn wait_for_input(time: Duration) -> io::Result<()> {
    if is_waiting() {
        // Setting the same modes again wakes an edge-triggered reader.
        Modes::current().ok_or_else(io::Error::last_os_error)?.apply();
    } else if poll(time) & libc::POLLHUP != 0 {
        return Err(io::ErrorKind::BrokenPipe.into());
    }
    Ok(())
}

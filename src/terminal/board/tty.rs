//! Taking over the terminal, and giving it back on every way out.

use std::cell::Cell;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Once};
use std::time::{Duration, Instant};

use crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{
    self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{execute, queue};

use crate::terminal::is_waiting;
#[cfg(unix)]
use crate::terminal::signals;

/// How long a report of the mouse may still be on its way.
const MOUSE_LAG: Duration = Duration::from_millis(100);

thread_local! {
    /// Is the view open on this thread? A panic on any other leaves it running.
    static HELD: Cell<bool> = const { Cell::new(false) };
}

fn take_over(out: &mut impl io::Write) -> io::Result<()> {
    queue!(out, EnterAlternateScreen, DisableLineWrap, EnableMouseCapture)?;
    // On Windows, crossterm gives a paste as keys.
    #[cfg(unix)]
    queue!(out, event::EnableBracketedPaste)?;
    out.flush()
}

fn give_back(out: &mut impl io::Write) -> io::Result<()> {
    #[cfg(unix)]
    queue!(out, event::DisableBracketedPaste)?;
    let plain = SetAttribute(Attribute::Reset);
    queue!(out, DisableMouseCapture, plain, EnableLineWrap, LeaveAlternateScreen)?;
    out.flush()
}

fn restore() {
    if HELD.replace(false) {
        // A terminal that refuses these has gone away.
        let _ = give_back(&mut io::stdout());
        let _ = terminal::disable_raw_mode();
    }
}

/// The whole window, in raw mode and with the mouse, until this is dropped.
pub struct Tty {
    #[cfg(unix)]
    _showing: signals::Showing,
    retaken: Arc<AtomicBool>,
    last_mouse: Option<Instant>,
}

impl Tty {
    pub fn take() -> io::Result<Self> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            // Unwinding would restore too late: the message would vanish with the screen.
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                restore();
                report(panic);
            }));
        });
        let retaken = Arc::new(AtomicBool::new(false));
        let tty = Self {
            #[cfg(unix)]
            _showing: {
                let (mut leave, mut enter, retaken) = (Vec::new(), Vec::new(), retaken.clone());
                give_back(&mut leave)?;
                take_over(&mut enter)?;
                signals::show(signals::ScreenCodes {
                    leave: String::from_utf8_lossy(&leave).into(),
                    enter: String::from_utf8_lossy(&enter).into(),
                    redraw: Box::new(move || retaken.store(true, Relaxed)),
                })
            },
            retaken,
            last_mouse: None,
        };
        terminal::enable_raw_mode()?;
        HELD.set(true);
        #[cfg(unix)]
        signals::note_modes();
        take_over(&mut io::stdout())?;
        Ok(tty)
    }

    /// Has the view come back from a suspension since this was last asked?
    pub fn was_retaken(&self) -> bool {
        self.retaken.swap(false, Relaxed)
    }

    /// The next event, if one comes within this time.
    pub fn event(&mut self, time: Duration) -> io::Result<Option<Event>> {
        if !event::poll(Duration::ZERO)? {
            #[cfg(unix)]
            crate::terminal::modes::wait_for_input(time)?;
            if !event::poll(if cfg!(unix) { Duration::ZERO } else { time })? {
                return Ok(None);
            }
        }
        let event = event::read()?;
        if matches!(event, Event::Mouse(_)) {
            self.last_mouse = Some(Instant::now());
        }
        // Only Windows reports releases.
        if event.is_key_release() { self.event(time) } else { Ok(Some(event)) }
    }

    /// Gives the terminal back with nothing left over: reports of the mouse would be typed at the
    /// prompt, and keys that crossterm has read would be pressed when the view next opens.
    pub fn close(mut self) -> io::Result<()> {
        execute!(io::stdout(), DisableMouseCapture)?;
        if self.last_mouse.is_some_and(|last| last.elapsed() < MOUSE_LAG) {
            let until = Instant::now() + MOUSE_LAG;
            while let Some(left) = until.checked_duration_since(Instant::now()) {
                self.event(left)?;
            }
        }
        while !is_waiting() && event::poll(Duration::ZERO)? {
            event::read()?;
        }
        Ok(())
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        restore();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    /// The test runs itself again, in a terminal, to panic there.
    #[test]
    fn a_panic_is_reported_on_a_restored_terminal() {
        const INSIDE: &str = "NIMVOX_TEST_PANIC";
        if std::env::var_os(INSIDE).is_some() {
            let _tty = super::Tty::take().unwrap();
            panic!("on purpose");
        }
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["--nocapture", "a_panic_is_reported_on_a_restored_terminal"]);
        command.env(INSIDE, "1");
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut child = pair.slave.spawn_command(command).unwrap();
        drop(pair.slave);
        let mut output = String::new();
        pair.master.try_clone_reader().unwrap().read_to_string(&mut output).unwrap();
        assert!(!child.wait().unwrap().success());
        let (before, after) = output.split_once("\x1b[?1049l").expect("the usual screen");
        assert!(before.contains("\x1b[?1003l"), "the mouse is let go");
        // Only a terminal that is out of raw mode adds the carriage return.
        assert!(after.contains("on purpose\r\n"), "{output:?}");
    }
}

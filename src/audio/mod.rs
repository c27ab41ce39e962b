//! Sound out, on a thread of its own, and sound in from a [`Microphone`].
//!
//! [`Sounds`] decides whether to play at all, and hands notes to that thread, which alone touches
//! a device. The device is opened for each sound and closed after it, so a fault costs one sound,
//! and the next one goes to whichever device is the default by then.

#[cfg(target_os = "linux")]
mod aplay;
#[cfg(target_os = "linux")]
mod arecord;
mod microphone;
#[cfg(any(windows, target_os = "macos"))]
mod native;
#[cfg(any(windows, target_os = "macos"))]
mod native_host;
#[cfg(any(windows, target_os = "macos"))]
mod native_input;
mod playback;
#[cfg(target_os = "linux")]
mod pulse;
mod sounds;
mod source;
mod synth;

pub use microphone::Microphone;
pub use sounds::Sounds;

/// Returns when the sound has ended, or is no longer wanted.
#[cfg(target_os = "linux")]
fn play(playback: &playback::Playback) -> std::io::Result<()> {
    match pulse::Connection::open() {
        Ok(connection) => pulse::play(connection, playback),
        Err(error) if pulse::has_no_server(&error) => aplay::play(playback),
        Err(error) => Err(error),
    }
}

#[cfg(any(windows, target_os = "macos"))]
use native::play;

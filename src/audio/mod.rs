//! Sound out, on a thread of its own, and sound in from a [`Microphone`].
//!
//! [`Sounds`] decides whether to play at all, and hands notes to that thread, which alone touches
//! a device. The device is opened for each sound and closed after it, so a fault costs one sound,
//! and the next one goes to whichever device is the default by then.

#[cfg(target_os = "linux")]
mod alsa;
mod microphone;
#[cfg(not(target_os = "linux"))]
mod native;
mod playback;
#[cfg(target_os = "linux")]
mod pulse;
mod sounds;
mod source;

pub use microphone::Microphone;
#[cfg(not(target_os = "linux"))]
use native::{play, record};
#[cfg(target_os = "linux")]
use pulse::{play, record};
pub use sounds::Sounds;

//! One sound on its way to a device.

use std::io;
use std::time::{Duration, Instant};

use crate::render::Note;
use crate::render::synth::{self, StereoSample};

/// How much longer than its sound a device may take, before it counts as frozen.
const LATENESS: Duration = Duration::from_secs(2);
/// How often a sound that is playing is asked whether it is still wanted.
pub const TICK: Duration = Duration::from_millis(5);

pub struct Playback<'a> {
    notes: &'a [Note],
    deadline: Instant,
    is_wanted: &'a dyn Fn() -> bool,
}

impl<'a> Playback<'a> {
    pub fn new(notes: &'a [Note], is_wanted: &'a dyn Fn() -> bool) -> Self {
        Self { notes, deadline: Instant::now() + synth::duration(notes) + LATENESS, is_wanted }
    }

    pub fn frames(&self, rate: u32) -> impl Iterator<Item = StereoSample> + use<> {
        synth::frames(self.notes.to_vec(), rate)
    }

    /// Asks `has_ended`, which should take about a [`TICK`], until it says yes, the sound is no
    /// longer wanted, or the device has taken too long.
    pub fn wait(&self, mut has_ended: impl FnMut() -> io::Result<bool>) -> io::Result<()> {
        while (self.is_wanted)() && !has_ended()? {
            if Instant::now() > self.deadline {
                return Err(io::ErrorKind::TimedOut.into());
            }
        }
        Ok(())
    }
}

/// As 16-bit samples, with the low byte first.
#[cfg(target_os = "linux")]
pub fn bytes(frames: impl Iterator<Item = StereoSample>) -> Vec<u8> {
    frames.flatten().flat_map(|sample| ((sample * 32767.0) as i16).to_le_bytes()).collect()
}

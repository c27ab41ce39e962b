//! What each way of recording provides.

use std::time::Duration;

use crate::message::listen::MicrophoneFault;

/// The rate that is asked for, where there is a choice.
pub const RATE: u32 = 16_000;

/// One channel of sound from a device.
pub trait Source: Send {
    fn rate(&self) -> u32 {
        RATE
    }

    /// The next samples, from -1 to 1, or none if none come within the time.
    fn read(&mut self, wait: Duration) -> Result<Vec<f32>, MicrophoneFault>;
}

/// From 16-bit samples, with the low byte first.
#[cfg(target_os = "linux")]
pub fn from_bytes(bytes: &[u8]) -> Vec<f32> {
    bytes.as_chunks().0.iter().map(|&pair| f32::from(i16::from_le_bytes(pair)) / 32768.0).collect()
}

//! What each way of recording provides.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use crate::message::listen::MicrophoneFault;

/// The rate that is asked for, where there is a choice.
pub const RATE: u32 = 16_000;

/// A device takes a moment to start.
pub const START_WAIT: Duration = Duration::from_secs(3);

/// One channel of sound from a device.
pub trait Source: Send {
    fn rate(&self) -> u32 {
        RATE
    }

    /// The next samples, from -1 to 1, or none if none come within the time.
    fn read(&mut self, wait: Duration) -> Result<Vec<f32>, MicrophoneFault>;
}

/// A device whose samples another thread hands over. Dropping it closes the device.
pub struct Relayed<Device> {
    pub _device: Device,
    pub rate: u32,
    pub pieces: Receiver<Result<Vec<f32>, MicrophoneFault>>,
}

impl<Device: Send> Source for Relayed<Device> {
    fn rate(&self) -> u32 {
        self.rate
    }

    fn read(&mut self, wait: Duration) -> Result<Vec<f32>, MicrophoneFault> {
        self.pieces.recv_timeout(wait).unwrap_or_else(|error| match error {
            RecvTimeoutError::Timeout => Ok(Vec::new()),
            RecvTimeoutError::Disconnected => Err(MicrophoneFault::Lost),
        })
    }
}

/// From 16-bit samples, with the low byte first.
#[cfg(target_os = "linux")]
pub fn from_bytes(bytes: &[u8]) -> Vec<f32> {
    bytes.as_chunks().0.iter().map(|&pair| f32::from(i16::from_le_bytes(pair)) / 32768.0).collect()
}

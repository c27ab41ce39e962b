//! Recording on Windows and macOS, through the `cpal` crate.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, InputCallbackInfo, Stream};

use super::native_host::host;
use super::source::Source;
use crate::message::listen::MicrophoneFault;

const START_WAIT: Duration = Duration::from_secs(3);
/// Windows' `E_ACCESSDENIED`, which its privacy settings give. `cpal` reports it only as text.
const ACCESS_DENIED: i32 = 0x8007_0005_u32.cast_signed();

fn fault(error: cpal::Error) -> MicrophoneFault {
    match error.kind() {
        _ if error.to_string().contains(&format!("os error {ACCESS_DENIED}")) => {
            MicrophoneFault::Denied
        }
        ErrorKind::PermissionDenied => MicrophoneFault::Denied,
        ErrorKind::HostUnavailable => MicrophoneFault::NoServer,
        _ => MicrophoneFault::Missing,
    }
}

pub struct NativeInput {
    /// Dropping it closes the device.
    _stream: Stream,
    rate: u32,
    pieces: Receiver<Result<Vec<f32>, MicrophoneFault>>,
}

impl NativeInput {
    pub fn start() -> Result<Self, MicrophoneFault> {
        let host = host().ok_or(MicrophoneFault::NoServer)?;
        let device = host.default_input_device().ok_or(MicrophoneFault::Missing)?;
        // Both systems mix in 32-bit floats, at the device's own rate.
        let config = device.default_input_config().map_err(fault)?.config();
        let (channels, rate) = (usize::from(config.channels).max(1), config.sample_rate);
        let (sender, pieces) = mpsc::channel();
        let failed = sender.clone();
        let take = move |samples: &[f32], _: &InputCallbackInfo| {
            let mixed = |frame: &[f32]| frame.iter().sum::<f32>() / channels as f32;
            // Nobody receives once the recording has been dropped.
            let _ = sender.send(Ok(samples.chunks(channels).map(mixed).collect()));
        };
        let fail = move |error: cpal::Error| match error.kind() {
            // The stream goes on after these.
            ErrorKind::DeviceChanged | ErrorKind::Xrun | ErrorKind::RealtimeDenied => {}
            _ => drop(failed.send(Err(MicrophoneFault::Lost))),
        };
        let stream =
            device.build_input_stream(config, take, fail, Some(START_WAIT)).map_err(fault)?;
        stream.play().map_err(fault)?;
        Ok(Self { _stream: stream, rate, pieces })
    }
}

impl Source for NativeInput {
    fn rate(&self) -> u32 {
        self.rate
    }

    fn read(&mut self, wait: Duration) -> Result<Vec<f32>, MicrophoneFault> {
        match self.pieces.recv_timeout(wait) {
            Ok(piece) => piece,
            Err(RecvTimeoutError::Timeout) => Ok(Vec::new()),
            Err(RecvTimeoutError::Disconnected) => Err(MicrophoneFault::Lost),
        }
    }
}

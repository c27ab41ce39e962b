//! Playing and recording on Windows and macOS, through the `cpal` crate.

use std::sync::OnceLock;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::{io, thread};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, InputCallbackInfo, OutputCallbackInfo};

use super::playback::{Playback, TICK};
use super::source::{Relayed, START_WAIT, Source};
use crate::message::listen::MicrophoneFault;

/// `None` if the devices cannot be asked for.
///
/// On Windows, `cpal` 0.18 keeps a COM object that belongs to the first thread to ask for a device.
/// Once that thread has ended, the next request can crash the program. Our threads end after each
/// sound, so one that never ends asks first.
fn host() -> Option<cpal::Host> {
    static HAS_OWNER: OnceLock<bool> = OnceLock::new();
    (!cfg!(windows) || *HAS_OWNER.get_or_init(start_owner)).then(cpal::default_host)
}

fn start_owner() -> bool {
    let (asked, has_asked) = mpsc::channel();
    let own = move || {
        let _ = cpal::default_host().default_output_device();
        // The receiver waits for this.
        let _ = asked.send(());
        loop {
            thread::park();
        }
    };
    thread::Builder::new().name("sound devices".into()).spawn(own).is_ok()
        && has_asked.recv().is_ok()
}

/// Does a stream go on after this error, and on the same device?
fn is_passing(error: &cpal::Error) -> bool {
    matches!(error.kind(), ErrorKind::Xrun | ErrorKind::RealtimeDenied)
}

pub fn play(playback: &Playback) -> io::Result<()> {
    let device =
        host().and_then(|host| host.default_output_device()).ok_or(io::ErrorKind::NotFound)?;
    // Both systems mix in 32-bit floats, at the device's own rate.
    let config = device.default_output_config().map_err(io::Error::other)?.config();
    let channels = usize::from(config.channels).max(1);
    let mut frames = playback.frames(config.sample_rate);
    let (ended, outcome) = mpsc::sync_channel(1);
    let failed = ended.clone();
    let fill = move |samples: &mut [f32], _: &OutputCallbackInfo| {
        samples.fill(0.0);
        for speakers in samples.chunks_mut(channels) {
            match (frames.next(), speakers) {
                (Some(frame), [left, right, ..]) => [*left, *right] = frame,
                (Some([left, right]), only) => only.fill((left + right) / 2.0),
                // Only the first outcome counts, so a full channel is no fault.
                (None, _) => return drop(ended.try_send(Ok(()))),
            }
        }
    };
    let fail = move |error: cpal::Error| {
        if !is_passing(&error) && !matches!(error.kind(), ErrorKind::DeviceChanged) {
            drop(failed.try_send(Err(io::Error::other(error))));
        }
    };
    let stream = device.build_output_stream(config, fill, fail, None).map_err(io::Error::other)?;
    stream.play().map_err(io::Error::other)?;
    playback.wait(|| match outcome.recv_timeout(TICK) {
        Ok(outcome) => outcome.map(|()| true),
        Err(RecvTimeoutError::Timeout) => Ok(false),
        Err(RecvTimeoutError::Disconnected) => Err(io::ErrorKind::BrokenPipe.into()),
    })
}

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

pub fn record() -> Result<Box<dyn Source>, MicrophoneFault> {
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
    // A change of device ends it too, since the next default may be a loop from the speakers.
    let fail = move |error: cpal::Error| {
        if !is_passing(&error) {
            drop(failed.send(Err(MicrophoneFault::Lost)));
        }
    };
    let stream = device.build_input_stream(config, take, fail, Some(START_WAIT)).map_err(fault)?;
    stream.play().map_err(fault)?;
    Ok(Box::new(Relayed { _device: stream, rate, pieces }))
}

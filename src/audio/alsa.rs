//! Playing and recording through ALSA's programs, on a console that has no sound server.

use std::io::{self, Read, Seek, Write};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;

use super::playback::{self, Playback, TICK};
use super::source::{RATE, Relayed, START_WAIT, Source, from_bytes};
use crate::message::listen::MicrophoneFault;
use crate::speech::child::spawn_owned;

const PLAYING_RATE: u32 = 48_000;
/// 20 milliseconds.
const PIECE_BYTES: usize = 2 * RATE as usize / 50;
/// How many pieces may wait while an utterance is being recognised.
const MOST_WAITING: usize = 500;

fn command(program: &str, channels: u32, rate: u32) -> Command {
    let mut command = Command::new(program);
    command.args(["--quiet", "--nonblock", "--file-type=raw", "--format=S16_LE"]);
    command.args([format!("--channels={channels}"), format!("--rate={rate}")]);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

pub fn play(playback: &Playback) -> io::Result<()> {
    // Writing to a pipe could wait for ever on a program that is stuck.
    let mut samples = tempfile::tempfile()?;
    samples.write_all(&playback::bytes(playback.frames(PLAYING_RATE)))?;
    samples.rewind()?;
    let mut child = spawn_owned(command("aplay", 2, PLAYING_RATE).stdin(samples))?;
    playback.wait(|| {
        thread::sleep(TICK);
        match child.try_wait()? {
            Some(status) if !status.success() => Err(io::Error::other(status.to_string())),
            status => Ok(status.is_some()),
        }
    })
}

pub fn record() -> Result<Box<dyn Source>, MicrophoneFault> {
    let mut command = command("arecord", 1, RATE);
    // Control C is for nimvox alone. If nimvox dies, the closed pipe ends the program.
    command.arg("--period-time=20000").process_group(0).stdout(Stdio::piped());
    let mut child = spawn_owned(&mut command).map_err(|_| MicrophoneFault::NoRecorder)?;
    let mut output = child.stdout.take().ok_or(MicrophoneFault::NoRecorder)?;
    let (sender, pieces) = mpsc::sync_channel(MOST_WAITING);
    let pass_on = move || {
        let mut bytes = [0; PIECE_BYTES];
        while output.read_exact(&mut bytes).is_ok() && sender.send(Ok(from_bytes(&bytes))).is_ok() {
        }
    };
    thread::Builder::new().spawn(pass_on).map_err(|_| MicrophoneFault::NoRecorder)?;
    // Only sound shows that there is a device.
    pieces.recv_timeout(START_WAIT).map_err(|_| MicrophoneFault::Missing)??;
    Ok(Box::new(Relayed { _device: child, rate: RATE, pieces }))
}

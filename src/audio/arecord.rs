//! Recording through ALSA's `arecord` program, on a console that has no sound server.

use std::io::Read;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use super::source::{RATE, Source, from_bytes};
use crate::message::listen::MicrophoneFault;

/// 20 milliseconds.
const PIECE_BYTES: usize = 2 * RATE as usize / 50;
/// How many pieces may wait while an utterance is being recognised.
const MOST_WAITING: usize = 500;
/// The program takes a moment to find its device.
const START_WAIT: Duration = Duration::from_secs(3);

pub struct Arecord {
    child: Child,
    pieces: Receiver<Vec<f32>>,
}

impl Arecord {
    pub fn start() -> Result<Self, MicrophoneFault> {
        let mut child = Command::new("arecord")
            .args(["--quiet", "--nonblock", "--file-type=raw", "--format=S16_LE", "--channels=1"])
            .args([&format!("--rate={RATE}"), "--period-time=20000"])
            // Control C is for nimvox alone. If nimvox dies, the closed pipe ends the program.
            .process_group(0)
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map_err(|_| MicrophoneFault::NoRecorder)?;
        let (output, (sender, pieces)) = (child.stdout.take(), mpsc::sync_channel(MOST_WAITING));
        let recording = Self { child, pieces };
        let mut output = output.ok_or(MicrophoneFault::NoRecorder)?;
        let pass_on = move || {
            let mut bytes = [0; PIECE_BYTES];
            while output.read_exact(&mut bytes).is_ok() && sender.send(from_bytes(&bytes)).is_ok() {
            }
        };
        thread::Builder::new().spawn(pass_on).map_err(|_| MicrophoneFault::NoRecorder)?;
        // Only sound shows that there is a device.
        recording.pieces.recv_timeout(START_WAIT).map_err(|_| MicrophoneFault::Missing)?;
        Ok(recording)
    }
}

impl Source for Arecord {
    fn read(&mut self, wait: Duration) -> Result<Vec<f32>, MicrophoneFault> {
        match self.pieces.recv_timeout(wait) {
            Err(mpsc::RecvTimeoutError::Disconnected) => Err(MicrophoneFault::Lost),
            piece => Ok(piece.unwrap_or_default()),
        }
    }
}

impl Drop for Arecord {
    fn drop(&mut self) {
        // Either fails only if the program has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

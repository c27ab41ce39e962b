//! A private PulseAudio server, whose speaker is recorded, and whose microphone is played into.
//!
//! Needs the Debian packages pulseaudio and pulseaudio-utils.

use std::io::Read;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::daemon::wait_for;

const RATE: usize = 48_000;
/// Fewer samples near zero than this, in a row, are part of a wave.
const GAP: usize = RATE / 100;

/// A note, as it was recorded.
#[derive(Clone, Copy, Debug)]
pub struct Heard {
    pub hertz: f64,
    /// From -1, for the left speaker alone, to 1.
    pub balance: f64,
}

fn frames(bytes: &[u8]) -> Vec<[f64; 2]> {
    let sample = |low, high| f64::from(i16::from_le_bytes([low, high]));
    bytes.as_chunks().0.iter().map(|&[a, b, c, d]| [sample(a, b), sample(c, d)]).collect()
}

fn is_loud(frame: &[f64; 2]) -> bool {
    (frame[0] + frame[1]).abs() > 300.0
}

/// The notes that have ended, in 16-bit stereo samples.
pub fn notes(bytes: &[u8]) -> Vec<Heard> {
    let frames = frames(bytes);
    let loud = (0..frames.len()).filter(|&at| is_loud(&frames[at]));
    let loud: Vec<_> = loud.chain([frames.len()]).collect();
    let mut runs: Vec<_> = loud.chunk_by(|a, b| b - a < GAP).collect();
    runs.pop();
    let measure = |run: &[usize]| {
        let note = &frames[run[0]..run[run.len() - 1]];
        let rises = (1..note.len()).filter(|&at| note[at - 1][0] < 0.0 && note[at][0] >= 0.0);
        let rises: Vec<_> = rises.collect();
        let hertz =
            ((rises.len().checked_sub(1)?) * RATE) as f64 / (rises.last()? - rises[0]) as f64;
        let [left, right] = [0, 1].map(|side| note.iter().map(|f| f[side].abs()).sum::<f64>());
        Some(Heard { hertz, balance: (right - left) / (right + left) })
    };
    runs.into_iter().filter_map(measure).collect()
}

#[derive(Default)]
struct Recording {
    bytes: Vec<u8>,
    first_sound: Option<Instant>,
}

pub struct Server {
    folder: TempDir,
    /// The server, its recorder, and whatever is playing into the microphone.
    children: Vec<Child>,
    recording: Arc<Mutex<Recording>>,
}

impl Server {
    pub fn start() -> Self {
        let mut server = Self::prepare();
        server.launch();
        server
    }

    /// An address at which nothing listens yet.
    pub fn prepare() -> Self {
        Self { folder: TempDir::new().unwrap(), children: Vec::new(), recording: Arc::default() }
    }

    /// The value for `PULSE_SERVER`.
    pub fn address(&self) -> String {
        format!("unix:{}/socket", self.folder.path().display())
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env_clear().env("PATH", "/usr/bin").env("PULSE_SERVER", self.address());
        command.env("HOME", self.folder.path()).env("XDG_RUNTIME_DIR", self.folder.path());
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
        command
    }

    pub fn launch(&mut self) {
        let socket = self.folder.path().join("socket");
        let mut server = self.command("pulseaudio");
        server.args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"]);
        server.args(["-L", "module-null-sink sink_name=speaker rate=48000 norewinds=1", "-L"]);
        server.arg(format!("module-native-protocol-unix socket={}", socket.display()));
        self.children.push(server.spawn().unwrap());
        wait_for("the sound server", || UnixStream::connect(&socket).is_ok());

        let mut recorder = self.command("parec");
        recorder.args(["-d", "speaker.monitor", "--latency-msec=10", "--rate=48000"]);
        self.children.push(recorder.args(["--format=s16le", "--channels=2"]).spawn().unwrap());
        let mut samples = self.children[1].stdout.take().unwrap();
        self.recording = Arc::default();
        let recording = self.recording.clone();
        std::thread::spawn(move || {
            let mut buffer = [0; 256];
            while samples.read_exact(&mut buffer).is_ok() {
                let mut recording = recording.lock().unwrap();
                recording.bytes.extend(buffer);
                if frames(&buffer).iter().any(is_loud) {
                    recording.first_sound.get_or_insert_with(Instant::now);
                }
            }
        });
        wait_for("the recording", || !self.recording.lock().unwrap().bytes.is_empty());
    }

    pub fn control(&self, arguments: &[&str]) -> String {
        let output = self.command("pactl").args(arguments).output().unwrap();
        assert!(output.status.success(), "pactl {arguments:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// Makes the default source one that hears only [`Self::speak`].
    pub fn add_microphone(&self) {
        self.control(&["load-module", "module-null-sink", "sink_name=mic", "norewinds=1"]);
        self.control(&["set-default-sink", "speaker"]);
        self.control(&["set-default-source", "mic.monitor"]);
        // The server has just moved our recorder, its first, along with the default.
        self.control(&["move-source-output", "0", "speaker.monitor"]);
    }

    pub fn unplug_microphone(&self) {
        let modules = self.control(&["list", "short", "modules"]);
        let module = modules.lines().find(|line| line.contains("sink_name=mic")).unwrap();
        self.control(&["unload-module", module.split('\t').next().unwrap()]);
    }

    /// From now on the microphone hears the speaker too, as it does in a room.
    pub fn add_echo(&self) {
        let ends = ["source=speaker.monitor", "sink=mic", "latency_msec=30"];
        self.control(&[&["load-module", "module-loopback"], &ends[..]].concat());
    }

    /// Starts to play a file into the microphone.
    pub fn start_speaking(&mut self, file: &Path) {
        let mut player = self.command("paplay");
        self.children
            .push(player.args(["-d", "mic", "--latency-msec=100"]).arg(file).spawn().unwrap());
    }

    /// Plays a file into the microphone, to its end.
    pub fn speak(&mut self, file: &Path) {
        self.start_speaking(file);
        assert!(self.children.pop().unwrap().wait().unwrap().success());
    }

    pub fn is_microphone_open(&self) -> bool {
        self.control(&["list", "source-outputs"]).contains("Spoken commands")
    }

    pub fn signal(&self, signal: i32) {
        // SAFETY: this only signals a child of ours that has not been waited for.
        unsafe { libc::kill(self.children[0].id() as i32, signal) };
    }

    pub fn kill(&mut self) {
        for mut child in self.children.drain(..) {
            child.kill().unwrap();
            child.wait().unwrap();
        }
    }

    /// Waits for a sound to begin, and says when it did.
    pub fn first_sound(&self) -> Instant {
        let first = || self.recording.lock().unwrap().first_sound;
        wait_for("a sound", || first().is_some());
        first().unwrap()
    }

    /// Waits for this many notes and a moment more, and takes all that were heard.
    #[track_caller]
    pub fn take(&self, count: usize) -> Vec<Heard> {
        let copy = || self.recording.lock().unwrap().bytes.clone();
        wait_for("the notes", || notes(&copy()).len() >= count);
        std::thread::sleep(Duration::from_millis(400));
        let recording = std::mem::take(&mut *self.recording.lock().unwrap());
        notes(&recording.bytes)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

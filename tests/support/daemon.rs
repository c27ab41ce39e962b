//! A private speech-dispatcher, with espeak-ng, that writes its audio to a file.
//!
//! Needs the Debian packages speech-dispatcher, speech-dispatcher-espeak-ng and espeak-ng.

#![allow(dead_code, reason = "each test crate that includes this uses a part")]

use std::ffi::OsString;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use tempfile::TempDir;

/// A daemon started on demand refuses any other place.
const SOCKET: &str = "speech-dispatcher/speechd.sock";
const SAMPLES_A_SECOND: f64 = 22_050.0;

/// Waits for `condition`, and fails the test if it never holds.
#[track_caller]
pub fn wait_for(what: &str, mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !condition() {
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(10));
    }
}

/// A home folder for speech, and the daemon that runs in it until this is dropped.
///
/// Everything is in speech-dispatcher's usual places under that home, so a daemon that the program
/// starts for itself is just as private, and is watched and ended in the same way.
pub struct Daemon {
    home: PathBuf,
    child: Option<Child>,
    owned: Option<TempDir>,
}

impl Daemon {
    /// A running daemon in a new home.
    pub fn start() -> Self {
        let mut daemon = Self::prepare();
        daemon.launch();
        daemon
    }

    /// A new home with no daemon yet.
    pub fn prepare() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut daemon = Self::at(folder.path());
        daemon.owned = Some(folder);
        for folder in ["audio", "bin", "config/speech-dispatcher", "speech-dispatcher"] {
            fs::create_dir_all(daemon.path(folder)).unwrap();
        }
        let settings = r#"LogLevel 5
AudioOutputMethod "alsa"
AudioALSADevice "default"
AddModule "espeak-ng" "sd_espeak-ng" "/etc/speech-dispatcher/modules/espeak-ng.conf"
"#;
        fs::write(daemon.path("config/speech-dispatcher/speechd.conf"), settings).unwrap();
        let file = daemon.path("audio/out");
        daemon.set_device(&format!("type file; slave.pcm null; file {file:?}; truncate false"));
        daemon
    }

    /// The home that another process has prepared.
    pub fn at(home: &Path) -> Self {
        Self { home: home.to_owned(), child: None, owned: None }
    }

    pub fn home(&self) -> &Path {
        &self.home
    }

    /// The variables that send a program's speech here, for `Command::envs`.
    pub fn env(&self) -> Vec<(&'static str, OsString)> {
        let prefixed = |prefix: &str, name| format!("{prefix}:{}", self.path(name).display());
        vec![
            ("HOME", self.home.clone().into()),
            ("XDG_RUNTIME_DIR", self.home.clone().into()),
            ("XDG_CONFIG_HOME", self.path("config").into()),
            ("XDG_CACHE_HOME", self.path("cache").into()),
            ("SPEECHD_ADDRESS", prefixed("unix_socket", SOCKET).into()),
            // espeak-ng tries PulseAudio before ALSA, and must not find the real one.
            ("PULSE_SERVER", prefixed("unix", "no-pulse").into()),
        ]
    }

    /// A value for `PATH` that holds only these programs.
    pub fn path_with_only(&self, programs: &[&str]) -> PathBuf {
        for program in programs {
            let link = self.path("bin").join(program);
            std::os::unix::fs::symlink(installed(program), link).unwrap();
        }
        self.path("bin")
    }

    /// Changes the settings of whatever starts next.
    pub fn configure(&self, change: impl FnOnce(String) -> String) {
        let path = self.path("config/speech-dispatcher/speechd.conf");
        fs::write(&path, change(fs::read_to_string(&path).unwrap())).unwrap();
    }

    /// Takes the audio device away from whatever starts next.
    pub fn remove_audio(&self) {
        self.set_device(r#"type plug; slave.pcm "missing""#);
    }

    /// Makes whatever starts next hang on its audio device: a pipe that nobody reads.
    pub fn jam_audio(&self) {
        let pipe = self.path("jam");
        let made = Command::new("mkfifo").arg(&pipe).status();
        assert!(made.unwrap().success());
        self.set_device(&format!("type file; slave.pcm null; file {pipe:?}"));
    }

    /// Starts the daemon, and waits until it listens.
    pub fn launch(&mut self) {
        let child = Command::new(installed("speech-dispatcher"))
            .args(["--run-single", "--timeout", "60"])
            .args(["--communication-method", "unix_socket", "--socket-path"])
            .arg(self.path(SOCKET))
            .envs(self.env())
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
        self.child = Some(child.unwrap());
        wait_for("the daemon", || UnixStream::connect(self.path(SOCKET)).is_ok());
    }

    /// A daemon with no client ends after a minute. This is a client that says nothing.
    pub fn keep_awake(&self) -> UnixStream {
        UnixStream::connect(self.path(SOCKET)).unwrap()
    }

    pub fn freeze(&self) {
        assert!(self.signal("STOP"));
    }

    pub fn thaw(&self) {
        assert!(self.signal("CONT"));
    }

    pub fn kill(&mut self) {
        if let Some(mut child) = self.child.take() {
            let _ = child.kill();
            let _ = child.wait();
        } else {
            self.signal("KILL");
        }
        let _ = fs::remove_file(self.pid_file());
    }

    pub fn log(&self) -> String {
        let log = fs::read(self.path("speech-dispatcher/log/speech-dispatcher.log"));
        String::from_utf8_lossy(&log.unwrap_or_default()).into_owned()
    }

    /// Every text that the daemon has received, in order, but for blank sound checks.
    pub fn messages(&self) -> Vec<String> {
        let message = |line: &str| {
            let (_, rest) = line.split_once("Queueing message |")?;
            let (text, _) = rest.rsplit_once("| with priority")?;
            (!text.trim().is_empty()).then(|| text.to_owned())
        };
        self.log().lines().filter_map(message).collect()
    }

    /// Waits for a message that contains `text`.
    #[track_caller]
    pub fn wait_for_message(&self, text: &str) {
        wait_for(text, || self.messages().iter().any(|said| said.contains(text)));
    }

    /// The audio so far. The daemon writes an utterance only when it ends or is stopped.
    pub fn samples(&self) -> Vec<i16> {
        let read = |file| fs::read(file).unwrap();
        let bytes: Vec<u8> = self.audio_files().into_iter().flat_map(read).collect();
        let (samples, _) = bytes.as_chunks();
        samples.iter().copied().map(i16::from_le_bytes).collect()
    }

    pub fn audio_seconds(&self) -> f64 {
        let length = |file| fs::metadata(file).unwrap().len();
        let bytes: u64 = self.audio_files().into_iter().map(length).sum();
        bytes as f64 / 2.0 / SAMPLES_A_SECOND
    }

    /// Whether the audio holds speech rather than silence.
    pub fn is_audible(&self) -> bool {
        let loud = |sample: &&i16| sample.unsigned_abs() > 1000;
        self.samples().iter().filter(loud).count() > 500
    }

    fn path(&self, name: &str) -> PathBuf {
        self.home.join(name)
    }

    /// ALSA starts a new, numbered file each time the device is opened.
    fn audio_files(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.path("audio")).unwrap();
        let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        files.sort();
        files
    }

    fn pid_file(&self) -> PathBuf {
        self.path("speech-dispatcher/pid/speech-dispatcher.pid")
    }

    fn set_device(&self, definition: &str) {
        let settings = format!("pcm.!default {{ {definition} }}\n");
        fs::write(self.path(".asoundrc"), settings).unwrap();
    }

    fn signal(&self, name: &str) -> bool {
        let pid = fs::read_to_string(self.pid_file()).ok();
        pid.and_then(|pid| pid.trim().parse().ok()).is_some_and(|pid| signal(pid, name))
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Sends the signal of this name, and returns whether the process was there.
pub fn signal(pid: u32, name: &str) -> bool {
    Command::new("/bin/sh")
        .args(["-c", &format!("kill -{name} {pid}")])
        .stderr(Stdio::null())
        .status()
        .is_ok_and(|status| status.success())
}

pub fn installed(program: &str) -> PathBuf {
    env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .map(|folder| folder.join(program))
        .find(|path| path.is_file())
        .unwrap_or_else(|| panic!("{program} is not installed"))
}

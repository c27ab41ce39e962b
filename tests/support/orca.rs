//! Orca on a private desktop, reading the program in a terminal window, or the page in Chromium.

use std::ffi::OsString;
use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::support::daemon::Daemon;
use crate::support::{Home, PROGRAM};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(90);
const TITLE: &str = "Game";
const CHROMIUM_FLAGS: [&str; 10] = [
    "--force-renderer-accessibility",
    "--enable-speech-dispatcher",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--password-store=basic",
    // There is then no warning about the other flags for Orca to read.
    "--test-type",
];

pub struct Orca {
    /// Each leads a process group, which holds whatever it has started.
    children: Vec<Child>,
    env: Vec<(&'static str, OsString)>,
    /// Orca's own, apart from the one that the program would speak through.
    daemon: Daemon,
    /// How many utterances `expect` has gone past.
    heard: usize,
}

impl Orca {
    /// Starts the desktop and Orca, with no window yet.
    fn alone() -> Self {
        let daemon = Daemon::start();
        let mut env = daemon.env();
        env.push(("PATH", std::env::var_os("PATH").unwrap()));
        env.extend([("LANG", "C.UTF-8".into()), ("GSETTINGS_BACKEND", "memory".into())]);
        let mut orca = Self { children: Vec::new(), env, daemon, heard: 0 };

        let display =
            ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1024x768x24"];
        let display = orca.serve("Xvfb", &display);
        orca.env.push(("DISPLAY", format!(":{display}").into()));
        let address = format!("--address=unix:path={}/bus", orca.daemon.home().display());
        let bus =
            orca.serve("dbus-daemon", &["--session", "--nofork", "--print-address", &address]);
        orca.env.push(("DBUS_SESSION_BUS_ADDRESS", bus.into()));

        // Orca would keep its log in a buffer.
        let settings = orca.daemon.home().join(".local/share/orca");
        fs::create_dir_all(&settings).unwrap();
        let unbuffer = "import orca.debug\norca.debug.debugFile.reconfigure(line_buffering=True)\n";
        fs::write(settings.join("orca-customizations.py"), unbuffer).unwrap();
        orca.spawn(orca.command("orca").arg("--debug-file").arg(orca.daemon.home().join("log")));
        orca.expect("Screen reader on");
        orca.wait("Orca to listen", |orca| orca.log().contains("Starting registry"));
        orca
    }

    /// Starts the desktop, Orca and the program, and waits until Orca is reading the window.
    pub fn start(home: &Home, speech: &Daemon) -> Self {
        let mut orca = Self::alone();
        let mut terminal = orca.command("xfce4-terminal");
        terminal.args(["--disable-server", "--geometry=80x24", "--title", TITLE, "-x", "env"]);
        for (name, value) in speech.env().into_iter().chain([("NIMVOX_HOME", home.path().into())]) {
            terminal.arg(format!("{name}={}", value.display()));
        }
        orca.spawn(terminal.args([PROGRAM, "--seed", "1"]));
        // There is no window manager to give the window the keyboard. Orca may miss the greeting,
        // so blank lines are entered until it reads a prompt.
        orca.wait("the prompt", |orca| {
            let focus = [
                "search",
                "--onlyvisible",
                "--name",
                TITLE,
                "windowfocus",
                "key",
                "--window",
                "0",
                "Return",
            ];
            orca.command("xdotool").args(focus).status().unwrap();
            sleep(Duration::from_millis(500));
            orca.said().iter().any(|said| said.ends_with("nim:"))
        });
        orca
    }

    /// Starts the desktop, Orca and Chromium, and gives the keyboard to the window with this title.
    pub fn browse(address: &str, title: &str, speech: &Daemon) -> Self {
        let mut orca = Self::alone();
        let mut chromium = orca.command("chromium");
        chromium.envs(speech.env()).env("ACCESSIBILITY_ENABLED", "1").args(CHROMIUM_FLAGS);
        // SAFETY: this only reads the user's number.
        if unsafe { libc::geteuid() } == 0 {
            chromium.arg("--no-sandbox");
        }
        orca.spawn(chromium.arg(address));
        orca.wait("the window", |orca| {
            let focus = ["search", "--onlyvisible", "--name", title, "windowfocus"];
            orca.command("xdotool").args(focus).status().unwrap().success()
        });
        orca
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(self.env.clone()).current_dir(self.daemon.home());
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        command
    }

    fn spawn(&mut self, command: &mut Command) {
        let child = command.process_group(0).spawn();
        self.children.push(child.unwrap_or_else(|error| panic!("{command:?}: {error}")));
    }

    /// Starts a server, and gives the address that it prints when it is ready.
    fn serve(&mut self, program: &str, arguments: &[&str]) -> String {
        self.spawn(self.command(program).args(arguments).stdout(Stdio::piped()));
        let output = self.children.last_mut().unwrap().stdout.as_mut().unwrap();
        BufReader::new(output).lines().next().expect(program).unwrap()
    }

    fn log(&self) -> String {
        let log = fs::read(self.daemon.home().join("log")).unwrap_or_default();
        String::from_utf8_lossy(&log).into_owned()
    }

    /// Each utterance so far, in single spaces.
    pub fn said(&self) -> Vec<String> {
        let utterance = |entry: &str| {
            let end = ["'{", "' {", "'[{"].iter().filter_map(|end| entry.find(end)).min()?;
            Some(entry[..end].split_whitespace().collect::<Vec<_>>().join(" "))
        };
        self.log().split("SPEECH OUTPUT: '").skip(1).filter_map(utterance).collect()
    }

    #[track_caller]
    fn wait(&mut self, what: &str, done: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !done(self) {
            let is_running = |child: &mut Child| child.try_wait().unwrap().is_none();
            let is_well = self.children.iter_mut().all(is_running) && Instant::now() < deadline;
            assert!(is_well, "waited for {what:?}; Orca said {:#?}", self.said());
            sleep(Duration::from_millis(50));
        }
    }

    /// Waits for the next utterance that holds `text`, and gives it.
    #[track_caller]
    pub fn expect(&mut self, text: &str) -> String {
        let find = |orca: &Self| {
            orca.said()
                .into_iter()
                .enumerate()
                .skip(orca.heard)
                .find(|(_, said)| said.contains(text))
        };
        self.wait(text, |orca| find(orca).is_some());
        let (index, said) = find(self).unwrap();
        self.heard = index + 1;
        said
    }

    /// Waits until Orca has dealt with all that has happened.
    pub fn rest(&mut self) {
        let length = |orca: &Self| fs::metadata(orca.daemon.home().join("log")).unwrap().len();
        self.wait("Orca to rest", |orca| {
            let before = length(orca);
            sleep(Duration::from_millis(200));
            length(orca) == before
        });
    }

    /// Presses a key by its X name, once Orca has dealt with the last one. What Orca makes of a
    /// change on the screen depends on the last key that it has seen.
    pub fn press(&mut self, key: &str) {
        self.rest();
        assert!(self.command("xdotool").args(["key", key]).status().unwrap().success());
    }

    /// Enters a line again and again until it has its effect, for a page that may still be loading.
    #[track_caller]
    pub fn insist(&mut self, line: &str, done: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !done(self) {
            assert!(Instant::now() < deadline, "entered {line:?}; Orca said {:#?}", self.said());
            self.enter(line);
            let again = Instant::now() + Duration::from_secs(5);
            self.wait(line, |orca| done(orca) || Instant::now() > again);
        }
    }

    pub fn enter(&mut self, line: &str) {
        assert!(self.command("xdotool").args(["type", line]).status().unwrap().success());
        self.press("Return");
    }
}

impl Drop for Orca {
    fn drop(&mut self) {
        for child in self.children.iter_mut().rev() {
            // The servers have sockets to tidy away.
            let is_server = child.stdout.is_some();
            let signal = if is_server { libc::SIGTERM } else { libc::SIGKILL };
            // SAFETY: this only signals the process group that we made for this child.
            unsafe { libc::kill(-(child.id() as i32), signal) };
            let _ = child.wait();
        }
    }
}

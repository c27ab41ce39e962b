//! Where speech-dispatcher listens, and how to start it there.

use std::env;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};

/// The path of a Unix socket.
pub(in crate::speech) struct Address(pub PathBuf);

impl Address {
    /// The address that speech-dispatcher's own clients would use, unless that is a network's.
    pub(super) fn from_environment() -> Option<Self> {
        let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
        let runtime_folder = variable("XDG_RUNTIME_DIR")
            .or_else(|| variable("XDG_CACHE_HOME"))
            .map(PathBuf::from)
            .or_else(|| Some(env::home_dir()?.join(".cache")));
        let setting = variable("SPEECHD_ADDRESS").unwrap_or_else(|| "unix_socket".into());
        Self::parse(setting.to_str()?, runtime_folder)
    }

    /// Reads `unix_socket[:PATH]`.
    fn parse(setting: &str, runtime_folder: Option<PathBuf>) -> Option<Self> {
        match setting.strip_prefix("unix_socket")? {
            "" | ":" => Some(Self(runtime_folder?.join("speech-dispatcher/speechd.sock"))),
            rest => Some(Self(rest.strip_prefix(':')?.into())),
        }
    }

    /// Asks for a daemon at this address, and returns whether one was started. It is shared with
    /// other programs, and leaves by itself once it has no clients.
    pub(super) fn start_daemon(&self) -> bool {
        let program = env::var_os("SPEECHD_CMD").filter(|program| !program.is_empty());
        Command::new(program.unwrap_or_else(|| "speech-dispatcher".into()))
            // Unlike a plain start, `--spawn` respects the user's `DisableAutoSpawn`.
            .args(["--spawn", "--communication-method", "unix_socket", "--socket-path"])
            .arg(&self.0)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .status()
            .is_ok_and(|status| status.success())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_unix_socket_is_an_address() {
        let path = |setting| Address::parse(setting, Some("/run".into())).map(|address| address.0);
        assert_eq!(path("unix_socket"), Some("/run/speech-dispatcher/speechd.sock".into()));
        assert_eq!(path("unix_socket:/a:b"), Some("/a:b".into()));
        assert_eq!(
            ["inet_socket", "inet_socket:host:1", "unix_sockets"].map(path),
            [None, None, None]
        );
    }
}

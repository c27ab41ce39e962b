//! Finds out whether speaking unasked would be unwelcome.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(windows)]
mod windows;

use std::env;
use std::ffi::OsString;

use super::State;
#[cfg(windows)]
pub(super) use windows::{flag_is_set, screen_reader};

#[cfg(not(windows))]
fn flag_is_set() -> bool {
    false
}

/// Why `auto` should stay silent at this prompt, if it should.
pub(super) fn reason_for_silence() -> Option<State> {
    if in_ssh_session() {
        return Some(State::Remote);
    }
    let found = screen_reader().map(|name| State::ScreenReader(name.to_owned()));
    found.or_else(|| flag_is_set().then_some(State::ScreenReaderGuessed))
}

/// Is a screen reader running where the player sits?
pub fn has_screen_reader() -> bool {
    matches!(reason_for_silence(), Some(State::ScreenReader(_) | State::ScreenReaderGuessed))
}

/// If so, any sound would play on the far machine.
pub fn in_ssh_session() -> bool {
    is_remote(|name| env::var_os(name))
}

fn is_remote(variable: impl Fn(&str) -> Option<OsString>) -> bool {
    ["SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY"]
        .into_iter()
        .filter_map(variable)
        .any(|value| !value.is_empty())
}

#[cfg(target_os = "linux")]
pub(super) fn screen_reader() -> Option<&'static str> {
    linux::screen_reader(std::path::Path::new("/"))
}

#[cfg(target_os = "macos")]
pub(super) fn screen_reader() -> Option<&'static str> {
    let search = std::process::Command::new("/usr/bin/pgrep").args(["-x", "VoiceOver"]).output();
    search.ok()?.status.success().then_some("VoiceOver")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_ssh_session_is_remote() {
        let with = |set: &str, value: &str| is_remote(|name| (name == set).then(|| value.into()));
        assert!(with("SSH_TTY", "/dev/pts/3"));
        assert!(with("SSH_CONNECTION", "192.0.2.1 50000 192.0.2.2 22"));
        assert!(!with("SSH_CONNECTION", ""));
        assert!(!with("SSH_AUTH_SOCK", "/run/agent"));
    }
}

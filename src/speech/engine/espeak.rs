//! The `espeak-ng` program, run once an utterance with the text on its standard input.

#![allow(unsafe_code, reason = "a platform call")]

use std::fs::File;
use std::io::{self, Seek, Write};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use super::{
    Engine, EngineError, UtteranceEvent, UtteranceNumber, names_voice, scale_rate, scale_volume,
};
use crate::speech::child::{OwnedChild, spawn_owned};
use crate::speech::{EngineKind, ListedVoice, Voice};

#[derive(Default)]
pub(super) struct Espeak {
    name: Option<String>,
    levels: Vec<String>,
    /// The number of the latest utterance.
    utterance_number: UtteranceNumber,
    /// The process, and the file that takes its standard error.
    running: Option<(OwnedChild, File)>,
    events: Vec<UtteranceEvent>,
}

impl Espeak {
    pub fn find() -> Option<Self> {
        let status = command().arg("--version").status().ok()?;
        status.success().then(Self::default)
    }

    fn start(&self, text: &str) -> io::Result<(OwnedChild, File)> {
        let (mut command, errors) = (command(), tempfile::tempfile()?);
        command.args(["--stdin", "-b", "1"]).args(&self.levels);
        command.args(self.name.iter().flat_map(|name| ["-v", name]));
        let mut child = spawn_owned(command.stdin(Stdio::piped()).stderr(errors.try_clone()?))?;
        writeln!(child.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?, "{text}")?;
        Ok((child, errors))
    }
}

impl Engine for Espeak {
    fn kind(&self) -> EngineKind {
        EngineKind::Espeak
    }

    fn voices(&mut self) -> Result<Vec<ListedVoice>, EngineError> {
        Ok(listing()?.into_iter().map(|(voice, _)| voice).collect())
    }

    fn use_default_voice(&mut self) -> Result<(), EngineError> {
        self.name = None;
        Ok(())
    }

    fn use_english(&mut self) -> Result<(), EngineError> {
        self.name = Some("en".into());
        Ok(())
    }

    fn use_voice(&mut self, name: &str) -> Result<bool, EngineError> {
        let (voice, variant) = name.split_at(name.find('+').unwrap_or(name.len()));
        let listed = listing()?.into_iter().find_map(|(listed, file)| {
            (names_voice(voice, &listed.name) || names_voice(voice, &file)).then_some(file)
        });
        // espeak-ng would open any other path as a voice file.
        let unlisted = if listed.is_some() { variant } else { name };
        if !name.starts_with(char::is_alphanumeric) || unlisted.contains(['/', '\0']) {
            return Ok(false);
        }
        let name = listed.unwrap_or_else(|| voice.replace('_', "-")) + variant;
        let trial = command().args(["-q", "-v", &name, ""]).status();
        let known = trial.map_err(|_| EngineError::Died)?.success();
        self.name = known.then_some(name);
        Ok(known)
    }

    fn set_levels(&mut self, voice: &Voice) -> Result<(), EngineError> {
        let words_a_minute = scale_rate(voice.rate, 80.0, 175.0, 450.0);
        let amplitude = voice.volume.map(|volume| scale_volume(volume, 0.0, 100.0));
        self.levels = vec![format!("-s{words_a_minute:.0}")];
        self.levels.extend(amplitude.map(|amplitude| format!("-a{amplitude:.0}")));
        Ok(())
    }

    fn speak(&mut self, text: &str) -> Result<UtteranceNumber, EngineError> {
        self.running = Some(self.start(text).map_err(|_| EngineError::Died)?);
        self.utterance_number += 1;
        self.events.push(UtteranceEvent::Began(self.utterance_number));
        Ok(self.utterance_number)
    }

    fn stop(&mut self) -> Result<(), EngineError> {
        if self.running.take().is_some() {
            self.events.push(UtteranceEvent::Ended(self.utterance_number));
        }
        Ok(())
    }

    fn events(&mut self) -> Result<Vec<UtteranceEvent>, EngineError> {
        if let Some((child, errors)) = &mut self.running
            && let Some(status) = child.try_wait().map_err(|_| EngineError::Died)?
        {
            if reports_no_audio(errors) {
                return Err(EngineError::NoAudio);
            } else if !status.success() {
                return Err(EngineError::Died);
            }
            self.stop()?;
        }
        Ok(std::mem::take(&mut self.events))
    }

    /// Without audio espeak-ng ends early, so one that is overdue has hung.
    fn diagnose(&mut self) -> EngineError {
        EngineError::Frozen
    }
}

/// What `espeak-ng --voices` lists: each voice, with its file.
fn listing() -> Result<Vec<(ListedVoice, String)>, EngineError> {
    let output = command().arg("--voices").stdout(Stdio::piped()).output();
    let table = output.map_err(|_| EngineError::Died)?.stdout;
    let row = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [_, language, _, name, file, ..] => {
            let name = name.replace('_', " ").trim().into();
            Some((ListedVoice { name, language: language.into() }, file.into()))
        }
        _ => None,
    };
    Ok(String::from_utf8_lossy(&table).lines().skip(1).filter_map(row).collect())
}

/// espeak-ng exits with success even when it could play nothing. Only its own messages tell:
/// ALSA's appear on working systems too.
fn reports_no_audio(errors: &mut File) -> bool {
    let text = errors.rewind().and_then(|()| io::read_to_string(errors)).unwrap_or_default();
    text.lines().any(|line| line.starts_with("error:") || line.starts_with("audio open error"))
}

/// A silent `espeak-ng` that cannot outlive the calling thread, even if the program is killed.
fn command() -> Command {
    let mut command = Command::new("espeak-ng");
    command
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        // Its own process group, or Ctrl-C would kill it and look like a failure of the engine.
        .process_group(0);
    // SAFETY: between fork and exec the hook makes one system call, which takes only integers,
    // and it neither allocates nor locks.
    unsafe {
        command.pre_exec(|| {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
            Ok(())
        });
    }
    command
}
